/* Mordant's C API, in C99. Each call does what its namesake in the C++ headers does, at the same cost and
 * under the same threading rules.
 *
 * - A call that can fail returns a status, fills `error` unless that is null, and changes nothing else. A
 *   call that cannot fail takes a null handle as an empty one.
 * - Set `struct_size` to the struct's `sizeof`; in an array it is also the stride. Such a struct may gain
 *   fields at its end, whose zero means what was done before them, and every size that it has had stays
 *   accepted. Other structs never change. A field named `reserved` is zero.
 * - A null pattern, options or resources means the defaults. So do options or resources that are zero
 *   but for their size.
 * - Input is borrowed for the call. A point is 3 floats. A transform is 12: the x, y and z axes, then the
 *   translation.
 */
#ifndef MORDANT_H
#define MORDANT_H

/* NOLINTBEGIN(modernize-*,performance-enum-size,readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#include "mordant/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Version and errors */

/** 10000 * major + 100 * minor + patch: of this header, and of the library that is running. */
#define MORDANT_VERSION 10200
MORDANT_API uint32_t mordant_version(void);

typedef int32_t mordant_status;
enum {
    MORDANT_OK = 0,
    MORDANT_INVALID_ARGUMENT = 1,
    MORDANT_INDEX_OUT_OF_RANGE = 2,
    MORDANT_PARTIAL_TRIANGLE = 3,
    MORDANT_BAD_STRIDE = 4,
    MORDANT_BAD_SUBMESHES = 5,
    MORDANT_NOT_FINITE = 6,
    MORDANT_OVERFLOW = 7,
    MORDANT_TOO_LARGE = 8,
    MORDANT_OUT_OF_MEMORY = 9,
    MORDANT_ALREADY_BOUND = 14,
    MORDANT_DEAD_SURFACE = 15,
    MORDANT_WRONG_STATE = 17,
    MORDANT_BAD_DATA = 18,
    MORDANT_NEWER_DATA = 19
};

typedef struct mordant_error {
    char message[256]; /**< ASCII, ended by a zero. Names the face, vertex or parameter at fault. */
} mordant_error;

/* ---- The host's memory and threads */

typedef void (*mordant_task)(void* context, uint32_t index);

/** See resources.hpp. No hook may throw or jump out. */
typedef struct mordant_resources {
    size_t struct_size;
    void* (*allocate)(void* user, size_t size, size_t alignment); /**< May return null. */
    void (*deallocate)(void* user, void* memory, size_t size);
    void* allocator_user;
    /** Calls `task(context, i)` for each i below `count`, on any threads, and waits for them all. */
    void (*run)(void* user, uint32_t count, mordant_task task, void* context);
    void* jobs_user;
    size_t workers; /**< The tasks that `run` can have going at once, or 0 for the hardware threads. */
} mordant_resources;

/* ---- Meshes */

#define MORDANT_MAX_FACES 134217728
#define MORDANT_MAX_OCTAVES 8
#define MORDANT_MAX_INFLUENCES 8

typedef struct mordant_positions {
    const void* data;
    size_t count;
    size_t stride; /**< In bytes: at least 12. */
} mordant_positions;

typedef struct mordant_submesh {
    size_t struct_size;
    uint32_t first_index;
    uint32_t index_count;
    int32_t base_vertex;
    mordant_positions positions; /**< Its own vertices, or zero for the mesh's. */
    const float* transform;      /**< Into mesh space, or null. */
} mordant_submesh;

enum { MORDANT_COUNTER_CLOCKWISE = 0, MORDANT_CLOCKWISE = 1 };

typedef struct mordant_mesh {
    size_t struct_size;
    mordant_positions positions;
    const void* indices;
    size_t index_count;
    /** In bytes: 2 or 4. For unindexed triangles it is 0, `indices` is null, and `index_count` counts
     * corners. */
    uint32_t index_width;
    uint32_t winding;
    const mordant_submesh* submeshes; /**< None means one of everything. */
    size_t submesh_count;
} mordant_mesh;

/** In place of a submesh's number: the mesh's vertex buffer. */
#define MORDANT_MESH_VERTICES UINT32_MAX

/** See fingerprint.hpp. */
MORDANT_API mordant_status mordant_mesh_fingerprint(const mordant_mesh* mesh,
                                                    const mordant_resources* resources, uint64_t* out,
                                                    mordant_error* error);

/* ---- Patterns */

enum { MORDANT_SHAPE_POINT = 0, MORDANT_SHAPE_SEGMENT = 1, MORDANT_SHAPE_PLANE = 2 };

typedef struct mordant_source {
    size_t struct_size;
    uint32_t shape;
    float origin[3];
    float direction[3]; /**< To a segment's far end, or a plane's normal. */
    float delay;        /**< A length. */
} mordant_source;

/** Start with `mordant_pattern_init`. See pattern.hpp. */
typedef struct mordant_pattern {
    size_t struct_size;
    double seed;
    double noise_scale;
    float bias[3];
    uint32_t octaves;
    float through[3];
    const mordant_source* sources;
    size_t source_count;
    double spread;
    double noise_offset[3];
} mordant_pattern;

/** Sets the defaults. Pass `sizeof *pattern`. */
MORDANT_API void mordant_pattern_init(mordant_pattern* pattern, size_t struct_size);

