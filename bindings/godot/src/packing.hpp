// Turns rows of floats into the buffers of one of Godot's surfaces.
#pragma once

#include "solid.hpp"

namespace extension {

using Bytes = std::vector<std::byte>;

/// Godot keeps a surface's positions and then its directions in one buffer. The others have one each.
struct PackedVertices {
    Bytes positions;
    Bytes directions;
    Bytes attributes;
    Bytes skin;
    Box box;
};

/// How one surface's vertices are packed.
class Packing {
public:
    /// It has the attributes of `like`. Insides with a material of their own also have their own UVs.
    Packing(const Model& model, const Object& object, const Surface& like, bool has_inside_uv);

    std::uint64_t format() const { return format_; }

    /// `rows` are `row_size` floats apart. Zeros follow the `chosen`, up to `room` vertices.
    PackedVertices pack(const float* rows, std::size_t row_size, std::span<const std::uint32_t> chosen,
                        std::size_t room) const;
    /// The positions and directions of a blend shape.
    PackedVertices pack_shape(const float* rows, std::size_t row_size, std::span<const std::uint32_t> chosen,
                              std::size_t shape) const;

private:
    void pack_attributes(const float* row, std::byte* to) const;
    void pack_skin(const float* row, std::byte* to) const;

    struct Run {
        std::uint32_t place;
        std::uint32_t width;
    };

    const Model* model_;
    const Object* object_;
    std::uint64_t format_;
    std::vector<Run> runs_;  // The attributes that stay floats.
    bool has_colour_;
    bool has_glow_;
    float rim_band_;
    std::size_t attribute_size_ = 0;
    std::size_t skin_size_ = 0;
};

}  // namespace extension
