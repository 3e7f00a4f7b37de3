#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "src/tool/files/sources.hpp"

namespace tool {

/// Fails now, before any long work, if a file could not be put at `path`.
void check_destination(const std::filesystem::path& path);

/// Whether writing to `output` would replace what `input` names.
bool replaces(const std::filesystem::path& output, const std::filesystem::path& input);

/// A file, and those that go beside it. Nothing is written before `commit`.
class Output {
public:
    /// Fails if `path` is one of `spared`, which must outlive this.
    Output(std::filesystem::path path, const Sources& spared);

    const std::filesystem::path& path() const { return path_; }

    /// A name for another file: this one's stem and `suffix`, with a number if that is taken or spared.
    std::string name_beside(std::string_view suffix);

    /// `name` is one from `name_beside`.
    void add_beside(const std::string& name, std::string bytes);

    /// Writes all the files, or leaves the folder as it was, even if a signal ends the program.
    void commit(std::string bytes);

private:
    struct File {
        std::filesystem::path path;
        std::string bytes;
    };

    std::filesystem::path path_;
    const Sources& spared_;
    std::set<std::string> names_;
    std::vector<File> files_;
};

}  // namespace tool
