#include "src/solid/support/debris.hpp"

#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/posing.hpp"
#include "src/solid/rigid/shape.hpp"

namespace mordant {
namespace detail {

void DebrisList::clear() noexcept {
    for (Array<Submesh>& submeshes : std::span{submeshes_}.first(described_.size())) submeshes.clear();
    clear_all(leavers_, keys_, bodies_, imprints_, falls_, meshes_, moves_, hulls_, described_);
}

bool DebrisList::add_leaver(std::span<const std::uint32_t> keys, std::span<const std::uint32_t> bodies,
                            Imprint& imprint, std::uint32_t next_cut, bool is_connected) noexcept {
    Leaver leaver{{keys_.count(), static_cast<std::uint32_t>(keys.size())},
                  {bodies_.count(), static_cast<std::uint32_t>(bodies.size())},
                  {imprints_.count()},
                  next_cut,
                  is_connected};
    if (!keys_.extend(keys, allocator_) || !bodies_.extend(bodies, allocator_) ||
        !imprint.move_to(imprints_, allocator_))
        return false;
    const auto is_idle = [&](const ImprintBlock& block) {
        return block.body != other_bodies && !std::ranges::binary_search(bodies, block.body);
    };
    imprints_.resize(
        imprints_.size() -
        std::ranges::remove_if(std::span{imprints_}.subspan(leaver.imprint.first), is_idle).size());
    leaver.imprint.count = imprints_.count() - leaver.imprint.first;
    return leavers_.append(leaver, allocator_);
}

bool DebrisList::pose_block(std::byte* bytes, const SolidPose& pose) noexcept {
    const TileColumns block(bytes, TileBlock{TileBlock::at(bytes)});
    const std::size_t first_cap = block.positions.size() - block.cap_normals.size();
    if (!moves_.reserve_more(first_cap, allocator_)) return false;
    for (std::size_t i = 0; i < block.positions.size(); ++i) {
        block.positions[i] = posed(pose, block.origins[i], block.positions[i]);
        const Transform move = move_at(pose, block.origins[i]);
        if (i < first_cap) {
            moves_.push_back(move);
            continue;
        }
        Float3& normal = block.cap_normals[i - first_cap];
        normal = narrow(normalized(transformed_normal(move, widen(normal))));
    }
    block.measure_bounds();
    return true;
}

Result<void> DebrisList::add_fall(const SolidData& solid, const Leaver& leaver, ForEachBlock blocks,
                                  const SolidPose& pose) noexcept {
    auto counts = count_joined(solid, blocks, draws_, allocator_);
    if (!counts) return pass(counts);
    if (counts->index_count == 0) return {};
    Fall fall{leaver, meshes_.size(), moves_.size(), MassSums{}, 0};
    std::byte* bytes = add_block(*counts, meshes_, allocator_);
    if (bytes == nullptr) return out_of_memory();
    write_joined(solid, blocks, *counts, draws_, bytes);
    const TileBlock& whole = TileBlock::at(bytes);
    if (auto ok = check_joints(solid, pose, whole.view(solid).vertices.origins); !ok) return ok;
    if (!pose.skins.empty() && !pose_block(bytes, pose)) return out_of_memory();

    fall.sums = MassSums((widen(whole.bounds.low) + widen(whole.bounds.high)) * 0.5);
    blocks([&](const TileBlock& block) {
        fall.volume += block.volume;
        fall.sums.add(solid, block, pose);
    });
    fall.volume *= solid.lattice.cell_volume();
    if (!falls_.append(fall, allocator_)) return out_of_memory();
    return {};
}

void DebrisList::share_out(const CarvingState& state, double lost) noexcept {
    // Of any less, a volume is mostly rounding.
    const double least = 1e-4 * state.data().lattice.cell_volume();
    const auto claim = [&](const Fall& fall) { return fall.volume == 0 ? 0 : std::max(fall.volume, least); };
    double claims = 0;
    for (const Fall& fall : falls_) claims += claim(fall);
    for (Fall& fall : falls_) {
        fall.counted = lost > least && claims > 0 ? lost * (claim(fall) / claims) : fall.volume;
        fall.counted *= state.extent ? state.extent->weight : 1;
    }
}

bool DebrisList::finish(const CarvingState& state, double lost, double crumb_volume, ConvexHull& hull,
                        const Allocator& scratch) noexcept {
    const SolidData& solid = state.data();
    const double cell = solid.lattice.cell;
    share_out(state, lost);
    if (!described_.reserve(falls_.size(), allocator_) || !submeshes_.reserve(falls_.size(), allocator_))
        return false;
    submeshes_.resize(std::max(submeshes_.size(), falls_.size()));
    for (Fall& fall : falls_) {
        fall.mass = fall.sums.finish(fall.counted, cell);
        fall.is_crumb = fall.mass.bulk < crumb_volume;
        if (fall.is_crumb) continue;
        const TileBlock& block = TileBlock::at(&meshes_[fall.mesh]);
        fall.hull.first = hulls_.count();
        if (!hull.make(block.positions(), ConvexHull::slack_for(block.bounds, fall.mass.cell), fall.mass.cell,
                       scratch) ||
            !hull.append_corners(hulls_, allocator_))
            return false;
        fall.hull.count = hulls_.count() - fall.hull.first;
    }
    for (const Fall& fall : falls_) {
        Tile whole = fall.is_crumb ? Tile{} : mesh_of(solid, described_.count());
        if (!moves_.empty()) SolidAccess::set_moves(whole.vertices, moves_.data() + fall.first_move);
        described_.push_back(SolidAccess::debris(state, described_.count(), whole,
                                                 fall.hull.of(std::as_const(hulls_)), fall.counted,
                                                 fall.mass.mass, fall.mass.centre, fall.mass.inertia));
        // The list for a view waits only where it would be larger than the piece.
        if (solid.frames.size() <= whole.indices.size() &&
            submeshes_of(solid, described_.count() - 1).empty())
            return false;
    }
    return true;
}

std::span<const Submesh> DebrisList::submeshes_of(const SolidData& solid,
                                                  std::uint32_t number) const noexcept {
    const SpinLock::Hold hold(lock_);
    Array<Submesh>& submeshes = submeshes_[number];
    if (submeshes.empty() && submeshes.assign(solid.submesh_count(), {}, allocator_))
        list_submeshes(described_[number].whole().draws, submeshes);
    return submeshes;
}

}  // namespace detail

MeshView Debris::view() const noexcept {
    if (is_crumb()) return {};
    const std::span submeshes = from_->report.gone->debris.submeshes_of(from_->data(), number_);
    if (submeshes.empty()) return {};
    return {whole_.vertices.positions, whole_.indices, submeshes, from_->data().winding};
}

Result<RigidShape> Debris::rigid_shape() const noexcept {
    using namespace detail;
    const DefaultFloatMode mode;
    if (from_ == nullptr) return RigidShape{};
    const SolidData& solid = from_->data();
    Array<Float3> corners;
    const DebrisList& list = from_->report.gone->debris;
    if (!append_corners(list.mesh_of(solid, number_), {}, solid.winding, corners, from_->meter.host()))
        return out_of_memory();
    return make_rigid_shape(corners, list.fall(number_).mass, solid.lattice.cell, from_->meter.host());
}

}  // namespace mordant
