#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Mordant
{
    /// <summary>
    /// Owns native memory, until it is disposed of or collected. Spans that it lends point into that memory, so keep
    /// it in a field or a <c>using</c> while you read them. What was made from it goes on working without it.
    /// </summary>
    public abstract class MordantHandle : SafeHandle
    {
        private long _weight;

        private protected MordantHandle(IntPtr address) : base(IntPtr.Zero, true) => SetHandle(address);

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Counts the calls that make what it has lent stale.</summary>
        internal int Version { get; set; }

        protected override void Dispose(bool disposing)
        {
            if (_weight > 0) GC.RemoveMemoryPressure(_weight);
            _weight = 0;
            base.Dispose(disposing);
        }

        /// <summary>Tells the collector of the native bytes that it holds, whenever they have doubled.</summary>
        private protected void Weigh(long bytes)
        {
            if (bytes <= 2 * _weight) return;
            GC.AddMemoryPressure(bytes - _weight);
            _weight = bytes;
        }

        internal void CheckOpen()
        {
            if (IsClosed) throw new ObjectDisposedException(GetType().Name);
        }
    }

    /// <summary>Keeps a handle's memory through a call that takes only pointers into it.</summary>
    internal readonly struct Hold : IDisposable
    {
        private readonly MordantHandle? _owner;

        public Hold(MordantHandle? owner)
        {
            bool isHeld = false;
            owner?.CheckOpen();
            owner?.DangerousAddRef(ref isHeld);
            _owner = owner;
        }

        public void Dispose() => _owner?.DangerousRelease();
    }

    /// <summary>The right to read what a handle has lent, which ends with its next update.</summary>
    internal readonly struct Lease
    {
        private readonly int _version;

        public Lease(MordantHandle owner) => (Owner, _version) = (owner, owner.Version);

        public MordantHandle? Owner { get; }

        public void Check()
        {
            if (Owner == null) return;
            Owner.CheckOpen();
            if (Owner.Version == _version) return;
            throw new InvalidOperationException("This is from before the carving's last update.");
        }

        public unsafe ReadOnlySpan<T> Span<T>(void* first, uint count) where T : unmanaged
        {
            Check();
            return new ReadOnlySpan<T>(first, checked((int)count));
        }
    }
}
