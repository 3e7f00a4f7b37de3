// What holds for any catalog, however it was come by.
#pragma once

#include <cmath>

#include "tests/fuzz/input.hpp"

namespace fuzz {

inline void check_catalog(const mordant::Catalog& catalog) {
    double last = 0;
    for (std::uint32_t slot = 0; const std::uint32_t face : catalog.faces()) {
        const double rank = catalog.rank(face);
        require(rank > 0 && rank >= std::exchange(last, rank) && (rank < 1 || std::isinf(rank)));
        require(catalog.centroids().empty() ||
                (catalog.centroids()[slot].allFinite() && catalog.normals()[slot].allFinite()));
        require(catalog.slots()[face] == slot++);
    }
    for (const mordant::Piece& piece : catalog.pieces()) {
        require(piece.centre.allFinite() && piece.area >= 0);
        require(catalog.rank(catalog.faces()[piece.first_slot - 1]) ==
                catalog.rank(catalog.faces()[piece.first_slot + piece.face_count - 1]));
    }
}

inline void check_drawing(const mordant::Surface& surface) {
    const mordant::Catalog& catalog = surface.catalog();
    std::uint32_t drawn = 0;
    for (const mordant::DrawRange range : surface.draw_ranges()) {
        require(range.index_count != 0 && range.first_index + range.index_count <= catalog.index_count());
        drawn += range.index_count / 3;
    }
    require(drawn + surface.gone_count() == catalog.face_count());
    for (const std::uint32_t face : catalog.faces())
        require(surface.is_present(face) == (catalog.rank(face) >= surface.progress()));
    std::vector<std::uint32_t> indices(catalog.index_count());
    require(catalog.write_indices(std::span{indices}).has_value());
}

/// Plays and hits it, and takes each catalog on the way through a file.
inline void exercise(const mordant::Catalog& first, Input& in) {
    const std::uint32_t faces = first.face_count();
    mordant::Surface surface{first};
    for (int round = 0; round < 3; ++round) {
        const auto bytes = surface.catalog().save();
        const auto catalog = mordant::Catalog::load(*bytes);
        require(catalog && std::ranges::equal(*catalog->save(), *bytes) && surface.set_catalog(*catalog));
        check_catalog(*catalog);

        const double progress = in.flag() && faces != 0 ? catalog->rank(in.below(faces)) : in.share();
        require(surface.set_progress(progress).has_value() != std::isnan(progress));
        const std::uint32_t gone = in.flag() ? surface.gone_count() : in.below(faces + 2);
        const bool is_present_count = gone == surface.gone_count();
        require(surface.set_gone_count(gone) ? surface.gone_count() == gone : !is_present_count);
        check_drawing(surface);
        std::vector<float> ranks(catalog->index_count());
        require(catalog->write_primitive_ranks(ranks).has_value());
        static_cast<void>(catalog->write_vertex_ranks(ranks, in.below(5)));
        if (const auto hit = catalog->hit(surface.gone_count(), in.source()))
            require(surface.set_catalog(*hit).has_value());
    }
}

/// Of any mesh, pattern and options.
inline mordant::Result<mordant::Catalog> build(const Mesh& mesh, Input& in) {
    using namespace mordant;
    const std::size_t faces = mesh.view.indices.count / 3;
    std::vector<Source> sources(in.below(3));
    std::vector<double> scores(in.flag() ? faces : 0);
    std::vector<float> resistance(in.flag() ? faces : 0);
    std::vector<std::uint32_t> anchors(in.below(4));
    for (Source& source : sources) source = in.source();
    for (double& score : scores) score = in.number();
    for (float& amount : resistance) amount = in.flag() ? never : in.single();
    for (std::uint32_t& anchor : anchors) anchor = in.below(faces + 1);
    const Pattern pattern{in.number(), in.number(), in.point(),  in.mostly(1 + in.below(8)),
                          in.point(),  sources,     in.number(), {in.number(), 0, in.number()}};
    const CatalogOptions options{scores,
                                 resistance,
                                 anchors,
                                 static_cast<Pace>(in.below(2)),
                                 static_cast<Layout>(in.below(3)),
                                 {},
                                 in.flag(),
                                 in.flag() ? in.single() : 0};
    if (const auto fitted = fit_pattern(mesh.view, pattern)) require(std::isfinite(fitted->noise_scale));
    return Catalog::build(mesh.view, pattern, options);
}

}  // namespace fuzz
