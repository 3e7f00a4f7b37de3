// Refining any mesh gives a named error, or short edges and no new crack.
#include <cmath>

#include "tests/fuzz/input.hpp"
#include "tests/support/plain_model.hpp"
#include "tests/support/topology.hpp"

using namespace mordant;
using fuzz::require;

namespace {

double longest_edge_of(const MeshView& mesh) {
    double longest = 0;
    for (const plain::Corners& p : plain::corners(mesh)) {
        for (std::size_t i = 0; i < 3; ++i)
            longest = std::max(longest, (p[i].cast<double>() - p[(i + 1) % 3].cast<double>()).norm());
    }
    return longest;
}

/// Before its transform, since vertices that meet only after one have midpoints that round apart.
bool is_closed(MeshView mesh) {
    if (mesh.submeshes.size() > 1) return false;
    std::vector<Submesh> untransformed(mesh.submeshes.begin(), mesh.submeshes.end());
    for (Submesh& submesh : untransformed) submesh.transform.reset();
    mesh.submeshes = untransformed;
    return support::is_watertight(mesh);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Input in(data, size);
    const double parts = 0.5 + in.below(40) / 2.0;
    const fuzz::Mesh mesh(in);
    if (const auto same = refine(mesh.view, 1e300); !same) {
        require(!same.error().message.empty());
        return 0;
    }
    // As a share of the longest edge, so that the result is small at any scale.
    const double max_edge = longest_edge_of(mesh.view) / parts;
    const auto refined = refine(mesh.view, max_edge);
    if (!refined) {
        require(refined.error().code == ErrorCode::invalid_argument);
        return 0;
    }
    const MeshView view = refined->view();
    require(longest_edge_of(view) <= max_edge * (1 + 1e-12));
    require(static_cast<double>(view.indices.count) <=
            16 * (parts + 2) * (parts + 2) * static_cast<double>(mesh.view.indices.count));
    if (is_closed(mesh.view)) require(is_closed(view));
    require(refine(view, 1e300).has_value());

    std::vector<float> weights(view.positions.count, 1);
    require(
        interpolate(refined->new_vertices(), {weights.data(), weights.size(), sizeof(float), 1}).has_value());
    for (const float weight : weights) require(std::abs(weight - 1) < 1e-5F);
    return 0;
}
