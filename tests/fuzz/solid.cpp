// Any mesh and any edits give a named error, or tiles that are whole, closed if the mesh was, and the same
// however they were reached.
#include <set>

#include "tests/fuzz/input.hpp"
#include "tests/support/plain_solid.hpp"
#include "tests/support/topology.hpp"

using namespace mordant;
using fuzz::require;

namespace {

/// Random faces are almost never closed, so each gets a fourth corner and three more faces.
std::vector<std::uint32_t> as_tetrahedra(const Indices& indices) {
    std::vector<std::uint32_t> closed;
    for (std::size_t i = 0; i + 3 < indices.count; i += 4) {
        for (const std::size_t corner : {0U, 2U, 1U, 0U, 1U, 3U, 1U, 2U, 3U, 2U, 0U, 3U})
            closed.push_back(indices[i + corner]);
    }
    return closed;
}

/// Sheets have no caps. And a face with a reversed twin closes nothing: the two are one side of something.
bool has_inside(const Solid& solid, const MeshView& mesh) {
    if (std::ranges::count(solid.parts(), SolidPart::Kind::sheet, &SolidPart::kind) != 0) return false;
    const auto is_plain = [&](const SolidPart& part) {
        return part.openings == 0 && std::abs(part.volume) > 1e-9 * std::pow(solid.cell(), 3);
    };
    if (std::ranges::all_of(solid.parts(), is_plain)) return true;
    std::set<std::set<std::array<double, 3>>> seen;
    return std::ranges::all_of(plain::faces_of(mesh), [&](const plain::Face& face) {
        std::set<std::array<double, 3>> corners;
        for (const plain::Point& corner : face) corners.insert({corner.x(), corner.y(), corner.z()});
        return corners.size() < 3 || seen.insert(corners).second;
    });
}

void check_tile(const Solid& solid, const Tile& tile) {
    const CarvedVertices& vertices = tile.vertices;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        require(vertices.positions[i].allFinite() && vertices.rim_distances[i] >= 0);
        const auto& [submesh, parents, weights] = vertices.origins[i];
        require(submesh < solid.inside_submesh() &&
                std::abs(weights[0] + weights[1] + weights[2] - 1) < 1e-4F);
    }
    for (const Eigen::Vector3f& normal : vertices.cap_normals) require(normal.allFinite());
    for (const std::uint32_t index : tile.indices) require(index < vertices.size());
    std::uint32_t next = 0;
    for (const DrawRange& draw : tile.draws) {
        require(draw.first_index == next && draw.submesh < solid.inside_submesh() + solid.inside_count());
        next += draw.index_count;
    }
    require(next == tile.indices.size());
    std::vector<Eigen::Vector3f> inside(vertices.size());
    require(vertices.write(std::array{Channel::depth(0)}, std::as_writable_bytes(std::span{inside}), 12)
                .has_value());
    for (const Eigen::Vector3f& values : inside) require(values.x() >= 0);
}

void check_update(const Solid& solid, const Update& update, bool is_closed) {
    check_tile(solid, {update.embers().points});
    for (const Debris& piece : update.debris()) {
        check_tile(solid, piece.whole());
        require(std::isfinite(piece.volume()) && piece.centre().allFinite() && piece.inertia().allFinite());
        require(piece.mass() > 0 && (piece.inertia().diagonal().array() > 0).all());
        require(!is_closed || support::is_watertight(piece.view()));
    }
    if (update.debris().empty()) return;
    const Carving piece = update.debris().back().carving().value();
    require(!is_closed || support::is_watertight(piece.to_mesh().value().view()));
    require(plain::bytes_of(Carving::load(solid, piece.save().value()).value()) == plain::bytes_of(piece));
    const RigidShape shape = piece.rigid_shape().value();
    require(shape.mass() > 0 && !shape.hulls().empty());
}

void check_colliders(const Carving& carving) {
    std::vector<Eigen::Vector3f> drawn;
    std::vector<Eigen::Vector3f> coarse;
    for (std::uint32_t number = 0; number < carving.solid().tile_count(); ++number) {
        const Tile tile = carving.tile(number);
        const Collider shape = carving.collider(number).value();
        for (const std::uint32_t index : tile.indices) drawn.push_back(tile.vertices.positions[index]);
        for (const std::uint32_t index : shape.indices()) coarse.push_back(shape.positions()[index]);
    }
    require(!support::is_watertight({drawn, Indices::unindexed(drawn.size())}) ||
            support::is_watertight({coarse, Indices::unindexed(coarse.size())}));
}

void ask(const Carving& carving, fuzz::Input& in) {
    const Eigen::Vector3f point = in.point();
    carving.contains(point);
    for (const auto& hit : {carving.raycast({point, in.point()}), carving.nearest(point)})
        require(!hit || !*hit ||
                ((*hit)->position.allFinite() && (*hit)->normal.allFinite() && (*hit)->distance >= 0));
}

Matter any_matter(fuzz::Input& in) {
    const auto size = [&](std::uint32_t endless) {
        if (in.rarely()) return in.number();
        return in.below(4) < endless ? HUGE_VAL : std::exp2(in.below(16) - 5.0);
    };
    return {in.flag() ? 1 : size(1), size(0), size(1), in.mostly(in.below(3))};
}

