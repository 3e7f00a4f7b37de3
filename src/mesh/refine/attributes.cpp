// Carries a vertex buffer's other attributes over to its new vertices.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "mordant/refine.hpp"
#include "mordant/skin.hpp"
#include "src/base/float_mode.hpp"
#include "src/mesh/skin_check.hpp"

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

struct Influence {
    std::uint16_t joint = 0;
    double weight = 0;
};

using Influences = std::array<Influence, std::size_t{3} * max_influences>;

/// The strongest first. Ties go by joint, so that both sides of a seam choose alike.
Influences blend_influences(const NewVertex& vertex, std::span<const std::uint16_t> joints,
                            std::span<const float> weights, std::size_t influences) {
    Influences all{};
    Influence* end = all.data();
    for (std::size_t corner = 0; corner < 3; ++corner) {
        for (std::size_t i = vertex.parents[corner] * influences;
             i < (vertex.parents[corner] + std::size_t{1}) * influences; ++i) {
            const double weight = double{vertex.weights[corner]} * weights[i];
            if (!std::isfinite(weight) || weight <= 0) continue;
            Influence* same = std::ranges::find(all.data(), end, joints[i], &Influence::joint);
            if (same == end) (end++)->joint = joints[i];
            same->weight += weight;
        }
    }
    std::ranges::sort(all.data(), end, {},
                      [](const Influence& one) { return std::pair{-one.weight, one.joint}; });
    return all;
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
        const Influences all = blend_influences(vertex, joints, weights, influences);
        const std::span kept{all.data(), influences};
        double total = 0;
        for (const Influence& one : kept) total += one.weight;
        for (std::size_t next = std::size_t{vertex.vertex} * influences; const Influence& one : kept) {
            joints[next] = one.joint;
            weights[next++] = total == 0 ? 0 : static_cast<float>(one.weight / total);
        }
    }
    return {};
}

}  // namespace mordant
