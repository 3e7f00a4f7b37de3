#include "tests/solid/invariants.hpp"

#include <map>
#include <set>

#include "tests/support/hosts.hpp"
#include "tests/support/topology.hpp"

namespace support {
namespace {

using namespace mordant;
using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

/// A few steps of float32, at the mesh's furthest point.
double rounding_of(const plain::Faces& faces) {
    const Eigen::AlignedBox3d box = plain::bounds(faces);
    return 0x1p-21 * std::max(box.min().cwiseAbs().maxCoeff(), box.max().cwiseAbs().maxCoeff());
}

/// The faces that have each vertex of each submesh.
class FacesByVertex {
public:
    explicit FacesByVertex(const Mesh& mesh) : mesh_(mesh) {
        std::vector<Submesh> submeshes = mesh.submeshes;
        if (submeshes.empty()) submeshes.push_back({0, static_cast<std::uint32_t>(mesh.indices.size())});
        for (std::uint32_t number = 0; number < submeshes.size(); ++number) {
            const Submesh& submesh = submeshes[number];
            for (std::uint32_t i = submesh.first_index; i < submesh.first_index + submesh.index_count; ++i)
                faces_[{number, mesh.indices[i]}].push_back(i / 3);
        }
    }

    /// Those that have all the parents of these origins.
    std::vector<std::uint32_t> holding(std::uint32_t submesh, std::initializer_list<VertexOrigin> origins) {
        std::vector<std::uint32_t> faces = faces_[{submesh, origins.begin()->parents[0]}];
        for (const VertexOrigin& origin : origins) {
            for (const std::uint32_t parent : origin.parents) {
                std::erase_if(faces, [&](std::uint32_t face) {
                    return origin.submesh != submesh ||
                           std::ranges::count(std::span{mesh_.indices}.subspan(std::size_t{3} * face, 3),
                                              parent) == 0;
                });
            }
        }
        return faces;
    }

private:
    const Mesh& mesh_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> faces_;
};

plain::Point place_of(const Mesh& source, const VertexOrigin& origin) {
    const plain::Point first = source.positions[origin.parents[0]].cast<double>();
    plain::Point place = first;
    for (std::size_t i = 1; i < 3; ++i)
        place += (source.positions[origin.parents[i]].cast<double>() - first) * origin.weights[i];
    return place;
}

AssertionResult has_true_origins(const Mesh& source, const CarvedVertices& vertices, FacesByVertex& faces,
                                 double rounding) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const VertexOrigin& origin = vertices.origins[i];
        const auto& [a, b, c] = origin.weights;
        const bool is_convex = std::min({a, b, c}) >= 0 && std::abs(a + b + c - 1) < 1e-5F;
        if (!is_convex)
            return AssertionFailure() << "vertex " << i << " has the weights " << a << ", " << b << ", " << c;
        if (faces.holding(origin.submesh, {origin}).empty())
            return AssertionFailure() << "the parents of vertex " << i << " are no face";
        const double gap = (place_of(source, origin) - vertices.positions[i].cast<double>()).norm();
        if (i < vertices.size() - vertices.cap_normals.size() && gap > rounding)
            return AssertionFailure() << "vertex " << i << " is " << gap << " from its origin";
    }
    return AssertionSuccess();
}

bool shows_a_back(const plain::Rays::Crossings& ray, double slack) {
    return !ray.empty() && std::ranges::none_of(ray, [&](const plain::Rays::Crossing& crossing) {
        return crossing.step == 1 && crossing.depth <= ray[0].depth + slack;
    });
}

/// The depths at which the carving has material, and not as much as the source.
std::vector<double> miscounted(const plain::Rays::Crossings& source, const plain::Rays::Crossings& left) {
    plain::Rays::Crossings both = source;
    both.insert(both.end(), left.begin(), left.end());
    std::ranges::sort(both);
    std::vector<double> depths;
    for (std::size_t i = 1; i < both.size(); ++i) {
        const double depth = (both[i - 1].depth + both[i].depth) / 2;
        const int winding = plain::Rays::winding(left, depth);
        if (winding != 0 && winding != plain::Rays::winding(source, depth)) depths.push_back(depth);
    }
    return depths;
}

