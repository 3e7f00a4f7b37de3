// The polygons that a mesh has more than once, whichever way they face and however they are split.
#include <numeric>
#include <tuple>

#include "src/base/disjoint_sets.hpp"
#include "src/base/heap_sort.hpp"
#include "src/base/number_table.hpp"
#include "src/solid/shell/stages.hpp"

namespace mordant::detail {
namespace {

/// The least cosine between the normals of two neighbours in one polygon.
constexpr double flat_enough = 0.8;

/// Faces that meet in pairs, and nearly flat.
struct Panel {
    std::uint64_t outline = 0;  ///< A hash of the edges round it, in any order and direction.
    std::uint32_t sides = 0;
    std::uint32_t faces = 0;

    /// Only then does the outline say where it lies.
    bool has_no_inner_knot() const { return sides == faces + 2; }
};

class DoubleFinder {
public:
    explicit DoubleFinder(Mending& mending) : mending_(mending), shell_(mending.shell) {}

    bool run() {
        for (const Double& face : mending_.doubles) shell_.faces[face.face].duty = Duty::bounds;
        mending_.doubles.clear();
        if (!mending_.list_edges() || !is_double_.assign(shell_.source_faces, false, mending_.allocator) ||
            !find_triangles())
            return false;
        if (!mending_.doubles.empty()) mending_.edges.drop_idle(shell_);
        const std::size_t triangles = mending_.doubles.size();
        if (!join_panels() || !find_polygons()) return false;
        heap_sort(mending_.doubles);
        if (mending_.doubles.size() != triangles) mending_.edges.drop_idle(shell_);
        return true;
    }

private:
    void add(const Double& face) {
        ok_ = ok_ && mending_.doubles.append(face, mending_.allocator);
        is_double_[face.face] = true;
        if (face.copy != face.stack) shell_.faces[face.face].duty = Duty::repeats;
    }

    std::uint32_t tip_of(const EdgeUse& use) const {
        return mending_.cracks.stand_in(
            shell_.wedges[shell_.faces[use.face()].wedges[(use.corner + 2) % 3]].knot);
    }

    /// Each is found at the edge between its two lower knots.
    bool find_triangles() {
        Array<std::tuple<std::uint64_t, std::uint32_t, bool>> tips;
        mending_.edges.for_each([&](Edge edge) {
            if (edge.size() == 1) return;
            if (edge.size() == 2 && tip_of(edge[0]) != tip_of(edge[1])) return;
            tips.clear();
            for (const EdgeUse& use : edge) {
                const std::uint32_t tip = tip_of(use);
                const std::uint64_t key = 2 * std::uint64_t{tip} + (use.is_kept ? 1 : 0);
                if (tip > use.high)
                    ok_ = ok_ && tips.append({key, use.face(), use.runs_back}, mending_.allocator);
            }
            if (tips.size() < 2) return;
            heap_sort(tips);
            for (std::size_t i = 1, first = 0; i < tips.size(); ++i) {
                const auto [key, face, runs_back] = tips[i];
                const auto [first_key, stack, first_runs_back] = tips[first];
                if (key != first_key) first = i;
                if (i == first + 1) add({stack, stack, stack, false});
                if (i != first) add({stack, face, face, runs_back != first_runs_back});
            }
        });
        return ok_;
    }

    bool join_panels() {
        if (!panel_of_.assign(shell_.source_faces, 0, mending_.allocator) ||
            !normals_.assign(shell_.source_faces, {}, mending_.allocator) ||
            !panels_.assign(shell_.source_faces, {}, mending_.allocator))
            return false;
        std::iota(panel_of_.begin(), panel_of_.end(), 0U);
        parallel_for(mending_.jobs, shell_.source_faces,
                     [&](std::uint32_t face) { normals_[face] = narrow(shell_.normal(shell_.faces[face])); });
        mending_.edges.for_each([&](Edge edge) {
            if (is_within_panel(edge)) {
                unite(panel_of_, edge[0].face(), edge[1].face());
                return;
            }
            for (const EdgeUse& use : edge) {
                const std::uint64_t key =
                    scramble(2 * directed_edge(use.low, use.high) + (use.is_kept ? 1 : 0));
                panels_[use.face()].outline += scramble(key ^ key >> 32U);
                ++panels_[use.face()].sides;
            }
        });
        flatten(panel_of_);
        for (std::uint32_t face = 0; face < shell_.source_faces; ++face) {
            Panel& panel = panels_[panel_of_[face]];
            ++panel.faces;
            if (panel_of_[face] == face) continue;
            panel.outline += panels_[face].outline;
            panel.sides += panels_[face].sides;
        }
        return true;
    }

