#nullable enable
using System;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>
    /// One instance of a solid, with its own pattern, progress and damage. Edits only record, and
    /// <see cref="Update"/> makes the triangles. One thread at a time may change it.
    /// </summary>
    public sealed unsafe partial class Carving : MordantHandle
    {
        /// <summary>
        /// With <paramref name="throughMaterial"/>, the pattern's sources spread along the body, and not through the
        /// air. One that <paramref name="isLoose"/> heeds no anchors: when it comes apart, its largest piece stays.
        /// </summary>
        public Carving(Solid solid, Pattern? pattern = null, bool throughMaterial = false, Workers? workers = null,
            bool isLoose = false) : base(IntPtr.Zero)
        {
            Workers = workers;
            using var arena = new Arena();
            var options = new mordant_carving_options
            {
                struct_size = (nuint)sizeof(mordant_carving_options),
                through_material = throughMaterial ? 1u : 0u,
                is_loose = isLoose ? 1u : 0u,
            };
            mordant_resources resources = Workers.Lend(workers);
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_carving_create(solid, Pattern.ToNative(pattern, arena), &options, &resources, &made,
                &error), &error);
            SetHandle(made);
        }

        internal Carving(IntPtr address, Workers? workers) : base(address)
        {
            Workers = workers;
            Weigh(Memory);
        }

        public double Progress => Native.mordant_carving_progress(this);
        /// <summary>
        /// True until an update first changes something. Draw your own mesh meanwhile, and the tiles afterwards.
        /// </summary>
        public bool DrawsSource => Native.mordant_carving_draws_source(this) != 0;
        public double Volume => Native.mordant_carving_volume(this);
        /// <summary>
        /// Of its solid, matter, pattern, progress and damage, for peers that run the same release to compare.
        /// </summary>
        public ulong Hash => Native.mordant_carving_hash(this);
        /// <summary>The native bytes that it holds, apart from its solid's.</summary>
        public long Memory => (long)Native.mordant_carving_memory(this);

        internal Workers? Workers { get; }
        /// <summary>The kit that plays it, if any.</summary>
        internal (Kit? Kit, SurfaceId Surface) Player { get; set; }

        /// <summary>
        /// A carving as <see cref="Save"/> found it. Its first update lists every tile. Refuses the bytes of any other
        /// solid.
        /// </summary>
        public static Carving Load(Solid solid, ReadOnlySpan<byte> bytes, Workers? workers = null) =>
            Restore(solid, bytes, workers, adapts: false);

        /// <summary>
        /// The same for a solid whose mesh has since been touched up, or that has another cell or other options. The
        /// damage comes to lie in the same place in mesh space.
        /// </summary>
        public static Carving Adapt(Solid solid, ReadOnlySpan<byte> bytes, Workers? workers = null) =>
            Restore(solid, bytes, workers, adapts: true);

        /// <summary>
        /// Its pattern, progress and damage. The bytes are the same on every platform, and every later release loads
        /// them.
        /// </summary>
        public byte[] Save()
        {
            Workers.Lend(Workers);
            mordant_error error;
            nuint size;
            Check(Native.mordant_carving_save(this, null, 0, &size, &error), &error);
            var bytes = new byte[checked((int)size)];
            fixed (byte* first = bytes) Check(Native.mordant_carving_save(this, first, size, &size, &error), &error);
            return bytes;
        }

        /// <summary>Another handle to its solid, which you dispose of.</summary>
        public Solid ShareSolid()
        {
            using var hold = new Hold(this);
            return new Solid(Native.mordant_solid_retain(Native.mordant_carving_solid(this)));
        }

        protected override bool ReleaseHandle()
        {
            Native.mordant_carving_destroy(handle);
            Player.Kit?.Forget(Player.Surface);
            return true;
        }

        private static Carving Restore(Solid solid, ReadOnlySpan<byte> bytes, Workers? workers, bool adapts)
        {
            mordant_resources resources = Workers.Lend(workers);
            mordant_error error;
            IntPtr made;
            fixed (byte* first = &Spans.First(bytes))
            {
                Check(adapts
                    ? Native.mordant_carving_adapt(solid, first, (nuint)bytes.Length, &resources, &made, &error)
                    : Native.mordant_carving_load(solid, first, (nuint)bytes.Length, &resources, &made, &error),
                    &error);
            }
            return new Carving(made, workers);
        }
    }
}
