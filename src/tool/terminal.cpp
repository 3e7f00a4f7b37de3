#include "terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <iostream>

namespace tool {

std::string plain_text(std::string_view text) {
    std::string plain(text);
    std::ranges::replace_if(plain, [](unsigned char c) { return std::iscntrl(c) != 0; }, '_');
    return plain;
}

void say(std::string_view message) {
    std::cerr << "mordant: " << plain_text(message) << '\n';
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
