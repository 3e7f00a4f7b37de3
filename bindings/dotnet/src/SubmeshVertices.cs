using System;
using System.Runtime.InteropServices;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>A copy of one attribute, for submeshes that have vertices of their own.</summary>
    public sealed unsafe class SubmeshVertices
    {
        private readonly byte[] _bytes;
        private readonly int _offset;
        private readonly int _stride;
        private readonly Type _type;

        private SubmeshVertices(byte[] bytes, int offset, int stride, Type type) =>
            (_bytes, _offset, _stride, _type) = (bytes, offset, stride, type);

        /// <summary>The attribute is at <paramref name="offset"/> bytes into each vertex.</summary>
        public static SubmeshVertices Of<T>(ReadOnlySpan<T> vertices, int offset = 0) where T : unmanaged =>
            new SubmeshVertices(MemoryMarshal.AsBytes(vertices).ToArray(), offset, sizeof(T), typeof(T));

        internal mordant_positions ToNative(int floats, Arena arena)
        {
            MeshView.CheckFits(_offset, floats, _stride, _type);
            if (_bytes.Length == 0) return default;
            return new mordant_positions
            {
                data = arena.Share(_bytes) + _offset,
                count = (nuint)(_bytes.Length / _stride),
                stride = (nuint)_stride,
            };
        }
    }
}
