#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>
    /// Says where each attribute goes in your vertex struct, by its offset in bytes, and keeps a native copy of the
    /// mesh's values for it. Make one for each mesh. Once it is made, any threads may write with it. Each
    /// channel that has a source also takes one for each submesh, in which null gives zeros.
    /// </summary>
    public sealed unsafe class VertexLayout : IDisposable
    {
        private readonly List<(long Start, long End)> _taken = new List<(long, long)>();

        public VertexLayout() => Channels = Owner.Copy<mordant_channel>(new mordant_channel[Native.MAX_CHANNELS]);

        internal Arena Owner { get; } = new Arena();
        internal mordant_channel* Channels { get; }
        internal int Count { get; private set; }
        internal Skin? Skinning { get; private set; }

        /// <summary>Three floats, in mesh space.</summary>
        public VertexLayout Position(int offset) => Add(Native.CHANNEL_POSITION, offset, 3, default);

        /// <summary>One float: the distance to the nearest cut, up to two cells.</summary>
        public VertexLayout RimDistance(int offset) => Add(Native.CHANNEL_RIM_DISTANCE, offset, 1, default);

        /// <summary>One float: how far a cap lies below its part's surface, in mesh units.</summary>
        public VertexLayout Depth(int offset) => Add(Native.CHANNEL_DEPTH, offset, 1, default);

        /// <summary>
        /// Three floats, from those at <paramref name="sourceOffset"/> in each of <paramref name="source"/>. Caps get
        /// their own.
        /// </summary>
        public VertexLayout Normal<T>(int offset, ReadOnlySpan<T> source, int sourceOffset = 0) where T : unmanaged =>
            Add(Native.CHANNEL_NORMAL, offset, 3, Keep(source, sourceOffset, 3));

        public VertexLayout Normal(int offset, IReadOnlyList<SubmeshVertices?> bySubmesh) =>
            Add(Native.CHANNEL_NORMAL, offset, 3, Keep(bySubmesh, 3));

        /// <summary>Four floats: a direction and a handedness.</summary>
        public VertexLayout Tangent<T>(int offset, ReadOnlySpan<T> source, int sourceOffset = 0) where T : unmanaged =>
            Add(Native.CHANNEL_TANGENT, offset, 4, Keep(source, sourceOffset, 4));

        public VertexLayout Tangent(int offset, IReadOnlyList<SubmeshVertices?> bySubmesh) =>
            Add(Native.CHANNEL_TANGENT, offset, 4, Keep(bySubmesh, 4));

        /// <summary>1 to 16 floats that mix linearly. Caps get those of a place nearby.</summary>
        public VertexLayout Blend<T>(int offset, int components, ReadOnlySpan<T> source, int sourceOffset = 0)
            where T : unmanaged =>
            Add(Native.CHANNEL_BLEND, offset, components, Keep(source, sourceOffset, components));

        public VertexLayout Blend(int offset, int components, IReadOnlyList<SubmeshVertices?> bySubmesh) =>
            Add(Native.CHANNEL_BLEND, offset, components, Keep(bySubmesh, components));

        /// <summary>The same for texture coordinates and colours. A part's caps get its most usual value.</summary>
        public VertexLayout Paint<T>(int offset, int components, ReadOnlySpan<T> source, int sourceOffset = 0)
            where T : unmanaged =>
            Add(Native.CHANNEL_PAINT, offset, components, Keep(source, sourceOffset, components));

        public VertexLayout Paint(int offset, int components, IReadOnlyList<SubmeshVertices?> bySubmesh) =>
            Add(Native.CHANNEL_PAINT, offset, components, Keep(bySubmesh, components));

        /// <summary>1 to 16 words of 32 bits that must not be mixed, such as a packed colour.</summary>
        public VertexLayout Copy<T>(int offset, int components, ReadOnlySpan<T> source, int sourceOffset = 0)
            where T : unmanaged =>
            Add(Native.CHANNEL_COPY, offset, components, Keep(source, sourceOffset, components));

        public VertexLayout Copy(int offset, int components, IReadOnlyList<SubmeshVertices?> bySubmesh) =>
            Add(Native.CHANNEL_COPY, offset, components, Keep(bySubmesh, components));

        /// <summary>
        /// Two floats. Caps get even ones of their own within <paramref name="rectangle"/>, which by default is from 0
        /// to 1. It covers <paramref name="span"/> mesh units, or with 0 the mesh's longest side, and is then mirrored.
        /// </summary>
        public VertexLayout Uv<T>(int offset, ReadOnlySpan<T> source, int sourceOffset = 0,
            (Vector2 Low, Vector2 High)? rectangle = null, double span = 0) where T : unmanaged =>
            AddUv(offset, Keep(source, sourceOffset, 2), rectangle, span);

        public VertexLayout Uv(int offset, IReadOnlyList<SubmeshVertices?> bySubmesh,
            (Vector2 Low, Vector2 High)? rectangle = null, double span = 0) =>
            AddUv(offset, Keep(bySubmesh, 2), rectangle, span);

        /// <summary>
        /// The strongest joints, of 16 bits each, and as many floats. It uses <paramref name="skin"/> from now on.
        /// </summary>
        public VertexLayout Joints(int jointsOffset, int weightsOffset, Skin skin, int influences = 4)
        {
            if (Skinning != null) throw Invalid("the layout has joints already");
            uint joints = Unsigned(jointsOffset, "jointsOffset");
            var channel = new mordant_channel { skins = skin.Native, skin_count = skin.Count, joints_offset = joints };
            (long Start, long End) bytes = (jointsOffset, jointsOffset + 2L * influences);
            CheckFree(bytes);
            if (bytes.Start < weightsOffset + 4L * influences && weightsOffset < bytes.End)
            {
                throw Invalid("the joints overlap their weights");
            }
            Add(Native.CHANNEL_SKIN, weightsOffset, influences, channel);
            _taken.Add(bytes);
            Skinning = skin;
            return this;
        }

        public void Dispose() => Owner.Dispose();

        private mordant_channel Keep<T>(ReadOnlySpan<T> source, int offset, int components) where T : unmanaged
        {
            MeshView.CheckFits<T>(offset, components);
            if (source.IsEmpty) return default;
            var values = new mordant_positions
            {
                data = (byte*)Owner.Copy(source) + offset,
                count = (nuint)source.Length,
                stride = (nuint)sizeof(T)
            };
            return new mordant_channel { source = values };
        }

        private mordant_channel Keep(IReadOnlyList<SubmeshVertices?> bySubmesh, int components)
        {
            CheckPositive(bySubmesh.Count, "the number of sources");
            var each = new mordant_positions[bySubmesh.Count];
            for (int i = 0; i < each.Length; ++i) each[i] = bySubmesh[i]?.ToNative(components, Owner) ?? default;
            return new mordant_channel
            {
                by_submesh = Owner.Copy<mordant_positions>(each),
                submesh_count = (nuint)each.Length
            };
        }

        private VertexLayout AddUv(int offset, mordant_channel channel, (Vector2, Vector2)? rectangle, double span)
        {
            // C would take it for the default.
            if (rectangle == (Vector2.Zero, Vector2.Zero)) throw Invalid("the rectangle is all zeros");
            *(Vector2*)channel.rectangle = rectangle?.Item1 ?? default;
            *(Vector2*)(channel.rectangle + 2) = rectangle?.Item2 ?? default;
            channel.span = span;
            return Add(Native.CHANNEL_UV, offset, 2, channel);
        }

        private void CheckFree((long Start, long End) bytes)
        {
            if (!_taken.Exists(other => bytes.Start < other.End && other.Start < bytes.End)) return;
            throw Invalid($"the channel at offset {bytes.Start} overlaps an earlier one");
        }

        private VertexLayout Add(uint kind, int offset, int components, mordant_channel channel)
        {
            using var hold = new Hold(Owner);
            if (Count == Native.MAX_CHANNELS) throw new MordantException(ErrorCode.TooLarge,
                $"a layout has at most {Native.MAX_CHANNELS} channels");
            CheckFree((offset, offset + 4L * components));
            channel.struct_size = (nuint)sizeof(mordant_channel);
            channel.kind = kind;
            channel.components = Unsigned(components, "components");
            channel.offset = Unsigned(offset, "offset");
            Channels[Count] = channel;
            _taken.Add((offset, offset + 4L * components));
            ++Count;
            return this;
        }
    }
}
