#pragma once

#include <array>
#include <csignal>
#include <string>

namespace tool {

/// While it lives, a crash prints a message and ends the program with status 1. Some of Assimp's readers
/// trust their file. Nothing has been written by then.
class CrashReport {
public:
    explicit CrashReport(const std::string& message);
    CrashReport(const CrashReport&) = delete;
    CrashReport& operator=(const CrashReport&) = delete;
    ~CrashReport();

private:
    static constexpr std::array signals{SIGABRT, SIGBUS, SIGFPE, SIGSEGV};

    std::string line_;
    std::string stack_;  // The crash may be that the usual one has run out.
    stack_t earlier_stack_{};
    std::array<struct sigaction, signals.size()> earlier_{};
};

}  // namespace tool
