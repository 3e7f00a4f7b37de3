#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Threading;
using Mordant.Interop;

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
            long known = Interlocked.Read(ref _weight);
            if (bytes <= 2 * known || Interlocked.CompareExchange(ref _weight, bytes, known) != known) return;
            GC.AddMemoryPressure(bytes - known);
        }

        internal void CheckOpen()
        {
            if (IsClosed) throw new ObjectDisposedException(GetType().Name);
        }

        /// <summary>Keeps its memory until <see cref="SafeHandle.DangerousRelease"/>.</summary>
        internal void Retain()
        {
            bool isHeld = false;
            CheckOpen();
            DangerousAddRef(ref isHeld);
        }
    }

    /// <summary>Keeps a handle's memory through a call that takes only pointers into it.</summary>
    internal readonly struct Hold : IDisposable
    {
        private readonly MordantHandle? _owner;

        public Hold(MordantHandle? owner)
        {
            owner?.Retain();
            _owner = owner;
        }

        public void Dispose() => _owner?.DangerousRelease();
    }

    /// <summary>The same for many, whose addresses it lists.</summary>
    internal readonly unsafe ref struct HoldAll<T> where T : MordantHandle
    {
        private readonly Span<T> _owners;
        private readonly Scratch<IntPtr> _addresses;

        public HoldAll(Span<T> owners)
        {
            foreach (T owner in owners) (owner ?? throw new ArgumentNullException(typeof(T).Name)).CheckOpen();
            _owners = owners;
            _addresses = new Scratch<IntPtr>(owners.Length);
            for (int i = 0; i < owners.Length; ++i)
            {
                owners[i].Retain();
                First[i] = owners[i].DangerousGetHandle();
            }
        }

        public IntPtr* First => _addresses.First;

        public void Dispose()
        {
            foreach (T owner in _owners) owner.DangerousRelease();
            _addresses.Dispose();
        }
    }

    /// <summary>The right to read what a handle has lent, which ends with its next update.</summary>
    internal readonly struct Lease
    {
        private readonly int _version;

        public Lease(MordantHandle owner) => (Owner, _version) = (owner, owner.Version);

        public MordantHandle? Owner { get; }

        /// <summary>The owner of what only a carving lends, once the lease is checked.</summary>
        public Carving Carving
        {
            get
            {
                Check();
                return Owner as Carving ?? throw new InvalidOperationException("This is from no carving.");
            }
        }

        public void Check()
        {
            if (Owner == null) return;
            Owner.CheckOpen();
            if (Owner.Version == _version) return;
            throw new InvalidOperationException("This is from before the carving's last update.");
        }

        public unsafe ReadOnlySpan<T> Span<T>(void* first, nuint count) where T : unmanaged
        {
            Check();
            return new ReadOnlySpan<T>(first, checked((int)count));
        }
    }
}
