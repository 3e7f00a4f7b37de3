#pragma once

#include <stb_image.h>

#include <array>
#include <filesystem>
#include <stdexcept>
#include <vector>

namespace support {

using Rgb = std::array<std::uint8_t, 3>;

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<Rgb> pixels;

    explicit Picture(const std::filesystem::path& file) {
        stbi_uc* bytes = stbi_load(file.c_str(), &width, &height, nullptr, 3);
        if (bytes == nullptr) throw std::runtime_error("cannot decode " + file.string());
        const auto* first = reinterpret_cast<const Rgb*>(bytes);
        pixels.assign(first, first + std::ptrdiff_t{width} * height);
        stbi_image_free(bytes);
    }

    /// How many pixels match, in one of `stages` columns of equal width.
    template <class Match>
    int count(int stage, int stages, const Match& match) const {
        int total = 0;
        for (int i = 0; const Rgb& pixel : pixels)
            total += i++ % width / (width / stages) == stage && match(pixel) ? 1 : 0;
        return total;
    }
};

}  // namespace support
