#include "src/tool/files/bitmap.hpp"

#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <new>

namespace tool {

std::optional<Bitmap> decode_bitmap(std::string_view bytes) {
    if (bytes.size() > INT_MAX) return {};
    Bitmap bitmap;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &bitmap.width, &bitmap.height, nullptr, bitmap.channels),
        stbi_image_free);
    if (!pixels && stbi_failure_reason() == std::string_view("outofmem")) throw std::bad_alloc();
    if (!pixels || bitmap.width == 0 || bitmap.height == 0) return {};
    bitmap.pixels.assign(pixels.get(), pixels.get() + std::ptrdiff_t{4} * bitmap.width * bitmap.height);
    return bitmap;
}

std::string encode_png(const Bitmap& bitmap) {
    std::string bytes;
    const auto append = [](void* out, void* data, int count) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data),
                                               static_cast<std::size_t>(count));
    };
    if (stbi_write_png_to_func(append, &bytes, bitmap.width, bitmap.height, bitmap.channels,
                               bitmap.pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

Bitmap shrunk(Bitmap bitmap, int longest) {
    if (std::max(bitmap.width, bitmap.height) <= longest) return bitmap;
    Bitmap small{std::min(bitmap.width, longest), std::min(bitmap.height, longest), bitmap.channels, {}};
    small.pixels.resize(
        static_cast<std::size_t>(std::ptrdiff_t{small.channels} * small.width * small.height));
    if (stbir_resize_uint8(bitmap.pixels.data(), bitmap.width, bitmap.height, 0, small.pixels.data(),
                           small.width, small.height, 0, small.channels) == 0) {
        throw std::bad_alloc();
    }
    return small;
}

std::string_view image_kind(std::string_view bytes) {
    const auto has = [&](std::size_t at, std::string_view mark) {
        return bytes.substr(std::min(at, bytes.size())).starts_with(mark);
    };
    if (has(0, "\x89PNG")) return "png";
    if (has(0, "\xFF\xD8\xFF")) return "jpeg";
    if (has(8, "WEBP")) return "webp";
    if (has(4, "ftypavi")) return "avif";
    if (has(1, "KTX 20")) return "ktx2";
    return has(0, "DDS ") ? "dds" : "";
}

}  // namespace tool
