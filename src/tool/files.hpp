#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tool {

struct File {
    std::filesystem::path path;
    std::string bytes;
};

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Fails now, before any long work, if a file could not be put at `path`.
void check_destination(const std::filesystem::path& path);

/// Writes all the files, which share a folder, or leaves the folder as it was.
void write_together(const std::vector<File>& files);

}  // namespace tool
