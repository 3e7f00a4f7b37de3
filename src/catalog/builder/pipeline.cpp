#include "src/catalog/builder/pipeline.hpp"

#include <memory>

#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"
#include "src/catalog/access.hpp"
#include "src/catalog/builder/stages.hpp"
#include "src/catalog/group_index.hpp"

namespace mordant::detail {
namespace {

class Pipeline {
public:
    Pipeline(CatalogData& out, Workspace& work, const Feed& feed, const Past& past,
             const Resources& resources)
        : baked_(out.baked),
          falls_(out.falls),
          work_(work),
          feed_(feed),
          past_(past),
          resources_(resources) {}

    /// Scoring is also what checks a mesh's faces, so topology follows it and need not check them again.
    Result<void> run() {
        if (auto ok = score_and_sort(); !ok) return ok;
        if (auto ok = topology(); !ok) return ok;
        const std::uint32_t first_held = pace();
        if (auto ok = pieces(first_held); !ok) return ok;
        return freeze();
    }

private:
    /// One pass, so that each block of scores is counted into buckets while it is in the cache.
    Result<void> score_and_sort() {
        const auto score = [&](std::uint32_t first, std::uint32_t count, double* scores) {
            return feed_.score(first, count, scores);
        };
        const auto explain = [&](std::uint32_t candidate) { return feed_.explain(candidate); };
        auto ok =
            sort_faces(std::span{baked_.faces}.subspan(past_.gone), score, explain, work_.sort, resources_);
        if (ok) feed_.name_faces(baked_.faces, work_.notes);
        return ok;
    }

    Result<void> topology() {
        auto ok = feed_.describe(work_.topology);
        if (!baked_.is_lean) baked_.knot_count = work_.topology.knot_count;
        return ok;
    }

    /// Returns the first slot that holds others up.
    std::uint32_t pace() {
        const std::uint32_t first_held =
            baked_.has_anchors ? move_anchors_last(timeline(), work_.topology, past_.gone, work_.anchor_faces)
                               : baked_.erodible_count;
        if (baked_.is_paced()) space_ranks(timeline(), work_.topology, baked_.pace, past_, resources_.jobs);
        return first_held;
    }

    Result<void> pieces(std::uint32_t first_held) {
        if (!baked_.has_anchors) return {};
        auto falls = cut_pieces(timeline(), work_.topology, past_, first_held, work_.pieces, resources_);
        if (!falls) return pass(falls);
        falls_ = std::move(*falls);
        return {};
    }

    Result<void> freeze() {
        feed_.fill(baked_.faces, work_.notes, work_.rows);
        measure_pieces(falls_.pieces, past_.gone, baked_.faces, work_.topology.areas, work_.rows.centroids);
        return index_groups(baked_, resources_);
    }

    Timeline timeline() { return {baked_.faces, baked_.ranks}; }

    Baked& baked_;
    Falls& falls_;
    Workspace& work_;
    const Feed& feed_;
    const Past& past_;
    const Resources& resources_;
};

}  // namespace

void find_slots(std::span<const std::uint32_t> faces, std::span<std::uint32_t> slots,
                const JobSystem& jobs) noexcept {
    const auto face_count = static_cast<std::uint32_t>(faces.size());
    parallel_blocks(jobs, face_count, [=](std::uint32_t first, std::uint32_t count) {
        const std::span block = faces.subspan(first, count);
        if (face_count > cached_faces) {
            for (const std::uint32_t face : block) prefetch(&slots[face]);
        }
        for (std::uint32_t slot = first; const std::uint32_t face : block) slots[face] = slot++;
    });
}

Result<Catalog> bake(const Recipe& recipe, std::span<const Group> groups, const Feed& feed, const Past& past,
                     const Resources& resources) noexcept {
    auto catalog = CatalogData::create(recipe, resources.allocator);
    if (!catalog) return catalog;
    CatalogData& data = Access::data(*catalog);
    std::ranges::uninitialized_copy(groups, data.baked.groups);
    auto work = Workspace::plan(data.baked, resources.allocator);
    if (!work) return pass(work);
    if (auto ok = Pipeline(data, *work, feed, past, resources).run(); !ok) return pass(ok);
    return catalog;
}

}  // namespace mordant::detail
