using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Mordant.Interop
{
    /// <summary>Native copies that are freed together.</summary>
    internal sealed unsafe class Arena : MordantHandle
    {
        private readonly List<IntPtr> _blocks = new List<IntPtr>();
        private readonly Dictionary<byte[], IntPtr> _shared = new Dictionary<byte[], IntPtr>();

        public Arena() : base((IntPtr)1)
        {
        }

        /// <summary>Null for no values.</summary>
        public T* Copy<T>(ReadOnlySpan<T> values) where T : unmanaged
        {
            CheckOpen();
            if (values.IsEmpty) return null;
            _blocks.Add(Marshal.AllocHGlobal((IntPtr)((long)values.Length * sizeof(T))));
            var copy = (T*)_blocks[_blocks.Count - 1];
            values.CopyTo(new Span<T>(copy, values.Length));
            return copy;
        }

        public T* CopyOne<T>(T value) where T : unmanaged => Copy(new ReadOnlySpan<T>(&value, 1));

        /// <summary>One copy of an array, however often it is asked for.</summary>
        public byte* Share(byte[] bytes)
        {
            if (!_shared.TryGetValue(bytes, out IntPtr copy)) _shared[bytes] = copy = (IntPtr)Copy<byte>(bytes);
            return (byte*)copy;
        }

        protected override bool ReleaseHandle()
        {
            foreach (IntPtr block in _blocks) Marshal.FreeHGlobal(block);
            return true;
        }
    }
}
