#include "src/tool/files/output.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <new>
#include <system_error>

#include "src/tool/files/text.hpp"

namespace tool {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void cannot_write(const fs::path& path, const std::string& reason) {
    throw std::runtime_error("cannot write " + path.string() + ": " + reason);
}

/// While it lives, what would end the program at once waits, so that destructors run. A signal mask would not
/// do: it covers one thread, and the signal would go to a worker.
class Reprieve {
public:
    Reprieve() {
        struct sigaction remember{};
        remember.sa_handler = [](int number) { caught = number; };
        remember.sa_flags = SA_RESTART;
        for (std::size_t i = 0; i < signals.size(); ++i) {
            sigaction(signals[i], nullptr, &earlier_[i]);
            if (earlier_[i].sa_handler != SIG_IGN) sigaction(signals[i], &remember, nullptr);
        }
    }
    Reprieve(const Reprieve&) = delete;
    Reprieve& operator=(const Reprieve&) = delete;
    ~Reprieve() {
        std::set_new_handler(on_exhaustion_);
        for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &earlier_[i], nullptr);
        if (caught != 0) std::raise(caught.exchange(0));
    }

    static bool is_interrupted() { return caught != 0; }

private:
    static constexpr std::array signals{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGALRM,
                                        SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    static inline std::atomic<int> caught = 0;

    std::array<struct sigaction, signals.size()> earlier_{};
    std::new_handler on_exhaustion_ = std::set_new_handler(nullptr);
};

/// A hidden folder beside the output, so that moving a file out of it is atomic.
class Staging {
public:
    explicit Staging(const fs::path& output) {
        std::string name = fs::absolute(output).parent_path() / ".mordant-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) cannot_write(output, std::generic_category().message(errno));
        folder_ = name;
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    fs::path fresh(std::size_t i) const { return folder_ / ("new" + std::to_string(i)); }
    fs::path replaced(std::size_t i) const { return folder_ / ("old" + std::to_string(i)); }

private:
    Reprieve reprieve_;
    fs::path folder_;
};

/// With the links in its folder's path resolved, but not one that is the file itself.
fs::path entry_of(const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename();
}

}  // namespace

void check_destination(const fs::path& path) {
    if (plain_text(path.filename().string()) != path.filename())
        cannot_write(path, "its name has a control character");
    if (fs::exists(path) && !fs::is_regular_file(path)) cannot_write(path, "it is not a regular file");
    if (!fs::is_directory(fs::absolute(path).parent_path())) cannot_write(path, "its folder does not exist");
}

bool replaces(const fs::path& output, const fs::path& input) {
    return is_file(input) &&
           (entry_of(output) == entry_of(input) || entry_of(output) == fs::canonical(input));
}

Output::Output(fs::path path, const Sources& spared) : path_(std::move(path)), spared_(spared) {
    if (spared_.has(path_)) cannot_write(path_, "it is one of the files that this run reads");
}

std::string Output::name_beside(std::string_view suffix) {
    std::string name = path_.stem().string().append(suffix);
    for (int number = 2; spared_.has(path_.parent_path() / name) || !names_.insert(name).second; ++number)
        name = (path_.stem().string() + "-" + std::to_string(number)).append(suffix);
    return name;
}

void Output::add_beside(const std::string& name, std::string bytes) {
    files_.push_back({path_.parent_path() / name, std::move(bytes)});
}

void Output::commit(std::string bytes) {
    files_.push_back({path_, std::move(bytes)});
    const Staging staging(path_);
    for (std::size_t i = 0; i < files_.size(); ++i) {
        const File& file = files_[i];
        check_destination(file.path);
        std::ofstream out(staging.fresh(i), std::ios::binary);
        out << file.bytes;
        out.close();
        if (!out) cannot_write(file.path, std::generic_category().message(errno));
        if (Reprieve::is_interrupted()) cannot_write(path_, "interrupted");
    }
    for (std::size_t i = 0; i < files_.size(); ++i) {
        std::error_code error;
        if (fs::exists(files_[i].path)) fs::rename(files_[i].path, staging.replaced(i), error);
        if (!error) fs::rename(staging.fresh(i), files_[i].path, error);
        if (!error) continue;
        for (std::size_t undo = 0; undo <= i; ++undo) {
            std::error_code ignored;
            if (undo < i) fs::remove(files_[undo].path, ignored);
            fs::rename(staging.replaced(undo), files_[undo].path, ignored);
        }
        cannot_write(files_[i].path, error.message());
    }
}

}  // namespace tool
