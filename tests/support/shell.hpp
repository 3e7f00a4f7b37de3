// Runs the example programs as their users do.
#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>

namespace support {

/// Gives each test an empty folder to work in, with the built programs on the path.
class InShell : public testing::Test {
protected:
    struct Run {
        int status;
        std::string out, err;
    };

    InShell() {
        std::string name = std::filesystem::temp_directory_path() / "mordant-test-XXXXXX";
        root_ = mkdtemp(name.data());
        std::filesystem::create_directory(root_ / "work");
    }
    ~InShell() override { std::filesystem::remove_all(root_); }

    std::filesystem::path at(const std::string& name) const { return root_ / "work" / name; }

    void write(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories(at(name).parent_path());
        std::ofstream(at(name), std::ios::binary) << bytes;
    }

    std::string read(const std::string& name) const {
        std::stringstream bytes;
        bytes << std::ifstream(at(name), std::ios::binary).rdbuf();
        return bytes.str();
    }

    std::set<std::string> listing() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(at("")))
            names.insert(entry.path().filename());
        return names;
    }

    Run run(const std::string& command) const {
        const std::string line = "cd '" + at("").string() + "' && PATH='" MORDANT_PROGRAM_DIR "':$PATH && (" +
                                 command + ") >../out 2>../err";
        const int status = std::system(line.c_str());
        return {WEXITSTATUS(status), read("../out"), read("../err")};
    }

    /// The standard output of a command that must succeed.
    std::string output(const std::string& command) const {
        const Run result = run(command);
        EXPECT_EQ(result.status, 0) << command << '\n' << result.err;
        return result.out;
    }

private:
    std::filesystem::path root_;
};

}  // namespace support
