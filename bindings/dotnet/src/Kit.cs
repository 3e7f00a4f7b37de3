#nullable enable
using System;
using System.Collections.Generic;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    public enum Easing
    {
        Linear = Native.EASING_LINEAR,
        In = Native.EASING_IN,
        Out = Native.EASING_OUT,
        InOut = Native.EASING_IN_OUT,
    }

    /// <summary>Plays many surfaces over time. One thread at a time may use it.</summary>
    public sealed unsafe class Kit : MordantHandle
    {
        // Freeing a kit or one of its carvings writes to the other. So each keeps the other from the finalizer's
        // thread, until neither can be reached.
        private readonly Dictionary<SurfaceId, Carving> _carvings = new Dictionary<SurfaceId, Carving>();

        public Kit() : base(IntPtr.Zero)
        {
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_kit_create(null, &made, &error), &error);
            SetHandle(made);
        }

        public SurfaceId Add(Catalog catalog)
        {
            mordant_error error;
            SurfaceId added;
            Check(Native.mordant_kit_add(this, catalog, &added, &error), &error);
            return added;
        }

        /// <summary>
        /// Drives a carving's progress, and you update and draw it. The surface dies when the carving is disposed of,
        /// which must be on the kit's thread.
        /// </summary>
        public SurfaceId Add(Carving carving)
        {
            mordant_error error;
            SurfaceId added;
            Check(Native.mordant_kit_add_carving(this, carving, &added, &error), &error);
            _carvings[added] = carving;
            carving.Player = (this, added);
            return added;
        }

        /// <summary>One object, which draws the flipbook at its <see cref="Progress"/>.</summary>
        public SurfaceId Add(Flipbook book)
        {
            mordant_error error;
            SurfaceId added;
            Check(Native.mordant_kit_add_flipbook(this, book, &added, &error), &error);
            return added;
        }

        /// <summary>A carving stays as it is.</summary>
        public void Destroy(SurfaceId surface)
        {
            Native.mordant_kit_destroy_surface(this, surface);
            Forget(surface);
        }

        /// <summary>
        /// Erodes over <paramref name="duration"/>, or knits if <paramref name="reverse"/>. It replaces the surface's
        /// last play.
        /// </summary>
        public void Play(SurfaceId surface, double duration, bool reverse = false, bool fromCurrent = false,
            Easing easing = Easing.Linear)
        {
            var options = new mordant_play_options
            {
                struct_size = (nuint)sizeof(mordant_play_options),
                reverse = (ushort)(reverse ? 1 : 0),
                from_current = (ushort)(fromCurrent ? 1 : 0),
                easing = (uint)easing,
            };
            mordant_error error;
            Check(Native.mordant_kit_play(this, surface, duration, &options, &error), &error);
        }

        public bool IsPlaying(SurfaceId surface) => Native.mordant_kit_is_playing(this, surface) != 0;

        /// <summary>Null for a surface that is destroyed.</summary>
        public double? Progress(SurfaceId surface)
        {
            double progress = Native.mordant_kit_progress(this, surface);
            return progress < 0 ? (double?)null : progress;
        }

        public Change SetProgress(SurfaceId surface, double progress)
        {
            mordant_error error;
            Change change;
            Check(Native.mordant_kit_set_progress(this, surface, progress, &change, &error), &error);
            return change;
        }

        public Change SetGoneCount(SurfaceId surface, int count)
        {
            mordant_error error;
            Change change;
            Check(Native.mordant_kit_set_gone_count(this, surface, Unsigned(count, "count"), &change, &error), &error);
            return change;
        }

        public void SetCatalog(SurfaceId surface, Catalog catalog)
        {
            mordant_error error;
            Check(Native.mordant_kit_set_catalog(this, surface, catalog, &error), &error);
        }

        /// <summary>Sets its progress to 0, and drops its play. A carving keeps its damage.</summary>
        public Change Restore(SurfaceId surface)
        {
            mordant_error error;
            Change change;
            Check(Native.mordant_kit_restore(this, surface, &change, &error), &error);
            return change;
        }

        public void Step(double seconds)
        {
            mordant_error error;
            Check(Native.mordant_kit_step(this, seconds, &error), &error);
        }

        /// <summary>What the last step changed. Give it room for one event to a play.</summary>
        public Span<StepEvent> Events(Span<StepEvent> room)
        {
            fixed (StepEvent* first = room)
            {
                return Spans.Filled(room,
                    Native.mordant_kit_events(this, first, (uint)room.Length, (nuint)sizeof(StepEvent)));
            }
        }

        /// <summary>0 for a surface that is destroyed, or is not a catalog's.</summary>
        public int GoneCount(SurfaceId surface)
        {
            using var hold = new Hold(this);
            return (int)Native.mordant_surface_gone_count(Native.mordant_kit_find(this, surface));
        }

        /// <summary>None for a surface that is destroyed, or is not a catalog's.</summary>
        public Span<DrawRange> DrawRanges(SurfaceId surface, Span<DrawRange> room)
        {
            using var hold = new Hold(this);
            IntPtr found = Native.mordant_kit_find(this, surface);
            fixed (DrawRange* first = room)
            {
                return Spans.Filled(room, Native.mordant_surface_draw_ranges(found, first, (uint)room.Length));
            }
        }

        internal void Forget(SurfaceId surface)
        {
            if (_carvings.Remove(surface, out Carving? carving)) carving.Player = default;
        }

        protected override bool ReleaseHandle()
        {
            Native.mordant_kit_destroy(handle);
            foreach (Carving carving in _carvings.Values) carving.Player = default;
            _carvings.Clear();
            return true;
        }
    }
}
