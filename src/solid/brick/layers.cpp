// Works out what lies inside a body, by counting the faces that the lattice's rows pierce.
#include <bit>

#include "src/solid/brick/cut.hpp"

namespace mordant::detail {
namespace {

using NodeWindings = std::array<std::int32_t, simd::brick_nodes>;

/// From the first node along x, from that row along y, and from that plane along z.
NodeWindings count_windings(std::span<const Site> sites, std::int32_t first_winding) {
    NodeWindings windings{};
    windings[node_number({})] = first_winding;
    const auto axis_into = [](const Int3& node) {
        return node[2] != 0 ? 2U : static_cast<unsigned>(node[1] != 0);
    };
    for (const Site& site : sites) {
        if (!std::has_single_bit(site.line)) continue;
        const std::uint16_t upper = node_along(site.cell, site.line);
        if (site.line == 1U << axis_into(node_in_brick(upper))) windings[upper] += site.step;
    }
    for_each_in_box({}, {brick_cells + 1, brick_cells + 1, brick_cells + 1}, [&](const Int3& node) {
        const std::uint16_t number = node_number(node);
        windings[number] += windings[static_cast<std::size_t>(number - node_steps[axis_into(node)])];
    });
    return windings;
}

/// By cell, and then by tetrahedron. They were made in the order of their patches, which breaks ties.
bool sort_fragments(CutLists& lists) {
    const auto bucket = [](const PlacedFragment& placed) {
        return std::size_t{placed.cell} * 6 + placed.fragment.tet_number();
    };
    if (lists.unsorted.empty()) return true;
    const auto [least, most] = std::ranges::minmax_element(lists.unsorted, {}, bucket);
    const std::size_t first = bucket(*least);
    if (!lists.counts.assign(bucket(*most) - first + 1, 0) ||
        !all_fit(lists.unsorted.size(), lists.fragments, lists.fragment_cells))
        return false;
    for (const PlacedFragment& placed : lists.unsorted) ++lists.counts[bucket(placed) - first];
    std::uint32_t next = lists.fragments.size();
    for (std::uint32_t& count : lists.counts) count = std::exchange(next, next + count);
    lists.fragments.resize(next);
    lists.fragment_cells.resize(next);
    for (const PlacedFragment& placed : lists.unsorted) {
        const std::uint32_t number = lists.counts[bucket(placed) - first]++;
        lists.fragments[number] = placed.fragment;
        lists.fragment_cells[number] = placed.cell;
    }
    if (!lists.corners.fits(lists.unsorted_corners.size())) return false;
    for (Fragment& fragment : std::span{lists.fragments}.last(lists.unsorted.size())) {
        const std::span corners = fragment.corners().of(lists.unsorted_corners);
        fragment.first_corner = lists.corners.size() & 0x7FFFFFFFU;
        for (const FragmentCorner corner : corners) lists.corners.add(corner);
    }
    clear_all(lists.unsorted, lists.unsorted_corners);
    return true;
}

/// A tetrahedron lies against its cell's side opposite its first node, and opposite its last.
unsigned sides_crossed(const Fragment& fragment, const CutLists& lists) {
    const auto& axes = tet_axes[fragment.tet_number()];
    unsigned sides = 0;
    for (const FragmentCorner corner : fragment.corners().of(lists.corners)) sides |= 1U << corner.side;
    return (sides & 1U) << (2 * axes[0] + 1) | (sides >> 3U & 1U) << (2 * axes[2]);
}

/// Once it has its box of nodes.
bool list_piercings(const Layer& layer, CutLists& lists) {
    const auto for_each_piercing = [&](const auto& visit) {
        for (std::uint32_t number = layer.sites.first; number < layer.sites.end(); ++number) {
            const Site& site = lists.sites[number];
            if (site.line != 0 && layer.records(site.cell))
                visit(number, site, lists.first_piercings[layer.number_of(node_in_brick(site.cell))]);
        }
    };
    if (!lists.first_piercings.fits(simd::brick_nodes) || !lists.piercings.fits(layer.sites.count))
        return false;
    while (lists.first_piercings.size() < lists.windings.size()) lists.first_piercings.add(0);
    for_each_piercing([](std::uint32_t /*number*/, const Site& /*site*/, std::uint32_t& count) { ++count; });
    std::uint32_t end = lists.piercings.size();
    for (std::uint32_t& count : std::span{lists.first_piercings}.subspan(layer.first_node))
        count = end += count;
    lists.piercings.resize(end);
    for_each_piercing([&](std::uint32_t number, const Site& site, std::uint32_t& next) {
        lists.piercings[--next] = {number & 0xFFFFFFFU, site.line & 7U, site.step > 0};
    });
    return true;
}

/// A face that has no area is in no cap's way.
bool box_patches(Layer& layer, CutLists& lists) {
    layer.boxes.first = lists.boxes.size();
    for (std::uint32_t i = 0; i < layer.patches.count; ++i) {
        if (i % simd::BoxBlock::size == 0 && !lists.boxes.append(no_boxes)) return false;
        if (lists.facets[layer.patches.first + i].plane.normal != Float3{})
            lists.patches[layer.patches.first + i].box.put(lists.boxes.back(), i % simd::BoxBlock::size);
    }
    layer.boxes.count = lists.boxes.size() - layer.boxes.first;
    return true;
}

/// Adds the last layer to its body's member.
bool join_member(const NodeWindings& windings, CutLists& lists) {
    const Layer& layer = lists.layers.back();
    if (lists.members.empty() || lists.members.back().body != layer.body) {
        const std::uint32_t first = lists.members.empty() ? 0 : lists.members.back().end_node();
        if (!lists.members.append(
                {.body = layer.body, .layers = {lists.layers.size() - 1}, .first_node = first}))
            return false;
    }
    Member& member = lists.members.back();
    ++member.layers.count;
    for (const LayerCell& cell : layer.cells.of(lists.cells)) {
        unsigned corners = cell.fragments.count == 0 ? 255 : 0;
        for (const Fragment& fragment : cell.fragments.of(lists.fragments))
            corners |= tet_corners[fragment.tet_number()];
        for (std::uint32_t corner = 0; corner < 8 && corners != 255; ++corner)
            corners |= windings[node_along(cell.cell, corner)] != 0 ? 1U << corner : 0;
        const auto [x, y, z] = node_in_brick(cell.cell);
        std::uint16_t* row =
            &member.rows[static_cast<std::size_t>(z) * Member::side + static_cast<std::size_t>(y)];
        for (std::size_t i = 0; i < 4; ++i)
            row[i / 2 * Member::side + i % 2] |= static_cast<std::uint16_t>((corners >> (2 * i) & 3U) << x);
    }
    std::array<unsigned, 3> used{};  // A bit for each plane of nodes.
    for (std::size_t row = 0; row < member.rows.size(); ++row) {
        if (member.rows[row] != 0)
            used = {used[0] | member.rows[row], used[1] | 1U << row % Member::side,
                    used[2] | 1U << row / Member::side};
    }
    for (std::size_t axis = 0; axis < 3 && used[0] != 0; ++axis) {
        member.low[axis] = std::countr_zero(used[axis]);
        member.size[axis] = 32 - std::countl_zero(used[axis]) - member.low[axis];
    }
    return true;
}

}  // namespace

bool add_layer(Layer layer, std::optional<std::int32_t> first_winding, CutLists& lists) noexcept {
    constexpr Int3 all_cells{brick_cells, brick_cells, brick_cells};
    if (layer.patches.count == 0 && first_winding.value_or(0) == 0) return true;
    std::uint32_t next = lists.fragments.size();
    if (!sort_fragments(lists) || !lists.cells.fits(std::size_t{brick_cells} * brick_cells * brick_cells))
        return false;
    const NodeWindings windings =
        first_winding ? count_windings(layer.sites.of(lists.sites), *first_winding) : NodeWindings{};

    layer.cells.first = lists.cells.size();
    Int3 low = all_cells;
    Int3 end{};
    for_each_in_box({}, all_cells, [&](const Int3& at) {
        LayerCell cell{{next}, node_number(at), 0};
        for (; next != lists.fragments.size() && lists.fragment_cells[next] == cell.cell; ++next)
            cell.crossed |= static_cast<std::uint8_t>(sides_crossed(lists.fragments[next], lists));
        cell.fragments.count = next - cell.fragments.first;
        if (cell.fragments.count == 0 && windings[cell.cell] == 0) return;
        lists.cells.add(cell);
        ++layer.cells.count;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], at[axis]);
            end[axis] = std::max(end[axis], at[axis] + 2);
        }
    });
    if (first_winding) {
        layer.first_node = lists.windings.size();
        layer.low = low;
        layer.size = minus(end, low);
        if (!lists.windings.fits(simd::brick_nodes)) return false;
        for_each_in_box(low, layer.size,
                        [&](const Int3& at) { lists.windings.add(windings[node_number(at)]); });
        if (!list_piercings(layer, lists) || !box_patches(layer, lists)) return false;
    }
    return lists.layers.append(layer) && join_member(windings, lists);
}

}  // namespace mordant::detail
