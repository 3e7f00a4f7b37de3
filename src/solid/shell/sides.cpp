#include "src/solid/shell/sides.hpp"

namespace mordant::detail {
namespace {

/// Each takes a pass over the loop.
constexpr std::size_t most_sides = 64;

/// A point of what is left of the loop.
struct Bend {
    std::uint32_t place;
    Vector beside;  // The normal of the face, or the side, along the edge that leaves it.
};

/// As many turns in a row as lie in one plane. It starts and ends at a turn.
struct Run {
    std::size_t first;
    std::size_t edges;
    Vector normal;  // Twice the area long.
};

class SideFinder {
public:
    SideFinder(std::span<const Vector> loop, Sides& sides, const Allocator& allocator)
        : loop_(loop), sides_(sides), allocator_(allocator) {}

    bool run(std::span<const Vector> normals) {
        const std::size_t count = loop_.size();
        if (!left_.reserve(count, allocator_) || !turns_.reserve(count, allocator_) ||
            !runs_.reserve(count, allocator_) ||
            !sides_.places.reserve(count + 2 * most_sides + 8, allocator_) ||
            !sides_.polygons.reserve(most_sides + 3, allocator_))
            return false;
        for (std::uint32_t place = 0; place < count; ++place) {
            left_.push_back({place, normals[place]});
            tolerance_ = std::max(tolerance_, length(loop_[place] - loop_[0]) * 5e-4);
        }
        while (sides_.polygons.size() < most_sides) {
            if (!list_runs()) {
                add_polygon(0, left_.size());
                return true;
            }
            const auto size = [](const Run& run) { return run.edges < 3 ? HUGE_VAL : length(run.normal); };
            const Run* least = std::ranges::min_element(runs_, {}, size);
            if (runs_.empty() || least->edges < 3) break;
            peel(*least);
        }
        if (!add_corner()) sides_.polygons.clear();
        return true;
    }

private:
    Vector point(std::size_t bend) const { return loop_[left_[bend % left_.size()].place]; }
    /// Counted on past the end of the loop.
    std::size_t bend_of(std::size_t turn) const {
        return turns_[turn % turns_.size()] + turn / turns_.size() * left_.size();
    }

    Run run_from(std::size_t first) const {
        const Vector start = point(bend_of(first));
        Run run{first, 1, {}};
        Vector widest;
        for (; run.edges + 1 < turns_.size(); ++run.edges) {
            const Vector next = point(bend_of(first + run.edges + 1)) - start;
            if (std::abs(dot(next, widest)) > tolerance_ * length(widest)) break;
            const Vector swept = cross(point(bend_of(first + run.edges)) - start, next);
            if (dot(swept, swept) > dot(widest, widest)) widest = swept;
            run.normal = run.normal + swept;
        }
        return run;
    }

    /// Such a side would only be the back of a face.
    bool is_folded(const Run& run) const {
        const Vector normal = normalized(run.normal);
        for (std::size_t bend = bend_of(run.first); bend < bend_of(run.first + run.edges); ++bend) {
            if (dot(left_[bend % left_.size()].beside, normal) < -0.9) return true;
        }
        return false;
    }

    /// Returns false if what is left is flat.
    bool list_runs() {
        turns_.clear();
        runs_.clear();
        for (std::size_t bend = 0; bend < left_.size(); ++bend) {
            const Vector before = normalized(point(bend) - point(bend + left_.size() - 1));
            if (dot(before, normalized(point(bend + 1) - point(bend))) < 0.9999) turns_.push_back(bend);
        }
        if (turns_.size() < 4) return false;
        // Two planes share one edge at most, so each run starts with the last edge of the one before.
        const std::size_t start = run_from(0).edges - 1;
        for (std::size_t first = start; first < start + turns_.size();) {
            const Run run = run_from(first);
            if (run.edges + 1 == turns_.size()) return false;
            if (!is_folded(run)) runs_.push_back(run);
            first += run.edges - 1;
        }
        return true;
    }

    void add_polygon(std::size_t first, std::size_t end) {
        sides_.polygons.push_back({sides_.places.count(), static_cast<std::uint32_t>(end - first)});
        for (; first < end; ++first) sides_.places.push_back(left_[first % left_.size()].place);
    }

    void peel(const Run& run) {
        const std::size_t first = bend_of(run.first);
        const std::size_t last = bend_of(run.first + run.edges);
        add_polygon(first, last + 1);
        std::ranges::rotate(left_, &left_[last % left_.size()]);
        left_.resize(left_.size() - (last - first) + 1);
        left_.back().beside = normalized(run.normal);
    }

    /// Of a block that has only the three sides that one can see at once.
    bool add_corner() {
        if (runs_.size() != 3) return false;
        Vector sum;
        std::array<Vector, 3> normals;
        for (std::size_t i = 0; i < 3; ++i) normals[i] = normalized(runs_[i].normal);
        for (std::size_t i = 0; i < 3; ++i) {
            if ((runs_[i].first + runs_[i].edges) % turns_.size() != runs_[(i + 1) % 3].first % turns_.size())
                return false;
            sum = sum + cross(normals[(i + 1) % 3], normals[(i + 2) % 3]) *
                            dot(normals[i], point(bend_of(runs_[i].first)));
        }
        const double determinant = dot(normals[0], cross(normals[1], normals[2]));
        if (std::abs(determinant) < 0.5) return false;
        sides_.corner = sum * (1 / determinant);
        for (const Run& run : runs_) {
            add_polygon(bend_of(run.first), bend_of(run.first + run.edges) + 1);
            sides_.places.push_back(static_cast<std::uint32_t>(loop_.size()));
            ++sides_.polygons.back().count;
        }
        return true;
    }

    std::span<const Vector> loop_;
    Sides& sides_;
    const Allocator& allocator_;
    double tolerance_ = 0;
    Array<Bend> left_;
    Array<std::size_t> turns_;  // The bends at which it does not go straight on.
    Array<Run> runs_;
};

}  // namespace

bool find_sides(std::span<const Vector> loop, std::span<const Vector> normals, Sides& sides,
                const Allocator& allocator) noexcept {
    sides.places.clear();
    sides.polygons.clear();
    sides.corner.reset();
    return SideFinder(loop, sides, allocator).run(normals);
}

}  // namespace mordant::detail
