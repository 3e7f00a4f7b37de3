#include "src/base/gather.hpp"

#include "tests/support/checks.hpp"

namespace {

using namespace mordant::detail;

// Tasks run last first, so that an order which followed theirs would show.
constexpr mordant::JobSystem backward{
    [](void* /*user*/, std::uint32_t count, mordant::JobSystem::Task task, void* context) {
        while (count != 0) task(context, --count);
    },
    nullptr, 4};

TEST(Gather, GivesAllInOrderHoweverManyEachItemHasAndStopsWhenTold) {
    using Found = std::array<std::uint32_t, 2>;
    const auto find = [](std::uint32_t item, FunctionRef<bool(const Found&)> emit) {
        const std::uint32_t count = item % 1000 == 7 ? 3000 : (item / 3000 % 2 * 7) + item % 3;
        for (std::uint32_t i = 0; i < count; ++i) emit({item, i});
    };
    for (const std::uint32_t items : {0U, 100U, 2048U, 8193U, 20'000U}) {
        std::vector<Found> all;
        for (std::uint32_t item = 0; item < items; ++item)
            find(item, [&](const Found& found) { return !all.emplace_back(found).empty(); });
        for (const std::size_t wanted : {all.size() + 1, all.size() / 3 + 1}) {
            std::vector<Found> taken;
            ASSERT_TRUE(parallel_gather<Found>(backward, items, {}, find, [&](const Found& found) {
                taken.push_back(found);
                return taken.size() < wanted;
            }));
            all.resize(std::min(all.size(), wanted));
            EXPECT_TRUE(taken == all) << items << ", " << wanted;
        }
    }
}

}  // namespace
