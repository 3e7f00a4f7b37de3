// The structs of mordant.h that users do not see, under their C names. A test holds every struct to the header.
using System;
using System.Numerics;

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
        public IntPtr allocate;
        public IntPtr deallocate;
        public void* allocator_user;
        public IntPtr run;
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

    internal struct mordant_source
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

    internal struct mordant_hit_options
    {
        public nuint struct_size;
        public double spread;
    }

    internal struct mordant_play_options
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

    internal struct mordant_matter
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

    internal struct mordant_part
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

    internal struct mordant_carving_options
    {
        public nuint struct_size;
        public uint through_material;
        public uint reserved;
        public nuint is_loose;
    }

    internal struct mordant_plane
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

    internal struct mordant_blade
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

    internal struct mordant_update_options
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

    internal struct mordant_solid_hit
    {
        public nuint struct_size;
        public uint is_hit;
        public Vector3 position;
        public Vector3 normal;
        public float distance;
        public uint submesh;
        public uint reserved;
    }

    internal struct mordant_flipbook_options
    {
        public nuint struct_size;
        public uint steps;
        public uint through_material;
    }
}
