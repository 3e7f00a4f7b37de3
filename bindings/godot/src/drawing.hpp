// Follows one object of a carving with the surfaces of an ArrayMesh.
//
// A batch has one pair of buffers, but each of Godot's surfaces has its own and is drawn whole. So a surface
// takes one draw's indices, and appends the vertices that they come to name: an edit uploads one range of
// those. When its room runs out it is packed again in place. Only when that is too small is there a new mesh.
#pragma once

#include <optional>

#include "packing.hpp"

namespace extension {

class Drawing {
public:
    Drawing(const Model& model, const Object& object);

    /// A Dictionary of what has changed: "surfaces" for a new mesh, with the "insides" of those past the
    /// object's own, or else "patches". A tight mesh has no room for the next edit.
    Value follow(mordant_carving* carving, bool is_tight);

private:
    /// The Godot surface of one draw.
    struct Buffers {
        std::uint32_t submesh;
        Packing packing;
        mordant_index_range drawn{};
        std::uint32_t index_room = 0;
        std::uint32_t vertex_room = 0;
        std::vector<std::uint32_t> vertices{};  ///< The batch's vertex in each place.
        std::vector<std::uint32_t> places{};    ///< And the other way.

        void clear();
        /// Gives the triangles' new vertices their places.
        std::vector<std::uint32_t> take(std::span<const std::uint32_t> corners, bool is_tight = false);
        Value pack(std::span<const std::uint32_t> corners) const;
    };

    void read_rows(mordant_carving* carving, const mordant_batch& batch);
    Buffers buffers_for(std::uint32_t submesh) const;
    bool patch(std::uint32_t number, const mordant_batch& batch, std::vector<Value>& patches);
    Value make_mesh(const mordant_batch& batch, bool is_tight);
    Value make_surface(Buffers& own, const mordant_batch& batch, bool is_tight);

    const Model& model_;
    const Object& object_;
    std::size_t shape_count_;
    std::size_t row_size_;
    std::vector<float> rows_;
    std::vector<Buffers> surfaces_;
    Box box_;
    bool has_room_ = false;
};

}  // namespace extension
