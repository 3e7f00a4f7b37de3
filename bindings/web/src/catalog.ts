import { choice, integer, MordantError } from "./error.js";
import { Handle } from "./handle.js";
import { copyOut, withArena } from "./memory.js";
import { type DrawRange, type Mesh, writeMesh } from "./mesh.js";
import { c } from "./native.js";
import { type Pattern, type Source, writePattern, writeSources } from "./pattern.js";
import * as header from "./header.js";

const paces = ["faces", "area"] as const;
const layouts = ["sorted", "banded", "stepped"] as const;

export interface CatalogOptions {
  /** For each face, a score in place of the pattern's. */
  scores?: ArrayLike<number>;
  /** For each face, an amount added to its score. Infinity never erodes. */
  resistance?: ArrayLike<number>;
  /** The numbers of the faces that hold the mesh up. What is cut off from them goes at once, as a piece. */
  anchors?: ArrayLike<number>;
  /** With anchors, vertices this close count as one position. */
  contactDistance?: number;
  /** What progress is a share of. By default, faces. */
  pace?: (typeof paces)[number];
  /** How the index buffer is arranged. By default, sorted. */
  layout?: (typeof layouts)[number];
  /** Under half the memory, with no centroids, normals or hits. */
  lean?: boolean;
}

/** A run of places in a catalog's order. */
export interface Slots {
  firstSlot: number;
  count: number;
}

/** Connected faces that are cut off from the anchors, and go together. */
export interface Piece extends Slots {
  centre: number[];
  area: number;
}

/** @internal `write` fills as many ranges as there is room for, and returns how many there are. */
export function readRanges(catalog: number, write: (out: number, room: number) => number): DrawRange[] {
  return withArena((arena) => {
    const room = 2 * c().mordant_catalog_submesh_count(catalog);
    const out = arena.bytes(room * header.drawRange.size);
    return header.drawRange.readArray(out, write(out, room));
  });
}

/** A mesh's faces in the order in which they erode. It never changes, and any number of surfaces may share it. */
export class Catalog extends Handle {
  static #own(address: number): Catalog {
    return new Catalog(address, () => {
      c().mordant_catalog_release(address);
    });
  }

  static build(mesh: Mesh, pattern: Pattern = {}, options: CatalogOptions = {}): Catalog {
    return withArena((arena) => {
      const { scores, resistance, anchors, pace = "faces", layout = "sorted" } = options;
      const given = arena.struct(header.catalogOptions, {
        scores: arena.array(Float64Array, scores, "scores"),
        scoreCount: scores?.length,
        resistance: arena.array(Float32Array, resistance, "resistance"),
        resistanceCount: resistance?.length,
        anchors: arena.array(Uint32Array, anchors, "anchors"),
        anchorCount: anchors?.length,
        pace: choice(paces, pace, "pace"),
        layout: choice(layouts, layout, "layout"),
        lean: options.lean ? 1 : 0,
        contactDistance: options.contactDistance,
      });
      return Catalog.#own(
        arena.create(c().mordant_catalog_build, writeMesh(arena, mesh), writePattern(arena, pattern), given, 0),
      );
    });
  }

  /** Trusts none of `bytes`. Given a mesh, it refuses a catalog whose indices and submeshes are not that mesh's. */
  static load(bytes: Uint8Array | ArrayBuffer, mesh?: Mesh): Catalog {
    return withArena((arena) => {
      const file = arena.file(bytes);
      return Catalog.#own(arena.create(c().mordant_catalog_load, ...file, mesh ? writeMesh(arena, mesh) : 0, 0));
    });
  }

  /** The bytes are the same on every platform, and every later release loads them. */
  save(): Uint8Array<ArrayBuffer> {
    return withArena((arena) => {
      const size = c().mordant_catalog_saved_size(this.address);
      const out = arena.bytes(size);
      arena.call(c().mordant_catalog_save, this.address, out, size, 0);
      return copyOut(Uint8Array, out, size);
    });
  }

  /** A catalog whose first `goneCount` slots are this one's, and whose other faces erode outward from the impacts. */
  hit(goneCount: number, impacts: readonly Source[], options: { spread?: number } = {}): Catalog {
    return withArena((arena) => {
      const [sources, given] = [writeSources(arena, impacts), arena.struct(header.hitOptions, options)];
      const gone = integer(goneCount, "goneCount");
      return Catalog.#own(arena.create(c().mordant_catalog_hit, this.address, gone, sources, impacts.length, given, 0));
    });
  }

  get faceCount(): number {
    return c().mordant_catalog_face_count(this.address);
  }

  /** The progress above which a face is gone: infinite if it never erodes, and NaN if there is no such face. */
  rank(face: number): number {
    return c().mordant_catalog_rank(this.address, integer(face, "face"));
  }

  /** The index buffer that draw ranges point into. Upload it once. */
  indices(): Uint32Array {
    return withArena((arena) => {
      const count = c().mordant_catalog_index_count(this.address) >>> 0;
      const out = arena.bytes(4 * count);
      arena.call(c().mordant_catalog_write_indices, this.address, out, count, 4);
      return copyOut(Uint32Array, out, count);
    });
  }

  /** The face's number in each of `slots`, such as a change's, or in every slot. */
  faces(slots?: Slots): Uint32Array {
    const { firstSlot, count } = this.#checked(slots);
    return copyOut(Uint32Array, c().mordant_catalog_faces(this.address) + 4 * firstSlot, count);
  }

  /** Three floats for each slot, in mesh space. Empty for a lean catalog. */
  centroids(slots?: Slots): Float32Array {
    return this.#points(c().mordant_catalog_centroids(this.address), slots);
  }

  /** Three floats for each slot, in mesh space. Empty for a lean catalog. */
  normals(slots?: Slots): Float32Array {
    return this.#points(c().mordant_catalog_normals(this.address), slots);
  }

  /** Empty without anchors. */
  pieces(slots?: Slots): Piece[] {
    return withArena((arena) => {
      const change = arena.struct(header.change, this.#checked(slots));
      return header.piece
        .readArray(...arena.lent((out) => c().mordant_catalog_pieces(this.address, change, out)))
        .map(({ faceCount, ...rest }) => ({ ...rest, count: faceCount }));
    });
  }

  /** What draws the faces in these slots, gone or not. */
  drawRanges(slots?: Slots): DrawRange[] {
    const { firstSlot, count } = this.#checked(slots);
    return readRanges(this.address, (out, room) =>
      c().mordant_catalog_draw_ranges(this.address, firstSlot, count, out, room),
    );
  }

  #checked(slots: Slots = { firstSlot: 0, count: this.faceCount }): Slots {
    const [firstSlot, count] = [integer(slots.firstSlot, "firstSlot"), integer(slots.count, "count")];
    if (firstSlot + count <= this.faceCount) return { firstSlot, count };
    throw new MordantError(
      "index_out_of_range",
      `${count} slots from ${firstSlot} go past the ${this.faceCount} faces`,
    );
  }

  #points(column: number, slots?: Slots): Float32Array {
    const { firstSlot, count } = this.#checked(slots);
    return column === 0 ? new Float32Array() : copyOut(Float32Array, column + 12 * firstSlot, 3 * count);
  }
}
