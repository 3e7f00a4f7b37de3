// The meshes that tests share, and how they measure triangles.
using System;
using System.Linq;
using System.Numerics;
using Mordant;

internal static class Shapes
{
    public static (Vector3, Vector3) Foot => (new Vector3(-99), new Vector3(99, -4, 99));

    /// <summary>12 by 8 by 1, about the origin.</summary>
    public static Solid Wall(SolidOptions options = default, Workers? workers = null)
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(12, 8, 1));
        return Solid.Build(box.View, options, workers);
    }

    /// <summary>Three cubes with an edge of 2, at x = 0, 4 and 8. Each is a submesh and a part.</summary>
    public static MeshView Cubes()
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(2));
        MeshView row = MeshView.Of<Vector3, int>(box.Positions.ToArray(),
            Enumerable.Repeat(box.Indices.ToArray(), 3).SelectMany(own => own).ToArray());
        row.Submeshes = Enumerable.Range(0, 3)
            .Select(i => new Submesh { FirstIndex = 36 * i, IndexCount = 36, Transform = Moved(4 * i, 0, 0) })
            .ToArray();
        return row;
    }

    public static Solid CubeSolid(SolidOptions options = default)
    {
        options.Cell = 0.125;
        return Solid.Build(Cubes(), options);
    }

    public static Affine Moved(float x, float y, float z) => new Affine(Matrix4x4.CreateTranslation(x, y, z));

    public static double Volume(Tile tile) => Volume(tile.Vertices.Positions.ToArray(), tile.Indices);

    /// <summary>What the triangles enclose. Open ones add up to that of the whole.</summary>
    public static double Volume(Vector3[] at, ReadOnlySpan<int> indices)
    {
        Span<int> corners = indices.Each();
        double volume = 0;
        for (int i = 0; i < corners.Length; i += 3)
        {
            volume += Vector3.Dot(at[corners[i]], Vector3.Cross(at[corners[i + 1]], at[corners[i + 2]])) / 6.0;
        }
        return volume;
    }

    public static int[] Drawn(ReadOnlySpan<int> indices, ReadOnlySpan<DrawRange> draws)
    {
        int[] all = indices.ToArray();
        return draws.ToArray().SelectMany(draw =>
            all.Skip(draw.FirstIndex).Take(draw.IndexCount).Select(index => index + draw.BaseVertex)).ToArray();
    }

    public static T[] Written<T>(this CarvedVertices vertices, VertexLayout layout) where T : unmanaged
    {
        var written = new T[vertices.Count];
        using (layout) vertices.Write<T>(layout, written);
        return written;
    }

    public static double VolumeAfterUpdate(this Carving carving)
    {
        carving.Update();
        return carving.Volume;
    }

    public static Debris[] Pieces(this CarvingUpdate update) =>
        Enumerable.Range(0, update.DebrisCount).Select(update.GetDebris).ToArray();

    public static string Listed(this ReadOnlySpan<int> numbers) => string.Join(" ", numbers.ToArray());
}
