#pragma once

#include <array>
#include <filesystem>
#include <mordant/brush.hpp>
#include <mordant/flipbook.hpp>
#include <mordant/pattern.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tool {

using Point = std::array<float, 3>;

/// A `--carve`, `--box`, `--slice` or `--shatter`.
struct Cut {
    std::string flag;  ///< With its numbers, for messages.
    std::variant<mordant::Brush, mordant::Blade> shape{};
    std::uint32_t shards = 0;
};

/// A colour in sRGB, or nothing for the part's own material.
using InsideLook = std::optional<Point>;

/// A `--matter`. It leaves what it does not give as it was.
struct MatterFlag {
    std::optional<std::string> name{};
    std::optional<double> hardness{}, density{}, strength{};
    std::optional<InsideLook> inside{};
};

/// What the command line asked for.
struct Request {
    std::string input;
    std::filesystem::path output;
    double progress = 0;
    double turn = 0;
    double seed = 0;
    std::optional<double> noise_scale;
    Point bias{};
    std::vector<Point> from;
    double spread = mordant::Pattern{}.spread;
    std::uint32_t octaves = 1;
    Point through{};
    std::optional<double> max_edge;
    std::string pace = "faces";
    std::optional<double> anchor_below;
    std::optional<Point> hit;
    double hit_at = 0.2;
    double glow = 0.1;
    std::string up;
    std::vector<std::string> only, keep;
    std::filesystem::path mask;
    bool is_solid = false;
    double cell = 0;
    std::vector<Cut> brushes;
    std::vector<Cut> cuts;  ///< Slices and shatters. One with no radius is of the whole model.
    bool writes_pieces = false;
    bool through_material = false;
    std::optional<std::uint32_t> embers;
    std::optional<std::string> clip;
    InsideLook inside = Point{0.78F, 0.36F, 0.2F};
    std::vector<MatterFlag> matter;
    double max_hardness = mordant::Blade{}.max_hardness;
    bool shows_load = false;
    std::uint32_t steps = mordant::FlipbookOptions{}.steps;
};

}  // namespace tool
