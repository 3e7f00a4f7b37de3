#include "src/c/solids.hpp"

using namespace mordant;
using namespace mordant::c;

static_assert(MORDANT_MAX_INSIDES == max_insides);

void mordant_matter_init(mordant_matter* matter, size_t struct_size) {
    const Matter usual;
    if (matter != nullptr)
        put_sized(mordant_matter{struct_size, 0, 0, usual.hardness, usual.density, usual.strength}, matter,
                  struct_size);
}

mordant_status mordant_solid_build(const mordant_mesh* mesh, const mordant_solid_options* options,
                                   const mordant_resources* resources, mordant_solid** out,
                                   mordant_error* error) {
    Call call(error, resources);
    call.need(static_cast<void*>(out), "out");
    const MeshView view = call.mesh(mesh);
    const mordant_solid_options given = call.read_optional(options, "options");
    const auto kept = call.array<const uint32_t>(given.kept_submeshes, given.kept_count, "kept_submeshes");
    const auto anchors = call.array<const uint32_t>(given.anchors, given.anchor_count, "anchors");
    const auto wanted = call.array<const mordant_part_choice>(given.choices, given.choice_count, "choices");
    std::optional<Eigen::AlignedBox3f> box;
    if (given.anchor_box != nullptr) box.emplace(point_at(given.anchor_box), point_at(given.anchor_box + 3));
    Buffer<PartChoice> choices;
    Buffer<Matter> matter;
    call.make_room(choices, wanted.size() + std::min<size_t>(given.part_matter_count, max_faces + 1),
                   "choices");
    call.make_room(matter, given.matter_count, "kinds of matter");
    const auto convert = [](const mordant_matter& own) {
        return Matter{own.hardness, own.density, own.strength, own.inside};
    };
    for (std::size_t i = 0; i < given.matter_count && call.is_good(); ++i)
        new (&matter[i]) Matter(convert(call.read(given.matter, "matter", i)));
    for (std::size_t i = 0; i < given.part_matter_count && call.is_good(); ++i) {
        const mordant_matter own = call.read(given.part_matter, "part_matter", i);
        new (&choices[wanted.size() + i]) PartChoice{own.face, {}, convert(own)};
    }
    const Eigen::Vector3f down = std::ranges::count(given.down, 0.0) == 3
                                     ? SolidOptions{}.down
                                     : to_eigen(narrow({given.down[0], given.down[1], given.down[2]}));
    return call.run([&] {
        for (std::size_t i = 0; i < wanted.size(); ++i)
            new (&choices[i]) PartChoice{wanted[i].face, to_enum<SolidPart::Kind>(wanted[i].kind)};
        return Solid::build(view, {given.cell, kept, choices, anchors, box, call.resources(), matter, down})
            .map([&](const Solid& built) {
                *out = mordant_solid_retain(handle_of(&SolidAccess::data(built)));
            });
    });
}

mordant_solid* mordant_solid_retain(const mordant_solid* solid) {
    if (solid != nullptr) data_of(solid)->owners.fetch_add(1, std::memory_order_relaxed);
    return const_cast<mordant_solid*>(solid);
}

void mordant_solid_release(mordant_solid* solid) {
    if (solid != nullptr) SolidAccess::adopt(data_of(solid));
}

mordant_status mordant_solid_prepare(const mordant_solid* solid, const mordant_resources* resources,
                                     mordant_error* error) {
    Call call(error, resources);
    call.need(solid, "solid");
    return call.run([&] { return share(solid).prepare(call.resources().jobs); });
}

double mordant_solid_cell(const mordant_solid* solid) {
    return solid == nullptr ? 0 : share(solid).cell();
}

double mordant_solid_volume(const mordant_solid* solid) {
    return solid == nullptr ? 0 : share(solid).volume();
}

uint32_t mordant_solid_inside_submesh(const mordant_solid* solid) {
    return solid == nullptr ? 0 : share(solid).inside_submesh();
}

uint32_t mordant_solid_inside_count(const mordant_solid* solid) {
    return solid == nullptr ? 0 : share(solid).inside_count();
}

uint32_t mordant_solid_tile_count(const mordant_solid* solid) {
    return solid == nullptr ? 0 : share(solid).tile_count();
}

size_t mordant_solid_memory(const mordant_solid* solid) {
    return solid == nullptr ? 0 : share(solid).memory();
}

uint32_t mordant_solid_part_count(const mordant_solid* solid) {
    return solid == nullptr ? 0 : data_of(solid)->parts.count();
}

uint32_t mordant_solid_part_of(const mordant_solid* solid, uint32_t face) {
    return solid == nullptr || face >= data_of(solid)->part_of_face.size() ? UINT32_MAX
                                                                           : share(solid).part_of(face);
}

mordant_status mordant_solid_part(const mordant_solid* solid, uint32_t index, mordant_part* out,
                                  mordant_error* error) {
    Call call(error);
    call.need(solid, "solid");
    call.read(out, "out");
    return call.run([&] {
        return check_index("part", index, data_of(solid)->parts.size()).map([&] {
            const SolidPart& part = data_of(solid)->parts[index];
            fill(out, {0, part.volume, static_cast<uint32_t>(part.kind), part.is_inside_out ? 1U : 0U,
                       part.first_face, part.face_count, part.openings, 0});
        });
    });
}
