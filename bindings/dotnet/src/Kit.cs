using System;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    public enum Easing
    {
        Linear,
        In,
        Out,
        InOut,
    }

    /// <summary>Plays many surfaces over time. One thread at a time may use it.</summary>
    public sealed unsafe class Kit : MordantHandle
    {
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

        public void Destroy(SurfaceId surface) => Native.mordant_kit_destroy_surface(this, surface);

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

        public Change SetProgress(SurfaceId surface, double progress)
        {
            mordant_error error;
            Change change;
            Check(Native.mordant_kit_set_progress(this, surface, progress, &change, &error), &error);
            return change;
        }

        public void SetCatalog(SurfaceId surface, Catalog catalog)
        {
            mordant_error error;
            Check(Native.mordant_kit_set_catalog(this, surface, catalog, &error), &error);
        }

        /// <summary>Makes the surface whole, and drops its play.</summary>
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

        /// <summary>0 for a surface that is destroyed.</summary>
        public int GoneCount(SurfaceId surface)
        {
            using var hold = new Hold(this);
            return (int)Native.mordant_surface_gone_count(Native.mordant_kit_find(this, surface));
        }

        /// <summary>None for a surface that is destroyed.</summary>
        public Span<DrawRange> DrawRanges(SurfaceId surface, Span<DrawRange> room)
        {
            using var hold = new Hold(this);
            IntPtr found = Native.mordant_kit_find(this, surface);
            fixed (DrawRange* first = room)
            {
                return Spans.Filled(room, Native.mordant_surface_draw_ranges(found, first, (uint)room.Length));
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.mordant_kit_destroy(handle);
            return true;
        }
    }
}
