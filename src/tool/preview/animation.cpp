#include "src/tool/preview/animation.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <utility>

#include "src/tool/files/bitmap.hpp"
#include "src/tool/preview/palette.hpp"

namespace tool {
namespace {

constexpr int unchanged = 255;  // The transparent index, for a pixel that the frame before already shows.

void require(int status) {
    if (status == 0) throw std::runtime_error("cannot encode the picture");
}

}  // namespace

std::string encode_png_strip(const Frames& frames, int size) {
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{3} * size;
    std::vector<std::uint8_t> strip;
    for (int row = 0; row < size; ++row) {
        for (const auto& frame : frames)
            strip.insert(strip.end(), frame.begin() + row * row_bytes, frame.begin() + (row + 1) * row_bytes);
    }
    return encode_png({size * static_cast<int>(frames.size()), size, 3, std::move(strip)});
}

std::string encode_gif_loop(const Frames& frames, int size, bool is_one_way) {
    std::array<GifColorType, 256> palette{};
    const auto [entries, indices] = quantize(frames, unchanged);
    std::ranges::transform(entries, palette.begin(),
                           [](const Rgb& entry) { return GifColorType{entry[0], entry[1], entry[2]}; });
    const ColorMapObject colours{256, 8, false, palette.data()};

    std::string bytes;
    const auto append = [](GifFileType* file, const GifByteType* data, int count) {
        static_cast<std::string*>(file->UserData)->append(data, data + count);
        return count;
    };
    const auto close = [](GifFileType* file) { EGifCloseFile(file, nullptr); };
    std::unique_ptr<GifFileType, decltype(close)> gif(EGifOpen(&bytes, append, nullptr));
    require(gif ? GIF_OK : GIF_ERROR);
    EGifSetGifVersion(gif.get(), true);
    require(EGifPutScreenDesc(gif.get(), size, size, 8, 0, &colours));
    require(EGifPutExtensionLeader(gif.get(), APPLICATION_EXT_FUNC_CODE));
    require(EGifPutExtensionBlock(gif.get(), 11, "NETSCAPE2.0"));
    require(EGifPutExtensionBlock(gif.get(), 3, "\1\0"));  // Loop without end.
    require(EGifPutExtensionTrailer(gif.get()));

    const std::size_t last = frames.size() - 1;
    const std::size_t area = indices.size() / frames.size();
    std::vector<GifByteType> shown(area, unchanged);
    std::vector<GifByteType> changes(area);
    for (std::size_t step = 0; step < (is_one_way ? last + 1 : 2 * last); ++step) {
        const std::size_t frame = std::min(step, 2 * last - step);
        for (std::size_t i = 0; i < area; ++i) {
            const GifByteType index = indices[frame * area + i];
            changes[i] = std::exchange(shown[i], index) == index ? unchanged : index;
        }
        const GraphicsControlBlock timing{
            DISPOSE_DO_NOT, false, frame == 0 && !is_one_way ? 90 : static_cast<int>(100 * frame_seconds),
            unchanged};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&timing, extension.data());
        require(EGifPutExtension(gif.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
        require(EGifPutImageDesc(gif.get(), 0, 0, size, size, false, nullptr));
        require(EGifPutLine(gif.get(), changes.data(), size * size));
    }
    gif.reset();
    return bytes;
}

}  // namespace tool
