// Carries a vertex buffer's other attributes over to its new vertices.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "mordant/refine.hpp"
#include "mordant/skin.hpp"
#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/mesh/influences.hpp"

namespace mordant {

using namespace detail;

namespace {

Result<void> check_vertex_room(std::span<const NewVertex> new_vertices, std::size_t count) {
    std::uint64_t needed = 0;
    for (const NewVertex& vertex : new_vertices)
        needed =
            std::max(needed, std::uint64_t{1} + std::max(vertex.vertex, std::ranges::max(vertex.parents)));
    if (needed <= count) return {};
    return fail(ErrorCode::index_out_of_range, "there is room for ", count,
                " vertices, too few for the refined ", needed);
}

}  // namespace

Result<void> interpolate(std::span<const NewVertex> new_vertices, const Attribute& attribute) noexcept {
    if (new_vertices.empty()) return {};
    if (attribute.data == nullptr || attribute.components == 0)
        return fail(ErrorCode::invalid_argument, "the attribute has no data or no components");
    if (auto ok = check_vertex_room(new_vertices, attribute.count); !ok) return ok;
    if (attribute.stride / sizeof(float) < attribute.components ||
        attribute.stride > std::numeric_limits<std::size_t>::max() / 2 / attribute.count) {
        return fail(ErrorCode::bad_stride, "a stride of ", attribute.stride, " bytes does not suit ",
                    attribute.components, " floats");
    }
    const DefaultFloatMode mode;
    const auto at = [&](std::size_t vertex, std::size_t component) {
        return static_cast<std::byte*>(attribute.data) + vertex * attribute.stride +
               component * sizeof(float);
    };
    for (const NewVertex& vertex : new_vertices) {
        for (std::size_t component = 0; component < attribute.components; ++component) {
            double sum = 0;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                float value = 0;
                std::memcpy(&value, at(vertex.parents[corner], component), sizeof value);
                if (vertex.weights[corner] != 0) sum += double{value} * vertex.weights[corner];
            }
            const auto blended = static_cast<float>(sum);
            std::memcpy(at(vertex.vertex, component), &blended, sizeof blended);
        }
    }
    return {};
}

Result<void> merge_skin_weights(std::span<const NewVertex> new_vertices, std::span<std::uint16_t> joints,
                                std::span<float> weights, std::uint32_t influences) noexcept {
    if (auto ok = check_skin(joints.size(), weights.size(), influences); !ok) return ok;
    if (auto ok = check_vertex_room(new_vertices, joints.size() / influences); !ok) return ok;
    const DefaultFloatMode mode;
    for (const NewVertex& vertex : new_vertices) {
        const JointWeights merged =
            merge_influences(vertex.parents, vertex.weights, {joints, weights, influences}, influences);
        const std::size_t first = std::size_t{vertex.vertex} * influences;
        std::copy_n(merged.joints.begin(), influences, &joints[first]);
        std::copy_n(merged.weights.begin(), influences, &weights[first]);
    }
    return {};
}

}  // namespace mordant
