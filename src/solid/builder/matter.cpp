// What each body is made of.
#include "src/base/fail.hpp"
#include "src/base/hash.hpp"
#include "src/solid/builder/stages.hpp"

namespace mordant::detail {
namespace {

/// Products of a few densities and strengths must not overflow.
constexpr double most_density = 1e30;

Result<void> check_one_matter(const Matter& matter, const char* of, std::size_t number) {
    for (const auto& [name, value] : {std::pair{"hardness", matter.hardness},
                                      {"density", matter.density},
                                      {"strength", matter.strength}}) {
        if (std::isnan(value)) return fail(ErrorCode::not_finite, "the ", name, of, number, " is NaN");
        if (value <= 0)
            return fail(ErrorCode::invalid_argument, "the ", name, of, number, " must be above 0, and is ",
                        value);
    }
    if (std::isinf(matter.density))
        return fail(ErrorCode::not_finite, "the density", of, number, " is not finite");
    if (matter.density > most_density || matter.density < 1 / most_density)
        return fail(ErrorCode::invalid_argument, "the density", of, number,
                    " must lie between 1e-30 and 1e30, and is ", matter.density);
    if (matter.inside < max_insides) return {};
    return fail(ErrorCode::too_large, "the inside", of, number, " is ", matter.inside, ", and must be below ",
                max_insides);
}

/// Calls `visit(number, swatch, area)` for each of the source's faces. Returns false when there is no memory.
template <class Visit>
bool for_each_swatch_face(SolidData& solid, const Visit& visit) {
    const Shell& shell = solid.shell;
    std::uint64_t last = 0;
    Swatch* swatch = nullptr;
    for (std::uint32_t number = 0; number < shell.source_faces; ++number) {
        const ShellFace& face = shell.faces[number];
        if (!shell.is_in_tiles(face)) continue;
        const std::uint64_t key = vertex_key(face.body, shell.submesh(face));
        if (std::exchange(last, key) != key || swatch == nullptr)
            swatch = solid.swatches.claim(key, {{number}}, solid.allocator());
        if (swatch == nullptr) return false;
        visit(number, *swatch, length(area_normal(shell.corners(face))));
    }
    return true;
}

bool pick_swatches(SolidData& solid) {
    Array<double> passed;
    const auto pick = [&](std::uint32_t face, Swatch& swatch, double area) {
        double& before = passed[static_cast<std::size_t>(&swatch - solid.swatches.values().data())];
        before += area;
        while (swatch.count < swatch.faces.size() &&
               (swatch.count + 0.5) * swatch.area <= before * static_cast<double>(swatch.faces.size()))
            swatch.faces[swatch.count++] = face;
    };
    return for_each_swatch_face(
               solid, [](std::uint32_t /*face*/, Swatch& swatch, double area) { swatch.area += area; }) &&
           passed.assign(solid.swatches.keys().size(), 0, solid.allocator()) &&
           for_each_swatch_face(solid, pick);
}

class MatterGiver {
public:
    MatterGiver(const SolidOptions& options, SolidData& solid) : options_(options), solid_(solid) {}

    bool run() {
        if (!chosen_.assign(solid_.bodies.size(), nullptr, solid_.allocator()) ||
            !areas_.assign(solid_.bodies.size(), -1, solid_.allocator()))
            return false;
        for (const PartChoice& choice : options_.choices) {
            if (choice.matter) chosen_[solid_.shell.faces[choice.face].body] = &*choice.matter;
        }
        for (std::size_t i = 0; i < solid_.swatches.keys().size(); ++i) {
            if (!give(solid_.swatches.keys()[i], solid_.swatches.values()[i])) return false;
        }
        if (solid_.substances.empty() && !solid_.substances.append({}, solid_.allocator())) return false;
        solid_.usual_matter = static_cast<const Matter&>(solid_.substance_of(
            static_cast<std::uint32_t>(std::ranges::max_element(areas_) - areas_.begin())));
        return list_unusual();
    }

private:
    bool give(std::uint64_t key, Swatch& swatch) {
        const auto number = static_cast<std::uint32_t>(key >> 32U);
        Matter matter;
        if (!options_.matter.empty())
            matter = options_.matter[options_.matter.size() == 1 ? 0 : static_cast<std::uint32_t>(key)];
        if (chosen_[number] != nullptr) matter = *chosen_[number];
        const std::array values{matter.hardness, matter.density, matter.strength};
        const std::uint64_t hash = hash_values(std::span{values}, 0);
        if (matter != Matter{.inside = matter.inside}) solid_.matter_hash += scramble(hash + key) >> 1U;
        const std::uint32_t* known =
            known_.claim(hash + matter.inside, solid_.substances.count(), solid_.allocator());
        if (known == nullptr ||
            (*known == solid_.substances.size() && !solid_.substances.append({matter}, solid_.allocator())))
            return false;
        swatch.substance = *known;
        Body& body = solid_.bodies[number];
        body.is_mixed = body.is_mixed || (areas_[number] >= 0 && body.substance != swatch.substance);
        body.is_endless = (body.is_endless || areas_[number] < 0) && std::isinf(matter.strength);
        if (swatch.area > areas_[number]) body.substance = swatch.substance;
        areas_[number] = std::max(areas_[number], swatch.area);
        return true;
    }

