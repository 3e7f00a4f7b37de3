// Work on the engine's WorkerThreadPool.
#pragma once

#include "classes.hpp"

namespace extension {

class Work;

/// Lends Mordant the engine's threads.
const mordant_resources& resources();

/// Before the library is unloaded.
void wait_for_threads();

/// A script's Callable, in the background.
class Job {
public:
    static const Class& description();

    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

private:
    Value start(const Value& callable);
    Value is_done();
    Value finish();
    Value cancel();

    std::shared_ptr<Work> work_;
    Value callable_;
    Value result_;
};

}  // namespace extension
