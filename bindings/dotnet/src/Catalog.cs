#nullable enable
using System;
using System.Numerics;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>
    /// A mesh's faces in the order in which they erode. It never changes, and any thread may read it.
    /// </summary>
    public sealed unsafe class Catalog : MordantHandle
    {
        internal Catalog(IntPtr address) : base(address) => Weigh((long)Native.mordant_catalog_saved_size(this));

        public static Catalog Build(MeshView mesh, Pattern? pattern = null, CatalogOptions options = default,
            Workers? workers = null)
        {
            using var arena = new Arena();
            fixed (byte* vertices = &Spans.First(mesh.Vertices), indices = &Spans.First(mesh.Indices))
            {
                mordant_mesh view = mesh.ToNative(vertices, indices, arena);
                mordant_catalog_options given = options.ToNative(arena);
                mordant_resources resources = Workers.Lend(workers);
                mordant_error error;
                IntPtr made;
                Check(Native.mordant_catalog_build(&view, Pattern.ToNative(pattern, arena), &given, &resources,
                    &made, &error), &error);
                return new Catalog(made);
            }
        }

        /// <summary>Trusts none of the bytes.</summary>
        public static Catalog Load(ReadOnlySpan<byte> bytes) => Load(bytes, null);

        /// <summary>The same, and refuses a catalog whose indices and submeshes are not this mesh's.</summary>
        public static Catalog LoadFor(MeshView mesh, ReadOnlySpan<byte> bytes)
        {
            using var arena = new Arena();
            fixed (byte* vertices = &Spans.First(mesh.Vertices), indices = &Spans.First(mesh.Indices))
            {
                mordant_mesh view = mesh.ToNative(vertices, indices, arena);
                return Load(bytes, &view);
            }
        }

        /// <summary>The bytes are the same on every platform, and every later release loads them.</summary>
        public byte[] Save()
        {
            var bytes = new byte[checked((int)Native.mordant_catalog_saved_size(this))];
            mordant_error error;
            fixed (byte* first = bytes)
            {
                Check(Native.mordant_catalog_save(this, first, (nuint)bytes.Length, null, &error), &error);
            }
            return bytes;
        }

        /// <summary>
        /// A catalog whose first slots are this one's, and whose other faces erode outward from the impacts.
        /// </summary>
        public Catalog Hit(int goneCount, ReadOnlySpan<Source> impacts, double spread = 2, Workers? workers = null)
        {
            using var arena = new Arena();
            var options = new mordant_hit_options { struct_size = (nuint)sizeof(mordant_hit_options), spread = spread };
            mordant_source* sources = Source.ToNative(impacts, arena);
            mordant_resources resources = Workers.Lend(workers);
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_catalog_hit(this, Unsigned(goneCount, "goneCount"), sources, (nuint)impacts.Length,
                &options, &resources, &made, &error), &error);
            return new Catalog(made);
        }

        public int FaceCount => (int)Native.mordant_catalog_face_count(this);
        public int SubmeshCount => (int)Native.mordant_catalog_submesh_count(this);
        /// <summary>The length of the buffer that <see cref="WriteIndices"/> fills.</summary>
        public int IndexCount => checked((int)Native.mordant_catalog_index_count(this));
        public ulong Fingerprint => Native.mordant_catalog_fingerprint(this);

        /// <summary>The number of the face in each slot.</summary>
        public ReadOnlySpan<int> Faces => Column<int>(Native.mordant_catalog_faces(this));
        /// <summary>The indices of the face in each slot.</summary>
        public ReadOnlySpan<Corners> Triangles => Column<Corners>(Native.mordant_catalog_triangles(this));
        /// <summary>The slot of each face.</summary>
        public ReadOnlySpan<int> Slots => Column<int>(Native.mordant_catalog_slots(this));
        /// <summary>By slot, in mesh space. Empty for a lean catalog.</summary>
        public ReadOnlySpan<Vector3> Centroids => Column<Vector3>(Native.mordant_catalog_centroids(this));
        /// <summary>By slot, in mesh space. Empty for a lean catalog.</summary>
        public ReadOnlySpan<Vector3> Normals => Column<Vector3>(Native.mordant_catalog_normals(this));

        /// <summary>The faces that no anchor reaches, which never fall.</summary>
        public ReadOnlySpan<int> UnreachedFaces
        {
            get
            {
                uint* first;
                uint count = Native.mordant_catalog_unreached_faces(this, &first);
                return new Lease(this).Span<int>(first, count);
            }
        }

        /// <summary>Those among a change's faces, or all of them. Empty without anchors.</summary>
        public ReadOnlySpan<Piece> Pieces(Change? change = null)
        {
            Change slots = change.GetValueOrDefault();
            Piece* first;
            uint count = Native.mordant_catalog_pieces(this, change.HasValue ? &slots : null, &first);
            return new Lease(this).Span<Piece>(first, count);
        }

        /// <summary>
        /// The progress above which a face is gone: infinite if it never erodes, and NaN if there is no such face.
        /// </summary>
        public double Rank(int face) => Native.mordant_catalog_rank(this, (uint)face);

        public int SubmeshOf(int face) => (int)Native.mordant_catalog_submesh_of(this, (uint)face);

        /// <summary>Writes the index buffer that draw ranges point into, in 16 or 32 bits. Upload it once.</summary>
        public void WriteIndices<TIndex>(Span<TIndex> indices) where TIndex : unmanaged
        {
            mordant_error error;
            fixed (TIndex* first = indices)
            {
                Check(Native.mordant_catalog_write_indices(this, first, (nuint)indices.Length, (uint)sizeof(TIndex),
                    &error), &error);
            }
        }

        /// <summary>
        /// Applies a change to your own copy of the source's indices, and returns the part of <paramref name="room"/>
        /// that says what to upload.
        /// </summary>
        public Span<IndexRange> PatchIndices<TIndex>(Change change, Span<TIndex> indices,
            Span<IndexRange> room = default) where TIndex : unmanaged
        {
            mordant_error error;
            nuint count = 0;
            fixed (TIndex* first = indices)
            fixed (IndexRange* dirty = room)
            {
                Check(Native.mordant_patch_indices(this, &change, first, (nuint)indices.Length, (uint)sizeof(TIndex),
                    dirty, (nuint)room.Length, &count, &error), &error);
            }
            return room.Slice(0, (int)count);
        }

        /// <summary>For a shader to fade by: the rank of each face, or 2 if it never erodes.</summary>
        public void WriteFaceRanks(Span<float> ranks)
        {
            mordant_error error;
            fixed (float* first = ranks)
            {
                Check(Native.mordant_catalog_write_face_ranks(this, first, (nuint)ranks.Length, &error), &error);
            }
        }

        /// <summary>The same for each triangle of the buffer that <see cref="WriteIndices"/> fills.</summary>
        public void WritePrimitiveRanks(Span<float> ranks)
        {
            mordant_error error;
            fixed (float* first = ranks)
            {
                Check(Native.mordant_catalog_write_primitive_ranks(this, first, (nuint)ranks.Length, &error), &error);
            }
        }

        /// <summary>The same for each vertex: the lowest among its faces. Name a submesh that has its own.</summary>
        public void WriteVertexRanks(Span<float> ranks, int? submesh = null)
        {
            mordant_error error;
            fixed (float* first = ranks)
            {
                Check(Native.mordant_catalog_write_vertex_ranks(this, MeshView.BufferOf(submesh), first,
                    (nuint)ranks.Length, &error), &error);
            }
        }

        /// <summary>
        /// What draws the faces in these slots, gone or not. Give it room for two ranges to a submesh.
        /// </summary>
        public Span<DrawRange> DrawRanges(int firstSlot, int count, Span<DrawRange> room)
        {
            fixed (DrawRange* first = room)
            {
                return Spans.Filled(room,
                    Native.mordant_catalog_draw_ranges(this, Unsigned(firstSlot, "firstSlot"),
                        Unsigned(count, "count"), first, (uint)room.Length));
            }
        }

        private static Catalog Load(ReadOnlySpan<byte> bytes, mordant_mesh* mesh)
        {
            mordant_error error;
            IntPtr made;
            fixed (byte* first = &Spans.First(bytes))
            {
                Check(Native.mordant_catalog_load(first, (nuint)bytes.Length, mesh, null, &made, &error), &error);
            }
            return new Catalog(made);
        }

        private ReadOnlySpan<T> Column<T>(void* first) where T : unmanaged =>
            new Lease(this).Span<T>(first, first == null ? 0 : (uint)FaceCount);

        protected override bool ReleaseHandle()
        {
            Native.mordant_catalog_release(handle);
            return true;
        }
    }
}
