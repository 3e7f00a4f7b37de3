import { Catalog, readRanges, type Slots } from "./catalog.js";
import { integer, real } from "./error.js";
import { addressOf, Handle } from "./handle.js";
import { withArena } from "./memory.js";
import type { DrawRange } from "./mesh.js";
import { c } from "./native.js";
import * as header from "./header.js";

/** The faces that went or came back. Pass it to the catalog for their numbers, centroids and normals. */
export interface Change extends Slots {
  isKnit: boolean;
}

/** One eroding instance of a catalog. */
export class Surface extends Handle {
  /** It starts whole, and keeps the catalog's data alive. */
  static create(catalog: Catalog): Surface {
    const address = withArena((arena) => arena.create(c().mordant_surface_create, addressOf(catalog, Catalog), 0));
    return new Surface(address, () => {
      c().mordant_surface_destroy(address);
    });
  }

  /** From 0, whole, to 1, gone. */
  setProgress(progress: number): Change {
    return this.#move(c().mordant_surface_set_progress, real(progress, "progress"));
  }

  /** Sets a progress at which exactly `count` faces are gone. */
  setGoneCount(count: number): Change {
    return this.#move(c().mordant_surface_set_gone_count, integer(count, "count"));
  }

  /** Moves to another catalog in which the same faces are gone, such as a hit's. Upload its indices. */
  setCatalog(catalog: Catalog): void {
    withArena((arena) => {
      arena.call(c().mordant_surface_set_catalog, this.address, addressOf(catalog, Catalog));
    });
  }

  get progress(): number {
    return c().mordant_surface_progress(this.address);
  }

  get goneCount(): number {
    return c().mordant_surface_gone_count(this.address);
  }

  /** Until a face is gone, draw the mesh's own indices, which suit the vertex cache. */
  get isWhole(): boolean {
    return c().mordant_surface_is_whole(this.address) !== 0;
  }

  isPresent(face: number): boolean {
    return c().mordant_surface_is_present(this.address, integer(face, "face")) !== 0;
  }

  /** What to draw from the catalog's indices: every present face, once. */
  drawRanges(): DrawRange[] {
    return readRanges(c().mordant_surface_catalog(this.address), (out, room) =>
      c().mordant_surface_draw_ranges(this.address, out, room),
    );
  }

  /** The present faces that the next `width` of progress takes, to draw again with a glow. */
  edgeRanges(width: number): DrawRange[] {
    return readRanges(c().mordant_surface_catalog(this.address), (out, room) =>
      c().mordant_surface_edge_ranges(this.address, real(width, "width"), out, room),
    );
  }

  #move(set: (...args: number[]) => number, value: number): Change {
    return withArena((arena) => {
      const out = arena.bytes(header.change.size);
      arena.call(set, this.address, value, out);
      const change = header.change.read(out);
      return { ...change, isKnit: change.isKnit !== 0 };
    });
  }
}
