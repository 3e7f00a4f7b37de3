using System;
using System.Numerics;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    public ref struct SolidOptions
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
    }

    /// <summary>Faces of one kind that hang together, and what the solid made of them.</summary>
    public readonly struct SolidPart
    {
        private readonly mordant_part _part;

        internal SolidPart(mordant_part part) => _part = part;

        public PartKind Kind => (PartKind)_part.kind;
        public bool IsInsideOut => _part.is_inside_out != 0;
        public int FirstFace => (int)_part.first_face;
        public int FaceCount => (int)_part.face_count;
        public int Openings => (int)_part.openings;
        public double Volume => _part.volume;
    }

    /// <summary>
    /// A mesh prepared for carving. Any number of carvings and threads may share it.
    /// </summary>
    public sealed unsafe class Solid : MordantHandle
    {
        private Solid(IntPtr address) : base(address) => Weigh(Memory);

        public static Solid Build(MeshView mesh, SolidOptions options = default)
        {
            using var arena = new Arena();
            var given = new mordant_solid_options
            {
                struct_size = (nuint)sizeof(mordant_solid_options),
                cell = options.Cell,
                kept_submeshes = (uint*)arena.Copy(options.KeptSubmeshes),
                kept_count = (nuint)options.KeptSubmeshes.Length,
                choices = arena.Copy(options.Choices),
                choice_count = (nuint)options.Choices.Length,
                anchors = (uint*)arena.Copy(options.Anchors),
                anchor_count = (nuint)options.Anchors.Length,
                anchor_box = options.AnchorBox is var (low, high)
                    ? (float*)arena.Copy<Vector3>(new[] { low, high }) : null,
            };
            fixed (byte* vertices = &Spans.First(mesh.Vertices), indices = &Spans.First(mesh.Indices))
            {
                mordant_mesh view = mesh.ToNative(vertices, indices, arena);
                mordant_error error;
                IntPtr made;
                Check(Native.mordant_solid_build(&view, &given, null, &made, &error), &error);
                return new Solid(made);
            }
        }

        public double Cell => Native.mordant_solid_cell(this);
        public double Volume => Native.mordant_solid_volume(this);
        /// <summary>The submesh of the caps, which are the exposed inside. It is one past the mesh's own.</summary>
        public int InsideSubmesh => (int)Native.mordant_solid_inside_submesh(this);
        public int TileCount => (int)Native.mordant_solid_tile_count(this);
        public int PartCount => (int)Native.mordant_solid_part_count(this);
        /// <summary>The native bytes that it holds.</summary>
        public long Memory => (long)Native.mordant_solid_memory(this);

        /// <summary>-1 for a face that the mesh does not have.</summary>
        public int PartOf(int face) => (int)Native.mordant_solid_part_of(this, (uint)face);

        public SolidPart GetPart(int index)
        {
            var part = new mordant_part { struct_size = (nuint)sizeof(mordant_part) };
            mordant_error error;
            Check(Native.mordant_solid_part(this, Unsigned(index, "index"), &part, &error), &error);
            return new SolidPart(part);
        }

        protected override bool ReleaseHandle()
        {
            Native.mordant_solid_release(handle);
            return true;
        }
    }
}
