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
        put(SavedSetup::of(solid_, state_.pattern, state_.options.through_material));
        for (const Source& source : state_.pattern.sources) put(SavedSource::of(source));
        // What falls at the next update depends on what the last one drew.
        const bool has_edits =
            state_.progress != state_.shown_progress || state_.damage.hash() != state_.shown_damage.hash();
        const Damage none;
        const bool has_two = state_.has_anchors() && has_edits;
        if (has_two) put_stage(state_.shown_progress, state_.shown_damage, none);
        put_stage(state_.progress, state_.damage, has_two ? state_.shown_damage : none);

        Buffer<std::byte> file;
        if (!ok_ || !allocate(file, bytes_.size(), state_.allocator())) return out_of_memory();
        std::ranges::copy(bytes_, file.begin());
        seal(file, carving_format, state_.options.resources.jobs);
        return file;
    }

private:
    void put_bytes(std::span<const std::byte> bytes) {
        ok_ = ok_ && bytes_.reserve_more(bytes.size(), state_.allocator());
        for (std::size_t i = 0; ok_ && i < bytes.size(); ++i) bytes_.push_back(bytes[i]);
    }

    template <class T>
    void put(const T& value) {
        put_bytes(std::as_bytes(std::span{&value, 1}));
    }

    /// With the blocks that differ from `before`.
    void put_stage(double progress, const Damage& damage, const Damage& before) {
        Array<std::uint32_t> keys;
        for (const Damage* either : {&damage, &before}) {
            for (const std::uint32_t tile : either->tiles())
                ok_ = ok_ && keys.append(solid_.tiles[tile].key, state_.allocator());
        }
        ok_ = ok_ && widen_to_blocks(keys, state_.allocator());
        if (!ok_) return;

        put(progress);
        for (const std::uint32_t key : keys) {
            const BlockDamage block = gather_block(solid_, damage, key);
            const BlockDamage earlier = gather_block(solid_, before, key);
            if (block == earlier) continue;
            std::array<std::byte, most_block_bytes> code;
            put(key);
            put_bytes(std::span{code}.first(encode_block(block, earlier, code)));
        }
        put(no_number);
    }

    const CarvingState& state_;
    const SolidData& solid_;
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
