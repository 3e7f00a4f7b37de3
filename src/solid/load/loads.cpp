#include "src/solid/load/loads.hpp"

#include <tuple>

namespace mordant::detail {

void Loads::start(const Loads* under) noexcept {
    bays_.clear();
    under_ = under;
    if (under == nullptr) return;
    side = under->side;
    peak = under->peak;
}

const Loads& Loads::at_rest() const noexcept {
    const Loads* loads = this;
    while (loads->under_ != nullptr) loads = loads->under_;
    return *loads;
}

const Frame* Loads::frame(std::uint32_t key) const noexcept {
    for (const Loads* loads = this; loads != nullptr; loads = loads->under_) {
        const Bay* bay = loads->bays_.find(key);
        if (bay != nullptr && !bay->frame.empty()) return reinterpret_cast<const Frame*>(bay->frame.data());
    }
    return nullptr;
}

/// One that has only been given room has neither a frame nor stresses.
std::pair<const Loads::Bay*, float> Loads::find(std::uint32_t key) const noexcept {
    const Loads* loads = this;
    for (; loads->under_ != nullptr; loads = loads->under_) {
        const Bay* bay = loads->bays_.find(key);
        if (bay != nullptr && !(bay->frame.empty() && bay->stresses.empty())) return {bay, HUGE_VALF};
    }
    return {loads->bays_.find(key), most_strain_at_rest};
}

Loads::Bay* Loads::open(std::uint32_t key, const Allocator& allocator) noexcept {
    if (Bay* bay = bays_.find(key)) return bay;
    Bay* bay = bays_.add(key, allocator);
    if (bay != nullptr) clear_all(bay->frame, bay->stresses);
    return bay;
}

void Loads::find_peak() noexcept {
    peak = {};
    for (const std::uint32_t key : at_rest().keys()) {
        const auto [bay, most] = find(key);
        const float strain = bay->stresses.empty() ? 0 : std::min(bay->stresses[bay->worst].strain, most);
        if (strain > peak.strain) peak = {strain, key, bay->worst};
    }
}

float Loads::strain_at(const Vector& place) const noexcept {
    float strain = 0;
    const auto try_bay = [&](std::uint32_t key) {
        const auto [bay, most] = find(key);
        if (bay == nullptr) return;
        const std::array at = to_array(place - to_vector(first_node_of(key)));
        const Section* section = frame(key)->sections.data();
        for (const Stress& stress : bay->stresses) {
            CellBox box = section->box;
            std::tie(box.low[section->axis], box.high[section->axis]) = section->planes();
            bool is_near = stress.strain > strain;
            for (std::size_t axis = 0; axis < 3 && is_near; ++axis)
                is_near = at[axis] >= box.low[axis] - 1 && at[axis] <= box.high[axis] + 1;
            if (is_near) strain = std::max(strain, std::min(stress.strain, most));
            ++section;
        }
    };
    const Int3 cell = cell_at(place);
    if (std::ranges::min(cell) >= 0 && std::ranges::max(cell) < std::int32_t{max_cells_across} + brick_cells)
        try_bay(key_at(cell));
    return strain;
}

bool Loads::make_room_for(const Loads& above, const Allocator& allocator) noexcept {
    return std::ranges::all_of(above.keys(), [&](std::uint32_t key) {
        const Bay& next = *above.bays_.find(key);
        Bay* bay = open(key, allocator);
        return bay != nullptr && bay->frame.reserve(next.frame.size(), allocator) &&
               bay->stresses.reserve(next.stresses.size(), allocator);
    });
}

void Loads::take(const Loads& above) noexcept {
    const auto copy = [](const auto& from, auto& to) {
        to.resize(from.size());
        std::ranges::copy(from, to.begin());
    };
    for (const std::uint32_t key : above.keys()) {
        const Bay& next = *above.bays_.find(key);
        Bay& bay = bays_.at(key);
        if (!next.frame.empty()) copy(next.frame, bay.frame);
        copy(next.stresses, bay.stresses);
        bay.worst = next.worst;
    }
    peak = above.peak;
}

}  // namespace mordant::detail
