#nullable enable
using System;
using System.Collections.Generic;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>
    /// Says where each attribute goes in your vertex struct, by its offset in bytes, and keeps a native copy of the
    /// mesh's values for it. Make one for each mesh. Once it is made, any threads may write with it.
    /// </summary>
    public sealed unsafe class VertexLayout : IDisposable
    {
        private const int MostChannels = 32;
        private readonly List<(long Start, long End)> _taken = new List<(long, long)>();

        public VertexLayout() => Channels = Owner.Copy<mordant_channel>(new mordant_channel[MostChannels]);

        private enum Kind : uint
        {
            Position,
            RimDistance,
            Normal,
            Tangent,
            Blend,
            Skin,
        }

        internal Arena Owner { get; } = new Arena();
        internal mordant_channel* Channels { get; }
        internal int Count { get; private set; }
        internal Skin? Skinning { get; private set; }

        /// <summary>Three floats, in mesh space.</summary>
        public VertexLayout Position(int offset) => Add(Kind.Position, offset, 3, default);

        /// <summary>One float: the distance to the nearest cut, up to two cells.</summary>
        public VertexLayout RimDistance(int offset) => Add(Kind.RimDistance, offset, 1, default);

        /// <summary>
        /// Three floats, from those at <paramref name="sourceOffset"/> in each of <paramref name="source"/>. Caps get
        /// their own.
        /// </summary>
        public VertexLayout Normal<T>(int offset, ReadOnlySpan<T> source, int sourceOffset = 0) where T : unmanaged =>
            Add(Kind.Normal, offset, 3, Copy(source, sourceOffset, 3));

        /// <summary>Four floats: a direction and a handedness.</summary>
        public VertexLayout Tangent<T>(int offset, ReadOnlySpan<T> source, int sourceOffset = 0) where T : unmanaged =>
            Add(Kind.Tangent, offset, 4, Copy(source, sourceOffset, 4));

        /// <summary>1 to 16 floats that mix linearly, such as texture coordinates.</summary>
        public VertexLayout Blend<T>(int offset, int components, ReadOnlySpan<T> source, int sourceOffset = 0)
            where T : unmanaged =>
            Add(Kind.Blend, offset, components, Copy(source, sourceOffset, components));

        /// <summary>
        /// The strongest joints, of 16 bits each, and as many floats. It uses <paramref name="skin"/> from now on.
        /// </summary>
        public VertexLayout Joints(int jointsOffset, int weightsOffset, Skin skin, int influences = 4)
        {
            if (Skinning != null) throw Invalid("the layout has joints already");
            uint joints = Unsigned(jointsOffset, "jointsOffset");
            mordant_skin* weights = skin.Native;
            (long Start, long End) bytes = (jointsOffset, jointsOffset + 2L * influences);
            CheckFree(bytes);
            if (bytes.Start < weightsOffset + 4L * influences && weightsOffset < bytes.End)
            {
                throw Invalid("the joints overlap their weights");
            }
            Add(Kind.Skin, weightsOffset, influences, default);
            _taken.Add(bytes);
            mordant_channel* added = Channels + Count - 1;
            added->skins = weights;
            added->skin_count = 1;
            added->joints_offset = joints;
            Skinning = skin;
            return this;
        }

        public void Dispose() => Owner.Dispose();

        private mordant_positions Copy<T>(ReadOnlySpan<T> source, int offset, int components) where T : unmanaged
        {
            MeshView.CheckFits<T>(offset, components);
            if (source.IsEmpty) return default;
            return new mordant_positions
            {
                data = (byte*)Owner.Copy(source) + offset,
                count = (nuint)source.Length,
                stride = (nuint)sizeof(T)
            };
        }

        private void CheckFree((long Start, long End) bytes)
        {
            if (!_taken.Exists(other => bytes.Start < other.End && other.Start < bytes.End)) return;
            throw Invalid($"the channel at offset {bytes.Start} overlaps an earlier one");
        }

        private VertexLayout Add(Kind kind, int offset, int components, mordant_positions source)
        {
            using var hold = new Hold(Owner);
            if (Count == MostChannels) throw new MordantException(ErrorCode.TooLarge,
                $"a layout has at most {MostChannels} channels");
            CheckFree((offset, offset + 4L * components));
            Channels[Count] = new mordant_channel
            {
                struct_size = (nuint)sizeof(mordant_channel),
                kind = (uint)kind,
                components = Unsigned(components, "components"),
                offset = Unsigned(offset, "offset"),
                source = source,
            };
            _taken.Add((offset, offset + 4L * components));
            ++Count;
            return this;
        }
    }
}
