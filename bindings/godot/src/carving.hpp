// One of Mordant's carvings, for a script. One thread at a time may use it.
#pragma once

#include <map>

#include "drawing.hpp"
#include "shapes.hpp"

namespace extension {

class Carving {
public:
    static const Class& description();

private:
    /// Throws unless it has been made.
    mordant_carving* handle() const;
    void adopt(std::shared_ptr<const Model> model, mordant_carving* made);
    void note_changed_objects();

    Value create(const Value& solid, const Value& is_loose);
    Value load(const Value& solid, const Value& bytes, const Value& adapts);
    Value take_piece(const Value& parent, const Value& index);
    Value save();

    Value edit(const Value& kind, const Value& numbers, const Value& matrices);
    Value apply(const Value& bytes);
    Value set_progress(const Value& progress);
    Value set_pattern(const Value& numbers);
    Value update(const Value& crumb_volume, const Value& max_embers, const Value& matrices);

    Value take_meshes(const Value& is_tight);
    Value take_tiles(const Value& with_colliders);
    Value get_rigid_shape(const Value& matrices);
    Value get_state();
    Value find(const Value& from, const Value& to, const Value& matrices);

    std::shared_ptr<const Model> model_;
    Owned<mordant_carving> handle_{nullptr, mordant_carving_destroy};
    std::set<std::uint32_t> changed_;  // Objects.
    std::map<std::uint32_t, Drawing> drawings_;
    TileWatch tiles_;
};

}  // namespace extension
