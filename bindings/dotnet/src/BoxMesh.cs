using System;
using System.Numerics;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>A box about the origin, each of whose sides is a grid.</summary>
    public sealed unsafe class BoxMesh : MordantHandle
    {
        private readonly mordant_mesh _view;

        private BoxMesh(IntPtr address, mordant_mesh view) : base(address) => _view = view;

        public static BoxMesh Make(Vector3 size, int cellsX = 1, int cellsY = 1, int cellsZ = 1)
        {
            int* cells = stackalloc int[] { cellsX, cellsY, cellsZ };
            var view = new mordant_mesh { struct_size = (nuint)sizeof(mordant_mesh) };
            mordant_error error;
            IntPtr made;
            MordantException.Check(Native.mordant_make_box(&size, cells, null, &made, &view, &error), &error);
            return new BoxMesh(made, view);
        }

        public MeshView View => MeshView.Of(Positions, Indices);
        public ReadOnlySpan<Vector3> Positions => Column<Vector3>(_view.positions.data);
        public ReadOnlySpan<Vector3> Normals => Column<Vector3>(Native.mordant_box_normals(this));
        public ReadOnlySpan<Vector2> Uvs => Column<Vector2>(Native.mordant_box_uvs(this));
        public ReadOnlySpan<int> Indices => new Lease(this).Span<int>(_view.indices, (uint)_view.index_count);

        private ReadOnlySpan<T> Column<T>(void* first) where T : unmanaged =>
            new Lease(this).Span<T>(first, (uint)_view.positions.count);

        protected override bool ReleaseHandle()
        {
            Native.mordant_box_destroy(handle);
            return true;
        }
    }
}
