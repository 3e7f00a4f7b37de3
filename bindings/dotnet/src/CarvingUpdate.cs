// What an update reports. Each of these throws once its carving has updated again, or is disposed of.
#nullable enable
using System;
using System.Numerics;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>A piece that has left a carving. It is in mesh space, where it stood.</summary>
    public readonly unsafe struct Debris
    {
        private readonly Lease _lease;
        private readonly mordant_debris _piece;
        private readonly uint _index;

        internal Debris(Lease lease, uint index, mordant_debris piece, mordant_tile whole) =>
            (_lease, _index, _piece, Whole) = (lease, index, piece, new Tile(lease, whole, index));

        /// <summary>Closed triangles. A crumb has none.</summary>
        public Tile Whole { get; }
        public bool IsCrumb => Whole.Vertices.Count == 0;
        public double Volume => _piece.volume;
        /// <summary>The volume times its matter's density, with sheets counted as one cell thick.</summary>
        public double Mass => _piece.mass;
        public Vector3 Centre => _piece.centre;
        /// <summary>Up to 128 points, for a convex collider.</summary>
        public ReadOnlySpan<Vector3> Hull => _lease.Span<Vector3>(_piece.hull, _piece.hull_count);

        /// <summary>Of the 3 × 3 matrix about the centre.</summary>
        public double Inertia(int row, int column) => _piece.inertia[RigidShape.InertiaIndex(row, column)];

        /// <summary>With several hulls, where one would fit it badly. It outlives the update.</summary>
        public RigidShape ToRigidShape()
        {
            Carving owner = _lease.Carving;
            Workers.Lend(owner.Workers);
            mordant_rigid_shape shape = RigidShape.Blank;
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_carving_debris_shape(owner, _index, &made, &shape, &error), &error);
            return new RigidShape(made, shape);
        }

        /// <summary>
        /// The piece as a loose carving of the same solid, at rest and with its tiles built. It has the same pattern
        /// and workers, and outlives the carving that it left.
        /// </summary>
        public Carving ToCarving()
        {
            Carving owner = _lease.Carving;
            Workers.Lend(owner.Workers);
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_carving_from_debris(owner, _index, &made, &error), &error);
            return new Carving(made, owner.Workers);
        }
    }

    public readonly unsafe struct CarvingUpdate
    {
        private readonly Lease _lease;
        private readonly mordant_update _update;
        private readonly uint* _changedTiles;
        private readonly uint* _submeshes;
        private readonly nuint _changedCount;
        private readonly nuint _submeshCount;

        internal CarvingUpdate(Carving owner, mordant_update update)
        {
            (_lease, _update) = (new Lease(owner), update);
            uint* first;
            _changedCount = Native.mordant_carving_changed_tiles(owner, &first);
            _changedTiles = first;
            _submeshCount = Native.mordant_carving_changed_submeshes(owner, &first);
            _submeshes = first;
        }

        /// <summary>The tiles to upload: those that changed, and the first time all that have triangles.</summary>
        public ReadOnlySpan<int> Tiles => _lease.Span<int>(_update.tiles, _update.tile_count);
        /// <summary>Only those that changed, for when you have read every tile already, as for colliders.</summary>
        public ReadOnlySpan<int> ChangedTiles => _lease.Span<int>(_changedTiles, _changedCount);
        /// <summary>The mesh's submeshes that own any of the triangles that changed, before or now.</summary>
        public ReadOnlySpan<int> Submeshes => _lease.Span<int>(_submeshes, _submeshCount);
        public int DebrisCount => (int)_update.debris_count;
        /// <summary>Points spread evenly over the surface that has just gone.</summary>
        public CarvedVertices Embers => new CarvedVertices(_lease, _update.embers);
        /// <summary>The source face of each ember.</summary>
        public ReadOnlySpan<int> EmberFaces => _lease.Span<int>(_update.ember_faces, _update.embers.count);
        /// <summary>Of the surface that the embers stand for.</summary>
        public double EmberArea => _update.ember_area;

        public Debris GetDebris(int index)
        {
            Carving owner = _lease.Carving;
            var piece = new mordant_debris { struct_size = (nuint)sizeof(mordant_debris) };
            mordant_tile whole = Tile.Blank;
            mordant_error error;
            Check(Native.mordant_carving_debris(owner, Unsigned(index, "index"), &piece, &whole, &error), &error);
            return new Debris(_lease, (uint)index, piece, whole);
        }
    }
}