    bool is_within_panel(Edge edge) const {
        return edge.size() == 2 && edge[0].runs_back != edge[1].runs_back &&
               edge[0].is_kept == edge[1].is_kept && !is_double_[edge[0].face()] &&
               !is_double_[edge[1].face()] &&
               dot(widen(normals_[edge[0].face()]), widen(normals_[edge[1].face()])) > flat_enough;
    }

    bool find_polygons() {
        Array<std::pair<std::uint64_t, std::uint32_t>> outlines;
        for (std::uint32_t face = 0; face < shell_.source_faces; ++face) {
            if (panels_[face].faces > 1 && panels_[face].has_no_inner_knot())
                ok_ = ok_ && outlines.append({panels_[face].outline, face}, mending_.allocator);
        }
        quick_sort(outlines);
        Array<std::uint32_t> stacks;  // By panel.
        for (std::size_t i = 1, first = 0; i < outlines.size(); ++i) {
            if (outlines[i].first != outlines[first].first) first = i;
            if (i == first) continue;
            if (stacks.empty() && !stacks.assign(shell_.source_faces, no_number, mending_.allocator))
                return false;
            stacks[outlines[i].second] = stacks[outlines[first].second] = outlines[first].second;
        }
        for (std::uint32_t face = 0; face < stacks.size(); ++face) {
            const std::uint32_t copy = panel_of_[face];
            if (const std::uint32_t stack = stacks[copy]; stack != no_number)
                add({stack, copy, face, dot(widen(normals_[copy]), widen(normals_[stack])) < 0});
        }
        return ok_;
    }

    Mending& mending_;
    Shell& shell_;
    Array<bool> is_double_;  // By face, as are the next three.
    Array<Float3> normals_;
    Array<std::uint32_t> panel_of_;
    Array<Panel> panels_;
    bool ok_ = true;
};

/// The copies of one polygon.
class Stack {
public:
    Stack(Shell& shell, std::span<const Double> faces) : shell_(shell), faces_(faces) {}

    /// The copies that already face the right way are the ones that the artist saw.
    void face_one_way(bool is_reversed) const {
        const bool must_turn = !has(is_reversed);
        if (must_turn) {
            for (const Double& face : faces_) shell_.faces[face.face].turn();
        }
        for (const Double& face : faces_) shell_.faces[face.face].duty = Duty::lining;
        keep(is_reversed != must_turn);
        if (std::ranges::none_of(faces_,
                                 [&](const Double& face) { return shell_.faces[face.face].is_anchor; }))
            return;
        for (const Double& face : faces_) shell_.faces[face.face].is_anchor = true;
    }

    /// Between two modules, one of which may be inside out.
    void face_both_ways(bool may_turn) const {
        keep(false);
        keep(true);
        if (!may_turn || has(true)) return;
        for (const Double& face : faces_) {
            if (face.copy != faces_.back().copy) continue;
            shell_.faces[face.face].turn();
            shell_.faces[face.face].duty = Duty::bounds;
        }
    }

private:
    bool has(bool is_reversed) const {
        return std::ranges::find(faces_, is_reversed, &Double::is_reversed) != faces_.end();
    }

    /// A copy in another submesh is a second coat, or another object.
    void keep(bool is_reversed) const {
        const Double* kept = nullptr;
        for (const Double& face : faces_) {
            if (face.is_reversed != is_reversed) continue;
            if (kept == nullptr || submesh(face) != submesh(*kept)) kept = &face;
            shell_.faces[face.face].duty = face.copy == kept->copy ? Duty::bounds : Duty::repeats;
        }
    }

    std::uint32_t submesh(const Double& face) const { return shell_.submesh(shell_.faces[face.copy]); }

    Shell& shell_;
    std::span<const Double> faces_;
};

}  // namespace

void settle_doubles(Mending& mending, std::span<const Lie> lies, std::span<const bool> should_turn) noexcept {
    for (std::span<const Double> rest = mending.doubles; !rest.empty();) {
        const std::uint32_t first = rest[0].stack;
        const std::span faces{rest.begin(), std::ranges::upper_bound(rest, first, {}, &Double::stack)};
        rest = rest.subspan(faces.size());
        if (lies[first] == Lie::unsure) {
            for (const Double& face : faces) mending.shell.faces[face.face].duty = Duty::bounds;
        } else if (lies[first] == Lie::outer) {
            Stack(mending.shell, faces).face_one_way(should_turn[first]);
        } else {
            Stack(mending.shell, faces).face_both_ways(lies[first] == Lie::inner);
        }
    }
}

bool find_doubles(Mending& mending) noexcept {
    return DoubleFinder(mending).run();
}

}  // namespace mordant::detail
