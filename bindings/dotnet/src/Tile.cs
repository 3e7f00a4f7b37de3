// What a carving draws. Each of these throws once its carving has updated again, or is disposed of.
#nullable enable
using System;
using System.Numerics;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>Vertices as columns, in mesh space. Those of the caps come last.</summary>
    public readonly unsafe struct CarvedVertices
    {
        private readonly Lease _lease;
        private readonly mordant_vertices _vertices;
        private readonly uint? _piece; // Only their carving can write those of debris, which may be in a pose.

        internal CarvedVertices(Lease lease, mordant_vertices vertices, uint? piece = null) =>
            (_lease, _vertices, _piece) = (lease, vertices, piece);

        public int Count => (int)_vertices.count;
        public ReadOnlySpan<Vector3> Positions => _lease.Span<Vector3>(_vertices.positions, _vertices.count);
        /// <summary>An estimate of the distance to the nearest cut, up to two cells. 0 on caps.</summary>
        public ReadOnlySpan<float> RimDistances => _lease.Span<float>(_vertices.rim_distances, _vertices.count);
        public ReadOnlySpan<VertexOrigin> Origins => _lease.Span<VertexOrigin>(_vertices.origins, _vertices.count);
        /// <summary>For the last of the vertices.</summary>
        public ReadOnlySpan<Vector3> CapNormals => _lease.Span<Vector3>(_vertices.cap_normals, _vertices.cap_count);

        /// <summary>Writes each vertex in your layout, and leaves the struct's other bytes alone.</summary>
        public void Write<TVertex>(VertexLayout layout, Span<TVertex> vertices) where TVertex : unmanaged
        {
            _lease.Check();
            using Hold own = new Hold(_lease.Owner), channels = new Hold(layout.Owner),
                skin = new Hold(layout.Skinning?.Owner);
            mordant_vertices from = _vertices;
            mordant_error error;
            nuint count = (nuint)layout.Count, stride = (nuint)sizeof(TVertex), room = (nuint)vertices.Length * stride;
            fixed (TVertex* first = vertices)
            {
                Check(_piece is uint piece
                    ? Native.mordant_carving_write_debris(_lease.Carving, piece, layout.Channels, count, first,
                        room, stride, &error)
                    : Native.mordant_vertices_write(&from, layout.Channels, count, first, room, stride, &error),
                    &error);
            }
        }

        /// <summary>Writes where skinning puts each vertex.</summary>
        public void WritePosed(SolidPose pose, Span<Vector3> positions)
        {
            _lease.Check();
            if (Count > 0 && _vertices.solid == IntPtr.Zero)
            {
                throw new MordantException(ErrorCode.WrongState, "the debris is in its update's pose already");
            }
            using Hold own = new Hold(_lease.Owner), skin = new Hold(pose.Skin?.Owner);
            mordant_vertices from = _vertices;
            mordant_error error;
            fixed (Affine* matrices = &Spans.First(pose.Matrices))
            fixed (Vector3* first = positions)
            {
                mordant_solid_pose now = pose.ToNative(matrices);
                Check(Native.mordant_vertices_write_posed(&from, &now, (float*)first, (nuint)positions.Length,
                    &error), &error);
            }
        }
    }

    /// <summary>
    /// Triangles that are rebuilt together, or those of a piece of debris or a whole carving. It may have none.
    /// </summary>
    public readonly unsafe struct Tile
    {
        private readonly Lease _lease;
        private readonly mordant_tile _tile;
        private readonly uint? _piece;

        internal Tile(Lease lease, mordant_tile tile, uint? piece = null) =>
            (_lease, _tile, _piece) = (lease, tile, piece);

        internal static mordant_tile Blank => new mordant_tile { struct_size = (nuint)sizeof(mordant_tile) };

        public CarvedVertices Vertices => new CarvedVertices(_lease, _tile.vertices, _piece);
        public ReadOnlySpan<int> Indices => _lease.Span<int>(_tile.indices, _tile.index_count);
        /// <summary>In the order of their submeshes.</summary>
        public ReadOnlySpan<DrawRange> Draws => _lease.Span<DrawRange>(_tile.draws, _tile.draw_count);
        /// <summary>With <see cref="High"/>, the bounds of its vertices.</summary>
        public Vector3 Low => _tile.low;
        public Vector3 High => _tile.high;
    }

    /// <summary>A carving's triangles as one mesh, which outlives the carving.</summary>
    public sealed class CarvedMesh : MordantHandle
    {
        internal CarvedMesh(IntPtr address, mordant_tile whole) : base(address) =>
            Whole = new Tile(new Lease(this), whole);

        public Tile Whole { get; }

        protected override bool ReleaseHandle()
        {
            Native.mordant_carved_mesh_destroy(handle);
            return true;
        }
    }
}
