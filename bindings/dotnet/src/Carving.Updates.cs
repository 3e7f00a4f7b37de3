// Turns edits into triangles, for one carving or for many.
#nullable enable
using System;
using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    public sealed unsafe partial class Carving
    {
        /// <summary>
        /// Drops what has come loose, and rebuilds the tiles that the edits touched. Debris of less than
        /// <paramref name="crumbVolume"/> has no triangles, and the rest is as it stands in <paramref name="pose"/>. It
        /// ends the life of the carving's tiles, batch and last update.
        /// </summary>
        public CarvingUpdate Update(double crumbVolume = 0, int maxEmbers = 0, SolidPose pose = default)
        {
            using var skin = new Hold(pose.Skin?.Owner);
            mordant_update_options options = UpdateOptions(crumbVolume, maxEmbers);
            var update = new mordant_update { struct_size = (nuint)sizeof(mordant_update) };
            Workers.Lend(Workers);
            mordant_error error;
            ++Version;
            fixed (Affine* matrices = &Spans.First(pose.Matrices))
            {
                mordant_solid_pose now = pose.ToNative(matrices);
                Check(Native.mordant_carving_update_posed(this, &options, &now, &update, &error), &error);
            }
            Weigh(Memory);
            return new CarvingUpdate(this, update);
        }

        /// <summary>
        /// Updates carvings of any solids, with the same results as one by one, and fills <paramref name="updates"/>
        /// unless that is empty. Give them the same workers, which small edits then keep busy together. If memory runs
        /// out, the first few may have their updates, and the rest keep their edits.
        /// </summary>
        public static void UpdateAll(ReadOnlySpan<Carving> carvings, Span<CarvingUpdate> updates = default,
            double crumbVolume = 0, int maxEmbers = 0)
        {
            if (!updates.IsEmpty) Spans.CheckLength(carvings.Length, updates.Length, nameof(updates));
            mordant_update_options options = UpdateOptions(crumbVolume, maxEmbers);
            Span<Carving> all = Spans.Each(carvings);
            using var held = new HoldAll<Carving>(all);
            using var room = new Scratch<mordant_update>(all.Length);
            Workers? workers = null;
            for (int i = 0; i < all.Length; ++i)
            {
                room.First[i] = new mordant_update { struct_size = (nuint)sizeof(mordant_update) };
                workers ??= all[i].Workers;
                ++all[i].Version;
            }
            Workers.Lend(workers);
            mordant_error error;
            int status = Native.mordant_carving_update_all(held.First, (nuint)all.Length, &options, room.First, &error);
            foreach (Carving carving in all) carving.Weigh(carving.Memory);
            for (int i = 0; i < updates.Length; ++i) updates[i] = new CarvingUpdate(all[i], room.First[i]);
            Check(status, &error);
        }

        private static mordant_update_options UpdateOptions(double crumbVolume, int maxEmbers) =>
            new mordant_update_options
            {
                struct_size = (nuint)sizeof(mordant_update_options),
                crumb_volume = crumbVolume,
                max_embers = Unsigned(maxEmbers, "maxEmbers"),
            };
    }
}
