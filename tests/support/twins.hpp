#pragma once

#include "tests/support/checks.hpp"
#include "tests/support/hash.hpp"

namespace support {

/// A hash of all that a catalog answers, but for its centroids and normals and what hits make of it.
inline std::uint64_t hash_drawing(const mordant::Catalog& catalog) {
    Hash hash;
    hash.add(catalog.faces()).add(catalog.slots()).add(catalog.triangles()).add(catalog.pieces());
    hash.add(catalog.unreached_faces()).add(std::array{catalog.fingerprint()});
    for (std::uint32_t face = 0; face < catalog.face_count(); ++face)
        hash.add(std::array{catalog.rank(face)}).add(std::array{catalog.submesh_of(face)});

    std::vector<std::uint32_t> indices(catalog.index_count());
    std::vector<float> ranks(catalog.index_count() + 64);
    must(catalog.write_indices(std::span{indices}));
    must(catalog.write_primitive_ranks(ranks));
    hash.add(indices).add(ranks);
    for (std::uint32_t submesh = 0; submesh < std::min(catalog.submesh_count(), 8U); ++submesh) {
        must(catalog.write_vertex_ranks(ranks, submesh));
        hash.add(ranks);
    }

    mordant::Surface surface{catalog};
    for (int step = 0; step <= 40; ++step) {
        const mordant::Change change = must(surface.set_progress(step / 40.0));
        hash.add(to_vector(change.draw_ranges())).add(to_vector(surface.draw_ranges()));
        hash.add(to_vector(surface.edge_ranges(0.1))).add(change.pieces());
    }
    return hash.value;
}

/// With those too, through two hits in a row unless it is lean.
inline std::uint64_t hash_behaviour(const mordant::Catalog& catalog) {
    Hash hash;
    mordant::Surface surface{catalog};
    for (const float at : {0.25F, 0.5F, 1.0F}) {
        const mordant::Catalog now = surface.catalog();
        hash.add(std::array{hash_drawing(now)}).add(now.centroids()).add(now.normals());
        if (now.centroids().empty()) break;
        must(surface.set_progress(at));
        must(
            surface.set_catalog(must(now.hit(surface.gone_count(), mordant::Source::point({8 * at, 3, 0})))));
    }
    return hash.value;
}

}  // namespace support