MORDANT_API float mordant_noise(double x, double y, double z);
MORDANT_API mordant_status mordant_noise_doubles(const double* x, const double* y, const double* z,
                                                 size_t count, float* out, mordant_error* error);
MORDANT_API mordant_status mordant_noise_floats(const float* x, const float* y, const float* z, size_t count,
                                                float* out, mordant_error* error);

/** Writes the rank of each of `count` points. */
MORDANT_API mordant_status mordant_order(const float* centroids, size_t count, const mordant_pattern* pattern,
                                         const mordant_resources* resources, double* ranks,
                                         mordant_error* error);

/** Rescales the pattern's `noise_scale` and `bias` to the size of the mesh. */
MORDANT_API mordant_status mordant_fit_pattern(const mordant_mesh* mesh, mordant_pattern* pattern,
                                               const mordant_resources* resources, mordant_error* error);

/* ---- Catalogs */

/** Immutable and counted: release each that you build, hit, load or retain. Surfaces hold their own count. */
typedef struct mordant_catalog mordant_catalog;

enum { MORDANT_PACE_FACES = 0, MORDANT_PACE_AREA = 1 };
enum { MORDANT_LAYOUT_SORTED = 0, MORDANT_LAYOUT_BANDED = 1, MORDANT_LAYOUT_STEPPED = 2 };

typedef struct mordant_catalog_options {
    size_t struct_size;
    const double* scores; /**< For each face, in place of the pattern's. */
    size_t score_count;
    const float* resistance; /**< For each face, added to its score. Infinity never erodes. */
    size_t resistance_count;
    const uint32_t* anchors; /**< Face numbers. */
    size_t anchor_count;
    uint32_t pace;
    uint32_t layout;
    uint32_t lean;          /**< Unless zero, there are no centroids, normals or hits. */
    float contact_distance; /**< With anchors, vertices this close are joined. */
} mordant_catalog_options;

typedef struct mordant_hit_options {
    size_t struct_size;
    double spread; /**< Zero means the default of `HitOptions`. */
} mordant_hit_options;

/** The faces that went or came back: `count` slots from `first_slot`, which a knit takes from the last. */
typedef struct mordant_change {
    uint32_t first_slot;
    uint32_t count;
    uint32_t is_knit;
} mordant_change;

typedef struct mordant_piece {
    uint32_t first_slot;
    uint32_t face_count;
    float centre[3];
    float area;
} mordant_piece;

typedef struct mordant_index_range {
    uint32_t first_index;
    uint32_t index_count;
} mordant_index_range;

typedef struct mordant_draw_range {
    uint32_t first_index;
    uint32_t index_count;
    uint32_t submesh;
    int32_t base_vertex;
} mordant_draw_range;

MORDANT_API mordant_status mordant_catalog_build(const mordant_mesh* mesh, const mordant_pattern* pattern,
                                                 const mordant_catalog_options* options,
                                                 const mordant_resources* resources, mordant_catalog** out,
                                                 mordant_error* error);
MORDANT_API mordant_status mordant_catalog_hit(const mordant_catalog* catalog, uint32_t gone_count,
                                               const mordant_source* impacts, size_t impact_count,
                                               const mordant_hit_options* options,
                                               const mordant_resources* resources, mordant_catalog** out,
                                               mordant_error* error);
MORDANT_API mordant_catalog* mordant_catalog_retain(const mordant_catalog* catalog);
MORDANT_API void mordant_catalog_release(mordant_catalog* catalog);

/** Saving writes `mordant_catalog_saved_size` bytes, and fails if `out` has `room` for fewer. */
MORDANT_API size_t mordant_catalog_saved_size(const mordant_catalog* catalog);
MORDANT_API mordant_status mordant_catalog_save(const mordant_catalog* catalog, void* out, size_t room,
                                                const mordant_resources* resources, mordant_error* error);
/** With a `mesh`, this is `Catalog::load_for`. It may be null. */
MORDANT_API mordant_status mordant_catalog_load(const void* bytes, size_t size, const mordant_mesh* mesh,
                                                const mordant_resources* resources, mordant_catalog** out,
                                                mordant_error* error);

MORDANT_API uint32_t mordant_catalog_face_count(const mordant_catalog* catalog);
MORDANT_API uint32_t mordant_catalog_submesh_count(const mordant_catalog* catalog);
MORDANT_API uint32_t mordant_catalog_index_count(const mordant_catalog* catalog);
MORDANT_API uint64_t mordant_catalog_fingerprint(const mordant_catalog* catalog);
MORDANT_API uint32_t mordant_catalog_submesh_of(const mordant_catalog* catalog, uint32_t face);
MORDANT_API double mordant_catalog_rank(const mordant_catalog* catalog, uint32_t face);

/** Columns, valid while the catalog is. `slots` goes by face number, and the rest by slot. A lean
 * catalog's centroids and normals are null. */
MORDANT_API const uint32_t* mordant_catalog_faces(const mordant_catalog* catalog);
MORDANT_API const uint32_t* mordant_catalog_triangles(const mordant_catalog* catalog);
MORDANT_API const float* mordant_catalog_centroids(const mordant_catalog* catalog);
MORDANT_API const float* mordant_catalog_normals(const mordant_catalog* catalog);
MORDANT_API const uint32_t* mordant_catalog_slots(const mordant_catalog* catalog);

