// Carved vertices, and the channels and skins that write them.
#include "src/c/solids.hpp"

namespace mordant::c {
namespace {

static_assert(MORDANT_RIM_BAND == rim_band);
static_assert(sizeof(mordant_floats) == sizeof(Floats) &&
              offsetof(mordant_floats, stride) == offsetof(Floats, stride));

CarvedVertices vertices_of(Call& call, const mordant_vertices* given) {
    CarvedVertices vertices;
    call.need(given, "vertices");
    if (given == nullptr || given->count == 0) return vertices;
    call.need(given->solid, "the vertices' solid");
    if (given->cap_count > given->count)
        call.refuse(fail(ErrorCode::invalid_argument, "cap_count is above count"));
    vertices.positions = call.array<const Eigen::Vector3f>(given->positions, given->count, "positions");
    vertices.rim_distances = call.array<const float>(given->rim_distances, given->count, "rim_distances");
    vertices.origins = call.array<const VertexOrigin>(given->origins, given->count, "origins");
    vertices.cap_normals =
        call.array<const Eigen::Vector3f>(given->cap_normals, given->cap_count, "cap_normals");
    if (!call.is_good()) return vertices;
    SolidAccess::belong(vertices, *data_of(given->solid));
    SolidAccess::find_caps(vertices);
    return vertices;
}

Channel channel_of(Call& call, const mordant_channel& given, SkinReader& skins) {
    constexpr std::array<uint32_t, 10> usual_components{3, 1, 3, 4, 0, 4, 0, 2, 1, 0};
    const bool is_usual = given.components == 0 && given.kind < usual_components.size();
    return {to_enum<Channel::Kind>(given.kind),
            given.offset,
            is_usual ? usual_components[given.kind] : given.components,
            {given.source.data, given.source.count, given.source.stride},
            call.array<const Floats>(given.by_submesh, given.submesh_count, "by_submesh"),
            skins.skins(call, given.skins, given.skin_count),
            given.joints_offset,
            std::ranges::count(given.rectangle, 0.0F) == 4
                ? Channel{}.rectangle
                : Eigen::AlignedBox2f(Eigen::Vector2f(given.rectangle), Eigen::Vector2f(given.rectangle + 2)),
            given.span};
}

}  // namespace

mordant_vertices to_c(const CarvedVertices& vertices) noexcept {
    mordant_vertices out{};
    out.solid = handle_of(SolidAccess::owner(vertices));
    out.positions = reinterpret_cast<const float*>(vertices.positions.data());
    out.rim_distances = vertices.rim_distances.data();
    out.cap_normals = reinterpret_cast<const float*>(vertices.cap_normals.data());
    out.count = static_cast<uint32_t>(lend(vertices.origins, &out.origins));
    out.cap_count = static_cast<uint32_t>(vertices.cap_normals.size());
    return out;
}

mordant_tile to_c(const Tile& tile) noexcept {
    mordant_tile out{};
    out.vertices = to_c(tile.vertices);
    out.index_count = static_cast<uint32_t>(lend(tile.indices, &out.indices));
    out.draw_count = static_cast<uint32_t>(lend(tile.draws, &out.draws));
    std::ranges::copy(tile.low, out.low);
    std::ranges::copy(tile.high, out.high);
    return out;
}

mordant_status write_vertices(Call& call, const CarvedVertices& vertices, const mordant_channel* channels,
                              size_t channel_count, void* out, size_t room, size_t stride) noexcept {
    const auto bytes = call.array<std::byte>(out, room, "out");
    std::array<Channel, MORDANT_MAX_CHANNELS> read;
    if (channel_count > read.size())
        call.refuse(
            fail(ErrorCode::too_large, "there are ", channel_count, " channels; the limit is ", read.size()));
    SkinReader skins;
    for (size_t i = 0; i < channel_count && call.is_good(); ++i)
        read[i] = channel_of(call, call.read(channels, "channels", i), skins);
    return call.run([&] { return vertices.write(std::span{read}.first(channel_count), bytes, stride); });
}

std::span<const SkinWeights> SkinReader::skins(Call& call, const mordant_skin* first,
                                               std::size_t count) noexcept {
    if (count == 0) return {};
    if (std::exchange(is_used_, true))
        call.refuse(fail(ErrorCode::invalid_argument, "two channels have skins"));
    if (count > few_.size()) call.make_room(many_, count, "skins");
    SkinWeights* read = count > few_.size() ? many_.data() : few_.data();
    for (std::size_t i = 0; i < count && call.is_good(); ++i) {
        const mordant_skin skin = call.read(first, "skins", i);
        if (skin.rigid_joint > UINT16_MAX)
            call.refuse(
                fail(ErrorCode::index_out_of_range, "the rigid joint of skin ", i, " is above ", UINT16_MAX));
        const uint32_t influences = skin.influences == 0 ? SkinWeights{}.influences : skin.influences;
        const size_t values = influence_count(skin.vertex_count, influences);
        new (&read[i]) SkinWeights{call.array<const uint16_t>(skin.joints, values, "joints"),
                                   call.array<const float>(skin.weights, values, "weights"), influences,
                                   static_cast<uint16_t>(skin.rigid_joint)};
    }
    return {read, call.is_good() ? count : 0};
}

SolidPose SkinReader::pose(Call& call, const mordant_solid_pose* pose) noexcept {
    const mordant_solid_pose given = call.read_optional(pose, "pose");
    return {skins(call, given.skins, given.skin_count),
            call.array<const Transform>(given.matrices, given.matrix_count, "matrices")};
}

}  // namespace mordant::c

using namespace mordant;
using namespace mordant::c;

mordant_status mordant_vertices_write(const mordant_vertices* vertices, const mordant_channel* channels,
                                      size_t channel_count, void* out, size_t room, size_t stride,
                                      mordant_error* error) {
    Call call(error);
    return write_vertices(call, vertices_of(call, vertices), channels, channel_count, out, room, stride);
}

mordant_status mordant_vertices_write_posed(const mordant_vertices* vertices, const mordant_solid_pose* pose,
                                            float* out, size_t room, mordant_error* error) {
    Call call(error);
    SkinReader skins;
    const CarvedVertices carved = vertices_of(call, vertices);
    const SolidPose now = skins.pose(call, pose);
    const auto points = call.array<Eigen::Vector3f>(out, room, "out");
    return call.run([&] { return carved.write_posed(now, points); });
}
