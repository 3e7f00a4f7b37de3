import type { CarvedVertices, Channels } from "./channels.js";
import { integer, real } from "./error.js";
import { addressOf, Handle } from "./handle.js";
import * as header from "./header.js";
import { copyOut, withArena } from "./memory.js";
import type { DrawRange } from "./mesh.js";
import { c } from "./native.js";
import { type Pattern, writePattern } from "./pattern.js";
import { Solid } from "./solid.js";

export interface FlipbookOptions {
  /** From whole to gone: 48 by default, and up to 1,024. Time and memory follow them. */
  steps?: number;
  /** As a carving has it. */
  throughMaterial?: boolean;
}

/** A solid's progress, baked once. Upload its vertices and indices, and any number of objects can draw it. */
export class Flipbook extends Handle {
  readonly #channels: Channels;

  private constructor(address: number, channels: Channels) {
    super(address, channels.share(c().mordant_flipbook_release, address));
    this.#channels = channels;
  }

  static bake(solid: Solid, pattern: Pattern = {}, { steps, throughMaterial }: FlipbookOptions = {}): Flipbook {
    return withArena((arena) => {
      if (steps !== undefined) integer(steps, "steps", 1);
      const options = arena.struct(header.flipbookOptions, { steps, throughMaterial: throughMaterial ? 1 : 0 });
      const given = [addressOf(solid, Solid), writePattern(arena, pattern), options] as const;
      return new Flipbook(arena.create(c().mordant_flipbook_bake, ...given, 0), solid.channels);
    });
  }

  /** Refuses the bytes of a mesh with other faces or submeshes. The solid may have any cell. */
  static load(solid: Solid, bytes: Uint8Array | ArrayBuffer): Flipbook {
    return withArena((arena) => {
      const address = arena.create(c().mordant_flipbook_load, addressOf(solid, Solid), ...arena.file(bytes), 0);
      return new Flipbook(address, solid.channels);
    });
  }

  /** The bytes are the same on every platform, and every later release loads them. */
  save(): Uint8Array<ArrayBuffer> {
    return withArena((arena) => arena.saved(c().mordant_flipbook_save, this.address));
  }

  get steps(): number {
    return c().mordant_flipbook_steps(this.address);
  }

  /** Of all the steps. */
  vertices(): CarvedVertices {
    return withArena((arena) => {
      const out = arena.struct(header.vertices);
      c().mordant_flipbook_vertices(this.address, out);
      return this.#channels.readVertices(arena, header.vertices.read(out));
    });
  }

  indices(): Uint32Array {
    return withArena((arena) =>
      copyOut(Uint32Array, ...arena.lent((out) => c().mordant_flipbook_indices(this.address, out))),
    );
  }

  /** What to draw of those at the nearest step, in the order of the submeshes. */
  draws(progress: number): DrawRange[] {
    return withArena((arena) =>
      header.drawRange.readArray(
        ...arena.lent((out) => c().mordant_flipbook_draws(this.address, real(progress, "progress"), out)),
      ),
    );
  }
}
