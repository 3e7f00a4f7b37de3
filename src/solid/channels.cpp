// Carries the source's attributes onto carved vertices.
#include <bitset>
#include <cstring>

#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/access.hpp"
#include "src/solid/face_frame.hpp"
#include "src/solid/own_space.hpp"
#include "src/solid/posing.hpp"

namespace mordant {
namespace detail {
namespace {

constexpr std::uint32_t most_components = 16;
using Components = std::array<float, most_components>;

const Floats& source_of(const Channel& channel, std::uint32_t submesh) {
    return channel.by_submesh.empty() ? channel.source : channel.by_submesh[submesh];
}

Result<void> check_source(const Channel& channel, std::size_t number, const Floats& source,
                          std::optional<std::uint32_t> last_vertex) {
    if (source.data == nullptr || !last_vertex) return {};
    if (source.count <= *last_vertex) {
        return fail(ErrorCode::index_out_of_range, "channel ", number, " has a source of ", source.count,
                    " vertices, but the mesh uses vertex ", *last_vertex);
    }
    if (source.stride >= channel.components * sizeof(float)) return {};
    return fail(ErrorCode::bad_stride, "channel ", number, " reads ", channel.components,
                " floats from a source whose stride is ", source.stride);
}

Result<void> check_map(const Channel& channel, std::size_t number) {
    const Eigen::AlignedBox2f& box = channel.rectangle;
    if (!std::isfinite(box.max().x() - box.min().x()) || !std::isfinite(box.max().y() - box.min().y()))
        return fail(ErrorCode::not_finite, "the rectangle of channel ", number, " is not finite");
    if (!std::isfinite(channel.span))
        return fail(ErrorCode::not_finite, "the span of channel ", number, " is not finite");
    if (channel.span >= 0) return {};
    return fail(ErrorCode::invalid_argument, "the span of channel ", number, " is negative: ", channel.span);
}

Result<void> check_channel(const Channel& channel, std::size_t number, std::size_t stride) {
    if (channel.kind > Channel::Kind::copy)
        return fail(ErrorCode::invalid_argument, "the kind of channel ", number, " is unknown");
    constexpr std::array<std::uint32_t, 10> fixed_counts{3, 1, 3, 4, 0, 0, 0, 2, 1, 0};
    const std::uint32_t fixed = fixed_counts[static_cast<std::size_t>(channel.kind)];
    const bool is_skin = channel.kind == Channel::Kind::skin;
    const std::uint32_t most = is_skin ? max_influences : most_components;
    const bool is_good =
        fixed == 0 ? channel.components >= 1 && channel.components <= most : channel.components == fixed;
    if (!is_good)
        return fail(ErrorCode::invalid_argument, "channel ", number, " cannot have ", channel.components,
                    " components");
    for (const auto& [offset, width] : {std::pair{channel.offset, sizeof(float)},
                                        {is_skin ? channel.joints_offset : 0, sizeof(std::uint16_t)}}) {
        if (offset <= stride && channel.components * width <= stride - offset) continue;
        return fail(ErrorCode::bad_stride, "channel ", number, ", at offset ", offset,
                    ", does not fit a stride of ", stride);
    }
    return channel.kind == Channel::Kind::uv ? check_map(channel, number) : Result<void>{};
}

Result<void> check_sources(const Channel& channel, std::size_t number, const SolidData& solid,
                           const CarvedVertices& vertices) {
    const std::span origins = vertices.origins;
    if (channel.kind == Channel::Kind::skin) return check_skins(solid, channel.skins, origins);
    if (channel.by_submesh.empty()) return check_source(channel, number, channel.source, solid.last_vertex);
    if (channel.by_submesh.size() != solid.frames.size()) {
        return fail(ErrorCode::invalid_argument, "channel ", number, " has sources for ",
                    channel.by_submesh.size(), " submeshes, but the mesh has ", solid.frames.size());
    }
    std::uint32_t checked = no_number;
    const std::size_t painted = channel.kind == Channel::Kind::paint ? vertices.cap_normals.size() : 0;
    for (std::size_t i = 0; i < origins.size() + painted; ++i) {
        const auto submesh = static_cast<std::uint32_t>(
            i < origins.size()
                ? origins[i].submesh
                : solid.swatches.keys()[SolidAccess::caps(vertices)[i - origins.size()].swatch()]);
        if (std::exchange(checked, submesh) == submesh) continue;
        if (auto ok =
                check_source(channel, number, channel.by_submesh[checked], solid.frames[checked].last_vertex);
            !ok)
            return ok;
    }
    return {};
}

/// By steps from the first parent, so that a value that all three share is kept exactly. With a `count` of 0
/// it is the channel's.
template <std::size_t count>
void blend_parents(const Channel& channel, const VertexOrigin& origin, Components& out) {
    const Floats& source = source_of(channel, origin.submesh);
    if (source.data == nullptr) {
        out = {};
        return;
    }
    const auto row = [&](std::size_t parent) {
        return static_cast<const std::byte*>(source.data) + origin.parents[parent] * source.stride;
    };
    const std::array rows{row(0), row(1), row(2)};
    const auto [own, second, third] = origin.weights;
    const std::uint32_t is_mixed =
        0U - static_cast<std::uint32_t>(second != 0);  // Or the first may be any bits.
    for (std::size_t i = 0; i < (count != 0 ? count : channel.components); ++i) {
        const auto read = [&](std::size_t parent) {
            float value = 0;
            std::memcpy(&value, rows[parent] + i * sizeof value, sizeof value);
            return value;
        };
        const float first = read(0);
        const float mixed = first + (read(1) - first) * second + (read(2) - first) * third;
        out[i] = std::bit_cast<float>((std::bit_cast<std::uint32_t>(mixed) & is_mixed) |
                                      (std::bit_cast<std::uint32_t>(first) & ~is_mixed));
    }
}

void copy_nearest_parent(const Channel& channel, const VertexOrigin& origin, Components& out) {
    const std::uint32_t nearest = origin.parents[static_cast<std::size_t>(
        std::ranges::max_element(origin.weights) - origin.weights.begin())];
    blend_parents<0>(channel, {origin.submesh, {nearest, nearest, nearest}, {1, 0, 0}}, out);
}

void put_direction(const Vector& direction, Components& out) {
    const double size = length(direction);
    const Vector unit = direction * (size == 0 ? 1 : 1 / size);
    out[0] = static_cast<float>(unit.x);
    out[1] = static_cast<float>(unit.y);
    out[2] = static_cast<float>(unit.z);
}

/// A part that was inside out may have normals that agree with its old faces, or with its new ones.
void outer_normals(const Channel& channel, const SolidData& solid, std::span<const VertexOrigin> origins,
                   Components* out) {
    for (std::size_t i = 0; i < origins.size(); ++i) blend_parents<3>(channel, origins[i], out[i]);
    std::uint32_t submesh = no_number;
    std::array<Vector, 3> axes;
    for (const VertexOrigin& origin : origins) {
        const auto& transform = solid.frames[origin.submesh].transform;
        if (std::exchange(submesh, origin.submesh) != origin.submesh && transform)
            axes = normal_axes(*transform);
        Vector normal{(*out)[0], (*out)[1], (*out)[2]};
        if (transform) normal = axes[0] * normal.x + axes[1] * normal.y + axes[2] * normal.z;
        const std::uint64_t key = vertex_key(origin.submesh, origin.parents[0]);
        const TurnedVertex* turned = std::ranges::lower_bound(solid.turned, key, {}, &TurnedVertex::key);
        if (turned != solid.turned.end() && turned->key == key && dot(normal, widen(turned->normal)) < 0)
            normal = normal * -1;
        put_direction(normal, *out++);
    }
}

void outer_tangent(const Channel& channel, const SolidData& solid, const VertexOrigin& origin,
                   Components& out) {
    blend_parents<4>(channel, origin, out);
    const auto& transform = solid.frames[origin.submesh].transform;
    Vector tangent{out[0], out[1], out[2]};
    if (transform) {
        const auto [x, y, z] = axes_of(*transform);
        tangent = x * tangent.x + y * tangent.y + z * tangent.z;
    }
    put_direction(tangent, out);
    out[3] = (out[3] < 0) != (transform && is_mirror(*transform)) ? -1 : 1;
}

/// The way in which its own u runs, unless a pose has turned the cap to face that way.
void cap_tangent(const Vector& normal, const CapPoint& cap, Components& out) {
    const Vector& u = cap_axes[cap.side()][0];
    const Vector along = u - normal * dot(u, normal);
    put_direction(dot(along, along) > 1e-4 ? along : perpendicular(normal), out);
    out[3] = 1;
}

/// It turns back at each `span`. That is on a border of bricks, which no cap crosses.
void cap_uv(const Channel& channel, const Lattice& lattice, const CapPoint& cap, Components& out) {
    const double bricks = std::max(std::round(channel.span / lattice.cell / brick_cells), 1.0);
    const double cells = channel.span == 0 ? mapped_cells(lattice) : bricks * brick_cells;
    for (Eigen::Index i = 0; i < 2; ++i) {
        const double turns = cap.uv[static_cast<std::size_t>(i)] / (2 * cells);
        const double share = 2 * std::abs(turns - std::floor(turns + 0.5));
        const double low = channel.rectangle.min()[i];
        out[static_cast<std::size_t>(i)] =
            static_cast<float>(low + (channel.rectangle.max()[i] - low) * share);
    }
}

/// The value of each swatch that is nearest to all its others. Caps come in long runs of one swatch, so it
/// remembers the last for a few channels.
class Palette {
public:
    void pick(const Channel& channel, const SolidData& solid, std::uint32_t swatch, Components& out) {
        Known* known =
            std::ranges::find(known_.data(), known_.data() + known_.size(), &channel, &Known::channel);
        if (known == known_.data() + known_.size()) known = &known_[count_++ % known_.size()];
        if (known->channel != &channel || known->swatch != swatch)
            *known = {&channel, swatch, most_usual(channel, solid.shell, solid.swatches.values()[swatch])};
        out = known->value;
    }

private:
    struct Known {
        const Channel* channel = nullptr;
        std::uint32_t swatch = 0;
        Components value;
    };

