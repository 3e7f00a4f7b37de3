// Sweeps a plane through a bay, up and then down. The slices that it has passed join into free bodies.
#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/base/heap_sort.hpp"
#include "src/solid/load/frame.hpp"

namespace mordant::detail {
namespace {

/// A section that has this share of another's area is much like it.
constexpr float like_share = 0.88F;

class SectionFinder {
public:
    SectionFinder(FrameLists& lists, std::int32_t side, std::size_t axis)
        : lists_(lists),
          cells_(std::span{lists.cells.all}.first(lists.cells.own_count)),
          axis_(axis),
          stride_(side <= 16 ? 4 : 8) {}

    bool run(Stretch& below) {
        if (!find_slices() || !link_slices()) return false;
        below.first = lists_.sections.size();
        if (!sweep(0) || (axis_ == 0 && !find_chunks())) return false;
        if (!sweep(1)) return false;
        describe(below.first);
        choose(below.first);
        drop_others(below);
        return add_lips();
    }

private:
    using Slice = FrameLists::Slice;

    std::int32_t layer_of(const Slice& slice) const { return cells_[slice.cell].at[axis_]; }

    bool find_slices() {
        Scratch<std::uint32_t>& labels = lists_.labels;
        labels.resize(cells_.size());
        std::iota(labels.begin(), labels.end(), 0U);
        for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
            std::uint32_t root = root_in(labels, cell);
            for (const std::uint32_t next :
                 {cells_[cell].next[(axis_ + 1) % 3], cells_[cell].next[(axis_ + 2) % 3]}) {
                if (next >= cells_.size() || labels[next] == root) continue;
                const std::uint32_t other = root_in(labels, next);
                labels[std::max(root, other)] = std::min(root, other);
                root = std::min(root, other);
            }
        }
        const std::uint32_t count = renumber(labels);
        clear_all(lists_.slices, lists_.order);
        if (!all_fit(count, lists_.slices, lists_.order)) return false;
        for (std::uint32_t number = 0; number < cells_.size(); ++number) {
            const BayCell& cell = cells_[number];
            if (labels[number] == lists_.slices.size())
                lists_.order.add(
                    vertex_key(static_cast<std::uint32_t>(cell.at[axis_]), lists_.slices.add({number})));
            Slice& slice = lists_.slices[labels[number]];
            slice.mass += cell.mass;
            slice.first = slice.first + (to_vector(cell.at) + widen(cell.centre)) * cell.mass;
        }
        heap_sort(lists_.order);
        return true;
    }

    bool link_slices() {
        Scratch<FrameLists::Link>& links = lists_.links;
        links.clear();
        for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
            const std::uint32_t next = cells_[cell].next[axis_];
            if (next >= cells_.size()) continue;
            const std::array ends{lists_.labels[cell], lists_.labels[next]};
            std::uint32_t& upward = lists_.slices[ends[0]].links[0];
            std::uint32_t& downward = lists_.slices[ends[1]].links[1];
            std::uint32_t link = upward;
            while (link != no_number && links[link].slices[1] != ends[1]) link = links[link].next[0];
            if (link == no_number) {
                if (!links.append({{}, ends, {upward, downward}})) return false;
                link = upward = downward = links.size() - 1;
            }
            add_joint(cells_[cell], cells_[next], Joint(cells_[cell], cells_[next], axis_),
                      links[link].cross);
        }
        return true;
    }

    /// Calls `visit(link)` for those to the layer that a sweep has just left.
    template <class Visit>
    void for_each_link_back(std::uint32_t slice, std::size_t way, const Visit& visit) const {
        for (std::uint32_t link = lists_.slices[slice].links[1 - way]; link != no_number;
             link = lists_.links[link].next[1 - way])
            visit(lists_.links[link]);
    }

