// A catalog from another: a new order for the faces that it has left.
#include <algorithm>
#include <numeric>

#include "src/base/float_mode.hpp"
#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"
#include "src/catalog/builder/pipeline.hpp"
#include "src/pattern/scoring.hpp"

namespace mordant {

using namespace detail;

namespace {

/// Its candidates are the old slots less the gone ones, and its notes are the old slot of each new one.
class HitFeed final : public Feed {
public:
    HitFeed(const Baked& old, std::uint32_t gone, const Pattern& pattern, const JobSystem& jobs)
        : old_(old), gone_(gone), pattern_(pattern), jobs_(jobs) {}

    bool score(std::uint32_t first, std::uint32_t count, double* scores) const noexcept override {
        simd::PointBlock points;
        simd::load_points(reinterpret_cast<const float*>(&old_.centroids[gone_ + first]), count, points);
        if (!score_block(pattern_, points, scores)) return false;
        if (old_.has_resistance) {
            for (std::uint32_t i = 0; i < count; ++i)
                scores[i] += old_.resistance[old_.faces[gone_ + first + i]];
        }
        return true;
    }

    Failure explain(std::uint32_t candidate) const noexcept override {
        const std::uint32_t slot = gone_ + candidate;
        return score_overflow(pattern_, to_float3(old_.centroids[slot]), old_.faces[slot]);
    }

    void name_faces(std::span<std::uint32_t> faces,
                    std::span<std::uint32_t> old_slots) const noexcept override {
        parallel_blocks(jobs_, old_.face_count, [&](std::uint32_t first, std::uint32_t count) {
            const std::uint32_t gone = gone_;  // A copy that the stores cannot alias.
            const std::uint32_t end = first + count;
            const std::uint32_t split = std::clamp(gone, first, end);
            std::iota(old_slots.data() + first, old_slots.data() + split, first);
            std::transform(faces.data() + split, faces.data() + end, old_slots.data() + split,
                           [gone](std::uint32_t candidate) { return gone + candidate; });
        });
        gather(old_.faces.data(), old_slots, faces);
    }

    /// Copied and not shared, so that no catalog holds another's memory.
    Result<void> describe(Topology& topology) const noexcept override {
        parallel_copy(jobs_, old_.resistance.data(), topology.resistance);
        parallel_copy(jobs_, old_.areas.data(), topology.areas);
        parallel_copy(jobs_, old_.is_anchor.data(), topology.is_anchor);
        parallel_copy(jobs_, old_.knots.data(), topology.knots);
        topology.knot_count = old_.knot_count;
        return {};
    }

    void fill(std::span<const std::uint32_t> faces, std::span<std::uint32_t> old_slots,
              const Rows& rows) const noexcept override {
        if (old_.has_anchors) gather(old_.slots.data(), faces, old_slots);
        gather(old_.triangles.data(), old_slots, rows.triangles);
        gather(old_.centroids.data(), old_slots, rows.centroids);
        gather(old_.normals.data(), old_slots, rows.normals);
        find_slots(faces, old_slots, jobs_);
    }

private:
    /// `out[i] = in[picks[i]]`. One column at a time, which the cache is likelier to hold.
    template <class T>
    void gather(const T* in, std::span<const std::uint32_t> picks, std::span<T> out) const {
        parallel_blocks(jobs_, old_.face_count, [&](std::uint32_t first, std::uint32_t count) {
            const T* const from = in;
            const std::uint32_t* const at = picks.data() + first;
            T* const to = out.data() + first;
            const std::size_t ahead = first + count + 48 <= picks.size() ? 48 : 0;
            for (std::size_t i = 0; i < count; ++i) {
                prefetch(from + at[i + ahead]);
                to[i] = from[at[i]];
            }
        });
    }

    const Baked& old_;
    std::uint32_t gone_;
    const Pattern& pattern_;
    const JobSystem& jobs_;
};

}  // namespace

Result<Catalog> Catalog::hit(std::uint32_t gone_count, std::span<const Source> impacts,
                             const HitOptions& options) const noexcept {
    const Resources& resources = options.resources;
    const DefaultFloatMode mode;
    const Baked& old = data_->baked;
    if (old.is_lean)
        return fail(ErrorCode::wrong_state, "a lean catalog cannot take a hit: it keeps no centroids");
    Pattern pattern = old.noise.pattern();
    pattern.sources = impacts;
    pattern.spread = options.spread;
    if (impacts.empty()) return fail(ErrorCode::invalid_argument, "the hit has no impact");
    if (auto ok = check(pattern); !ok) return pass(ok);
    if (auto ok = check(resources.allocator); !ok) return pass(ok);
    if (auto ok = old.progress_at(gone_count); !ok) return pass(ok);
    auto catalog = bake(old, old.groups, HitFeed(old, gone_count, pattern, resources.jobs),
                        {data_, gone_count}, resources);
    // Every `set_catalog` asks for it, and has no threads, so a run of hits works it out once, here.
    if (catalog)
        catalog->data_->fingerprint.store(data_->find_fingerprint(resources.jobs), std::memory_order_relaxed);
    return catalog;
}

}  // namespace mordant
