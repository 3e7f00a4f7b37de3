using System;
using System.Numerics;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>All that physics needs for a rigid body, in mesh space. It outlives what it was made from.</summary>
    public sealed unsafe class RigidShape : MordantHandle
    {
        private readonly mordant_rigid_shape _shape;

        internal RigidShape(IntPtr address, mordant_rigid_shape shape) : base(address) => _shape = shape;

        /// <summary>The volume times its matter's density, with sheets counted as one cell thick.</summary>
        public double Mass => _shape.mass;
        public Vector3 Centre => _shape.centre;
        /// <summary>Up to 16, which leave an arch or a ring open. A carving with nothing left has none.</summary>
        public int HullCount => (int)_shape.hull_count;

        internal static mordant_rigid_shape Blank =>
            new mordant_rigid_shape { struct_size = (nuint)sizeof(mordant_rigid_shape) };

        /// <summary>Of the 3 × 3 matrix about the centre.</summary>
        public double Inertia(int row, int column) => _shape.inertia[InertiaIndex(row, column)];

        /// <summary>Up to 128 points, for a convex collider.</summary>
        public ReadOnlySpan<Vector3> GetHull(int index)
        {
            if ((uint)index >= HullCount)
            {
                throw new MordantException(ErrorCode.IndexOutOfRange, $"hull {index} is not among the {HullCount}");
            }
            float* first;
            nuint count = Native.mordant_hulls_points(this, (nuint)index, &first);
            return new Lease(this).Span<Vector3>(first, count);
        }

        internal static int InertiaIndex(int row, int column) => (uint)row < 3 && (uint)column < 3
            ? 3 * column + row
            : throw MordantException.Invalid($"the inertia has no row {row} and column {column}");

        protected override bool ReleaseHandle()
        {
            Native.mordant_hulls_destroy(handle);
            return true;
        }
    }
}
