using System;
using System.Numerics;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>A shape in mesh space, that carves, heals or shatters.</summary>
    public readonly unsafe struct Brush
    {
        private readonly mordant_brush _brush;

        /// <summary>A ball.</summary>
        public Brush(Vector3 centre, float radius, float strength = 1, float roughness = 0)
            : this(centre, centre, radius, strength, roughness)
        {
        }

        /// <summary>A capsule.</summary>
        /// <param name="from">One end.</param>
        /// <param name="to">The other.</param>
        /// <param name="radius">From two cells up it cuts true. Below one, it takes a cell that it touches.</param>
        /// <param name="strength">From 0 to 1: the share of the way that each use goes.</param>
        /// <param name="roughness">From 0 to 1: the share of the radius by which the edge follows the noise.</param>
        public Brush(Vector3 from, Vector3 to, float radius, float strength = 1, float roughness = 0) =>
            _brush = new mordant_brush
            {
                from = from,
                to = to,
                radius = radius,
                strength = strength,
                roughness = roughness,
            };

        private Brush(mordant_brush brush) => _brush = brush;

        public Vector3 From => _brush.from;
        public Vector3 To => _brush.to;
        public float Radius => _brush.radius;
        public float Strength => _brush.strength;
        public float Roughness => _brush.roughness;

        internal mordant_brush Shape => _brush;

        /// <summary>A capsule with flat ends.</summary>
        public static Brush Cylinder(Vector3 from, Vector3 to, float radius, float strength = 1, float roughness = 0) =>
            new Brush(new Brush(from, to, radius, strength, roughness).As(Native.BRUSH_CYLINDER));

        /// <summary>The default rotation is none. Its roughness is a share of half its shortest edge.</summary>
        public static Brush Box(Vector3 centre, Vector3 size, Quaternion rotation = default, float strength = 1,
            float roughness = 0)
        {
            mordant_brush box = new Brush(centre, 0, strength, roughness).As(Native.BRUSH_BOX);
            box.size = size;
            *(Quaternion*)box.rotation = rotation;
            return new Brush(box);
        }

        /// <summary>
        /// All that lies behind each of up to 64 planes, which need not be bounded. Its roughness is a share of
        /// <paramref name="radius"/>.
        /// </summary>
        public static BrushView Convex(ReadOnlySpan<BrushPlane> planes, float strength = 1, float roughness = 0,
            float radius = 0) =>
            new BrushView(new Brush(default, radius, strength, roughness).As(Native.BRUSH_CONVEX), planes);

        private mordant_brush As(uint shape)
        {
            mordant_brush brush = _brush;
            brush.shape = shape;
            return brush;
        }
    }

    /// <summary>One side of a convex brush.</summary>
    public readonly struct BrushPlane
    {
        private readonly mordant_plane _plane;

        /// <summary>The normal points out of the brush, and may have any length but 0.</summary>
        public BrushPlane(Vector3 point, Vector3 normal) =>
            _plane = new mordant_plane { point = point, normal = normal };

        public Vector3 Point => _plane.point;
        public Vector3 Normal => _plane.normal;
    }

    /// <summary>What an edit takes: any <see cref="Brush"/>, or a convex one, which borrows its planes.</summary>
    public readonly unsafe ref struct BrushView
    {
        private readonly mordant_brush _brush;

        internal BrushView(mordant_brush brush, ReadOnlySpan<BrushPlane> planes)
        {
            _brush = brush;
            Planes = planes;
        }

        internal ReadOnlySpan<BrushPlane> Planes { get; }

        public static implicit operator BrushView(Brush brush) => new BrushView(brush.Shape, default);

        /// <summary>The pointer is its own planes, pinned.</summary>
        internal mordant_brush ToNative(BrushPlane* planes, mordant_only only)
        {
            mordant_brush brush = _brush;
            brush.struct_size = (nuint)sizeof(mordant_brush);
            brush.planes = (mordant_plane*)planes;
            brush.plane_count = (nuint)Planes.Length;
            brush.only = only;
            return brush;
        }
    }
}
