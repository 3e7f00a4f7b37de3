#include "src/solid/support/contacts.hpp"

#include "src/base/heap_sort.hpp"
#include "src/solid/support/gap.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

Site site_at(const Vector& place) {
    Site site{};
    Int3 cell{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double at = std::clamp<double>(to_array(place)[axis], 0, brick_cells);
        cell[axis] = std::min(static_cast<std::int32_t>(at), brick_cells - 1);
        site.in_cell[axis] = static_cast<float>(at - cell[axis]);
    }
    site.cell = node_number(cell);
    return site;
}

class ContactFinder {
public:
    ContactFinder(const SolidData& solid, const Brick& brick, ContactLists& lists)
        : solid_(solid), brick_(brick), lists_(lists), first_(to_vector(first_node_of(brick.key))) {}

    /// Returns how many slots there are.
    std::optional<std::uint32_t> run(std::span<const TieEnd> ties) {
        lists_.ends.clear();
        for (const TieEnd& end : ties) {
            const std::uint32_t layer = layer_of(end.body, end.stuff);
            if (layer != no_number) add({layer, slots_, site_at(end.place)});
            ++slots_;
        }
        if (brick_.members.size() > 1 || solid_.has_fixed_faces) {
            const std::size_t others = brick_.layers.size() + std::size_t{1};
            if (!lists_.last_layers.assign(others, no_number) || !lists_.marks.assign(others * mark_words, 0))
                return {};
            for (layer_ = 0; ok_ && layer_ < brick_.layers.size(); ++layer_) {
                list_near_faces();
                for (const Patch& patch : brick_.layers[layer_].patches.of(brick_.patches))
                    add_near_faces(patch);
                for (std::uint32_t other = 0; other < brick_.layers.size(); ++other) add_inside(other);
            }
        }
        quick_sort(lists_.ends, [](const ContactEnd& end) { return vertex_key(end.layer, end.slot); });
        return ok_ ? std::optional{slots_} : std::nullopt;
    }

private:
    static constexpr std::uint32_t group_size = 16;
    static constexpr std::size_t halves = 2 * brick_cells + 1;
    static constexpr std::size_t mark_words = halves * halves * halves / 32 + 1;

    void add(const ContactEnd& end) { ok_ = ok_ && lists_.ends.append(end); }

    std::uint32_t layer_of(std::uint32_t body, Stuff stuff) const {
        const Member* member = brick_.member(body);
        for (std::uint32_t i = 0; member != nullptr && i < member->layers.count; ++i) {
            if (brick_.layers[member->layers.first + i].stuff == stuff) return member->layers.first + i;
        }
        return no_number;
    }

    /// The word and the bit for a place's contact with another layer.
    std::pair<std::uint32_t*, std::uint32_t> mark_of(std::uint32_t other, const Place& at) {
        std::uint32_t* words = &lists_.marks[other * mark_words];
        if (std::exchange(lists_.last_layers[other], layer_) != layer_) std::fill_n(words, mark_words, 0U);
        const auto half = [](float along) { return static_cast<std::size_t>(2 * along); };
        const std::size_t bit = (half(at.z) * halves + half(at.y)) * halves + half(at.x);
        return {&words[bit / 32], 1U << bit % 32};
    }

    /// `find()` gives the place in the other layer, if there is one.
    template <class Find>
    void try_contact(const Place& at, std::uint32_t other, const Find& find) {
        const auto [word, bit] = mark_of(other, at);
        if ((*word & bit) != 0) return;
        const std::optional<Vector> there = find();
        if (!there) return;
        *word |= bit;
        const bool is_kept = other == brick_.layers.size();
        add({layer_, is_kept ? ContactEnd::held : slots_++, site_at(at.wide())});
        if (!is_kept) add({other, slots_++, site_at(*there)});
    }

    Corners corners_of(std::uint32_t face) const {
        Corners corners = solid_.shell.corners(solid_.shell.faces[face]);
        for (Float3& corner : corners) corner = narrow(solid_.lattice.in_cells(widen(corner)) - first_);
        return corners;
    }

    void add_near_face(const Patch& patch, const NearFace& face) {
        const Corners& corners = face.corners;
        const std::uint32_t other = face.layer;
        if (distance_between(face.box, {to_float3(patch.box.low), to_float3(patch.box.high)}) > touch_gap)
            return;
        if (lists_.places.empty()) {
            for (const Site& site : patch.sites.of(brick_.sites)) lists_.places.add(place_of(site));
        }
        lists_.near_places.clear();
        for (const Place& at : lists_.places)
            lists_.near_places.add_if(at, std::abs(dot(at, face.normal) - face.level) <= touch_gap);
        for (const Place& at : lists_.near_places) {
            if (squared_distance(face.box, at.wide()) > touch_gap * touch_gap) continue;
            try_contact(at, other, [&] {
                const Touch touch = *PointProbe{at.wide()}(corners);
                return touch.distance <= touch_gap ? std::optional{place_on(corners, touch.weights)}
                                                   : std::nullopt;
            });
        }
        // A kept face has no sites of its own, and its corner may come between the patch's.
        for (std::size_t i = 0; other == brick_.layers.size() && i < 3; ++i) {
            const Corners own = corners_of(patch.face);
            const Touch touch = *PointProbe{widen(corners[i])}(own);
            const Vector at = place_on(own, touch.weights);
            if (touch.distance <= touch_gap && std::ranges::min(to_array(at)) >= 0 &&
                std::ranges::max(to_array(at)) <= brick_cells)
                try_contact(to_place(narrow(at)), other, [&] { return std::optional{at}; });
        }
    }

