// Finds a shell's parts and their openings, and fills those.
#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/solid/builder/junctions.hpp"
#include "src/solid/builder/span.hpp"
#include "src/solid/rings.hpp"

namespace mordant::detail {
namespace {

/// An edge that a fill must have, from the knot of its wedge to another.
struct OpenEdge {
    std::uint32_t part;
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t wedge;

    auto operator<=>(const OpenEdge&) const = default;
};

/// Kept and eroding faces that merely touch, as a door and its frame, are separate parts. They are one where
/// each leaves an edge open that the other has too.
class PartCloser {
public:
    PartCloser(Shell& shell, Array<SolidPart>& parts, const Allocator& allocator)
        : shell_(shell), parts_(parts), allocator_(allocator) {}

    bool run() {
        return count_edges() && number_parts() && list_open_edges() && study_junctions() && trace_openings();
    }

private:
    static std::uint32_t class_of(const ShellFace& face) { return face.role == Role::skin ? 1 : 0; }

    /// How many more faces of a class run along an edge from its lower knot than back, modulo 2^32.
    static std::uint64_t edge_key(std::uint32_t a, std::uint32_t b, std::uint32_t face_class) {
        return std::uint64_t{std::min(a, b)} << 33U | std::uint64_t{std::max(a, b)} << 1U | face_class;
    }
    static std::int32_t signed_count(std::uint32_t balance) { return static_cast<std::int32_t>(balance); }

    /// Calls `body(face, corner, its knot, the next knot)` while it returns true.
    template <class Body>
    bool for_each_edge(const Body& body) {
        for (const ShellFace& face : shell_.faces) {
            if (shell_.is_collapsed(face)) continue;
            const Triangle knots = shell_.knots(face);
            for (std::size_t i = 0; i < 3; ++i) {
                if (!body(face, i, knots[i], knots[(i + 1) % 3])) return false;
            }
        }
        return true;
    }

    bool count_edges() {
        if (!sets_.assign(2 * shell_.points.size(), 0, allocator_)) return false;
        std::iota(sets_.begin(), sets_.end(), 0U);
        for (const ShellFace& face : shell_.faces) {
            const Triangle knots = shell_.knots(face);
            for (const std::uint32_t knot : {knots[1], knots[2]})
                unite(sets_, 2 * knots[0] + class_of(face), 2 * knot + class_of(face));
        }
        return for_each_edge([&](const ShellFace& face, std::size_t, std::uint32_t a, std::uint32_t b) {
                   if (!balances_.reserve(1, allocator_)) return false;
                   balances_[edge_key(a, b, class_of(face))] += a < b ? 1U : ~0U;
                   return true;
               }) &&
               for_each_edge([&](const ShellFace& face, std::size_t, std::uint32_t a, std::uint32_t b) {
                   if (class_of(face) == 1) join_classes(a, b);
                   return true;
               });
    }

    void join_classes(std::uint32_t a, std::uint32_t b) {
        std::uint32_t* larger = balances_.find(edge_key(a, b, 0));
        std::uint32_t* smaller = balances_.find(edge_key(a, b, 1));
        if (larger == nullptr || *larger == 0 || *smaller == 0) return;
        unite(sets_, 2 * a, 2 * a + 1);
        // The sum goes to a class that has enough faces running its way.
        if (std::abs(signed_count(*larger)) < std::abs(signed_count(*smaller))) std::swap(larger, smaller);
        *larger += std::exchange(*smaller, 0);
    }

    bool number_parts() {
        Array<std::uint32_t> part_of_root;
        if (!part_of_root.assign(sets_.size(), no_number, allocator_)) return false;
        for (std::uint32_t number = 0; number < shell_.source_faces; ++number) {
            ShellFace& face = shell_.faces[number];
            std::uint32_t& part = part_of_root[root_in(sets_, 2 * shell_.knots(face)[0] + class_of(face))];
            if (part == no_number) {
                part = parts_.count();
                if (!parts_.append({.first_face = number}, allocator_)) return false;
            }
            face.part = part;
            ++parts_[part].face_count;
        }
        return true;
    }

    bool list_open_edges() {
        if (!for_each_edge([&](const ShellFace& face, std::size_t corner, std::uint32_t a, std::uint32_t b) {
                std::uint32_t& balance = *balances_.find(edge_key(a, b, class_of(face)));
                if (balance == 0 || (signed_count(balance) > 0) != (a < b)) return true;
                balance -= a < b ? 1U : ~0U;
                return open_.append({face.part, b, a, face.wedges[(corner + 1) % 3]}, allocator_);
            }))
            return false;
        std::ranges::sort(open_);
        return true;
    }

    bool study_junctions() {
        Array<bool> is_junction;
        for (std::size_t i = 1; i < open_.size(); ++i) {
            if (open_[i].part != open_[i - 1].part || open_[i].from != open_[i - 1].from) continue;
            if (is_junction.empty() && !is_junction.assign(shell_.points.size(), false, allocator_))
                return false;
            is_junction[open_[i].from] = true;
        }
        return is_junction.empty() || find_ways_on(shell_, is_junction, next_knots_, allocator_);
    }

