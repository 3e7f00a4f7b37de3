// What the tests of released behaviour share.
#pragma once

#include <fstream>

#include "tests/support/checks.hpp"
#include "tests/support/hash.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/saved.hpp"

namespace support {

inline Bytes frozen(const std::string& name) {
    std::ifstream file(MORDANT_SOURCE_DIR "/tests/released/" + name, std::ios::binary);
    const std::string bytes{std::istreambuf_iterator<char>(file), {}};
    return to_vector(std::as_bytes(std::span{bytes}));
}

/// The same everywhere, and spread through the box round the mesh.
inline std::vector<Eigen::Vector3f> probes_of(const Mesh& mesh) {
    Eigen::AlignedBox3f box;
    for (const Eigen::Vector3f& position : mesh.positions) box.extend(position);
    Random random(1);
    std::vector<Eigen::Vector3f> probes(1000);
    for (Eigen::Vector3f& probe : probes) {
        for (int axis = 0; axis < 3; ++axis)
            probe[axis] = static_cast<float>(random.between(box.min()[axis], box.max()[axis]));
    }
    return probes;
}

/// A byte for each: 1 where there is material.
inline std::vector<std::uint8_t> material_at(const mordant::Carving& carving,
                                             std::span<const Eigen::Vector3f> probes) {
    std::vector<std::uint8_t> found;
    for (const Eigen::Vector3f& probe : probes) found.push_back(carving.contains(probe) ? 1 : 0);
    return found;
}

}  // namespace support
