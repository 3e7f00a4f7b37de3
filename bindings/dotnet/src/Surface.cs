using System;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>One eroding instance of a catalog. One thread at a time may change it.</summary>
    public sealed unsafe class Surface : MordantHandle
    {
        /// <summary>It starts whole.</summary>
        public Surface(Catalog catalog) : base(IntPtr.Zero)
        {
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_surface_create(catalog, null, &made, &error), &error);
            SetHandle(made);
        }

        public double Progress => Native.mordant_surface_progress(this);
        public int GoneCount => (int)Native.mordant_surface_gone_count(this);
        /// <summary>Until a face is gone, draw the mesh's own indices, which suit the vertex cache.</summary>
        public bool IsWhole => Native.mordant_surface_is_whole(this) != 0;

        public bool IsPresent(int face) => Native.mordant_surface_is_present(this, (uint)face) != 0;

        /// <summary>Another handle to its catalog, which you dispose of.</summary>
        public Catalog ShareCatalog()
        {
            using var hold = new Hold(this);
            return new Catalog(Native.mordant_catalog_retain(Native.mordant_surface_catalog(this)));
        }

        /// <summary>From 0, whole, to 1, gone.</summary>
        public Change SetProgress(double progress)
        {
            mordant_error error;
            Change change;
            Check(Native.mordant_surface_set_progress(this, progress, &change, &error), &error);
            return change;
        }

        /// <summary>The same for many, in one call. It fills <paramref name="changes"/> unless that is empty.</summary>
        public static void SetProgressAll(ReadOnlySpan<Surface> surfaces, ReadOnlySpan<double> progress,
            Span<Change> changes = default)
        {
            Spans.CheckLength(surfaces.Length, progress.Length, nameof(progress));
            if (!changes.IsEmpty) Spans.CheckLength(surfaces.Length, changes.Length, nameof(changes));
            using var held = new HoldAll<Surface>(Spans.Each(surfaces));
            mordant_error error;
            fixed (double* given = &Spans.First(progress))
            fixed (Change* first = changes)
            {
                Check(Native.mordant_set_progress(held.First, given, (nuint)surfaces.Length, first, &error), &error);
            }
        }

        /// <summary>Sets a progress at which exactly this many faces are gone.</summary>
        public Change SetGoneCount(int count)
        {
            mordant_error error;
            Change change;
            Check(Native.mordant_surface_set_gone_count(this, Unsigned(count, "count"), &change, &error), &error);
            return change;
        }

        /// <summary>
        /// Moves to another catalog in which the same faces are gone, such as a hit's. Upload its indices.
        /// </summary>
        public void SetCatalog(Catalog catalog)
        {
            mordant_error error;
            Check(Native.mordant_surface_set_catalog(this, catalog, &error), &error);
        }

        /// <summary>What to draw: every present face, once. Give it room for two ranges to a submesh.</summary>
        public Span<DrawRange> DrawRanges(Span<DrawRange> room)
        {
            fixed (DrawRange* first = room)
            {
                return Spans.Filled(room, Native.mordant_surface_draw_ranges(this, first, (uint)room.Length));
            }
        }

        /// <summary>
        /// The present faces that the next <paramref name="width"/> of progress takes, to draw again with a glow.
        /// </summary>
        public Span<DrawRange> EdgeRanges(double width, Span<DrawRange> room)
        {
            fixed (DrawRange* first = room)
            {
                return Spans.Filled(room, Native.mordant_surface_edge_ranges(this, width, first, (uint)room.Length));
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.mordant_surface_destroy(handle);
            return true;
        }
    }
}
