#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

namespace tool {

using Point = std::array<float, 3>;

/// What the command line asked for.
struct Request {
    std::string input;
    std::filesystem::path output;
    double progress = 0;
    double turn = 0;
    double seed = 0;
    std::optional<double> noise_scale;
    Point bias{};
};

void erode(const Request& request);
void preview(const Request& request);
void print_ranks(const Request& request);

}  // namespace tool
