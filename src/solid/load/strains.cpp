// From the slips of the springs to what each section carries, and how near that brings it to breaking.
#include "src/solid/work/workshop.hpp"

namespace mordant::detail {
namespace {

constexpr std::size_t bays_per_thread = 12;

/// What is too thin for any probe is this much stronger than it is stiff. Beside a stout section it only
/// follows that one's stretch, and should not seem the weakest place.
constexpr float trace_reserve = 8;

bool is_trace(const Section& section) {
    return section.spot.amount <= Joint::trace_area * static_cast<float>(section.footprint());
}

class StrainFinder {
public:
    StrainFinder(const Subject& subject, const Loads& loads, WeighLists& lists)
        : down_(subject.solid.down), loads_(loads), lists_(lists) {}

    void add_up(const WeighLists::Member& member) const {
        const Frame& frame = *member.frame;
        for (std::uint32_t port = 0; port < frame.ports.size(); ++port)
            lists_.slips[member.first_port + port] = slip_at(member, frame.ports[port]);
        const std::span sums = Stretch{member.first_section, frame.sections.size()}.of(lists_.loads);
        for (const Lip& lip : frame.lips) {
            const Vector centre = widen(lip.spot.centre);
            const Slip slip = lists_.slips[member.first_port + lip.port].further(
                centre - widen(frame.ports[lip.port].spot.centre));
            const Wrench pull = lip.spot.resist(slip).about(centre * -1);
            for (const std::uint32_t section : lip.sections) {
                if (section != no_number) sums[section] = sums[section] + pull;
            }
        }
        for (std::size_t number = 0; number < sums.size(); ++number) {
            const Section& section = frame.sections[number];
            if (section.outer != no_number) sums[section.outer] = sums[section.outer] + sums[number];
            sums[number] = (sums[number] + section.weight.pull(down_)) * (section.is_above ? 1 : -1);
        }
    }

    void judge(const WeighLists::Member& member) const {
        Loads::Bay& bay = *member.bay;
        bay.worst = 0;
        std::uint32_t lender = 0;
        for (std::uint32_t number = 0; number < bay.stresses.size(); ++number) {
            const Section& section = member.frame->sections[number];
            if (!section.is_checked || !lists_.springs.is_held(member.first_chunk + section.chunk)) continue;
            Stress& stress = bay.stresses[number];
            stress = stress_of(section.spot, section.box, section.axis,
                               lists_.loads[member.first_section + number].about(widen(section.spot.centre)));
            if (is_trace(section)) stress.strain /= trace_reserve;
            if (section.is_open && number >= member.frame->below[0].first)
                stress.strain = strain_with_neighbours(member, section, stress.strain);
            if (stress.strain > most_strain_at_rest && &loads_ != &loads_.at_rest())
                stress.strain = allow_for_rest(member.key, section, stress.strain, lender);
            if (stress.strain > bay.stresses[bay.worst].strain) bay.worst = number;
        }
    }

private:
    Slip slip_at(const WeighLists::Member& member, const Port& port) const {
        const Vector centre = widen(port.spot.centre);
        const Slip own = lists_.springs.slip_of(member.first_chunk + port.chunk).further(centre);
        if (port.side >= Port::ground) return Slip{} - own;  // A neck has no lips.
        if (member.beside[port.side] == no_number) return {};
        const WeighLists::Member& other = lists_.members[member.beside[port.side]];
        const Port* across = port_across(*other.frame, port);
        if (across == nullptr) return {};
        const Vector there = centre - to_vector(offset_beside(port.side, loads_.side));
        return lists_.springs.slip_of(other.first_chunk + across->chunk).further(there) - own;
    }

    static std::int32_t width_of(const Section& section, std::size_t axis) {
        return section.box.high[axis] - section.box.low[axis];
    }

    /// One of a member's sections, and where that bay lies from the one in hand.
    struct Share {
        const WeighLists::Member* member;
        const Section* section;
        Int3 offset;
    };

