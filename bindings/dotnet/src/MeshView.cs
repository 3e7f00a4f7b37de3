#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>A run of the mesh's indices that is drawn on its own.</summary>
    public struct Submesh
    {
        public int FirstIndex;
        public int IndexCount;
        /// <summary>Added to each index.</summary>
        public int BaseVertex;
        /// <summary>Into mesh space.</summary>
        public Affine? Transform;
    }

    /// <summary>A triangle list in your own memory, which Mordant reads during a call and never changes.</summary>
    public unsafe ref struct MeshView
    {
        internal ReadOnlySpan<byte> Vertices;
        internal ReadOnlySpan<byte> Indices;
        private int _stride;
        private int _positionOffset;
        private int _indexWidth;

        /// <summary>Together they cover each index once. None means one of everything.</summary>
        public ReadOnlySpan<Submesh> Submeshes { get; set; }

        /// <summary>
        /// For each submesh, the positions that it reads in place of the mesh's, or null. Instances may share theirs.
        /// </summary>
        public IReadOnlyList<SubmeshVertices?>? OwnPositions { get; set; }

        /// <summary>Whether (b - a) × (c - a) points out of a face's back, and not its front.</summary>
        public bool IsClockwise { get; set; }

        /// <summary>
        /// Each vertex has three floats at <paramref name="positionOffset"/> bytes. An index has 16 or 32 bits.
        /// </summary>
        public static MeshView Of<TVertex,
            TIndex>(ReadOnlySpan<TVertex> vertices, ReadOnlySpan<TIndex> indices, int positionOffset = 0)
            where TVertex : unmanaged where TIndex : unmanaged
        {
            MeshView view = Unindexed(vertices, positionOffset);
            view.Indices = MemoryMarshal.AsBytes(indices);
            view._indexWidth = sizeof(TIndex);
            return view;
        }

        /// <summary>Each three vertices are a face.</summary>
        public static MeshView Unindexed<TVertex>(ReadOnlySpan<TVertex> vertices, int positionOffset = 0)
            where TVertex : unmanaged
        {
            CheckFits<TVertex>(positionOffset, 3);
            return new MeshView
            {
                Vertices = MemoryMarshal.AsBytes(vertices),
                _stride = sizeof(TVertex),
                _positionOffset = positionOffset
            };
        }

        internal static void CheckFits<T>(int offset, int floats) where T : unmanaged =>
            CheckFits(offset, floats, sizeof(T), typeof(T));

        internal static void CheckFits(int offset, int floats, int stride, Type vertex)
        {
            if (offset >= 0 && floats >= 0 && offset + 4L * floats <= stride) return;
            throw new MordantException(ErrorCode.BadStride,
                $"{floats} floats at offset {offset} do not fit the {stride} bytes of a {vertex.Name}");
        }

        /// <summary>How C names a submesh's vertices, or with null the mesh's.</summary>
        internal static uint BufferOf(int? submesh) =>
            submesh is int own ? MordantException.Unsigned(own, nameof(submesh)) : uint.MaxValue;

        /// <summary>The pointers are its own two spans, pinned.</summary>
        internal mordant_mesh ToNative(byte* vertices, byte* indices, Arena arena)
        {
            Submesh[] runs = Submeshes.ToArray();
            var submeshes = new mordant_submesh[runs.Length];
            if (OwnPositions != null) Spans.CheckLength(runs.Length, OwnPositions.Count, nameof(OwnPositions));
            nuint corners = 0;
            for (int i = 0; i < submeshes.Length; ++i)
            {
                Submesh given = runs[i];
                submeshes[i] = new mordant_submesh
                {
                    struct_size = (nuint)sizeof(mordant_submesh),
                    first_index = MordantException.Unsigned(given.FirstIndex, "FirstIndex"),
                    index_count = MordantException.Unsigned(given.IndexCount, "IndexCount"),
                    base_vertex = given.BaseVertex,
                    positions = OwnPositions?[i]?.ToNative(3, arena) ?? default,
                    transform = given.Transform.HasValue ? (float*)arena.CopyOne(given.Transform.Value) : null,
                };
                corners += submeshes[i].index_count;
            }
            int count = _stride == 0 ? 0 : Vertices.Length / _stride;
            if (OwnPositions == null) corners = (nuint)count;
            return new mordant_mesh
            {
                struct_size = (nuint)sizeof(mordant_mesh),
                positions = new mordant_positions
                {
                    data = vertices + _positionOffset,
                    count = (nuint)count,
                    stride = (nuint)_stride
                },
                indices = indices,
                index_count = _indexWidth == 0 ? corners : (nuint)(Indices.Length / _indexWidth),
                index_width = (uint)_indexWidth,
                winding = (uint)(IsClockwise ? Native.CLOCKWISE : Native.COUNTER_CLOCKWISE),
                submeshes = arena.Copy<mordant_submesh>(submeshes),
                submesh_count = (nuint)submeshes.Length,
            };
        }

        /// <summary>A hash of the indices and submeshes, which a catalog of this mesh shares.</summary>
        public ulong Fingerprint()
        {
            using var arena = new Arena();
            fixed (byte* vertices = &Spans.First(Vertices), indices = &Spans.First(Indices))
            {
                mordant_mesh mesh = ToNative(vertices, indices, arena);
                mordant_error error;
                ulong hash;
                MordantException.Check(Native.mordant_mesh_fingerprint(&mesh, null, &hash, &error), &error);
                return hash;
            }
        }
    }
}