    /// Brings the edge that should follow `last` to the front of those that are left at its knot. Any choice
    /// closes the part, so it looks only among the first few.
    void prefer(const OpenEdge& last, OpenEdge* left) {
        const std::uint32_t* next = next_knots_.find(directed_edge(last.from, last.to));
        const std::span few{left, std::min<std::size_t>(static_cast<std::size_t>(open_.end() - left), 32)};
        const auto found = std::ranges::find_if(few, [&](const OpenEdge& edge) {
            return next != nullptr && edge.part == last.part && edge.from == last.to && edge.to == *next;
        });
        if (found != few.end()) std::swap(*left, *found);
    }

    /// As many open edges leave each knot as reach it, so a walk always comes back to one that it has seen.
    bool trace_openings() {
        Array<std::uint32_t> taken;  // Of the edges that leave a knot, at the first of them.
        Array<std::uint32_t> place_in_path;
        Array<std::uint32_t> path;
        if (!taken.assign(open_.size(), 0, allocator_) || !path.reserve(open_.size(), allocator_) ||
            !place_in_path.assign(open_.empty() ? 0 : shell_.points.size(), no_number, allocator_))
            return false;
        const auto take_from = [&](std::uint32_t part, std::uint32_t knot,
                                   const OpenEdge* last) -> const OpenEdge* {
            OpenEdge* first = std::ranges::lower_bound(open_, OpenEdge{part, knot, 0, 0});
            std::uint32_t& count = taken[static_cast<std::size_t>(first - open_.begin())];
            OpenEdge* edge = first + count;
            if (edge == open_.end() || edge->part != part || edge->from != knot) return nullptr;
            if (last != nullptr) prefer(*last, edge);
            ++count;
            return edge;
        };
        for (const OpenEdge& start : open_) {
            for (const OpenEdge* edge = take_from(start.part, start.from, nullptr); edge != nullptr;
                 edge = take_from(start.part, edge->to, edge)) {
                place_in_path[edge->from] = path.count();
                path.push_back(edge->wedge);
                const std::uint32_t first = place_in_path[edge->to];
                if (first == no_number) continue;
                const auto loop = std::span{path}.subspan(first);
                for (const std::uint32_t wedge : loop) place_in_path[shell_.wedges[wedge].knot] = no_number;
                if (!fill(start.part, loop)) return false;
                path.resize(first);
            }
        }
        return true;
    }

    bool fill(std::uint32_t part, std::span<const std::uint32_t> wedges) {
        ++parts_[part].openings;
        const auto point = [&](std::uint32_t wedge) {
            return widen(shell_.points[shell_.wedges[wedge].knot]);
        };
        loop_.clear();
        if (!loop_.reserve(wedges.size(), allocator_) ||
            !shell_.faces.reserve_more(wedges.size(), allocator_))
            return false;
        Vector normal;
        for (const std::uint32_t wedge : wedges) {
            const Vector next = point(wedge) - point(wedges[0]);
            if (!loop_.empty()) normal = normal + cross(loop_.back(), next);
            loop_.push_back(next);
        }
        if (!fill_as_seen_along(normal)) return false;
        const bool is_warped = area_of(flat_) > 1.05 * length(normal);
        spanned_.clear();
        if (is_warped && !span_loop(loop_, spanned_, allocator_)) return false;

        const std::uint32_t first = shell_.faces.count();
        for (const auto& [a, b, c] : is_warped&& area_of(spanned_) < area_of(flat_) ? spanned_ : flat_)
            shell_.faces.push_back(
                {.wedges = {wedges[a], wedges[b], wedges[c]}, .part = part, .role = Role::fill});
        return shell_.openings.append({first, shell_.faces.count() - first}, allocator_);
    }

    bool fill_as_seen_along(const Vector& normal) {
        const Vector furthest = std::ranges::max(loop_, {}, [](const Vector& to) { return dot(to, to); });
        const Vector up = normalized(cross(normal, furthest)) * (1 / length(furthest));
        const Vector right = cross(up, normalized(normal));
        const std::uint32_t count = loop_.count();
        ring_.clear();
        flat_.clear();
        if (!ring_.reserve(count, allocator_) || !flat_.reserve(count, allocator_)) return false;
        for (std::uint32_t i = 0; i < count; ++i)
            ring_.push_back(
                {{dot(loop_[i], right), dot(loop_[i], up)}, i, (i + count - 1) % count, (i + 1) % count});
        clip_ears(ring_, 0,
                  [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) { flat_.push_back({a, b, c}); });
        return true;
    }

    /// Twice over, as a cross product has it.
    double area_of(std::span<const Triangle> triangles) const {
        double sum = 0;
        for (const auto& [a, b, c] : triangles)
            sum += length(cross(loop_[b] - loop_[a], loop_[c] - loop_[a]));
        return sum;
    }

    Shell& shell_;
    Array<SolidPart>& parts_;
    const Allocator& allocator_;
    Array<std::uint32_t> sets_;  // Of knots, once for each class.
    KeyMap balances_;
    KeyMap next_knots_;
    Array<OpenEdge> open_;
    Array<Vector> loop_;
    Array<RingPoint> ring_;
    Array<Triangle> flat_;
    Array<Triangle> spanned_;
};

}  // namespace

bool close_parts(Shell& shell, Array<SolidPart>& parts, const Allocator& allocator) noexcept {
    return PartCloser(shell, parts, allocator).run();
}

}  // namespace mordant::detail
