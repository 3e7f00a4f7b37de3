#include "src/solid/brick/cut.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/data.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

/// An entry is a body, which of its layers, and then a face. Or in place of the face, a step of the winding
/// count on the way to the brick's first node.
enum class LayerKind : std::uint8_t { volume, lining, sheet };
constexpr std::uint32_t step_down = no_number - 1;
constexpr std::uint32_t step_up = no_number;

std::uint64_t entry_of(const ShellFace& face, std::uint32_t what) {
    const LayerKind open = face.role == Role::sheet ? LayerKind::sheet : LayerKind::lining;
    const auto kind = static_cast<std::uint64_t>(face.encloses ? LayerKind::volume : open);
    return (std::uint64_t{face.body} << 2U | kind) << 32U | what;
}

Bounds box_from(const Int3& low, std::int32_t size) {
    return {narrow(to_vector(low)), narrow(to_vector(plus(low, {size, size, size})))};
}

bool list_entries(const SolidData& solid, const Int3& first, Scratch<std::uint64_t>& entries) {
    bool ok = true;
    solid.face_tree.for_each_in(box_from(first, brick_cells), [&](std::uint32_t number) {
        const ShellFace& face = solid.shell.faces[number];
        ok = ok && (!erodes(face.role) || entries.append(entry_of(face, number)));
    });
    Bounds row = box_from(first, 0);
    row.low[0] = 0;
    solid.face_tree.for_each_in(row, [&](std::uint32_t number) {
        const ShellFace& face = solid.shell.faces[number];
        if (!Shell::bounds_volume(face)) return;
        const std::optional<Meeting> meeting = solid.cutter_of(number).on_row(first[1], first[2]);
        if (meeting && meeting->levels[0] < 2 * first[0])
            ok = ok && entries.append(entry_of(face, meeting->step > 0 ? step_up : step_down));
    });
    std::ranges::sort(entries);
    return ok;
}

bool cut_layers(const SolidData& solid, const Int3& first_node, CutLists& lists) {
    for (std::uint32_t next = 0; next != lists.entries.size();) {
        const auto name = static_cast<std::uint32_t>(lists.entries[next] >> 32U);
        const auto kind = static_cast<LayerKind>(name & 3U);
        Layer layer{name >> 2U,
                    kind == LayerKind::sheet ? Stuff::sheets : Stuff::volumes,
                    {lists.patches.size()},
                    {lists.sites.size()}};
        std::int32_t winding = 0;
        for (; next != lists.entries.size() && lists.entries[next] >> 32U == name; ++next) {
            const auto what = static_cast<std::uint32_t>(lists.entries[next]);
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
    lists.entries.clear();
    if (!lists.entries.fits(lists.sides.size())) return {};
    for (std::uint32_t side = 0; side < lists.sides.size(); ++side) {
        if (lists.sides[side].is_source_edge())
            lists.entries.add(std::uint64_t{lists.sides[side].seam} << 32U | side);
    }
    std::ranges::sort(lists.entries);
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < lists.entries.size(); ++i) {
        if (i == 0 || lists.entries[i] >> 32U != lists.entries[i - 1] >> 32U) ++count;
        lists.sides[static_cast<std::uint32_t>(lists.entries[i])].seam = count - 1;
    }
    return count;
}

void mark_overlaps(const SolidData& solid, Brick& brick) {
    std::array<std::array<std::uint32_t, 2>, simd::brick_nodes> ranks;  // The lowest and the highest.
    ranks.fill({no_number, 0});
    const auto for_each_node = [&](const auto& visit) {
        for (const Layer& layer : brick.layers) {
            LayerNode* node = &brick.nodes[layer.first_node];
            for_each_in_box(layer.low, layer.size, [&](const Int3& at) {
                visit(*node++, solid.bodies[layer.body].rank, ranks[node_number(at)]);
            });
        }
    };
    for_each_node([](const LayerNode& node, std::uint32_t rank, auto& range) {
        if (node.winding != 0) range = {std::min(range[0], rank), std::max(range[1], rank)};
    });
    for_each_node([](LayerNode& node, std::uint32_t rank, const auto& range) {
        node.is_under = range[0] < rank;
        node.is_on_top = range[1] > rank;
    });
}

}  // namespace

std::optional<std::size_t> Brick::make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                       Shelf& shelf) noexcept {
    CutLists& lists = lane.cut;
    clear_all(lists.layers, lists.members, lists.cells, lists.windings, lists.first_piercings,
              lists.piercings, lists.patches, lists.facets, lists.boxes, lists.bundled, lists.inner_sites,
              lists.unsorted_corners, lists.sides, lists.borders, lists.fragments, lists.corners, lists.sites,
              lists.weights, lists.entries, lists.unsorted, lists.fragment_cells, lists.on_lines);
    const Int3 first = first_node_of(key);
    if (!list_entries(solid, first, lists.entries) || !cut_layers(solid, first, lists)) return {};
    const std::optional<std::uint32_t> seams = renumber_seams(lists);
    if (!seams || !all_fit(simd::max_lanes, lists.sites, lists.windings, lists.first_piercings)) return {};
    for (std::size_t i = 0; i < simd::max_lanes; ++i) lists.sites.add({});
    lists.windings.add(0);
    lists.first_piercings.add(lists.piercings.size());
    quick_sort(lists.bundled);

    const auto offset = shelf.put<Brick>(lane, [&](Brick& brick, const auto& add) {
        brick.key = key;
        brick.seam_count = *seams;
        add(brick.layers, lists.layers);
        add(brick.members, lists.members);
        add(brick.cells, lists.cells);
        add(brick.patches, lists.patches);
        add(brick.facets, lists.facets);
        add(brick.boxes, lists.boxes);
        add(brick.bundled, lists.bundled);
        add(brick.inner_sites, lists.inner_sites);
        add(brick.piercings, lists.piercings);
        add(brick.sides, lists.sides);
        add(brick.borders, lists.borders);
        add(brick.fragments, lists.fragments);
        add(brick.corners, lists.corners);
        add(brick.sites, lists.sites);
        add(brick.weights, lists.weights);
        add(brick.nodes, lists.windings.size());
    });
    if (!offset) return {};
    auto& brick = shelf.as<Brick>(*offset);
    for (std::uint32_t i = 0; i < lists.windings.size(); ++i)
        new (&brick.nodes[i])
            LayerNode{lists.windings[i], lists.first_piercings[i] & 0x3FFFFFFFU, 0, 0, no_number};
    if (brick.members.size() > 1) mark_overlaps(solid, brick);
    return offset;
}

}  // namespace mordant::detail
