#include "packing.hpp"

#include <cstring>

namespace extension {
namespace {

// Of RenderingServer.ArrayFormat.
constexpr std::uint64_t version_2 = 1ULL << 35U;
constexpr std::uint64_t eight_weights = 1ULL << 27U;

constexpr std::uint64_t bit(std::size_t slot) {
    return 1ULL << slot;
}

/// ARRAY_CUSTOM_R_FLOAT is 4, and the wider ones follow it.
constexpr std::uint64_t custom_floats(std::size_t slot, std::uint32_t width) {
    return bit(slot) | std::uint64_t{3 + width} << (slot_count + 3 * (slot - custom0));
}

template <class T>
void put(const T& value, std::byte*& to) {
    std::memcpy(to, &value, sizeof value);
    to += sizeof value;
}

/// From 0 to 1. Godot truncates, and so a value that it unpacked is lifted a little, to come back as it was.
template <class T>
T to_fixed(float share) {
    constexpr float most = std::numeric_limits<T>::max();
    return static_cast<T>(share > 0 ? std::min(share * most + 0.25F, most) : 0);
}

/// A direction's place on an octahedron that is unfolded into the unit square.
std::array<float, 2> unfold(const Point& way) {
    const float size = std::abs(way[0]) + std::abs(way[1]) + std::abs(way[2]);
    const float x = size > 0 ? way[0] / size : 0;
    const float y = size > 0 ? way[1] / size : 0;
    const auto flap = [](float own, float other) {
        return own >= 0 ? 1 - std::abs(other) : std::abs(other) - 1;
    };
    return {((way[2] >= 0 ? x : flap(x, y)) + 1) / 2, ((way[2] >= 0 ? y : flap(y, x)) + 1) / 2};
}

std::array<std::uint16_t, 4> pack_directions(const Point& facing, Point along, float handedness) {
    if (along == Point{})
        along =
            std::abs(facing[0]) > 0.5F ? Point{facing[1], -facing[0], 0} : Point{0, facing[2], -facing[1]};
    const auto [u, v] = unfold(facing);
    const auto [s, t] = unfold(along);
    const float half = std::max(t, 1.0F / 32767) / 2;  // Which half it is in gives the handedness.
    std::array packed{to_fixed<std::uint16_t>(u), to_fixed<std::uint16_t>(v), to_fixed<std::uint16_t>(s),
                      to_fixed<std::uint16_t>(handedness >= 0 ? 0.5F + half : 0.5F - half)};
    // Godot's shaders take this pair for a sign of compression. The other corner is the same direction.
    if (packed[2] == 0 && packed[3] == UINT16_MAX) packed[2] = UINT16_MAX;
    return packed;
}

/// From the start of a row.
void pack_vertex(const float* row, std::size_t number, PackedVertices& out) {
    const std::array directions =
        pack_directions(point_at(row + Row::normal), point_at(row + Row::tangent), row[Row::tangent + 3]);
    std::memcpy(&out.positions[number * sizeof(Point)], row + Row::position, sizeof(Point));
    std::memcpy(&out.directions[number * sizeof directions], directions.data(), sizeof directions);
    out.box.add(point_at(row + Row::position));
}

}  // namespace

Packing::Packing(const Model& model, const Object& object, const Surface& like, bool has_inside_uv)
    : model_(&model),
      object_(&object),
      format_(version_2 | bit(vertex) | bit(normal) | bit(tangent) | bit(indices)),
      has_colour_(like.width(colour) != 0),
      has_glow_(like.width(custom3) == 0),
      rim_band_(static_cast<float>(MORDANT_RIM_BAND * mordant_solid_cell(model.solid.get()))) {
    for (std::size_t slot = uv; slot <= custom3; ++slot) {
        const Run run = slot == uv && has_inside_uv ? Run{model.row.inside_uv, 2}
                                                    : Run{model.row.places[slot], like.width(slot)};
        if (run.width == 0) continue;
        runs_.push_back(run);
        format_ |= slot < custom0 ? bit(slot) : custom_floats(slot, run.width);
        attribute_size_ += run.width * sizeof(float);
    }
    format_ |= (has_colour_ ? bit(colour) : 0) | (has_glow_ ? custom_floats(custom3, 2) : 0);
    attribute_size_ += (has_colour_ ? 4 : 0) + (has_glow_ ? 2 * sizeof(float) : 0);
    if (object.bind_count == 0 || model.row.influences == 0) return;
    format_ |= bit(bones) | bit(weights) | (model.row.influences == 8 ? eight_weights : 0);
    skin_size_ = 2 * sizeof(std::uint16_t) * model.row.influences;
}

PackedVertices Packing::pack(const float* rows, std::size_t row_size, std::span<const std::uint32_t> chosen,
                             std::size_t room) const {
    PackedVertices out{Bytes(room * sizeof(Point)),
                       Bytes(room * 8),
                       Bytes(room * attribute_size_),
                       Bytes(room * skin_size_),
                       {}};
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        const float* row = rows + chosen[i] * row_size;
        pack_vertex(row, i, out);
        pack_attributes(row, &out.attributes[i * attribute_size_]);
        if (skin_size_ != 0) pack_skin(row, &out.skin[i * skin_size_]);
    }
    return out;
}

PackedVertices Packing::pack_shape(const float* rows, std::size_t row_size,
                                   std::span<const std::uint32_t> chosen, std::size_t shape) const {
    const std::size_t room = std::max<std::size_t>(chosen.size(), 1);
    PackedVertices out{Bytes(room * sizeof(Point)), Bytes(room * 8), {}, {}, {}};
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        const float* row = rows + chosen[i] * row_size;
        std::array<float, 10> moved{};
        for (std::size_t k = 0; k < 9; ++k)
            moved[k] = row[model_->row.size + 9 * shape + k] + (object_->mesh->is_normalized ? row[k] : 0);
        moved[9] = row[9];
        pack_vertex(moved.data(), i, out);
    }
    return out;
}

void Packing::pack_attributes(const float* row, std::byte* to) const {
    for (std::size_t i = 0; has_colour_ && i < 4; ++i)
        put(to_fixed<std::uint8_t>(row[model_->row.places[colour] + i]), to);
    for (const auto [place, width] : runs_) {
        for (std::size_t i = 0; i < width; ++i) put(row[place + i], to);
    }
    if (has_glow_)
        put(std::array{std::max(1 - row[Row::rim_distance] / rim_band_, 0.0F), row[Row::depth]}, to);
}

void Packing::pack_skin(const float* row, std::byte* to) const {
    const Row& layout = model_->row;
    std::array<std::uint16_t, MORDANT_MAX_INFLUENCES> joints{};
    std::memcpy(joints.data(), row + layout.places[bones], layout.influences * sizeof joints[0]);
    for (std::size_t i = 0; i < layout.influences; ++i) {
        const std::uint32_t bind = joints[i] - object_->first_joint;
        put(static_cast<std::uint16_t>(bind < object_->bind_count ? bind : 0), to);
    }
    for (std::size_t i = 0; i < layout.influences; ++i)
        put(to_fixed<std::uint16_t>(row[layout.places[weights] + i]), to);
}

}  // namespace extension
