// What the tool says while it works.
#pragma once

#include <mordant/error.hpp>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tool {

/// One line on standard error.
void say(std::string_view message);

/// "a, b and c", with at most sixty of them named.
std::string listed(const std::set<std::string>& names);

/// Shows on a terminal, and nowhere else, how far some work has come. The line is cleared afterwards.
class ProgressLine {
public:
    explicit ProgressLine(std::string label);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void update(double share);

private:
    std::string label_;
    bool on_terminal_;
    int percent_ = 0;
};

/// Inside the tool, failure is an exception that `main` prints.
template <class T>
T must(mordant::Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace tool
