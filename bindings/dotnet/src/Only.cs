using System;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>
    /// Limits an edit to the parts that are named, and to those with a face in a submesh that is named. With neither,
    /// the edit is for all.
    /// </summary>
    public unsafe ref struct Only
    {
        /// <summary>As <see cref="Solid.PartOf"/> numbers them.</summary>
        public ReadOnlySpan<int> Parts { get; set; }
        public ReadOnlySpan<int> Submeshes { get; set; }

        /// <summary>The pointers are its own two spans, pinned.</summary>
        internal mordant_only ToNative(int* parts, int* submeshes) => new mordant_only
        {
            parts = (uint*)parts,
            part_count = (nuint)Parts.Length,
            submeshes = (uint*)submeshes,
            submesh_count = (nuint)Submeshes.Length,
        };
    }
}
