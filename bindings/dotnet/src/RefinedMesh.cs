#nullable enable
using System;
using System.Numerics;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>A mesh with smaller faces. Its vertices are the source's, and then the new ones.</summary>
    public sealed unsafe class RefinedMesh : MordantHandle
    {
        private readonly mordant_mesh _view;
        private readonly Submesh[] _submeshes;
        private readonly SubmeshVertices?[]? _ownPositions;

        private RefinedMesh(IntPtr address, mordant_mesh view) : base(address)
        {
            _view = view;
            _submeshes = new Submesh[(int)view.submesh_count];
            for (int i = 0; i < _submeshes.Length; ++i)
            {
                mordant_submesh run = view.submeshes[i];
                _submeshes[i] = new Submesh
                {
                    FirstIndex = (int)run.first_index,
                    IndexCount = (int)run.index_count,
                    BaseVertex = run.base_vertex,
                };
                if (run.transform != null) _submeshes[i].Transform = *(Affine*)run.transform;
                if (run.positions.data == null) continue;
                _ownPositions ??= new SubmeshVertices?[_submeshes.Length];
                _ownPositions[i] = SubmeshVertices.Of(PositionsOf(i));
            }
        }

        /// <summary>
        /// Halves every edge that is longer than <paramref name="maxEdge"/>, until none is. No crack opens.
        /// </summary>
        public static RefinedMesh Refine(MeshView mesh, double maxEdge, Workers? workers = null)
        {
            using var arena = new Arena();
            fixed (byte* vertices = &Spans.First(mesh.Vertices), indices = &Spans.First(mesh.Indices))
            {
                mordant_mesh source = mesh.ToNative(vertices, indices, arena);
                mordant_resources resources = Workers.Lend(workers);
                var view = new mordant_mesh { struct_size = (nuint)sizeof(mordant_mesh) };
                mordant_error error;
                IntPtr made;
                MordantException.Check(Native.mordant_refine(&source, maxEdge, &resources, &made, &view, &error),
                    &error);
                return new RefinedMesh(made, view);
            }
        }

        public MeshView View
        {
            get
            {
                var lease = new Lease(this);
                MeshView view = _view.index_width == 2
                    ? MeshView.Of(Positions, lease.Span<ushort>(_view.indices, (uint)_view.index_count))
                    : MeshView.Of(Positions, lease.Span<int>(_view.indices, (uint)_view.index_count));
                view.Submeshes = _submeshes;
                view.OwnPositions = _ownPositions;
                view.IsClockwise = _view.winding == Native.CLOCKWISE;
                return view;
            }
        }

        public ReadOnlySpan<Vector3> Positions =>
            new Lease(this).Span<Vector3>(_view.positions.data, (uint)_view.positions.count);

        /// <summary>For each face, the source face that it lies in.</summary>
        public ReadOnlySpan<int> SourceFaces =>
            new Lease(this).Span<int>(Native.mordant_refined_source_faces(this), (uint)_view.index_count / 3);

        public ReadOnlySpan<NewVertex> NewVertices => NewVerticesOf(null);

        /// <summary>The positions that a submesh reads, which are its own or the mesh's.</summary>
        public ReadOnlySpan<Vector3> PositionsOf(int submesh)
        {
            using var hold = new Hold(this);
            mordant_positions own = (uint)submesh < _submeshes.Length ? _view.submeshes[submesh].positions : default;
            return own.data == null ? Positions : new Lease(this).Span<Vector3>(own.data, own.count);
        }

        /// <summary>Among the vertices that a submesh reads, or with null among the mesh's.</summary>
        public ReadOnlySpan<NewVertex> NewVerticesOf(int? submesh)
        {
            NewVertex* first;
            nuint count = Native.mordant_refined_new_vertices(this, MeshView.BufferOf(submesh), &first);
            return new Lease(this).Span<NewVertex>(first, count);
        }

        /// <summary>
        /// Fills in the new vertices' rows: as many floats as <paramref name="components"/>, at
        /// <paramref name="offset"/> bytes into each. Name a submesh if it has vertices of its own.
        /// </summary>
        public void Interpolate<T>(Span<T> values, int components, int offset = 0, int? submesh = null)
            where T : unmanaged
        {
            MeshView.CheckFits<T>(offset, components);
            using var hold = new Hold(this);
            ReadOnlySpan<NewVertex> added = NewVerticesOf(submesh);
            mordant_error error;
            fixed (NewVertex* first = &Spans.First(added))
            fixed (T* rows = values)
            {
                byte* column = rows == null ? null : (byte*)rows + offset;
                MordantException.Check(Native.mordant_interpolate(first, (nuint)added.Length, column,
                    (nuint)values.Length, (nuint)sizeof(T), (nuint)components, &error), &error);
            }
        }

        /// <summary>The same for a skin. A new vertex keeps its parents' strongest joints.</summary>
        public void MergeSkinWeights(Span<ushort> joints, Span<float> weights, int influences = 4, int? submesh = null)
        {
            int count = Skin.VertexCount(joints.Length, weights.Length, influences);
            using var hold = new Hold(this);
            ReadOnlySpan<NewVertex> added = NewVerticesOf(submesh);
            mordant_error error;
            fixed (NewVertex* first = &Spans.First(added))
            fixed (ushort* ownJoints = joints)
            fixed (float* ownWeights = weights)
            {
                MordantException.Check(Native.mordant_merge_skin_weights(first, (nuint)added.Length, ownJoints,
                    ownWeights, (nuint)count, (uint)influences, &error), &error);
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.mordant_refined_destroy(handle);
            return true;
        }
    }
}