    static Components most_usual(const Channel& channel, const Shell& shell, const Swatch& swatch) {
        std::array<Components, std::tuple_size_v<decltype(swatch.faces)>> values{};
        const std::uint32_t count = std::max(swatch.count, 1U);
        for (std::uint32_t i = 0; i < count; ++i)
            blend_parents<0>(channel, FaceFrame(shell, swatch.faces[i]).origin({0.25F, 0.375F, 0.375F}),
                             values[i]);
        return *std::ranges::min_element(std::span{values}.first(count), {}, [&](const Components& value) {
            float sum = 0;
            for (const Components& other : std::span{values}.first(count)) {
                float apart = 0;
                for (std::size_t i = 0; i < channel.components; ++i) apart += std::abs(value[i] - other[i]);
                sum += std::sqrt(apart);  // So that the largest cluster wins, and not the middle one.
            }
            return sum;
        });
    }

    std::array<Known, 4> known_;
    std::size_t count_ = 0;
};

/// Some neighbours among the vertices, all of them outer or all of caps.
struct Row {
    std::span<const Eigen::Vector3f> positions;
    const float* rim_distances;
    std::span<const VertexOrigin> origins;
    const Eigen::Vector3f* cap_normals;  // These two are null for outer ones.
    const CapPoint* caps;
};

void channel_values(const Channel& channel, const SolidData& solid, const Row& row, Palette& palette,
                    Components* out) {
    const auto for_each = [&](const auto& value) {
        for (std::size_t i = 0; i < row.origins.size(); ++i) value(i, out[i]);
    };
    const auto copy = [&](const Eigen::Vector3f* from) {
        for_each(
            [&](std::size_t i, Components& to) { std::memcpy(to.data(), from[i].data(), sizeof(Float3)); });
    };
    const bool is_outer = row.caps == nullptr;
    const bool blends =
        is_outer && (channel.kind == Channel::Kind::paint || channel.kind == Channel::Kind::uv);
    switch (blends ? Channel::Kind::blend : channel.kind) {
        case Channel::Kind::position:
            copy(row.positions.data());
            break;
        case Channel::Kind::rim_distance:
            for_each([&](std::size_t i, Components& to) { to[0] = row.rim_distances[i]; });
            break;
        case Channel::Kind::skin:
            break;
        case Channel::Kind::blend:
            if (channel.components == 2)
                for_each(
                    [&](std::size_t i, Components& to) { blend_parents<2>(channel, row.origins[i], to); });
            else
                for_each(
                    [&](std::size_t i, Components& to) { blend_parents<0>(channel, row.origins[i], to); });
            break;
        case Channel::Kind::copy:
            for_each(
                [&](std::size_t i, Components& to) { copy_nearest_parent(channel, row.origins[i], to); });
            break;
        case Channel::Kind::paint:
            for_each([&](std::size_t i, Components& to) {
                palette.pick(channel, solid, row.caps[i].swatch(), to);
            });
            break;
        case Channel::Kind::uv:
            for_each([&](std::size_t i, Components& to) { cap_uv(channel, solid.lattice, row.caps[i], to); });
            break;
        case Channel::Kind::depth:
            for_each([&](std::size_t i, Components& to) { to[0] = is_outer ? 0 : row.caps[i].depth; });
            break;
        case Channel::Kind::normal:
            is_outer ? outer_normals(channel, solid, row.origins, out) : copy(row.cap_normals);
            break;
        case Channel::Kind::tangent:
            for_each([&](std::size_t i, Components& to) {
                is_outer ? outer_tangent(channel, solid, row.origins[i], to)
                         : cap_tangent(widen(to_float3(row.cap_normals[i])), row.caps[i], to);
            });
    }
}

void move_into(const OwnSpace& space, Channel::Kind kind, Components& values) {
    if (kind > Channel::Kind::tangent || kind == Channel::Kind::rim_distance) return;
    const Vector in_mesh{values[0], values[1], values[2]};
    if (kind == Channel::Kind::position) std::ranges::copy(narrow(space.point(in_mesh)), values.begin());
    if (kind == Channel::Kind::normal) put_direction(space.normal(in_mesh), values);
    if (kind != Channel::Kind::tangent) return;
    put_direction(space.direction(in_mesh), values);
    if (space.is_mirror()) values[3] = -values[3];
}

/// For the source's own normals and tangents, on debris that was posed.
void turn_by(const Transform& move, Channel::Kind kind, Components& values) {
    if (kind != Channel::Kind::normal && kind != Channel::Kind::tangent) return;
    const Vector rest{values[0], values[1], values[2]};
    const auto [x, y, z] = axes_of(move);
    if (kind == Channel::Kind::normal) put_direction(transformed_normal(move, rest), values);
    if (kind == Channel::Kind::tangent) put_direction(x * rest.x + y * rest.y + z * rest.z, values);
}

/// A copy of a length that the compiler knows takes no call.
void put_floats(std::span<const Components> values, std::uint32_t count, std::byte* to, std::size_t stride) {
    const auto put = [&](std::size_t floats) {
        for (std::size_t i = 0; i < values.size(); ++i)
            std::memcpy(to + i * stride, values[i].data(), floats * sizeof(float));
    };
    if (count == 3)
        put(3);
    else if (count == 2)
        put(2);
    else
        put(count);
}

void put_skin(const Channel& channel, const VertexOrigin& origin, std::byte* vertex) {
    const JointWeights skin = skin_at(channel.skins, origin, channel.components);
    std::memcpy(vertex + channel.joints_offset, skin.joints.data(),
                channel.components * sizeof(std::uint16_t));
    std::memcpy(vertex + channel.offset, skin.weights.data(), channel.components * sizeof(float));
}

/// Writes a few vertices at a time, a channel at a time.
class RowWriter {
public:
    static constexpr std::size_t most = 32;

