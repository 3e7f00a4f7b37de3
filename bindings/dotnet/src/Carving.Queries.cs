// What a game asks of a carving, as of its last update.
#nullable enable
using System.Numerics;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>A place on one of a carving's triangles.</summary>
    public readonly struct SolidHit
    {
        private readonly mordant_solid_hit _hit;

        internal SolidHit(mordant_solid_hit hit) => _hit = hit;

        /// <summary>In mesh space and at rest, whatever the pose, which is where brushes go.</summary>
        public Vector3 Position => _hit.position;
        /// <summary>In the pose.</summary>
        public Vector3 Normal => _hit.normal;
        public float Distance => _hit.distance;
        public int Submesh => (int)_hit.submesh;
    }

    public sealed unsafe partial class Carving
    {
        /// <summary>Whether something is too thin for its load. The next update then breaks more.</summary>
        public bool IsCollapsing => Native.mordant_carving_is_collapsing(this) != 0;

        /// <summary>How near the matter at a point is to breaking: 0 with no load, and above 1 as it breaks.</summary>
        public double StrainAt(Vector3 point) => Native.mordant_carving_strain_at(this, &point);

        /// <summary>The place that is nearest to breaking.</summary>
        public (Vector3 Position, double Value) GreatestStrain()
        {
            Vector3 position;
            double value = Native.mordant_carving_greatest_strain(this, &position);
            return (position, value);
        }

        /// <summary>Whether there is material at a point, at rest.</summary>
        public bool Contains(Vector3 point) => Native.mordant_carving_contains(this, &point) != 0;

        /// <summary>The first triangle in the ray's way, from its front or its back.</summary>
        public SolidHit? Raycast(Vector3 from, Vector3 direction, float reach = float.PositiveInfinity,
            SolidPose pose = default)
        {
            using var skin = new Hold(pose.Skin?.Owner);
            var hit = new mordant_solid_hit { struct_size = (nuint)sizeof(mordant_solid_hit) };
            mordant_error error;
            fixed (Affine* matrices = &Spans.First(pose.Matrices))
            {
                mordant_solid_pose now = pose.ToNative(matrices);
                Check(Native.mordant_carving_raycast(this, &from, &direction, reach, &now, &hit, &error), &error);
            }
            return hit.is_hit == 0 ? (SolidHit?)null : new SolidHit(hit);
        }

        /// <summary>The nearest place on the surface, or null if nothing is left. It tries every triangle.</summary>
        public SolidHit? Nearest(Vector3 point, SolidPose pose = default)
        {
            using var skin = new Hold(pose.Skin?.Owner);
            var hit = new mordant_solid_hit { struct_size = (nuint)sizeof(mordant_solid_hit) };
            mordant_error error;
            fixed (Affine* matrices = &Spans.First(pose.Matrices))
            {
                mordant_solid_pose now = pose.ToNative(matrices);
                Check(Native.mordant_carving_nearest(this, &point, &now, &hit, &error), &error);
            }
            return hit.is_hit == 0 ? (SolidHit?)null : new SolidHit(hit);
        }
    }
}
