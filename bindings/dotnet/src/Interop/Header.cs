// scripts/declarations writes this from mordant.h. Do not edit it.
using System;
using System.Numerics;
using System.Runtime.InteropServices;

#pragma warning disable CS0649 // C fills some fields, and others stay zero.

namespace Mordant.Interop
{
    internal unsafe struct mordant_error
    {
        public fixed byte message[256];
    }

    internal unsafe struct mordant_resources
    {
        public nuint struct_size;
        public void* allocate;
        public void* deallocate;
        public void* allocator_user;
        public void* run;
        public void* jobs_user;
        public nuint workers;
    }

    internal unsafe struct mordant_positions
    {
        public void* data;
        public nuint count;
        public nuint stride;
    }

    internal unsafe struct mordant_submesh
    {
        public nuint struct_size;
        public uint first_index;
        public uint index_count;
        public int base_vertex;
        public mordant_positions positions;
        public float* transform;
    }

    internal unsafe struct mordant_mesh
    {
        public nuint struct_size;
        public mordant_positions positions;
        public void* indices;
        public nuint index_count;
        public uint index_width;
        public uint winding;
        public mordant_submesh* submeshes;
        public nuint submesh_count;
    }

    internal unsafe struct mordant_source
    {
        public nuint struct_size;
        public uint shape;
        public Vector3 origin;
        public Vector3 direction;
        public float delay;
    }

    internal unsafe struct mordant_pattern
    {
        public nuint struct_size;
        public double seed;
        public double noise_scale;
        public Vector3 bias;
        public uint octaves;
        public Vector3 through;
        public mordant_source* sources;
        public nuint source_count;
        public double spread;
        public fixed double noise_offset[3];
    }

    internal unsafe struct mordant_catalog_options
    {
        public nuint struct_size;
        public double* scores;
        public nuint score_count;
        public float* resistance;
        public nuint resistance_count;
        public uint* anchors;
        public nuint anchor_count;
        public uint pace;
        public uint layout;
        public uint lean;
        public float contact_distance;
    }

    internal unsafe struct mordant_hit_options
    {
        public nuint struct_size;
        public double spread;
    }

    internal unsafe struct mordant_play_options
    {
        public nuint struct_size;
        public ushort reverse;
        public ushort from_current;
        public uint easing;
    }

    internal unsafe struct mordant_pose
    {
        public nuint struct_size;
        public ushort* joints;
        public float* weights;
        public nuint vertex_count;
        public float* matrices;
        public uint matrix_count;
        public uint influences;
    }

    internal unsafe struct mordant_matter
    {
        public nuint struct_size;
        public uint inside;
        public uint face;
        public double hardness;
        public double density;
        public double strength;
    }

    internal unsafe struct mordant_solid_options
    {
        public nuint struct_size;
        public double cell;
        public uint* kept_submeshes;
        public nuint kept_count;
        public PartChoice* choices;
        public nuint choice_count;
        public uint* anchors;
        public nuint anchor_count;
        public float* anchor_box;
        public nuint reserved;
        public mordant_matter* matter;
        public nuint matter_count;
        public mordant_matter* part_matter;
        public nuint part_matter_count;
        public fixed double down[3];
    }

    internal unsafe struct mordant_part
    {
        public nuint struct_size;
        public double volume;
        public uint kind;
        public uint is_inside_out;
        public uint first_face;
        public uint face_count;
        public uint openings;
        public uint reserved;
    }

    internal unsafe struct mordant_vertices
    {
        public IntPtr solid;
        public float* positions;
        public float* rim_distances;
        public VertexOrigin* origins;
        public float* cap_normals;
        public uint count;
        public uint cap_count;
    }

    internal unsafe struct mordant_tile
    {
        public nuint struct_size;
        public mordant_vertices vertices;
        public uint* indices;
        public DrawRange* draws;
        public uint index_count;
        public uint draw_count;
        public Vector3 low;
        public Vector3 high;
    }

    internal unsafe struct mordant_skin
    {
        public nuint struct_size;
        public ushort* joints;
        public float* weights;
        public nuint vertex_count;
        public uint influences;
        public uint rigid_joint;
    }

