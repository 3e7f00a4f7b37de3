#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Threading;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>
    /// Threads that help the calling one, and allocate nothing while they do. Results are the same without them. A
    /// call that finds them busy, or disposed of, does its work alone.
    /// </summary>
    public sealed unsafe class Workers : IDisposable
    {
        private static readonly RunTasks s_run = Run;
        private static readonly IntPtr s_runAddress = Marshal.GetFunctionPointerForDelegate(s_run);

        // The library calls back on the calling thread, so no handle has to outlive a call.
        [ThreadStatic] private static Workers? t_lent;

        private readonly object _gate = new object();
        private readonly Thread[] _threads;
        private IntPtr _task;
        private IntPtr _context;
        private int _count;
        private int _next;
        private int _unfinished;
        private bool _isBusy;
        private bool _isDisposed;

        /// <summary>Starts <paramref name="count"/> threads, which sleep between calls.</summary>
        public Workers(int count)
        {
            _threads = new Thread[MordantException.Unsigned(count, "count")];
            for (int i = 0; i < count; ++i)
            {
                _threads[i] = new Thread(Serve) { IsBackground = true, Name = "Mordant" };
                _threads[i].Start();
            }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void RunTasks(IntPtr user, uint count, IntPtr task, IntPtr context);

        public void Dispose()
        {
            lock (_gate)
            {
                _isDisposed = true;
                Monitor.PulseAll(_gate);
            }
            foreach (Thread thread in _threads) thread.Join();
        }

        /// <summary>Serves this thread's next call, which takes the result or was made with an earlier one.</summary>
        internal static mordant_resources Lend(Workers? workers)
        {
            t_lent = workers;
            return new mordant_resources
            {
                struct_size = (nuint)sizeof(mordant_resources),
                run = workers == null ? null : (void*)s_runAddress,
                workers = workers == null ? 0 : (nuint)workers._threads.Length + 1
            };
        }

        [MonoPInvokeCallback(typeof(RunTasks))]
        private static void Run(IntPtr user, uint count, IntPtr task, IntPtr context)
        {
            if (t_lent != null && t_lent.Share((int)count, task, context)) return;
            for (int i = 0; i < count; ++i) Call(task, context, i);
        }

        private static void Call(IntPtr task, IntPtr context, int index) =>
            ((delegate* unmanaged[Cdecl]<IntPtr, uint, void>)task)(context, (uint)index);

        private bool Share(int count, IntPtr task, IntPtr context)
        {
            lock (_gate)
            {
                if (_isBusy) return false;
                (_isBusy, _task, _context, _count, _next, _unfinished) = (true, task, context, count, 0, count);
                Monitor.PulseAll(_gate);
                Work();
                while (_unfinished > 0) Monitor.Wait(_gate);
                _isBusy = false;
                return true;
            }
        }

        private void Serve()
        {
            lock (_gate)
            {
                while (!_isDisposed)
                {
                    Work();
                    if (!_isDisposed) Monitor.Wait(_gate);
                }
            }
        }

        /// <summary>Takes tasks until none is left. It holds the gate, except during a task.</summary>
        private void Work()
        {
            while (_next < _count)
            {
                int index = _next++;
                Monitor.Exit(_gate);
                Call(_task, _context, index);
                Monitor.Enter(_gate);
                if (--_unfinished == 0) Monitor.PulseAll(_gate);
            }
        }

        /// <summary>Ahead-of-time compilers look for an attribute of this name on what C calls.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