/** Points `out` at the pieces in `change`, or at all of them if that is null, and returns their count. */
MORDANT_API uint32_t mordant_catalog_pieces(const mordant_catalog* catalog, const mordant_change* change,
                                            const mordant_piece** out);

/** Points `out` at the numbers of the faces that no anchor reaches, and returns their count. */
MORDANT_API uint32_t mordant_catalog_unreached_faces(const mordant_catalog* catalog, const uint32_t** out);

/** What draws the faces in `count` slots from `first_slot`, such as a change's or a piece's. It writes up to
 * `room` ranges, and returns how many there are: at most two for each submesh. */
MORDANT_API uint32_t mordant_catalog_draw_ranges(const mordant_catalog* catalog, uint32_t first_slot,
                                                 uint32_t count, mordant_draw_range* out, uint32_t room);

MORDANT_API mordant_status mordant_catalog_write_indices(const mordant_catalog* catalog, void* out,
                                                         size_t count, uint32_t index_width,
                                                         mordant_error* error);
MORDANT_API mordant_status mordant_catalog_write_face_ranks(const mordant_catalog* catalog, float* out,
                                                            size_t count, mordant_error* error);
MORDANT_API mordant_status mordant_catalog_write_primitive_ranks(const mordant_catalog* catalog, float* out,
                                                                 size_t count, mordant_error* error);
MORDANT_API mordant_status mordant_catalog_write_vertex_ranks(const mordant_catalog* catalog,
                                                              uint32_t submesh, float* out, size_t count,
                                                              mordant_error* error);

/** Fills `*dirty_count` of the `room` ranges in `dirty`. With no room, both may be null. */
MORDANT_API mordant_status mordant_patch_indices(const mordant_catalog* catalog, const mordant_change* change,
                                                 void* indices, size_t count, uint32_t index_width,
                                                 mordant_index_range* dirty, size_t room, size_t* dirty_count,
                                                 mordant_error* error);

/* ---- Surfaces. Only `create` allocates. A `change` or `changes` may be null. */

typedef struct mordant_surface mordant_surface;

MORDANT_API mordant_status mordant_surface_create(const mordant_catalog* catalog,
                                                  const mordant_resources* resources, mordant_surface** out,
                                                  mordant_error* error);
MORDANT_API void mordant_surface_destroy(mordant_surface* surface);

MORDANT_API mordant_status mordant_surface_set_progress(mordant_surface* surface, double progress,
                                                        mordant_change* change, mordant_error* error);
MORDANT_API mordant_status mordant_surface_set_gone_count(mordant_surface* surface, uint32_t count,
                                                          mordant_change* change, mordant_error* error);
MORDANT_API mordant_status mordant_set_progress(mordant_surface* const* surfaces, const double* progress,
                                                size_t count, mordant_change* changes, mordant_error* error);
MORDANT_API mordant_status mordant_surface_set_catalog(mordant_surface* surface,
                                                       const mordant_catalog* catalog, mordant_error* error);

/** Borrowed from the surface. */
MORDANT_API const mordant_catalog* mordant_surface_catalog(const mordant_surface* surface);
MORDANT_API double mordant_surface_progress(const mordant_surface* surface);
MORDANT_API uint32_t mordant_surface_gone_count(const mordant_surface* surface);
MORDANT_API uint32_t mordant_surface_is_whole(const mordant_surface* surface);
MORDANT_API uint32_t mordant_surface_is_present(const mordant_surface* surface, uint32_t face);

/** These write up to `room` ranges, and return how many there are: at most two for each submesh. */
MORDANT_API uint32_t mordant_surface_draw_ranges(const mordant_surface* surface, mordant_draw_range* out,
                                                 uint32_t room);
MORDANT_API uint32_t mordant_surface_edge_ranges(const mordant_surface* surface, double width,
                                                 mordant_draw_range* out, uint32_t room);

/* ---- Playback. Only `create` and `add` allocate. */

typedef struct mordant_kit mordant_kit;

/** Safe to use after its surface is destroyed. Zero is never alive. */
typedef uint64_t mordant_surface_id;

enum { MORDANT_EASING_LINEAR = 0, MORDANT_EASING_IN = 1, MORDANT_EASING_OUT = 2, MORDANT_EASING_IN_OUT = 3 };

typedef struct mordant_play_options {
    size_t struct_size;
    uint16_t reverse;      /**< Unless zero, knit to progress 0. */
    uint16_t from_current; /**< Unless zero, start at the present progress. */
    uint32_t easing;
} mordant_play_options;

typedef struct mordant_step_event {
    mordant_surface_id surface;
    mordant_change change;
    uint32_t is_done; /**< Whether its play ended. */
} mordant_step_event;

MORDANT_API mordant_status mordant_kit_create(const mordant_resources* resources, mordant_kit** out,
                                              mordant_error* error);
MORDANT_API void mordant_kit_destroy(mordant_kit* kit);

MORDANT_API mordant_status mordant_kit_add(mordant_kit* kit, const mordant_catalog* catalog,
                                           mordant_surface_id* out, mordant_error* error);
MORDANT_API void mordant_kit_destroy_surface(mordant_kit* kit, mordant_surface_id surface);

MORDANT_API mordant_status mordant_kit_play(mordant_kit* kit, mordant_surface_id surface, double duration,
                                            const mordant_play_options* options, mordant_error* error);
