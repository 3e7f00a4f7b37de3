using System;
using System.Linq;
using System.Numerics;
using Mordant;

internal static class CutTests
{
    public static void FlatBrushesTakeTheirOwnVolumesAndHealThem()
    {
        using Solid solid = Shapes.Wall(new SolidOptions { Cell = 0.125 });
        using var wall = new Carving(solid);
        void Takes(BrushView brush, double volume)
        {
            wall.Carve(brush);
            Expect.Near(96 - wall.VolumeAfterUpdate(), volume, 0.02 * volume);
            wall.Heal(Brush.Convex(new[] { new BrushPlane(new Vector3(0, 99, 0), Vector3.UnitY) }));
            Expect.Equal(wall.VolumeAfterUpdate(), solid.Volume);
        }
        Takes(Brush.Box(Vector3.Zero, new Vector3(2, 3, 5)), 2 * 3);
        // A quarter turn about y swaps its width and its depth.
        Takes(Brush.Box(Vector3.Zero, new Vector3(2, 3, 5),
            Quaternion.CreateFromAxisAngle(Vector3.UnitY, (float)Math.PI / 2)), 5 * 3);
        Takes(Brush.Cylinder(new Vector3(0, 0, -3), Vector3.Zero, 2), Math.PI * 4 / 2);
        Takes(Brush.Convex(new[]
        {
            new BrushPlane(new Vector3(3, 0, 0), -Vector3.UnitX),
            new BrushPlane(new Vector3(0, 2, 0), -Vector3.UnitY),
        }), 3 * 2);
    }

    public static void ABrushIsPlainDataThatNeedsNoTypeNamed()
    {
        using Solid solid = Shapes.Wall();
        using Carving wall = new Carving(solid), peer = new Carving(solid);
        Span<Brush> queue = stackalloc Brush[] { new Brush(Vector3.Zero, 2) };
        wall.Carve(in queue[0]);
        peer.Carve(new(Vector3.Zero, 2));
        Expect.Near(wall.VolumeAfterUpdate(), 96 - Math.PI * (4 - 1 / 12.0), 0.2);
        Expect.Equal(peer.VolumeAfterUpdate(), wall.Volume);
    }

    public static void OnlyLimitsEachEdit()
    {
        using Solid solid = Shapes.CubeSolid();
        using var cubes = new Carving(solid);
        var all = new Brush(Vector3.Zero, 30);
        cubes.Carve(all, new Only { Parts = new[] { 0 }, Submeshes = new[] { 2 } });
        Expect.Near(cubes.VolumeAfterUpdate(), 8, 1e-3);
        Expect.That(cubes.Contains(new Vector3(4, 0, 0)), "the middle one stays");
        cubes.Heal(all, new Only { Submeshes = new[] { 2 } });
        Expect.Near(cubes.VolumeAfterUpdate(), 16, 1e-3);
        cubes.Slice(new Blade(new Vector3(0, 0.5f, 0), Vector3.UnitY), new Only { Parts = new[] { 1 } });
        Expect.Near(cubes.Update().Pieces().Single().Centre.X, 4, 0.01);
        cubes.Shatter(all, 4, new Only { Parts = new[] { 2 } });
        Expect.Near(cubes.Update().Pieces().Sum(piece => piece.Volume), 8, 0.01);
        Expect.Throws<MordantException>(() => cubes.Carve(all, new Only { Parts = new[] { -1 } }));
    }

