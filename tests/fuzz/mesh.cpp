// Any mesh, pattern and options give either a named error or a sound catalog, and so do its hits.
#include <cmath>

#include "tests/fuzz/input.hpp"

using namespace mordant;
using fuzz::require;

namespace {

void check_catalog(const Catalog& catalog) {
    double last = 0;
    for (std::uint32_t slot = 0; const std::uint32_t face : catalog.faces()) {
        const double rank = catalog.rank(face);
        require(rank > 0 && rank >= std::exchange(last, rank) && (rank < 1 || std::isinf(rank)));
        require(catalog.centroids()[slot].allFinite() && catalog.normals()[slot].allFinite());
        require(catalog.slots()[face] == slot++);
    }
    for (const Piece& piece : catalog.pieces()) {
        require(piece.centre.allFinite() && piece.area >= 0);
        require(catalog.rank(catalog.faces()[piece.first_slot - 1]) ==
                catalog.rank(catalog.faces()[piece.first_slot + piece.face_count - 1]));
    }
}

void check_drawing(const Surface& surface) {
    const Catalog& catalog = surface.catalog();
    std::uint32_t drawn = 0;
    for (const DrawRange range : surface.draw_ranges()) {
        require(range.index_count != 0 && range.first_index + range.index_count <= catalog.index_count());
        drawn += range.index_count / 3;
    }
    require(drawn + surface.gone_count() == catalog.face_count());
    for (const std::uint32_t face : catalog.faces())
        require(surface.is_present(face) == (catalog.rank(face) >= surface.progress()));
    std::vector<std::uint32_t> indices(catalog.index_count());
    require(catalog.write_indices(std::span{indices}).has_value());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Input in(data, size);
    const fuzz::Mesh mesh(in);
    const std::size_t faces = mesh.view.indices.count / 3;
    std::vector<Source> sources(in.below(3));
    std::vector<double> scores(in.flag() ? faces : 0);
    std::vector<float> resistance(in.flag() ? faces : 0);
    std::vector<std::uint32_t> anchors(in.below(4));
    for (Source& source : sources) source = in.source();
    for (double& score : scores) score = in.number();
    for (float& amount : resistance) amount = in.flag() ? never : in.single();
    for (std::uint32_t& anchor : anchors) anchor = in.below(faces + 1);
    const Pattern pattern{in.number(), in.number(), in.point(), in.mostly(1 + in.below(8)),
                          in.point(),  sources,     in.number()};
    const CatalogOptions options{scores, resistance, anchors, static_cast<Pace>(in.below(2)),
                                 static_cast<Layout>(in.below(2))};
    if (const auto fitted = fit_pattern(mesh.view, pattern)) require(std::isfinite(fitted->noise_scale));

    const auto catalog = Catalog::build(mesh.view, pattern, options);
    if (!catalog) {
        require(!catalog.error().message.empty() && catalog.error().code != ErrorCode::out_of_memory);
        return 0;
    }
    Surface surface{*catalog};
    for (int round = 0; round < 3; ++round) {
        check_catalog(surface.catalog());
        surface.set_progress(in.flag() && faces != 0 ? surface.catalog().rank(in.below(faces)) : in.share());
        check_drawing(surface);
        if (const auto hit = surface.catalog().hit(surface.gone_count(), in.source()))
            require(surface.set_catalog(*hit).has_value());
    }
    return 0;
}
