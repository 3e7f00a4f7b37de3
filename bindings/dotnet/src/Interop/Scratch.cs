using System;
using System.Runtime.InteropServices;

namespace Mordant.Interop
{
    /// <summary>Room for one call, off the managed heap, that may be too large for the stack.</summary>
    internal readonly unsafe struct Scratch<T> : IDisposable where T : unmanaged
    {
        private readonly IntPtr _memory;

        public Scratch(int count) => _memory = Marshal.AllocHGlobal((IntPtr)((long)count * sizeof(T)));

        public T* First => (T*)_memory;

        public void Dispose() => Marshal.FreeHGlobal(_memory);
    }
}
