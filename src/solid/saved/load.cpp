// Makes a carving of a snapshot, on the solid that it was saved for or on another, and applies an edit.
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/saved/reader.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant {
namespace detail {
namespace {

class SnapshotLoader {
public:
    SnapshotLoader(const Solid& solid, const Unsealed& file, bool adapts, const Resources& resources)
        : solid_(solid),
          data_(SolidAccess::data(solid)),
          adapts_(adapts),
          resources_(resources),
          reader_(data_, carving_format, file.version, file.body, resources.allocator) {}

    Result<Carving> run() {
        const auto setup = reader_.take<SavedSetup>();
        if (!setup || setup->source_count > reader_.left() / sizeof(SavedSource)) return reader_.ends_early();
        auto carving = create(*setup);
        if (!carving) return carving;
        CarvingState& state = SolidAccess::state(*carving);
        auto ok = read_lattice(setup->solid);
        if (ok && (setup->flags & SavedSetup::piece) != 0) ok = read_extent(state);
        if (ok) ok = read_edits(state);
        if (ok) ok = reader_.check_end();
        if (!ok) return pass(ok);
        return carving;
    }

private:
    bool is_old() const { return reader_.version() < 3; }

    Result<Carving> create(const SavedSetup& setup) {
        const bool is_loose = (setup.flags & SavedSetup::loose) != 0;
        if (setup.flags >= (is_old() ? SavedSetup::loose : 2 * SavedSetup::piece) ||
            (setup.flags >= SavedSetup::piece && !is_loose))
            return damaged(carving_format, "it has unknown flags");
        auto same = reader_.check_solid(setup.solid, is_old() ? data_.cell_with_strays : 0);
        if (!same && !adapts_) return pass(same);
        reader_.is_same_solid = same.has_value();
        Buffer<Source> sources;
        if (!allocate(sources, setup.source_count, resources_.allocator)) return out_of_memory();
        for (Source& source : sources)
            std::construct_at(&source, reader_.take<SavedSource>().value_or(SavedSource{}).source());
        Pattern pattern = setup.pattern();
        pattern.sources = sources;
        auto carving = Carving::create(
            solid_, pattern, {(setup.flags & SavedSetup::through_material) != 0, resources_, is_loose});
        if (carving || carving.error().code == ErrorCode::out_of_memory) return carving;
        return damaged(carving_format, carving.error().message);
    }

    Result<void> read_lattice(const SavedSolid& saved) {
        Lattice& lattice = reader_.lattice = Lattice::from_corner(data_.bounds_with_strays.low, saved.cell);
        if (!is_old()) {
            const auto origin = reader_.take<std::array<double, 3>>();
            if (!origin) return reader_.ends_early();
            lattice.origin = {(*origin)[0], (*origin)[1], (*origin)[2]};
        }
        if (data_.lattice.cell == 0 || (adapts_ && saved.cell == 0)) lattice = data_.lattice;
        const double ratio = lattice.cell / data_.lattice.cell;
        if (is_same(lattice, data_.lattice) ||
            (length(lattice.origin) < 1e40 && ratio > 1e-12 && ratio < 1e60))
            return {};
        return damaged(carving_format, "its lattice is out of range");
    }

    Result<void> read_extent(CarvingState& state) {
        const Allocator& allocator = state.allocator();
        const auto weight = reader_.take<double>();
        if (!weight) return reader_.ends_early();
        if (!(*weight > 0) || *weight >= 1e100) return damaged(carving_format, "its weight is ", *weight);
        state.extent = Owned<Extent>::make(allocator, allocator);
        const Loan shop(data_);
        if (!state.extent || !shop) return out_of_memory();
        Extent& extent = *state.extent;
        extent.weight = *weight;
        auto ok = reader_.read_keys(saved_bricks_);
        if (ok) ok = reader_.read_bodies(extent.bodies);
        if (ok) ok = reader_.read_damage(saved_);
        if (!ok) return ok;
        saved_.bricks = saved_bricks_;

        Array<std::uint32_t> keys;
        for (const std::uint32_t key : saved_bricks_) {
            const bool has_memory = is_same(reader_.lattice, data_.lattice)
                                        ? !data_.map.has(key) || keys.append(key, shop->allocator)
                                        : add_bricks_at(data_, data_.map, reader_.lattice, key, piece_margin,
                                                        keys, shop->allocator);
            if (!has_memory) return out_of_memory();
            if (keys.size() > 2 * std::size_t{data_.map.count()}) make_unique(keys);
        }
        make_unique(keys);
        if (data_.limit_on_whole && keys.size() > max_brush_bricks + 64 * saved_bricks_.size())
            return data_.check_whole("so large a piece");
        if (!extent.map.assign(keys, data_.lattice, allocator)) return out_of_memory();
        if (ok = restore(saved_, extent.subject(data_, state.jobs()), extent.birth, *shop); !ok) return ok;
        if (!extent.seal(data_, *shop)) return out_of_memory();
        become_piece(state);
        return {};
    }

    /// It becomes the carving's edits.
    Result<void> read_stage(CarvingState& state) {
        const auto progress = reader_.take<double>();
        if (!progress) return reader_.ends_early();
        if (std::signbit(*progress) || !(*progress <= 1))
            return damaged(carving_format, "its progress is ", *progress);
        if (auto ok = data_.check_whole(); *progress > 0 && !state.extent && !ok) return ok;
        state.progress = *progress;
        if (auto ok = reader_.read_damage(saved_); !ok) return ok;
        const Loan shop(data_);
        if (!shop) return out_of_memory();
        Damage whole(shop->allocator);
        if (auto ok = restore(saved_, state.subject(whole), whole, *shop); !ok) return ok;
        shop->pending.start(state.damage);
        if (!shop->keys.assign(whole.keys(), shop->allocator) ||
            !state.damage.list_keys(shop->keys, shop->allocator) ||
            !std::ranges::all_of(
                shop->keys, [&](std::uint32_t key) { return shop->pending.damage.copy_brick(key, whole); }))
            return out_of_memory();
        return keep_edit(state, *shop);
    }

    Result<void> read_edits(CarvingState& state) {
        const auto counts = is_old() ? std::array{1U, 0U} : reader_.take<std::array<std::uint32_t, 2>>();
        if (!counts) return reader_.ends_early();
        const auto [stages, cuts] = *counts;
        if (stages == 0 || stages > 2 || cuts > max_cuts)
            return damaged(carving_format, "it has ", stages, " stages and ", cuts, " cuts");
        auto ok = read_stage(state);
        if (ok) ok = update_state(state);
        if (ok && (stages == 2 || (is_old() && reader_.left() != 0))) ok = read_stage(state);
        for (std::uint32_t i = 0; ok && i < cuts; ++i) {
            auto cut = reader_.read_cut(state);
            if (!cut) return pass(cut);
            if ((*cut)->head.kind < CutHead::Kind::slice)
                return damaged(carving_format, "one of its cuts is a brush");
            ok = use_cut(state, std::move(*cut));
        }
        return ok;
    }

    const Solid& solid_;
    const SolidData& data_;
    bool adapts_;
    const Resources& resources_;
    SnapshotReader reader_;
    SavedDamage saved_;
    Array<std::uint32_t> saved_bricks_;
};

Result<Carving> load_snapshot(const Solid& solid, std::span<const std::byte> bytes, bool adapts,
                              const Resources& resources) {
    const DefaultFloatMode mode;
    if (auto ok = detail::check(resources.allocator); !ok) return pass(ok);
    auto file = unseal(bytes, carving_format, resources.jobs);
    if (!file) return pass(file);
    return SnapshotLoader(solid, *file, adapts, resources).run();
}

}  // namespace

Result<void> apply_edit(CarvingState& state, std::span<const std::byte> bytes) noexcept {
    auto file = unseal(bytes, edit_format, state.jobs());
    if (!file) return pass(file);
    SnapshotReader reader(state.data(), edit_format, 3, file->body, state.allocator());
    reader.lattice = state.data().lattice;
    const auto solid = reader.take<SavedSolid>();
    if (!solid) return reader.ends_early();
    if (auto ok = reader.check_solid(*solid); !ok) return ok;
    auto cut = reader.read_cut(state);
    if (!cut) return pass(cut);
    return reader.check_end().and_then([&] { return use_cut(state, std::move(*cut)); });
}

}  // namespace detail

Result<Carving> Carving::load(const Solid& solid, std::span<const std::byte> bytes,
                              const Resources& resources) noexcept {
    return detail::load_snapshot(solid, bytes, false, resources);
}

Result<Carving> Carving::adapt(const Solid& solid, std::span<const std::byte> bytes,
                               const Resources& resources) noexcept {
    return detail::load_snapshot(solid, bytes, true, resources);
}

}  // namespace mordant