MORDANT_API mordant_status mordant_kit_set_progress(mordant_kit* kit, mordant_surface_id surface,
                                                    double progress, mordant_change* change,
                                                    mordant_error* error);
MORDANT_API mordant_status mordant_kit_set_gone_count(mordant_kit* kit, mordant_surface_id surface,
                                                      uint32_t count, mordant_change* change,
                                                      mordant_error* error);
MORDANT_API mordant_status mordant_kit_set_catalog(mordant_kit* kit, mordant_surface_id surface,
                                                   const mordant_catalog* catalog, mordant_error* error);
MORDANT_API mordant_status mordant_kit_restore(mordant_kit* kit, mordant_surface_id surface,
                                               mordant_change* change, mordant_error* error);
MORDANT_API mordant_status mordant_kit_step(mordant_kit* kit, double dt, mordant_error* error);

/** Writes up to `room` of the last step's events, and returns how many there are: at most one for each play.
 * Pass `sizeof *out` as `event_size`, so that events can grow.
 */
MORDANT_API uint32_t mordant_kit_events(const mordant_kit* kit, mordant_step_event* out, uint32_t room,
                                        size_t event_size);

/** -1 if the surface is dead. */
MORDANT_API double mordant_kit_progress(const mordant_kit* kit, mordant_surface_id surface);

/** Null if the surface is dead, or not a catalog's. Borrowed until the kit next adds or destroys one. */
MORDANT_API const mordant_surface* mordant_kit_find(const mordant_kit* kit, mordant_surface_id surface);
MORDANT_API uint32_t mordant_kit_is_playing(const mordant_kit* kit, mordant_surface_id surface);

/* ---- Boxes and refined meshes. Each call takes a `view` that is zero but for its size, and fills it with a
 * mesh that is valid while the handle is. */

typedef struct mordant_box mordant_box;
typedef struct mordant_refined mordant_refined;

MORDANT_API mordant_status mordant_make_box(const float size[3], const int32_t subdivisions[3],
                                            const mordant_resources* resources, mordant_box** out,
                                            mordant_mesh* view, mordant_error* error);
MORDANT_API void mordant_box_destroy(mordant_box* box);
MORDANT_API const float* mordant_box_normals(const mordant_box* box);
MORDANT_API const float* mordant_box_uvs(const mordant_box* box);

typedef struct mordant_new_vertex {
    uint32_t vertex;
    uint32_t parents[3];
    float weights[3];
} mordant_new_vertex;

MORDANT_API mordant_status mordant_refine(const mordant_mesh* mesh, double max_edge,
                                          const mordant_resources* resources, mordant_refined** out,
                                          mordant_mesh* view, mordant_error* error);
MORDANT_API void mordant_refined_destroy(mordant_refined* refined);
MORDANT_API const uint32_t* mordant_refined_source_faces(const mordant_refined* refined);

/** Points `out` at the new vertices of the buffer that `submesh` reads, and returns their count. */
MORDANT_API size_t mordant_refined_new_vertices(const mordant_refined* refined, uint32_t submesh,
                                                const mordant_new_vertex** out);

/** Fills in the new vertices among `vertex_count` values, each `components` floats every `stride` bytes. */
MORDANT_API mordant_status mordant_interpolate(const mordant_new_vertex* new_vertices, size_t new_count,
                                               void* values, size_t vertex_count, size_t stride,
                                               size_t components, mordant_error* error);

/* ---- Skins, with `influences` joints and weights for each vertex */

typedef struct mordant_pose {
    size_t struct_size;
    const uint16_t* joints;
    const float* weights;
    size_t vertex_count;
    const float* matrices; /**< A transform for each joint. */
    uint32_t matrix_count;
    uint32_t influences;
} mordant_pose;

MORDANT_API mordant_status mordant_merge_skin_weights(const mordant_new_vertex* new_vertices,
                                                      size_t new_count, uint16_t* joints, float* weights,
                                                      size_t vertex_count, uint32_t influences,
                                                      mordant_error* error);
MORDANT_API mordant_status mordant_pose_face(const mordant_mesh* mesh, uint32_t face,
                                             const mordant_pose* pose, float centroid[3], float normal[3],
                                             mordant_error* error);

/* ---- Solids. See solid.hpp. */

/** Shared and counted: release each that you build or retain. Carvings hold their own count. */
typedef struct mordant_solid mordant_solid;

enum { MORDANT_PART_SOLID = 0, MORDANT_PART_CAVITY = 1, MORDANT_PART_SHEET = 2 };

typedef struct mordant_part_choice {
    uint32_t face;
    uint32_t kind;
} mordant_part_choice;

#define MORDANT_MAX_INSIDES 256

/** Start with `mordant_matter_init`. See matter.hpp. */
typedef struct mordant_matter {
    size_t struct_size;
    uint32_t inside;
    uint32_t face; /**< Only in `part_matter`: any face of the part. */
    double hardness;
    double density;
    double strength;
} mordant_matter;

typedef struct mordant_solid_options {
    size_t struct_size;
    double cell; /**< Zero fits one to the mesh. */
    const uint32_t* kept_submeshes;
    size_t kept_count;
    const mordant_part_choice* choices;
    size_t choice_count;
    const uint32_t* anchors; /**< Face numbers. */
    size_t anchor_count;
    const float* anchor_box; /**< Its lowest point and its highest, or null. */
    size_t reserved;
    const mordant_matter* matter; /**< One for the whole mesh, or one for each submesh. */
    size_t matter_count;
    const mordant_matter* part_matter; /**< For parts that have their own. */
    size_t part_matter_count;
    double down[3]; /**< Zero is -y. */
} mordant_solid_options;

