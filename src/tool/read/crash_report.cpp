#include "src/tool/read/crash_report.hpp"

#include <unistd.h>

#include <atomic>

#include "src/tool/files/text.hpp"

namespace tool {
namespace {

std::atomic<const std::string*> last_words = nullptr;

}  // namespace

CrashReport::CrashReport(const std::string& message)
    : line_("mordant: " + plain_text(message) + "\n"), stack_(1U << 16U, '\0') {
    last_words = &line_;
    stack_t stack{};
    stack.ss_sp = stack_.data();
    stack.ss_size = stack_.size();
    sigaltstack(&stack, &earlier_stack_);
    struct sigaction report{};
    report.sa_flags = SA_ONSTACK;
    report.sa_handler = [](int /*number*/) {
        [[maybe_unused]] const auto written =
            write(STDERR_FILENO, last_words.load()->data(), last_words.load()->size());
        _exit(1);
    };
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &report, &earlier_[i]);
}

CrashReport::~CrashReport() {
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &earlier_[i], nullptr);
    sigaltstack(&earlier_stack_, nullptr);
}

}  // namespace tool