    bool list_unusual() const {
        bool ok = true;
        for (std::size_t i = 0; i < solid_.swatches.keys().size(); ++i) {
            const auto body = static_cast<std::uint32_t>(solid_.swatches.keys()[i] >> 32U);
            if (solid_.substances[solid_.swatches.values()[i].substance].hardness !=
                solid_.usual_matter.hardness)
                ok = ok && solid_.unusually_hard.append(body, solid_.allocator());
            if (solid_.bodies[body].is_mixed) ok = ok && solid_.mixed_bodies.append(body, solid_.allocator());
        }
        make_unique(solid_.unusually_hard);
        make_unique(solid_.mixed_bodies);
        return ok;
    }

    const SolidOptions& options_;
    SolidData& solid_;
    Array<const Matter*> chosen_;               // By body, as is the next.
    Array<double> areas_;                       // Of its largest swatch so far.
    Pool<std::uint32_t, std::uint64_t> known_;  // The substances, by their hashes.
};

/// Matter that is 16 times as hard goes wholly after the softest.
float lateness_of(double hardness, double softest) {
    return hardness == softest ? 0
                               : static_cast<float>((std::sqrt(std::min(hardness / softest, 1e4)) - 1) / 3);
}

}  // namespace

Result<void> check_matter(const SolidOptions& options, std::size_t submesh_count) noexcept {
    if (options.matter.size() > 1 && options.matter.size() != submesh_count) {
        return fail(ErrorCode::invalid_argument, "the list of matter has ", options.matter.size(),
                    " entries, not one for the mesh or one for each of its ", submesh_count, " submeshes");
    }
    for (std::size_t i = 0; i < options.matter.size(); ++i) {
        if (auto ok = check_one_matter(options.matter[i], " of matter ", i); !ok) return ok;
    }
    for (const PartChoice& choice : options.choices) {
        if (auto ok = check_one_matter(choice.matter.value_or(Matter{}), " chosen for face ", choice.face);
            !ok)
            return ok;
    }
    if (!is_finite(to_float3(options.down))) return fail(ErrorCode::not_finite, "`down` is not finite");
    if (to_float3(options.down) == Float3{}) return fail(ErrorCode::invalid_argument, "`down` is zero");
    return {};
}

bool assign_matter(const SolidOptions& options, SolidData& solid) noexcept {
    const Shell& shell = solid.shell;
    const Allocator& allocator = solid.allocator();
    for (const Matter& matter : options.matter)
        solid.inside_count = std::max(solid.inside_count, matter.inside + 1);
    for (const PartChoice& choice : options.choices)
        solid.inside_count = std::max(solid.inside_count, choice.matter.value_or(Matter{}).inside + 1);
    if (solid.lattice.cell == 0 || solid.parts.empty()) return true;

    if (!solid.bodies.assign(solid.parts.size(), {{solid.bounds.high, solid.bounds.low}}, allocator) ||
        !pick_swatches(solid) || !MatterGiver(options, solid).run())
        return false;
    for (const ShellFace& face : shell.faces) {
        if (shell.is_collapsed(face)) continue;
        for (const Float3& corner : shell.corners(face)) include(solid.bodies[face.body].bounds, corner);
    }
    const double softest = std::ranges::min_element(solid.substances, {}, &Matter::hardness)->hardness;
    for (Substance& substance : solid.substances) {
        substance.lateness = lateness_of(substance.hardness, softest);
        solid.most_lateness = std::max(solid.most_lateness, substance.lateness);
    }
    return true;
}

}  // namespace mordant::detail
