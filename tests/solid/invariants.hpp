// What holds for every carving of a closed mesh, checked by brute force.
#pragma once

#include <functional>

#include "tests/support/checks.hpp"
#include "tests/support/plain_solid.hpp"
#include "tests/support/shapes.hpp"

namespace support {

/// Updated.
mordant::Carving carved(const mordant::Solid& solid, const mordant::Pattern& pattern,
                        std::span<const Edit> edits, const mordant::Resources& resources = {});
mordant::Carving eroded(const mordant::Solid& solid, const mordant::Pattern& pattern, double progress);

/// With `cells` along the mesh's diagonal.
mordant::Solid solid_of(const Mesh& mesh, double cells, mordant::SolidOptions options = {});

plain::Faces faces_of(const mordant::Carving& carving);
plain::Faces faces_of(const mordant::Carving& carving, std::uint32_t submesh);

plain::Faces colliders_of(const mordant::Carving& carving);

/// In cells: how far a cap that is drawn may lie from where the material ends.
inline constexpr double cap_slack = 0.25;

/// By how much the volume that is drawn may differ from the exact one. On the whole, caps are within a
/// twentieth of a cell.
double volume_slack(const plain::Faces& caps, double cell);

/// Where parts overlap, only a share of each one's volume counts. This finds them by carving each away.
class Shares {
public:
    Shares(const Mesh& source, const mordant::Solid& solid);

    /// What closed triangles of that solid enclose, with each part at its share.
    double enclosed(const mordant::Tile& tile) const;
    double cell() const { return solid_.cell(); }

private:
    const Mesh& source_;
    mordant::Solid solid_;
    std::vector<double> shares_;  // By part. Empty if none overlap.
};

/// Whether a piece is closed, and its faces enclose the volume that it reports.
testing::AssertionResult is_whole(const mordant::Debris& piece, const Shares& shares);

double volume_of(std::span<const mordant::Debris> debris);
const mordant::Debris& largest_of(std::span<const mordant::Debris> debris);

/// On the faces that lie flat at its very bottom.
mordant::Solid standing(const Mesh& mesh, double cell, mordant::SolidOptions options = {});

testing::AssertionResult is_closed(const mordant::Carving& carving);

/// Each outer face lies in a source face of its submesh and faces its way, and each origin is a place on one.
testing::AssertionResult is_faithful(const Mesh& source, const mordant::Carving& carving);

/// No vertex is outside the source, and along any ray the carving has no material that the source lacks and
/// shows no back of a face. Its faces enclose the volume that it reports.
testing::AssertionResult stays_within(const Mesh& source, const mordant::Carving& carving);

/// All three.
void expect_sound(const Mesh& source, const mordant::Carving& carving);

/// Each is welded, all together are closed, and they and the drawing are within a cell of each other.
testing::AssertionResult has_true_colliders(const mordant::Carving& carving);

/// Edits give the same on a new solid, on one that is prepared, and on one that other threads are cutting.
void expect_shared_alike(const Mesh& mesh, const std::function<mordant::Solid()>& build, Random& random);

}  // namespace support
