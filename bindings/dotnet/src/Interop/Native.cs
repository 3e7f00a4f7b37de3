// The functions of mordant.h. One that takes a safe handle holds it open for the call.
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Mordant.Interop
{
    internal static unsafe class Native
    {
        private const string Library = "mordant";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_mesh_fingerprint(
            mordant_mesh* mesh, mordant_resources* resources, ulong* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_pattern_init(mordant_pattern* pattern, nuint struct_size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float mordant_noise(double x, double y, double z);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_fit_pattern(
            mordant_mesh* mesh, mordant_pattern* pattern, mordant_resources* resources, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_build(
            mordant_mesh* mesh, mordant_pattern* pattern, mordant_catalog_options* options,
            mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_hit(
            Catalog catalog, uint gone_count, mordant_source* impacts, nuint impact_count,
            mordant_hit_options* options, mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_catalog_release(IntPtr catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_catalog_saved_size(Catalog catalog);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_save(
            Catalog catalog, void* result, nuint room, mordant_resources* resources, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_load(
            void* bytes, nuint size, mordant_mesh* mesh, mordant_resources* resources, IntPtr* result,
            mordant_error* error);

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
        public static extern uint mordant_catalog_draw_ranges(
            Catalog catalog, uint first_slot, uint count, DrawRange* result, uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_write_indices(
            Catalog catalog, void* result, nuint count, uint index_width, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_write_face_ranks(
            Catalog catalog, float* result, nuint count, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_catalog_write_vertex_ranks(
            Catalog catalog, uint submesh, float* result, nuint count, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_patch_indices(
            Catalog catalog, Change* change, void* indices, nuint count, uint index_width, IndexRange* dirty,
            nuint room, nuint* dirty_count, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_surface_create(
            Catalog catalog, mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_surface_destroy(IntPtr surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_surface_set_progress(
            Surface surface, double progress, Change* change, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_surface_set_gone_count(
            Surface surface, uint count, Change* change, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_surface_set_catalog(Surface surface, Catalog catalog, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_surface_progress(Surface surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_gone_count(IntPtr surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_gone_count(Surface surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_is_whole(Surface surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_is_present(Surface surface, uint face);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_draw_ranges(Surface surface, DrawRange* result, uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_draw_ranges(IntPtr surface, DrawRange* result, uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_surface_edge_ranges(
            Surface surface, double width, DrawRange* result, uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_create(mordant_resources* resources, IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_kit_destroy(IntPtr kit);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_add(Kit kit, Catalog catalog, SurfaceId* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_kit_destroy_surface(Kit kit, SurfaceId surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_play(
            Kit kit, SurfaceId surface, double duration, mordant_play_options* options, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_set_progress(
            Kit kit, SurfaceId surface, double progress, Change* change, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_set_catalog(
            Kit kit, SurfaceId surface, Catalog catalog, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_restore(Kit kit, SurfaceId surface, Change* change, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_kit_step(Kit kit, double dt, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_kit_events(Kit kit, StepEvent* result, uint room, nuint event_size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr mordant_kit_find(Kit kit, SurfaceId surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_kit_is_playing(Kit kit, SurfaceId surface);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_make_box(
            Vector3* size, int* subdivisions, mordant_resources* resources, IntPtr* result, mordant_mesh* view,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_box_destroy(IntPtr box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float* mordant_box_normals(BoxMesh box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float* mordant_box_uvs(BoxMesh box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_refine(
            mordant_mesh* mesh, double max_edge, mordant_resources* resources, IntPtr* result, mordant_mesh* view,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_refined_destroy(IntPtr refined);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint* mordant_refined_source_faces(RefinedMesh refined);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_refined_new_vertices(RefinedMesh refined, uint submesh, NewVertex** result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_interpolate(
            NewVertex* new_vertices, nuint new_count, void* values, nuint vertex_count, nuint stride, nuint components,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_merge_skin_weights(
            NewVertex* new_vertices, nuint new_count, ushort* joints, float* weights, nuint vertex_count,
            uint influences, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_solid_build(
            mordant_mesh* mesh, mordant_solid_options* options, mordant_resources* resources, IntPtr* result,
            mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_solid_release(IntPtr solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_solid_cell(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_solid_volume(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_solid_inside_submesh(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_solid_tile_count(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_solid_memory(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_solid_part_count(Solid solid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_solid_part_of(Solid solid, uint face);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_solid_part(
            Solid solid, uint index, mordant_part* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_vertices_write(
            mordant_vertices* vertices, mordant_channel* channels, nuint channel_count, void* result, nuint room,
            nuint stride, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_vertices_write_posed(
            mordant_vertices* vertices, mordant_solid_pose* pose, float* result, nuint room, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_create(
            Solid solid, mordant_pattern* pattern, mordant_carving_options* options, mordant_resources* resources,
            IntPtr* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_carving_destroy(IntPtr carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_set_progress(Carving carving, double progress, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_carve(Carving carving, mordant_brush* brush, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_heal(Carving carving, mordant_brush* brush, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_update(
            Carving carving, mordant_update_options* options, mordant_update* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_debris(
            Carving carving, uint index, mordant_debris* result, mordant_tile* whole, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_tile(
            Carving carving, uint index, mordant_tile* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_batch(Carving carving, mordant_batch* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_carving_progress(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_carving_draws_source(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double mordant_carving_volume(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong mordant_carving_hash(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint mordant_carving_memory(Carving carving);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint mordant_carving_contains(Carving carving, Vector3* point);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_raycast(
            Carving carving, Vector3* from, Vector3* direction, float reach, mordant_solid_pose* pose,
            mordant_solid_hit* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_nearest(
            Carving carving, Vector3* point, mordant_solid_pose* pose, mordant_solid_hit* result, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_to_mesh(
            Carving carving, IntPtr* result, mordant_tile* whole, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void mordant_carved_mesh_destroy(IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_save(
            Carving carving, void* result, nuint room, nuint* size, mordant_error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int mordant_carving_load(
            Solid solid, void* bytes, nuint size, mordant_resources* resources, IntPtr* result, mordant_error* error);
    }
}
