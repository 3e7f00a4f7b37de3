#include "drawing.hpp"

#include <cstring>

namespace extension {
namespace {

constexpr std::uint32_t nowhere = UINT32_MAX;

/// As view.gd numbers them.
enum Stream : std::uint8_t { vertex_stream, attribute_stream, skin_stream, index_stream };

std::uint32_t count_of(const auto& range) {
    return static_cast<std::uint32_t>(range.size());
}

/// A small mesh may double, and a large one grow by a quarter.
std::uint32_t with_room(std::uint32_t count) {
    return count + std::clamp(count, 512U, std::max(8192U, count / 4));
}

mordant_index_range draw_of(const mordant_batch& batch, std::uint32_t submesh) {
    const std::span draws{batch.draws, batch.draw_count};
    const auto found = std::ranges::find(draws, submesh, &mordant_draw_range::submesh);
    return found == draws.end() ? mordant_index_range{}
                                : mordant_index_range{found->first_index, found->index_count};
}

/// What is dirty of a draw. Ranges that lie close are joined, since each upload has a cost of its own.
std::vector<mordant_index_range> dirty_in(const mordant_batch& batch, const mordant_index_range& draw) {
    std::vector<mordant_index_range> ranges;
    for (const auto [start, count] : std::span{batch.dirty, batch.dirty_count}) {
        const std::uint32_t first = std::max(start, draw.first_index);
        const std::uint32_t end = std::min(start + count, draw.first_index + draw.index_count);
        if (first >= end) continue;
        if (ranges.empty() || first - ranges.back().first_index - ranges.back().index_count > 768)
            ranges.push_back({first, 0});
        ranges.back().index_count = end - ranges.back().first_index;
    }
    return ranges;
}

void append(Bytes& to, const PackedVertices& vertices) {
    to.insert(to.end(), vertices.positions.begin(), vertices.positions.end());
    to.insert(to.end(), vertices.directions.begin(), vertices.directions.end());
}

}  // namespace

void Drawing::Buffers::clear() {
    vertices.clear();
    std::ranges::fill(places, nowhere);
}

std::vector<std::uint32_t> Drawing::Buffers::take(std::span<const std::uint32_t> corners, bool is_tight) {
    std::vector<std::uint32_t> own;
    own.reserve(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t first = i / 3 * 3;
        if (corners[first] == corners[first + 1]) {
            if (!is_tight) own.push_back(0);
            continue;
        }
        std::uint32_t& place = places[corners[i]];
        if (place == nowhere) {
            place = count_of(vertices);
            vertices.push_back(corners[i]);
        }
        own.push_back(place);
    }
    return own;
}

Value Drawing::Buffers::pack(std::span<const std::uint32_t> corners) const {
    if (vertex_room > 1U << 16U) return std::as_bytes(corners);
    const std::vector<std::uint16_t> narrow(corners.begin(), corners.end());
    return std::as_bytes(std::span{narrow});
}

Drawing::Drawing(const Model& model, const Object& object)
    : model_(model),
      object_(object),
      shape_count_(object.mesh->surfaces[0].offsets.size()),
      row_size_(model.row.size + 9 * shape_count_) {}

Value Drawing::follow(mordant_carving* carving, bool is_tight) {
    auto batch = sized<mordant_batch>();
    check(mordant_carving_batch_group, carving, object_.submeshes.data(), object_.submeshes.size(), &batch);
    read_rows(carving, batch);

    const auto has_surface = [this](const mordant_draw_range& draw) {
        return std::ranges::count(surfaces_, draw.submesh, &Buffers::submesh) != 0;
    };
    bool fits =
        has_room_ && !is_tight && std::ranges::all_of(std::span{batch.draws, batch.draw_count}, has_surface);
    std::vector<Value> patches;
    for (std::uint32_t number = 0; fits && number < surfaces_.size(); ++number)
        fits = patch(number, batch, patches);
    // Godot cannot upload a part of a blend shape.
    Value change =
        fits ? Value::dictionary({{"patches", patches}}) : make_mesh(batch, is_tight || shape_count_ != 0);
    change.set("is_empty", batch.draw_count == 0);
    return change;
}

void Drawing::read_rows(mordant_carving* carving, const mordant_batch& batch) {
    std::vector<std::vector<mordant_floats>> offsets(
        shape_count_, std::vector<mordant_floats>(shape_count_ != 0 ? model_.surfaces.size() : 0));
    std::vector<mordant_channel> channels = model_.channels;
    for (std::size_t shape = 0; shape < shape_count_; ++shape) {
        for (const std::uint32_t submesh : object_.submeshes) {
            const Surface& surface = *model_.surfaces[submesh];
            offsets[shape][submesh] = {surface.offsets[shape].data(), surface.vertex_count,
                                       9 * sizeof(float)};
        }
        mordant_channel& channel = channels.emplace_back(sized<mordant_channel>());
        channel.kind = MORDANT_CHANNEL_BLEND;
        channel.components = 9;
        channel.offset = (model_.row.size + 9 * shape) * sizeof(float);
        channel.by_submesh = offsets[shape].data();
        channel.submesh_count = offsets[shape].size();
    }

    const std::size_t stride = row_size_ * sizeof(float);
    for (std::uint32_t i = 0; i < batch.placed_count; ++i) {
        const std::size_t first = batch.placed[i].first_vertex;
        const std::size_t count = mordant_carving_placed_size(carving, i);
        rows_.resize(std::max(rows_.size(), (first + count) * row_size_));
        for (std::size_t done = 0; done < channels.size(); done += MORDANT_MAX_CHANNELS)
            check(mordant_carving_write_placed, carving, i, &channels[done],
                  std::min<std::size_t>(channels.size() - done, MORDANT_MAX_CHANNELS),
                  rows_.data() + first * row_size_, count * stride, stride);
        for (Buffers& own : surfaces_) {
            own.places.resize(rows_.size() / row_size_, nowhere);
            std::ranges::fill(std::span{own.places}.subspan(first, count), nowhere);
        }
    }
}

/// An inside is drawn as the surfaces that it lies under are, and by choice as one of this object's.
Drawing::Buffers Drawing::buffers_for(std::uint32_t submesh) const {
    if (submesh < model_.surfaces.size())
        return {submesh, {model_, object_, *model_.surfaces[submesh], false}};
    const std::uint32_t inside = submesh - count_of(model_.surfaces);
    std::size_t like = object_.submeshes[0];
    while (model_.matter[like].inside != inside) {
        like = (like + 1) % model_.matter.size();
        if (like == object_.submeshes[0]) break;
    }
    return {submesh, {model_, object_, *model_.surfaces[like], model_.has_inside_material[inside]}};
}

bool Drawing::patch(std::uint32_t number, const mordant_batch& batch, std::vector<Value>& patches) {
    Buffers& own = surfaces_[number];
    const mordant_index_range before = std::exchange(own.drawn, draw_of(batch, own.submesh));
    const auto [first, count] = own.drawn;
    if (count > own.index_room || (own.index_room > 12288 && count < own.index_room / 8)) return false;

    std::size_t first_new = own.vertices.size();
    std::vector<std::pair<std::uint32_t, std::vector<std::uint32_t>>> ranges;
    const bool has_moved = first != before.first_index || count < before.index_count;
    for (const auto [start, length] :
         has_moved ? std::vector<mordant_index_range>{} : dirty_in(batch, own.drawn))
        ranges.emplace_back(start - first, own.take({batch.indices + start, length}));
    if (has_moved || own.vertices.size() > own.vertex_room) {
        own.clear();
        first_new = 0;
        ranges = {{0, own.take({batch.indices + first, count})}};
        ranges[0].second.resize(std::max(count, before.index_count));
        if (own.vertices.size() > own.vertex_room - own.vertex_room / 8) return false;
    }

    const auto add = [&](Stream stream, std::size_t offset, const Value& bytes) {
        if (!bytes.bytes().empty())
            patches.emplace_back(
                std::vector<Value>{number, std::uint32_t{stream}, static_cast<std::int64_t>(offset), bytes});
    };
    if (const std::span fresh = std::span{own.vertices}.subspan(first_new); !fresh.empty()) {
        const PackedVertices packed = own.packing.pack(rows_.data(), row_size_, fresh, fresh.size());
        Box grown = box_;
        grown.add(packed.box);
        if (grown != box_) return false;
        const auto add_vertices = [&](Stream stream, std::size_t start, std::span<const std::byte> bytes) {
            add(stream, start + bytes.size() / fresh.size() * first_new, bytes);
        };
        add_vertices(vertex_stream, 0, packed.positions);
        add_vertices(vertex_stream, own.vertex_room * sizeof(Point), packed.directions);
        add_vertices(attribute_stream, 0, packed.attributes);
        add_vertices(skin_stream, 0, packed.skin);
    }
    for (const auto& [start, corners] : ranges)
        add(index_stream, std::size_t{start} * (own.vertex_room > 1U << 16U ? 4 : 2), own.pack(corners));
    return true;
}

/// The object's own surfaces come first even when they are empty, so that its override materials keep their
/// numbers.
Value Drawing::make_mesh(const mordant_batch& batch, bool is_tight) {
    surfaces_.clear();
    for (const std::uint32_t submesh : object_.submeshes) surfaces_.push_back(buffers_for(submesh));
    std::vector<Value> insides;
    for (const mordant_draw_range& draw : std::span{batch.draws, batch.draw_count}) {
        if (draw.submesh < model_.surfaces.size()) continue;
        surfaces_.push_back(buffers_for(draw.submesh));
        insides.emplace_back(draw.submesh - count_of(model_.surfaces));
    }
    box_ = {};
    has_room_ = !is_tight;
    std::vector<Value> surfaces;
    surfaces.reserve(surfaces_.size());
    for (Buffers& own : surfaces_) surfaces.push_back(make_surface(own, batch, is_tight));

    // A vertex on the bounds may come again, rounded otherwise.
    if (box_.is_empty()) box_.add(Point{});
    const float margin = 1e-3F * std::max({box_.high[0] - box_.low[0], box_.high[1] - box_.low[1],
                                           box_.high[2] - box_.low[2], 0.01F});
    for (std::size_t axis = 0; axis < 3; ++axis) {
        box_.low[axis] -= margin;
        box_.high[axis] += margin;
    }
    const std::vector<Box>& bone_boxes = object_.mesh->bone_boxes;
    const Value of_bones = std::vector<Value>(
        bone_boxes.begin(), bone_boxes.begin() + std::min(count_of(bone_boxes), object_.bind_count));
    for (Value& surface : surfaces) {
        surface.set("aabb", box_);
        surface.set("bone_aabbs", of_bones);
    }
    return Value::dictionary({{"surfaces", surfaces}, {"insides", insides}});
}

/// In the form in which an ArrayMesh is stored.
Value Drawing::make_surface(Buffers& own, const mordant_batch& batch, bool is_tight) {
    own.drawn = draw_of(batch, own.submesh);
    own.places.assign(rows_.size() / row_size_, nowhere);
    std::vector<std::uint32_t> corners =
        own.take({batch.indices + own.drawn.first_index, own.drawn.index_count}, is_tight);
    const bool has_room = !is_tight && !corners.empty();
    own.vertex_room = has_room ? with_room(count_of(own.vertices)) : std::max(count_of(own.vertices), 1U);
    own.index_room = has_room ? 3 * with_room(count_of(corners) / 3) : std::max(count_of(corners), 3U);
    corners.resize(own.index_room);

    const PackedVertices packed = own.packing.pack(rows_.data(), row_size_, own.vertices, own.vertex_room);
    box_.add(packed.box);
    Bytes vertices;
    append(vertices, packed);
    Bytes shapes;
    for (std::size_t shape = 0; shape < shape_count_; ++shape) {
        const PackedVertices moved = own.packing.pack_shape(rows_.data(), row_size_, own.vertices, shape);
        append(shapes, moved);
        box_.add(moved.box);
    }
    constexpr std::uint32_t triangles = 3;  // Mesh.PRIMITIVE_TRIANGLES
    return Value::dictionary({{"format", static_cast<std::int64_t>(own.packing.format())},
                              {"primitive", triangles},
                              {"vertex_count", own.vertex_room},
                              {"vertex_data", std::span<const std::byte>{vertices}},
                              {"attribute_data", std::span<const std::byte>{packed.attributes}},
                              {"skin_data", std::span<const std::byte>{packed.skin}},
                              {"blend_shapes", std::span<const std::byte>{shapes}},
                              {"index_count", own.index_room},
                              {"index_data", own.pack(corners)}});
}

}  // namespace extension
