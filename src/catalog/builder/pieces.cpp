// Finds what erosion cuts off by playing it backward. Faces come back from the last to the first, and join
// into loose clusters. When a face ties a cluster to something held, then going forward it cuts that cluster.
#include <algorithm>
#include <memory>

#include "src/base/memory.hpp"
#include "src/base/parallel.hpp"
#include "src/base/prefetch.hpp"
#include "src/catalog/builder/stages.hpp"

namespace mordant::detail {
namespace {

constexpr std::uint32_t no_knot = ~0U;

constexpr std::uint32_t held_flag = 1U << 31U;

/// A union-find node. Held clusters never merge, so a root goes on naming its piece.
struct Knot {
    std::uint32_t parent;
    std::uint32_t count;  ///< At a root: the faces that came back loose, plus `held_flag` once it is held.
};

struct CuttingFace {
    std::uint32_t slot;  ///< Of the face that cuts.
    std::uint32_t root;
};

class Clusters {
public:
    bool reserve(std::uint32_t knot_count, const Allocator& allocator) {
        if (!allocate(knots, knot_count, allocator) || !allocate(cuts, knot_count, allocator)) return false;
        for (std::uint32_t i = 0; i < knot_count; ++i) knots[i] = {i, 0};
        return true;
    }

    /// Nearly every knot is within two steps of its root, and those are taken without asking.
    std::uint32_t root_of(std::uint32_t knot) {
        std::uint32_t root = knots[knots[knot].parent].parent;
        while (knots[root].parent != root) root = knots[root].parent = knots[knots[root].parent].parent;
        return knots[knot].parent = root;
    }

    /// Brings a face back. Returns a knot of its cluster if it is loose, and otherwise `no_knot`. The tests
    /// within each case are arithmetic, since no processor can predict them.
    std::uint32_t add(const Triangle& corners, std::uint32_t slot, bool holds) {
        const Triangle roots{root_of(corners[0]), root_of(corners[1]), root_of(corners[2])};
        const Triangle counts{knots[roots[0]].count, knots[roots[1]].count, knots[roots[2]].count};
        if (holds || (counts[0] | counts[1] | counts[2]) >= held_flag) {
            if (std::min({counts[0] - 1, counts[1] - 1, counts[2] - 1}) < held_flag - 1)
                note_cuts(roots, slot);
            for (std::size_t i = 0; i < 3; ++i) knots[roots[i]].count = counts[i] | held_flag;
            return no_knot;
        }
        const auto sized = [&](std::size_t i) { return std::uint64_t{counts[i]} << 32U | roots[i]; };
        const auto largest = static_cast<std::uint32_t>(std::max({sized(0), sized(1), sized(2)}));
        const auto differs = [&](std::size_t a, std::size_t b) { return roots[a] != roots[b] ? 1U : 0U; };
        for (const std::uint32_t root : roots) knots[root].parent = largest;
        knots[largest].count =
            1 + counts[0] + counts[1] * differs(0, 1) + counts[2] * (differs(0, 2) & differs(1, 2));
        return largest;
    }

    void note_cuts(const Triangle& roots, std::uint32_t slot) {
        for (const std::uint32_t root : roots) {
            if (knots[root].count != 0 && knots[root].count < held_flag) cuts[cut_count++] = {slot, root};
            knots[root].count |= held_flag;
        }
    }

