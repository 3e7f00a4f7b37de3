#include "src/solid/damage/stroke.hpp"

#include "src/solid/nodes.hpp"
#include "src/solid/windings.hpp"

namespace mordant::detail {

std::pair<bool, bool> Stroke::reaches(const Int3& low, const Int3& high) const noexcept {
    return form_->reaches(to_vector(low) - Vector{1, 1, 1}, to_vector(high) + Vector{2, 2, 2});
}

bool Stroke::may_reach(std::uint32_t key) const noexcept {
    if (form_ == nullptr) return stencil_->of(key) != nullptr;
    const Int3 first = first_node_of(key);
    const Int3 last = plus(first, {brick_cells - 1, brick_cells - 1, brick_cells - 1});
    const auto [low, high] = form_->cells();
    return std::ranges::min(minus(last, low)) >= 0 && std::ranges::min(minus(high, first)) >= 0 &&
           reaches(first, last).first;
}

bool Stroke::may_reach_body(std::uint32_t body) const noexcept {
    const Bounds box = in_cells(solid_.lattice, solid_.bodies[body].bounds);
    return form_ == nullptr ||
           form_->reaches(widen(box.low) - Vector{2, 2, 2}, widen(box.high) + Vector{2, 2, 2}).first;
}

/// It halves boxes of bricks for as long as the brush covers only some of one.
bool Stroke::list_bricks(Array<std::uint32_t>& keys, std::size_t most,
                         const Allocator& allocator) const noexcept {
    if (form_ == nullptr) return keys.assign(stencil_->keys(), allocator);
    std::array<std::pair<Int3, Int3>, 32> boxes{form_->cells()};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        boxes[0].first[axis] =
            std::clamp(boxes[0].first[axis], 0, solid_.lattice.cells[axis] - 1) & -brick_cells;
        boxes[0].second[axis] =
            std::clamp(boxes[0].second[axis], 0, solid_.lattice.cells[axis] - 1) | (brick_cells - 1);
    }
    bool has_memory = true;
    keys.clear();
    for (std::size_t depth = 1; depth != 0 && keys.size() <= most;) {
        const auto [low, high] = boxes[--depth];
        const auto [has_some, has_all] = reaches(low, high);
        if (!has_some) continue;
        const Int3 size = minus(high, low);
        const auto axis = static_cast<std::size_t>(std::ranges::max_element(size) - size.begin());
        if (!has_all && size[axis] > 8 * brick_cells) {
            boxes[depth] = boxes[depth + 1] = {low, high};
            boxes[depth].first[axis] += size[axis] / 2 & -brick_cells;
            boxes[depth + 1].second[axis] = boxes[depth].first[axis] - 1;
            depth += 2;
            continue;
        }
        map_.for_each_in(low, high, [&](std::uint32_t key) {
            if (keys.size() <= most && may_reach(key)) has_memory = has_memory && keys.append(key, allocator);
        });
    }
    return has_memory;
}

bool Stroke::covers_all() const noexcept {
    const Shell& shell = solid_.shell;
    const auto holds = [&](const ShellFace& face) {
        return shell.is_collapsed(face) || std::ranges::all_of(shell.knots(face), [&](std::uint32_t knot) {
                   return form_->surely_holds(solid_.lattice.in_cells(shell.point(knot)));
               });
    };
    if (form_ == nullptr) return false;
    const auto [low, high] = form_->cells();
    return std::ranges::max(low) <= 0 && std::ranges::min(minus(high, solid_.lattice.cells)) >= -1 &&
           std::ranges::all_of(std::span{shell.faces}.first(shell.source_faces), holds);
}

bool Stroke::misses(std::span<const std::uint32_t> bodies) const noexcept {
    if (form_ == nullptr || form_->is_far()) return false;
    const auto counts = [&](const ShellFace& face) {
        return erodes(face.role) && (bodies.empty() || std::ranges::binary_search(bodies, face.body));
    };
    double reach = 0;
    const auto gap = [&](const Bounds& box) {
        return form_->reaches(widen(box.low), widen(box.high)).first ? 0.0 : 1.0;
    };
    solid_.face_tree.search(reach, gap, [&](std::uint32_t number) {
        const ShellFace& face = solid_.shell.faces[number];
        if (counts(face) && form_->touches(in_cells(solid_.lattice, solid_.shell.corners(face)))) reach = -1;
    });
    if (reach != 0) return false;
    const Vector inner = form_->inner_place(solid_.lattice.in_cells(solid_.centre()));
    return form_->is_blade() || winding_at(solid_, solid_.lattice.in_mesh(inner), counts) == 0;
}

template <class TargetOf>
void Stroke::move_nodes(std::uint32_t key, std::uint32_t body, float strength, bool heals,
                        std::int16_t* damage, const TargetOf& target_of) const noexcept {
    const NodePlanes planes = planes_in_cells(key);
    simd::PointBlock nodes;
    std::array<double, simd::block_size> targets;
    for (std::size_t first = 0; first < simd::brick_nodes; first += simd::block_size) {
        load_nodes(planes, first, nodes);
        if (form_ != nullptr) {
            form_->measure(nodes, targets.data());
        } else {
            std::ranges::transform(
                std::span{stencil_->of(key, body)}.subspan(first, nodes.count), targets.begin(),
                [](std::int16_t node) { return node == no_damage ? HUGE_VAL : distance_of(node); });
        }
        for (std::size_t i = 0; i < nodes.count; ++i) targets[i] = target_of(first + i, targets[i]);
        simd::apply_brush(targets.data(), nodes.count, strength, heals, damage + first);
    }
}

void Stroke::carve(std::uint32_t key, std::uint32_t body, double hardness,
                   std::int16_t* damage) const noexcept {
    if (form_ != nullptr && form_->cuts()) {
        const double setback = form_->setback(hardness);
        if (setback == HUGE_VAL) return;
        move_nodes(key, body, 1, false, damage,
                   [&](std::size_t /*node*/, double distance) { return distance + setback; });
        return;
    }
    // However deep in the brush it lies, soft matter loses no more than the whole band in one use.
    const double deepest = hardness > 1 ? brush_band * (1 - 2 / double{strength_}) : -HUGE_VAL;
    const double strength = std::min(strength_ / hardness, 1.0);
    // Each use takes at least a step, which would wear the hardest matter far too fast.
    if (hardness > 1 && strength * (brush_band + std::min(radius_, -deepest)) * simd::damage_steps < 0.5)
        return;
    move_nodes(key, body, static_cast<float>(strength), false, damage,
               [&](std::size_t /*node*/, double distance) { return std::max(distance, deepest); });
}

void Stroke::heal_fully(std::uint32_t key, std::uint32_t body, std::int16_t* damage) const noexcept {
    move_nodes(key, body, 1, true, damage, [](std::size_t /*node*/, double distance) { return distance; });
}

void Stroke::fade_scars(std::uint32_t key, std::uint32_t body, std::span<const bool> is_near_hole,
                        std::int16_t healed, std::int16_t* damage) const noexcept {
    move_nodes(key, body, strength_, true, damage, [&](std::size_t node, double distance) {
        return distance < brush_band && !is_near_hole[node] ? -distance_of(healed) : brush_band;
    });
}

}  // namespace mordant::detail
