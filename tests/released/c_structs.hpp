// C's structs as version 1.0 declared them, which is how compiled programs and bindings go on passing them.
// Never edit one. c_layout_64.txt and c_layout_32.txt freeze these and every later struct.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(modernize-avoid-c-arrays,readability-identifier-naming): this is C.
namespace v1_0 {

struct mordant_error {
    char message[256];
};

struct mordant_resources {
    size_t struct_size;
    void* (*allocate)(void* user, size_t size, size_t alignment);
    void (*deallocate)(void* user, void* memory, size_t size);
    void* allocator_user;
    void (*run)(void* user, uint32_t count, void (*task)(void*, uint32_t), void* context);
    void* jobs_user;
};

struct mordant_positions {
    const void* data;
    size_t count;
    size_t stride;
};

struct mordant_submesh {
    size_t struct_size;
    uint32_t first_index;
    uint32_t index_count;
    int32_t base_vertex;
    mordant_positions positions;
    const float* transform;
};

struct mordant_mesh {
    size_t struct_size;
    mordant_positions positions;
    const void* indices;
    size_t index_count;
    uint32_t index_width;
    uint32_t winding;
    const mordant_submesh* submeshes;
    size_t submesh_count;
};

struct mordant_source {
    size_t struct_size;
    uint32_t shape;
    float origin[3];
    float direction[3];
    float delay;
};

struct mordant_pattern {
    size_t struct_size;
    double seed;
    double noise_scale;
    float bias[3];
    uint32_t octaves;
    float through[3];
    const mordant_source* sources;
    size_t source_count;
    double spread;
};

struct mordant_catalog_options {
    size_t struct_size;
    const double* scores;
    size_t score_count;
    const float* resistance;
    size_t resistance_count;
    const uint32_t* anchors;
    size_t anchor_count;
    uint32_t pace;
    uint32_t layout;
};

struct mordant_hit_options {
    size_t struct_size;
    double spread;
};

struct mordant_change {
    uint32_t first_slot;
    uint32_t count;
    uint32_t is_knit;
};

struct mordant_piece {
    uint32_t first_slot;
    uint32_t face_count;
    float centre[3];
    float area;
};

struct mordant_index_range {
    uint32_t first_index;
    uint32_t index_count;
};

struct mordant_draw_range {
    uint32_t first_index;
    uint32_t index_count;
    uint32_t submesh;
    int32_t base_vertex;
};

struct mordant_play_options {
    size_t struct_size;
    uint16_t reverse;
    uint16_t from_current;
    uint32_t easing;
};

struct mordant_step_event {
    uint64_t surface;
    mordant_change change;
    uint32_t is_done;
};

struct mordant_new_vertex {
    uint32_t vertex;
    uint32_t parents[3];
    float weights[3];
};

struct mordant_pose {
    size_t struct_size;
    const uint16_t* joints;
    const float* weights;
    size_t vertex_count;
    const float* matrices;
    uint32_t matrix_count;
    uint32_t influences;
};

}  // namespace v1_0
// NOLINTEND(modernize-avoid-c-arrays,readability-identifier-naming)
