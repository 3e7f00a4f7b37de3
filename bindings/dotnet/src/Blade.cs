using System;
using System.Numerics;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>What slices: a plane in mesh space, or with a radius a disc round its point.</summary>
    public unsafe struct Blade
    {
        private float? _radius;
        private double? _maxHardness;

        public Blade(Vector3 point, Vector3 normal) : this() => (Point, Normal) = (point, normal);

        public Vector3 Point { get; set; }
        /// <summary>Of any length but 0.</summary>
        public Vector3 Normal { get; set; }

        /// <summary>Above 0, and by default infinite. It may sever up to a cell and a half further.</summary>
        public float Radius
        {
            readonly get => _radius ?? float.PositiveInfinity;
            set => _radius = value;
        }

        /// <summary>Above 0, and by default infinite. Harder matter stops it, and holds both sides.</summary>
        public double MaxHardness
        {
            readonly get => _maxHardness ?? double.PositiveInfinity;
            set => _maxHardness = value;
        }

        internal readonly mordant_blade ToNative(mordant_only only)
        {
            CheckPositive(Radius, "the blade's Radius");
            CheckPositive(MaxHardness, "the blade's MaxHardness");
            return new mordant_blade
            {
                struct_size = (nuint)sizeof(mordant_blade),
                only = only,
                point = Point,
                normal = Normal,
                radius = Radius,
                max_hardness = Math.Max((float)MaxHardness, float.Epsilon), // Never 0, which would cut all.
            };
        }
    }
}
