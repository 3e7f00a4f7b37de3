// A catalog from a mesh.
#include <algorithm>
#include <cmath>

#include "mordant/catalog.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"
#include "src/catalog/builder/pipeline.hpp"
#include "src/mesh/reader.hpp"
#include "src/mesh/weld.hpp"
#include "src/pattern/scoring.hpp"

namespace mordant {

using namespace detail;

namespace {

Result<void> check_options(const CatalogOptions& options, std::uint32_t face_count) {
    if (options.pace > Pace::area) return fail(ErrorCode::invalid_argument, "the pace is unknown");
    if (options.layout > Layout::stepped) return fail(ErrorCode::invalid_argument, "the layout is unknown");
    if (options.layout == Layout::stepped && face_count > max_stepped_faces)
        return fail(ErrorCode::too_large, "the mesh has ", face_count,
                    " faces; the stepped layout's limit is ", max_stepped_faces);
    if (!std::isfinite(options.contact_distance))
        return fail(ErrorCode::not_finite, "contact_distance is ", options.contact_distance);
    if (options.contact_distance < 0)
        return fail(ErrorCode::invalid_argument, "contact_distance is ", options.contact_distance,
                    ", and must not be negative");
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

/// Its candidates are the face numbers themselves.
class MeshFeed final : public Feed {
public:
    MeshFeed(const MeshReader& mesh, const Pattern& pattern, const CatalogOptions& options)
        : mesh_(mesh), pattern_(pattern), options_(options) {}

    bool score(std::uint32_t first, std::uint32_t count, double* scores) const noexcept override {
        simd::PointBlock centroids;
        if (!mesh_.centroids(first, count, centroids)) return false;
        if (options_.scores.empty()) {
            if (!score_block(pattern_, centroids, scores)) return false;
        } else {
            const auto& [x, y, z] = centroids.axes;
            for (std::size_t i = 0; i < count; ++i) {
                if (!is_finite({x[i], y[i], z[i]})) return false;
            }
            std::copy_n(&options_.scores[first], count, scores);
        }
        if (!options_.resistance.empty()) {
            for (std::size_t i = 0; i < count; ++i) scores[i] += options_.resistance[first + i];
        }
        return true;
    }

    Failure explain(std::uint32_t face) const noexcept override {
        if (auto ok = mesh_.check(mesh_.groups()[find_group(mesh_.groups(), face)], face); !ok)
            return pass(ok);
        simd::PointBlock block;
        mesh_.centroids(face, 1, block);
        const Float3 centroid{block.axes[0][0], block.axes[1][0], block.axes[2][0]};
        return is_finite(centroid) ? score_overflow(pattern_, centroid, face)
                                   : fail(ErrorCode::overflow, "the centroid of face ", face, " overflows");
    }

    void name_faces(std::span<std::uint32_t> /*faces*/,
                    std::span<std::uint32_t> /*notes*/) const noexcept override {}

    Result<void> describe(Topology& topology) const noexcept override {
        parallel_copy(jobs(), options_.resistance.data(), topology.resistance);
        if (!topology.areas.empty()) {
            parallel_blocks(jobs(), mesh_.face_count(), [&](std::uint32_t first, std::uint32_t count) {
                mesh_.areas(first, count, &topology.areas[first]);
            });
        }
        if (options_.anchors.empty()) return {};

        std::ranges::fill(topology.is_anchor, 0);
        for (const std::uint32_t face : options_.anchors) topology.is_anchor[face] = 1;
        const auto knot_count =
            weld(mesh_, options_.contact_distance, topology.knots, options_.resources.allocator);
        if (!knot_count) return out_of_memory();
        topology.knot_count = *knot_count;
        return {};
    }

    // Reading the mesh again in slot order is cheaper than carrying 36 bytes a face through the sort, or than
    // writing them to their slots. Faces with close scores lie along the same contours, whose indices, or
    // vertices, fit the cache where both would not.
    void fill(std::span<const std::uint32_t> faces, std::span<std::uint32_t> slots,
              const Rows& rows) const noexcept override {
        find_slots(faces, slots, jobs());
        parallel_blocks(jobs(), mesh_.face_count(), [&](std::uint32_t first, std::uint32_t count) {
            mesh_.triangles(faces.subspan(first, count), &rows.triangles[first]);
        });
        if (rows.centroids.empty()) return;
        parallel_blocks(jobs(), mesh_.face_count(), [&](std::uint32_t first, std::uint32_t count) {
            if (mesh_.is_uniform()) {
                mesh_.measure(rows.triangles.subspan(first, count), &rows.centroids[first],
                              &rows.normals[first]);
            } else {
                measure_into(slots.subspan(first, count), first, rows);
            }
        });
    }

private:
    const JobSystem& jobs() const { return options_.resources.jobs; }

    /// In source order, where a run of faces shares its vertices and its transform.
    void measure_into(std::span<const std::uint32_t> slots, std::uint32_t first_face,
                      const Rows& rows) const {
        std::array<Eigen::Vector3f, simd::block_size> centroids;
        std::array<Eigen::Vector3f, simd::block_size> normals;
        for (const std::uint32_t slot : slots) {
            prefetch(&rows.centroids[slot]);
            prefetch(&rows.normals[slot]);
        }
        mesh_.measure(first_face, static_cast<std::uint32_t>(slots.size()), centroids.data(), normals.data());
        for (std::size_t i = 0; const std::uint32_t slot : slots) {
            rows.centroids[slot] = centroids[i];
            rows.normals[slot] = normals[i++];
        }
    }

    const MeshReader& mesh_;
    const Pattern& pattern_;
    const CatalogOptions& options_;
};

}  // namespace

Result<Catalog> Catalog::build(const MeshView& mesh, const Pattern& pattern,
                               const CatalogOptions& options) noexcept {
    const DefaultFloatMode mode;
    if (auto ok = check(pattern); !ok) return pass(ok);
    auto reader = MeshReader::open(mesh, options.resources.allocator);
    if (!reader) return pass(reader);
    const std::uint32_t face_count = reader->face_count();
    if (auto ok = check_options(options, face_count); !ok) return pass(ok);

    const Recipe recipe{.face_count = face_count,
                        .erodible_count = face_count - static_cast<std::uint32_t>(
                                                           std::ranges::count(options.resistance, never)),
                        .submesh_count = reader->submesh_count(),
                        .group_count = static_cast<std::uint32_t>(reader->groups().size()),
                        .layout = options.layout,
                        .pace = options.pace,
                        .has_resistance = !options.resistance.empty(),
                        .has_anchors = !options.anchors.empty(),
                        .is_lean = options.lean,
                        .noise = KeptNoise::of(pattern)};
    return bake(recipe, reader->groups(), MeshFeed(*reader, pattern, options), {}, options.resources);
}

}  // namespace mordant
