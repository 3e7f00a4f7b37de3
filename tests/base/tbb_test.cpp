#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/plain_model.hpp"

namespace {

using namespace mordant;
using namespace support;

TEST(Tbb, ArenasOfAnySizeGiveOneOrderEvenWhenTheCallersWorkIsCancelled) {
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 32);
    const Mesh mesh = grid(200, 200);
    const std::vector<std::uint32_t> expected = plain::slots(plain::centroids(mesh.view()), {});
    for (const int workers : {1, 2, 5, 32}) {
        std::vector<std::uint32_t> slots;
        tbb::task_arena(workers).execute([&] {
            tbb::task_group group;
            group.run_and_wait([&] {
                group.cancel();
                slots = to_vector(must(Catalog::build(mesh.view())).slots());
            });
        });
        EXPECT_TRUE(slots == expected) << workers;
    }
}

}  // namespace