    RowWriter(const SolidData& solid, std::span<const Channel> channels, std::size_t stride,
              std::uint32_t space)
        : solid_(solid), channels_(channels), stride_(stride) {
        if (space != no_number && solid.frames[space].transform)
            space_ = OwnSpace::of(solid.frames[space]).value_or(OwnSpace{});
        std::bitset<widest_staged> written;
        for (const Channel& channel : stride <= widest_staged ? channels : std::span<const Channel>{}) {
            const auto note = [&](std::size_t offset, std::size_t each) {
                written |= ~std::bitset<widest_staged>{} >> (widest_staged - each * channel.components)
                                                                << offset;
            };
            note(channel.offset, sizeof(float));
            if (channel.kind == Channel::Kind::skin) note(channel.joints_offset, sizeof(std::uint16_t));
        }
        is_staged_ = written.count() == stride;
    }

    /// Memory that is mapped for writing prefers few cache lines to be half written. So whole vertices are
    /// put together first, and others come in short rows.
    std::size_t row_size() const { return is_staged_ ? most : 4; }

    void write(const Row& row, const Transform* moves, std::byte* out) {
        std::byte* to = is_staged_ ? stage_.data() : out;
        const std::span values = std::span{values_}.first(row.origins.size());
        for (const Channel& channel : channels_) {
            if (channel.kind == Channel::Kind::skin) {
                for (std::size_t i = 0; i < values.size(); ++i)
                    put_skin(channel, row.origins[i], to + i * stride_);
                continue;
            }
            channel_values(channel, solid_, row, palette_, values.data());
            for (std::size_t i = 0; moves != nullptr && i < values.size(); ++i)
                turn_by(moves[i], channel.kind, values[i]);
            for (std::size_t i = 0; space_ && i < values.size(); ++i)
                move_into(*space_, channel.kind, values[i]);
            put_floats(values, channel.components, to + channel.offset, stride_);
        }
        if (is_staged_) std::memcpy(out, to, values.size() * stride_);
    }

private:
    static constexpr std::size_t widest_staged = 128;

