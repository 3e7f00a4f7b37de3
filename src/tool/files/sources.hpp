#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace tool {

/// Every file is read through this, which remembers them so that no output replaces one.
class Sources {
public:
    /// Fails with the reason, but not the file's name.
    std::string read(const std::filesystem::path& path);

    /// Remembers a file that the model needs, and that the tool does not read.
    void protect(const std::filesystem::path& path);

    /// Under any of its names.
    bool has(const std::filesystem::path& path) const;

    /// The file that a model in `folder` means by `name`, which may come from another machine. It never
    /// depends on the working folder. A file that is not found joins `missing`.
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder, const std::string& name);

    const std::set<std::string>& missing() const { return missing_; }

private:
    std::set<std::pair<std::uintmax_t, std::uintmax_t>> files_;  // Devices and inodes.
    std::set<std::string> missing_;
};

/// Whether there is a regular file at `path`. A name that no file could have is no error.
bool is_file(const std::filesystem::path& path);

/// The file that `Sources::find` would give, with nothing remembered.
std::optional<std::filesystem::path> locate(const std::filesystem::path& folder, std::string name);

}  // namespace tool
