using System;
using System.Numerics;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>
    /// A tile's triangles for physics, in mesh space: welded, and within a cell of what is drawn. It may have none, and
    /// outlives its carving.
    /// </summary>
    public sealed unsafe class TileCollider : MordantHandle
    {
        private readonly mordant_mesh _mesh;

        internal TileCollider(IntPtr address, mordant_mesh mesh) : base(address) => _mesh = mesh;

        public ReadOnlySpan<Vector3> Positions =>
            new Lease(this).Span<Vector3>(_mesh.positions.data, _mesh.positions.count);
        /// <summary>They wind as the source mesh's do.</summary>
        public ReadOnlySpan<int> Indices => new Lease(this).Span<int>(_mesh.indices, _mesh.index_count);

        protected override bool ReleaseHandle()
        {
            Native.mordant_collider_destroy(handle);
            return true;
        }
    }
}
