// What changes a carving. Each edit only records, and shows after the next update.
#nullable enable
using System;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    public sealed unsafe partial class Carving
    {
        private enum Verb
        {
            Carve,
            Heal,
            Shatter,
        }

        internal int EditCount { get; private set; }

        /// <summary>The share of the volume that the pattern takes, from 0 to 1.</summary>
        public void SetProgress(double progress)
        {
            mordant_error error;
            Check(Native.mordant_carving_set_progress(this, progress, &error), &error);
        }

        /// <summary>Keeps the damage. Fails unless the progress is 0, and was at the last update.</summary>
        public void SetPattern(Pattern? pattern, bool throughMaterial = false)
        {
            using var arena = new Arena();
            mordant_error error;
            Check(Native.mordant_carving_set_pattern(this, Pattern.ToNative(pattern, arena), throughMaterial ? 1u : 0u,
                &error), &error);
        }

        public void Carve(in Brush brush) => Edit(Verb.Carve, brush, default);

        /// <summary>The same with a brush of any shape, and for only some of the mesh.</summary>
        public void Carve(BrushView brush, Only only = default) => Edit(Verb.Carve, brush, only);

        /// <summary>Puts back what brushes took, and what fell. It does not undo progress.</summary>
        public void Heal(in Brush brush) => Edit(Verb.Heal, brush, default);

        /// <summary>The same with a brush of any shape, and for only some of the mesh.</summary>
        public void Heal(BrushView brush, Only only = default) => Edit(Verb.Heal, brush, only);

        /// <summary>What the brush covers leaves as about so many pieces, up to 256.</summary>
        public void Shatter(BrushView brush, int shards, Only only = default) =>
            Edit(Verb.Shatter, brush, only, Unsigned(shards, "shards"));

        /// <summary>Takes no material. What it severs leaves, and with no anchors the largest piece stays.</summary>
        public void Slice(in Blade blade, Only only = default) => Slice(blade, only, null, null);

        /// <summary>On a character as it stands: the brush is where the pose's matrices lead.</summary>
        public PosedEdit Carve(BrushView brush, SolidPose pose, Only only = default) =>
            EditPosed(Verb.Carve, brush, pose, only);

        /// <inheritdoc cref="Carve(BrushView, SolidPose, Only)"/>
        public PosedEdit Heal(BrushView brush, SolidPose pose, Only only = default) =>
            EditPosed(Verb.Heal, brush, pose, only);

        /// <inheritdoc cref="Carve(BrushView, SolidPose, Only)"/>
        public PosedEdit Shatter(BrushView brush, int shards, SolidPose pose, Only only = default) =>
            EditPosed(Verb.Shatter, brush, pose, only, Unsigned(shards, "shards"));

        /// <summary>On a character as it stands: the blade is where the pose's matrices lead.</summary>
        public PosedEdit Slice(in Blade blade, SolidPose pose, Only only = default)
        {
            using var skin = new Hold(pose.Skin?.Owner);
            mordant_edit edit;
            fixed (Affine* matrices = &Spans.First(pose.Matrices))
            {
                mordant_solid_pose now = pose.ToNative(matrices);
                Slice(blade, only, &now, &edit);
            }
            ++EditCount;
            return new PosedEdit(this, edit);
        }

        /// <summary>Takes a peer's <see cref="PosedEdit.Bytes"/>, with no pose or skin. Trusts none of them.</summary>
        public void Apply(ReadOnlySpan<byte> edit)
        {
            Workers.Lend(Workers);
            mordant_error error;
            fixed (byte* first = &Spans.First(edit))
            {
                Check(Native.mordant_carving_apply(this, first, (nuint)edit.Length, &error), &error);
            }
        }

        private PosedEdit EditPosed(Verb verb, BrushView brush, SolidPose pose, Only only, uint shards = 0)
        {
            using var skin = new Hold(pose.Skin?.Owner);
            mordant_edit edit;
            fixed (Affine* matrices = &Spans.First(pose.Matrices))
            {
                mordant_solid_pose now = pose.ToNative(matrices);
                Edit(verb, brush, only, shards, &now, &edit);
            }
            ++EditCount;
            return new PosedEdit(this, edit);
        }

        private void Edit(Verb verb, BrushView brush, Only only, uint shards = 0, mordant_solid_pose* pose = null,
            mordant_edit* edit = null)
        {
            Workers.Lend(Workers);
            mordant_error error;
            fixed (BrushPlane* planes = &Spans.First(brush.Planes))
            fixed (int* parts = &Spans.First(only.Parts), submeshes = &Spans.First(only.Submeshes))
            {
                mordant_brush given = brush.ToNative(planes, only.ToNative(parts, submeshes));
                Check((verb, pose != null) switch
                {
                    (Verb.Carve, false) => Native.mordant_carving_carve(this, &given, &error),
                    (Verb.Carve, true) => Native.mordant_carving_carve_posed(this, &given, pose, edit, &error),
                    (Verb.Heal, false) => Native.mordant_carving_heal(this, &given, &error),
                    (Verb.Heal, true) => Native.mordant_carving_heal_posed(this, &given, pose, edit, &error),
                    (_, false) => Native.mordant_carving_shatter(this, &given, shards, &error),
                    (_, true) => Native.mordant_carving_shatter_posed(this, &given, shards, pose, edit, &error),
                }, &error);
            }
        }

        private void Slice(in Blade blade, Only only, mordant_solid_pose* pose, mordant_edit* edit)
        {
            Workers.Lend(Workers);
            mordant_error error;
            fixed (int* parts = &Spans.First(only.Parts), submeshes = &Spans.First(only.Submeshes))
            {
                mordant_blade given = blade.ToNative(only.ToNative(parts, submeshes));
                Check(pose == null
                    ? Native.mordant_carving_slice(this, &given, &error)
                    : Native.mordant_carving_slice_posed(this, &given, pose, edit, &error), &error);
            }
        }
    }
}
