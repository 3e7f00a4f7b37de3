#nullable enable
using System;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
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
        internal Solid(IntPtr address) : base(address) => Weigh(Memory);

        public static Solid Build(MeshView mesh, SolidOptions options = default, Workers? workers = null)
        {
            using var arena = new Arena();
            mordant_solid_options given = options.ToNative(arena);
            fixed (byte* vertices = &Spans.First(mesh.Vertices), indices = &Spans.First(mesh.Indices))
            {
                mordant_mesh view = mesh.ToNative(vertices, indices, arena);
                mordant_resources resources = Workers.Lend(workers);
                mordant_error error;
                IntPtr made;
                Check(Native.mordant_solid_build(&view, &given, &resources, &made, &error), &error);
                return new Solid(made);
            }
        }

        /// <summary>
        /// Cuts all of it now, so that no update has to: for a game that will play its progress. It changes no result.
        /// </summary>
        public void Prepare(Workers? workers = null)
        {
            mordant_resources resources = Workers.Lend(workers);
            mordant_error error;
            Check(Native.mordant_solid_prepare(this, &resources, &error), &error);
            Weigh(Memory);
        }

        public double Cell => Native.mordant_solid_cell(this);
        public double Volume => Native.mordant_solid_volume(this);
        /// <summary>The first submesh of the caps, which are the exposed inside: one past the mesh's own.</summary>
        public int InsideSubmesh => (int)Native.mordant_solid_inside_submesh(this);
        /// <summary>How many submeshes the caps have: one more than the highest <see cref="Matter.Inside"/>.</summary>
        public int InsideCount => (int)Native.mordant_solid_inside_count(this);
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
