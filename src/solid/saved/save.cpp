// Writes a carving's snapshot, and an edit.
#include "src/base/float_mode.hpp"
#include "src/base/heap_sort.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/saved/block_code.hpp"
#include "src/solid/saved/setup.hpp"

namespace mordant {
namespace detail {
namespace {

class SnapshotWriter {
public:
    explicit SnapshotWriter(const CarvingState& state) : state_(state), solid_(state.data()) {
        put(std::array<std::byte, envelope_size>{});
    }

    Result<Buffer<std::byte>> snapshot() {
        put(SavedSetup::of(state_));
        for (const Source& source : state_.pattern.sources) put(SavedSource::of(source));
        put(to_array(solid_.lattice.origin));
        if (state_.extent) put_extent(*state_.extent);

        // What falls at the next update depends on what the last one drew.
        const Shown& shown = state_.shown;
        const Damage& first = state_.extent ? state_.extent->birth : none_;
        const bool has_two =
            (state_.heeds_anchors() || state_.is_loose) &&
            (state_.progress != shown.progress || state_.damage.hash() != shown.damage.hash());
        put(std::array{has_two ? 2U : 1U, state_.cuts.count()});
        if (has_two) {
            put(shown.progress);
            put_damage(shown.damage, first);
        }
        put(state_.progress);
        put_damage(state_.damage, has_two ? shown.damage : first);
        for (const Owned<Cut>& cut : state_.cuts) put_cut(*cut);
        return finish(carving_format);
    }

    Result<Buffer<std::byte>> edit(const Cut& cut) {
        put(SavedSolid::of(solid_));
        put_cut(cut);
        return finish(edit_format);
    }

private:
    Result<Buffer<std::byte>> finish(const Format& format) {
        Buffer<std::byte> file;
        if (!ok_ || !allocate(file, bytes_.size(), allocator_)) return out_of_memory();
        std::ranges::copy(bytes_, file.begin());
        seal(file, format, state_.jobs());
        return file;
    }

    void put_bytes(std::span<const std::byte> bytes) { ok_ = ok_ && bytes_.extend(bytes, allocator_); }

    template <class T>
    void put(const T& value) {
        put_bytes(std::as_bytes(std::span{&value, 1}));
    }

    void put_body(std::uint32_t body) {
        put(SavedBody{solid_.parts[body].first_face, solid_.bodies[body].bounds});
    }

    void put_extent(const Extent& extent) {
        put(extent.weight);
        put_bytes(std::as_bytes(extent.map.regions()));
        put(no_number);
        for (const std::uint32_t body : extent.bodies) put_body(body);
        put(no_number);
        put_damage(extent.birth, none_);
    }

    void put_cut(const Cut& cut) {
        put(cut.head);
        put_damage(cut.stencil, none_);
    }

    /// Of these bricks' blocks, those in which a body's damage differs from what is shared in `before`.
    void put_blocks(Array<std::uint32_t>& keys, const Damage& damage, std::uint32_t body,
                    const Damage& before) {
        ok_ = ok_ && widen_to_blocks(keys, allocator_);
        for (const std::uint32_t key : keys) {
            const BlockDamage block = gather_block(state_.map(), damage, body, key);
            const BlockDamage earlier = gather_block(state_.map(), before, other_bodies, key);
            if (block == earlier) continue;
            std::array<std::byte, most_block_bytes> code;
            put(key);
            put_bytes(std::span{code}.first(encode_block(block, earlier, code)));
        }
        put(no_number);
    }

    /// `before` is what it lies over, or none.
    void put_damage(const Damage& damage, const Damage& before) {
        Array<std::uint32_t> keys;
        Array<std::uint64_t> pairs;  // Each body that has damage of its own, with a brick in which it has.
        ok_ = ok_ && damage.list_keys(keys, allocator_);
        for (const std::uint32_t key : keys) {
            if (damage.of(key) == nullptr) continue;
            for (const BrickDamage::Own& own : damage.of(key)->own)
                ok_ = ok_ && pairs.append(vertex_key(own.body, key), allocator_);
        }
        put_blocks(keys, damage, other_bodies, before);
        heap_sort(pairs);
        for (std::size_t next = 0; ok_ && next != pairs.size();) {
            const auto body = static_cast<std::uint32_t>(pairs[next] >> 32U);
            for (keys.clear(); next != pairs.size() && pairs[next] >> 32U == body; ++next)
                ok_ = ok_ && keys.append(static_cast<std::uint32_t>(pairs[next]), allocator_);
            put_body(body);
            put_blocks(keys, damage, body, damage);
        }
        put(no_number);
    }

    const CarvingState& state_;
    const SolidData& solid_;
    const Allocator& allocator_ = state_.meter.host();
    const Damage none_{allocator_};
    Array<std::byte> bytes_;
    bool ok_ = true;
};

}  // namespace

Result<Buffer<std::byte>> save_edit(const CarvingState& state, const Cut& cut) noexcept {
    return SnapshotWriter(state).edit(cut);
}

}  // namespace detail

Result<Buffer<std::byte>> Carving::save() const noexcept {
    const detail::DefaultFloatMode mode;
    return detail::SnapshotWriter(*state_).snapshot();
}

}  // namespace mordant
