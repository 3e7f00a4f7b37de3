#include "src/base/key_map.hpp"

#include <map>

#include "tests/support/checks.hpp"
#include "tests/support/hosts.hpp"
#include "tests/support/meshes.hpp"

namespace {

TEST(KeyMap, AgreesWithAStandardMapUnderRandomEdits) {
    support::Random random(150);
    support::TestHeap heap;
    mordant::detail::KeyMap ours;
    std::map<std::uint64_t, std::uint32_t> theirs;
    for (std::uint32_t turn = 0; turn < 20'000; ++turn) {
        const std::uint64_t key = std::uint64_t{random.below(2 + turn / 100)} << 40U;
        const std::uint32_t* found = ours.find(key);
        ASSERT_EQ(found != nullptr, theirs.contains(key));
        ASSERT_TRUE(found == nullptr || *found == theirs[key]);
        if (random.chance(0.4)) {
            ours.erase(key);
            theirs.erase(key);
        } else {
            ASSERT_TRUE(ours.reserve(1, heap.resources().allocator));
            ASSERT_EQ(ours[key] += turn, theirs[key] += turn);
        }
    }
}

}  // namespace
