using System;
using System.Runtime.InteropServices;
using Mordant.Interop;

namespace Mordant
{
    public enum ErrorCode
    {
        InvalidArgument = Native.INVALID_ARGUMENT,
        IndexOutOfRange = Native.INDEX_OUT_OF_RANGE,
        PartialTriangle = Native.PARTIAL_TRIANGLE,
        BadStride = Native.BAD_STRIDE,
        BadSubmeshes = Native.BAD_SUBMESHES,
        NotFinite = Native.NOT_FINITE,
        Overflow = Native.OVERFLOW,
        TooLarge = Native.TOO_LARGE,
        OutOfMemory = Native.OUT_OF_MEMORY,
        AlreadyBound = Native.ALREADY_BOUND,
        DeadSurface = Native.DEAD_SURFACE,
        WrongState = Native.WRONG_STATE,
        BadData = Native.BAD_DATA,
        NewerData = Native.NEWER_DATA,
    }

    /// <summary>The message names the cause, and the call has changed nothing.</summary>
    public sealed class MordantException : Exception
    {
        internal MordantException(ErrorCode code, string message) : base(message) => Code = code;

        public ErrorCode Code { get; }

        internal static unsafe void Check(int status, mordant_error* error)
        {
            if (status == Native.OK) return;
            throw new MordantException((ErrorCode)status, Marshal.PtrToStringAnsi((IntPtr)error->message)!);
        }

        internal static MordantException Invalid(string message) =>
            new MordantException(ErrorCode.InvalidArgument, message);

        /// <summary>C would read a negative number as a huge one.</summary>
        internal static uint Unsigned(int value, string name) =>
            value >= 0 ? (uint)value : throw Invalid($"{name} is {value}, which is negative");

        /// <summary>For a number whose zero C would read as the default. NaN is left for C to refuse.</summary>
        internal static void CheckPositive(double value, string name)
        {
            if (value <= 0) throw Invalid($"{name} must be above 0, and is {value}");
        }
    }
}