Result<Solid> build(fuzz::Input& in, const MeshView& mesh, std::span<const Matter> matter,
                    bool& has_anchors) {
    const std::array kept{in.mostly(in.below(std::max<std::size_t>(mesh.submeshes.size(), 1)))};
    const std::array choices{PartChoice{in.below(8), static_cast<SolidPart::Kind>(in.mostly(in.below(3)))}};
    const std::array anchors{in.below(4), in.below(4)};
    const SolidOptions coarsest{
        .cell = 1e300,
        .kept_submeshes = std::span{kept}.first(in.below(4) / 3),
        .choices = std::span{choices}.first(in.below(4) / 3),
        .anchors = std::span{anchors}.first(in.flag() ? 2 : 0),
        .matter = matter.first(std::min(matter.size(), std::max<std::size_t>(mesh.submeshes.size(), 1)))};
    has_anchors = !coarsest.anchors.empty();
    // As a share of the diagonal, so that the lattice is small at any scale.
    return Solid::build(mesh, coarsest).and_then([&](const Solid& one_cell) {
        SolidOptions options = coarsest;
        options.cell = one_cell.cell() / (1 + in.below(64) / 4.0);
        return Solid::build(mesh, options);
    });
}

/// Each update of a collapse takes something, so it ends.
void settle(Carving& carving, bool is_closed) {
    for (int updates = 0; carving.is_collapsing(); ++updates) {
        require(updates < 2000 && carving.greatest_strain().value > 1);
        check_update(carving.solid(), carving.update().value(), is_closed);
    }
    require(carving.greatest_strain().value <= 1 && carving.greatest_strain().position.allFinite());
}

void play(fuzz::Input in, std::span<const Matter> matter) {
    const bool is_closed = in.flag();
    fuzz::Mesh mesh(in);
    const std::vector<std::uint32_t> tetrahedra = as_tetrahedra(mesh.view.indices);
    const auto half = static_cast<std::uint32_t>(tetrahedra.size() / 2);
    const std::array halves{Submesh{0, half}, Submesh{half, half}};
    if (is_closed) mesh.view = {mesh.view.positions, tetrahedra, halves, mesh.view.winding};
    bool has_anchors = false;
    const auto solid = build(in, mesh.view, matter, has_anchors);
    if (!solid) {
        require(!solid.error().message.empty());
        return;
    }

    const bool stays_closed = is_closed && has_inside(*solid, mesh.view);
    const std::array sources{in.source()};
    const Pattern pattern{
        .noise_scale = in.share(), .bias = in.point() / 10, .sources = std::span{sources}.first(in.below(2))};
    const CarvingOptions options{.through_material = in.flag(), .is_loose = in.below(4) == 3};
    bool may_fall = has_anchors || options.is_loose;
    auto stepwise = Carving::create(*solid, pattern, options);
    auto at_once = Carving::create(*solid, pattern, options);
    if (!stepwise) return;
    for (std::uint32_t left = 1 + in.below(5); left != 0; --left) {
        const std::uint32_t kind = in.below(4);
        const double progress = in.share();
        const auto edit = in.edit();
        if (kind == 0) {
            require(stepwise->set_progress(progress).has_value() ==
                    at_once->set_progress(progress).has_value());
        } else if (kind == 3) {
            const std::array matrices{
                Transform(Eigen::Translation3f(in.point()) * Eigen::Scaling(1 + in.single()))};
            const std::array skins{SkinWeights{}};
            const auto sent = edit(*stepwise, SolidPose{skins, matrices});
            require(!sent || at_once->apply(*sent));
        } else {
            require(edit(*stepwise).has_value() == edit(*at_once).has_value());
        }
        const std::uint64_t before = stepwise->hash();
        check_update(*solid, stepwise->update({.max_embers = 5}).value(), stays_closed);
        if (left % 2 == 1) settle(*stepwise, stays_closed);
        may_fall = may_fall || stepwise->hash() != before;
        require(stepwise->batch().has_value());
        (void)stepwise->batch(std::array{0U});
    }
    // A fall counts as damage, so there the other way to the same state is a snapshot.
    if (may_fall) at_once = Carving::load(*solid, stepwise->save().value());
    ask(*stepwise, in);
    require(at_once->update().has_value() &&
            at_once->greatest_strain().value == stepwise->greatest_strain().value);
    require(plain::bytes_of(*stepwise) == plain::bytes_of(*at_once));
    for (std::uint32_t tile = 0; tile < solid->tile_count(); ++tile) check_tile(*solid, stepwise->tile(tile));

    const auto whole = stepwise->to_mesh();
    require(whole && std::isfinite(stepwise->volume()));
    if (stays_closed) require(support::is_watertight(whole->view()));
    check_colliders(*stepwise);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    play({data, size}, {});
    // The rest is read from the end, so the start is free to say what matter it is played with again.
    fuzz::Input start(data, std::min<std::size_t>(size, 32));
    if (start.flag()) play({data, size}, std::array{any_matter(start), any_matter(start), any_matter(start)});
    return 0;
}
