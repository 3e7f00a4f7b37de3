#include "src/solid/load/frame.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

/// A neck has at most this share of the ports' area on either side of it.
constexpr double neck_share = 0.5;
constexpr std::size_t most_necks = 8;

/// A rigid chunk would force as much through a sliver as through what lies round it. So its narrowest necks
/// become springs, and take load by their own areas.
class NeckSplitter {
public:
    NeckSplitter(FrameLists& lists, std::uint32_t first_section)
        : lists_(lists), sections_(lists.sections), first_(first_section) {}

    bool run() {
        if (!all_fit(most_necks, lists_.chunks, lists_.ports) || !list_necks() ||
            !lists_.is_within.assign(sections_.size(), false))
            return false;
        std::size_t count = 0;
        for (const std::uint64_t neck : std::span{lists_.order}.first(std::min(lists_.order.size(), 128U))) {
            if (count < most_necks && split_at(middle_of(static_cast<std::uint32_t>(neck)))) ++count;
        }
        return true;
    }

private:
    bool list_necks() {
        // By section, and then by chunk.
        Scratch<double>& areas = lists_.port_areas;
        if (!areas.assign(sections_.size() + lists_.chunks.size(), 0)) return false;
        for (const Port& port : lists_.ports) areas[sections_.size() + port.chunk] += port.spot.amount;
        for (const Lip& lip : lists_.lips) {
            for (const std::uint32_t section : lip.sections) {
                if (section != no_number) areas[section] += lip.spot.amount;
            }
        }
        lists_.order.clear();
        for (std::uint32_t number = first_; number < sections_.size(); ++number) {
            const Section& section = sections_[number];
            if (section.outer != no_number) areas[section.outer] += areas[number];
            const double less =
                std::min(areas[number], areas[sections_.size() + section.chunk] - areas[number]);
            if (section.is_open || section.spot.amount >= neck_share * less) continue;
            const auto rank = static_cast<std::uint32_t>(section.spot.amount / less * 64);
            if (!lists_.order.append(vertex_key(rank, number))) return false;
        }
        heap_sort(lists_.order);
        return true;
    }

    /// One spring stands for all of a long neck, and bends most like it there.
    std::uint32_t middle_of(std::uint32_t first) const {
        std::uint32_t last = first;
        for (std::uint32_t next = sections_[first].outer; next != no_number; next = sections_[next].outer) {
            if (sections_[next].is_open || sections_[next].spot.amount > 1.25F * sections_[first].spot.amount)
                break;
            last = next;
        }
        const auto off = [&](std::uint32_t number) {
            return std::abs(2 * sections_[number].plane() - sections_[first].plane() -
                            sections_[last].plane());
        };
        std::uint32_t middle = first;
        while (middle != last && off(sections_[middle].outer) < off(middle)) middle = sections_[middle].outer;
        return middle;
    }

    /// Unless its free body's ports are already divided, or are all that their chunk has.
    bool split_at(std::uint32_t neck) {
        Scratch<bool>& is_within = lists_.is_within;
        for (std::uint32_t number = sections_.size(); number-- != first_;) {
            const std::uint32_t outer = sections_[number].outer;
            is_within[number] = number == neck || (outer != no_number && is_within[outer]);
        }
        const Section& section = sections_[neck];
        const auto has = [&](const Lip& lip) {
            const std::uint32_t own = lip.sections[section.is_above ? 1 : 0];
            return own != no_number && is_within[own];
        };
        std::uint32_t chunk = no_number;
        double taken = 0;
        for (const Lip& lip : lists_.lips) {
            if (!has(lip)) continue;
            if (chunk != no_number && chunk != lists_.ports[lip.port].chunk) return false;
            chunk = lists_.ports[lip.port].chunk;
            taken += lip.spot.amount;
        }
        double all = 0;
        for (const Port& port : lists_.ports)
            all += port.chunk == chunk && port.side != Port::neck ? port.spot.amount : 0;
        if (chunk == no_number || section.spot.amount >= neck_share * (all - taken)) return false;

        const std::uint32_t beyond = lists_.chunks.add(section.weight);
        for (const Lip& lip : lists_.lips) {
            if (has(lip)) lists_.ports[lip.port].chunk = beyond;
        }
        lists_.ports.add({section.spot, chunk, Port::neck, beyond});
        return true;
    }

    FrameLists& lists_;
    Scratch<Section>& sections_;
    std::uint32_t first_;
};

}  // namespace

std::optional<std::size_t> frame_bay(const Subject& subject, std::uint32_t key, std::int32_t side, Lane& lane,
                                     Shelf& shelf) noexcept {
    FrameLists& lists = lane.frame;
    clear_all(lists.touches, lists.bodies, lists.chunks, lists.ports, lists.lips, lists.sections);
    if (!lists.cells.gather(subject, key, side) || !find_ports(lists, side)) return {};
    const std::uint32_t on_sides = lists.sections.size();
    std::array<Stretch, 3> below;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!find_sections(lists, side, axis, below[axis])) return {};
    }
    for (const FrameLists::Touch& touch : lists.touches)
        lists.ports[touch.port].chunk = lists.chunk_of[touch.cell];
    for (std::uint32_t port = 0; port < on_sides; ++port)
        lists.sections[port].chunk = lists.ports[port].chunk;
    if (!NeckSplitter(lists, on_sides).run()) return {};
    return shelf.put<Frame>(lane, [&](Frame& frame, const auto& add) {
        frame.below = below;
        for (const Port& port : lists.ports) frame.sides |= 1U << port.side;
        add(frame.chunks, lists.chunks);
        add(frame.ports, lists.ports);
        add(frame.lips, lists.lips);
        add(frame.sections, lists.sections);
    });
}

}  // namespace mordant::detail
