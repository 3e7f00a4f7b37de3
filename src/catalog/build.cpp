#include "mordant/catalog.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/parallel.hpp"
#include "src/catalog/data.hpp"
#include "src/catalog/effects.hpp"
#include "src/mesh/reader.hpp"
#include "src/pattern/face_sort.hpp"
#include "src/pattern/scoring.hpp"

namespace mordant {

using namespace detail;

namespace {

Result<void> sort_mesh(const MeshReader& mesh, const Pattern& pattern, const CatalogOptions& options,
                       const CatalogData& data) {
    const auto score = [&](std::uint32_t first, std::uint32_t count, double* scores) {
        simd::PointBlock centroids;
        if (!mesh.centroids(first, count, centroids)) return false;
        if (options.scores.empty()) {
            if (!score_block(pattern, centroids, scores)) return false;
        } else {
            const auto& [x, y, z] = centroids.axes;
            for (std::size_t i = 0; i < count; ++i) {
                if (!is_finite({x[i], y[i], z[i]})) return false;
            }
            std::copy_n(&options.scores[first], count, scores);
        }
        if (!options.resistance.empty()) {
            for (std::size_t i = 0; i < count; ++i) scores[i] += options.resistance[first + i];
        }
        return true;
    };
    const auto explain = [&](std::uint32_t face) {
        if (auto ok = mesh.check(mesh.groups()[find_group(mesh.groups(), face)], face); !ok) return pass(ok);
        simd::PointBlock block;
        mesh.centroids(face, 1, block);
        const Float3 centroid{block.axes[0][0], block.axes[1][0], block.axes[2][0]};
        return is_finite(centroid) ? score_overflow(pattern, centroid, face)
                                   : fail(ErrorCode::overflow, "the centroid of face ", face, " overflows");
    };
    return sort_faces({data.faces, data.face_count}, score, explain, data.sort_memory(), options.resources);
}

// Reading the mesh again in slot order is cheaper than carrying 36 bytes a face through the sort. Faces with
// close scores lie along the same contours, whose indices, or vertices, fit the cache where both would not.
void measure_faces(const MeshReader& mesh, const CatalogData& data, const JobSystem& jobs) {
    parallel_blocks(jobs, data.face_count, [&](std::uint32_t first, std::uint32_t count) {
        mesh.triangles({data.faces + first, count}, data.triangles + first);
    });
    parallel_blocks(jobs, data.face_count, [&](std::uint32_t first, std::uint32_t count) {
        mesh.measure({data.faces + first, count}, data.triangles + first, data.centroids + first,
                     data.normals + first);
    });
}

}  // namespace

Result<Catalog> Catalog::build(const MeshView& mesh, const Pattern& pattern,
                               const CatalogOptions& options) noexcept {
    const DefaultFloatMode mode;
    const Resources& resources = options.resources;
    if (auto ok = check(pattern); !ok) return pass(ok);
    auto reader = MeshReader::open(mesh, resources.allocator);
    if (!reader) return pass(reader);

    if (auto ok = check(options, reader->face_count()); !ok) return pass(ok);

    auto catalog = CatalogData::create(reader->face_count(), reader->groups(), resources.allocator);
    if (!catalog) return catalog;
    CatalogData& data = Access::data(*catalog);
    data.submesh_count = mesh.submeshes.empty() ? 1 : static_cast<std::uint32_t>(mesh.submeshes.size());

    data.layout = options.layout;
    data.noise = pattern;
    data.noise.bias = Eigen::Vector3f::Zero();
    data.noise.sources = {};
    if (auto ok = sort_mesh(*reader, pattern, options, data); !ok) return pass(ok);

    auto traits = read_traits(*reader, options);
    if (!traits) return pass(traits);
    data.traits = std::move(*traits);
    if (auto ok = apply_traits(data, nullptr, 0, resources.allocator); !ok) return pass(ok);

    measure_faces(*reader, data, resources.jobs);
    measure_pieces(data, 0);
    if (auto ok = data.index_slots(resources); !ok) return pass(ok);
    return catalog;
}

}  // namespace mordant
