#nullable enable
using System;
using System.Numerics;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>A native copy of a mesh, that finds where a catalog's faces leave a moving character.</summary>
    public sealed unsafe class FacePoser : IDisposable
    {
        private readonly Arena _arena = new Arena();
        private readonly mordant_mesh* _mesh;

        public FacePoser(MeshView mesh) =>
            _mesh = _arena.CopyOne(mesh.ToNative(_arena.Copy(mesh.Vertices), _arena.Copy(mesh.Indices), _arena));

        /// <summary>
        /// The skin is that of the face's own vertices. The matrices replace its submesh's transform. Any thread.
        /// </summary>
        public (Vector3 Centroid, Vector3 Normal) Pose(int face, Skin skin, ReadOnlySpan<Affine> matrices)
        {
            using Hold mesh = new Hold(_arena), weights = new Hold(skin.Owner);
            mordant_skin own = skin.Single();
            Vector3 centroid, normal;
            mordant_error error;
            fixed (Affine* first = &Spans.First(matrices))
            {
                var pose = new mordant_pose
                {
                    struct_size = (nuint)sizeof(mordant_pose),
                    joints = own.joints,
                    weights = own.weights,
                    vertex_count = own.vertex_count,
                    matrices = (float*)first,
                    matrix_count = (uint)matrices.Length,
                    influences = own.influences,
                };
                Check(Native.mordant_pose_face(_mesh, Unsigned(face, "face"), &pose, &centroid, &normal, &error),
                    &error);
            }
            return (centroid, normal);
        }

        public void Dispose() => _arena.Dispose();
    }
}