/// Where parts overlap, each has its own caps, and between those there is some material but not all.
AssertionResult agree_along(const plain::Rays& rays, const plain::Faces& before, const plain::Faces& after,
                            const plain::Faces& caps, double cell) {
    const double rounding = rounding_of(before);
    const auto through_source = rays.cross(before);
    const auto through_carving = rays.cross(after);
    for (std::size_t ray = 0; ray < through_source.size(); ++ray) {
        const plain::Rays::Crossings& left = through_carving[ray];
        if (shows_a_back(left, 16 * rounding))
            return AssertionFailure() << "ray " << ray << " sees a back face";
        for (const double depth : miscounted(through_source[ray], left)) {
            const auto is_near = [&](const plain::Rays::Crossing& crossing) {
                return std::abs(crossing.depth - depth) < 4 * rounding;
            };
            const int winding = plain::Rays::winding(left, depth);
            const auto is_close = [&](const plain::Rays::Crossing& crossing) {
                return std::abs(crossing.depth - depth) < cap_slack * cell;
            };
            if (winding > 0 && winding < plain::Rays::winding(through_source[ray], depth) &&
                (std::ranges::any_of(left, is_close) ||
                 plain::distance(caps, rays.point(ray, depth)) < cap_slack * cell))
                continue;
            // A ray that grazes a face stays within rounding of it for a long way.
            if (std::ranges::none_of(left, is_near) &&
                plain::distance(before, rays.point(ray, depth)) > rounding)
                return AssertionFailure()
                       << "ray " << ray << " has a winding count of " << winding << " at depth " << depth
                       << ", where the source has " << plain::Rays::winding(through_source[ray], depth)
                       << ", " << plain::distance(caps, rays.point(ray, depth)) / cell << " cells from a cap";
        }
    }
    return AssertionSuccess();
}

}  // namespace

Carving carved(const Solid& solid, const Pattern& pattern, std::span<const Edit> edits,
               const Resources& resources) {
    Carving carving = must(Carving::create(solid, pattern, {.resources = resources}));
    for (const Edit& edit : edits) must(edit.apply(carving));
    must(carving.update());
    return carving;
}

Carving eroded(const Solid& solid, const Pattern& pattern, double progress) {
    return carved(solid, pattern, std::array{Edit{.kind = Edit::Kind::progress, .progress = progress}});
}

Solid solid_of(const Mesh& mesh, double cells, SolidOptions options) {
    options.cell = plain::bounds(plain::faces_of(mesh.view())).diagonal().norm() / cells;
    return must(Solid::build(mesh.view(), options));
}

plain::Faces faces_of(const Carving& carving) {
    return plain::faces_of(must(carving.to_mesh()).view());
}

plain::Faces faces_of(const Carving& carving, std::uint32_t submesh) {
    const CarvedMesh mesh = must(carving.to_mesh());
    const Submesh& part = mesh.view().submeshes[submesh];
    const plain::Faces all = plain::faces_of(mesh.view());
    return to_vector(std::span{all}.subspan(part.first_index / 3, part.index_count / 3));
}

double volume_slack(const plain::Faces& caps, double cell) {
    return plain::area(caps) * cell / 20;
}

plain::Faces colliders_of(const Carving& carving) {
    plain::Faces all;
    for (std::uint32_t tile = 0; tile < carving.solid().tile_count(); ++tile) {
        const plain::Faces own = plain::faces_of(must(carving.collider(tile)).view());
        all.insert(all.end(), own.begin(), own.end());
    }
    return all;
}

Shares::Shares(const Mesh& source, const Solid& solid) : source_(source), solid_(solid) {
    double apart = 0;
    for (const SolidPart& part : solid.parts()) apart += part.volume;
    if (apart <= solid.volume() * (1 + 1e-9)) return;
    const Eigen::AlignedBox3f all = plain::bounds(plain::faces_of(source.view())).cast<float>();
    const double at_rest = plain::volume(plain::faces_of(source.view()));
    for (std::uint32_t part = 0; part < solid.parts().size(); ++part) {
        // Loose, so that the others need not hang on it.
        Carving without = must(Carving::create(solid, {}, {.is_loose = true}));
        must(without.carve(
            {.from = all.center(), .radius = 3 * all.diagonal().norm(), .only = {std::array{part}}}));
        const std::span debris = must(without.update()).debris();
        double left = plain::volume(faces_of(without));
        for (const Debris& piece : debris) left += plain::volume(plain::faces_of(piece.view()));
        const double lost = solid.volume() - without.volume() - volume_of(debris);
        shares_.push_back(lost > 0 ? lost / (at_rest - left) : 1);
    }
}

