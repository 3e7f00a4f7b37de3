#include "files.hpp"

#include <CLI/StringTools.hpp>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "terminal.hpp"

namespace tool {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void cannot_write(const fs::path& path, const std::string& reason) {
    throw std::runtime_error("cannot write " + path.string() + ": " + reason);
}

/// A hidden folder beside the output, so that moving a file out of it is atomic. Interrupts wait until it is
/// gone again.
class Staging {
public:
    explicit Staging(const fs::path& output) {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &signals_);
        std::string name = fs::absolute(output).parent_path() / ".mordant-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) cannot_write(output, std::generic_category().message(errno));
        folder_ = name;
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
        pthread_sigmask(SIG_SETMASK, &signals_, nullptr);
    }

    fs::path fresh(std::size_t i) const { return folder_ / ("new" + std::to_string(i)); }
    fs::path replaced(std::size_t i) const { return folder_ / ("old" + std::to_string(i)); }

private:
    fs::path folder_;
    sigset_t signals_{};
};

}  // namespace

std::string extension_of(const fs::path& path) {
    return CLI::detail::to_lower(path.extension().string());
}

void check_destination(const fs::path& path) {
    if (plain_text(path.filename().string()) != path.filename())
        cannot_write(path, "its name has a control character");
    if (fs::exists(path) && !fs::is_regular_file(path)) cannot_write(path, "it is not a regular file");
    if (!fs::is_directory(fs::absolute(path).parent_path())) cannot_write(path, "its folder does not exist");
}

void write_together(const std::vector<File>& files) {
    const Staging staging(files.front().path);
    for (std::size_t i = 0; i < files.size(); ++i) {
        check_destination(files[i].path);
        std::ofstream out(staging.fresh(i), std::ios::binary);
        out << files[i].bytes;
        out.close();
        if (!out) cannot_write(files[i].path, std::generic_category().message(errno));
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        std::error_code error;
        if (fs::exists(files[i].path)) fs::rename(files[i].path, staging.replaced(i), error);
        if (!error) fs::rename(staging.fresh(i), files[i].path, error);
        if (!error) continue;
        for (std::size_t undo = 0; undo <= i; ++undo) {
            std::error_code ignored;
            if (undo < i) fs::remove(files[undo].path, ignored);
            fs::rename(staging.replaced(undo), files[undo].path, ignored);
        }
        cannot_write(files[i].path, error.message());
    }
}

}  // namespace tool
