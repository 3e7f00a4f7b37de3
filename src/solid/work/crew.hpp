// Shares jobs out among threads, each with a lane to work in.
#pragma once

#include "src/base/function_ref.hpp"
#include "src/base/owned.hpp"
#include "src/solid/brick/cut.hpp"
#include "src/solid/carving/embers.hpp"
#include "src/solid/mesher/lists.hpp"
#include "src/solid/work/shelf.hpp"

namespace mordant::detail {

/// One thread's scratch.
struct Lane : ScratchSet {
    // NOLINTNEXTLINE(modernize-use-equals-default): or making one would clear its tables.
    Lane() noexcept {}

    LayerField field{*this};
    EmberLists embers{*this};
    CutLists cut{*this};
    ContactLists contacts{*this};
    PieceLists pieces{*this};
    MesherLists mesher{*this};
    MixtureLists mixture{*this};
    GrainLists grain{*this};
    FrameLists frame{*this};
};

class Crew {
public:
    explicit Crew(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Does `job(number, lane)` for each number below `count`, with a thread for each `worth_a_thread` of
    /// them. A job returns false if it ran out of room, and is then done again. `share` itself returns
    /// false only when there is no memory.
    [[nodiscard]] bool share(const JobSystem& jobs, std::size_t count, std::size_t worth_a_thread,
                             FunctionRef<bool(std::size_t, Lane&)> job) noexcept;

    Shelf shelf;

private:
    bool run_lanes(const JobSystem& jobs, std::uint32_t tasks, std::size_t first,
                   FunctionRef<bool(std::size_t, Lane&)> job) noexcept;

    const Allocator& allocator_;
    Array<Owned<Lane>> lanes_;
    Array<bool> is_done_;
};

}  // namespace mordant::detail
