#include "mordant/refine.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/mesh/refine/buffers.hpp"
#include "src/mesh/refine/middles.hpp"
#include "src/mesh/refine/plan.hpp"

namespace mordant {
namespace detail {

/// Cuts the faces in parallel, with a stand-in number for the middle of each halving: the buffer's old count
/// plus the halving's own number. One thread then numbers the middles as they first appear, and the stand-ins
/// are replaced.
class Refiner {
public:
    Refiner(const MeshReader& mesh, const RefinePlan& plan, const Resources& resources) noexcept
        : mesh_(mesh), plan_(plan), allocator_(resources.allocator), jobs_(resources.jobs) {}

    Result<RefinedMesh> run(double max_edge) && {
        const std::span<const Submesh> submeshes = mesh_.view().submeshes;
        const Milestone& total = plan_.total();
        if (!plan_buffers(mesh_.view(), buffers_, allocator_)) return out_of_memory();
        for (const Group& group : mesh_.groups()) {
            if (old_count(buffer_of(group)) + total.halvings <= std::numeric_limits<std::uint32_t>::max())
                continue;
            return fail(ErrorCode::too_large, "the refined mesh has more vertices than 32-bit indices reach");
        }
        if (!allocate(out_.wide_indices_, 3 * total.face_count, allocator_) ||
            !allocate(out_.source_faces_, total.face_count, allocator_) ||
            !allocate(out_.submeshes_, submeshes.size(), allocator_) ||
            !allocate(out_.new_lists_, buffers_.size(), allocator_) ||
            !allocate(tallies_, buffers_.size(), allocator_) ||
            !allocate(ends_, total.halvings, allocator_) || !allocate(places_, total.halvings, allocator_) ||
            !allocate(group_ends_, mesh_.groups().size(), allocator_) ||
            !middles_.reserve(total.halvings, allocator_)) {
            return out_of_memory();
        }
        std::ranges::fill(tallies_, Tally{});
        std::ranges::uninitialized_copy(submeshes, out_.submeshes_);
        for (Submesh& submesh : out_.submeshes_) submesh.first_index = 0;
        run_tasks(jobs_, plan_.task_count, [&](std::uint32_t task) { cut_faces(task, max_edge); });
        Milestone start;
        for (std::size_t group = 0; group < group_ends_.size(); ++group)
            number_middles(mesh_.groups()[group], std::exchange(start, group_ends_[group]),
                           group_ends_[group]);
        if (highest_new_index_ >= std::numeric_limits<std::uint32_t>::max()) {
            return fail(ErrorCode::overflow, "the refined mesh's indices do not fit 32 bits");
        }
        run_tasks(jobs_, plan_.task_count, [&](std::uint32_t task) { replace_stand_ins(task); });
        out_.winding_ = mesh_.view().winding;
        if (!gather_vertices() || !narrow_indices()) return out_of_memory();
        return std::move(out_);
    }

private:
    /// A halving's two ends, and once it is numbered, its middle's vertex and its number in `middles_`.
    using Ends = std::array<std::uint32_t, 2>;

    struct Place {
        Float3 position;
        Float3 weights;
        std::uint32_t source_face;
    };

    /// Where one task writes.
    struct Sink {
        Ends* ends;
        Place* places;
        std::uint32_t* indices;
        std::uint32_t* source_faces;
        Milestone at;
        std::uint64_t old_count = 0;

        void add_vertex(const Point& a, const Point& b, Point& middle) {
            for (std::size_t i = 0; i < 3; ++i) middle.weights[i] = (a.weights[i] + b.weights[i]) / 2;
            middle.vertex = static_cast<std::uint32_t>(old_count + at.halvings);
            ends[at.halvings] = {a.vertex, b.vertex};
            places[at.halvings++] = {middle.own, middle.weights, at.source_face};
        }
        void add_face(const Point& a, const Point& b, const Point& c) {
            std::uint32_t* corners = indices + 3 * at.face_count;
            corners[0] = a.vertex;
            corners[1] = b.vertex;
            corners[2] = c.vertex;
            source_faces[at.face_count++] = at.source_face;
        }
        static bool is_full() { return false; }
    };

    /// A buffer's new vertices, as a store and as a twin, and where each kind goes in the result.
    struct Tally {
        std::size_t stored = 0;
        std::size_t listed = 0;
        Eigen::Vector3f* store = nullptr;
        NewVertex* list = nullptr;
    };

    std::uint32_t buffer_of(const Group& group) const {
        return buffers_[group.has_own_vertices ? group.submesh + 1 : 0].twin;
    }

    /// How many vertices a buffer has before the new ones.
    std::uint64_t old_count(std::uint32_t buffer) const {
        return buffers_[buffers_[buffer].store].copied.count - buffers_[buffer].offset;
    }

    void cut_faces(std::uint32_t task, double max_edge) {
        Sink sink{ends_.data(), places_.data(), out_.wide_indices_.data(), out_.source_faces_.data(),
                  plan_.starts[task]};
        mesh_.for_each_face(sink.at.source_face, plan_.starts[task + 1].source_face,
                            [&](const Group& group, std::uint32_t face) {
                                sink.at.source_face = face;
                                sink.old_count = old_count(buffer_of(group));
                                bisect_face(mesh_, group, face, max_edge, sink);
                                if (face + 1 == group.first_face + group.face_count)
                                    group_ends_[static_cast<std::size_t>(&group - mesh_.groups().data())] =
                                        sink.at;
                            });
    }

