#include <fstream>

#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"

namespace {

using namespace mordant;
using namespace support;

/// How many of this process's mappings are advised to take large pages.
std::size_t advised_mappings() {
    std::size_t count = 0;
    std::ifstream mappings("/proc/self/smaps");
    for (std::string line; std::getline(mappings, line);) {
        if (line.starts_with("VmFlags:") && line.find(" hg") != std::string::npos) ++count;
    }
    return count;
}

TEST(Pages, NoAdviceOutlivesItsBlockOrTouchesTheHostsHeap) {
    if (!std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled"))
        GTEST_SKIP() << "there are no large pages";
    const std::size_t before = advised_mappings();
    // Each twice, since the heap keeps only blocks of a size that it has seen freed.
    for (const std::uint32_t side : {260U, 260U, 620U, 620U}) {
        std::vector<double> ranks;
        {
            const Catalog catalog = must(Catalog::build(grid(side, side).view()));
            ranks = must(order(catalog.centroids()));
        }
        EXPECT_EQ(advised_mappings(), before) << side;
    }
}

}  // namespace
