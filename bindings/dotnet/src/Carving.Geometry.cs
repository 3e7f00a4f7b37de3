// What a carving gives to draw and to collide with, as of its last update.
#nullable enable
using System;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    public sealed unsafe partial class Carving
    {
        internal int BatchCount { get; private set; }

        /// <summary>
        /// Whether one submesh is whole, so that you may draw it yourself in place of its group's batch. True again
        /// once its damage is healed.
        /// </summary>
        public bool DrawsSourceOf(int submesh) => Native.mordant_carving_draws_source_submesh(this, (uint)submesh) != 0;

        public Tile GetTile(int number)
        {
            mordant_tile tile = Tile.Blank;
            mordant_error error;
            Check(Native.mordant_carving_tile(this, Unsigned(number, "number"), &tile, &error), &error);
            return new Tile(new Lease(this), tile);
        }

        /// <summary>Lays the tiles out for one draw to a material. It ends the life of the last batch.</summary>
        public Batch NextBatch()
        {
            var batch = new mordant_batch { struct_size = (nuint)sizeof(mordant_batch) };
            mordant_error error;
            ++BatchCount;
            Check(Native.mordant_carving_batch(this, &batch, &error), &error);
            return new Batch(this, batch);
        }

        /// <summary>
        /// The same for the submeshes of one object, with the caps that are nearest to them. It is in the space of the
        /// first, before its transform. Name a group by the same list each time.
        /// </summary>
        public Batch NextBatch(ReadOnlySpan<int> submeshes)
        {
            var batch = new mordant_batch { struct_size = (nuint)sizeof(mordant_batch) };
            mordant_error error;
            ++BatchCount;
            fixed (int* first = &Spans.First(submeshes))
            {
                Check(Native.mordant_carving_batch_group(this, (uint*)first, (nuint)submeshes.Length, &batch, &error),
                    &error);
            }
            return new Batch(this, batch);
        }

        /// <summary>The same for an object of one submesh.</summary>
        public Batch NextBatch(int submesh) => NextBatch(new ReadOnlySpan<int>(&submesh, 1));

        /// <summary>A tile's triangles for physics. Any number of threads may ask at once.</summary>
        public TileCollider MakeCollider(int tile)
        {
            var mesh = new mordant_mesh { struct_size = (nuint)sizeof(mordant_mesh) };
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_carving_collider(this, Unsigned(tile, "tile"), &made, &mesh, &error), &error);
            return new TileCollider(made, mesh);
        }

        /// <summary>All that is left, as a rigid body.</summary>
        public RigidShape ToRigidShape(SolidPose pose = default)
        {
            using var skin = new Hold(pose.Skin?.Owner);
            Workers.Lend(Workers);
            mordant_rigid_shape shape = RigidShape.Blank;
            mordant_error error;
            IntPtr made;
            fixed (Affine* matrices = &Spans.First(pose.Matrices))
            {
                mordant_solid_pose now = pose.ToNative(matrices);
                Check(Native.mordant_carving_rigid_shape(this, &now, &made, &shape, &error), &error);
            }
            return new RigidShape(made, shape);
        }

        /// <summary>All that is left, as one mesh.</summary>
        public CarvedMesh ToMesh()
        {
            mordant_tile whole = Tile.Blank;
            mordant_error error;
            IntPtr made;
            Check(Native.mordant_carving_to_mesh(this, &made, &whole, &error), &error);
            return new CarvedMesh(made, whole);
        }
    }
}
