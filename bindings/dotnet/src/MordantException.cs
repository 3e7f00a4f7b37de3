using System;
using System.Runtime.InteropServices;
using Mordant.Interop;

namespace Mordant
{
    public enum ErrorCode
    {
        InvalidArgument = 1,
        IndexOutOfRange = 2,
        PartialTriangle = 3,
        BadStride = 4,
        BadSubmeshes = 5,
        NotFinite = 6,
        Overflow = 7,
        TooLarge = 8,
        OutOfMemory = 9,
        AlreadyBound = 14,
        DeadSurface = 15,
        WrongState = 17,
        BadData = 18,
        NewerData = 19,
    }

    /// <summary>The message names the cause, and the call has changed nothing.</summary>
    public sealed class MordantException : Exception
    {
        internal MordantException(ErrorCode code, string message) : base(message) => Code = code;

        public ErrorCode Code { get; }

        internal static unsafe void Check(int status, mordant_error* error)
        {
            if (status == 0) return;
            throw new MordantException((ErrorCode)status, Marshal.PtrToStringAnsi((IntPtr)error->message)!);
        }

        internal static MordantException Invalid(string message) =>
            new MordantException(ErrorCode.InvalidArgument, message);

        /// <summary>C would read a negative number as a huge one.</summary>
        internal static uint Unsigned(int value, string name) =>
            value >= 0 ? (uint)value : throw Invalid($"{name} is {value}, which is negative");
    }
}