    Buffer<Knot> knots;
    Buffer<CuttingFace> cuts;  ///< From the last to happen to the first.
    std::uint32_t cut_count = 0;
};

/// In linear time. `marks` is scratch, with one for each number that there could be.
std::span<const std::uint32_t> sort_distinct(std::span<std::uint32_t> numbers,
                                             std::span<std::uint32_t> marks) {
    if (numbers.empty()) return numbers;
    std::ranges::fill(marks, 0);
    for (const std::uint32_t number : numbers) marks[number] = 1;
    for (std::uint32_t number = 0, found = 0; found < numbers.size(); found += marks[number++])
        numbers[found] = number;
    return numbers;
}

}  // namespace

Result<Falls> cut_pieces(const Timeline& timeline, const Topology& topology, const Past& past,
                         std::uint32_t first_held, const PieceScratch& scratch,
                         const Resources& resources) noexcept {
    const Allocator& allocator = resources.allocator;
    const auto [cluster_of, corners, faces, ranks] = scratch;
    const auto face_count = static_cast<std::uint32_t>(timeline.faces.size());
    const std::uint32_t first = past.gone;
    Clusters clusters;
    if (!clusters.reserve(topology.knot_count, allocator)) return out_of_memory();

    parallel_blocks(resources.jobs, face_count - first, [&](std::uint32_t start, std::uint32_t count) {
        for (std::uint32_t slot = first + start; slot < first + start + count; ++slot)
            scratch.corners[slot] = topology.knots[timeline.faces[slot]];
    });
    const std::uint32_t prefetched = face_count > cached_faces ? first + 16 : face_count;
    for (std::uint32_t slot = face_count; slot-- > first;) {
        if (slot >= prefetched) {
            for (const std::uint32_t knot : corners[slot - 16]) prefetch(&clusters.knots[knot]);
        }
        cluster_of[slot] = clusters.add(corners[slot], slot, slot >= first_held);
    }

    const std::span<const Piece> inherited =
        past.catalog == nullptr ? std::span<const Piece>{} : past.catalog->falls.pieces_in(0, first);
    Falls falls;
    if (!allocate(falls.pieces, inherited.size() + clusters.cut_count, allocator)) return out_of_memory();
    Piece* piece = std::ranges::uninitialized_copy(inherited, falls.pieces).out;
    std::copy_n(timeline.faces.data() + first, first_held - first, faces.data() + first);
    std::copy_n(timeline.ranks.data() + first, first_held - first, ranks.data() + first);

    // A piece's faces all follow its cut, so its room is set aside before any of them is met. From then on
    // its root's count is the next free slot there.
    std::uint32_t next = first;
    std::uint32_t loose_count = 0;  // Their numbers take over the start of `cluster_of`, which has been read.
    for (std::uint32_t slot = first, cuts_left = clusters.cut_count; slot < first_held; ++slot) {
        if (cluster_of[slot] != no_knot) {
            Knot& root = clusters.knots[clusters.root_of(cluster_of[slot])];
            if (root.count >= held_flag) {
                timeline.faces[root.count++ - held_flag] = faces[slot];
                continue;
            }
            cluster_of[loose_count++] = faces[slot];
        }
        timeline.faces[next] = faces[slot];
        timeline.ranks[next++] = ranks[slot];
        for (; cuts_left != 0 && clusters.cuts[cuts_left - 1].slot == slot; --cuts_left) {
            Knot& root = clusters.knots[clusters.cuts[cuts_left - 1].root];
            const std::uint32_t count = root.count - held_flag;
            std::construct_at(piece++, Piece{.first_slot = next, .face_count = count});
            std::fill_n(&timeline.ranks[next], count, ranks[slot]);
            root.count = held_flag + next;
            next += count;
        }
    }
    // A hit does not see the faces that are gone, but it changes no connection.
    const std::span<const std::uint32_t> unreached =
        past.catalog != nullptr ? std::span<const std::uint32_t>{past.catalog->falls.unreached}
                                : sort_distinct(cluster_of.first(loose_count), faces);
    if (!allocate(falls.unreached, unreached.size(), allocator)) return out_of_memory();
    std::ranges::copy(unreached, falls.unreached.begin());
    return falls;
}

void measure_pieces(std::span<Piece> pieces, std::uint32_t first, std::span<const std::uint32_t> faces,
                    std::span<const double> areas, std::span<const Eigen::Vector3f> centroids) noexcept {
    for (Piece& piece : pieces) {
        if (piece.first_slot < first) continue;
        double area = 0;
        Vector weighted;
        Vector plain;
        for (std::uint32_t slot = piece.first_slot; slot < piece.first_slot + piece.face_count; ++slot) {
            const double weight = areas[faces[slot]];
            const Vector centroid = widen(to_float3(centroids[slot]));
            area += weight;
            weighted = weighted + centroid * weight;
            plain = plain + centroid;
        }
        piece.centre = to_eigen(narrow(area == 0 ? plain * (1.0 / piece.face_count) : weighted * (1 / area)));
        piece.area = static_cast<float>(area);
    }
}

}  // namespace mordant::detail
