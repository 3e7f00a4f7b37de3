#include "src/solid/support/debris.hpp"

#include "src/base/fail.hpp"
#include "src/solid/support/moments.hpp"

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

struct Measures {
    double volume = 0;  ///< Of the exact surface.
    double sheet_area = 0;
    Moments drawn;
};

Measures measure_blocks(const SolidData& solid, ForEachBlock blocks, const Vector& middle) {
    Measures measures{.drawn = Moments(middle)};
    const bool turns = solid.winding == Winding::clockwise;
    blocks([&](const TileBlock& block) {
        measures.volume += block.volume;
        const Tile tile = block.view(solid);
        for (const TileRun& run : block.runs()) {
            for (std::uint32_t i = 0; i < run.indices.count; i += 3) {
                const auto corner = [&](std::uint32_t at) {
                    return to_float3(tile.vertices.positions[tile.indices[run.indices.first + i + at]]);
                };
                const Corners face{corner(0), corner(turns ? 2 : 1), corner(turns ? 1 : 2)};
                if (i < run.enclosing)
                    measures.drawn.add(face);
                else
                    measures.sheet_area += length(area_normal(face)) / 2;
            }
        }
    });
    measures.volume *= solid.lattice.cell * solid.lattice.cell * solid.lattice.cell;
    return measures;
}

}  // namespace

void DebrisList::clear() noexcept {
    meshes_.clear();
    submeshes_.clear();
    hulls_.clear();
    falls_.clear();
    described_.clear();
}

Result<void> DebrisList::add(const SolidData& solid, ForEachBlock blocks, double crumb_volume,
                             const Allocator& allocator) noexcept {
    auto counts = count_joined(solid, blocks, index_counts_, allocator);
    if (!counts) return pass(counts);
    if (counts->index_count == 0) return {};
    const std::size_t start = meshes_.size();
    std::byte* bytes = add_block(*counts, meshes_, allocator);
    if (bytes == nullptr || !submeshes_.reserve_more(index_counts_.size(), allocator) ||
        !hulls_.reserve_more(hull_directions, allocator) || !falls_.reserve_more(1, allocator) ||
        !described_.reserve(falls_.capacity(), allocator))
        return out_of_memory();
    write_joined(solid, blocks, *counts, index_counts_, bytes);
    const Tile whole = TileBlock::at(bytes).view(solid);

    const Vector middle = (widen(to_float3(whole.low)) + widen(to_float3(whole.high))) * 0.5;
    const auto [volume, sheet_area, drawn] = measure_blocks(solid, blocks, middle);
    Fall fall{volume, narrow(middle), {}, {}, submeshes_.size(), {hulls_.count()}};
    const double cell = solid.lattice.cell;
    // Any less is lost in the rounding of the sums.
    if (std::min(volume, drawn.volume()) > 1e-9 * cell * cell * cell) {
        fall.centre = narrow(drawn.centre());
        for (std::size_t i = 0; i < 9; ++i)
            fall.inertia[i] = drawn.inertia(i / 3, i % 3) * (volume / drawn.volume());
    }
    if (std::max(volume, 0.0) + sheet_area * cell < crumb_volume) {
        meshes_.resize(start);
    } else {
        fall.mesh = start;
        submeshes_.resize(fall.first_submesh + index_counts_.size());
        list_submeshes(whole.draws, std::span{submeshes_}.subspan(fall.first_submesh));
        add_hull(whole, hulls_);
        fall.hull.count = hulls_.count() - fall.hull.first;
    }
    falls_.push_back(fall);
    return {};
}

std::span<const Debris> DebrisList::describe(const SolidData& solid) noexcept {
    for (const auto& [volume, centre, own_inertia, mesh, first_submesh, hull] : falls_) {
        Eigen::Matrix3d inertia;
        std::ranges::copy(own_inertia, inertia.data());
        described_.push_back(
            SolidAccess::debris(solid, mesh ? TileBlock::at(&meshes_[*mesh]).view(solid) : Tile{},
                                std::span{submeshes_}.subspan(first_submesh, mesh ? index_counts_.size() : 0),
                                hull.of(hulls_), volume, centre, inertia));
    }
    return described_;
}

}  // namespace mordant::detail
