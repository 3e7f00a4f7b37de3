#include "src/tool/terminal.hpp"

#include <unistd.h>

#include <iostream>

#include "src/tool/files/text.hpp"

namespace tool {

void say(std::string_view message) {
    std::cerr << "mordant: " << plain_text(message) << '\n';
}

std::string listed(const std::set<std::string>& names) {
    constexpr std::size_t most = 60;
    std::string text;
    for (std::size_t count = 0; const std::string& name : names) {
        if (count == most) return text + " and " + std::to_string(names.size() - most) + " more";
        if (count++ > 0) text += count == names.size() ? " and " : ", ";
        text += name;
    }
    return text;
}

ProgressLine::ProgressLine(std::string label)
    : label_(std::move(label)), on_terminal_(isatty(STDERR_FILENO) != 0) {
    if (on_terminal_) std::cerr << label_ << "...";
}

ProgressLine::~ProgressLine() {
    if (on_terminal_) std::cerr << "\r\033[K";
}

void ProgressLine::update(double share) {
    const int percent = static_cast<int>(share * 100);
    if (!on_terminal_ || percent <= percent_) return;
    percent_ = percent;
    std::cerr << '\r' << label_ << "... " << percent << '%';
}

}  // namespace tool
