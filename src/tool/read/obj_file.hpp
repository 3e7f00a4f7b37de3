// An OBJ file's statements, as tinyobjloader reports them.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "src/tool/scene/scene.hpp"

namespace tool {

struct ObjFile {
    /// Indices from 0 of a position, a UV and a normal, which may be out of range. -1 is none.
    using Corner = std::array<std::int64_t, 3>;

    /// Consecutive faces with the same names.
    struct Run {
        std::string object, group, material;
        std::vector<Corner> polygons{}, lines{}, points{};
        Indices polygon_sizes{};
    };

    Column positions{3};
    Column colours{3};  ///< For the first so many positions, and NaN where one has none.
    Column uvs{2};
    Column normals{3};
    std::vector<Run> runs;
    std::vector<std::string> libraries;
    std::set<std::string> left_out;
};

ObjFile parse_obj(std::string_view text);

}  // namespace tool
