// Writes a carving's snapshot.
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/saved/block_code.hpp"
#include "src/solid/saved/setup.hpp"

namespace mordant {
namespace detail {
namespace {

class SnapshotWriter {
public:
    explicit SnapshotWriter(const CarvingState& state) : state_(state), solid_(state.data()) {}

    Result<Buffer<std::byte>> run() {
        put(std::array<std::byte, envelope_size>{});
        put(SavedSetup::of(solid_, state_.pattern, state_.through_material));
        for (const Source& source : state_.pattern.sources) put(SavedSource::of(source));
        // What falls at the next update depends on what the last one drew.
        const Shown& shown = state_.shown;
        const bool has_two = solid_.has_anchors && (state_.progress != shown.progress ||
                                                    state_.damage.hash() != shown.damage.hash());
        list_blocks();
        // Version 1 has no room for a body's own damage, and is otherwise the same.
        Format format = carving_format;
        if (list_bodies(state_.damage).empty() && (!has_two || list_bodies(shown.damage).empty()))
            format.version = 1;
        const Damage none(allocator_);
        if (has_two) put_stage(format, shown.progress, shown.damage, none);
        put_stage(format, state_.progress, state_.damage, has_two ? shown.damage : none);

        Buffer<std::byte> file;
        if (!ok_ || !allocate(file, bytes_.size(), allocator_)) return out_of_memory();
        std::ranges::copy(bytes_, file.begin());
        seal(file, format, state_.jobs());
        return file;
    }

private:
    void put_bytes(std::span<const std::byte> bytes) {
        ok_ = ok_ && bytes_.reserve_more(bytes.size(), allocator_);
        for (std::size_t i = 0; ok_ && i < bytes.size(); ++i) bytes_.push_back(bytes[i]);
    }

    template <class T>
    void put(const T& value) {
        put_bytes(std::as_bytes(std::span{&value, 1}));
    }

    void list_blocks() {
        for (const Damage* either : {&state_.damage, &state_.shown.damage}) {
            for (const std::uint32_t key : either->keys()) ok_ = ok_ && bricks_.append(key, allocator_);
        }
        ok_ = ok_ && blocks_.assign(bricks_, allocator_) && widen_to_blocks(blocks_, allocator_);
    }

    /// Each that has damage of its own, with a brick in which it has, in ascending order.
    Array<std::uint64_t> list_bodies(const Damage& damage) {
        Array<std::uint64_t> pairs;
        for (const std::uint32_t key : bricks_) {
            if (damage.of(key) == nullptr) continue;
            for (const BrickDamage::Own& own : damage.of(key)->own)
                ok_ = ok_ && pairs.append(vertex_key(own.body, key), allocator_);
        }
        std::ranges::sort(pairs);
        return pairs;
    }

    /// Those in which a body's damage differs from what is shared in `before`.
    void put_blocks(std::span<const std::uint32_t> keys, const Damage& damage, std::uint32_t body,
                    const Damage& before) {
        for (const std::uint32_t key : keys) {
            const BlockDamage block = gather_block(solid_.map, damage, body, key);
            const BlockDamage earlier = gather_block(solid_.map, before, other_bodies, key);
            if (block == earlier) continue;
            std::array<std::byte, most_block_bytes> code;
            put(key);
            put_bytes(std::span{code}.first(encode_block(block, earlier, code)));
        }
        put(no_number);
    }

    void put_stage(const Format& format, double progress, const Damage& damage, const Damage& before) {
        put(progress);
        put_blocks(blocks_, damage, other_bodies, before);
        if (format.version == 1) return;
        const Array<std::uint64_t> pairs = list_bodies(damage);
        Array<std::uint32_t> keys;
        for (std::size_t next = 0; ok_ && next != pairs.size();) {
            const auto body = static_cast<std::uint32_t>(pairs[next] >> 32U);
            for (keys.clear(); next != pairs.size() && pairs[next] >> 32U == body; ++next)
                ok_ = ok_ && keys.append(static_cast<std::uint32_t>(pairs[next]), allocator_);
            ok_ = ok_ && widen_to_blocks(keys, allocator_);
            put(solid_.parts[body].first_face);
            put_blocks(keys, damage, body, damage);
        }
        put(no_number);
    }

    const CarvingState& state_;
    const SolidData& solid_;
    const Allocator& allocator_ = state_.meter.host();
    Array<std::uint32_t> bricks_;
    Array<std::uint32_t> blocks_;
    Array<std::byte> bytes_;
    bool ok_ = true;
};

}  // namespace
}  // namespace detail

Result<Buffer<std::byte>> Carving::save() const noexcept {
    const detail::DefaultFloatMode mode;
    return detail::SnapshotWriter(*state_).run();
}

}  // namespace mordant
