using System;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>What progress is a share of.</summary>
    public enum Pace
    {
        Faces = Native.PACE_FACES,
        Area = Native.PACE_AREA,
    }

    /// <summary>
    /// How the index buffer is arranged. The later ones take more memory, and suit the vertex cache better.
    /// </summary>
    public enum Layout
    {
        Sorted = Native.LAYOUT_SORTED,
        Banded = Native.LAYOUT_BANDED,
        Stepped = Native.LAYOUT_STEPPED,
    }

    public unsafe ref struct CatalogOptions
    {
        /// <summary>For each face, a score in place of the pattern's.</summary>
        public ReadOnlySpan<double> Scores { get; set; }
        /// <summary>For each face, an amount added to its score. Infinity never erodes.</summary>
        public ReadOnlySpan<float> Resistance { get; set; }
        /// <summary>
        /// The numbers of the faces that hold the mesh up. What is cut off from them goes at once, as a piece.
        /// </summary>
        public ReadOnlySpan<int> Anchors { get; set; }
        /// <summary>With anchors, vertices this close count as one position.</summary>
        public float ContactDistance { get; set; }
        public Pace Pace { get; set; }
        public Layout Layout { get; set; }
        /// <summary>Under half the memory, with no centroids, normals or hits.</summary>
        public bool IsLean { get; set; }

        internal mordant_catalog_options ToNative(Arena arena) => new mordant_catalog_options
        {
            struct_size = (nuint)sizeof(mordant_catalog_options),
            scores = arena.Copy(Scores),
            score_count = (nuint)Scores.Length,
            resistance = arena.Copy(Resistance),
            resistance_count = (nuint)Resistance.Length,
            anchors = (uint*)arena.Copy(Anchors),
            anchor_count = (nuint)Anchors.Length,
            pace = (uint)Pace,
            layout = (uint)Layout,
            lean = IsLean ? 1u : 0u,
            contact_distance = ContactDistance,
        };
    }
}
