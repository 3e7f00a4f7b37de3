// Sorts the faces by where they are: into a tree, and each submesh's into bundles.
#include "src/solid/builder/stages.hpp"
#include "src/solid/mesher/mesher.hpp"
#include "src/solid/work/crew.hpp"

namespace mordant::detail {
namespace {

/// A bundle is drawn again whenever a brick takes a patch of it, or gives one back. So it has this many small
/// faces, or fewer large ones.
constexpr double bundle_weight = 128;

/// In cells, with room for the cutter's rounding.
Bounds box_of_face(const SolidData& solid, std::uint32_t face) {
    const auto [low, high] = bounds_of(solid.shell.corners(solid.shell.faces[face]));
    constexpr Vector slack{0x1p-8, 0x1p-8, 0x1p-8};
    return {narrow(solid.lattice.in_cells(widen(low)) - slack),
            narrow(solid.lattice.in_cells(widen(high)) + slack)};
}

/// It leaves each face's box.
bool grow_face_tree(SolidData& solid, Buffer<Bounds>& boxes, const JobSystem& jobs) {
    Array<BoxedItem> items;
    if (!items.reserve(solid.shell.faces.size(), solid.allocator()) ||
        !allocate(boxes, solid.shell.faces.size(), solid.allocator()))
        return false;
    parallel_for(jobs, solid.shell.faces.count(),
                 [&](std::uint32_t face) { boxes[face] = box_of_face(solid, face); });
    for (std::uint32_t face = 0; face < solid.shell.faces.count(); ++face) {
        if (!solid.shell.is_collapsed(solid.shell.faces[face])) items.push_back({boxes[face], face});
    }
    return solid.face_tree.build(items, solid.allocator(), jobs);
}

/// By submesh, and within each as they lie in the tree.
bool order_faces(SolidData& solid) {
    const Shell& shell = solid.shell;
    Array<std::uint32_t> next;
    if (!next.assign(solid.frames.size(), 0, solid.allocator())) return false;
    const auto for_each_face = [&](const auto& visit) {
        for (const std::uint32_t face : solid.face_tree.numbers())
            visit(face, next[shell.submesh(shell.faces[face])]);
    };
    for_each_face([](std::uint32_t /*face*/, std::uint32_t& count) { ++count; });
    std::uint32_t total = 0;
    for (std::uint32_t& count : next) count = std::exchange(total, total + count);
    if (!solid.bundled_faces.assign(total, 0, solid.allocator())) return false;
    for_each_face([&](std::uint32_t face, std::uint32_t& place) { solid.bundled_faces[place++] = face; });
    return true;
}

bool gather_bundles(SolidData& solid, std::span<const Bounds> face_boxes) {
    const Allocator& allocator = solid.allocator();
    Array<BoxedItem> boxes;
    if (!solid.bundle_of_face.assign(solid.shell.faces.size(), no_number, allocator)) return false;
    double weight = 0;
    for (std::uint32_t place = 0; place < solid.bundled_faces.count(); ++place) {
        const std::uint32_t face = solid.bundled_faces[place];
        const std::uint32_t submesh = solid.shell.submesh(solid.shell.faces[face]);
        const Bounds& box = face_boxes[face];
        const auto [x, y, z] = (widen(box.high) - widen(box.low)) * (1.0 / brick_cells);
        const double own_weight = 1 + 2 * (x * y + y * z + z * x);
        if (place == 0 || submesh != solid.bundles.back().submesh || weight + own_weight > bundle_weight) {
            if (!boxes.append({box, solid.bundles.count()}, allocator) ||
                !solid.bundles.append({{place}, submesh}, allocator))
                return false;
            weight = 0;
        }
        weight += own_weight;
        ++solid.bundles.back().faces.count;
        solid.bundle_of_face[face] = boxes.back().number;
        include(boxes.back().box, box.low);
        include(boxes.back().box, box.high);
    }
    for (const auto& [box, bundle] : boxes) {
        solid.bundles[bundle].low = cell_at(widen(box.low));
        solid.bundles[bundle].high = cell_at(widen(box.high));
    }
    return solid.bundle_tree.build(boxes, allocator);
}

/// Its crew is its own, so that a solid at rest holds no scratch.
bool draw_at_rest(SolidData& solid, const JobSystem& jobs) {
    Crew crew(solid.allocator());
    std::array<std::size_t, 256> offsets;
    for (std::span<Bundle> rest = solid.bundles; !rest.empty();) {
        const std::span next = rest.first(std::min(rest.size(), offsets.size()));
        rest = rest.subspan(next.size());
        crew.shelf.clear();
        const auto draw = [&](std::size_t i, Lane& lane) {
            std::ranges::sort(next[i].faces.of(solid.bundled_faces));
            const std::optional<std::size_t> offset = draw_bundle(solid, next[i], lane.mesher, crew.shelf);
            offsets[i] = offset.value_or(0);
            return offset.has_value();
        };
        if (!crew.share(jobs, next.size(), 16, draw)) return false;
        for (std::size_t i = 0; i < next.size(); ++i) {
            const TileBlock& block = TileBlock::at(crew.shelf.at(offsets[i]));
            next[i].rest = solid.rest.size();
            std::byte* bytes = add_block(block, solid.rest, solid.allocator());
            if (bytes == nullptr) return false;
            std::copy_n(block.bytes(), block.drawn_size(), bytes);
            solid.rest_indices += block.index_count;
        }
    }
    return true;
}

}  // namespace

bool bundle_faces(SolidData& solid, const JobSystem& jobs) noexcept {
    Buffer<Bounds> boxes;
    return grow_face_tree(solid, boxes, jobs) && order_faces(solid) && gather_bundles(solid, boxes) &&
           draw_at_rest(solid, jobs);
}

}  // namespace mordant::detail
