// Runs the stages that close a shell, and gathers its hulls into parts.
#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/base/fail.hpp"
#include "src/base/heap_sort.hpp"
#include "src/solid/data.hpp"
#include "src/solid/shell/stages.hpp"

namespace mordant::detail {
namespace {

/// So that the faces' corners can be counted in 32 bits, with room to spare.
constexpr std::uint32_t most_with_fills = 1U << 26U;

/// Numbers the sets of hulls that touch and are of one kind. Kept hulls stay apart from the rest.
bool join_touching(const Mending& mending, Array<std::uint32_t>& sets) {
    const Shell& shell = mending.shell;
    Array<std::uint32_t> owners;
    if (!sets.assign(mending.hulls.size(), 0, mending.allocator)) return false;
    if (sets.size() < 2) return true;
    if (!owners.assign(6 * shell.points.size(), no_number, mending.allocator)) return false;
    std::iota(sets.begin(), sets.end(), 0U);
    for (const ShellFace& face : std::span{shell.faces}.first(shell.source_faces)) {
        const Hull& hull = mending.hulls[face.hull];
        const std::size_t sort = 2 * static_cast<std::size_t>(hull.part.kind) + (hull.is_kept ? 1 : 0);
        for (const std::size_t knot : shell.knots(face)) {
            std::uint32_t& owner = owners[6 * knot + sort];
            if (owner == no_number) owner = face.hull;
            unite(sets, owner, face.hull);
        }
    }
    renumber(sets);
    return true;
}

/// No hull has a kind yet, so a choice reaches all that touch.
bool apply_choices(Mending& mending, std::span<const PartChoice> choices) {
    if (choices.empty()) return true;
    Array<std::uint32_t> sets;
    Array<std::optional<SolidPart::Kind>> kinds;
    if (!join_touching(mending, sets) || !kinds.assign(sets.size(), {}, mending.allocator)) return false;
    for (const PartChoice& choice : choices) {
        if (const auto kind = chosen_kind(choice)) kinds[sets[mending.shell.faces[choice.face].hull]] = kind;
    }
    for (std::size_t hull = 0; hull < sets.size(); ++hull) mending.hulls[hull].chosen = kinds[sets[hull]];
    return true;
}

std::uint32_t host_of(const Mending& mending, std::uint32_t hull) {
    return mending.hulls[hull].part.kind == SolidPart::Kind::cavity ? mending.hulls[hull].container : hull;
}

bool list_parts(const Mending& mending, std::span<const std::uint32_t> part_of_hull, SolidData& solid) {
    for (std::uint32_t number = 0; number < mending.hulls.count(); ++number) {
        const SolidPart& own = mending.hulls[number].part;
        solid.volume += own.volume;
        if (mending.hulls[host_of(mending, number)].is_kept) solid.fixed_volume += own.volume;
        if (part_of_hull[number] == solid.parts.size()) {
            if (!solid.parts.append(own, mending.allocator)) return false;
            continue;
        }
        SolidPart& part = solid.parts[part_of_hull[number]];
        part.face_count += own.face_count;
        part.openings += own.openings;
        part.volume += own.volume;
    }
    return true;
}

/// A sheet is left as the artist made it.
void assign_role(const Mending& mending, std::span<const std::uint32_t> part_of_hull, ShellFace& face) {
    const Hull& hull = mending.hulls[face.hull];
    const std::uint32_t host = host_of(mending, face.hull);
    face.body = part_of_hull[host];
    const bool is_sheet = hull.part.kind == SolidPart::Kind::sheet;
    if (is_sheet) {
        face.duty = Duty::bounds;
        if (face.is_turned) face.turn();
    } else if (hull.part.volume != hull.volume) {
        face.turn();
    }
    if (face.duty == Duty::lining && hull.part.openings == 0) face.duty = Duty::repeats;
    face.encloses = !is_sheet && face.duty == Duty::bounds;
    const bool has_no_inside = is_sheet || face.duty == Duty::lining;
    if (has_no_inside && face.role == Role::skin)
        face.role = Role::fixed;
    else if (has_no_inside)
        face.role = is_sheet && !hull.is_panel ? Role::sheet : Role::lining;
    else if (mending.hulls[host].is_kept)
        face.role = face.role == Role::fill ? Role::plug : Role::fixed;
}

bool assign_roles(const Mending& mending, std::span<const std::uint32_t> part_of_hull, SolidData& solid) {
    Shell& shell = mending.shell;
    if (!solid.part_of_face.reserve(shell.source_faces, mending.allocator)) return false;
    std::uint32_t kept = 0;
    for (ShellFace face : shell.faces) {
        if (face.role == Role::fill && mending.hulls[face.hull].part.kind == SolidPart::Kind::sheet) continue;
        assign_role(mending, part_of_hull, face);
        if (kept < shell.source_faces) {
            solid.part_of_face.push_back(part_of_hull[face.hull]);
            if (face.is_turned) solid.parts[part_of_hull[face.hull]].is_inside_out = true;
        }
        shell.faces[kept++] = face;
    }
    shell.faces.resize(kept);
    return true;
}

bool list_turned_vertices(const Shell& shell, SolidData& solid, const Allocator& allocator) {
    if (std::ranges::none_of(solid.parts, &SolidPart::is_inside_out)) return true;
    Array<std::pair<Vector, bool>> normals;  // By wedge, with whether any of its faces was turned.
    if (!normals.assign(shell.source_wedges, {}, allocator)) return false;
    for (const ShellFace& face : std::span{shell.faces}.first(shell.source_faces)) {
        if (face.duty != Duty::bounds) continue;
        const Vector normal = shell.normal(face);
        for (const std::uint32_t wedge : face.wedges)
            normals[wedge] = {normals[wedge].first + normal, normals[wedge].second || face.is_turned};
    }
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const Wedge& wedge = shell.wedges[i];
        const TurnedVertex turned{vertex_key(wedge.submesh, wedge.vertex), narrow(normals[i].first)};
        if (normals[i].second && !solid.turned.append(turned, allocator)) return false;
    }
    heap_sort(solid.turned, &TurnedVertex::key);
    return true;
}

}  // namespace

Result<void> mend_shell(Shell& shell, std::span<const PartChoice> choices, SolidData& solid,
                        const JobSystem& jobs) noexcept {
    const Allocator& allocator = solid.allocator();
    Mending mending{shell, allocator, jobs};
    const double diagonal = length(widen(solid.bounds.high) - widen(solid.bounds.low));
    if (!find_doubles(mending) || !find_cracks(mending, diagonal) || !turn_faces(mending) ||
        !fill_openings(mending, solid.bounds) || !bridge_cracks(mending))
        return out_of_memory();
    if (std::max(shell.faces.size(), shell.wedges.size()) > most_with_fills) {
        return fail(ErrorCode::too_large, "closing the mesh's openings and cracks gives it more than ",
                    most_with_fills, " faces or vertices");
    }
    if (!apply_choices(mending, choices) || !find_sheets(mending) || !find_nesting(mending))
        return out_of_memory();
    if (auto ok = classify_hulls(mending, diagonal); !ok) return ok;
    Array<std::uint32_t> part_of_hull;
    if (!find_panels(mending) || !join_touching(mending, part_of_hull) ||
        !list_parts(mending, part_of_hull, solid) || !assign_roles(mending, part_of_hull, solid) ||
        !list_turned_vertices(shell, solid, allocator))
        return out_of_memory();
    return {};
}

}  // namespace mordant::detail