double Shares::enclosed(const Tile& tile) const {
    const plain::Faces all = plain::faces_of({tile.vertices.positions, tile.indices});
    if (shares_.empty()) return plain::volume(all);
    FacesByVertex faces(source_);
    std::map<double, plain::Faces> by_share;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const VertexOrigin& origin = tile.vertices.origins[tile.indices[3 * i]];
        by_share[shares_[solid_.part_of(faces.holding(origin.submesh, {origin}).at(0))]].push_back(all[i]);
    }
    double sum = 0;
    for (const auto& [share, own] : by_share) sum += share * plain::volume(own);
    return sum;
}

AssertionResult is_whole(const Debris& piece, const Shares& shares) {
    if (!is_watertight(piece.view())) return AssertionFailure() << "an edge is open";
    const plain::Faces all = plain::faces_of(piece.view());
    const plain::Faces caps = to_vector(std::span{all}.last(piece.view().submeshes.back().index_count / 3));
    const double enclosed = shares.enclosed(piece.whole());
    if (std::abs(enclosed - piece.volume()) <= volume_slack(caps, shares.cell()) + 1e-5 * enclosed)
        return AssertionSuccess();
    return AssertionFailure() << "it encloses " << enclosed << ", not " << piece.volume();
}

double volume_of(std::span<const Debris> debris) {
    double sum = 0;
    for (const Debris& piece : debris) sum += piece.volume();
    return sum;
}

const Debris& largest_of(std::span<const Debris> debris) {
    if (debris.empty()) raise("nothing fell");
    return *std::ranges::max_element(debris, {}, &Debris::mass);
}

Solid standing(const Mesh& mesh, double cell, SolidOptions options) {
    const std::vector<std::uint32_t> anchors = floor_faces(mesh);
    options.cell = cell;
    options.anchors = anchors;
    return must(Solid::build(mesh.view(), options));
}

AssertionResult is_closed(const Carving& carving) {
    return is_watertight(must(carving.to_mesh()).view()) ? AssertionSuccess()
                                                         : AssertionFailure() << "an edge is open";
}

AssertionResult is_faithful(const Mesh& source, const Carving& carving) {
    const plain::Faces before = plain::faces_of(source.view());
    const double rounding = rounding_of(before);
    const CarvedMesh mesh = must(carving.to_mesh());
    FacesByVertex faces(source);
    if (auto ok = has_true_origins(source, mesh.whole().vertices, faces, rounding); !ok) return ok;

    const MeshView view = mesh.view();
    const plain::Faces after = plain::faces_of(view);
    const auto normal = [](const plain::Face& face) -> plain::Point {
        return (face[1] - face[0]).cross(face[2] - face[0]);
    };
    for (std::uint32_t submesh = 0; submesh < carving.solid().inside_submesh(); ++submesh) {
        const Submesh& part = view.submeshes[submesh];
        for (std::uint32_t i = part.first_index; i < part.first_index + part.index_count; i += 3) {
            const auto origin = [&](std::uint32_t corner) {
                return mesh.whole().vertices.origins[view.indices[i + corner]];
            };
            const plain::Face& face = after[i / 3];
            const double slack = rounding * ((face[1] - face[0]).norm() + (face[2] - face[0]).norm());
            if (std::ranges::none_of(
                    faces.holding(submesh, {origin(0), origin(1), origin(2)}), [&](std::uint32_t parent) {
                        return normal(face).dot(normal(before[parent]).normalized()) >= -slack;
                    }))
                return AssertionFailure() << "face " << i / 3 << " lies in no source face, or is turned over";
        }
    }
    return AssertionSuccess();
}

