using System;
using System.Linq;
using System.Numerics;
using Mordant;

internal static class FrameTests
{
    public static void BatchesKeepOneMeshInStepAndAWarmFrameAllocatesNothing()
    {
        using var pool = new Workers(2);
        foreach (Workers? workers in new[] { null, pool })
        {
            using var game = new Game(workers);
            for (int frame = 0; frame < 60; ++frame) game.Play(frame);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 50; ++frame) game.Play(frame);
            Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L, "what the frames allocated");
            GC.KeepAlive(new byte[100_000]);
            Expect.That(GC.GetAllocatedBytesForCurrentThread() > before, "allocations are counted");
            game.CheckWhatIsDrawn();
        }
    }

    public static void AFrameOfCutsPosesAndCrowdsAllocatesNothing()
    {
        using var workers = new Workers(2);
        using Solid solid = Shapes.CubeSolid();
        using Carving body = new Carving(solid, workers: workers), peer = new Carving(solid, workers: workers);
        using Flipbook book = Flipbook.Bake(solid, steps: 2);
        using Skin skin = Skin.Rigid(0);
        using VertexLayout layout = new VertexLayout().Position(0);
        using var kit = new Kit();
        SurfaceId extra = kit.Add(book), hero = kit.Add(peer);
        kit.Play(extra, 9);
        var (all, updates, vertices) = (new[] { body, peer }, new CarvingUpdate[2], new Vector3[100_000]);
        int pieces = 0, drawn = 0;

        void Play()
        {
            var pose = new SolidPose(skin, stackalloc[] { Shapes.Moved(0, 10, 0) });
            var only = new Only { Submeshes = stackalloc[] { 1 } };
            body.Heal(new Brush(Vector3.Zero, 99));
            peer.Heal(new Brush(Vector3.Zero, 99));
            peer.Apply(body.Slice(new Blade(new Vector3(0, 10.5f, 0), Vector3.UnitY), pose, only).Bytes);
            Debris piece = body.Update(pose: pose).GetDebris(0);
            piece.Whole.Vertices.Write<Vector3>(layout, vertices);
            body.Carve(Brush.Convex(stackalloc[] { new BrushPlane(Vector3.Zero, Vector3.UnitX) }));
            body.Shatter(Brush.Box(new Vector3(8, 1, 0), Vector3.One), 2);
            kit.Step(0.1);
            kit.SetProgress(hero, 0);
            Carving.UpdateAll(all, updates);
            pieces += updates[1].DebrisCount;
            foreach (int submesh in updates[0].Submeshes.Each())
            {
                if (!body.DrawsSourceOf(submesh)) body.NextBatch(submesh).WriteVertices<Vector3>(layout, vertices);
            }
            if (!body.IsCollapsing && body.GreatestStrain().Value == 0)
            {
                drawn += book.Draws(kit.Progress(extra) ?? 1).Length;
            }
        }

        Play();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < 10; ++frame) Play();
        Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L, "what the frames allocated");
        Expect.Equal((pieces, drawn), (11, 3 * 11));
    }

    private struct Vertex
    {
#pragma warning disable CS0649 // Mordant fills them.
        public Vector3 Position;
        public Vector3 Normal;
        public Vector2 Uv;
        public float Weight;
        public ushort Joint;
#pragma warning restore CS0649
    }

    private sealed class Game : IDisposable
    {
        private readonly Carving _wall;
        private readonly Skin _skin;
        private readonly VertexLayout _layout;
        private readonly Catalog _catalog;
        private readonly Surface _surface;
        private readonly Kit _kit = new Kit();
        private readonly SurfaceId _door;
        private readonly Vertex[] _vertices = new Vertex[300_000];
        private readonly int[] _indices = new int[1_500_000];
        private readonly int[] _patched;
        private readonly Affine[] _matrices = { Affine.Identity,
            new Affine(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, new Vector3(100, 0, 0)) };
        private int _pieces;
        private int _hits;
        private int _faces;

        public Game(Workers? workers)
        {
            using BoxMesh box = BoxMesh.Make(new Vector3(12, 8, 1.2f), 6, 4, 1);
            var options = new SolidOptions
            {
                Anchors = Enumerable.Range(0, box.Indices.Length / 3)
                .ToArray(),
                AnchorBox = (new Vector3(-9), new Vector3(9, -4, 9))
            };
            using Solid solid = Solid.Build(box.View, options);
            _wall = new Carving(solid, workers: workers);
            _skin = new Skin(Enumerable.Repeat((ushort)1, box.Positions.Length).ToArray(),
                Enumerable.Repeat(1f, box.Positions.Length).ToArray(), 1);
            _layout = new VertexLayout().Position(0).Normal(12, box.Normals).Blend(24, 2, box.Uvs)
                .Joints(36, 32, _skin, 1);
            _catalog = Catalog.Build(box.View);
            _surface = new Surface(_catalog);
            _door = _kit.Add(_catalog);
            _patched = box.Indices.ToArray();
        }

        public void Play(int frame)
        {
            if (frame % 20 == 0) _wall.Heal(new Brush(Vector3.Zero, 99));
            _wall.SetProgress(frame % 20 / 200.0);
            _wall.Carve(new Brush(new Vector3(frame % 20 - 6, 1, 0), 1.5f));
            CarvingUpdate update = _wall.Update(0.01, 8);
            for (int i = 0; i < update.DebrisCount; ++i) _pieces += update.GetDebris(i).Hull.IsEmpty ? 0 : 1;
            var pose = new SolidPose(_skin, _matrices);
            update.Embers.WritePosed(pose, stackalloc Vector3[8]);
            if (_wall.Raycast(new Vector3(100, -3.9f, 5), -Vector3.UnitZ,
                pose: pose).HasValue && _wall.Nearest(Vector3.Zero).HasValue) ++_hits;

            Batch batch = _wall.NextBatch();
            foreach (Placement placed in batch.Placed.Each()) _wall.GetTile(placed.Tile)
                .Vertices.Write(_layout, _vertices.AsSpan(placed.FirstVertex));
            foreach (IndexRange range in batch.Dirty.Each()) batch.Indices.Slice(range.FirstIndex, range.IndexCount)
                .CopyTo(_indices.AsSpan(range.FirstIndex));

            Change change = _surface.SetProgress(frame / 100.0);
            _faces += _catalog.Centroids.Slice(change.FirstSlot, change.Count).Length;
            _catalog.PatchIndices<int>(change, _patched, stackalloc IndexRange[4]);
            _surface.DrawRanges(stackalloc DrawRange[2]);
            if (frame == 0) _kit.Play(_door, 1, easing: Easing.In);
            _kit.Step(0.01);
            _kit.Events(stackalloc StepEvent[1]);
        }

        public void CheckWhatIsDrawn()
        {
            double volume = 0;
            foreach (DrawRange draw in _wall.NextBatch().Draws.Each())
            {
                for (int i = draw.FirstIndex; i < draw.FirstIndex + draw.IndexCount; i += 3)
                {
                    Vertex a = _vertices[_indices[i]], b = _vertices[_indices[i + 1]], c = _vertices[_indices[i + 2]];
                    volume += Vector3.Dot(a.Position, Vector3.Cross(b.Position, c.Position)) / 6.0;
                    if (_indices[i] != _indices[i + 1]) Expect.Equal((a.Joint, a.Weight), ((ushort)1, 1f));
                }
            }
            using CarvedMesh mesh = _wall.ToMesh();
            var (at, corners) = (mesh.Whole.Vertices.Positions.ToArray(), mesh.Whole.Indices.ToArray());
            Expect.Near(volume, Enumerable.Range(0, corners.Length / 3).Sum(face => Vector3.Dot(at[corners[3 * face]],
                Vector3.Cross(at[corners[3 * face + 1]], at[corners[3 * face + 2]])) / 6.0), 1e-2);
            Expect.Near(volume, _wall.Volume, 0.5);
            Expect.That(_pieces > 0 && _hits == 110 && _faces > 0,
                $"pieces fell, rays hit and faces went: {_pieces}, {_hits}, {_faces}");
            int drawn = Enumerable.Range(0, _catalog.FaceCount)
                .Count(face => _patched[3 * face] != _patched[3 * face + 1]);
            Expect.Equal(drawn, _catalog.FaceCount - _surface.GoneCount);
            Expect.Equal(_kit.GoneCount(_door), _catalog.FaceCount / 4);
        }

        public void Dispose()
        {
            foreach (IDisposable own in new IDisposable[] { _wall, _layout, _skin, _surface, _catalog,
                _kit }) own.Dispose();
        }
    }
}
