#include "src/solid/load/springs.hpp"

#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/base/heap_sort.hpp"
#include "src/solid/shell/shell.hpp"

namespace mordant::detail {
namespace {

std::array<double, 6> six_of(const Wrench& wrench) {
    const auto& [force, moment] = wrench;
    return {force.x, force.y, force.z, moment.x, moment.y, moment.z};
}

constexpr std::array<Slip, 6> unit_slips{
    {{{1, 0, 0}, {}}, {{0, 1, 0}, {}}, {{0, 0, 1}, {}}, {{}, {1, 0, 0}}, {{}, {0, 1, 0}}, {{}, {0, 0, 1}}}};

Slip slip_from(const std::array<double, 6>& values) {
    return {{values[0], values[1], values[2]}, {values[3], values[4], values[5]}};
}

void subtract_times(std::array<double, 6>& from, const std::array<double, 6>& values, double factor) {
    for (std::size_t i = 0; i < 6; ++i) from[i] -= values[i] * factor;
}

}  // namespace

bool Springs::start(std::uint32_t count) noexcept {
    beds_.clear();
    return things_.assign(count, {}, allocator_) && sets_.assign(count + std::size_t{1}, 0, allocator_);
}

void Springs::load(std::uint32_t thing, const Wrench& wrench) noexcept {
    subtract_times(things_[thing].values, six_of(wrench), -1);
}

Slip Springs::slip_of(std::uint32_t thing) const noexcept {
    return is_held(thing) ? slip_from(things_[thing].values) : Slip{};
}

bool Springs::list_neighbours() noexcept {
    std::iota(sets_.begin(), sets_.end(), 0U);
    pairs_.clear();
    near_.clear();
    if (!pairs_.reserve(2 * beds_.size() + things_.size(), allocator_) ||
        !near_.reserve(2 * beds_.size(), allocator_))
        return false;
    for (const Bed& bed : beds_) {
        unite(sets_, bed.first + 1, bed.second + 1);
        if (bed.second == no_number) continue;
        pairs_.push_back(vertex_key(bed.first, bed.second));
        pairs_.push_back(vertex_key(bed.second, bed.first));
    }
    flatten(sets_);
    heap_sort(pairs_);
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        if (i != 0 && pairs_[i] == pairs_[i - 1]) continue;
        Stretch& near = things_[static_cast<std::size_t>(pairs_[i] >> 32U)].near;
        if (near.count == 0) near.first = near_.count();
        near.count += 1;
        near_.push_back(static_cast<std::uint32_t>(pairs_[i]));
    }
    return true;
}

/// Each of its neighbours gets the others in its place, and is queued again.
bool Springs::pass_on_neighbours(std::uint32_t thing) noexcept {
    const Stretch own = things_[thing].near;
    for (std::uint32_t i = own.first; i < own.end(); ++i) {
        const std::uint32_t other = near_[i];
        Stretch& near = things_[other].near;
        const std::uint32_t first = near_.count();
        if (!near_.reserve_more(std::size_t{own.count} + near.count, allocator_)) return false;
        for (std::uint32_t a = own.first, b = near.first; a < own.end() || b < near.end();) {
            const std::uint32_t ours = a < own.end() ? near_[a] : no_number;
            const std::uint32_t theirs = b < near.end() ? near_[b] : no_number;
            const std::uint32_t next = std::min(ours, theirs);
            a += ours == next ? 1 : 0;
            b += theirs == next ? 1 : 0;
            if (next != thing && next != other) near_.push_back(next);
        }
        near = {first, near_.count() - first};
        if (!pairs_.append(vertex_key(near.count, other), allocator_)) return false;
        std::ranges::push_heap(pairs_, std::greater{});
    }
    return true;
}

bool Springs::plan(double& cost, double most) noexcept {
    order_.clear();
    if (!list_neighbours() || !order_.reserve(things_.size(), allocator_)) return false;
    pairs_.clear();
    for (std::uint32_t thing = 0; thing < things_.count(); ++thing) {
        if (is_held(thing)) pairs_.push_back(vertex_key(things_[thing].near.count, thing));
    }
    std::ranges::make_heap(pairs_, std::greater{});
    while (!pairs_.empty() && cost <= most) {
        std::ranges::pop_heap(pairs_, std::greater{});
        const auto number = static_cast<std::uint32_t>(pairs_.back());
        const std::uint64_t degree = pairs_.back() >> 32U;
        pairs_.pop_back();
        Thing& thing = things_[number];
        if (thing.turn != no_number || thing.near.count != degree) continue;
        thing.turn = order_.count();
        order_.push_back(number);
        cost += (thing.near.count + 1.0) * (thing.near.count + 2.0) / 2;
        if (!pass_on_neighbours(number)) return false;
    }
    return true;
}

