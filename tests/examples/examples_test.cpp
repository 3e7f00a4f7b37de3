#include "tests/examples/shell.hpp"
#include "tests/support/checks.hpp"

namespace {

using Examples = support::InShell;
using testing::HasSubstr;

TEST_F(Examples, TheReadmeShowsTheQuickStartAsItIsCompiled) {
    EXPECT_THAT(read(MORDANT_SOURCE_DIR "/README.md"),
                HasSubstr("```cpp\n" + read(MORDANT_SOURCE_DIR "/examples/quick_start.cpp") + "```"));
    EXPECT_EQ(output("quick_start"), "draw 288 indices from 0\n");
}

}  // namespace
