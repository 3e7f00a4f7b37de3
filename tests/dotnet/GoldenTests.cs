// The plays of tests/released/golden_bindings_test.cpp, and the files that C++ saved.
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using Mordant;

internal static class GoldenTests
{
    private static Pattern EveryField => new Pattern
    {
        Seed = 7,
        NoiseScale = 0.41,
        Bias = new Vector3(0.01f, 0.02f, 0),
        Octaves = 2,
        Through = new Vector3(0, 1, 4),
        Sources = new[] { Source.Point(new Vector3(-5, 3, 0)),
            Source.Segment(new Vector3(1, 2, 0), new Vector3(4, 1, 0), 2) },
        Spread = 0.25,
        NoiseOffset = (1.5, -7, 3),
    };

    public static void PlaysGiveTheGoldenHashesWithAnyWorkers()
    {
        var golden = File.ReadAllLines(Path.Combine(Program.Released, "golden_bindings.txt"))
            .Select(line => line.Split(' ')).ToDictionary(row => row[0], row => row[1]);
        using Workers one = new Workers(1), many = new Workers(7), gone = new Workers(2);
        gone.Dispose();
        foreach (Workers? workers in new[] { null, one, many, gone })
        {
            Expect.Equal(PlayBox(workers).ToString(), golden["box"]);
            Expect.Equal(PlayShell(workers).ToString(), golden["shell"]);
            Expect.Equal(PlaySolid(workers).ToString(), golden["solid"]);
        }
    }

    public static void SavedCatalogsLoadWhole()
    {
        foreach (string name in new[] { "plain", "struck", "lean" })
        {
            byte[] file = File.ReadAllBytes(Path.Combine(Program.Released, $"catalog_1_{name}.bin"));
            using Catalog catalog = Catalog.Load(file);
            Expect.That(catalog.Save().SequenceEqual(file), $"{name} saves as it loaded");
            Expect.Equal(catalog.Centroids.IsEmpty, name == "lean");
        }
    }

    private static Hash PlayBox(Workers? workers)
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(3.3f, 7.1f, 0.9f), 41, 47, 13);
        using Catalog catalog = Catalog.Build(box.View, new Pattern(), workers: workers);
        var indices = new int[catalog.IndexCount];
        catalog.WriteIndices<int>(indices);
        double[] ranks = Enumerable.Range(0, catalog.FaceCount).Select(catalog.Rank).ToArray();
        return new Hash().Add(catalog.Faces).Values(ranks).Values(indices).Add(catalog.Centroids).Add(catalog.Normals);
    }

    private static Hash PlayShell(Workers? workers)
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(12, 8, 1.25f));
        using RefinedMesh fine = RefinedMesh.Refine(box.View, 0.5, workers);
        var options = new CatalogOptions
        {
            Anchors = new[] { 0,
            1,
            2 },
            Pace = Pace.Area,
            Layout = Layout.Banded,
            ContactDistance = 0.001f,
        };
        using Catalog built = Catalog.Build(fine.View, EveryField.FittedTo(fine.View, workers), options, workers);
        using var surface = new Surface(built);
        surface.SetProgress(0.25);
        using Catalog struck = built.Hit(surface.GoneCount, new[] { Source.Point(new Vector3(4, 2, 0)) }, 3, workers);
        surface.SetCatalog(struck);
        Change change = surface.SetProgress(0.5);
        var room = new DrawRange[2];
        return new Hash().Values(struck.Save()).Add(struck.Pieces(change)).Add<DrawRange>(surface.DrawRanges(room))
            .Add<DrawRange>(surface.EdgeRanges(0.125, room));
    }

    private static Hash PlaySolid(Workers? workers)
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(12, 8, 1.25f));
        using Solid solid = Solid.Build(box.View, new SolidOptions
        {
            Cell = 0.25,
            Anchors = Enumerable.Range(0, 12).ToArray(),
            AnchorBox = (new Vector3(-9), new Vector3(9, -4, 9)),
        });
        using var wall = new Carving(solid, EveryField, throughMaterial: true, workers);
        using VertexLayout normals = new VertexLayout().Normal(0, box.Normals), uvs = new VertexLayout()
            .Blend(0, 2, box.Uvs);
        var hash = new Hash();

        void AddTile(Tile tile)
        {
            var (ownNormals, ownUvs) = (new Vector3[tile.Vertices.Count], new Vector2[tile.Vertices.Count]);
            tile.Vertices.Write<Vector3>(normals, ownNormals);
            tile.Vertices.Write<Vector2>(uvs, ownUvs);
            hash.Add(tile.Vertices.Positions).Add(tile.Vertices.RimDistances).Add(tile.Indices).Add(tile.Draws)
                .Values(ownNormals).Values(ownUvs);
        }

        void Step()
        {
            CarvingUpdate update = wall.Update(crumbVolume: 0.01, maxEmbers: 16);
            hash.Add(update.Tiles).Add(update.Embers.Positions).Add(update.EmberFaces);
            foreach (int tile in update.Tiles.Each()) AddTile(wall.GetTile(tile));
            for (int i = 0; i < update.DebrisCount; ++i)
            {
                Debris piece = update.GetDebris(i);
                AddTile(piece.Whole);
                hash.Add(piece.Hull).Values(piece.Volume).Values(piece.Centre)
                    .Values(Enumerable.Range(0, 9).Select(k => piece.Inertia(k % 3, k / 3)).ToArray());
            }
            SolidHit hit = wall.Raycast(new Vector3(0, -3, 5), new Vector3(0.125f, 0, -1))!.Value;
            hash.Values(hit.Position, hit.Normal).Values(wall.Volume);
        }

        wall.SetProgress(0.125);
        Step();
        wall.Carve(new Brush(new Vector3(-9, 1, 0), new Vector3(9, 1.5f, 0), 1, 0.875f, 0.125f));
        Step();
        wall.Heal(new Brush(new Vector3(2, 1, 0), 2));
        Step();
        using CarvedMesh mesh = wall.ToMesh();
        AddTile(mesh.Whole);
        using Carving loaded = Carving.Load(solid, wall.Save(), workers);
        return hash.Values(wall.Save()).Values(loaded.Hash);
    }

    /// <summary>FNV-1a.</summary>
    private sealed class Hash
    {
        private ulong _value = 0xCBF29CE484222325;

        public Hash Add<T>(ReadOnlySpan<T> values) where T : unmanaged
        {
            foreach (byte part in MemoryMarshal.AsBytes(values).Each())
            {
                _value = unchecked((_value ^ part) * 0x100000001B3);
            }
            return this;
        }

        public Hash Values<T>(params T[] values) where T : unmanaged => Add<T>(values);

        public override string ToString() => _value.ToString("x16");
    }
}
