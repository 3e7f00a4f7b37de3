#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tool {

/// Bytes of red, green, blue and perhaps alpha, from the top row down.
struct Bitmap {
    int width = 0;
    int height = 0;
    int channels = 4;
    std::vector<std::uint8_t> pixels;
};

/// With four channels. Nothing if the bytes are not whole PNG, JPEG, TGA, BMP, GIF, PSD, HDR or PNM.
std::optional<Bitmap> decode_bitmap(std::string_view bytes);

std::string encode_png(const Bitmap& bitmap);

/// With neither side longer than `longest`.
Bitmap shrunk(Bitmap bitmap, int longest);

/// "png", "jpeg", "webp", "avif", "ktx2" or "dds" by the first bytes, or else empty.
std::string_view image_kind(std::string_view bytes);

}  // namespace tool
