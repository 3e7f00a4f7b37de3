// What an update reports. Each of these throws once its carving has updated again, or is disposed of.
using System;
using System.Numerics;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>A piece that lost its last connection to the anchors. It is in mesh space, where it stood.</summary>
    public readonly unsafe struct Debris
    {
        private readonly Lease _lease;
        private readonly mordant_debris _piece;

        internal Debris(Lease lease, mordant_debris piece, mordant_tile whole) =>
            (_lease, _piece, Whole) = (lease, piece, new Tile(lease, whole));

        /// <summary>Closed triangles. A crumb has none.</summary>
        public Tile Whole { get; }
        public bool IsCrumb => Whole.Vertices.Count == 0;
        public double Volume => _piece.volume;
        /// <summary>At a density of 1: the volume, with sheets counted as one cell thick.</summary>
        public double Mass => _piece.mass;
        public Vector3 Centre => _piece.centre;
        /// <summary>Up to 128 points, for a convex collider.</summary>
        public ReadOnlySpan<Vector3> Hull => _lease.Span<Vector3>(_piece.hull, _piece.hull_count);

        /// <summary>Of the 3 × 3 matrix about the centre, at a density of 1.</summary>
        public double Inertia(int row, int column) =>
            (uint)row < 3 && (uint)column < 3
                ? _piece.inertia[3 * column + row] : throw Invalid($"the inertia has no row {row} and column {column}");
    }

    public readonly unsafe struct CarvingUpdate
    {
        private readonly Lease _lease;
        private readonly mordant_update _update;

        internal CarvingUpdate(Carving owner, mordant_update update) => (_lease, _update) = (new Lease(owner), update);

        /// <summary>The numbers of the tiles whose triangles changed.</summary>
        public ReadOnlySpan<int> Tiles => _lease.Span<int>(_update.tiles, _update.tile_count);
        public int DebrisCount => (int)_update.debris_count;
        /// <summary>Points spread evenly over the surface that has just gone.</summary>
        public CarvedVertices Embers => new CarvedVertices(_lease, _update.embers);
        /// <summary>The source face of each ember.</summary>
        public ReadOnlySpan<int> EmberFaces => _lease.Span<int>(_update.ember_faces, _update.embers.count);
        /// <summary>Of the surface that the embers stand for.</summary>
        public double EmberArea => _update.ember_area;

        public Debris GetDebris(int index)
        {
            _lease.Check();
            var piece = new mordant_debris { struct_size = (nuint)sizeof(mordant_debris) };
            mordant_tile whole = Tile.Blank;
            mordant_error error;
            Check(Native.mordant_carving_debris((Carving)_lease.Owner!, Unsigned(index, "index"), &piece, &whole,
                &error), &error);
            return new Debris(_lease, piece, whole);
        }
    }
}