    internal unsafe struct mordant_solid_pose
    {
        public nuint struct_size;
        public mordant_skin* skins;
        public nuint skin_count;
        public float* matrices;
        public nuint matrix_count;
    }

    internal unsafe struct mordant_channel
    {
        public nuint struct_size;
        public uint kind;
        public uint components;
        public nuint offset;
        public mordant_positions source;
        public mordant_positions* by_submesh;
        public nuint submesh_count;
        public mordant_skin* skins;
        public nuint skin_count;
        public nuint joints_offset;
        public fixed float rectangle[4];
        public double span;
    }

    internal unsafe struct mordant_carving_options
    {
        public nuint struct_size;
        public uint through_material;
        public uint reserved;
        public nuint is_loose;
    }

    internal unsafe struct mordant_plane
    {
        public Vector3 point;
        public Vector3 normal;
    }

    internal unsafe struct mordant_only
    {
        public uint* parts;
        public nuint part_count;
        public uint* submeshes;
        public nuint submesh_count;
    }

    internal unsafe struct mordant_brush
    {
        public nuint struct_size;
        public Vector3 from;
        public Vector3 to;
        public float radius;
        public float strength;
        public float roughness;
        public uint reserved;
        public mordant_only only;
        public mordant_plane* planes;
        public nuint plane_count;
        public uint shape;
        public Vector3 size;
        public fixed float rotation[4];
    }

    internal unsafe struct mordant_blade
    {
        public nuint struct_size;
        public mordant_only only;
        public Vector3 point;
        public Vector3 normal;
        public float radius;
        public float max_hardness;
    }

    internal unsafe struct mordant_edit
    {
        public void* bytes;
        public nuint size;
    }

    internal unsafe struct mordant_update_options
    {
        public nuint struct_size;
        public double crumb_volume;
        public uint max_embers;
        public uint reserved;
    }

    internal unsafe struct mordant_update
    {
        public nuint struct_size;
        public uint* tiles;
        public uint tile_count;
        public uint debris_count;
        public mordant_vertices embers;
        public uint* ember_faces;
        public double ember_area;
    }

    internal unsafe struct mordant_debris
    {
        public nuint struct_size;
        public double volume;
        public fixed double inertia[9];
        public float* hull;
        public uint hull_count;
        public Vector3 centre;
        public double mass;
    }

    internal unsafe struct mordant_rigid_shape
    {
        public nuint struct_size;
        public nuint hull_count;
        public double mass;
        public fixed double inertia[9];
        public Vector3 centre;
        public uint reserved;
    }

    internal unsafe struct mordant_batch
    {
        public nuint struct_size;
        public uint* indices;
        public Placement* placed;
        public IndexRange* dirty;
        public DrawRange* draws;
        public uint vertex_count;
        public uint index_count;
        public uint placed_count;
        public uint dirty_count;
        public uint draw_count;
        public uint reserved;
    }

    internal unsafe struct mordant_solid_hit
    {
        public nuint struct_size;
        public uint is_hit;
        public Vector3 position;
        public Vector3 normal;
        public float distance;
        public uint submesh;
        public uint reserved;
    }

    internal unsafe struct mordant_flipbook_options
    {
        public nuint struct_size;
        public uint steps;
        public uint through_material;
    }

