// Any bytes give either a named error or a closed carving that can be played on, even with a checksum that is
// right.
#include "tests/fuzz/input.hpp"
#include "tests/fuzz/spoil.hpp"
#include "tests/support/plain_solid.hpp"
#include "tests/support/topology.hpp"

using namespace mordant;
using fuzz::require;

namespace {

/// A plank across three bricks, so that nodes are shared, and a block that overlaps it.
const Solid& plank(bool has_anchors) {
    static const BoxMesh box = make_box({9, 4.5F, 0.7F}, 1).value();
    static const auto indices = [] {
        std::array<std::uint32_t, 72> twice{};
        for (std::size_t i = 0; i < twice.size(); ++i) twice[i] = box.indices[i % 36];
        return twice;
    }();
    static const std::array parts{Submesh{0, 36},
                                  Submesh{36, 36, 0, {}, Transform(Eigen::Scaling(0.2F, 0.3F, 2.0F))}};
    static const MeshView mesh{box.positions, indices, parts};
    static const std::array solids{Solid::build(mesh, {.cell = 0.5}).value(),
                                   Solid::build(mesh, {.cell = 0.5, .anchors = std::array{0U, 1U}}).value()};
    return solids[has_anchors ? 1 : 0];
}

Brush brush_of(fuzz::Input& in) {
    return {in.point() / 3, in.point() / 3, std::abs(in.single()) / 5};
}

void try_file(const Solid& solid, std::span<const std::byte> file, fuzz::Input& in) {
    auto carving = Carving::load(solid, file);
    if (!carving) {
        const ErrorCode code = carving.error().code;
        require(code == ErrorCode::bad_data || code == ErrorCode::newer_data ||
                code == ErrorCode::invalid_argument);
        return;
    }
    auto twin = Carving::load(solid, carving->save().value());
    require(twin && twin->hash() == carving->hash());
    const Brush brush = brush_of(in);
    const bool heals = in.flag();
    for (Carving* either : {&*carving, &*twin}) {
        (void)(heals ? either->heal(brush) : either->carve(brush));
        for (const Debris& piece : either->update().value().debris())
            require(support::is_watertight(piece.view()));
    }
    require(twin->hash() == carving->hash() && plain::bytes_of(*twin) == plain::bytes_of(*carving));
    require(support::is_watertight(carving->to_mesh().value().view()));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Input in(data, size);
    const Solid& solid = plank(in.flag());
    try_file(solid, std::as_bytes(std::span{data, size}), in);

    // Random bytes seldom get past the head, so the rest starts from a real snapshot.
    const std::array sources{in.source()};
    auto carving = Carving::create(solid, {.sources = std::span{sources}.first(in.below(2))}, {in.flag()});
    if (!carving) return 0;
    for (std::uint32_t left = in.below(4); left != 0; --left) {
        if (in.below(4) == 3) require(carving->update().has_value());
        const std::uint32_t kind = in.below(8);
        if (kind < 5)
            (void)carving->carve(brush_of(in));
        else
            (void)(kind == 7 ? carving->set_progress(in.share())
                             : carving->carve(brush_of(in), std::array{kind - 5}));
    }
    const Buffer<std::byte> saved = carving->save().value();
    support::Bytes file(saved.begin(), saved.end());
    for (std::uint32_t left = 1 + in.below(3); left != 0; --left) fuzz::spoil(file, in);
    support::reseal(file);
    try_file(solid, file, in);
    return 0;
}
