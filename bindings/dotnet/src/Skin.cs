#nullable enable
using System;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>A native copy of a mesh's joints and weights, for posed raycasts and for carved vertices.</summary>
    public sealed unsafe class Skin : IDisposable
    {
        /// <summary>Each vertex has <paramref name="influences"/> of each, from 1 to 8.</summary>
        public Skin(ReadOnlySpan<ushort> joints, ReadOnlySpan<float> weights, int influences = 4)
        {
            Native = Owner.CopyOne(new mordant_skin
            {
                struct_size = (nuint)sizeof(mordant_skin),
                vertex_count = (nuint)VertexCount(joints.Length, weights.Length, influences),
                joints = Owner.Copy(joints),
                weights = Owner.Copy(weights),
                influences = (uint)influences,
            });
        }

        internal Arena Owner { get; } = new Arena();
        internal mordant_skin* Native { get; }

        public void Dispose() => Owner.Dispose();

        internal static int VertexCount(int joints, int weights, int influences)
        {
            if (influences > 0 && joints == weights && joints % influences == 0) return joints / influences;
            throw MordantException.Invalid(
                $"{joints} joints and {weights} weights are not {influences} of each for every vertex");
        }
    }

    /// <summary>A character as it stands now. The default is at rest.</summary>
    public readonly unsafe ref struct SolidPose
    {
        /// <summary>Each matrix takes mesh space at rest to where its joint now has it.</summary>
        public SolidPose(Skin skin, ReadOnlySpan<Affine> matrices)
        {
            Skin = skin;
            Matrices = matrices;
        }

        public Skin? Skin { get; }
        public ReadOnlySpan<Affine> Matrices { get; }

        /// <summary>The pointer is its own matrices, pinned. Hold the skin open while you use the result.</summary>
        internal mordant_solid_pose ToNative(Affine* matrices) => new mordant_solid_pose
        {
            struct_size = (nuint)sizeof(mordant_solid_pose),
            skins = Skin == null ? null : Skin.Native,
            skin_count = Skin == null ? 0u : 1u,
            matrices = (float*)matrices,
            matrix_count = (nuint)Matrices.Length,
        };
    }
}