/// The row's thing goes no later than the column's.
Springs::Block& Springs::block_of(std::uint32_t row, std::uint32_t column) noexcept {
    const Thing& thing = things_[row];
    if (row == column) return blocks_[thing.first_block];
    const std::span near = thing.near.of(near_);
    return blocks_[thing.first_block + 1 +
                   static_cast<std::size_t>(std::ranges::lower_bound(near, column) - near.begin())];
}

void Springs::add_bed(const Bed& bed) noexcept {
    const std::array things{bed.first, bed.second};
    const std::array arms{widen(bed.spot->centre), widen(bed.spot->centre) - bed.offset};
    const std::size_t count = bed.second == no_number ? 1 : 2;
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t column = 0; column < count; ++column) {
            if (things_[things[row]].turn > things_[things[column]].turn) continue;
            Block& block = block_of(things[row], things[column]);
            for (std::size_t i = 0; i < 6; ++i) {
                const Wrench answer =
                    bed.spot->resist(unit_slips[i].further(arms[row])).about(arms[column] * -1);
                subtract_times(block[i], six_of(answer), row == column ? -1 : 1);
            }
        }
    }
}

/// Its blocks become rows of the factor, and its load is carried on.
void Springs::eliminate(Thing& thing) noexcept {
    const std::span near = thing.near.of(near_);
    const std::span blocks = std::span{blocks_}.subspan(thing.first_block, near.size() + 1);
    Block& own = blocks[0];
    double stiffest = 0;
    for (std::size_t i = 0; i < 6; ++i) stiffest = std::max(stiffest, own[i][i]);
    for (std::size_t i = 0; i < 6; ++i) {
        // Rounding can eat all the stiffness of a tower on a thread.
        own[i][i] = std::max({own[i][i], stiffest * 1e-16, 1e-9});
        const double scale = 1 / std::sqrt(own[i][i]);
        thing.values[i] *= scale;
        for (Block& block : blocks) {
            for (double& value : block[i]) value *= scale;
        }
        for (std::size_t later = i + 1; later < 6; ++later) {
            const double factor = own[i][later];
            thing.values[later] -= thing.values[i] * factor;
            for (Block& block : blocks) subtract_times(block[later], block[i], factor);
        }
    }
    for (std::size_t a = 0; a < near.size(); ++a) {
        const Block& left = blocks[a + 1];
        for (std::size_t i = 0; i < 6; ++i) subtract_times(things_[near[a]].values, left[i], thing.values[i]);
        for (std::size_t b = 0; b < near.size(); ++b) {
            if (things_[near[a]].turn > things_[near[b]].turn) continue;
            const Block right = blocks[b + 1];
            Block& target = block_of(near[a], near[b]);
            for (std::size_t row = 0; row < 6; ++row) {
                Six sum = target[row];
                for (std::size_t i = 0; i < 6; ++i) subtract_times(sum, right[i], left[i][row]);
                target[row] = sum;
            }
        }
    }
}

bool Springs::solve() noexcept {
    std::size_t count = 0;
    for (const std::uint32_t number : order_)
        things_[number].first_block = std::exchange(count, count + things_[number].near.count + 1);
    if (!blocks_.assign(count, {}, allocator_)) return false;
    for (const Bed& bed : beds_) {
        if (is_held(bed.first)) add_bed(bed);
    }
    for (const std::uint32_t number : order_) eliminate(things_[number]);
    for (std::size_t turn = order_.size(); turn-- != 0;) {
        Thing& thing = things_[order_[turn]];
        const Block* blocks = &blocks_[thing.first_block];
        for (std::size_t i = 6; i-- != 0;) {
            double rest = thing.values[i];
            for (std::uint32_t other = 0; other < thing.near.count; ++other) {
                const Six& known = things_[near_[thing.near.first + other]].values;
                for (std::size_t j = 0; j < 6; ++j) rest -= blocks[other + 1][i][j] * known[j];
            }
            for (std::size_t j = i + 1; j < 6; ++j) rest -= blocks[0][i][j] * thing.values[j];
            thing.values[i] = rest / blocks[0][i][i];
        }
    }
    return true;
}

}  // namespace mordant::detail
