#nullable enable
using System;
using System.Collections.Generic;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>A native copy of a mesh's joints and weights, for poses and for carved vertices.</summary>
    public sealed unsafe class Skin : IDisposable
    {
        /// <summary>
        /// Each vertex has <paramref name="influences"/> of each, from 1 to 8. One with no weight follows
        /// <paramref name="rigidJoint"/>.
        /// </summary>
        public Skin(ReadOnlySpan<ushort> joints, ReadOnlySpan<float> weights, int influences = 4, ushort rigidJoint = 0)
        {
            Native = Owner.CopyOne(new mordant_skin
            {
                struct_size = (nuint)sizeof(mordant_skin),
                vertex_count = (nuint)VertexCount(joints.Length, weights.Length, influences),
                joints = Owner.Copy(joints),
                weights = Owner.Copy(weights),
                influences = (uint)influences,
                rigid_joint = rigidJoint,
            });
            Count = 1;
        }

        private Skin(Skin[] skins)
        {
            MordantException.CheckPositive(skins.Length, "the number of skins");
            var copies = new Dictionary<Skin, mordant_skin>();
            foreach (Skin skin in skins)
            {
                if (!copies.ContainsKey(skin)) copies[skin] = skin.CopyTo(Owner);
            }
            Native = Owner.Copy<mordant_skin>(Array.ConvertAll(skins, skin => copies[skin]));
            Count = (nuint)skins.Length;
        }

        internal Arena Owner { get; } = new Arena();
        internal mordant_skin* Native { get; }
        internal nuint Count { get; }

        /// <summary>For a part that follows one joint, such as a helmet.</summary>
        public static Skin Rigid(ushort joint) => new Skin(default, default, rigidJoint: joint);

        /// <summary>Copies one skin for each submesh, after which you may dispose of them.</summary>
        public static Skin BySubmesh(params Skin[] skins) => new Skin(skins);

        public void Dispose() => Owner.Dispose();

        internal static int VertexCount(int joints, int weights, int influences)
        {
            if (influences > 0 && joints == weights && joints % influences == 0) return joints / influences;
            throw MordantException.Invalid(
                $"{joints} joints and {weights} weights are not {influences} of each for every vertex");
        }

        internal mordant_skin Single() =>
            Count == 1 ? *Native : throw MordantException.Invalid($"a submesh takes one skin, not a set of {Count}");

        private mordant_skin CopyTo(Arena arena)
        {
            using var hold = new Hold(Owner);
            mordant_skin copy = Single();
            int values = (int)(copy.vertex_count * copy.influences);
            copy.joints = arena.Copy(new ReadOnlySpan<ushort>(copy.joints, values));
            copy.weights = arena.Copy(new ReadOnlySpan<float>(copy.weights, values));
            return copy;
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
            skin_count = Skin?.Count ?? 0,
            matrices = (float*)matrices,
            matrix_count = (nuint)Matrices.Length,
        };
    }
}
