/* A wall erodes from a point, over one second, through the C API. */
#include <mordant/mordant.h>
#include <stdio.h>
#include <stdlib.h>

static void check(mordant_status status, const mordant_error* error) {
    if (status == MORDANT_OK) return;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

int main(void) {
    mordant_error error;
    const float size[3] = {8, 6, 1};
    const int32_t cells[3] = {16, 12, 2};
    mordant_box* box = NULL;
    mordant_mesh mesh = {.struct_size = sizeof mesh}; /* Or fill it in from your own buffers. */
    check(mordant_make_box(size, cells, NULL, &box, &mesh, &error), &error);

    const mordant_source source = {.struct_size = sizeof source, .origin = {2, 1, 0}};
    mordant_pattern pattern;
    mordant_pattern_init(&pattern, sizeof pattern);
    pattern.seed = 7;
    pattern.sources = &source;
    pattern.source_count = 1;
    mordant_catalog* catalog = NULL;
    check(mordant_catalog_build(&mesh, &pattern, NULL, NULL, &catalog, &error), &error);
    mordant_box_destroy(box);

    const uint32_t index_count = mordant_catalog_index_count(catalog);
    uint16_t* gpu = malloc(index_count * sizeof *gpu); /* Upload once. */
    check(mordant_catalog_write_indices(catalog, gpu, index_count, sizeof *gpu, &error), &error);
    free(gpu);

    mordant_kit* kit = NULL;
    mordant_surface_id wall = 0;
    check(mordant_kit_create(NULL, &kit, &error), &error);
    check(mordant_kit_add(kit, catalog, &wall, &error), &error);
    check(mordant_kit_play(kit, wall, 1.0, NULL, &error), &error);

    while (mordant_kit_is_playing(kit, wall)) {
        check(mordant_kit_step(kit, 0.25, &error), &error);
        mordant_step_event event;
        if (mordant_kit_events(kit, &event, 1, sizeof event) == 1) {
            const uint32_t first = mordant_catalog_faces(catalog)[event.change.first_slot];
            printf("%u faces went, from face %u on%s\n", event.change.count, first,
                   event.is_done ? "; done" : "");
        }
        mordant_draw_range range;
        if (mordant_surface_draw_ranges(mordant_kit_find(kit, wall), &range, 1) == 1) {
            printf("draw %u indices from %u\n", range.index_count, range.first_index);
        }
    }
    mordant_kit_destroy(kit);
    mordant_catalog_release(catalog);
    return 0;
}
