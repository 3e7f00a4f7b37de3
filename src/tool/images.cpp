#include "images.hpp"

#include <gif_lib.h>
#include <stb_image_write.h>

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace tool {
namespace {

constexpr int unchanged = 255;  // The transparent index, for a pixel that the frame before already shows.

void require(int status) {
    if (status == 0) throw std::runtime_error("cannot encode the picture");
}

/// One palette for all frames, so that nothing flickers. Returns their indices, frame after frame.
std::vector<GifByteType> quantize(const Frames& frames, unsigned size,
                                  std::array<GifColorType, 256>& palette) {
    std::array<std::vector<GifByteType>, 3> planes;
    for (const auto& frame : frames) {
        for (std::size_t i = 0; i < frame.size(); ++i) planes[i % 3].push_back(frame[i]);
    }
    std::vector<GifByteType> indices(planes[0].size());
    int colours = unchanged;
    require(GifQuantizeBuffer(size, size * static_cast<unsigned>(frames.size()), &colours, planes[0].data(),
                              planes[1].data(), planes[2].data(), indices.data(), palette.data()));

    // giflib's indices are often not the nearest entries, which blotches plain surfaces.
    std::unordered_map<int, GifByteType> nearest;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Eigen::Vector3i pixel{planes[0][i], planes[1][i], planes[2][i]};
        const auto distance = [&](GifColorType entry) {
            return (Eigen::Vector3i{entry.Red, entry.Green, entry.Blue} - pixel).squaredNorm();
        };
        const auto [known, is_new] = nearest.try_emplace((pixel.x() * 256 + pixel.y()) * 256 + pixel.z());
        if (is_new) {
            const auto* entry =
                std::ranges::min_element(palette.data(), palette.data() + colours, {}, distance);
            known->second = static_cast<GifByteType>(entry - palette.data());
        }
        indices[i] = known->second;
    }
    return indices;
}

}  // namespace

std::string encode_png_strip(const Frames& frames, int size) {
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{3} * size;
    std::vector<std::uint8_t> strip;
    for (int row = 0; row < size; ++row) {
        for (const auto& frame : frames)
            strip.insert(strip.end(), frame.begin() + row * row_bytes, frame.begin() + (row + 1) * row_bytes);
    }
    std::string bytes;
    const auto append = [](void* out, void* data, int count) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data),
                                               static_cast<std::size_t>(count));
    };
    require(stbi_write_png_to_func(append, &bytes, size * static_cast<int>(frames.size()), size, 3,
                                   strip.data(), 0));
    return bytes;
}

std::string encode_gif_loop(const Frames& frames, int size) {
    std::array<GifColorType, 256> palette{};
    const std::vector<GifByteType> indices = quantize(frames, static_cast<unsigned>(size), palette);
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
    for (std::size_t step = 0; step < 2 * last; ++step) {
        const std::size_t frame = std::min(step, 2 * last - step);
        for (std::size_t i = 0; i < area; ++i) {
            const GifByteType index = indices[frame * area + i];
            changes[i] = std::exchange(shown[i], index) == index ? unchanged : index;
        }
        const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, frame == 0 ? 90 : 6, unchanged};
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
