using System;
using System.Linq;
using System.Numerics;
using System.Threading;
using Mordant;

internal static class CrowdTests
{
    public static void AFlipbookDrawsWhatIsLeftAndLoadsAsItSaved()
    {
        using Solid solid = Shapes.Wall(), other = Shapes.CubeSolid();
        using Flipbook baked = Flipbook.Bake(solid, new Pattern { Seed = 3 }, steps: 4);
        byte[] bytes = baked.Save();
        Flipbook book = Flipbook.Load(solid, bytes);
        Expect.That(book.Steps == 4 && book.Save().SequenceEqual(bytes), "it saves as it loaded");
        CarvedVertices vertices = book.Vertices;
        Vector3[] at = vertices.Written<Vector3>(new VertexLayout().Position(0));
        foreach (double progress in new[] { 0, 0.25, 0.75, 1 })
        {
            Expect.Near(Shapes.Volume(at, Shapes.Drawn(book.Indices, book.Draws(progress))), 96 * (1 - progress), 1.5);
        }
        Expect.Fails(() => Flipbook.Bake(solid, steps: 0), ErrorCode.InvalidArgument, "steps");
        Expect.Fails(() => Flipbook.Load(solid, bytes.AsSpan(1)), ErrorCode.BadData, "flipbook");
        Expect.Throws<MordantException>(() => Flipbook.Load(other, bytes));

        using var kit = new Kit();
        SurfaceId extra = kit.Add(book);
        book.Dispose();
        Expect.Throws<ObjectDisposedException>(() => _ = vertices.Positions.Length);
        Expect.Throws<ObjectDisposedException>(() => book.Draws(0));
        kit.Play(extra, 2, easing: Easing.In);
        kit.Step(1);
        Expect.Equal((kit.Progress(extra), kit.Events(new StepEvent[1])[0].Surface), ((double?)0.25, extra));
        Expect.Fails(() => kit.SetGoneCount(extra, 1), ErrorCode.WrongState, "flipbook");
    }

    public static void ACarvingsSurfaceDiesWithItAndTheCarvingOutlivesItsKit()
    {
        using Solid solid = Shapes.Wall();
        using Carving wall = new Carving(solid), brief = new Carving(solid);
        using Kit kit = new Kit(), other = new Kit();
        SurfaceId lasting = kit.Add(wall), dying = kit.Add(brief);
        Expect.Fails(() => other.Add(wall), ErrorCode.AlreadyBound, "carving");
        kit.Play(lasting, 4);
        kit.Play(dying, 4);
        brief.Dispose();
        kit.Step(1);
        Expect.Equal(kit.Progress(dying), null);
        Expect.Near(wall.VolumeAfterUpdate(), 72, 1);
        kit.Dispose();
        other.SetProgress(other.Add(wall), 0.5);
        Expect.Equal(wall.Progress, 0.5);
    }

    public static void AKitKeepsItsCarvingsFromTheFinalizerUntilItDestroysThem()
    {
        using var kit = new Kit();
        (SurfaceId surface, WeakReference carving) = (SurfaceId.None, new WeakReference(null));
        // On a thread of its own, so that no stale word on this stack keeps the carving.
        var thread = new Thread(() =>
        {
            using Solid solid = Shapes.Wall();
            var wall = new Carving(solid);
            (surface, carving.Target) = (kit.Add(wall), wall);
        });
        thread.Start();
        thread.Join();
        Collect();
        Expect.Equal(kit.Progress(surface), 0);
        thread = new Thread(() => kit.Destroy(surface));
        thread.Start();
        thread.Join();
        Collect();
        Expect.That(!carving.IsAlive, "the kit has let it go");
    }

    public static void UpdatingManyGivesWhatUpdatingEachDoes()
    {
        using Solid solid = Shapes.Wall();
        using var workers = new Workers(2);
        Carving Cut(int x, Workers? own)
        {
            var wall = new Carving(solid, workers: own);
            wall.Slice(new Blade(new Vector3(x, 0, 0), Vector3.UnitX));
            return wall;
        }
        Carving[] all = { Cut(1, null), Cut(2, workers), Cut(3, workers) };
        var updates = new CarvingUpdate[3];
        Carving.UpdateAll(all, updates, crumbVolume: 30);
        for (int i = 0; i < 3; ++i)
        {
            using Carving alone = Cut(i + 1, null);
            Expect.Equal(updates[i].ChangedTiles.Listed(), alone.Update().ChangedTiles.Listed());
            Expect.Equal((all[i].Hash, updates[i].GetDebris(0).IsCrumb), (alone.Hash, i == 2));
            Expect.Near(updates[i].GetDebris(0).Volume, 8 * (5 - i), 0.05);
        }

        Expect.Fails(() => Carving.UpdateAll(all, new CarvingUpdate[2]), ErrorCode.InvalidArgument, "updates");
        Expect.Throws<ArgumentNullException>(() => Carving.UpdateAll(new[] { all[0], null! }));
        all[2].Dispose();
        Expect.Throws<ObjectDisposedException>(() => Carving.UpdateAll(all));
        Expect.Equal(updates[0].Submeshes.Listed(), "0");
        Expect.Fails(() => Carving.UpdateAll(new[] { all[1], all[1] }), ErrorCode.InvalidArgument, "carving");
        Carving.UpdateAll(default);
        Carving.UpdateAll(all.AsSpan(0, 2));
        Expect.Throws<InvalidOperationException>(() => updates[0].GetDebris(0));
        foreach (Carving wall in all) wall.Dispose();
        Expect.Throws<ObjectDisposedException>(() => _ = all[0].Volume);
    }

    public static void AWoundBurnsWithANewPatternAndAdaptsToAnotherCell()
    {
        using Solid solid = Shapes.Wall(), finer = Shapes.Wall(new SolidOptions { Cell = 0.125 });
        using var wall = new Carving(solid);
        wall.Carve(Brush.Box(new Vector3(3, 0, 0), new Vector3(2)));
        wall.Update();
        using Carving adapted = Carving.Adapt(finer, wall.Save());
        Expect.Near(adapted.Volume, 92, 0.2);
        Expect.Fails(() => Carving.Adapt(finer, new byte[99]), ErrorCode.BadData, "");

        wall.SetPattern(new Pattern { Sources = new[] { Source.Point(new Vector3(-6, 0, 0)) }, Spread = 50 }, true);
        wall.SetProgress(0.25);
        Expect.Near(wall.VolumeAfterUpdate(), 72 - 4, 1);
        Expect.That(!wall.Contains(new Vector3(-5, 0, 0)) && wall.Contains(Vector3.Zero), "it burns from the source");
        Expect.Fails(() => wall.SetPattern(null), ErrorCode.WrongState, "progress");
    }

    private static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