    public static void APieceIsARigidShapeAndACarvingThatOutliveItsOwn()
    {
        using Solid solid = Shapes.Wall(new SolidOptions { Matter = new[] { new Matter { Density = 3 } } });
        var wall = new Carving(solid);
        wall.Slice(new Blade { Point = new Vector3(2, 0, 0), Normal = Vector3.UnitX });
        Debris piece = wall.Update().Pieces().Single();
        using RigidShape shape = piece.ToRigidShape(), rest = wall.ToRigidShape();
        using Carving loose = piece.ToCarving();
        wall.Update();
        Expect.Throws<InvalidOperationException>(() => piece.ToCarving());
        Expect.Throws<InvalidOperationException>(() => piece.ToRigidShape());
        wall.Dispose();

        Expect.Near(shape.Mass, 3 * 4 * 8, 0.1);
        Expect.Near(rest.Mass, 3 * 8 * 8, 0.1);
        Expect.Near(shape.Centre.X, 4, 0.02);
        Expect.Near(shape.Inertia(2, 2), 96 * (4 * 4 + 8 * 8) / 12.0, 5);
        Expect.Equal(shape.HullCount, 1);
        Expect.Near(shape.GetHull(0).ToArray().Min(point => point.X), 2, 0.12);
        Expect.Fails(() => shape.GetHull(1), ErrorCode.IndexOutOfRange, "hull 1");
        Expect.Fails(() => shape.Inertia(3, 0), ErrorCode.InvalidArgument, "row 3");
        shape.Dispose();
        Expect.Throws<ObjectDisposedException>(() => shape.GetHull(0));

        loose.Slice(new Blade(new Vector3(0, 2, 0), Vector3.UnitY));
        Expect.Near(loose.Update().Pieces().Single().Volume, 4 * 2, 0.05);
        using Solid shared = loose.ShareSolid();
        Expect.Equal(shared.Volume, solid.Volume);
    }

    public static void ALooseCarvingKeepsItsLargestPieceWhateverTheAnchors()
    {
        using Solid solid = Shapes.Wall(new SolidOptions { AnchorBox = Shapes.Foot });
        foreach (bool isLoose in new[] { false, true })
        {
            using var wall = new Carving(solid, isLoose: isLoose);
            wall.Slice(new Blade(new Vector3(0, -2, 0), Vector3.UnitY));
            Expect.Near(wall.VolumeAfterUpdate(), isLoose ? 72 : 24, 0.05);
        }
    }

    public static void ShardsMakeUpWhatTheBrushCovered()
    {
        using Solid solid = Shapes.Wall();
        using var wall = new Carving(solid);
        Brush window = Brush.Box(Vector3.Zero, new Vector3(4));
        Expect.Fails(() => wall.Shatter(window, 257), ErrorCode.TooLarge, "257");
        Expect.Fails(() => wall.Shatter(window, -1), ErrorCode.InvalidArgument, "negative");
        wall.Shatter(window, 10);
        Debris[] shards = wall.Update().Pieces();
        Expect.Near(shards.Length, 10, 4);
        Expect.Near(shards.Sum(shard => shard.Volume), 16, 0.3);
        Expect.Near(wall.Volume, 80, 0.3);
    }

    public static void ABladesZeroIsRefusedAndNeverMeansAll()
    {
        Expect.Equal((default(Blade).Radius, default(Blade).MaxHardness),
            (float.PositiveInfinity, double.PositiveInfinity));
        using Solid solid = Shapes.Wall(new SolidOptions { Matter = new[] { new Matter { Hardness = 0.7 } } });
        using var wall = new Carving(solid);
        int Severs(float radius, double hardness)
        {
            wall.Slice(new Blade(new Vector3(2, 0, 0), Vector3.UnitX) { Radius = radius, MaxHardness = hardness });
            return wall.Update().DebrisCount;
        }
        Expect.Fails(() => Severs(0, 1), ErrorCode.InvalidArgument, "Radius");
        Expect.Fails(() => Severs(9, 0), ErrorCode.InvalidArgument, "MaxHardness");
        Expect.Fails(() => Severs(float.NaN, 1), ErrorCode.NotFinite, "radius");
        Expect.Fails(() => wall.Slice(default), ErrorCode.InvalidArgument, "normal");
        // 0.7 is rounded down as a float, and 1e-60 to zero.
        Expect.Equal((Severs(1, 1), Severs(9, 0.69), Severs(9, 1e-60), Severs(9, 0.7)), (0, 0, 0, 1));
    }
}
