using System;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using Mordant;

internal static class SafetyTests
{
    private static readonly Vector3[] s_triangle = { Vector3.Zero, Vector3.UnitX, Vector3.UnitY };

    public static void ErrorsCarryTheLibrarysMessagesAndChangeNothing()
    {
        Expect.Fails(() => Catalog.Build(MeshView.Of<Vector3, int>(s_triangle, new[] { 0, 1, 9 })),
            ErrorCode.IndexOutOfRange, "index 9 of face 0");
        Expect.Fails(() => Catalog.Build(MeshView.Of<Vector3, byte>(s_triangle, new byte[] { 0, 1, 2 })),
            ErrorCode.InvalidArgument, "width");
        Expect.Fails(() => MeshView.Unindexed<Vector3>(s_triangle, 4), ErrorCode.BadStride, "offset 4");
        Expect.Fails(() => Catalog.Load(new byte[100]), ErrorCode.BadData, "catalog");
        Expect.Fails(() => new Skin(new ushort[8], new float[4]), ErrorCode.InvalidArgument, "8 joints");
        Expect.Fails(() => new VertexLayout().Position(0).RimDistance(8), ErrorCode.InvalidArgument, "overlaps");
        using Carving wall = MakeWall();
        ulong hash = wall.Hash;
        Expect.Fails(() => wall.Carve(new Brush(new Vector3(float.NaN), 1)), ErrorCode.NotFinite, "brush");
        Expect.Fails(() => wall.GetTile(-1), ErrorCode.InvalidArgument, "negative");
        Expect.Equal(wall.Hash, hash);
    }

    public static void ASpanThatIsTooShortIsRefused()
    {
        using Carving wall = MakeWall();
        using CarvedMesh mesh = wall.ToMesh();
        using VertexLayout layout = new VertexLayout().Position(0);
        Expect.Fails(() => mesh.Whole.Vertices.Write<Vector3>(layout, new Vector3[1]), ErrorCode.InvalidArgument,
            "room for 1 ");
        Expect.Fails(() => mesh.Whole.Vertices.Write<Vector2>(layout, new Vector2[999]), ErrorCode.BadStride,
            "stride of 8");
        using Catalog catalog = Catalog.Build(MeshView.Unindexed<Vector3>(s_triangle));
        using var surface = new Surface(catalog);
        Expect.Fails(() => surface.DrawRanges(default), ErrorCode.InvalidArgument, "room for 0");
    }

    public static void WhatIsStaleOrDisposedOfThrows()
    {
        Carving wall = MakeWall();
        wall.SetProgress(0.3);
        CarvingUpdate update = wall.Update();
        Tile tile = wall.GetTile(update.Tiles.Each()[0]);
        Batch batch = wall.NextBatch();
        wall.NextBatch();
        Expect.Throws<InvalidOperationException>(() => _ = batch.Indices.Length);
        var layout = new VertexLayout().Position(0);
        layout.Dispose();
        Expect.Throws<ObjectDisposedException>(() => tile.Vertices.Write<Vector3>(layout, new Vector3[9999]));
        wall.Update();
        Expect.Throws<InvalidOperationException>(() => _ = update.Tiles.Length);
        Expect.Throws<InvalidOperationException>(() => _ = tile.Vertices.Positions.Length);

        using CarvedMesh mesh = wall.ToMesh();
        Tile fresh = wall.GetTile(0);
        wall.Dispose();
        wall.Dispose();
        Expect.Throws<ObjectDisposedException>(() => _ = fresh.Indices.Length);
        Expect.Throws<ObjectDisposedException>(() => wall.Update());
        Expect.That(mesh.Whole.Vertices.Positions.ToArray().All(point => Math.Abs(point.X) <= 6),
            "the mesh outlives its carving");
    }

    public static void ThreadsMayShareWorkersAndASolid()
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(12, 8, 1.2f));
        using Solid solid = Solid.Build(box.View);
        using var workers = new Workers(2);
        double Burn()
        {
            using var wall = new Carving(solid, workers: workers);
            for (int frame = 1; frame <= 10; ++frame)
            {
                wall.SetProgress(frame / 20.0);
                wall.Update();
            }
            return wall.Volume;
        }
        double[] volumes = Task.WhenAll(Enumerable.Range(0, 4).Select(_ => Task.Run(Burn))).Result;
        Expect.Equal(volumes.Distinct().Count(), 1);
        Expect.Near(volumes[0] / solid.Volume, 0.5, 0.01);
    }

    public static void SubmeshesTransformsAndChoicesReachTheLibrary()
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(2));
        MeshView twice = MeshView.Of<Vector3,
            ushort>(box.Positions,
                box.Indices.ToArray().Concat(box.Indices.ToArray()).Select(index => (ushort)index).ToArray());
        var larger = new Affine(Matrix4x4.CreateScale(2, 1, 1) * Matrix4x4.CreateTranslation(9, 0, 0));
        twice.Submeshes = new[] { new Submesh { IndexCount = 36 },
            new Submesh { FirstIndex = 36, IndexCount = 36, Transform = larger } };
        using Solid solid = Solid.Build(twice,
            new SolidOptions
            {
                KeptSubmeshes = new[] { 1 },
                Choices = new[] { new PartChoice { Face = 3, Kind = PartKind.Sheet } }
            });
        Expect.Equal((solid.PartCount, solid.InsideSubmesh, solid.GetPart(0).Kind, solid.PartOf(12)),
            (2, 2, PartKind.Sheet, 1));
        using var carving = new Carving(solid);
        carving.SetProgress(1);
        carving.Update();
        Expect.Near(carving.Volume, 16, 1e-4);
        Expect.That(carving.Contains(new Vector3(10.5f, 0, 0)), "the kept part stays");

        using RefinedMesh fine = RefinedMesh.Refine(twice, 1);
        using Catalog catalog = Catalog.Build(fine.View);
        Expect.Equal(catalog.Fingerprint, fine.View.Fingerprint());
        Expect.Equal(catalog.Centroids.ToArray().Max(point => point.X), 11f);
        Catalog.LoadFor(fine.View, catalog.Save()).Dispose();
        Expect.Fails(() => Catalog.LoadFor(box.View, catalog.Save()), ErrorCode.InvalidArgument, "mesh");

        var blended = new Vector3[fine.Positions.Length];
        box.Positions.CopyTo(blended);
        fine.Interpolate<Vector3>(blended, 3);
        Expect.That(blended.SequenceEqual(fine.Positions.ToArray()), "blending the positions gives the new ones");
        var (joints, weights) = (new ushort[blended.Length], new float[blended.Length]);
        joints.AsSpan(0, 24).Fill(5);
        weights.AsSpan(0, 24).Fill(1);
        fine.MergeSkinWeights(joints, weights, 1);
        Expect.That(joints.All(joint => joint == 5), "new vertices follow their parents' joint");
    }

    private static Carving MakeWall()
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(12, 8, 1.2f));
        using Solid solid = Solid.Build(box.View);
        return new Carving(solid);
    }
}
