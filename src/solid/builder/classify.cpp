// Decides which parts are solids, cavities and sheets.
#include <numeric>

#include "src/base/fail.hpp"
#include "src/solid/builder/nesting.hpp"

namespace mordant::detail {
namespace {

using PartKind = SolidPart::Kind;

/// An open part is a solid if its fills only finish what its faces nearly enclose.
bool looks_like_sheet(const PartShape& shape, double warped_area) {
    const double fullness =
        std::abs(shape.volume) / (shape.area * std::sqrt(shape.area));  // A ball's is 0.09.
    const bool is_wide_open = shape.fill_area > 0.8 * shape.area;
    return !(fullness > 1e-9) || warped_area > 0.5 * shape.area || shape.fill_area > 2 * shape.area ||
           (is_wide_open && fullness < 0.02);
}

/// A dish, or the walls of a room. It is a cavity where a solid part lies round it, and a sheet elsewhere.
bool is_open_hollow(const PartShape& shape) {
    return shape.volume < 0 && shape.fill_area > 0.25 * shape.area;
}

class PartClassifier {
public:
    PartClassifier(Shell& shell, SolidData& solid, const Allocator& allocator)
        : shell_(shell), solid_(solid), allocator_(allocator) {}

    Result<void> run(std::span<const PartChoice> choices) {
        const std::size_t count = solid_.parts.size();
        if (!shapes_.assign(count, {}, allocator_) || !chosen_.assign(count, {}, allocator_) ||
            !bodies_.assign(count, 0, allocator_))
            return out_of_memory();
        for (const PartChoice& choice : choices) chosen_[shell_.faces[choice.face].part] = choice.kind;
        measure();
        if (!find_sheets() || !find_containers(shell_, solid_.parts, shapes_, allocator_))
            return out_of_memory();
        if (auto ok = assign_bodies(); !ok) return ok;
        assign_roles();
        if (!list_turned_vertices()) return out_of_memory();
        return {};
    }

private:
    void measure() {
        for (std::size_t part = 0; part < shapes_.size(); ++part) {
            const Float3 first = shell_.corners(shell_.faces[solid_.parts[part].first_face])[0];
            shapes_[part].bounds = {first, first};
        }
        for (const ShellFace& face : shell_.faces) {
            PartShape& shape = shapes_[face.part];
            const Corners corners = shell_.corners(face);
            const Vector normal = area_normal(corners);
            const Float3 apex = shell_.corners(shell_.faces[solid_.parts[face.part].first_face])[0];
            shape.volume += dot(widen(corners[0]) - widen(apex), normal) / 6;
            (face.role == Role::fill ? shape.fill_area : shape.area) += length(normal) / 2;
            shape.is_kept = shape.is_kept && face.role != Role::outer;
            for (const Float3& corner : corners) include(shape.bounds, corner);
        }
    }

    /// A fill is warped if it is far from flat, as the outline of a cape is.
    bool find_sheets() {
        Array<double> warped;
        if (!warped.assign(shapes_.size(), 0, allocator_)) return false;
        for (const Stretch& opening : shell_.openings) {
            Vector sum;
            double area = 0;
            for (const ShellFace& face : opening.of(shell_.faces)) {
                const Vector normal = area_normal(shell_.corners(face)) * 0.5;
                sum = sum + normal;
                area += length(normal);
            }
            if (length(sum) < 0.9 * area) warped[shell_.faces[opening.first].part] += area;
        }
        for (std::size_t part = 0; part < shapes_.size(); ++part) {
            PartShape& shape = shapes_[part];
            const auto& chosen = chosen_[part];
            shape.is_sheet = chosen
                                 ? *chosen == PartKind::sheet
                                 : solid_.parts[part].openings != 0 && looks_like_sheet(shape, warped[part]);
            shape.may_be_cavity = chosen ? *chosen == PartKind::cavity : !shape.is_sheet && shape.volume < 0;
            shape.is_sheet = shape.is_sheet || (!chosen && is_open_hollow(shape));
        }
        return true;
    }