    void number_middles(const Group& group, const Milestone& start, const Milestone& end) {
        const std::uint32_t buffer = buffer_of(group);
        const auto old = static_cast<std::uint32_t>(old_count(buffer));
        const auto numbered = [&](std::uint32_t vertex) {
            return vertex < old ? Ends{vertex, Middle::none} : ends_[vertex - old];
        };
        std::uint32_t highest = 0;
        for (auto halving = static_cast<std::uint32_t>(start.halvings); halving < end.halvings; ++halving) {
            const Ends a = numbered(ends_[halving][0]);
            const Ends b = numbered(ends_[halving][1]);
            const std::uint32_t unused = middles_.size();
            const std::uint32_t number =
                middles_.find(std::min(a[0], b[0]), std::max(a[0], b[0]), buffer, a[0] < b[0] ? b[1] : a[1]);
            Middle& middle = middles_[number];
            if (number == unused) {
                middle.vertex = old + static_cast<std::uint32_t>(tallies_[buffers_[buffer].store].stored++);
                middle.halving = halving;
                middle.listed = static_cast<std::uint32_t>(tallies_[buffer].listed++);
            }
            ends_[halving] = {middle.vertex, number};
            highest = std::max(highest, middle.vertex);
        }
        if (start.halvings != end.halvings)
            highest_new_index_ = std::max(highest_new_index_, std::int64_t{highest} - group.base_vertex);
        if (out_.submeshes_.empty()) return;
        out_.submeshes_[group.submesh].first_index = static_cast<std::uint32_t>(3 * start.face_count);
        out_.submeshes_[group.submesh].index_count =
            static_cast<std::uint32_t>(3 * (end.face_count - start.face_count));
    }

    void replace_stand_ins(std::uint32_t task) {
        std::uint64_t face = plan_.starts[task].face_count;
        const std::uint64_t end = plan_.starts[task + 1].face_count;
        for (std::size_t i = find_group(mesh_.groups(), plan_.starts[task].source_face); face < end; ++i) {
            const auto old = static_cast<std::uint32_t>(old_count(buffer_of(mesh_.groups()[i])));
            const auto base = static_cast<std::uint32_t>(mesh_.groups()[i].base_vertex);
            std::uint32_t* index = out_.wide_indices_.data() + 3 * face;
            face = std::min(end, group_ends_[i].face_count);
            for (const std::uint32_t* stop = out_.wide_indices_.data() + 3 * face; index != stop; ++index)
                *index = (*index < old ? *index : ends_[*index - old][0]) - base;
        }
    }

    void write_middle(const Middle& middle) const {
        const Place& place = places_[middle.halving];
        const Group& group = mesh_.groups()[find_group(mesh_.groups(), place.source_face)];
        Triangle parents = mesh_.triangle(place.source_face);
        for (std::uint32_t& parent : parents) parent = MeshReader::vertex_of(group, parent);
        positions_of(middle.buffer)[middle.vertex] = to_eigen(place.position);
        tallies_[middle.buffer].list[middle.listed] = {middle.vertex, parents, place.weights};
    }

    /// Lays each store out as its source's vertices and then its new ones.
    bool gather_vertices() {
        std::uint64_t total = middles_.size();
        for (const VertexBuffer& buffer : buffers_) total += buffer.copied.count;
        if (!allocate(out_.positions_, total, allocator_) ||
            !allocate(out_.new_vertices_, middles_.size(), allocator_))
            return false;

        Eigen::Vector3f* store = out_.positions_.data();
        NewVertex* list = out_.new_vertices_.data();
        for (std::size_t buffer = 0; buffer < buffers_.size(); ++buffer) {
            const Positions& source = buffers_[buffer].copied;
            Tally& tally = tallies_[buffer];
            for (std::size_t i = 0; i < source.count; ++i) store[i] = to_eigen(position_at(source, i));
            tally.store = std::exchange(store, store + source.count + tally.stored);
            tally.list = std::exchange(list, list + tally.listed);
        }
        for (std::uint32_t buffer = 0; buffer < buffers_.size(); ++buffer) {
            const Tally& twin = tallies_[buffers_[buffer].twin];
            out_.new_lists_[buffer] = {twin.list, twin.listed};
            if (buffer != 0 && out_.submeshes_[buffer - 1].positions)
                out_.submeshes_[buffer - 1].positions = positions_of(buffer);
        }
        out_.own_count_ = positions_of(0).size();
        parallel_blocks(jobs_, middles_.size(), [&](std::uint32_t first, std::uint32_t count) {
            for (std::uint32_t i = first; i < first + count; ++i) write_middle(middles_[i]);
        });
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
    const RefinePlan& plan_;
    const Allocator& allocator_;
    const JobSystem& jobs_;
    RefinedMesh out_;
    Buffer<VertexBuffer> buffers_;
    Buffer<Tally> tallies_;
    Buffer<Milestone> group_ends_;
    Buffer<Ends> ends_;     // For each halving.
    Buffer<Place> places_;  // Of its middle.
    Middles middles_;
    std::int64_t highest_new_index_ = 0;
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
    auto plan = plan_refinement(*reader, max_edge, resources.jobs);
    if (!plan) return pass(plan);
    return Refiner(*reader, *plan, resources).run(max_edge);
}

}  // namespace mordant