    internal static unsafe class Native
    {
        public const int VERSION = 10200;
        public const int OK = 0;
        public const int INVALID_ARGUMENT = 1;
        public const int INDEX_OUT_OF_RANGE = 2;
        public const int PARTIAL_TRIANGLE = 3;
        public const int BAD_STRIDE = 4;
        public const int BAD_SUBMESHES = 5;
        public const int NOT_FINITE = 6;
        public const int OVERFLOW = 7;
        public const int TOO_LARGE = 8;
        public const int OUT_OF_MEMORY = 9;
        public const int ALREADY_BOUND = 14;
        public const int DEAD_SURFACE = 15;
        public const int WRONG_STATE = 17;
        public const int BAD_DATA = 18;
        public const int NEWER_DATA = 19;
        public const int MAX_FACES = 134217728;
        public const int MAX_OCTAVES = 8;
        public const int MAX_INFLUENCES = 8;
        public const int COUNTER_CLOCKWISE = 0;
        public const int CLOCKWISE = 1;
        public const int SHAPE_POINT = 0;
        public const int SHAPE_SEGMENT = 1;
        public const int SHAPE_PLANE = 2;
        public const int PACE_FACES = 0;
        public const int PACE_AREA = 1;
        public const int LAYOUT_SORTED = 0;
        public const int LAYOUT_BANDED = 1;
        public const int LAYOUT_STEPPED = 2;
        public const int EASING_LINEAR = 0;
        public const int EASING_IN = 1;
        public const int EASING_OUT = 2;
        public const int EASING_IN_OUT = 3;
        public const int PART_SOLID = 0;
        public const int PART_CAVITY = 1;
        public const int PART_SHEET = 2;
        public const int MAX_INSIDES = 256;
        public const int RIM_BAND = 2;
        public const int MAX_CHANNELS = 32;
        public const int CHANNEL_POSITION = 0;
        public const int CHANNEL_RIM_DISTANCE = 1;
        public const int CHANNEL_NORMAL = 2;
        public const int CHANNEL_TANGENT = 3;
        public const int CHANNEL_BLEND = 4;
        public const int CHANNEL_SKIN = 5;
        public const int CHANNEL_PAINT = 6;
        public const int CHANNEL_UV = 7;
        public const int CHANNEL_DEPTH = 8;
        public const int CHANNEL_COPY = 9;
        public const int MAX_PLANES = 64;
        public const int MAX_SHARDS = 256;
        public const int MAX_CUTS = 64;
        public const int BRUSH_CAPSULE = 0;
        public const int BRUSH_CYLINDER = 1;
        public const int BRUSH_BOX = 2;
        public const int BRUSH_CONVEX = 3;

