// A port on a side is joints that hang together in both bays, so each bay finds the same ones by itself.
#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/base/heap_sort.hpp"
#include "src/solid/load/frame.hpp"

namespace mordant::detail {
namespace {

class PortFinder {
public:
    PortFinder(FrameLists& lists, std::int32_t bay_side)
        : lists_(lists), cells_(lists.cells.all), bay_side_(bay_side) {}

    bool run() {
        if (!lists_.labels.assign(cells_.size(), no_number)) return false;
        for (std::uint32_t side = 0; side <= Port::ground; ++side) {
            if (!list_touching(side) || !group(side)) return false;
            std::span rest{lists_.order};
            while (!rest.empty()) {
                std::size_t count = 1;
                while (count < rest.size() && rest[count] >> 32U == rest[0] >> 32U) ++count;
                if (!add_port(side, std::exchange(rest, rest.subspan(count)).first(count))) return false;
            }
        }
        return true;
    }

private:
    /// The cells that have an anchor, or the lower cells of the joints on a side, which are labelled with
    /// their positions among those.
    bool list_touching(std::uint32_t side) {
        Scratch<std::uint32_t>& listed = lists_.listed;
        for (const std::uint32_t cell : listed) lists_.labels[cell] = no_number;
        listed.clear();
        if (!listed.fits(cells_.size())) return false;
        const bool is_beyond = side % 2 == 0 && side != Port::ground;
        const std::uint32_t end = is_beyond ? cells_.size() : lists_.cells.own_count;
        for (std::uint32_t i = is_beyond ? lists_.cells.own_count : 0; i < end; ++i) {
            const BayCell& cell = cells_[i];
            const std::int32_t layer = is_beyond ? -1 : bay_side_ - 1;
            if (side == Port::ground ? cell.has_anchor
                                     : cell.at[side / 2] == layer && cell.next[side / 2] != no_number)
                lists_.labels[i] = listed.add(i);
        }
        return true;
    }

    /// Leaves each cell after its group, in the order.
    bool group(std::uint32_t side) {
        const Scratch<std::uint32_t>& listed = lists_.listed;
        if (!lists_.sets.assign(listed.size(), 0) || !lists_.order.assign(listed.size(), 0)) return false;
        std::iota(lists_.sets.begin(), lists_.sets.end(), 0U);
        for (std::uint32_t i = 0; i < listed.size(); ++i) {
            const BayCell& cell = cells_[listed[i]];
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const std::uint32_t other = cell.next[axis];
                if (other != no_number && lists_.labels[other] != no_number &&
                    (side == Port::ground || cells_[cell.next[side / 2]].next[axis] != no_number))
                    unite(lists_.sets, i, lists_.labels[other]);
            }
        }
        for (std::uint32_t i = 0; i < listed.size(); ++i)
            lists_.order[i] = vertex_key(root_in(lists_.sets, i), listed[i]);
        if (!std::ranges::is_sorted(lists_.order)) heap_sort(lists_.order);
        return true;
    }

    /// The ground holds both sides of a thin floor. With no port between them, each thing that stands on it
    /// is solved by itself.
    bool is_idle(std::uint32_t side, std::span<const std::uint64_t> group) const {
        return side != Port::ground &&
               4 * std::ranges::count_if(group,
                                         [&](std::uint64_t key) {
                                             const BayCell& cell = cells_[static_cast<std::uint32_t>(key)];
                                             return cell.is_firm && cells_[cell.next[side / 2]].is_firm;
                                         }) >=
                   std::ssize(group);
    }

    bool add_port(std::uint32_t side, std::span<const std::uint64_t> group) {
        if (is_idle(side, group)) return true;
        if (!lists_.touches.fits(group.size()) ||
            !all_fit(1, lists_.ports, lists_.lips, lists_.sections, lists_.bodies))
            return false;
        const std::uint32_t number = lists_.ports.size();
        const std::size_t axis = side / 2;
        Port port{{}, 0, side, no_number};
        FrameLists::Cross cross;
        for (const std::uint64_t key : group) {
            const auto lower = static_cast<std::uint32_t>(key);
            const std::uint32_t own =
                side % 2 == 0 && side != Port::ground ? cells_[lower].next[axis] : lower;
            const BayCell& cell = cells_[lower];
            const Joint joint =
                side == Port::ground ? Joint(cell) : Joint(cell, cells_[cell.next[axis]], axis);
            if (side == Port::ground) {
                cross.sums.add(joint.area, joint.centre, joint.spread);
            } else {
                add_joint(cell, cells_[cell.next[axis]], joint, cross);
                const std::int32_t place = cell.at[(axis + 1) % 3] * bay_side_ + cell.at[(axis + 2) % 3];
                port.name = std::min(port.name, static_cast<std::uint32_t>(place));
            }
            cells_[own].ports |= static_cast<std::uint8_t>(1U << side);
            lists_.touches.add({joint, own, number});
        }
        port.spot = cross.sums.spot();
        lists_.ports.add(port);
        if (side == Port::ground) return true;
        // Its free body is nothing, just beyond it, so it carries what the port does.
        Section section;
        section.axis = static_cast<std::uint8_t>(axis);
        section.is_above = side % 2 == 1;
        describe_section(cross, section);
        lists_.lips.add({port.spot, number, {lists_.sections.add(section), no_number}});
        lists_.bodies.add({});
        return true;
    }

    FrameLists& lists_;
    Scratch<BayCell>& cells_;
    std::int32_t bay_side_;
};

}  // namespace

bool find_ports(FrameLists& lists, std::int32_t side) noexcept {
    lists.listed.clear();
    return PortFinder(lists, side).run();
}

}  // namespace mordant::detail
