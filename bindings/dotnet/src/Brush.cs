using System.Numerics;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>A ball or a capsule in mesh space, that carves or heals.</summary>
    public readonly unsafe struct Brush
    {
        private readonly mordant_brush _brush;

        /// <summary>A ball.</summary>
        public Brush(Vector3 centre, float radius, float strength = 1, float roughness = 0)
            : this(centre, centre, radius, strength, roughness)
        {
        }

        /// <param name="from">One end.</param>
        /// <param name="to">The other.</param>
        /// <param name="radius">From two cells up it cuts true. Below one, it takes a cell if it touches the mesh.</param>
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

        public Vector3 From => _brush.from;
        public Vector3 To => _brush.to;
        public float Radius => _brush.radius;
        public float Strength => _brush.strength;
        public float Roughness => _brush.roughness;

        internal mordant_brush ToNative()
        {
            mordant_brush brush = _brush;
            brush.struct_size = (nuint)sizeof(mordant_brush);
            return brush;
        }
    }
}
