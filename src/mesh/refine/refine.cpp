#include "mordant/refine.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/number_table.hpp"
#include "src/mesh/refine/buffers.hpp"
#include "src/mesh/refine/plan.hpp"

namespace mordant {
namespace detail {

/// Collects a refinement's faces and vertices.
class Refiner {
public:
    Refiner(const MeshReader& mesh, const Allocator& allocator) noexcept
        : mesh_(mesh), allocator_(allocator) {}

    Result<RefinedMesh> run(const RefinePlan& plan, double max_edge) && {
        const std::span<const Submesh> submeshes = mesh_.view().submeshes;
        if (!plan_buffers(mesh_.view(), buffers_, allocator_)) return out_of_memory();
        for (const Group& group : mesh_.groups()) {
            if (old_count(buffer_of(group)) + plan.halvings <= std::numeric_limits<std::uint32_t>::max())
                continue;
            return fail(ErrorCode::too_large, "the refined mesh has more vertices than 32-bit indices reach");
        }
        if (!allocate(out_.wide_indices_, 3 * plan.face_count, allocator_) ||
            !allocate(out_.source_faces_, plan.face_count, allocator_) ||
            !allocate(out_.submeshes_, submeshes.size(), allocator_) ||
            !allocate(out_.new_lists_, buffers_.size(), allocator_) ||
            !allocate(tallies_, buffers_.size(), allocator_) ||
            !allocate(edges_, plan.halvings, allocator_) || !allocate(middles_, plan.halvings, allocator_) ||
            !table_.reserve(plan.halvings, allocator_)) {
            return out_of_memory();
        }
        std::ranges::fill(tallies_, Tally{});
        std::ranges::uninitialized_copy(submeshes, out_.submeshes_);
        for (Submesh& submesh : out_.submeshes_) submesh.first_index = 0;
        for (const Group& group : mesh_.groups()) add_group(group, max_edge);
        if (highest_new_index_ >= std::numeric_limits<std::uint32_t>::max()) {
            return fail(ErrorCode::overflow, "the refined mesh's indices do not fit 32 bits");
        }
        out_.winding_ = mesh_.view().winding;
        if (!gather_vertices() || !narrow_indices()) return out_of_memory();
        return std::move(out_);
    }

    std::uint32_t add_vertex(const Point& a, const Point& b, const Point& middle) {
        const Edge edge{std::min(a.vertex, b.vertex), std::max(a.vertex, b.vertex), buffer_, 0};
        std::uint32_t& cell =
            table_.find((std::uint64_t{edge.low} << 32U | edge.high) + buffer_ * 0xC2B2AE3D27D4EB4FU,
                        [&](std::uint32_t i) {
                            return edges_[i].low == edge.low && edges_[i].high == edge.high &&
                                   edges_[i].buffer == buffer_;
                        });
        if (cell == NumberTable::vacant) {
            const std::uint64_t vertex = old_count(buffer_) + tallies_[buffers_[buffer_].store].stored++;
            ++tallies_[buffer_].listed;
            cell = edge_count_++;
            edges_[cell] = {edge.low, edge.high, buffer_, static_cast<std::uint32_t>(vertex)};
            middles_[cell] = {middle.own, {static_cast<std::uint32_t>(vertex), parents_, middle.weights}};
        }
        highest_new_index_ =
            std::max(highest_new_index_, std::int64_t{edges_[cell].middle} - group_->base_vertex);
        return edges_[cell].middle;
    }

    void add_face(const Point& a, const Point& b, const Point& c) {
        const auto base = static_cast<std::uint32_t>(group_->base_vertex);
        std::ranges::copy(Triangle{a.vertex - base, b.vertex - base, c.vertex - base},
                          &out_.wide_indices_[std::size_t{3} * face_count_]);
        out_.source_faces_[face_count_++] = source_face_;
    }

    static bool is_full() { return false; }

private:
    struct Edge {
        std::uint32_t low, high, buffer, middle;
    };
    struct Middle {
        Float3 position;
        NewVertex blend;
    };
    /// A buffer's new vertices, as a store and as a twin, and where each kind goes in the result.
    struct Tally {
        std::size_t stored = 0;
        std::size_t listed = 0;
        Eigen::Vector3f* store = nullptr;
        NewVertex* list_end = nullptr;
    };

    std::uint32_t buffer_of(const Group& group) const {
        return buffers_[group.has_own_vertices ? group.submesh + 1 : 0].twin;
    }

    /// How many vertices a buffer has before the new ones.
    std::uint64_t old_count(std::uint32_t buffer) const {
        return buffers_[buffers_[buffer].store].copied.count - buffers_[buffer].offset;
    }