    const SolidData& solid_;
    std::span<const Channel> channels_;
    std::size_t stride_;
    std::optional<OwnSpace> space_;
    bool is_staged_;
    Palette palette_;
    std::array<Components, most> values_;
    std::array<std::byte, most * widest_staged> stage_;
};

}  // namespace
}  // namespace detail

Result<void> CarvedVertices::write(std::span<const Channel> channels, std::span<std::byte> out,
                                   std::size_t stride) const noexcept {
    const detail::DefaultFloatMode mode;
    for (std::size_t i = 0; i < channels.size(); ++i) {
        if (auto ok = detail::check_channel(channels[i], i, stride); !ok) return ok;
        if (solid_ == nullptr) continue;
        if (auto ok = detail::check_sources(channels[i], i, *solid_, *this); !ok) return ok;
    }
    if (channels.empty() || solid_ == nullptr) return {};
    if (out.size() / stride < size()) {
        return detail::fail(ErrorCode::invalid_argument, "the buffer has room for ", out.size() / stride,
                            " vertices, not ", size());
    }
    detail::RowWriter writer(*solid_, channels, stride, space_);
    const std::size_t first_cap = size() - cap_normals.size();
    for (std::size_t first = 0; first < size();) {
        const bool is_outer = first < first_cap;
        const std::size_t count = std::min(writer.row_size(), (is_outer ? first_cap : size()) - first);
        writer.write({positions.subspan(first, count), &rim_distances[first], origins.subspan(first, count),
                      is_outer ? nullptr : &cap_normals[first - first_cap],
                      is_outer ? nullptr : caps_ + (first - first_cap)},
                     is_outer && moves_ != nullptr ? moves_ + first : nullptr, out.data() + first * stride);
        first += count;
    }
    return {};
}

}  // namespace mordant
