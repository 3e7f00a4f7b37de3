#include "src/catalog/traits.hpp"

#include <algorithm>

#include "src/base/fail.hpp"
#include "src/base/hook_allocator.hpp"
#include "src/base/parallel.hpp"
#include "src/mesh/weld.hpp"

namespace mordant::detail {
namespace {

void measure_areas(const MeshReader& mesh, const JobSystem& jobs, std::span<double> areas) {
    parallel_blocks(jobs, mesh.face_count(), [&](std::uint32_t first, std::uint32_t count) {
        const Group* group = &mesh.groups()[find_group(mesh.groups(), first)];
        for (std::uint32_t face = first; face < first + count; ++face) {
            if (face == group->first_face + group->face_count) ++group;
            areas[face] = length(area_normal(mesh.corners(*group, mesh.triangle(face)))) / 2;
        }
    });
}

bool fill_traits(const MeshReader& mesh, const CatalogOptions& options, Traits& traits) {
    const Allocator& allocator = options.resources.allocator;
    traits.pace = options.pace;
    if (!allocate(traits.resistance, options.resistance.size(), allocator)) return false;
    std::ranges::copy(options.resistance, traits.resistance.begin());
    traits.permanent_count = static_cast<std::uint32_t>(std::ranges::count(options.resistance, never));
    if (options.pace == Pace::faces && options.anchors.empty()) return true;

    if (!allocate(traits.areas, mesh.face_count(), allocator)) return false;
    measure_areas(mesh, options.resources.jobs, traits.areas);
    if (options.anchors.empty()) return true;

    if (!allocate(traits.is_anchor, mesh.face_count(), allocator)) return false;
    std::ranges::fill(traits.is_anchor, false);
    for (const std::uint32_t face : options.anchors) traits.is_anchor[face] = true;
    if (!allocate(traits.knots, mesh.face_count(), allocator)) return false;
    const auto knot_count = weld(mesh, traits.knots, allocator);
    traits.knot_count = knot_count.value_or(0);
    return knot_count.has_value();
}

}  // namespace

Result<void> check(const CatalogOptions& options, std::uint32_t face_count) noexcept {
    if (options.pace > Pace::area) return fail(ErrorCode::invalid_argument, "the pace is unknown");
    if (options.layout > Layout::banded) return fail(ErrorCode::invalid_argument, "the layout is unknown");
    for (const auto& [name, size] :
         {std::pair{" scores", options.scores.size()}, {" resistances", options.resistance.size()}}) {
        if (size != 0 && size != face_count)
            return fail(ErrorCode::invalid_argument, "there are ", size, name, " for ", face_count, " faces");
    }
    for (std::size_t face = 0; face < options.scores.size(); ++face) {
        if (!std::isfinite(options.scores[face]))
            return fail(ErrorCode::not_finite, "the score of face ", face, " is not finite");
    }
    for (std::size_t face = 0; face < options.resistance.size(); ++face) {
        if (options.resistance[face] > -never) continue;
        return fail(ErrorCode::not_finite, "the resistance of face ", face, " is ", options.resistance[face]);
    }
    for (const std::uint32_t face : options.anchors) {
        if (face >= face_count)
            return fail(ErrorCode::index_out_of_range, "anchor ", face, " is past the ", face_count,
                        " faces");
    }
    return {};
}

Result<std::shared_ptr<const Traits>> read_traits(const MeshReader& mesh,
                                                  const CatalogOptions& options) noexcept {
    if (options.resistance.empty() && options.anchors.empty() && options.pace == Pace::faces) return nullptr;
    try {
        auto traits = std::allocate_shared<Traits>(HookAllocator<Traits>(options.resources.allocator));
        if (!fill_traits(mesh, options, *traits)) return out_of_memory();
        return traits;
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    }
}

}  // namespace mordant::detail