    /// Way 0 is up.
    bool sweep(std::size_t way) {
        const std::uint32_t count = lists_.slices.size();
        if (!lists_.sets.assign(count, 0) || !lists_.root_sections.assign(count, no_number) ||
            !all_fit(count, lists_.sections, lists_.bodies))
            return false;
        std::iota(lists_.sets.begin(), lists_.sets.end(), 0U);
        const auto slice_at = [&](std::uint32_t i) {
            return static_cast<std::uint32_t>(lists_.order[way == 0 ? i : count - 1 - i]);
        };
        for (std::uint32_t first = 0, end = 0; first < count; first = end) {
            const std::int32_t layer = layer_of(lists_.slices[slice_at(first)]);
            for (; end < count && layer_of(lists_.slices[slice_at(end)]) == layer; ++end) {
                for_each_link_back(slice_at(end), way, [&](const FrameLists::Link& link) {
                    unite(lists_.sets, link.slices[0], link.slices[1]);
                });
            }
            const std::uint32_t first_section = lists_.sections.size();
            for (std::uint32_t i = first; i < end; ++i) add_slice(slice_at(i), way, first_section);
        }
        return true;
    }

    void add_slice(std::uint32_t number, std::size_t way, std::uint32_t first_of_layer) {
        Slice& slice = lists_.slices[number];
        std::uint32_t& own = lists_.root_sections[root_in(lists_.sets, number)];
        if (own == no_number || own < first_of_layer) {
            Section section;
            section.box.low[axis_] = layer_of(slice) + (way == 0 ? 1 : 0);
            section.chunk = slice.cell;  // Until the chunks are known.
            section.axis = static_cast<std::uint8_t>(axis_);
            section.is_above = way == 1;
            own = lists_.sections.add(section);
            lists_.bodies.add({});
        }
        slice.sections[way] = own;
        lists_.bodies[own].mass += slice.mass;
        lists_.bodies[own].first = lists_.bodies[own].first + slice.first;
        for_each_link_back(number, way, [&](const FrameLists::Link& link) {
            const std::uint32_t inner = lists_.slices[link.slices[way]].sections[way];
            lists_.sections[inner].outer = own;
            FrameLists::FreeBody& body = lists_.bodies[inner];
            const std::uint32_t twin = way == 1 ? slice.sections[0] : no_number;
            body.twin = body.cross.links == 0 || body.twin == twin ? twin : no_number;
            add_link(link.cross, body.cross);
        });
    }

    static void add_link(const FrameLists::Cross& link, FrameLists::Cross& to) {
        to.sums.add(link.sums);
        to.box.include(link.box.low, link.box.high);
        to.flare += link.flare;
        to.links += 1;
        to.can_break = to.can_break || link.can_break;
        to.is_open = to.is_open || link.is_open;
        to.is_on_ground = to.is_on_ground || link.is_on_ground;
    }

    /// After a sweep.
    bool find_chunks() {
        if (!lists_.chunks.assign(renumber(lists_.sets), {}) || !lists_.chunk_of.assign(cells_.size(), 0))
            return false;
        for (std::size_t cell = 0; cell < cells_.size(); ++cell)
            lists_.chunk_of[cell] = lists_.sets[lists_.labels[cell]];
        return true;
    }

    void describe(std::uint32_t first) {
        for (std::uint32_t number = first; number < lists_.sections.size(); ++number) {
            Section& section = lists_.sections[number];
            const FrameLists::FreeBody& body = lists_.bodies[number];
            describe_section(body.cross, section);
            if (body.twin != no_number && lists_.bodies[body.twin].cross.links == body.cross.links)
                section.is_checked = false;
            section.chunk = lists_.chunk_of[section.chunk];
            if (body.mass > 0)
                section.weight = {narrow({body.mass, 0, 0})[0], narrow(body.first * (1 / body.mass))};
            if (section.outer == no_number) {
                lists_.chunks[section.chunk] = section.weight;
                continue;
            }
            FrameLists::FreeBody& outer = lists_.bodies[section.outer];
            outer.inners += 1;
            outer.mass += body.mass;
            outer.first = outer.first + body.first;
        }
    }

