#include "src/solid/brick/cut.hpp"

#include "src/solid/data.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

/// A member is a body, which of its layers, and then a face. Or in place of the face, a step of the winding
/// count on the way to the brick's first node.
enum class LayerKind : std::uint8_t { volume, lining, sheet };
constexpr std::uint32_t step_down = no_number - 1;
constexpr std::uint32_t step_up = no_number;

std::uint64_t member_of(const ShellFace& face, std::uint32_t what) {
    const LayerKind open = face.role == Role::sheet ? LayerKind::sheet : LayerKind::lining;
    const auto kind = static_cast<std::uint64_t>(face.encloses ? LayerKind::volume : open);
    return (std::uint64_t{face.body} << 2U | kind) << 32U | what;
}

Bounds box_from(const Int3& low, std::int32_t size) {
    return {narrow(to_vector(low)), narrow(to_vector(plus(low, {size, size, size})))};
}

bool list_members(const SolidData& solid, const Int3& first, Scratch<std::uint64_t>& members) {
    bool ok = true;
    solid.face_tree.for_each_in(box_from(first, brick_cells), [&](std::uint32_t number) {
        const ShellFace& face = solid.shell.faces[number];
        ok = ok && (!erodes(face.role) || members.append(member_of(face, number)));
    });
    Bounds row = box_from(first, 0);
    row.low[0] = 0;
    solid.face_tree.for_each_in(row, [&](std::uint32_t number) {
        const ShellFace& face = solid.shell.faces[number];
        if (!Shell::bounds_volume(face)) return;
        const std::optional<Meeting> meeting = solid.cutter_of(number).on_row(first[1], first[2]);
        if (meeting && meeting->levels[0] < 2 * first[0])
            ok = ok && members.append(member_of(face, meeting->step > 0 ? step_up : step_down));
    });
    std::ranges::sort(members);
    return ok;
}

bool cut_layers(const SolidData& solid, const Int3& first_node, CutLists& lists) {
    for (std::uint32_t next = 0; next != lists.members.size();) {
        const auto name = static_cast<std::uint32_t>(lists.members[next] >> 32U);
        const auto kind = static_cast<LayerKind>(name & 3U);
        Layer layer{name >> 2U,
                    kind == LayerKind::sheet ? Stuff::sheets : Stuff::volumes,
                    {lists.patches.size()},
                    {lists.sites.size()}};
        std::int32_t winding = 0;
        for (; next != lists.members.size() && lists.members[next] >> 32U == name; ++next) {
            const auto what = static_cast<std::uint32_t>(lists.members[next]);
            if (what >= step_down)
                winding += what == step_up ? 1 : -1;
            else if (!cut_patch(solid, first_node, what, lists))
                return false;
        }
        layer.patches.count = lists.patches.size() - layer.patches.first;
        layer.sites.count = lists.sites.size() - layer.sites.first;
        if (!add_layer(layer, kind == LayerKind::volume ? std::optional{winding} : std::nullopt, lists))
            return false;
    }
    return true;
}

/// Returns how many there are.
std::optional<std::uint32_t> renumber_seams(CutLists& lists) {
    lists.members.clear();
    if (!lists.members.fits(lists.sides.size())) return {};
    for (std::uint32_t side = 0; side < lists.sides.size(); ++side) {
        if (lists.sides[side].is_source_edge())
            lists.members.add(std::uint64_t{lists.sides[side].seam} << 32U | side);
    }
    std::ranges::sort(lists.members);
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < lists.members.size(); ++i) {
        if (i == 0 || lists.members[i] >> 32U != lists.members[i - 1] >> 32U) ++count;
        lists.sides[static_cast<std::uint32_t>(lists.members[i])].seam = count - 1;
    }
    return count;
}

