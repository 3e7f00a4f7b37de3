#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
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

    /// Lets a file be replaced after all.
    void release(const std::filesystem::path& path);

    /// Under any of its names.
    bool has(const std::filesystem::path& path) const;

    /// The file that a model in `folder` means by `name`, whatever the working folder. The name may come from
    /// another machine, so its slashes and case may differ, or only its last part hold.
    std::optional<std::filesystem::path> locate(const std::filesystem::path& folder, std::string name);

    /// The same, for a file that the model needs: it is protected, or joins `missing`.
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder, const std::string& name);

    const std::set<std::string>& missing() const { return missing_; }

private:
    using Identity = std::pair<std::uintmax_t, std::uintmax_t>;  // A device and an inode.

    static std::optional<Identity> identity_of(const std::filesystem::path& path);
    std::filesystem::path in_any_case(std::filesystem::path folder, const std::filesystem::path& name);

    std::map<std::filesystem::path, std::map<std::string, std::string>> listings_;  // By names in lower case.
    std::set<Identity> files_;
    std::set<std::string> missing_;
};

/// Whether there is a regular file at `path`. A name that no file could have is no error.
bool is_file(const std::filesystem::path& path);

}  // namespace tool
