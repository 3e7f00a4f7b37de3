using System;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>
    /// A carving, or a group of its submeshes, in one vertex buffer and one index buffer. It says what to upload since
    /// the last batch of the same. It throws once its carving has updated or made another batch, or is disposed of.
    /// </summary>
    public readonly unsafe struct Batch
    {
        private readonly Lease _lease;
        private readonly mordant_batch _batch;
        private readonly int _number;

        internal Batch(Carving owner, mordant_batch batch) =>
            (_lease, _batch, _number) = (new Lease(owner), batch, owner.BatchCount);

        /// <summary>When this or the length of the indices changes, everything is listed for upload.</summary>
        public int VertexCount => (int)_batch.vertex_count;
        public ReadOnlySpan<int> Indices => Fresh.Span<int>(_batch.indices, _batch.index_count);
        /// <summary>The runs of vertices to write. In a group's batch, each is only some of its tile.</summary>
        public ReadOnlySpan<Placement> Placed => Fresh.Span<Placement>(_batch.placed, _batch.placed_count);
        /// <summary>The indices to upload.</summary>
        public ReadOnlySpan<IndexRange> Dirty => Fresh.Span<IndexRange>(_batch.dirty, _batch.dirty_count);
        /// <summary>One for each material.</summary>
        public ReadOnlySpan<DrawRange> Draws => Fresh.Span<DrawRange>(_batch.draws, _batch.draw_count);

        private Lease Fresh => _lease.Owner is Carving owner && owner.BatchCount != _number
            ? throw new InvalidOperationException("This is from before the carving's last batch.")
            : _lease;

        /// <summary>Brings your vertex buffer up to date. It has room for <see cref="VertexCount"/>.</summary>
        public void WriteVertices<TVertex>(VertexLayout layout, Span<TVertex> buffer) where TVertex : unmanaged
        {
            Span<Placement> placed = Spans.Each(Placed);
            Span<TVertex> used = Spans.Filled(buffer, _batch.vertex_count);
            for (int i = 0; i < placed.Length; ++i) WritePlaced(i, layout, used.Slice(placed[i].FirstVertex));
        }

        /// <summary>How many vertices one of <see cref="Placed"/> has, or 0 if there is no such.</summary>
        public int PlacedSize(int index) => (int)Native.mordant_carving_placed_size(Fresh.Carving, (uint)index);

        /// <summary>Writes just those, from the start of <paramref name="vertices"/>.</summary>
        public void WritePlaced<TVertex>(int index, VertexLayout layout, Span<TVertex> vertices)
            where TVertex : unmanaged
        {
            using Hold channels = new Hold(layout.Owner), skin = new Hold(layout.Skinning?.Owner);
            mordant_error error;
            var stride = (nuint)sizeof(TVertex);
            fixed (TVertex* first = vertices)
            {
                Check(Native.mordant_carving_write_placed(Fresh.Carving, Unsigned(index, "index"), layout.Channels,
                    (nuint)layout.Count, first, (nuint)vertices.Length * stride, stride, &error), &error);
            }
        }
    }
}
