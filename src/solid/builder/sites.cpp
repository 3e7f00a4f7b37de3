#include "src/solid/builder/sites.hpp"

#include <bit>

#include "src/solid/origin_mixer.hpp"

namespace mordant::detail {
namespace {

enum class SiteKind : std::uint8_t { between_wedges, between_knots, on_line };

constexpr std::uint64_t sheet_bit = std::uint64_t{1} << 62U;

/// Two numbers of 26 bits, and 8 bits that tell apart the points that they share.
std::uint64_t site_key(SiteKind kind, std::uint32_t first, std::uint32_t second, std::int32_t detail) {
    return std::uint64_t{static_cast<std::uint8_t>(kind)} << 60U | std::uint64_t{first} << 34U |
           std::uint64_t{second} << 8U | static_cast<std::uint32_t>(detail);
}

}  // namespace

void SiteNamer::start_tile(std::uint32_t key) noexcept {
    numbers_.clear();
    first_node_ = first_node_of(key);
    first_site_ = sites_.twins.count();
}

std::optional<std::uint32_t> SiteNamer::name(std::uint32_t face, const FaceCutter& cutter,
                                             const Meeting& meeting, const Support& arriving,
                                             const Support& leaving) noexcept {
    if (!numbers_.reserve(2, allocator_)) return {};
    const ShellFace& of = shell_.faces[face];
    std::uint64_t key = 0;
    std::uint64_t twin_key = 0;
    if (meeting.line != 0) {
        const std::uint16_t node = node_number(minus(TetPlace(meeting.levels).cell, first_node_));
        key = twin_key = site_key(SiteKind::on_line, face, node, meeting.line);
    } else {
        const bool is_corner = arriving.is_source_edge() && leaving.is_source_edge();
        const auto [edge, plane] =
            leaving.is_source_edge() ? std::pair{leaving, arriving} : std::pair{arriving, leaving};
        const auto corner = static_cast<std::size_t>(edge.k);
        const auto [from, to] = is_corner ? std::pair{corner, corner} : cutter.ends_of(edge);
        const std::int32_t detail =
            is_corner ? 0
                      : plane.family * 32 + plane.k - family_value(plane.family, first_node_) + tile_cells;
        const Triangle knots = shell_.knots(of);
        key = site_key(SiteKind::between_wedges, of.wedges[from], of.wedges[to], detail);
        twin_key = site_key(SiteKind::between_knots, knots[from], knots[to], detail);
    }
    if (of.role == Role::sheet) {  // It has another field than a volume that it touches.
        key |= sheet_bit;
        twin_key |= sheet_bit;
    }
    std::uint32_t& number = numbers_[key];
    if (number == 0) {
        number = tile_sites().count + 1;
        std::uint32_t& twin = numbers_[twin_key];
        if (twin == 0) twin = number;
        if (!add(of, meeting, twin - 1)) return {};
    }
    return number - 1;
}

bool SiteNamer::add(const ShellFace& face, const Meeting& meeting, std::uint32_t twin) noexcept {
    const Int3 node = TetPlace(meeting.levels).cell;
    bool is_owned = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (meeting.levels[axis] % (2 * tile_cells) == 0) twin |= Sites::on_tile_border;
        is_owned = is_owned && node[axis] < first_node_[axis] + tile_cells;
    }
    if (is_owned && std::has_single_bit(meeting.line) && shell_.bounds_volume(face)) {
        const auto axis = static_cast<std::size_t>(std::countr_zero(meeting.line));
        const Pierce pierce{Pierce::key_of(face.body, axis, node), sites_.twins.count(), meeting.step};
        if (!pierces_[axis].append(pierce, allocator_)) return false;
    }
    return sites_.positions.append(meeting.position, allocator_) &&
           sites_.origins.append(origin_of(face, meeting), allocator_) &&
           sites_.twins.append(twin, allocator_) && sites_.steps.append(meeting.step, allocator_) &&
           add_stencil(meeting);
}

bool SiteNamer::add_stencil(const Meeting& meeting) noexcept {
    const TetPlace place(meeting.levels);
    const TetNodes nodes = tet_nodes(node_number(minus(place.cell, first_node_)), place.tet);
    const auto shares = tet_weights(to_array(meeting.place - to_vector(place.cell)), place.tet);
    TetNodes used{nodes[0], nodes[0], nodes[0], nodes[0]};
    std::array<float, 4> weights{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        if (i != 0 && meeting.levels[static_cast<std::size_t>(place.family_opposite(i))] % 2 == 0) continue;
        used[count] = nodes[i];
        weights[count++] = static_cast<float>(std::max(shares[i], 0.0));
    }
    for (std::size_t i = 0; i < 4; ++i) {
        if (!sites_.nodes[i].append(used[i], allocator_) || !sites_.weights[i].append(weights[i], allocator_))
            return false;
    }
    return true;
}

/// Parents come in the order of their knots, so that both faces of an edge mix them alike.
VertexOrigin SiteNamer::origin_of(const ShellFace& face, const Meeting& meeting) const noexcept {
    std::array<std::size_t, 3> corners{0, 1, 2};
    const auto wedge = [&](std::size_t corner) -> const Wedge& { return shell_.wedges[face.wedges[corner]]; };
    for (const std::size_t i : {0U, 1U, 0U}) {
        if (wedge(corners[i + 1]).knot < wedge(corners[i]).knot) std::swap(corners[i], corners[i + 1]);
    }
    const Wedge& nearest =
        wedge(std::ranges::max(corners, {}, [&](std::size_t i) { return meeting.weights[i]; }));
    OriginMixer mixer(nearest.submesh);
    for (const std::size_t corner : corners) {
        // Only a fill has corners in several submeshes.
        const Wedge& parent = wedge(corner).submesh == nearest.submesh ? wedge(corner) : nearest;
        mixer.add(parent.vertex, static_cast<float>(meeting.weights[corner]));
    }
    return mixer.origin();
}

}  // namespace mordant::detail
