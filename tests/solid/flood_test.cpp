// What falls, against a flood fill of the whole lattice. That works from boxes and capsules alone: it shares
// no code with the library, and knows nothing of tiles or of what an edit touched.
#include <map>
#include <set>

#include "tests/solid/invariants.hpp"

namespace {

using namespace mordant;
using namespace support;

class FloodModel {
public:
    using Box = Eigen::AlignedBox3d;

    /// Boxes that stand on y = 0 are anchored by their bases.
    FloodModel(const std::vector<Box>& boxes, double cell) : boxes_(boxes), cell_(cell) {
        Box all;
        for (const Box& box : boxes) all.extend(box);
        origin_ = all.min() - cell * plain::Point{0.382, 0.268, 0.142};
        for (const Box& box : boxes) add_box(box);
    }

    /// One that touches no box does nothing. One below a cell is widened to a cell.
    void carve(Brush brush) {
        if (std::ranges::none_of(
                boxes_, [&](const Box& box) { return gap_between(box, brush) <= brush.radius + cell_ / 64; }))
            return;
        brush.radius = std::max(brush.radius, static_cast<float>(cell_));
        for (std::size_t node = 0; node < points_.size(); ++node) {
            const double steps = std::floor(plain::distance(brush, points_[node]) / cell_ * 256);
            field_[node] = std::min(field_[node], std::max(steps, -641.0) + 0.5);
        }
    }

    /// Returns the nodes of each piece that falls.
    std::vector<std::vector<std::size_t>> update() {
        auto pieces = loose_pieces();
        for (const std::vector<std::size_t>& piece : pieces) {
            for (const std::size_t node : piece) field_[node] = -1;
        }
        return pieces;
    }

    const std::vector<plain::Point>& points() const { return points_; }
    bool is_positive(std::size_t node) const { return field_[node] > 0; }

private:
    /// One box's share of a tetrahedron, as the hull of some weights of its nodes.
    struct Share {
        std::array<std::size_t, 4> nodes;
        std::vector<Eigen::Vector4d> hull;
        std::vector<Eigen::Vector4d> on_floor;
    };

    static double gap_between(const Box& box, const Brush& brush) {
        double gap = HUGE_VAL;
        for (int i = 0; i <= 1000; ++i)
            gap = std::min(
                gap,
                box.exteriorDistance(
                    (brush.from + (brush.to - brush.from) * (static_cast<float>(i) / 1000)).cast<double>()));
        return gap;
    }

    std::size_t node_at(const Eigen::Vector3i& at) {
        const auto [found, is_new] = numbers_.try_emplace({at.x(), at.y(), at.z()}, points_.size());
        if (is_new) {
            points_.emplace_back(origin_ + cell_ * at.cast<double>());
            field_.push_back(640.5);
        }
        return found->second;
    }

    static std::vector<Eigen::Vector4d> clipped(const std::vector<Eigen::Vector4d>& hull,
                                                const Eigen::Vector4d& heights) {
        std::vector<Eigen::Vector4d> kept;
        for (const Eigen::Vector4d& in : hull) {
            if (in.dot(heights) < 0) continue;
            kept.push_back(in);
            for (const Eigen::Vector4d& out : hull) {
                if (out.dot(heights) < 0)
                    kept.emplace_back(in + (out - in) * (in.dot(heights) / (in - out).dot(heights)));
            }
        }
        return kept;
    }

    void add_tetrahedron(const Box& box, Eigen::Vector3i at, const std::array<int, 3>& axes) {
        Share share{{node_at(at)}, {}, {}};
        for (std::size_t i = 0; i < 3; ++i)
            share.nodes[i + 1] = node_at(at += Eigen::Vector3i::Unit(axes[i]));
        Eigen::Matrix<double, 4, 3> corners;
        for (int i = 0; i < 4; ++i) {
            corners.row(i) = points_[share.nodes[static_cast<std::size_t>(i)]];
            share.hull.emplace_back(Eigen::Vector4d::Unit(i));
        }
        for (int axis = 0; axis < 3; ++axis) {
            share.hull = clipped(share.hull, corners.col(axis).array() - box.min()[axis]);
            share.hull = clipped(share.hull, box.max()[axis] - corners.col(axis).array());
        }
        for (const Eigen::Vector4d& point : share.hull) {
            if (point.dot(corners.col(1)) < 1e-9) share.on_floor.push_back(point);
        }
        if (!share.hull.empty()) shares_.push_back(std::move(share));
    }

