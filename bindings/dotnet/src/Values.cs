// The structs that users share with C as they are.
using System.Numerics;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>An affine map: where the three axes go, and then the translation.</summary>
    public struct Affine
    {
        public Vector3 X;
        public Vector3 Y;
        public Vector3 Z;
        public Vector3 Translation;

        public Affine(Vector3 x, Vector3 y, Vector3 z, Vector3 translation) =>
            (X, Y, Z, Translation) = (x, y, z, translation);

        public Affine(Matrix4x4 m) : this(
            new Vector3(m.M11, m.M12, m.M13), new Vector3(m.M21, m.M22, m.M23), new Vector3(m.M31, m.M32, m.M33),
            m.Translation)
        {
        }

        public static Affine Identity => new Affine(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, Vector3.Zero);
    }

    public struct IndexRange
    {
        public int FirstIndex;
        public int IndexCount;
    }

    /// <summary>One indexed draw, with the material of a submesh. Never empty.</summary>
    public struct DrawRange
    {
        public int FirstIndex;
        public int IndexCount;
        public int Submesh;
        public int BaseVertex;
    }

    /// <summary>The faces that went or came back: a run of slots, by which to slice a catalog's columns.</summary>
    public struct Change
    {
        public int FirstSlot;
        public int Count;
#pragma warning disable CS0649 // C fills it.
        private readonly uint _isKnit;
#pragma warning restore CS0649

        public bool IsKnit => _isKnit != 0;
    }

    /// <summary>Connected faces that are cut off from the anchors, and go together.</summary>
    public struct Piece
    {
        public int FirstSlot;
        public int FaceCount;
        public Vector3 Centre;
        public float Area;
    }

    public struct Corners
    {
        public int A;
        public int B;
        public int C;
    }

    /// <summary>A vertex that refining made, as a blend of three of the source's.</summary>
    public struct NewVertex
    {
        public int Vertex;
        public Corners Parents;
        public Vector3 Weights;
    }

    /// <summary>The place on the source mesh from which a carved vertex takes its attributes.</summary>
    public struct VertexOrigin
    {
        public int Submesh;
        public Corners Parents;
        public Vector3 Weights;
    }

    /// <summary>Where a tile's vertices go in the vertex buffer of a batch.</summary>
    public struct Placement
    {
        public int Tile;
        public int FirstVertex;
    }

    public enum PartKind
    {
        Solid = Native.PART_SOLID,
        Cavity = Native.PART_CAVITY,
        Sheet = Native.PART_SHEET,
    }

    /// <summary>Overrules what a solid would make of the part that holds a face.</summary>
    public struct PartChoice
    {
        public int Face;
        public PartKind Kind;
    }

    /// <summary>Names a surface of one kit. It is safe to use after that surface is destroyed.</summary>
    public enum SurfaceId : ulong
    {
        None,
    }

    public struct StepEvent
    {
        public SurfaceId Surface;
        public Change Change;
#pragma warning disable CS0649 // C fills it.
        private readonly uint _isDone;
#pragma warning restore CS0649

        /// <summary>Whether its play ended.</summary>
        public bool IsDone => _isDone != 0;
    }
}
