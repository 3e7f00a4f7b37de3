// The same cuts as mesh booleans, each up to meshes that are ready for upload.
#include <manifold/manifold.h>

#include <map>

#include "bench/cuts.hpp"

namespace bench {
namespace {

using manifold::Manifold;

manifold::vec3 vec3_of(const Eigen::Vector3f& v) {
    return {v.x(), v.y(), v.z()};
}

/// Welded, as Manifold needs it, and sprayed as in manifold_bench.cpp.
Manifold make_subject(const CutSubject& subject) {
    const mordant::CarvedMesh whole =
        must(must(mordant::Carving::create(must(mordant::Solid::build(subject.mesh)))).to_mesh());
    manifold::MeshGL mesh;
    std::map<std::array<float, 3>, std::uint32_t> numbers;
    for (const std::uint32_t index : whole.whole().indices) {
        const Eigen::Vector3f& at = whole.whole().vertices.positions[index];
        const auto [found, is_new] = numbers.try_emplace({at.x(), at.y(), at.z()}, numbers.size());
        if (is_new) mesh.vertProperties.insert(mesh.vertProperties.end(), at.begin(), at.end());
        mesh.triVerts.push_back(found->second);
    }
    Manifold left(mesh);
    const Manifold ball = Manifold::Sphere(wall::splash(0).radius, 16);
    for (std::uint32_t number = 0; number < subject.splashes; ++number)
        left -= ball.Translate(vec3_of(wall::splash(number).from));
    return left;
}

}  // namespace

void manifold_cut(benchmark::State& state, const CutSubject& subject, bool is_slice) {
    const Manifold whole = make_subject(subject);
    if (whole.Status() != Manifold::Error::NoError) state.SkipWithError("Manifold refuses the mesh");
    const Eigen::Vector3f normal = subject.blade.normal.normalized();
    const Manifold box = Manifold::Cube(vec3_of(subject.box.size), true).Translate(vec3_of(subject.box.from));
    while (state.KeepRunning()) {
        time_cut(state, [&] {
            if (!is_slice) return (whole - box).GetMeshGL().NumTri();
            const auto [above, below] = whole.SplitByPlane(vec3_of(normal), normal.dot(subject.blade.point));
            return above.GetMeshGL().NumTri() + below.GetMeshGL().NumTri();
        });
    }
}

}  // namespace bench