    void add_group(const Group& group, double max_edge) {
        group_ = &group;
        buffer_ = buffer_of(group);
        const std::uint32_t first = face_count_;
        for (source_face_ = group.first_face; source_face_ < group.first_face + group.face_count;
             ++source_face_) {
            parents_ = mesh_.triangle(source_face_);
            for (std::uint32_t& parent : parents_) parent = MeshReader::vertex_of(group, parent);
            bisect_face(mesh_, group, source_face_, max_edge, *this);
        }
        if (out_.submeshes_.empty()) return;
        out_.submeshes_[group.submesh].first_index = 3 * first;
        out_.submeshes_[group.submesh].index_count = 3 * (face_count_ - first);
    }

    /// Lays each store out as its source's vertices and then its new ones.
    bool gather_vertices() {
        std::uint64_t total = edge_count_;
        for (const VertexBuffer& buffer : buffers_) total += buffer.copied.count;
        if (!allocate(out_.positions_, total, allocator_) ||
            !allocate(out_.new_vertices_, edge_count_, allocator_))
            return false;

        Eigen::Vector3f* store = out_.positions_.data();
        NewVertex* list = out_.new_vertices_.data();
        for (std::size_t buffer = 0; buffer < buffers_.size(); ++buffer) {
            const Positions& source = buffers_[buffer].copied;
            Tally& tally = tallies_[buffer];
            for (std::size_t i = 0; i < source.count; ++i) store[i] = to_eigen(position_at(source, i));
            tally.store = std::exchange(store, store + source.count + tally.stored);
            tally.list_end = std::exchange(list, list + tally.listed);
        }
        for (std::uint32_t buffer = 0; buffer < buffers_.size(); ++buffer) {
            const Tally& twin = tallies_[buffers_[buffer].twin];
            out_.new_lists_[buffer] = {twin.list_end, twin.listed};
            if (buffer != 0 && out_.submeshes_[buffer - 1].positions)
                out_.submeshes_[buffer - 1].positions = positions_of(buffer);
        }
        out_.own_count_ = positions_of(0).size();
        for (std::size_t i = 0; i < edge_count_; ++i) {
            positions_of(edges_[i].buffer)[edges_[i].middle] = to_eigen(middles_[i].position);
            *tallies_[edges_[i].buffer].list_end++ = middles_[i].blend;
        }
        return true;
    }

    std::span<Eigen::Vector3f> positions_of(std::uint32_t buffer) const {
        const Tally& tally = tallies_[buffers_[buffer].store];
        return {tally.store + buffers_[buffer].offset,
                static_cast<std::size_t>(old_count(buffer)) + tally.stored};
    }

    /// Index 65,535 is left alone, since it restarts a strip on some hardware.
    bool narrow_indices() {
        if (mesh_.view().indices.width != sizeof(std::uint16_t) || highest_new_index_ >= 0xFFFF) return true;
        if (!allocate(out_.narrow_indices_, out_.wide_indices_.size(), allocator_)) return false;
        std::ranges::transform(out_.wide_indices_, out_.narrow_indices_.begin(),
                               [](std::uint32_t index) { return static_cast<std::uint16_t>(index); });
        out_.wide_indices_ = {};
        out_.is_narrow_ = true;
        return true;
    }

    const MeshReader& mesh_;
    const Allocator& allocator_;
    RefinedMesh out_;
    Buffer<VertexBuffer> buffers_;
    Buffer<Tally> tallies_;
    NumberTable table_;
    Buffer<Edge> edges_;
    Buffer<Middle> middles_;
    std::uint32_t edge_count_ = 0;
    std::uint32_t face_count_ = 0;
    std::int64_t highest_new_index_ = 0;

    // The face being cut.
    const Group* group_ = nullptr;
    std::uint32_t buffer_ = 0;
    std::uint32_t source_face_ = 0;
    Triangle parents_{};
};

}  // namespace detail

using namespace detail;

MeshView RefinedMesh::view() const noexcept {
    return {.positions = std::span{positions_.data(), own_count_},
            .indices = is_narrow_ ? Indices{narrow_indices_} : Indices{wide_indices_},
            .submeshes = submeshes_,
            .winding = winding_};
}

std::span<const NewVertex> RefinedMesh::new_vertices(std::optional<std::uint32_t> submesh) const noexcept {
    if (new_lists_.empty() || (submesh && *submesh >= std::max<std::size_t>(submeshes_.size(), 1))) return {};
    const std::size_t buffer =
        submesh && !submeshes_.empty() && submeshes_[*submesh].positions ? *submesh + 1 : 0;
    return new_lists_[buffer];
}

Result<RefinedMesh> refine(const MeshView& mesh, double max_edge, const Resources& resources) noexcept {
    const DefaultFloatMode mode;
    if (!std::isfinite(max_edge)) return fail(ErrorCode::not_finite, "max_edge is ", max_edge);
    if (max_edge <= 0)
        return fail(ErrorCode::invalid_argument, "max_edge is ", max_edge, ", and must be above 0");
    auto reader = MeshReader::open(mesh, resources.allocator);
    if (!reader) return pass(reader);
    auto plan = plan_refinement(*reader, max_edge);
    if (!plan) return pass(plan);
    return Refiner(*reader, resources.allocator).run(*plan, max_edge);
}

}  // namespace mordant