    void add_box(const Box& box) {
        const Eigen::Vector3i low = ((box.min() - origin_) / cell_).cast<int>();
        const Eigen::Vector3i size =
            ((box.max() - origin_) / cell_).cast<int>() - low + Eigen::Vector3i::Ones();
        for (int i = 0; i < size.prod(); ++i) {
            std::array axes{0, 1, 2};
            do {
                add_tetrahedron(
                    box,
                    low + Eigen::Vector3i{i % size.x(), i / size.x() % size.y(), i / size.x() / size.y()},
                    axes);
            } while (std::ranges::next_permutation(axes).found);
        }
    }

    std::vector<std::vector<std::size_t>> loose_pieces() const {
        std::vector<std::vector<std::size_t>> joined(points_.size());
        std::vector<bool> is_anchored(points_.size());
        for (const auto& [nodes, hull, on_floor] : shares_) {
            const Eigen::Vector4d values{field_[nodes[0]], field_[nodes[1]], field_[nodes[2]],
                                         field_[nodes[3]]};
            const auto is_left = [&](const Eigen::Vector4d& point) { return point.dot(values) > 0; };
            if (std::ranges::none_of(hull, is_left)) continue;
            const std::size_t hub =
                *std::ranges::find_if(nodes, [&](std::size_t node) { return is_positive(node); });
            if (std::ranges::any_of(on_floor, is_left)) is_anchored[hub] = true;
            for (const std::size_t node : nodes) {
                if (!is_positive(node)) continue;
                joined[hub].push_back(node);
                joined[node].push_back(hub);
            }
        }
        std::vector<std::vector<std::size_t>> pieces;
        std::vector<bool> is_seen(points_.size());
        for (std::size_t start = 0; start < points_.size(); ++start) {
            if (is_seen[start] || joined[start].empty()) continue;
            std::vector piece{start};
            is_seen[start] = true;
            for (std::size_t i = 0; i != piece.size(); ++i) {
                for (const std::size_t next : joined[piece[i]]) {
                    if (!is_seen[next]) piece.push_back(next);
                    is_seen[next] = true;
                }
            }
            if (std::ranges::none_of(piece, [&](std::size_t node) { return is_anchored[node]; }))
                pieces.push_back(piece);
        }
        return pieces;
    }

    std::vector<Box> boxes_;
    double cell_;
    plain::Point origin_;
    std::map<std::array<int, 3>, std::size_t> numbers_;
    std::vector<plain::Point> points_;
    std::vector<double> field_;
    std::vector<Share> shares_;
};

/// Two posts, and beams and slabs among them, as one body.
struct Scaffold {
    Mesh mesh;
    std::vector<FloodModel::Box> boxes;

    explicit Scaffold(Random& random) {
        for (std::size_t i = 0; i < 7; i = boxes.size()) {
            Eigen::Vector3f low = random.point(1).cwiseAbs().cwiseProduct(Eigen::Vector3f{14, 20, 5});
            Eigen::Vector3f size = random.point(3).cwiseAbs() + Eigen::Vector3f::Constant(0.2F);
            size[i < 2 ? 1 : random.below(2)] += i < 2 ? 26 : 14;
            if (i > 4) size.head<2>() += Eigen::Vector2f{4, 4};
            low.y() = i < 2 ? 0 : low.y() + 3;
            const FloodModel::Box next(low.cast<double>(), (low + size).cast<double>());
            const auto meets = [&](const FloodModel::Box& other) { return other.intersects(next); };
            if (i < 2 || (i == 2 ? std::ranges::all_of(boxes, meets) : std::ranges::any_of(boxes, meets)))
                boxes.push_back(next);
            else if (i == 2 && random.chance(0.01))
                boxes.clear();
        }
        wrap_boxes();
    }

