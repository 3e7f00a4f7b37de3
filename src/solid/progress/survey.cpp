#include "src/solid/progress/survey.hpp"

#include "src/base/fail.hpp"
#include "src/solid/progress/march.hpp"

namespace mordant::detail {
namespace {

/// In cells: how far from an anchor progress is still held back.
constexpr float anchor_reach = 6;

bool measure_lateness(const SolidData& solid, Survey& survey) {
    March march(solid, solid.allocator());
    if (!march.start(survey.keys) || !survey.lateness.assign(survey.keys.size(), {}, solid.allocator()))
        return false;
    for (const std::uint32_t key : survey.keys) {
        const std::array numbers = march.numbers_of(key);
        const Brick& brick = *solid.bricks.find(key);
        for (const LayerCell& cell : brick.cells) {
            for (const Fragment& fragment : cell.fragments.of(brick.fragments)) {
                if (fragment.is_anchor != 0) march.distance(numbers[cell.cell]) = 0;
            }
        }
    }
    if (!march.run(anchor_reach + 2) || !march.move_to_nodes()) return false;
    for (std::size_t i = 0; i < survey.keys.size(); ++i) {
        std::ranges::transform(march.read(survey.keys[i]), survey.lateness[i].begin(), [](float distance) {
            const float nearness = std::clamp((anchor_reach - distance) / (anchor_reach - 1), 0.0F, 1.0F);
            return static_cast<std::uint8_t>(255 * nearness * nearness);
        });
    }
    return true;
}

Result<void> make_survey(const SolidData& solid, Crew& crew, const JobSystem& jobs, Survey& survey) {
    if (solid.map.count() == 0) return {};
    BrickMap exact;
    if (!solid.map.is_exact()) {
        // A surface that crosses itself can hold far more than its volume says.
        if (auto ok =
                exact.build(solid.shell, solid.lattice, 0, max_surface_cells / 2, solid.allocator(), jobs);
            !ok)
            return ok;
    }
    if (!survey.keys.assign((solid.map.is_exact() ? solid.map : exact).regions(), solid.allocator()) ||
        !scatter_samples(solid, survey, jobs) ||
        (solid.has_anchors &&
         (!solid.bricks.make(solid, survey.keys, crew, jobs) || !measure_lateness(solid, survey))))
        return out_of_memory();
    return {};
}

}  // namespace

Result<const Survey*> survey_of(const SolidData& solid, Crew& crew, const JobSystem& jobs) noexcept {
    {
        const SpinLock::Hold hold(solid.lock);
        if (solid.survey) return solid.survey.get();
    }
    if (auto ok = solid.check_whole(); !ok) return pass(ok);
    auto survey = Owned<Survey>::make(solid.allocator());
    if (!survey) return out_of_memory();
    if (auto ok = make_survey(solid, crew, jobs, *survey); !ok) return pass(ok);
    const SpinLock::Hold hold(solid.lock);
    if (!solid.survey) solid.survey = std::move(survey);  // Another thread may have made the same meanwhile.
    return solid.survey.get();
}

}  // namespace mordant::detail