    /// Those of other bodies, round the layer. They come as the tree has them, so each few lie close
    /// together.
    void list_near_faces() {
        const std::span patches = brick_.layers[layer_].patches.of(brick_.patches);
        clear_all(lists_.faces, lists_.groups);
        if (patches.empty()) return;
        PlaceBox all = patches[0].box;
        for (const Patch& patch : patches) {
            all.include(patch.box.low);
            all.include(patch.box.high);
        }
        const Vector more{touch_gap, touch_gap, touch_gap};
        const Bounds round{narrow(first_ + all.low.wide() - more), narrow(first_ + all.high.wide() + more)};
        solid_.face_tree.for_each_in(round, [&](std::uint32_t number) {
            const ShellFace& face = solid_.shell.faces[number];
            if (face.duty == Duty::repeats || (erodes(face.role) && face.body == brick_.layers[layer_].body))
                return;
            const std::uint32_t other =
                erodes(face.role) ? layer_of(face.body, stuff_of(face.role)) : brick_.layers.size();
            if (other == no_number) return;
            const Corners corners = corners_of(number);
            const Place normal = to_place(narrow(normalized(area_normal(corners))));
            ok_ = ok_ &&
                  (lists_.faces.size() % group_size != 0 || lists_.groups.append(bounds_of(corners))) &&
                  lists_.faces.append(
                      {corners, bounds_of(corners), normal, dot(normal, to_place(corners[0])), other});
            for (std::size_t i = 0; ok_ && i < 3; ++i) include(lists_.groups.back(), corners[i]);
        });
    }

    void add_near_faces(const Patch& patch) {
        clear_all(lists_.places, lists_.near_places);
        ok_ = ok_ && all_fit(patch.sites.count, lists_.places, lists_.near_places);
        const auto is_near = [&](const Bounds& box) {
            const Place below = patch.box.low - to_place(box.high);
            const Place above = to_place(box.low) - patch.box.high;
            return std::max({below.x, below.y, below.z, above.x, above.y, above.z}) <= touch_gap;
        };
        for (std::uint32_t group = 0; ok_ && group < lists_.groups.size(); ++group) {
            if (!is_near(lists_.groups[group])) continue;
            for (std::uint32_t i = group * group_size;
                 i < std::min((group + 1) * group_size, lists_.faces.size()); ++i) {
                if (is_near(lists_.faces[i].box)) add_near_face(patch, lists_.faces[i]);
            }
        }
    }

    /// The sites in tetrahedra whose nodes are all inside another layer.
    void add_inside(std::uint32_t other) {
        const Layer& round = brick_.layers[other];
        const Layer& own = brick_.layers[layer_];
        if (!round.has_volume() || round.body == own.body) return;
        const Bounds box{narrow(to_vector(round.low)),
                         narrow(to_vector(plus(round.low, minus(round.size, {1, 1, 1}))))};
        for (const Patch& patch : own.patches.of(brick_.patches)) {
            if (distance_between(box, {narrow(patch.box.low.wide()), narrow(patch.box.high.wide())}) > 0)
                continue;
            for (const Site& site : patch.sites.of(brick_.sites)) {
                const Place at = place_of(site);
                if (squared_distance(box, at.wide()) > 0) continue;
                try_contact(at, other, [&] {
                    bool is_inside = true;
                    for_each_node(site, [&](std::uint16_t node, float /*weight*/) {
                        is_inside = is_inside && brick_.is_inside(round, node);
                    });
                    return is_inside ? std::optional{at.wide()} : std::nullopt;
                });
            }
        }
    }

    const SolidData& solid_;
    const Brick& brick_;
    ContactLists& lists_;
    Vector first_;
    std::uint32_t layer_ = 0;
    std::uint32_t slots_ = 0;
    bool ok_ = true;
};

}  // namespace

std::optional<std::size_t> Contacts::make(const SolidData& solid, std::uint32_t key, Lane& lane,
                                          Shelf& shelf) noexcept {
    const Stretch ties = solid.ties->in_brick(key);
    const auto slots =
        ContactFinder(solid, *solid.bricks.find(key), lane.contacts).run(ties.of(solid.ties->ends));
    if (!slots) return {};
    return shelf.put<Contacts>(lane, [&](Contacts& contacts, const auto& add) {
        contacts.ties = ties;
        contacts.slot_count = *slots;
        add(contacts.ends, lane.contacts.ends);
    });
}

}  // namespace mordant::detail
