// Any bytes, as a snapshot or an edit, give either a named error or a closed carving that can be played on,
// even with a checksum that is right.
#include "tests/fuzz/input.hpp"
#include "tests/fuzz/spoil.hpp"
#include "tests/support/plain_solid.hpp"
#include "tests/support/topology.hpp"

using namespace mordant;
using fuzz::require;

namespace {

/// A plank across three bricks, so that nodes are shared, and a block that overlaps it.
const Solid& plank(std::uint32_t kind) {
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
                                   Solid::build(mesh, {.cell = 0.5, .anchors = std::array{0U, 1U}}).value(),
                                   Solid::build(mesh, {.cell = 0.43}).value()};
    return solids[kind];
}

constexpr float scale = 0.3F;

bool is_named(const Error& error) {
    return error.code == ErrorCode::bad_data || error.code == ErrorCode::newer_data ||
           error.code == ErrorCode::invalid_argument;
}

void require_closed(Carving& carving) {
    for (const Debris& piece : carving.update().value().debris())
        require(support::is_watertight(piece.view()));
    require(support::is_watertight(carving.to_mesh().value().view()));
}

support::Bytes spoilt(const Buffer<std::byte>& saved, fuzz::Input& in) {
    support::Bytes file(saved.begin(), saved.end());
    for (std::uint32_t left = (1 + in.below(4)) % 4; left != 0; --left) fuzz::spoil(file, in);
    support::reseal(file);
    return file;
}

void try_file(const Solid& solid, std::span<const std::byte> file, fuzz::Input& in) {
    auto carving = in.flag() ? Carving::adapt(plank(in.below(3)), file) : Carving::load(solid, file);
    require(carving || is_named(carving.error()));
    if (!carving) return;
    auto twin = Carving::load(carving->solid(), carving->save().value());
    require(twin && twin->hash() == carving->hash());
    const auto edit = in.edit(scale);
    for (Carving* either : {&*carving, &*twin}) {
        (void)edit(*either);
        require_closed(*either);
    }
    require(twin->hash() == carving->hash() && plain::bytes_of(*twin) == plain::bytes_of(*carving));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Input in(data, size);
    const Solid& solid = plank(in.below(2));
    try_file(solid, std::as_bytes(std::span{data, size}), in);

    // Random bytes seldom get past the head, so the rest starts from a real snapshot.
    const std::array sources{in.source()};
    auto carving = Carving::create(solid, {.sources = std::span{sources}.first(in.below(2))}, {in.flag()});
    if (!carving) return 0;
    for (std::uint32_t left = in.below(4); left != 0; --left) {
        (void)(in.below(8) == 7 ? carving->set_progress(in.share()) : in.edit(scale)(*carving));
        if (!in.flag()) continue;
        const std::span debris = carving->update().value().debris();
        if (!debris.empty() && in.flag()) carving = debris[0].carving().value();
    }
    if (in.below(4) != 3) {
        try_file(solid, spoilt(carving->save().value(), in), in);
        return 0;
    }
    Carving sender = Carving::create(solid).value();
    if (const auto edit = in.edit(scale)(sender, SolidPose{})) {
        const std::uint64_t before = carving->hash();
        const auto applied = carving->apply(spoilt(*edit, in));
        require(applied || (is_named(applied.error()) && carving->hash() == before));
        require_closed(*carving);
    }
    return 0;
}
