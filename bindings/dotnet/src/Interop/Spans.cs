using System;
using System.Runtime.InteropServices;

namespace Mordant.Interop
{
    internal static class Spans
    {
        /// <summary>
        /// For pinning. Against Debian's Mono, a read-only span can be neither pinned nor indexed itself.
        /// </summary>
        public static ref T First<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

        /// <summary>For indexing, and never for writing.</summary>
        public static Span<T> Each<T>(ReadOnlySpan<T> span) => MemoryMarshal.CreateSpan(ref First(span), span.Length);

        public static void CheckLength(int expected, int length, string name)
        {
            if (length != expected) throw MordantException.Invalid($"{name} has a length of {length}, not {expected}");
        }

        /// <summary>The part of <paramref name="room"/> that C filled, if there was enough.</summary>
        public static Span<T> Filled<T>(Span<T> room, uint count) => count <= room.Length
            ? room.Slice(0, (int)count)
            : throw MordantException.Invalid($"there is room for {room.Length}, not {count}");
    }
}
