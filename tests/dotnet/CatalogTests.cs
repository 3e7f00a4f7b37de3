using System.Linq;
using System.Numerics;
using Mordant;

internal static class CatalogTests
{
    public static void SurfacesAreSetTogetherOrByAKit()
    {
        using Catalog catalog = Catalog.Build(Shapes.Cubes());
        using Surface first = new Surface(catalog), second = new Surface(catalog);
        var changes = new Change[2];
        Surface.SetProgressAll(new[] { first, second }, new[] { 0.25, 0.5 }, changes);
        Expect.Equal((changes[0].Count, changes[1].Count, second.GoneCount), (9, 18, 18));
        Expect.Fails(() => Surface.SetProgressAll(new[] { first }, new double[2]), ErrorCode.InvalidArgument, "length");
        using Catalog shared = first.ShareCatalog();
        using var kit = new Kit();
        SurfaceId added = kit.Add(shared);
        Expect.Equal((kit.SetGoneCount(added, 7).Count, kit.GoneCount(added)), (7, 7));
    }

    public static void ColumnsAndRanksAgreeWithTheMesh()
    {
        using BoxMesh box = BoxMesh.Make(new Vector3(3), 2, 2, 2);
        var pattern = new Pattern { Seed = 5, Bias = new Vector3(0.1f, 0.2f, 0.3f) };
        using Catalog catalog = Catalog.Build(box.View, pattern);
        int[] faces = catalog.Faces.ToArray(), indices = box.Indices.ToArray();
        Expect.Equal(catalog.Triangles.Each()[5].C, indices[3 * faces[5] + 2]);
        double[] ordered = new double[faces.Length];
        pattern.Order(catalog.Centroids, ordered);
        Expect.That(ordered.SequenceEqual(faces.Select(catalog.Rank)), "points are ranked as faces are");
        var primitives = new float[catalog.IndexCount / 3];
        catalog.WritePrimitiveRanks(primitives);
        Expect.That(primitives.OrderBy(rank => rank).SequenceEqual(ordered.Select(rank => (float)rank)),
            "each triangle has its face's rank");
    }

    public static void NoiseIsTheSameInBulk()
    {
        var noise = new float[2];
        Pattern.Noise(new[] { 0.3, 7.1 }, new[] { 1.4, -2.2 }, new[] { 0.9, 5.5 }, noise);
        Expect.Equal((noise[0], noise[1]), (Pattern.Noise(0.3, 1.4, 0.9), Pattern.Noise(7.1, -2.2, 5.5)));
        Expect.Fails(() => Pattern.Noise(new double[2], new double[1], new double[2], noise),
            ErrorCode.InvalidArgument, "y has");
    }
}
