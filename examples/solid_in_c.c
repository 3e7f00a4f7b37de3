/* A shot makes a hole in a wall, through the C API. */
#include <mordant/mordant.h>
#include <stdio.h>
#include <stdlib.h>

static void check(mordant_status status, const mordant_error* error) {
    if (status == MORDANT_OK) return;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

static void upload(uint32_t number, const mordant_tile* tile) {
    printf("tile %u has %u indices\n", number, tile->index_count);
}

int main(void) {
    mordant_error error;
    const float size[3] = {12, 8, 1.2F};
    const int32_t cells[3] = {1, 1, 1};
    mordant_box* box = NULL;
    mordant_mesh mesh = {.struct_size = sizeof mesh}; /* Or fill it in from your own buffers. */
    check(mordant_make_box(size, cells, NULL, &box, &mesh, &error), &error);

    mordant_solid* solid = NULL;
    mordant_carving* wall = NULL;
    check(mordant_solid_build(&mesh, NULL, NULL, &solid, &error), &error);
    check(mordant_carving_create(solid, NULL, NULL, NULL, &wall, &error), &error);

    const float hit[3] = {2, 1, 0.6F};
    mordant_brush blast;
    mordant_brush_init(&blast, sizeof blast, hit, 1.5F);
    check(mordant_carving_carve(wall, &blast, &error), &error);

    mordant_update update = {.struct_size = sizeof update};
    check(mordant_carving_update(wall, NULL, &update, &error), &error);
    for (uint32_t i = 0; i < update.tile_count; ++i) {
        mordant_tile tile = {.struct_size = sizeof tile};
        check(mordant_carving_tile(wall, update.tiles[i], &tile, &error), &error);
        upload(update.tiles[i], &tile);
    }

    printf("a volume of %.1f went\n", mordant_solid_volume(solid) - mordant_carving_volume(wall));
    mordant_carving_destroy(wall);
    mordant_solid_release(solid);
    mordant_box_destroy(box);
    return 0;
}