/// Calls `visit(column, count, values)`, where the values may be null.
template <class Visit>
void for_each_column(Brick& brick, const CutLists& lists, bool has_anchors, const Visit& visit) {
    const auto copied = [&](auto& column, const auto& list) { visit(column, list.size(), list.data()); };
    copied(brick.layers, lists.layers);
    copied(brick.cells, lists.cells);
    copied(brick.patches, lists.patches);
    copied(brick.slices, lists.slices);
    copied(brick.sides, lists.sides);
    copied(brick.borders, lists.borders);
    copied(brick.fragments, lists.fragments);
    copied(brick.corners, lists.corners);
    copied(brick.sites, lists.sites);
    copied(brick.weights, lists.weights);
    visit(brick.nodes, lists.windings.size(), nullptr);
    visit(brick.footing, has_anchors ? 1 : 0, nullptr);
}

constexpr std::uint64_t whole_words(std::uint64_t bytes) {
    return (bytes + 7) / 8 * 8;
}

/// The nodes of the tetrahedra that fixed parts pass through, in this brick or just beyond it.
void hold_round_fixed_parts(const SolidData& solid, const Int3& first, Footing& footing) {
    const Int3 low{std::max(first[0] - 1, 0), std::max(first[1] - 1, 0), std::max(first[2] - 1, 0)};
    solid.face_tree.for_each_in(box_from(low, brick_cells + 2), [&](std::uint32_t number) {
        const ShellFace& face = solid.shell.faces[number];
        if (erodes(face.role) || face.duty == Duty::repeats) return;
        const FaceCutter cutter = solid.cutter_of(number);
        Polygon polygon = cutter.within(low, brick_cells + 2);
        if (polygon.count == 0) return;
        cutter.slice<0, 5>(polygon, 1, cutter.unnamed(), [&](const Polygon& fragment) {
            const TetPlace place(fragment.inner_levels());
            const Int3 cell = minus(place.cell, first);
            if (std::ranges::max(cell) > brick_cells) return;
            for (const std::uint16_t node : tet_nodes(node_number(cell), place.tet))
                footing.is_held[node] = true;
        });
    });
}

}  // namespace

std::optional<std::size_t> cut_brick(const SolidData& solid, std::uint32_t key, Lane& lane,
                                     Shelf& shelf) noexcept {
    CutLists& lists = lane.cut;
    clear_all(lists.layers, lists.cells, lists.windings, lists.patches, lists.slices, lists.sides,
              lists.borders, lists.fragments, lists.corners, lists.sites, lists.weights, lists.members,
              lists.unsorted, lists.fragment_cells, lists.on_lines);
    const Int3 first = first_node_of(key);
    if (!list_members(solid, first, lists.members) || !cut_layers(solid, first, lists)) return {};
    const std::optional<std::uint32_t> seams = renumber_seams(lists);
    if (!seams || !all_fit(simd::max_lanes, lists.sites, lists.slices)) return {};
    for (std::size_t i = 0; i < simd::max_lanes; ++i) {
        lists.sites.add({});
        lists.slices.add(0);
    }

    std::uint64_t size = whole_words(sizeof(Brick));
    Brick measured;
    for_each_column(measured, lists, solid.has_anchors, [&](auto& column, std::uint64_t count, const void*) {
        size += whole_words(count * sizeof *column.data());
    });
    const std::optional<std::size_t> offset = shelf.take(size, lane);
    if (!offset) return {};
    Brick& brick = *new (shelf.at(*offset)) Brick;
    brick.key = key;
    brick.seam_count = *seams;
    brick.size = static_cast<std::size_t>(size);
    std::byte* next = shelf.at(*offset) + whole_words(sizeof(Brick));
    for_each_column(brick, lists, solid.has_anchors,
                    [&](auto& column, std::uint32_t count, const void* values) {
                        const std::size_t bytes = count * sizeof *column.data();
                        column.place(next, count);
                        if (values != nullptr) std::memcpy(next, values, bytes);
                        next += whole_words(bytes);
                    });
    for (std::uint32_t i = 0; i < lists.windings.size(); ++i)
        new (&brick.nodes[i]) LayerNode{lists.windings[i], no_number};
    if (!solid.has_anchors) return offset;

    Footing& footing = *new (brick.footing.data()) Footing{};
    if (solid.has_fixed_faces) hold_round_fixed_parts(solid, first, footing);
    return find_pieces(brick, {}, lane.field, footing.pieces) ? offset : std::nullopt;
}

}  // namespace mordant::detail