    /// Calls `visit(share)` for the sections that go on from one, beyond the sides across an axis.
    template <class Visit>
    void for_each_beside(const Share& own, std::int32_t plane, std::size_t axis, const Visit& visit) const {
        const CellBox& box = own.section->box;
        const std::size_t along = 3 - axis - own.section->axis;
        for (const std::size_t side : {2 * axis, 2 * axis + 1}) {
            const bool is_upper = side % 2 == 1;
            if (own.member->beside[side] == no_number ||
                (is_upper ? box.high[axis] != loads_.side : box.low[axis] != 0))
                continue;
            const WeighLists::Member& other = lists_.members[own.member->beside[side]];
            for (const Section& next : other.frame->below[own.section->axis].of(other.frame->sections)) {
                if (next.plane() >= plane && next.planes().first <= plane && next.is_open &&
                    next.box.low[along] < box.high[along] && next.box.high[along] > box.low[along] &&
                    (is_upper ? next.box.low[axis] == 0 : next.box.high[axis] == loads_.side))
                    visit(Share{
                        &other, &next,
                        plus(own.offset, offset_beside(static_cast<std::uint32_t>(side), loads_.side))});
            }
        }
    }

    /// A bay's border can leave it a sliver of a stout section, which would not carry its lips' moments by
    /// itself. So it is also judged together with what it is part of, first across its narrow way.
    float strain_with_neighbours(const WeighLists::Member& member, const Section& own, float strain) const {
        std::array<Share, 16> shares{{{&member, &own, {}}}};
        std::size_t count = 1;
        SpotSums sums;
        CellBox box;
        Wrench load;
        const auto add = [&](const Share& share) {
            const Section& section = *share.section;
            sums.add(section.spot, to_vector(share.offset));
            box.include(plus(section.box.low, share.offset), plus(section.box.high, share.offset));
            const auto number = static_cast<std::size_t>(&section - share.member->frame->sections.data());
            load =
                load + lists_.loads[share.member->first_section + number].about(to_vector(share.offset) * -1);
        };
        add(shares[0]);
        std::array axes{(own.axis + std::size_t{1}) % 3, (own.axis + std::size_t{2}) % 3};
        if (width_of(own, axes[1]) < width_of(own, axes[0])) std::swap(axes[0], axes[1]);
        for (const std::size_t axis : axes) {
            if (strain < 0.25F && 2 * width_of(own, axis) >= loads_.side) break;
            const std::size_t before = count;
            for (std::size_t i = 0; i < before; ++i) {
                for_each_beside(shares[i], own.plane(), axis, [&](const Share& share) {
                    const auto known = std::span{shares}.first(count);
                    if (count < shares.size() &&
                        std::ranges::find(known, share.section, &Share::section) == known.end())
                        add(shares[count++] = share);
                });
            }
            if (count == before) continue;
            const Spot spot = sums.spot();
            strain = std::min(strain, stress_of(spot, box, own.axis, load.about(widen(spot.centre))).strain);
        }
        return strain;
    }

    /// A section that was overloaded at rest lends its extra strength to those round it, and less to those
    /// that are much larger. The search starts at the last that lent enough, which changes no result.
    float allow_for_rest(std::uint32_t key, const Section& section, float strain,
                         std::uint32_t& lender) const {
        const Frame& frame = *loads_.at_rest().frame(key);
        const Array<Stress>& stresses = loads_.at_rest().find(key).first->stresses;
        float most = most_strain_at_rest;
        for (std::uint32_t i = 0; i < stresses.count() && most < strain; ++i) {
            const std::uint32_t number = (lender + i) % stresses.count();
            const Spot& spot = frame.sections[number].spot;
            const float lent =
                stresses[number].strain * std::min(4 * spot.amount / section.spot.amount, 1.0F);
            if (lent <= most) continue;
            const double reach = 2 + frame.sections[number].behind +
                                 std::sqrt(3 * (double{spot.spread[0]} + spot.spread[1] + spot.spread[2]));
            if (length(widen(spot.centre) - widen(section.spot.centre)) > reach) continue;
            most = lent;
            if (most >= strain) lender = number;
        }
        return most_strain_at_rest * std::max(strain / most, 1.0F);
    }

    const Vector& down_;
    const Loads& loads_;
    WeighLists& lists_;
};

}  // namespace

bool find_strains(const Subject& subject, const Loads& loads, Workshop& shop) noexcept {
    const StrainFinder finder(subject, loads, shop.weigh);
    const Array<WeighLists::Member>& members = shop.weigh.members;
    return std::ranges::all_of(std::array{&StrainFinder::add_up, &StrainFinder::judge}, [&](auto stage) {
        return shop.crew.share(subject.jobs, members.size(), bays_per_thread,
                               [&](std::size_t i, Lane& /*lane*/) {
                                   (finder.*stage)(members[i]);
                                   return true;
                               });
    });
}

}  // namespace mordant::detail
