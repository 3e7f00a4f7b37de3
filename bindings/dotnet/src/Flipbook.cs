#nullable enable
using System;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>
    /// A solid's triangles at each step of its progress, baked once. Upload its vertices and indices, and then any
    /// number of objects draw it, each at its own progress. It never changes, and any thread may read it.
    /// </summary>
    public sealed unsafe class Flipbook : MordantHandle
    {
        private Flipbook(IntPtr address) : base(address) => Weigh(Memory);

        /// <summary>From whole to gone.</summary>
        public int Steps => (int)Native.mordant_flipbook_steps(this);
        /// <summary>The native bytes that it holds, apart from its solid's.</summary>
        public long Memory => (long)Native.mordant_flipbook_memory(this);

        /// <summary>Of all the steps, which share those that they have in common.</summary>
        public CarvedVertices Vertices
        {
            get
            {
                mordant_vertices vertices;
                Native.mordant_flipbook_vertices(this, &vertices);
                return new CarvedVertices(new Lease(this), vertices);
            }
        }

        public ReadOnlySpan<int> Indices
        {
            get
            {
                uint* first;
                nuint count = Native.mordant_flipbook_indices(this, &first);
                return new Lease(this).Span<int>(first, count);
            }
        }

        /// <summary>Each of the <paramref name="steps"/>, from 1 to 1,024, costs about as much as an update.</summary>
        public static Flipbook Bake(Solid solid, Pattern? pattern = null, int steps = 48, bool throughMaterial = false,
            Workers? workers = null)
        {
            CheckPositive(steps, "steps");
            using var arena = new Arena();
            var options = new mordant_flipbook_options
            {
                struct_size = (nuint)sizeof(mordant_flipbook_options),
                steps = (uint)steps,
                through_material = throughMaterial ? 1u : 0u,
            };
            mordant_resources resources = Workers.Lend(workers);
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_flipbook_bake(solid, Pattern.ToNative(pattern, arena), &options, &resources, &made,
                &error), &error);
            return new Flipbook(made);
        }

        /// <summary>Trusts none of the bytes, and refuses those of a mesh with other faces or submeshes.</summary>
        public static Flipbook Load(Solid solid, ReadOnlySpan<byte> bytes, Workers? workers = null)
        {
            mordant_resources resources = Workers.Lend(workers);
            mordant_error error;
            IntPtr made;
            fixed (byte* first = &Spans.First(bytes))
            {
                Check(Native.mordant_flipbook_load(solid, first, (nuint)bytes.Length, &resources, &made, &error),
                    &error);
            }
            return new Flipbook(made);
        }

        /// <summary>The bytes are the same on every platform, and every later release loads them.</summary>
        public byte[] Save()
        {
            mordant_error error;
            nuint size;
            Check(Native.mordant_flipbook_save(this, null, 0, &size, &error), &error);
            var bytes = new byte[checked((int)size)];
            fixed (byte* first = bytes) Check(Native.mordant_flipbook_save(this, first, size, &size, &error), &error);
            return bytes;
        }

        /// <summary>What to draw at the nearest step, in the order of the submeshes.</summary>
        public ReadOnlySpan<DrawRange> Draws(double progress)
        {
            DrawRange* first;
            nuint count = Native.mordant_flipbook_draws(this, progress, &first);
            return new Lease(this).Span<DrawRange>(first, count);
        }

        protected override bool ReleaseHandle()
        {
            Native.mordant_flipbook_release(handle);
            return true;
        }
    }
}
