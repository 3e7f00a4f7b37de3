using System;
using System.Linq;
using System.Numerics;
using Mordant;

internal static class LevelTests
{
    public static void ADamagedObjectIsBatchedInItsOwnSpace()
    {
        using Solid solid = Shapes.CubeSolid();
        using var level = new Carving(solid);
        level.Carve(Brush.Box(new Vector3(8, 1, 0), new Vector3(3, 1, 3)));
        CarvingUpdate update = level.Update();
        Expect.Equal(update.Submeshes.Listed(), "2");
        Expect.Equal((level.DrawsSourceOf(1), level.DrawsSourceOf(2), level.DrawsSourceOf(-1)), (true, false, false));

        using VertexLayout layout = new VertexLayout().Position(0);
        Batch batch = level.NextBatch(2);
        Vector3[] at = new Vector3[batch.VertexCount], byRuns = new Vector3[batch.VertexCount];
        batch.WriteVertices<Vector3>(layout, at);
        Expect.Near(Shapes.Volume(at, Shapes.Drawn(batch.Indices, batch.Draws)), 2 * 2 * 1.5, 0.05);
        Expect.Near(at.Max(point => point.X), 1, 1e-4);
        for (int i = 0; i < batch.Placed.Length; ++i)
        {
            batch.WritePlaced(i, layout, byRuns.AsSpan(batch.Placed.Each()[i].FirstVertex, batch.PlacedSize(i)));
        }
        Expect.That(byRuns.SequenceEqual(at), "the runs make up the buffer");
        Expect.Fails(() => batch.WriteVertices<Vector3>(layout, new Vector3[3]), ErrorCode.InvalidArgument, "room");

        Batch pair = level.NextBatch(new[] { 1, 2 });
        Expect.Equal(string.Join(" ", pair.Draws.ToArray().Select(draw => draw.Submesh)), "1 2 3");
        Expect.Throws<InvalidOperationException>(() => batch.WriteVertices<Vector3>(layout, at));
        Expect.Throws<InvalidOperationException>(() => batch.WritePlaced<Vector3>(0, layout, at));
        Expect.Throws<InvalidOperationException>(() => batch.PlacedSize(0));
        Expect.Fails(() => level.NextBatch(3), ErrorCode.IndexOutOfRange, "submesh 3");
        Expect.Fails(() => level.NextBatch(new int[0]), ErrorCode.InvalidArgument, "no submeshes");

        level.Heal(new Brush(new Vector3(8, 0, 0), 3));
        level.Update();
        Expect.That(level.DrawsSourceOf(2), "it is whole again");
        Expect.Throws<InvalidOperationException>(() => _ = update.Submeshes.Length);
        Expect.Throws<InvalidOperationException>(() => _ = update.ChangedTiles.Length);
    }

    public static void TheChangedTilesKeepCollidersInStep()
    {
        using Solid solid = Shapes.CubeSolid();
        var level = new Carving(solid);
        double Encloses(int tile)
        {
            using TileCollider collider = level.MakeCollider(tile);
            return Shapes.Volume(collider.Positions.ToArray(), collider.Indices);
        }
        double[] volumes = Enumerable.Range(0, solid.TileCount).Select(Encloses).ToArray();
        Expect.Near(volumes.Sum(), 24, 1e-3);
        level.Carve(Brush.Box(new Vector3(8, 1, 0), new Vector3(3, 2, 3)));
        CarvingUpdate update = level.Update();
        Expect.That(update.Tiles.ToArray().Except(update.ChangedTiles.ToArray()).Any(), "whole cubes did not change");
        foreach (int tile in update.ChangedTiles.Each()) volumes[tile] = Encloses(tile);
        Expect.Near(volumes.Sum(), 20, 0.3);

        Expect.Fails(() => level.MakeCollider(solid.TileCount), ErrorCode.IndexOutOfRange, "tile");
        TileCollider kept = level.MakeCollider(0);
        level.Dispose();
        Expect.Equal(Shapes.Volume(kept.Positions.ToArray(), kept.Indices), volumes[0]);
        kept.Dispose();
        Expect.Throws<ObjectDisposedException>(() => _ = kept.Positions.Length);
    }

    public static void WorkersAndPreparingChangeNoResult()
    {
        using var workers = new Workers(2);
        using Solid plain = Shapes.Wall(), prepared = Shapes.Wall(workers: workers);
        prepared.Prepare(workers);
        Expect.That(prepared.Memory > 2 * plain.Memory, "it has been cut");
        using Carving wall = new Carving(plain), peer = new Carving(prepared);
        wall.SetProgress(0.5);
        peer.SetProgress(0.5);
        Expect.Equal((wall.VolumeAfterUpdate(), wall.Hash), (peer.VolumeAfterUpdate(), peer.Hash));
    }

    public static void SubmeshesMayHaveVerticesOfTheirOwn()
    {
        using BoxMesh large = BoxMesh.Make(new Vector3(1, 2, 3));
        SubmeshVertices own = SubmeshVertices.Of(large.Positions);
        MeshView mesh = Shapes.Cubes();
        mesh.OwnPositions = new[] { null, own, own };
        using Solid solid = Solid.Build(mesh);
        Expect.Near(solid.Volume, 8 + 6 + 6, 1e-4);

        using var carving = new Carving(solid);
        using CarvedMesh carved = carving.ToMesh();
        CarvedVertices vertices = carved.Whole.Vertices;
        SubmeshVertices All(float value) =>
            SubmeshVertices.Of<Vector2>(Enumerable.Repeat(new Vector2(-1, value), 24).ToArray(), offset: 4);
        float[] written = vertices.Written<float>(new VertexLayout().Blend(0, 1, new[] { null, All(1), All(2) }));
        Expect.That(written.SequenceEqual(vertices.Origins.ToArray().Select(origin => (float)origin.Submesh)),
            "each submesh has its own value");
        Expect.Fails(() => new VertexLayout().Normal(0, new[] { All(1) }), ErrorCode.BadStride, "offset 4");
        Expect.Fails(() => vertices.Written<Vector3>(new VertexLayout().Normal(0, new[] { own })),
            ErrorCode.InvalidArgument, "the mesh has 3");

        using RefinedMesh fine = RefinedMesh.Refine(mesh, 1);
        using Solid refined = Solid.Build(fine.View);
        Expect.Near(refined.Volume, 20, 1e-4);
        var blended = new Vector3[fine.PositionsOf(1).Length];
        large.Positions.CopyTo(blended);
        fine.Interpolate<Vector3>(blended, 3, submesh: 1);
        Expect.That(blended.Length > 24 && blended.SequenceEqual(fine.PositionsOf(1).ToArray()), "they are refined");
    }

    public static void UnindexedSubmeshesNeedNoSharedVertices()
    {
        static Catalog Build(int lists)
        {
            MeshView mesh = MeshView.Unindexed<Vector3>(default);
            mesh.Submeshes = new[] { new Submesh { IndexCount = 3 } };
            mesh.OwnPositions = Enumerable.Repeat(
                SubmeshVertices.Of<Vector3>(new[] { Vector3.Zero, 3 * Vector3.UnitX, 3 * Vector3.UnitY }), lists)
                .ToArray();
            return Catalog.Build(mesh);
        }
        using Catalog catalog = Build(1);
        Expect.Equal(catalog.Centroids.ToArray().Single(), new Vector3(1, 1, 0));
        Expect.Fails(() => Build(2), ErrorCode.InvalidArgument, "OwnPositions");
    }
}
