#include "src/solid/carving/debris.hpp"

#include "src/base/fail.hpp"

namespace mordant::detail {
namespace {

constexpr std::size_t hull_directions = 26;

/// The furthest vertex toward each corner, edge and side of the bounds. `hull` has room for them.
void add_hull(const Tile& whole, Array<Eigen::Vector3f>& hull) {
    const std::size_t first = hull.size();
    const Vector low = widen(to_float3(whole.low));
    const Vector size = widen(to_float3(whole.high)) - low;
    for_each_in_box({-1, -1, -1}, {3, 3, 3}, [&](const Int3& way) {
        if (way == Int3{}) return;
        const auto across = [](std::int32_t sign, double extent) { return extent == 0 ? 0 : sign / extent; };
        const Vector toward{across(way[0], size.x), across(way[1], size.y), across(way[2], size.z)};
        const Eigen::Vector3f& furthest = *std::ranges::max_element(
            whole.vertices.positions, {},
            [&](const Eigen::Vector3f& at) { return dot(widen(to_float3(at)) - low, toward); });
        const auto found = std::span{hull}.subspan(first);
        if (std::ranges::find(found, to_float3(furthest), to_float3) == found.end()) hull.push_back(furthest);
    });
}

}  // namespace

void DebrisList::clear() noexcept {
    meshes_.clear();
    submeshes_.clear();
    hulls_.clear();
    pieces_.clear();
    described_.clear();
}

void DebrisList::begin(const SolidData& solid, std::uint32_t first_tile) noexcept {
    moments_ = Moments(
        solid.lattice.in_mesh(to_vector(plus(first_node_of(solid.tiles[first_tile].key), {4, 4, 4}))));
    tiles_.clear();
}

bool DebrisList::add_tile(const SolidData& solid, std::uint32_t tile, const TileField& field,
                          std::span<Lane> lanes, const Allocator& allocator) noexcept {
    const Moments before = moments_;
    std::optional<TileBlock> counts;
    while (!(counts = mesh_tile(solid, solid.tiles[tile], field, lanes[0], &moments_))) {
        moments_ = before;
        if (!Lane::grow_alike(lanes, allocator)) return false;
    }
    std::byte* bytes = add_block(*counts, tiles_, allocator);
    if (bytes != nullptr) write_tile(solid, solid.tiles[tile], lanes[0], *counts, bytes);
    return bytes != nullptr;
}

Result<void> DebrisList::end(const SolidData& solid, double crumb_volume,
                             const Allocator& allocator) noexcept {
    const auto blocks = [&](FunctionRef<void(const TileBlock&)> visit) {
        for (std::size_t at = 0; at < tiles_.size();
             at += static_cast<std::size_t>(TileBlock::at(&tiles_[at]).size()))
            visit(TileBlock::at(&tiles_[at]));
    };
    auto counts = count_joined(solid, blocks, index_counts_, allocator);
    if (!counts) return pass(counts);
    if (counts->index_count == 0) return {};
    const std::size_t start = meshes_.size();
    std::byte* bytes = add_block(*counts, meshes_, allocator);
    if (bytes == nullptr || !submeshes_.reserve_more(index_counts_.size(), allocator) ||
        !hulls_.reserve_more(hull_directions, allocator) || !pieces_.reserve_more(1, allocator) ||
        !described_.reserve(pieces_.capacity(), allocator))
        return out_of_memory();
    write_joined(solid, blocks, *counts, index_counts_, bytes);
    const Tile whole = TileBlock::at(bytes).view(solid);

    Piece piece{moments_,
                (widen(to_float3(whole.low)) + widen(to_float3(whole.high))) * 0.5,
                {},
                submeshes_.size(),
                {hulls_.count()}};
    if (std::max(moments_.volume(), 0.0) + moments_.sheet_area() * solid.lattice.cell < crumb_volume) {
        meshes_.resize(start);
    } else {
        piece.mesh = start;
        submeshes_.resize(piece.first_submesh + index_counts_.size());
        list_submeshes(whole.draws, std::span{submeshes_}.subspan(piece.first_submesh));
        add_hull(whole, hulls_);
        piece.hull.count = hulls_.count() - piece.hull.first;
    }
    pieces_.push_back(piece);
    return {};
}

std::span<const Debris> DebrisList::describe(const SolidData& solid) noexcept {
    const double cell = solid.lattice.cell;
    for (const auto& [moments, middle, mesh, first_submesh, hull] : pieces_) {
        // Any less is lost in the rounding of the sums.
        const bool has_mass = moments.volume() > 1e-9 * cell * cell * cell;
        Eigen::Matrix3d inertia;
        for (std::size_t i = 0; i < 9; ++i) inertia.data()[i] = has_mass ? moments.inertia(i / 3, i % 3) : 0;
        described_.push_back(SolidAccess::debris(
            solid, mesh ? TileBlock::at(&meshes_[*mesh]).view(solid) : Tile{},
            std::span{submeshes_}.subspan(first_submesh, mesh ? index_counts_.size() : 0), hull.of(hulls_),
            moments.volume(), narrow(has_mass ? moments.centre() : middle), inertia));
    }
    return described_;
}

}  // namespace mordant::detail