AssertionResult stays_within(const Mesh& source, const Carving& carving) {
    const plain::Faces before = plain::faces_of(source.view());
    const double rounding = rounding_of(before);
    const CarvedMesh mesh = must(carving.to_mesh());
    const CarvedVertices& vertices = mesh.whole().vertices;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const plain::Point point = vertices.positions[i].cast<double>();
        if ((place_of(source, vertices.origins[i]) - point).norm() <= rounding) continue;
        if (plain::winding(before, point) == 0 && plain::distance(before, point) > rounding)
            return AssertionFailure() << "vertex " << i << " is outside";
    }

    const plain::Faces after = plain::faces_of(mesh.view());
    const plain::Faces caps = faces_of(carving, carving.solid().inside_submesh());
    const double cell = carving.solid().cell();
    const double slack =
        rounding * plain::area(before) + 1e-6 * plain::volume(before) + volume_slack(caps, cell);
    const double enclosed = Shares(source, carving.solid()).enclosed(mesh.whole());
    if (std::abs(enclosed - carving.volume()) > slack)
        return AssertionFailure() << "it encloses " << enclosed << ", not " << carving.volume();
    for (const plain::Point& direction :
         {plain::Point{0.9, 0.5, 0.7}, {-0.6, 0.7, -0.8}, {0.3, -0.9, -0.5}}) {
        if (auto ok = agree_along({plain::bounds(before), direction, 100}, before, after, caps, cell); !ok)
            return ok;
    }
    return AssertionSuccess();
}

void expect_sound(const Mesh& source, const Carving& carving) {
    EXPECT_TRUE(is_closed(carving));
    EXPECT_TRUE(is_faithful(source, carving));
    EXPECT_TRUE(stays_within(source, carving));
}

AssertionResult has_true_colliders(const Carving& carving) {
    Mesh all;
    for (std::uint32_t number = 0; number < carving.solid().tile_count(); ++number) {
        const Collider shape = must(carving.collider(number));
        const Tile tile = carving.tile(number);
        std::set<std::array<float, 3>> places;
        for (const Eigen::Vector3f& p : shape.positions()) places.insert({p.x(), p.y(), p.z()});
        if (places.size() != shape.positions().size())
            return AssertionFailure() << "tile " << number << " is not welded";
        const plain::Faces coarse = plain::faces_of(shape.view());
        const plain::Faces drawn = plain::faces_of({tile.vertices.positions, tile.indices});
        for (const auto& [from, to] : {std::pair{&coarse, &drawn}, {&drawn, &coarse}}) {
            for (const plain::Face& face : *from) {
                const double gap = plain::distance(*to, (face[0] + face[1] + face[2]) / 3);
                if (gap > carving.solid().cell())
                    return AssertionFailure() << "tile " << number << " is " << gap << " from its collider";
            }
        }
        append(all, {to_vector(shape.positions()), to_vector(shape.indices())});
    }
    return is_watertight(all.view()) ? AssertionSuccess() : AssertionFailure() << "an edge is open";
}

void expect_shared_alike(const Mesh& mesh, const std::function<Solid()>& build, Random& random) {
    const Solid prepared = build();
    must(prepared.prepare());
    const Pattern pattern = pattern_for(random, prepared.cell());
    std::array<std::vector<Edit>, 4> plays;
    for (std::vector<Edit>& edits : plays) edits = random_edits(random, mesh, prepared.cell(), 6);
    const auto play = [&](const Solid& solid, std::size_t number) {
        Carving carving = must(Carving::create(solid, pattern, {.resources = with_threads(2)}));
        std::string seen;
        for (const Edit& edit : plays[number]) {
            must(edit.apply(carving));
            seen += plain::bytes_of(must(carving.update({.max_embers = 4})));
        }
        for (const std::string& tile : plain::bytes_of(carving)) seen += tile;
        return seen;
    };

    const Solid shared = build();
    std::array<std::string, 4> together;
    std::function<void(std::uint32_t)> task = [&](std::uint32_t number) {
        together[number] = play(shared, number);
    };
    const JobSystem jobs = with_threads(4).jobs;
    jobs.run(
        jobs.user, 4,
        [](void* context, std::uint32_t number) { (*static_cast<decltype(task)*>(context))(number); }, &task);
    for (std::size_t number = 0; number < plays.size(); ++number) {
        const std::string alone = play(build(), number);
        EXPECT_TRUE(play(prepared, number) == alone) << number;
        EXPECT_TRUE(together[number] == alone) << number;
    }
}

}  // namespace support