typedef struct mordant_part {
    size_t struct_size;
    double volume;
    uint32_t kind;
    uint32_t is_inside_out;
    uint32_t first_face;
    uint32_t face_count;
    uint32_t openings;
    uint32_t reserved;
} mordant_part;

/** Gives it a hardness and a density of 1, and endless strength. Pass `sizeof *matter`. */
MORDANT_API void mordant_matter_init(mordant_matter* matter, size_t struct_size);

MORDANT_API mordant_status mordant_solid_build(const mordant_mesh* mesh, const mordant_solid_options* options,
                                               const mordant_resources* resources, mordant_solid** out,
                                               mordant_error* error);
MORDANT_API mordant_solid* mordant_solid_retain(const mordant_solid* solid);
MORDANT_API void mordant_solid_release(mordant_solid* solid);

/** Of `resources`, which may be null, it uses only the jobs. */
MORDANT_API mordant_status mordant_solid_prepare(const mordant_solid* solid,
                                                 const mordant_resources* resources, mordant_error* error);

MORDANT_API double mordant_solid_cell(const mordant_solid* solid);
MORDANT_API double mordant_solid_volume(const mordant_solid* solid);
MORDANT_API uint32_t mordant_solid_inside_submesh(const mordant_solid* solid);
MORDANT_API uint32_t mordant_solid_inside_count(const mordant_solid* solid);
MORDANT_API uint32_t mordant_solid_tile_count(const mordant_solid* solid);
MORDANT_API size_t mordant_solid_memory(const mordant_solid* solid);
MORDANT_API uint32_t mordant_solid_part_count(const mordant_solid* solid);
/** `UINT32_MAX` for a face that the mesh does not have. */
MORDANT_API uint32_t mordant_solid_part_of(const mordant_solid* solid, uint32_t face);
MORDANT_API mordant_status mordant_solid_part(const mordant_solid* solid, uint32_t index, mordant_part* out,
                                              mordant_error* error);

/* ---- What a carving draws. See tile.hpp. Like `mordant_solid_part`, each call that fills a struct with a
 * `struct_size` takes one that is zero but for its size. */

#define MORDANT_RIM_BAND 2      /**< The largest rim distance, in cells. */
#define MORDANT_MAX_CHANNELS 32 /**< In one call of `mordant_vertices_write`. */

typedef struct mordant_vertex_origin {
    uint32_t submesh;
    uint32_t parents[3];
    float weights[3];
} mordant_vertex_origin;

/** Pass these on only as Mordant filled them. */
typedef struct mordant_vertices {
    const mordant_solid* solid;
    const float* positions;
    const float* rim_distances;
    const mordant_vertex_origin* origins;
    const float* cap_normals; /**< For the last `cap_count` vertices. */
    uint32_t count;
    uint32_t cap_count;
} mordant_vertices;

typedef struct mordant_tile {
    size_t struct_size;
    mordant_vertices vertices;
    const uint32_t* indices;
    const mordant_draw_range* draws;
    uint32_t index_count;
    uint32_t draw_count;
    float low[3];
    float high[3];
} mordant_tile;

/** Calls take one for the whole mesh, or one for each submesh. They allocate only to read more than 64. */
typedef struct mordant_skin {
    size_t struct_size;
    const uint16_t* joints;
    const float* weights;
    size_t vertex_count; /**< Zero for a rigid part. */
    uint32_t influences; /**< Zero means 4. */
    uint32_t rigid_joint;
} mordant_skin;

typedef struct mordant_solid_pose {
    size_t struct_size;
    const mordant_skin* skins;
    size_t skin_count;
    const float* matrices; /**< A transform for each joint. */
    size_t matrix_count;
} mordant_solid_pose;

enum {
    MORDANT_CHANNEL_POSITION = 0,
    MORDANT_CHANNEL_RIM_DISTANCE = 1,
    MORDANT_CHANNEL_NORMAL = 2,
    MORDANT_CHANNEL_TANGENT = 3,
    MORDANT_CHANNEL_BLEND = 4,
    MORDANT_CHANNEL_SKIN = 5,
    MORDANT_CHANNEL_PAINT = 6,
    MORDANT_CHANNEL_UV = 7,
    MORDANT_CHANNEL_DEPTH = 8,
    MORDANT_CHANNEL_COPY = 9
};

/** Any number of floats for each vertex, so the stride may be below 12. */
typedef mordant_positions mordant_floats;

typedef struct mordant_channel {
    size_t struct_size;
    uint32_t kind;
    uint32_t components; /**< Zero means what the kind has, or 4 for a skin. A blend, paint or copy says. */
    size_t offset;       /**< Of its floats, which for a skin are the weights. */
    mordant_floats source;
    const mordant_floats* by_submesh;
    size_t submesh_count;
    const mordant_skin* skins; /**< Only one channel of a call may have these. */
    size_t skin_count;
    size_t joints_offset;
    float rectangle[4]; /**< Of a uv: its lowest u and v, and its highest. Zero is from 0 to 1. */
    double span;
} mordant_channel;

