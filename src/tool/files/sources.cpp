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

void Sources::protect(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) == 0) files_.emplace(status.st_dev, status.st_ino);
}

bool Sources::has(const fs::path& path) const {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 && files_.contains({status.st_dev, status.st_ino});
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

std::optional<fs::path> locate(const fs::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    for (const fs::path spelling : {name, as_utf8(name)}) {
        for (const fs::path& path : {folder / spelling, folder / spelling.filename()}) {
            if (is_file(path)) return path;
        }
    }
    return {};
}

}  // namespace tool
