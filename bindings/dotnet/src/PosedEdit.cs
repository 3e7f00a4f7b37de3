#nullable enable
using System;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>An edit in a pose, as peers need it. It lasts until its carving's next such edit.</summary>
    public readonly unsafe struct PosedEdit
    {
        private readonly Carving? _owner;
        private readonly mordant_edit _edit;
        private readonly int _number;

        internal PosedEdit(Carving owner, mordant_edit edit) =>
            (_owner, _edit, _number) = (owner, edit, owner.EditCount);

        /// <summary>For <see cref="Carving.Apply"/>.</summary>
        public ReadOnlySpan<byte> Bytes => _owner == null ? default
            : _owner.EditCount == _number ? new Lease(_owner).Span<byte>(_edit.bytes, _edit.size)
            : throw new InvalidOperationException("This is from before the carving's last edit in a pose.");
    }
}
