#include "src/tool/files/sources.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "src/tool/files/text.hpp"

namespace tool {

namespace fs = std::filesystem;

std::string Sources::read(const fs::path& path) {
    if (!is_file(path)) throw std::runtime_error("there is no such file");
    protect(path);
    std::string bytes(fs::file_size(path), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw std::runtime_error(std::generic_category().message(errno));
    return bytes;
}

std::optional<Sources::Identity> Sources::identity_of(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return {};
    return Identity{status.st_dev, status.st_ino};
}

void Sources::protect(const fs::path& path) {
    if (const auto identity = identity_of(path)) files_.insert(*identity);
}

void Sources::release(const fs::path& path) {
    if (const auto identity = identity_of(path)) files_.erase(*identity);
}

bool Sources::has(const fs::path& path) const {
    const auto identity = identity_of(path);
    return identity && files_.contains(*identity);
}

std::optional<fs::path> Sources::find(const fs::path& folder, const std::string& name) {
    std::optional<fs::path> path = locate(folder, name);
    if (path) {
        protect(*path);
    } else {
        missing_.insert(as_utf8(name));
    }
    return path;
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

std::optional<fs::path> Sources::locate(const fs::path& folder, std::string name) {
    if (is_file(folder / name)) return folder / name;
    std::ranges::replace(name, '\\', '/');
    for (const fs::path spelling : {name, as_utf8(name)}) {
        for (const fs::path& tail : {spelling, spelling.filename()}) {
            if (fs::path path = in_any_case(folder, tail); is_file(path)) return path;
        }
    }
    return {};
}

fs::path Sources::in_any_case(fs::path folder, const fs::path& name) {
    std::error_code ignored;
    for (const fs::path& step : name) {
        if (fs::exists(folder / step, ignored)) {
            folder /= step;
            continue;
        }
        const auto [listing, is_new] = listings_.try_emplace(folder);
        for (const auto& entry : is_new ? fs::directory_iterator(folder, ignored) : fs::directory_iterator())
            listing->second[in_lower_case(entry.path().filename())] = entry.path().filename();
        const auto found = listing->second.find(in_lower_case(step));
        if (found == listing->second.end()) return {};
        folder /= found->second;
    }
    return folder;
}

}  // namespace tool
