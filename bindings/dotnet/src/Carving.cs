#nullable enable
using System;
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

    /// <summary>
    /// One instance of a solid, with its own pattern, progress and damage. Edits only record, and
    /// <see cref="Update"/> makes the triangles. One thread at a time may change it.
    /// </summary>
    public sealed unsafe class Carving : MordantHandle
    {
        private readonly Workers? _workers;

        /// <summary>
        /// With <paramref name="throughMaterial"/>, the pattern's sources spread along the body, and not through the
        /// air.
        /// </summary>
        public Carving(Solid solid, Pattern? pattern = null, bool throughMaterial = false, Workers? workers = null)
            : this(IntPtr.Zero, workers)
        {
            using var arena = new Arena();
            var options = new mordant_carving_options
            {
                struct_size = (nuint)sizeof(mordant_carving_options),
                through_material = throughMaterial ? 1u : 0u,
            };
            mordant_resources resources = Workers.Lend(workers);
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_carving_create(solid, Pattern.ToNative(pattern, arena), &options, &resources, &made,
                &error), &error);
            SetHandle(made);
        }

        private Carving(IntPtr address, Workers? workers) : base(address) => _workers = workers;

        public double Progress => Native.mordant_carving_progress(this);
        /// <summary>
        /// True until an update first changes something. Draw your own mesh meanwhile, and the tiles afterwards.
        /// </summary>
        public bool DrawsSource => Native.mordant_carving_draws_source(this) != 0;
        public double Volume => Native.mordant_carving_volume(this);
        /// <summary>
        /// Of its solid, pattern, progress and damage, for peers that run the same release to compare.
        /// </summary>
        public ulong Hash => Native.mordant_carving_hash(this);
        /// <summary>The native bytes that it holds, apart from its solid's.</summary>
        public long Memory => (long)Native.mordant_carving_memory(this);

        internal int BatchCount { get; private set; }

        /// <summary>
        /// A carving as <see cref="Save"/> found it. Its first update lists every tile. Refuses the bytes of any other
        /// solid.
        /// </summary>
        public static Carving Load(Solid solid, ReadOnlySpan<byte> bytes, Workers? workers = null)
        {
            mordant_resources resources = Workers.Lend(workers);
            mordant_error error;
            IntPtr made;
            fixed (byte* first = &Spans.First(bytes))
            {
                Check(Native.mordant_carving_load(solid, first, (nuint)bytes.Length, &resources, &made, &error),
                    &error);
            }
            var loaded = new Carving(made, workers);
            loaded.Weigh(loaded.Memory);
            return loaded;
        }

        /// <summary>
        /// Its pattern, progress and damage. The bytes are the same on every platform, and every later release loads
        /// them.
        /// </summary>
        public byte[] Save()
        {
            Workers.Lend(_workers);
            mordant_error error;
            nuint size;
            Check(Native.mordant_carving_save(this, null, 0, &size, &error), &error);
            var bytes = new byte[checked((int)size)];
            fixed (byte* first = bytes) Check(Native.mordant_carving_save(this, first, size, &size, &error), &error);
            return bytes;
        }

        /// <summary>The share of the volume that the pattern takes, from 0 to 1.</summary>
        public void SetProgress(double progress)
        {
            mordant_error error;
            Check(Native.mordant_carving_set_progress(this, progress, &error), &error);
        }

        public void Carve(in Brush brush)
        {
            Workers.Lend(_workers);
            mordant_brush given = brush.ToNative();
            mordant_error error;
            Check(Native.mordant_carving_carve(this, &given, &error), &error);
        }

        /// <summary>Puts back what brushes took, and what fell. It does not undo progress.</summary>
        public void Heal(in Brush brush)
        {
            Workers.Lend(_workers);
            mordant_brush given = brush.ToNative();
            mordant_error error;
            Check(Native.mordant_carving_heal(this, &given, &error), &error);
        }

        /// <summary>
        /// Drops what has come loose, and rebuilds the tiles that the edits touched. Debris of less than
        /// <paramref name="crumbVolume"/> has no triangles. It ends the life of every span that the carving has lent.
        /// </summary>
        public CarvingUpdate Update(double crumbVolume = 0, int maxEmbers = 0)
        {
            var options = new mordant_update_options
            {
                struct_size = (nuint)sizeof(mordant_update_options),
                crumb_volume = crumbVolume,
                max_embers = Unsigned(maxEmbers, "maxEmbers"),
            };
            var update = new mordant_update { struct_size = (nuint)sizeof(mordant_update) };
            Workers.Lend(_workers);
            mordant_error error;
            ++Version;
            Check(Native.mordant_carving_update(this, &options, &update, &error), &error);
            Weigh(Memory);
            return new CarvingUpdate(this, update);
        }

        public Tile GetTile(int number)
        {
            mordant_tile tile = Tile.Blank;
            mordant_error error;
            Check(Native.mordant_carving_tile(this, Unsigned(number, "number"), &tile, &error), &error);
            return new Tile(new Lease(this), tile);
        }

        /// <summary>Lays the tiles out for one draw to a material. It ends the life of the last batch.</summary>
        public Batch NextBatch()
        {
            var batch = new mordant_batch { struct_size = (nuint)sizeof(mordant_batch) };
            mordant_error error;
            ++BatchCount;
            Check(Native.mordant_carving_batch(this, &batch, &error), &error);
            return new Batch(this, batch);
        }

        /// <summary>All that is left, as one mesh.</summary>
        public CarvedMesh ToMesh()
        {
            mordant_tile whole = Tile.Blank;
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_carving_to_mesh(this, &made, &whole, &error), &error);
            return new CarvedMesh(made, whole);
        }

        /// <summary>Whether there is material at a point, at rest.</summary>
        public bool Contains(Vector3 point) => Native.mordant_carving_contains(this, &point) != 0;

        /// <summary>
        /// The first triangle in the ray's way, from its front or its back. In a pose it skins every vertex.
        /// </summary>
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

        protected override bool ReleaseHandle()
        {
            Native.mordant_carving_destroy(handle);
            return true;
        }
    }
}
