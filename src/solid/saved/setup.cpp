#include "src/solid/saved/setup.hpp"

#include "src/base/hash.hpp"
#include "src/solid/carving/state.hpp"

namespace mordant::detail {

SavedSetup SavedSetup::of(const CarvingState& state) noexcept {
    const Pattern& pattern = state.pattern;
    return {SavedSolid::of(state.data()),
            pattern.seed,
            pattern.noise_scale,
            pattern.spread,
            {pattern.noise_offset.x(), pattern.noise_offset.y(), pattern.noise_offset.z()},
            to_float3(pattern.bias),
            to_float3(pattern.through),
            pattern.octaves,
            (state.through_material ? through_material : 0) | (state.is_loose ? loose : 0) |
                (state.extent ? piece : 0),
            pattern.sources.size()};
}

Pattern SavedSetup::pattern() const noexcept {
    return {.seed = seed,
            .noise_scale = noise_scale,
            .bias = to_eigen(bias),
            .octaves = octaves,
            .through = to_eigen(through),
            .spread = spread,
            .noise_offset = {noise_offset[0], noise_offset[1], noise_offset[2]}};
}

SavedSource SavedSource::of(const Source& source) noexcept {
    return {static_cast<std::uint32_t>(source.shape), to_float3(source.origin), to_float3(source.direction),
            source.delay};
}

/// An unknown shape stays unknown.
Source SavedSource::source() const noexcept {
    return {static_cast<Source::Shape>(std::min(shape, 255U)), to_eigen(origin), to_eigen(direction), delay};
}

std::uint64_t hash_setup(const CarvingState& state) noexcept {
    const SavedSetup setup = SavedSetup::of(state);
    std::uint64_t hash = hash_values(std::span{&setup, 1},
                                     state.data().matter_hash + (state.extent ? state.extent->hash() : 0));
    for (const Source& source : state.pattern.sources) {
        const SavedSource saved = SavedSource::of(source);
        hash = hash_values(std::span{&saved, 1}, hash);
    }
    return hash;
}

}  // namespace mordant::detail
