#include "mordant/refine.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/base/number_table.hpp"
#include "src/mesh/refine/plan.hpp"

namespace mordant {
namespace detail {

/// Collects a refinement's faces and vertices. Vertex buffer 0 is the mesh's own, and s + 1 is submesh s's.
class Refiner {
public:
    Refiner(const MeshReader& mesh, const Allocator& allocator) noexcept
        : mesh_(mesh), allocator_(allocator) {}

    Result<RefinedMesh> run(const RefinePlan& plan, double max_edge) && {
        const std::span<const Submesh> submeshes = mesh_.view().submeshes;
        if (!allocate(out_.wide_indices_, 3 * plan.face_count, allocator_) ||
            !allocate(out_.source_faces_, plan.face_count, allocator_) ||
            !allocate(out_.submeshes_, submeshes.size(), allocator_) ||
            !allocate(out_.new_starts_, submeshes.size() + 2, allocator_) ||
            !allocate(edges_, plan.halvings, allocator_) || !allocate(middles_, plan.halvings, allocator_) ||
            !table_.reserve(plan.halvings, allocator_)) {
            return out_of_memory();
        }
        std::ranges::fill(out_.new_starts_, 0);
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
            const std::size_t vertex = mesh_.positions(*group_).count + out_.new_starts_[buffer_ + 1]++;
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

    void add_group(const Group& group, double max_edge) {
        group_ = &group;
        buffer_ = group.has_own_vertices ? group.submesh + 1 : 0;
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

    Positions source_of(std::size_t buffer) const {
        const MeshView& view = mesh_.view();
        return buffer == 0 ? view.positions : view.submeshes[buffer - 1].positions.value_or(Positions{});
    }

    /// Lays each buffer out as its source's vertices and then its new ones.
    bool gather_vertices() {
        const std::size_t buffer_count = out_.submeshes_.size() + 1;
        std::size_t total = edge_count_;
        for (std::size_t buffer = 0; buffer < buffer_count; ++buffer) total += source_of(buffer).count;
        Buffer<std::size_t> firsts;
        if (!allocate(out_.positions_, total, allocator_) ||
            !allocate(out_.new_vertices_, edge_count_, allocator_) ||
            !allocate(firsts, buffer_count, allocator_)) {
            return false;
        }
        Eigen::Vector3f* next = out_.positions_.data();
        for (std::size_t buffer = 0; buffer < buffer_count; ++buffer) {
            const Positions source = source_of(buffer);
            const std::size_t count = source.count + out_.new_starts_[buffer + 1];
            out_.new_starts_[buffer + 1] += out_.new_starts_[buffer];
            for (std::size_t i = 0; i < source.count; ++i) next[i] = to_eigen(position_at(source, i));
            if (buffer == 0) {
                out_.own_count_ = count;
            } else if (out_.submeshes_[buffer - 1].positions) {
                out_.submeshes_[buffer - 1].positions = std::span{next, count};
            }
            firsts[buffer] = static_cast<std::size_t>(next - out_.positions_.data());
            next += count;
        }
        for (std::size_t i = 0; i < edge_count_; ++i) {
            const Edge& edge = edges_[i];
            out_.positions_[firsts[edge.buffer] + edge.middle] = to_eigen(middles_[i].position);
            out_.new_vertices_[out_.new_starts_[edge.buffer] + edge.middle - source_of(edge.buffer).count] =
                middles_[i].blend;
        }
        return true;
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
    RefinedMesh out_;  // Until `gather_vertices`, `new_starts_` holds counts.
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
    if (new_starts_.empty() || (submesh && *submesh >= std::max<std::size_t>(submeshes_.size(), 1)))
        return {};
    const std::size_t buffer =
        submesh && !submeshes_.empty() && submeshes_[*submesh].positions ? *submesh + 1 : 0;
    return {new_vertices_.data() + new_starts_[buffer], new_vertices_.data() + new_starts_[buffer + 1]};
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
    for (const Group& group : reader->groups()) {
        if (reader->positions(group).count + plan->halvings <= std::numeric_limits<std::uint32_t>::max())
            continue;
        return fail(ErrorCode::too_large, "the refined mesh has more vertices than 32-bit indices reach");
    }
    return Refiner(*reader, resources.allocator).run(*plan, max_edge);
}

}  // namespace mordant
