#include "mordant/pattern.hpp"
#include "src/base/float_mode.hpp"
#include "src/mesh/reader.hpp"
#include "src/pattern/scoring.hpp"

namespace mordant {

using namespace detail;

Result<Pattern> fit_pattern(const MeshView& mesh, const Pattern& pattern,
                            const Resources& resources) noexcept {
    const DefaultFloatMode mode;
    if (auto ok = check(pattern); !ok) return pass(ok);
    auto reader = MeshReader::open(mesh, resources.allocator);
    if (!reader) return pass(reader);
    auto bounds = reader->check_all(resources.jobs);
    if (!bounds) return pass(bounds);

    const auto [low, high] = reader->bounds_of_area(*bounds);
    const double diagonal = length(widen(high) - widen(low));
    if (diagonal == 0) return pattern;

    const double factor = reference_size / diagonal;
    Pattern fitted = pattern;
    fitted.noise_scale *= factor;
    fitted.bias = to_eigen(narrow(widen(to_float3(pattern.bias)) * factor));
    if (check(fitted)) return fitted;
    return fail(ErrorCode::overflow, "the pattern overflows when fitted to a mesh ", diagonal, " across");
}

}  // namespace mordant
