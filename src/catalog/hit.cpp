// A new order for the faces that a catalog has left.
#include <algorithm>
#include <numeric>

#include "src/base/float_mode.hpp"
#include "src/base/memory.hpp"
#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"
#include "src/catalog/effects.hpp"
#include "src/pattern/scoring.hpp"

namespace mordant {

using namespace detail;

namespace {

Result<void> check_gone_count(const CatalogData& data, std::uint32_t gone) {
    if (gone > data.erodible_count) {
        return fail(ErrorCode::invalid_argument, "the gone count ", gone, " is past the ",
                    data.erodible_count, " faces that erode");
    }
    if (gone == 0 || data.rank_of_slot(gone - 1) < data.rank_of_slot(gone)) return {};
    return fail(ErrorCode::invalid_argument, "the gone count ", gone, " parts faces that go together");
}

/// Leaves in `data.faces`, from `gone` on, the old slots less `gone`. Equal scores keep their old order.
Result<void> sort_rest(const CatalogData& old, std::uint32_t gone, const Pattern& pattern,
                       const CatalogData& data, const Resources& resources) {
    const auto score = [&](std::uint32_t first, std::uint32_t count, double* scores) {
        simd::PointBlock points;
        simd::load_points(reinterpret_cast<const float*>(old.centroids + gone + first), count, points);
        if (!score_block(pattern, points, scores)) return false;
        if (old.traits && !old.traits->resistance.empty()) {
            for (std::uint32_t i = 0; i < count; ++i)
                scores[i] += old.traits->resistance[old.faces[gone + first + i]];
        }
        return true;
    };
    const auto explain = [&](std::uint32_t i) {
        return score_overflow(pattern, to_float3(old.centroids[gone + i]), old.faces[gone + i]);
    };
    return sort_faces({data.faces + gone, data.face_count - gone}, score, explain, data.sort_memory(),
                      resources);
}

/// `out[slot] = in[old_slots[slot]]`. One column at a time, which the cache is likelier to hold.
template <class T>
void gather_column(const T* in, std::span<const std::uint32_t> old_slots, const JobSystem& jobs, T* out) {
    const auto face_count = static_cast<std::uint32_t>(old_slots.size());
    parallel_blocks(jobs, face_count, [&](std::uint32_t first, std::uint32_t count) {
        const T* const from = in;
        const std::uint32_t* const slots = old_slots.data() + first;
        T* const to = out + first;
        const std::size_t ahead = first + count + 48 <= face_count ? 48 : 0;
        for (std::size_t i = 0; i < count; ++i) {
            prefetch(from + slots[i + ahead]);
            to[i] = from[slots[i]];
        }
    });
}

}  // namespace

Result<Catalog> Catalog::hit(std::uint32_t gone_count, std::span<const Source> impacts,
                             const HitOptions& options) const noexcept {
    const Resources& resources = options.resources;
    const DefaultFloatMode mode;
    const CatalogData& old = *data_;
    Pattern pattern = old.noise;
    pattern.sources = impacts;
    pattern.spread = options.spread;
    if (impacts.empty()) return fail(ErrorCode::invalid_argument, "the hit has no impact");
    if (auto ok = check(pattern); !ok) return pass(ok);
    if (auto ok = check(resources.allocator); !ok) return pass(ok);
    if (auto ok = check_gone_count(old, gone_count); !ok) return pass(ok);

    auto catalog = CatalogData::create(old.face_count, old.groups, resources.allocator);
    if (!catalog) return catalog;
    CatalogData& data = Access::data(*catalog);
    data.submesh_count = old.submesh_count;
    data.layout = old.layout;
    data.noise = old.noise;
    data.traits = old.traits;
    if (auto ok = sort_rest(old, gone_count, pattern, data, resources); !ok) return pass(ok);

    const JobSystem& jobs = resources.jobs;
    const std::span old_slots{data.slots, data.face_count};
    parallel_blocks(jobs, data.face_count, [&](std::uint32_t first, std::uint32_t count) {
        const std::uint32_t gone = gone_count;  // A copy that the stores cannot alias.
        const std::uint32_t end = first + count;
        const std::uint32_t split = std::clamp(gone, first, end);
        std::iota(old_slots.data() + first, old_slots.data() + split, first);
        std::transform(data.faces + split, data.faces + end, old_slots.data() + split,
                       [gone](std::uint32_t i) { return gone + i; });
    });
    gather_column(old.faces, old_slots, jobs, data.faces);
    if (auto ok = apply_traits(data, &old, gone_count, resources.allocator); !ok) return pass(ok);
    if (data.traits && data.traits->has_anchors())
        gather_column(old.slots, {data.faces, data.face_count}, jobs, old_slots.data());

    gather_column(old.triangles, old_slots, jobs, data.triangles);
    gather_column(old.centroids, old_slots, jobs, data.centroids);
    gather_column(old.normals, old_slots, jobs, data.normals);
    measure_pieces(data, gone_count);
    if (auto ok = data.index_slots(resources); !ok) return pass(ok);
    return catalog;
}

}  // namespace mordant