/** `out` has `room` bytes. */
MORDANT_API mordant_status mordant_vertices_write(const mordant_vertices* vertices,
                                                  const mordant_channel* channels, size_t channel_count,
                                                  void* out, size_t room, size_t stride,
                                                  mordant_error* error);
/** `out` has `room` points. A null pose is the rest pose, here and below. */
MORDANT_API mordant_status mordant_vertices_write_posed(const mordant_vertices* vertices,
                                                        const mordant_solid_pose* pose, float* out,
                                                        size_t room, mordant_error* error);

/* ---- Carvings. See carving.hpp, update.hpp and ray.hpp. */

typedef struct mordant_carving mordant_carving;
typedef struct mordant_carved_mesh mordant_carved_mesh;
typedef struct mordant_collider mordant_collider;
typedef struct mordant_hulls mordant_hulls;

#define MORDANT_MAX_PLANES 64
#define MORDANT_MAX_SHARDS 256
#define MORDANT_MAX_CUTS 64

typedef struct mordant_carving_options {
    size_t struct_size;
    uint32_t through_material;
    uint32_t reserved;
    size_t is_loose;
} mordant_carving_options;

enum {
    MORDANT_BRUSH_CAPSULE = 0,
    MORDANT_BRUSH_CYLINDER = 1,
    MORDANT_BRUSH_BOX = 2,
    MORDANT_BRUSH_CONVEX = 3
};

typedef struct mordant_plane {
    float point[3];
    float normal[3];
} mordant_plane;

typedef struct mordant_only {
    const uint32_t* parts;
    size_t part_count;
    const uint32_t* submeshes;
    size_t submesh_count;
} mordant_only;

/** Start with `mordant_brush_init`. */
typedef struct mordant_brush {
    size_t struct_size;
    float from[3];
    float to[3];
    float radius;
    float strength;
    float roughness;
    uint32_t reserved;
    mordant_only only;
    const mordant_plane* planes;
    size_t plane_count;
    uint32_t shape;
    float size[3];
    float rotation[4]; /**< A quaternion's x, y, z and w. Zero is no rotation. */
} mordant_brush;

typedef struct mordant_blade {
    size_t struct_size;
    mordant_only only;
    float point[3];
    float normal[3];
    float radius;       /**< Zero is the whole plane. */
    float max_hardness; /**< Zero cuts all matter. */
} mordant_blade;

/** Valid until the carving's next edit in a pose. */
typedef struct mordant_edit {
    const void* bytes;
    size_t size;
} mordant_edit;

typedef struct mordant_update_options {
    size_t struct_size;
    double crumb_volume;
    uint32_t max_embers;
    uint32_t reserved;
} mordant_update_options;

/** Valid until the carving's next update, as its tiles and debris are. */
typedef struct mordant_update {
    size_t struct_size;
    const uint32_t* tiles;
    uint32_t tile_count;
    uint32_t debris_count;
    mordant_vertices embers;
    const uint32_t* ember_faces;
    double ember_area;
} mordant_update;

typedef struct mordant_debris {
    size_t struct_size;
    double volume;
    double inertia[9];
    const float* hull;
    uint32_t hull_count;
    float centre[3];
    double mass;
} mordant_debris;

typedef struct mordant_rigid_shape {
    size_t struct_size;
    size_t hull_count;
    double mass;
    double inertia[9];
    float centre[3];
    uint32_t reserved;
} mordant_rigid_shape;

typedef struct mordant_placement {
    uint32_t tile;
    uint32_t first_vertex;
} mordant_placement;

typedef struct mordant_batch {
    size_t struct_size;
    const uint32_t* indices;
    const mordant_placement* placed;
    const mordant_index_range* dirty;
    const mordant_draw_range* draws;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t placed_count;
    uint32_t dirty_count;
    uint32_t draw_count;
    uint32_t reserved;
} mordant_batch;

typedef struct mordant_solid_hit {
    size_t struct_size;
    uint32_t is_hit; /**< If zero, so is the rest. */
    float position[3];
    float normal[3];
    float distance;
    uint32_t submesh;
    uint32_t reserved;
} mordant_solid_hit;

/** Makes a smooth ball at full strength. Pass `sizeof *brush`. */
MORDANT_API void mordant_brush_init(mordant_brush* brush, size_t struct_size, const float centre[3],
                                    float radius);

MORDANT_API mordant_status mordant_carving_create(const mordant_solid* solid, const mordant_pattern* pattern,
                                                  const mordant_carving_options* options,
                                                  const mordant_resources* resources, mordant_carving** out,
                                                  mordant_error* error);
MORDANT_API void mordant_carving_destroy(mordant_carving* carving);

MORDANT_API mordant_status mordant_carving_set_progress(mordant_carving* carving, double progress,
                                                        mordant_error* error);
MORDANT_API mordant_status mordant_carving_set_pattern(mordant_carving* carving,
                                                       const mordant_pattern* pattern,
                                                       uint32_t through_material, mordant_error* error);
MORDANT_API mordant_status mordant_carving_carve(mordant_carving* carving, const mordant_brush* brush,
                                                 mordant_error* error);
MORDANT_API mordant_status mordant_carving_heal(mordant_carving* carving, const mordant_brush* brush,
                                                mordant_error* error);
MORDANT_API mordant_status mordant_carving_slice(mordant_carving* carving, const mordant_blade* blade,
                                                 mordant_error* error);
