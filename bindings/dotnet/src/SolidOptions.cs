using System;
using System.Numerics;
using Mordant.Interop;

namespace Mordant
{
    public unsafe ref struct SolidOptions
    {
        /// <summary>The size of the finest detail, in mesh units. At 0, 64 cells span the mesh's diagonal.</summary>
        public double Cell { get; set; }
        /// <summary>Submeshes that never erode.</summary>
        public ReadOnlySpan<int> KeptSubmeshes { get; set; }
        public ReadOnlySpan<PartChoice> Choices { get; set; }
        /// <summary>
        /// The numbers of the faces that hold the mesh up. What is cut off from them falls as debris.
        /// </summary>
        public ReadOnlySpan<int> Anchors { get; set; }
        /// <summary>What lies in this box holds: of the anchors, or without those of all the faces.</summary>
        public (Vector3 Low, Vector3 High)? AnchorBox { get; set; }
        /// <summary>One for the whole mesh, or one for each submesh.</summary>
        public ReadOnlySpan<Matter> Matter { get; set; }
        /// <summary>For parts that have their own.</summary>
        public ReadOnlySpan<PartMatter> PartMatter { get; set; }
        /// <summary>The way that weight pulls, in mesh space. Of any length but 0. By default it is -y.</summary>
        public Vector3? Down { get; set; }

        internal mordant_solid_options ToNative(Arena arena)
        {
            if (Down == Vector3.Zero) throw MordantException.Invalid("Down is zero, so it has no direction");
            var options = new mordant_solid_options
            {
                struct_size = (nuint)sizeof(mordant_solid_options),
                cell = Cell,
                kept_submeshes = (uint*)arena.Copy(KeptSubmeshes),
                kept_count = (nuint)KeptSubmeshes.Length,
                choices = arena.Copy(Choices),
                choice_count = (nuint)Choices.Length,
                anchors = (uint*)arena.Copy(Anchors),
                anchor_count = (nuint)Anchors.Length,
                anchor_box = AnchorBox is var (low, high) ? (float*)arena.Copy<Vector3>(new[] { low, high }) : null,
                matter = arena.Copy<mordant_matter>(Array.ConvertAll(Matter.ToArray(), own => own.ToNative(0))),
                matter_count = (nuint)Matter.Length,
                part_matter = arena.Copy<mordant_matter>(
                    Array.ConvertAll(PartMatter.ToArray(), own => own.Matter.ToNative(own.Face))),
                part_matter_count = (nuint)PartMatter.Length,
            };
            if (Down is Vector3 down) (options.down[0], options.down[1], options.down[2]) = (down.X, down.Y, down.Z);
            return options;
        }
    }
}
