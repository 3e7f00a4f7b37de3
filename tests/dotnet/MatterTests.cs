using System;
using System.Linq;
using System.Numerics;
using Mordant;

internal static class MatterTests
{
    public static void WhatIsLeftOutHasItsDefaultAndZeroIsRefused()
    {
        static (double, double, double, int) Numbers(Matter own) =>
            (own.Hardness, own.Density, own.Strength, own.Inside);
        Expect.Equal(Numbers(default), (1.0, 1.0, double.PositiveInfinity, 0));
        Expect.Equal(Numbers(new Matter { Strength = 9 }), (1.0, 1.0, 9.0, 0));
        static ulong HashWith(params Matter[] matter)
        {
            using Solid solid = Shapes.Wall(new SolidOptions { Matter = matter });
            using var wall = new Carving(solid);
            return wall.Hash;
        }
        Expect.Equal(HashWith(default(Matter)), HashWith());
        Expect.That(HashWith(new Matter { Hardness = 2 }) != HashWith(), "the hash tells of matter");
        Expect.Fails(() => HashWith(new Matter { Hardness = 0 }), ErrorCode.InvalidArgument, "hardness");
        Expect.Fails(() => HashWith(new Matter { Strength = 0 }), ErrorCode.InvalidArgument, "strength");
        Expect.Fails(() => HashWith(new Matter { Inside = -1 }), ErrorCode.InvalidArgument, "Inside");
        Expect.Fails(() => Shapes.Wall(new SolidOptions { Down = Vector3.Zero }), ErrorCode.InvalidArgument, "Down");
    }

    public static void SubmeshesAndPartsHaveTheirOwnMatter()
    {
        using Solid solid = Shapes.CubeSolid(new SolidOptions
        {
            Matter = new[] { default, new Matter { Hardness = double.PositiveInfinity, Density = 2 }, default },
            PartMatter = new[] { new PartMatter { Face = 30, Matter = new Matter { Density = 5, Inside = 2 } } },
        });
        Expect.Equal((solid.InsideSubmesh, solid.InsideCount), (3, 3));
        using var cubes = new Carving(solid);
        cubes.Carve(Brush.Box(new Vector3(4, 2, 0), new Vector3(20, 4, 4)));
        Expect.Near(cubes.VolumeAfterUpdate(), 4 + 8 + 4, 0.05);
        using RigidShape shape = cubes.ToRigidShape();
        Expect.Near(shape.Mass, 4 + 2 * 8 + 5 * 4, 0.2);
        Expect.Equal(string.Join(" ", cubes.NextBatch().Draws.ToArray().Select(draw => draw.Submesh)), "0 1 2 3 5");
    }

    public static void ANeckBreaksUnderAWeightThatPullsAlongDown()
    {
        // A pillar 16 long, that stands on its end at -x.
        using BoxMesh box = BoxMesh.Make(new Vector3(16, 2, 2));
        using Solid solid = Solid.Build(box.View, new SolidOptions
        {
            Cell = 0.125,
            Matter = new[] { new Matter { Strength = 64 } },
            AnchorBox = (new Vector3(-9), new Vector3(-8, 9, 9)),
            Down = -Vector3.UnitX,
        });
        using var pillar = new Carving(solid);
        (Vector3 place, double strain) = pillar.GreatestStrain();
        Expect.Near(strain, 16 / 64.0, 0.06);
        Expect.Near(place.X, -8, 2);
        Expect.Near(pillar.StrainAt(Vector3.Zero), 8 / 64.0, 0.04);

        // A neck of 2 by 0.25 bears a volume of 32, and has 46 on it.
        foreach (int side in new[] { -1, 1 })
        {
            pillar.Carve(Brush.Box(new Vector3(-4, side * 1.125f, 0), new Vector3(1, 2, 3)));
        }
        double fallen = 0;
        int updates = 0;
        do
        {
            fallen += pillar.Update().Pieces().Sum(piece => piece.Volume);
        } while (pillar.IsCollapsing && ++updates < 20);
        Expect.That(!pillar.IsCollapsing, "the collapse has ended");
        Expect.Near(fallen, 46, 2);
    }

    public static void CapsGetPaintUvsDepthAndCopiedWords()
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(4));
        using Solid solid = Solid.Build(box.View, new SolidOptions { Cell = 0.125 });
        using var cube = new Carving(solid);
        cube.Carve(Brush.Box(new Vector3(0, 3, 0), new Vector3(6)));
        cube.Update();
        using CarvedMesh mesh = cube.ToMesh();
        CarvedVertices vertices = mesh.Whole.Vertices;
        T[] OfCaps<T>(VertexLayout layout) where T : unmanaged =>
            vertices.Written<T>(layout).Skip(vertices.Count - vertices.CapNormals.Length).ToArray();

        Expect.Near(OfCaps<float>(new VertexLayout().Depth(0)).Max(), 2, 0.2);
        Vector2[] uvs = OfCaps<Vector2>(
            new VertexLayout().Uv(0, box.Uvs, rectangle: (new Vector2(2, 5), new Vector2(3, 7)), span: 1));
        Expect.Near(Vector2.Distance(uvs.Aggregate(Vector2.Min), new Vector2(2, 5)), 0, 0.1);
        Expect.Near(Vector2.Distance(uvs.Aggregate(Vector2.Max), new Vector2(3, 7)), 0, 0.1);
        Expect.Fails(() => new VertexLayout().Uv(0, box.Uvs, rectangle: (Vector2.Zero, Vector2.Zero)),
            ErrorCode.InvalidArgument, "rectangle");

        // One side is 9, and five are 3.
        float[] colours = box.Normals.ToArray().Select(normal => normal.X > 0 ? 9f : 3f).ToArray();
        Expect.Equal(OfCaps<float>(new VertexLayout().Paint<float>(0, 1, colours)).Distinct().Single(), 3f);
        Expect.Equal(OfCaps<float>(new VertexLayout().Blend<float>(0, 1, colours)).Max(), 9f);
        // As floats these are NaNs.
        uint[] words = Enumerable.Range(0, 24).Select(i => 0xFF800001 + 1000 * (uint)i).ToArray();
        uint[] copied = vertices.Written<uint>(new VertexLayout().Copy<uint>(0, 1, words)).Distinct().ToArray();
        Expect.That(copied.Length > 8 && copied.All(words.Contains), "no word is mixed");
    }
}