        private const string Library = "mordant";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_mesh_fingerprint(mordant_mesh* mesh, mordant_resources* resources,
            ulong* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_pattern_init(mordant_pattern* pattern, nuint struct_size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float mordant_noise(double x, double y, double z);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_noise_doubles(double* x, double* y, double* z, nuint count, float* result,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_noise_floats(float* x, float* y, float* z, nuint count, float* result,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_order(float* centroids, nuint count, mordant_pattern* pattern,
            mordant_resources* resources, double* ranks, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_fit_pattern(mordant_mesh* mesh, mordant_pattern* pattern,
            mordant_resources* resources, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_build(mordant_mesh* mesh, mordant_pattern* pattern,
            mordant_catalog_options* options, mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_hit(Catalog catalog, uint gone_count, mordant_source* impacts,
            nuint impact_count, mordant_hit_options* options, mordant_resources* resources, IntPtr* result,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr mordant_catalog_retain(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr mordant_catalog_retain(IntPtr catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_catalog_release(IntPtr catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_catalog_saved_size(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_save(Catalog catalog, void* result, nuint room,
            mordant_resources* resources, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_load(void* bytes, nuint size, mordant_mesh* mesh,
            mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_catalog_face_count(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_catalog_submesh_count(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_catalog_index_count(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong mordant_catalog_fingerprint(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_catalog_submesh_of(Catalog catalog, uint face);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_catalog_rank(Catalog catalog, uint face);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint* mordant_catalog_faces(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint* mordant_catalog_triangles(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float* mordant_catalog_centroids(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float* mordant_catalog_normals(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint* mordant_catalog_slots(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_catalog_pieces(Catalog catalog, Change* change, Piece** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_catalog_unreached_faces(Catalog catalog, uint** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_catalog_draw_ranges(Catalog catalog, uint first_slot, uint count,
            DrawRange* result, uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_write_indices(Catalog catalog, void* result, nuint count,
            uint index_width, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_write_face_ranks(Catalog catalog, float* result, nuint count,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_write_primitive_ranks(Catalog catalog, float* result, nuint count,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_write_vertex_ranks(Catalog catalog, uint submesh, float* result,
            nuint count, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_patch_indices(Catalog catalog, Change* change, void* indices, nuint count,
            uint index_width, IndexRange* dirty, nuint room, nuint* dirty_count, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_surface_create(Catalog catalog, mordant_resources* resources, IntPtr* result,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_surface_destroy(IntPtr surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_surface_set_progress(Surface surface, double progress, Change* change,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_surface_set_gone_count(Surface surface, uint count, Change* change,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_set_progress(IntPtr* surfaces, double* progress, nuint count, Change* changes,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_surface_set_catalog(Surface surface, Catalog catalog, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr mordant_surface_catalog(Surface surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_surface_progress(Surface surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_gone_count(Surface surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_gone_count(IntPtr surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_is_whole(Surface surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_is_present(Surface surface, uint face);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_draw_ranges(Surface surface, DrawRange* result, uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_draw_ranges(IntPtr surface, DrawRange* result, uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_edge_ranges(Surface surface, double width, DrawRange* result,
            uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_create(mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_kit_destroy(IntPtr kit);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_add(Kit kit, Catalog catalog, SurfaceId* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_kit_destroy_surface(Kit kit, SurfaceId surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_play(Kit kit, SurfaceId surface, double duration,
            mordant_play_options* options, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_set_progress(Kit kit, SurfaceId surface, double progress, Change* change,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_set_gone_count(Kit kit, SurfaceId surface, uint count, Change* change,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_set_catalog(Kit kit, SurfaceId surface, Catalog catalog,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_restore(Kit kit, SurfaceId surface, Change* change, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_step(Kit kit, double dt, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_kit_events(Kit kit, StepEvent* result, uint room, nuint event_size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_kit_progress(Kit kit, SurfaceId surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr mordant_kit_find(Kit kit, SurfaceId surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_kit_is_playing(Kit kit, SurfaceId surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_make_box(Vector3* size, int* subdivisions, mordant_resources* resources,
            IntPtr* result, mordant_mesh* view, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_box_destroy(IntPtr box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float* mordant_box_normals(BoxMesh box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float* mordant_box_uvs(BoxMesh box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_refine(mordant_mesh* mesh, double max_edge, mordant_resources* resources,
            IntPtr* result, mordant_mesh* view, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_refined_destroy(IntPtr refined);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint* mordant_refined_source_faces(RefinedMesh refined);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_refined_new_vertices(RefinedMesh refined, uint submesh, NewVertex** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_interpolate(NewVertex* new_vertices, nuint new_count, void* values,
            nuint vertex_count, nuint stride, nuint components, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_merge_skin_weights(NewVertex* new_vertices, nuint new_count, ushort* joints,
            float* weights, nuint vertex_count, uint influences, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_pose_face(mordant_mesh* mesh, uint face, mordant_pose* pose, Vector3* centroid,
            Vector3* normal, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_matter_init(mordant_matter* matter, nuint struct_size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_solid_build(mordant_mesh* mesh, mordant_solid_options* options,
            mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr mordant_solid_retain(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr mordant_solid_retain(IntPtr solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_solid_release(IntPtr solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_solid_prepare(Solid solid, mordant_resources* resources, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_solid_cell(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_solid_volume(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_solid_inside_submesh(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_solid_inside_count(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_solid_tile_count(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_solid_memory(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_solid_part_count(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_solid_part_of(Solid solid, uint face);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_solid_part(Solid solid, uint index, mordant_part* result,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_vertices_write(mordant_vertices* vertices, mordant_channel* channels,
            nuint channel_count, void* result, nuint room, nuint stride, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_vertices_write_posed(mordant_vertices* vertices, mordant_solid_pose* pose,
            float* result, nuint room, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_brush_init(mordant_brush* brush, nuint struct_size, Vector3* centre,
            float radius);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_create(Solid solid, mordant_pattern* pattern,
            mordant_carving_options* options, mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_carving_destroy(IntPtr carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_set_progress(Carving carving, double progress, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_set_pattern(Carving carving, mordant_pattern* pattern,
            uint through_material, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_carve(Carving carving, mordant_brush* brush, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_heal(Carving carving, mordant_brush* brush, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_slice(Carving carving, mordant_blade* blade, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_shatter(Carving carving, mordant_brush* brush, uint shards,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_carve_posed(Carving carving, mordant_brush* brush,
            mordant_solid_pose* pose, mordant_edit* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_heal_posed(Carving carving, mordant_brush* brush,
            mordant_solid_pose* pose, mordant_edit* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_slice_posed(Carving carving, mordant_blade* blade,
            mordant_solid_pose* pose, mordant_edit* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_shatter_posed(Carving carving, mordant_brush* brush, uint shards,
            mordant_solid_pose* pose, mordant_edit* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_apply(Carving carving, void* edit, nuint size, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_update(Carving carving, mordant_update_options* options,
            mordant_update* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_update_posed(Carving carving, mordant_update_options* options,
            mordant_solid_pose* pose, mordant_update* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_update_all(IntPtr* carvings, nuint count,
            mordant_update_options* options, mordant_update* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_carving_changed_tiles(Carving carving, uint** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_carving_changed_submeshes(Carving carving, uint** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_debris(Carving carving, uint index, mordant_debris* result,
            mordant_tile* whole, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_write_debris(Carving carving, uint index, mordant_channel* channels,
            nuint channel_count, void* result, nuint room, nuint stride, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_from_debris(Carving carving, uint index, IntPtr* result,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_debris_shape(Carving carving, uint index, IntPtr* result,
            mordant_rigid_shape* shape, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_rigid_shape(Carving carving, mordant_solid_pose* pose, IntPtr* result,
            mordant_rigid_shape* shape, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_hulls_points(RigidShape hulls, nuint index, float** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_hulls_destroy(IntPtr hulls);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_tile(Carving carving, uint index, mordant_tile* result,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_batch(Carving carving, mordant_batch* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_batch_group(Carving carving, uint* submeshes, nuint submesh_count,
            mordant_batch* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_carving_placed_size(Carving carving, uint index);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_write_placed(Carving carving, uint index, mordant_channel* channels,
            nuint channel_count, void* result, nuint room, nuint stride, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_collider(Carving carving, uint tile, IntPtr* result,
            mordant_mesh* mesh, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_collider_destroy(IntPtr collider);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr mordant_carving_solid(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_carving_progress(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_carving_draws_source(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_carving_draws_source_submesh(Carving carving, uint submesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_carving_volume(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong mordant_carving_hash(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_carving_memory(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_carving_contains(Carving carving, Vector3* point);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_carving_is_collapsing(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_carving_strain_at(Carving carving, Vector3* point);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_carving_greatest_strain(Carving carving, Vector3* position);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_raycast(Carving carving, Vector3* from, Vector3* direction,
            float reach, mordant_solid_pose* pose, mordant_solid_hit* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_nearest(Carving carving, Vector3* point, mordant_solid_pose* pose,
            mordant_solid_hit* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_to_mesh(Carving carving, IntPtr* result, mordant_tile* whole,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_carved_mesh_destroy(IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_save(Carving carving, void* result, nuint room, nuint* size,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_load(Solid solid, void* bytes, nuint size,
            mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_adapt(Solid solid, void* bytes, nuint size,
            mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_flipbook_bake(Solid solid, mordant_pattern* pattern,
            mordant_flipbook_options* options, mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_flipbook_load(Solid solid, void* bytes, nuint size,
            mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr mordant_flipbook_retain(Flipbook book);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_flipbook_release(IntPtr book);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_flipbook_save(Flipbook book, void* result, nuint room, nuint* size,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_flipbook_steps(Flipbook book);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_flipbook_memory(Flipbook book);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_flipbook_vertices(Flipbook book, mordant_vertices* result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_flipbook_indices(Flipbook book, uint** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_flipbook_draws(Flipbook book, double progress, DrawRange** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_add_carving(Kit kit, Carving carving, SurfaceId* result,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_add_flipbook(Kit kit, Flipbook book, SurfaceId* result,
            mordant_error* error);
    }
}