    /// Their sides' planes make a grid. A face goes wherever that has a full cell beside an empty one.
    void wrap_boxes() {
        std::array<std::vector<float>, 3> planes;
        for (int axis = 0; axis < 3; ++axis) {
            std::set<double> places{-1, 99};
            for (const FloodModel::Box& box : boxes) places.insert({box.min()[axis], box.max()[axis]});
            for (const double place : places)
                planes[static_cast<std::size_t>(axis)].push_back(static_cast<float>(place));
        }
        const auto corner = [&](const Eigen::Matrix<std::size_t, 3, 1>& at) {
            return Eigen::Vector3f{planes[0][at.x()], planes[1][at.y()], planes[2][at.z()]};
        };
        using Cell = Eigen::Matrix<std::size_t, 3, 1>;
        const auto is_full = [&](const Cell& at) {
            return holds((corner(at) + corner(at + Cell::Ones())).cast<double>() / 2);
        };
        const Cell size{planes[0].size() - 2, planes[1].size() - 2, planes[2].size() - 2};
        for (std::size_t i = 0; i < 3 * size.prod(); ++i) {
            const Cell at{i / 3 % size.x(), i / 3 / size.x() % size.y(), i / 3 / size.x() / size.y()};
            const auto unit = [&](std::size_t turn) { return Cell::Unit(static_cast<int>((i + turn) % 3)); };
            const Cell next = at + unit(0);
            if (is_full(at) == is_full(next)) continue;
            const Cell u = unit(is_full(at) ? 1 : 2);
            const Cell v = unit(is_full(at) ? 2 : 1);
            for (const Cell& point :
                 std::array<Cell, 6>{next, next + u, next + u + v, next, next + u + v, next + v}) {
                mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
                mesh.positions.push_back(corner(point));
            }
        }
    }

    bool holds(const plain::Point& point) const {
        return std::ranges::any_of(boxes, [&](const FloodModel::Box& one) { return one.contains(point); });
    }
};

void expect_same_falls(const Scaffold& scaffold, FloodModel& model, const Update& update) {
    const auto pieces = model.update();
    ASSERT_EQ(update.debris().size(), pieces.size());
    std::set<const Debris*> matched;
    for (const std::vector<std::size_t>& piece : pieces) {
        std::vector<plain::Point> inside;
        for (const std::size_t node : piece) {
            if (scaffold.holds(model.points()[node])) inside.push_back(model.points()[node]);
        }
        if (inside.empty()) continue;
        const auto same = std::ranges::find_if(update.debris(), [&](const Debris& debris) {
            const plain::Faces faces = plain::faces_of(debris.view());
            const auto has = [&](const plain::Point& point) {
                return plain::winding(faces, point) != 0 || plain::distance(faces, point) < cap_slack;
            };
            return has(inside.front()) && has(inside.back());
        });
        ASSERT_NE(same, update.debris().end());
        EXPECT_TRUE(matched.insert(&*same).second);
    }
}

TEST(SolidFlood, TheSamePiecesFallAsByBruteForce) {
    std::size_t fallen = 0;
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Scaffold scaffold(random);
        const Solid solid =
            must(Solid::build(scaffold.mesh.view(), {.cell = 1, .anchors = floor_faces(scaffold.mesh)}));
        FloodModel model(scaffold.boxes, 1);
        Carving carving = must(Carving::create(solid));
        for (int round = 0; round < 30; ++round) {
            for (std::uint32_t left = 1 + random.below(2); left != 0; --left) {
                const Brush brush = random_brush(random, scaffold.mesh, random.between(0.8, 3));
                must(carving.carve(brush));
                model.carve(brush);
            }
            const Update update = must(carving.update());
            fallen += update.debris().size();
            ASSERT_NO_FATAL_FAILURE(expect_same_falls(scaffold, model, update)) << "round " << round;
        }
        for (std::size_t node = 0; node < model.points().size(); ++node) {
            const plain::Point& point = model.points()[node];
            ASSERT_EQ(carving.contains(point.cast<float>()),
                      scaffold.holds(point) && model.is_positive(node));
        }
    }
    EXPECT_GT(fallen, 50U);
}

}  // namespace
