#include "src/c/call.hpp"

#include "src/mesh/reader.hpp"

namespace mordant::c {
namespace {

static_assert(MORDANT_MAX_FACES == max_faces);
static_assert(MORDANT_MAX_OCTAVES == max_octaves);
static_assert(MORDANT_MAX_INFLUENCES == max_influences);

/// No struct will grow so large, so such a size is junk.
constexpr std::size_t largest_struct = 1024;

MeshView without_submeshes(const mordant_mesh& mesh) {
    return {.positions = {mesh.positions.data, mesh.positions.count, mesh.positions.stride},
            .indices = {mesh.indices, mesh.index_count, mesh.index_width},
            .winding = to_enum<Winding>(mesh.winding)};
}

}  // namespace

Call::Call(mordant_error* error, const mordant_resources* resources) noexcept : error_(error) {
    if (resources == nullptr) return;
    const mordant_resources hooks = read(resources, "resources");
    resources_ = {{hooks.allocate, hooks.deallocate, hooks.allocator_user},
                  {hooks.run, hooks.jobs_user,
                   static_cast<std::uint32_t>(std::min<std::size_t>(hooks.workers, UINT32_MAX))}};
    if (outcome_) outcome_ = check(resources_.allocator);
}

mordant_status Call::report() const noexcept {
    const Error& error = outcome_.error();
    if (error_ != nullptr)
        error_->message[error.message.copy(error_->message, sizeof error_->message - 1)] = '\0';
    return static_cast<mordant_status>(error.code);
}

void Call::read_bytes(const void* first, const char* name, std::size_t i, std::size_t smallest,
                      std::span<std::byte> out) noexcept {
    std::size_t size = 0;
    std::memcpy(&size, first, sizeof size);
    if (size < smallest || size > largest_struct || size % alignof(std::size_t) != 0) {
        refuse(fail(ErrorCode::invalid_argument, "the struct_size of ", name, " is ", size, ", not ",
                    out.size()));
        return;
    }
    const std::span bytes{static_cast<const std::byte*>(first) + i * size, size};
    const std::size_t known = std::min(size, out.size());
    if (std::ranges::any_of(bytes.subspan(known), [](std::byte byte) { return byte != std::byte{}; })) {
        refuse(fail(ErrorCode::invalid_argument, name, " sets a field that needs a newer Mordant"));
    }
    std::memcpy(out.data(), bytes.data(), known);
}

std::span<const Source> Call::sources(const mordant_source* first, std::size_t count) noexcept {
    make_room(sources_, count, "sources");
    for (std::size_t i = 0; i < count && outcome_; ++i) {
        const mordant_source source = read(first, "sources", i);
        new (&sources_[i]) Source{to_enum<Source::Shape>(source.shape), point_at(source.origin),
                                  point_at(source.direction), source.delay};
    }
    return sources_;
}

Pattern Call::pattern(const mordant_pattern* pattern) noexcept {
    if (pattern == nullptr) return {};
    const mordant_pattern given = read(pattern, "pattern");
    return {given.seed,
            given.noise_scale,
            point_at(given.bias),
            given.octaves,
            point_at(given.through),
            sources(given.sources, given.source_count),
            given.spread,
            {given.noise_offset[0], given.noise_offset[1], given.noise_offset[2]}};
}

Submesh Call::submesh(const mordant_submesh* first, std::size_t i) noexcept {
    const mordant_submesh given = read(first, "submeshes", i);
    Submesh submesh{given.first_index, given.index_count, given.base_vertex};
    if (given.positions.data != nullptr || given.positions.count != 0) {
        submesh.positions.emplace(given.positions.data, given.positions.count, given.positions.stride);
    }
    if (given.transform != nullptr) std::copy_n(given.transform, 12, submesh.transform.emplace().data());
    return submesh;
}

MeshView Call::mesh(const mordant_mesh* mesh) noexcept {
    const mordant_mesh given = read(mesh, "mesh");
    if (given.index_width == 0 && given.index_count == 0 && given.positions.count != 0) {
        refuse(fail(ErrorCode::invalid_argument,
                    "the index width is 0, for unindexed triangles, but index_count counts no corners"));
    }
    make_room(submeshes_, given.submesh_count, "submeshes");
    for (std::size_t i = 0; i < given.submesh_count && outcome_; ++i)
        new (&submeshes_[i]) Submesh(submesh(given.submeshes, i));
    MeshView view = without_submeshes(given);
    view.submeshes = submeshes_;
    return view;
}

MeshView Call::mesh_around(const mordant_mesh* mesh, std::uint32_t face) noexcept {
    const mordant_mesh given = read(mesh, "mesh");
    MeshView view = without_submeshes(given);
    if (given.submesh_count > max_faces)
        make_room(submeshes_, given.submesh_count, "submeshes");  // Which refuses it.
    if (given.submesh_count == 0 || !outcome_) return view;
    // A bad submesh ends the search, as if it held every face.
    const auto submesh_at = [&](std::size_t i) {
        return outcome_ ? submesh(given.submeshes, i) : Submesh{0, ~0U};
    };
    const std::size_t found =
        std::min(find_submesh(given.submesh_count, face, submesh_at), given.submesh_count - 1);
    view.submeshes = {&one_submesh_.emplace(submesh_at(found)), 1};
    return view;
}

}  // namespace mordant::c

uint32_t mordant_version() {
    static_assert(MORDANT_VERSION == MORDANT_PROJECT_VERSION, "mordant.h and CMakeLists.txt disagree");
    return MORDANT_VERSION;
}