MORDANT_API mordant_status mordant_carving_shatter(mordant_carving* carving, const mordant_brush* brush,
                                                   uint32_t shards, mordant_error* error);

/** The same four in a pose. `out` may be null. */
MORDANT_API mordant_status mordant_carving_carve_posed(mordant_carving* carving, const mordant_brush* brush,
                                                       const mordant_solid_pose* pose, mordant_edit* out,
                                                       mordant_error* error);
MORDANT_API mordant_status mordant_carving_heal_posed(mordant_carving* carving, const mordant_brush* brush,
                                                      const mordant_solid_pose* pose, mordant_edit* out,
                                                      mordant_error* error);
MORDANT_API mordant_status mordant_carving_slice_posed(mordant_carving* carving, const mordant_blade* blade,
                                                       const mordant_solid_pose* pose, mordant_edit* out,
                                                       mordant_error* error);
MORDANT_API mordant_status mordant_carving_shatter_posed(mordant_carving* carving, const mordant_brush* brush,
                                                         uint32_t shards, const mordant_solid_pose* pose,
                                                         mordant_edit* out, mordant_error* error);
MORDANT_API mordant_status mordant_carving_apply(mordant_carving* carving, const void* edit, size_t size,
                                                 mordant_error* error);

/** `out` may be null. */
MORDANT_API mordant_status mordant_carving_update(mordant_carving* carving,
                                                  const mordant_update_options* options, mordant_update* out,
                                                  mordant_error* error);
/** The same, with its debris in a pose. Their vertices have no `solid`: write them with
 * `mordant_carving_write_debris`, which turns their normals too. */
MORDANT_API mordant_status mordant_carving_update_posed(mordant_carving* carving,
                                                        const mordant_update_options* options,
                                                        const mordant_solid_pose* pose, mordant_update* out,
                                                        mordant_error* error);
/** `count` carvings at once, with one `options` for all. `out` may be null, or has as many, each of the first
 * one's size. */
MORDANT_API mordant_status mordant_carving_update_all(mordant_carving* const* carvings, size_t count,
                                                      const mordant_update_options* options,
                                                      mordant_update* out, mordant_error* error);
/** The tiles and the submeshes that the last update changed. Each returns their count. */
MORDANT_API size_t mordant_carving_changed_tiles(const mordant_carving* carving, const uint32_t** out);
MORDANT_API size_t mordant_carving_changed_submeshes(const mordant_carving* carving, const uint32_t** out);
/** One of the last update's pieces, and its triangles. A crumb has none. Either of the two may be null. */
MORDANT_API mordant_status mordant_carving_debris(const mordant_carving* carving, uint32_t index,
                                                  mordant_debris* out, mordant_tile* whole,
                                                  mordant_error* error);
/** As `mordant_vertices_write`, for the vertices of one of those pieces. */
MORDANT_API mordant_status mordant_carving_write_debris(const mordant_carving* carving, uint32_t index,
                                                        const mordant_channel* channels, size_t channel_count,
                                                        void* out, size_t room, size_t stride,
                                                        mordant_error* error);
/** One of those pieces as a carving of its own. */
MORDANT_API mordant_status mordant_carving_from_debris(const mordant_carving* carving, uint32_t index,
                                                       mordant_carving** out, mordant_error* error);

/** Of one of those pieces, and of what is left of a carving. Both fill `shape`, and give a handle to its
 * hulls. */
MORDANT_API mordant_status mordant_carving_debris_shape(const mordant_carving* carving, uint32_t index,
                                                        mordant_hulls** out, mordant_rigid_shape* shape,
                                                        mordant_error* error);
MORDANT_API mordant_status mordant_carving_rigid_shape(const mordant_carving* carving,
                                                       const mordant_solid_pose* pose, mordant_hulls** out,
                                                       mordant_rigid_shape* shape, mordant_error* error);
/** The points of one hull, which are valid while the handle is. Returns their count, or 0 if there is no
 * such. */
MORDANT_API size_t mordant_hulls_points(const mordant_hulls* hulls, size_t index, const float** out);
MORDANT_API void mordant_hulls_destroy(mordant_hulls* hulls);

MORDANT_API mordant_status mordant_carving_tile(const mordant_carving* carving, uint32_t index,
                                                mordant_tile* out, mordant_error* error);
MORDANT_API mordant_status mordant_carving_batch(mordant_carving* carving, mordant_batch* out,
                                                 mordant_error* error);

/** The batch of a group of submeshes, in the space of the first. */
MORDANT_API mordant_status mordant_carving_batch_group(mordant_carving* carving, const uint32_t* submeshes,
                                                       size_t submesh_count, mordant_batch* out,
                                                       mordant_error* error);
/** How many vertices one of the last batch's placements has, or 0 if there is no such. */
MORDANT_API uint32_t mordant_carving_placed_size(const mordant_carving* carving, uint32_t index);
/** Writes them from the start of `out`, in that batch's space, as `mordant_vertices_write` would. */
MORDANT_API mordant_status mordant_carving_write_placed(const mordant_carving* carving, uint32_t index,
                                                        const mordant_channel* channels, size_t channel_count,
                                                        void* out, size_t room, size_t stride,
                                                        mordant_error* error);