    /// Whether a section is at a step, or at an end of a run of planes that are alike.
    bool stands_out(std::uint32_t number) const {
        const Section& section = lists_.sections[number];
        const Section& outer = lists_.sections[section.outer];
        const FrameLists::FreeBody& body = lists_.bodies[number];
        return body.inners != 1 || lists_.bodies[section.outer].inners != 1 || outer.outer == no_number ||
               section.spot.amount < like_share * std::max(body.widest, outer.spot.amount) ||
               section.is_open != outer.is_open || section.is_checked != outer.is_checked;
    }

    /// Of those that have their bodies above, most are the same as others.
    void choose(std::uint32_t first) {
        std::uint32_t count = first;
        for (std::uint32_t number = first; number < lists_.sections.size(); ++number) {
            const Section& section = lists_.sections[number];
            if (section.outer == no_number || (section.is_above && !section.is_checked)) continue;
            FrameLists::FreeBody& body = lists_.bodies[number];
            const bool is_kept = section.plane() % stride_ == 0 || stands_out(number);
            if (is_kept) body.kept = count++;
            lists_.bodies[section.outer].widest = std::max(section.spot.amount, is_kept ? 0 : body.widest);
            if (!is_kept)
                lists_.sections[section.outer].behind = static_cast<std::uint8_t>(section.behind + 1);
        }
    }

    void drop_others(Stretch& below) {
        Scratch<Section>& sections = lists_.sections;
        for (std::uint32_t number = sections.size(); number-- != below.first;) {
            std::uint32_t& outer = sections[number].outer;
            if (outer != no_number) outer = lists_.bodies[outer].kept;
            if (lists_.bodies[number].kept == no_number) lists_.bodies[number].kept = outer;
        }
        for (Slice& slice : lists_.slices) {
            for (std::uint32_t& section : slice.sections) section = lists_.bodies[section].kept;
        }
        std::uint32_t count = below.first;
        for (std::uint32_t number = below.first; number < sections.size(); ++number) {
            if (lists_.bodies[number].kept == sections[number].outer) continue;
            below.count += sections[number].is_above ? 0U : 1U;
            sections[count++] = sections[number];
        }
        sections.resize(count);
        lists_.bodies.resize(count);
    }

    /// `no_number` if there is no room.
    std::uint32_t lip_of(std::uint32_t port, const Slice& slice) const {
        Scratch<FrameLists::LipSums>& sums = lists_.lip_sums;
        for (std::uint32_t end = sums.size(); end != 0 && sums[end - 1].port == port; --end) {
            if (sums[end - 1].sections == slice.sections) return end - 1;
        }
        return sums.append({{}, port, slice.sections}) ? sums.size() - 1 : no_number;
    }

    bool add_lips() {
        Scratch<FrameLists::LipSums>& sums = lists_.lip_sums;
        sums.clear();
        for (const auto& [joint, cell, port] : lists_.touches) {
            Slice& slice = lists_.slices[lists_.labels[cell]];
            if (slice.sections[0] == no_number && slice.sections[1] == no_number) continue;
            if (std::exchange(slice.port, port) != port) slice.lip = lip_of(port, slice);
            if (slice.lip == no_number) return false;
            sums[slice.lip].sums.add(joint.area, joint.centre, joint.spread);
        }
        if (!lists_.lips.fits(sums.size())) return false;
        for (const FrameLists::LipSums& lip : sums)
            lists_.lips.add({lip.sums.spot(), lip.port, lip.sections});
        return true;
    }

    FrameLists& lists_;
    std::span<const BayCell> cells_;  // The bay's own.
    std::size_t axis_;
    std::int32_t stride_;  // One plane in so many has its sections kept, however dull.
};

}  // namespace

bool find_sections(FrameLists& lists, std::int32_t side, std::size_t axis, Stretch& below) noexcept {
    return SectionFinder(lists, side, axis).run(below);
}

}  // namespace mordant::detail
