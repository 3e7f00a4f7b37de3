#include "src/mesh/influences.hpp"

#include <algorithm>
#include <cmath>

#include "src/base/fail.hpp"
#include "src/base/heap_sort.hpp"

namespace mordant::detail {

Result<void> check_skin(std::size_t joint_count, std::size_t weight_count,
                        std::uint32_t influences) noexcept {
    if (influences < 1 || influences > max_influences) {
        return fail(ErrorCode::invalid_argument, "the skin has ", influences, " influences, not 1 to ",
                    max_influences);
    }
    if (joint_count == weight_count && joint_count % influences == 0) return {};
    return fail(ErrorCode::invalid_argument, "the skin has ", joint_count, " joints and ", weight_count,
                " weights, not ", influences, " of each for every vertex");
}

JointWeights merge_influences(const std::array<std::uint32_t, 3>& parents, const std::array<float, 3>& shares,
                              const SkinWeights& skin, std::uint32_t count) noexcept {
    struct Influence {
        std::uint16_t joint;
        double weight;
    };
    std::array<Influence, std::size_t{3} * max_influences> all;
    Influence* end = all.data();
    for (std::size_t corner = 0; corner < 3; ++corner) {
        if (shares[corner] == 0) continue;
        const std::size_t first = std::size_t{parents[corner]} * skin.influences;
        for (std::size_t i = first; i < first + skin.influences; ++i) {
            const double weight = double{shares[corner]} * skin.weights[i];
            if (!std::isfinite(weight) || weight <= 0) continue;
            Influence* same = std::ranges::find(all.data(), end, skin.joints[i], &Influence::joint);
            if (same == end) *end++ = {skin.joints[i], 0};
            same->weight += weight;
        }
    }
    if (end == all.data() + 1) return {{all[0].joint}, {1}};
    // Ties go by joint, so that both sides of a seam choose alike.
    quick_sort(std::span{all.data(), end},
               [](const Influence& one) { return std::pair{-one.weight, one.joint}; });
    const std::span kept{all.data(),
                         std::min<std::size_t>(count, static_cast<std::size_t>(end - all.data()))};
    double total = 0;
    for (const Influence& one : kept) total += one.weight;
    JointWeights merged;
    for (std::size_t i = 0; i < kept.size(); ++i) {
        merged.joints[i] = kept[i].joint;
        merged.weights[i] = static_cast<float>(kept[i].weight / total);
    }
    return merged;
}

}  // namespace mordant::detail
