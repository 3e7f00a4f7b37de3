using System;
using System.Linq;
using System.Numerics;
using Mordant;

internal static class PoseTests
{
    // A quarter turn about y, which takes x to -z and z to x, and then 10 up.
    private static readonly Affine[] s_turned =
        { new Affine(-Vector3.UnitZ, Vector3.UnitY, Vector3.UnitX, new Vector3(0, 10, 0)) };

    public static void PeersThatApplyEachKindOfEditHaveTheSameHash()
    {
        using Solid solid = Shapes.Wall();
        using Carving body = new Carving(solid), peer = new Carving(solid);
        using Skin skin = Skin.Rigid(0);
        var pose = new SolidPose(skin, s_turned);
        void Leaves(PosedEdit edit, double volume)
        {
            body.Update();
            peer.Apply(edit.Bytes);
            Expect.Near(peer.VolumeAfterUpdate(), volume, 0.2);
            Expect.Equal(peer.Hash, body.Hash);
        }
        var middle = new Vector3(0, 10, 0);
        Leaves(body.Carve(Brush.Box(middle, new Vector3(5, 2, 3)), pose), 96 - 2 * 3);
        Leaves(body.Heal(new Brush(middle, 4), pose), 96);
        Leaves(body.Shatter(Brush.Box(middle, new Vector3(5, 2, 2)), 3, pose), 96 - 2 * 2);
        Leaves(body.Slice(new Blade(new Vector3(0, 0, -4), Vector3.UnitZ), pose), 92 - 2 * 8);
        Expect.That(!peer.Contains(new Vector3(5, 0, 0)), "the end that the pose has at -z is gone");
        Expect.Fails(() => peer.Apply(new byte[64]), ErrorCode.BadData, "edit");
    }

    public static void AnEditsBytesLastUntilTheNext()
    {
        using Solid solid = Shapes.Wall();
        var body = new Carving(solid);
        Skin skin = Skin.Rigid(0);
        PosedEdit Shoot(float radius) =>
            body.Carve(new Brush(new Vector3(0, 10, 0), radius), new SolidPose(skin, s_turned));
        PosedEdit first = Shoot(1);
        byte[] bytes = first.Bytes.ToArray();
        Expect.Throws<MordantException>(() => Shoot(-1));
        Expect.That(bytes.Length > 0 && first.Bytes.ToArray().SequenceEqual(bytes), "a failed edit leaves the last");
        PosedEdit second = Shoot(2);
        Expect.Throws<InvalidOperationException>(() => _ = first.Bytes.Length);
        skin.Dispose();
        Expect.Throws<ObjectDisposedException>(() => Shoot(1));
        body.Dispose();
        Expect.Throws<ObjectDisposedException>(() => _ = second.Bytes.Length);
    }

    public static void PosedDebrisIsWrittenWithItsNormalsTurned()
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(12, 8, 1));
        using Solid solid = Solid.Build(box.View);
        using var body = new Carving(solid);
        using Skin skin = Skin.Rigid(0);
        var pose = new SolidPose(skin, s_turned);
        body.Slice(new Blade(new Vector3(0, 0, -4), Vector3.UnitZ), pose);
        Debris piece = body.Update(pose: pose).Pieces().Single();
        Expect.Near(Vector3.Distance(piece.Centre, new Vector3(0, 10, -5)), 0, 0.02);
        Vector3[] at = piece.Whole.Vertices.Written<Vector3>(new VertexLayout().Position(0));
        Vector3[] normals = piece.Whole.Vertices.Written<Vector3>(new VertexLayout().Normal(0, box.Normals));
        Expect.Near(Shapes.Volume(at, piece.Whole.Indices), 16, 0.2);
        int[] ends = Enumerable.Range(0, at.Length).Where(i => normals[i].Z < -0.99).ToArray();
        Expect.That(ends.Length >= 4 && ends.All(i => Math.Abs(at[i].Z + 6) < 1e-4), "its far end faces -z");
        Expect.Fails(() => piece.Whole.Vertices.WritePosed(default, at), ErrorCode.WrongState, "pose already");
        using RigidShape rest = body.ToRigidShape(pose);
        Expect.Near(Vector3.Distance(rest.Centre, new Vector3(0, 10, 1)), 0, 0.02);
    }

    public static void EachSubmeshFollowsItsOwnSkin()
    {
        using Solid solid = Shapes.CubeSolid();
        using var cubes = new Carving(solid);
        Skin still = Skin.Rigid(0);
        var lifted = new Skin(Enumerable.Repeat((ushort)1, 24).ToArray(), Enumerable.Repeat(1f, 24).ToArray(), 1);
        using Skin skin = Skin.BySubmesh(still, lifted, still);
        still.Dispose();
        lifted.Dispose();
        var pose = new SolidPose(skin, new[] { Affine.Identity, Shapes.Moved(0, 10, 0) });
        Expect.Equal(cubes.Raycast(new Vector3(-9, 10.1f, 0), Vector3.UnitX, pose: pose)!.Value.Submesh, 1);
        Expect.Equal(cubes.Raycast(new Vector3(2, 0.1f, 0), Vector3.UnitX, pose: pose)!.Value.Submesh, 2);
        using CarvedMesh mesh = cubes.ToMesh();
        // A weight, and then a joint.
        long[] written = mesh.Whole.Vertices.Written<long>(new VertexLayout().Joints(4, 0, skin, 1));
        Expect.That(written.Select(bits => bits >> 32)
            .SequenceEqual(mesh.Whole.Vertices.Origins.ToArray().Select(origin => origin.Submesh % 2L)),
            "only the middle one has joint 1");
        Expect.Throws<ObjectDisposedException>(() => Skin.BySubmesh(still));
        Expect.Fails(() => Skin.BySubmesh(skin), ErrorCode.InvalidArgument, "set of 3");
        Expect.Fails(() => Skin.BySubmesh(), ErrorCode.InvalidArgument, "skins");
    }

    public static void AFaceIsWhereThePoseHasIt()
    {
        using var poser = new FacePoser(
            MeshView.Unindexed<Vector3>(new[] { Vector3.Zero, 3 * Vector3.UnitX, 3 * Vector3.UnitY }));
        using var skin = new Skin(new ushort[3], new[] { 1f, 1f, 1f }, 1);
        Expect.Equal(poser.Pose(0, skin, s_turned), (new Vector3(0, 11, -1), Vector3.UnitX));
        Expect.Fails(() => poser.Pose(1, skin, s_turned), ErrorCode.IndexOutOfRange, "face");
    }
}