    /// From the largest down, so that a part's container is settled before it.
    Result<void> assign_bodies() {
        Array<std::uint32_t> order;
        if (!order.assign(shapes_.size(), 0, allocator_)) return out_of_memory();
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::sort(
            order, {}, [&](std::uint32_t part) { return std::pair{-std::abs(shapes_[part].volume), part}; });
        shell_.sheet_body = shapes_.count();
        for (const std::uint32_t number : order) {
            const PartShape& shape = shapes_[number];
            SolidPart& part = solid_.parts[number];
            const bool is_cavity = shape.container != no_number && can_host(shape.container, number);
            if (chosen_[number] == PartKind::cavity && !is_cavity) {
                return fail(ErrorCode::invalid_argument, "the part of face ", part.first_face,
                            " cannot be a cavity: no solid part lies round it");
            }
            bodies_[number] = is_cavity ? shape.container : number;
            const bool is_sheet = shape.is_sheet && !is_cavity;
            if (is_sheet) bodies_[number] = shell_.sheet_body;
            // A closed part of no volume, such as a card with two faces, still gets the caps that close it.
            if (is_sheet || (shape.volume == 0 && !chosen_[number])) {
                part.kind = PartKind::sheet;
                continue;
            }
            part.kind = is_cavity ? PartKind::cavity : PartKind::solid;
            part.volume = is_cavity ? -std::abs(shape.volume) : std::abs(shape.volume);
            part.is_inside_out = part.volume != shape.volume;
            solid_.volume += part.volume;
            if (shapes_[bodies_[number]].is_kept) solid_.fixed_volume += part.volume;
        }
        return {};
    }

    /// In a mesh that is inside out as a whole, a part within another is no cavity.
    bool can_host(std::uint32_t container, std::uint32_t part) const {
        const SolidPart& host = solid_.parts[container];
        return host.kind == PartKind::solid && (!host.is_inside_out || chosen_[part]);
    }

    void assign_roles() {
        std::size_t kept = 0;
        for (ShellFace face : shell_.faces) {
            face.body = bodies_[face.part];
            const bool is_sheet = face.body == shell_.sheet_body;
            const bool is_fixed = !is_sheet && shapes_[face.body].is_kept;
            if (face.role == Role::fill && is_sheet) continue;
            if (is_sheet) face.role = face.role == Role::skin ? Role::fixed : Role::sheet;
            if (is_fixed) face.role = face.role == Role::fill ? Role::plug : Role::fixed;
            if (solid_.parts[face.part].is_inside_out) std::swap(face.wedges[1], face.wedges[2]);
            shell_.faces[kept++] = face;
        }
        shell_.faces.resize(kept);
        shell_.openings.clear();
    }

    bool list_turned_vertices() {
        if (std::ranges::none_of(solid_.parts, &SolidPart::is_inside_out)) return true;
        Array<Vector> normals;
        if (!normals.assign(shell_.wedges.size(), {}, allocator_)) return false;
        for (const ShellFace& face : std::span{shell_.faces}.first(shell_.source_faces)) {
            if (!solid_.parts[face.part].is_inside_out) continue;
            const Vector normal = normalized(area_normal(shell_.corners(face)));
            for (const std::uint32_t wedge : face.wedges) normals[wedge] = normals[wedge] + normal;
        }
        for (std::size_t i = 0; i < normals.size(); ++i) {
            const Wedge& wedge = shell_.wedges[i];
            const TurnedVertex turned{TurnedVertex::key_of(wedge.submesh, wedge.vertex), narrow(normals[i])};
            if (turned.normal != Float3{} && !solid_.turned.append(turned, allocator_)) return false;
        }
        std::ranges::sort(solid_.turned, {}, &TurnedVertex::key);
        return true;
    }

    Shell& shell_;
    SolidData& solid_;
    const Allocator& allocator_;
    Array<PartShape> shapes_;
    Array<std::optional<PartKind>> chosen_;
    Array<std::uint32_t> bodies_;
};

}  // namespace

Result<void> classify_parts(Shell& shell, std::span<const PartChoice> choices, SolidData& solid,
                            const Allocator& allocator) noexcept {
    return PartClassifier(shell, solid, allocator).run(choices);
}

}  // namespace mordant::detail
