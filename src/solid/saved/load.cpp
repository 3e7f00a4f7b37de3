// Reads a carving's snapshot. Each node is saved once and may have any value in range, so no bytes that pass
// can give two bricks different copies of it, which would crack the mesh.
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/saved/block_code.hpp"
#include "src/solid/saved/setup.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant {
namespace detail {
namespace {

/// Moves `rest` on. Nothing, if it is too short.
template <class T>
std::optional<T> take_value(std::span<const std::byte>& rest) {
    if (rest.size() < sizeof(T)) return {};
    const std::byte* at = std::exchange(rest, rest.subspan(sizeof(T))).data();
    return read_value<T>(at);
}

Failure ends_early() {
    return damaged(carving_format, "it ends too soon");
}

Result<void> check_setup(const SavedSetup& setup, const SolidData& solid) {
    if (setup.flags > SavedSetup::through_material) return damaged(carving_format, "it has unknown flags");
    if (setup.mesh_hash != solid.mesh_hash)
        return fail(ErrorCode::invalid_argument, "the saved carving is of another mesh");
    if (setup.cell != solid.lattice.cell) {
        return fail(ErrorCode::invalid_argument, "the saved carving has a cell of ", setup.cell,
                    ", and the solid one of ", solid.lattice.cell);
    }
    if (setup.options_hash == solid.options_hash) return {};
    return fail(ErrorCode::invalid_argument,
                "the saved carving is of a solid with other anchors, kept submeshes or choices");
}

Result<Carving> read_setup(const Solid& solid, std::span<const std::byte>& rest, const Resources& resources) {
    const auto setup = take_value<SavedSetup>(rest);
    if (!setup || setup->source_count > rest.size() / sizeof(SavedSource)) return ends_early();
    if (auto ok = check_setup(*setup, SolidAccess::data(solid)); !ok) return pass(ok);
    Buffer<Source> sources;
    if (!allocate(sources, setup->source_count, resources.allocator)) return out_of_memory();
    for (Source& source : sources)
        std::construct_at(&source, take_value<SavedSource>(rest).value_or(SavedSource{}).source());
    Pattern pattern = setup->pattern();
    pattern.sources = sources;
    auto carving = Carving::create(solid, pattern, {setup->flags == SavedSetup::through_material, resources});
    if (carving || carving.error().code == ErrorCode::out_of_memory) return carving;
    return damaged(carving_format, carving.error().message);
}

Result<void> read_blocks(const SolidData& solid, std::uint32_t body, Damage& damage,
                         std::span<const std::byte>& rest) {
    for (std::uint32_t least = 0;;) {
        const auto key = take_value<std::uint32_t>(rest);
        if (!key) return ends_early();
        if (*key == no_number) return {};
        if (*key < least || *key >= 1U << 30U ||
            std::ranges::max(minus(first_node_of(*key), solid.lattice.cells)) > brick_cells)
            return damaged(carving_format, "block ", *key, " is out of order, or outside the lattice");
        least = *key + 1;
        BlockDamage block = gather_block(solid.map, damage, body, *key);
        const auto size = decode_block(rest, block);
        if (!size)
            return damaged(carving_format, "the nodes of block ", *key, " are out of range or cut short");
        rest = rest.subspan(*size);
        if (!scatter_block(solid.map, block, body, *key, damage)) return out_of_memory();
    }
}

/// A body is named by a face, which means the same whatever a later release makes of the parts.
Result<void> read_bodies(const SolidData& solid, Damage& damage, std::span<const std::byte>& rest) {
    for (std::uint32_t least = 0;;) {
        const auto face = take_value<std::uint32_t>(rest);
        if (!face) return ends_early();
        if (*face == no_number) return {};
        if (*face < least || *face >= solid.shell.source_faces)
            return damaged(carving_format, "face ", *face, " is out of order, or not one of the mesh's");
        least = *face + 1;
        if (auto ok = read_blocks(solid, solid.shell.faces[*face].body, damage, rest); !ok) return ok;
    }
}

/// It becomes the carving's edits.
Result<void> read_stage(CarvingState& state, std::uint32_t version, std::span<const std::byte>& rest) {
    const SolidData& solid = state.data();
    const auto progress = take_value<double>(rest);
    if (!progress) return ends_early();
    if (std::signbit(*progress) || !(*progress <= 1))
        return damaged(carving_format, "its progress is ", *progress);
    state.progress = *progress;
    if (auto ok = solid.check_whole(); *progress > 0 && !ok) return ok;
    const Loan shop(solid);
    if (!shop) return out_of_memory();
    shop->pending.start(state.damage);
    Damage& damage = shop->pending.damage;
    for (const std::uint32_t key : state.shown.damage.keys()) {
        if (state.shown.damage.of(key) == nullptr || state.shown.damage.of(key)->own.empty()) continue;
        BrickDamage* brick = damage.open(key);
        if (brick == nullptr) return out_of_memory();
        brick->own.clear();
    }
    if (auto ok = read_blocks(solid, other_bodies, damage, rest); !ok) return ok;
    if (version > 1) {
        if (auto ok = read_bodies(solid, damage, rest); !ok) return ok;
    }
    return keep_edit(state, *shop);
}

}  // namespace
}  // namespace detail

Result<Carving> Carving::load(const Solid& solid, std::span<const std::byte> bytes,
                              const Resources& resources) noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    if (auto ok = check(resources.allocator); !ok) return pass(ok);
    auto file = unseal(bytes, carving_format, resources.jobs);
    if (!file) return pass(file);
    std::span rest = file->body;
    auto carving = read_setup(solid, rest, resources);
    if (!carving) return carving;
    CarvingState& state = *carving->state_;
    if (auto ok = read_stage(state, file->version, rest); !ok) return pass(ok);
    if (auto ok = update_state(state, {}, false); !ok) return pass(ok);
    if (!rest.empty() && state.data().has_anchors) {
        if (auto ok = read_stage(state, file->version, rest); !ok) return pass(ok);
    }
    if (!rest.empty()) return damaged(carving_format, "it has ", rest.size(), " bytes past its end");
    return carving;
}

}  // namespace mordant
