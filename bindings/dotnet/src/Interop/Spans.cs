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

        /// <summary>The part of <paramref name="room"/> that C filled, if there was enough.</summary>
        public static Span<T> Filled<T>(Span<T> room, uint count) => count <= room.Length
            ? room.Slice(0, (int)count)
            : throw MordantException.Invalid($"there is room for {room.Length}, not {count}");
    }
}