/** Fills `mesh` with triangles that are valid while the handle is. */
MORDANT_API mordant_status mordant_carving_collider(const mordant_carving* carving, uint32_t tile,
                                                    mordant_collider** out, mordant_mesh* mesh,
                                                    mordant_error* error);
MORDANT_API void mordant_collider_destroy(mordant_collider* collider);

/** Borrowed from the carving. */
MORDANT_API const mordant_solid* mordant_carving_solid(const mordant_carving* carving);
MORDANT_API double mordant_carving_progress(const mordant_carving* carving);
MORDANT_API uint32_t mordant_carving_draws_source(const mordant_carving* carving);
MORDANT_API uint32_t mordant_carving_draws_source_submesh(const mordant_carving* carving, uint32_t submesh);
MORDANT_API double mordant_carving_volume(const mordant_carving* carving);
MORDANT_API uint64_t mordant_carving_hash(const mordant_carving* carving);
MORDANT_API size_t mordant_carving_memory(const mordant_carving* carving);
MORDANT_API uint32_t mordant_carving_contains(const mordant_carving* carving, const float point[3]);

MORDANT_API uint32_t mordant_carving_is_collapsing(const mordant_carving* carving);
MORDANT_API double mordant_carving_strain_at(const mordant_carving* carving, const float point[3]);
/** Also fills `position`, unless that is null. */
MORDANT_API double mordant_carving_greatest_strain(const mordant_carving* carving, float position[3]);

/** `reach` may be infinite. */
MORDANT_API mordant_status mordant_carving_raycast(const mordant_carving* carving, const float from[3],
                                                   const float direction[3], float reach,
                                                   const mordant_solid_pose* pose, mordant_solid_hit* out,
                                                   mordant_error* error);
MORDANT_API mordant_status mordant_carving_nearest(const mordant_carving* carving, const float point[3],
                                                   const mordant_solid_pose* pose, mordant_solid_hit* out,
                                                   mordant_error* error);

/** Fills `whole` with triangles that are valid while the handle is. */
MORDANT_API mordant_status mordant_carving_to_mesh(const mordant_carving* carving, mordant_carved_mesh** out,
                                                   mordant_tile* whole, mordant_error* error);
MORDANT_API void mordant_carved_mesh_destroy(mordant_carved_mesh* mesh);

/** Writes the snapshot, and sets `*size` to its length. Fails if `out` has `room` for less. To learn the
 * length first, pass a null `out`: the carving then keeps the bytes until they are written or it changes. */
MORDANT_API mordant_status mordant_carving_save(const mordant_carving* carving, void* out, size_t room,
                                                size_t* size, mordant_error* error);
MORDANT_API mordant_status mordant_carving_load(const mordant_solid* solid, const void* bytes, size_t size,
                                                const mordant_resources* resources, mordant_carving** out,
                                                mordant_error* error);
MORDANT_API mordant_status mordant_carving_adapt(const mordant_solid* solid, const void* bytes, size_t size,
                                                 const mordant_resources* resources, mordant_carving** out,
                                                 mordant_error* error);

/* ---- Flipbooks. Each is counted, as a solid is. */

typedef struct mordant_flipbook mordant_flipbook;

typedef struct mordant_flipbook_options {
    size_t struct_size;
    uint32_t steps; /**< Zero for 48. */
    uint32_t through_material;
} mordant_flipbook_options;

/** `pattern` and `options` may be null. */
MORDANT_API mordant_status mordant_flipbook_bake(const mordant_solid* solid, const mordant_pattern* pattern,
                                                 const mordant_flipbook_options* options,
                                                 const mordant_resources* resources, mordant_flipbook** out,
                                                 mordant_error* error);
MORDANT_API mordant_status mordant_flipbook_load(const mordant_solid* solid, const void* bytes, size_t size,
                                                 const mordant_resources* resources, mordant_flipbook** out,
                                                 mordant_error* error);
MORDANT_API mordant_flipbook* mordant_flipbook_retain(const mordant_flipbook* book);
MORDANT_API void mordant_flipbook_release(mordant_flipbook* book);

/** With `out` null, it only sets `size`. Otherwise it also writes that many bytes, or fails if they do not
 * fit. */
MORDANT_API mordant_status mordant_flipbook_save(const mordant_flipbook* book, void* out, size_t room,
                                                 size_t* size, mordant_error* error);

MORDANT_API uint32_t mordant_flipbook_steps(const mordant_flipbook* book);
MORDANT_API size_t mordant_flipbook_memory(const mordant_flipbook* book);
/** What these three give is valid while the flipbook is. The last two return their counts. */
MORDANT_API void mordant_flipbook_vertices(const mordant_flipbook* book, mordant_vertices* out);
MORDANT_API size_t mordant_flipbook_indices(const mordant_flipbook* book, const uint32_t** out);
MORDANT_API size_t mordant_flipbook_draws(const mordant_flipbook* book, double progress,
                                          const mordant_draw_range** out);

/** A kit plays these two as it plays a catalog's surface. A carving's surface dies with it. */
MORDANT_API mordant_status mordant_kit_add_carving(mordant_kit* kit, mordant_carving* carving,
                                                   mordant_surface_id* out, mordant_error* error);
MORDANT_API mordant_status mordant_kit_add_flipbook(mordant_kit* kit, const mordant_flipbook* book,
                                                    mordant_surface_id* out, mordant_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,performance-enum-size,readability-identifier-naming) */

#endif
