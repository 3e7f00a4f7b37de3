import type { CarvedColumns, CarvedVertices, Channels, Tile } from "./channels.js";
import { integer, needed, real } from "./error.js";
import { addressOf, Handle } from "./handle.js";
import { type Arena, copyOut, withArena, wordAt } from "./memory.js";
import type { DrawRange, Vec3 } from "./mesh.js";
import { c } from "./native.js";
import { type Pattern, writePattern } from "./pattern.js";
import { Solid } from "./solid.js";
import * as structs from "./structs.js";

/** A capsule, or a ball if `to` is left out. */
export interface Brush<Point = Vec3> {
  from: Point;
  to?: Point;
  /** From two cells up it cuts true. Below one, it takes a cell if it touches the mesh. */
  radius: number;
  /** From 0 to 1. At 1, the default, it acts at once. Below that, each use goes this share of the way. */
  strength?: number;
  /** From 0, the default, to 1: the share of the radius by which the edge follows the pattern's noise. */
  roughness?: number;
}

export interface CarvingOptions {
  /** Measures the distance from the pattern's sources through the material, and not through the air. */
  throughMaterial?: boolean;
}

export interface UpdateOptions {
  /** Debris of less mass than this has no triangles and no hull. */
  crumbVolume?: number;
  /** The most embers to report. By default, none. */
  maxEmbers?: number;
}

/** A piece that lost its last connection to the anchors. It is in mesh space, where it stood in the update's pose. */
export interface Debris {
  /** Closed triangles. A crumb has none. */
  whole: Tile;
  volume: number;
  /** At a density of 1: the volume, with sheets counted as one cell thick. */
  mass: number;
  centre: number[];
  /** 3 × 3, about the centre, at a density of 1. */
  inertia: number[];
  /** Up to 128 points, for a convex collider. */
  hull: Float32Array;
}

export interface Update {
  /** The numbers of the tiles whose triangles changed. */
  tiles: Uint32Array;
  /** The submeshes that own any of those triangles, before or now. */
  submeshes: Uint32Array;
  debris: Debris[];
  /** Points spread evenly over the surface that has just gone, with the source face of each, and its area. */
  embers: CarvedVertices & { faces: Uint32Array; area: number };
}

/** What to change in a group's vertex buffer and index buffer. Triangles of no area fill their spare room. */
export interface Batch {
  /** The lengths that the two need. When either changes, everything is listed. */
  vertexCount: number;
  indexCount: number;
  /** New vertices, one stretch after another, and where each stretch goes. */
  vertices: CarvedColumns;
  placed: { firstVertex: number; count: number }[];
  dirty: { firstIndex: number; indices: Uint32Array }[];
  /** In the order of their submeshes. That of the caps is the solid's `insideSubmesh`. */
  draws: DrawRange[];
}

export interface SolidHit {
  /** In mesh space and at rest, whatever the pose, which is where brushes go. */
  position: number[];
  /** These two are in the pose. */
  normal: number[];
  distance: number;
  submesh: number;
}

/** For each joint of the skin, 12 numbers that take mesh space at rest to where it stands now. */
export type Pose = ArrayLike<number>;

/** One instance of a solid, with its own pattern, progress and damage. Edits only record; `update` makes the triangles. */
export class Carving extends Handle {
  readonly #channels: Channels;

  private constructor(address: number, channels: Channels) {
    super(address, Carving.#freeing(address, channels.retain()));
    this.#channels = channels;
  }

  static #freeing(address: number, channels: Channels): () => void {
    return () => {
      c().mordant_carving_destroy(address);
      channels.release();
    };
  }

  /** It keeps the solid's data alive. */
  static create(solid: Solid, pattern: Pattern = {}, options: CarvingOptions = {}): Carving {
    return withArena((arena) => {
      const given = arena.struct(structs.carvingOptions, { throughMaterial: options.throughMaterial ? 1 : 0 });
      const address = arena.create(
        c().mordant_carving_create,
        addressOf(solid, Solid),
        writePattern(arena, pattern),
        given,
        0,
      );
      return new Carving(address, solid.channels);
    });
  }

  /** A carving as `save` found it. Its first update lists every tile. Refuses the bytes of any other solid. */
  static load(solid: Solid, bytes: Uint8Array | ArrayBuffer): Carving {
    return withArena((arena) => {
      const file = arena.file(bytes);
      return new Carving(arena.create(c().mordant_carving_load, addressOf(solid, Solid), ...file, 0), solid.channels);
    });
  }

  /** Its pattern, progress and damage. The bytes are the same on every platform, and every later release loads them. */
  save(): Uint8Array<ArrayBuffer> {
    return withArena((arena) => {
      const size = arena.bytes(4);
      arena.call(c().mordant_carving_save, this.address, 0, 0, size);
      const out = arena.bytes(wordAt(size));
      arena.call(c().mordant_carving_save, this.address, out, wordAt(size), size);
      return copyOut(Uint8Array, out, wordAt(size));
    });
  }

  /** The share of the volume that the pattern takes, from 0 to 1. */
  setProgress(progress: number): void {
    withArena((arena) => {
      arena.call(c().mordant_carving_set_progress, this.address, real(progress, "progress"));
    });
  }

  get progress(): number {
    return c().mordant_carving_progress(this.address);
  }

  /** With a pose, the brush meets the mesh as it stands in that. */
  carve(brush: Brush, pose?: Pose): void {
    this.#apply(pose ? c().mordant_carving_carve_posed : c().mordant_carving_carve, brush, pose);
  }

  /** Puts back what brushes took, and what fell. It does not undo progress. */
  heal(brush: Brush, pose?: Pose): void {
    this.#apply(pose ? c().mordant_carving_heal_posed : c().mordant_carving_heal, brush, pose);
  }

  /** Drops what has come loose, and rebuilds the tiles that the edits touched. Call it once a frame. */
  update(options: UpdateOptions = {}, pose?: Pose): Update {
    return withArena((arena) => {
      const out = arena.struct(structs.update);
      const given = [arena.struct(structs.updateOptions, options), this.#channels.writePose(arena, pose)];
      arena.call(c().mordant_carving_update_posed, this.address, ...given, out);
      const { tiles, tileCount, debrisCount, embers, emberFaces, emberArea } = structs.update.read(out);
      const submeshes = arena.bytes(4);
      const submeshCount = c().mordant_carving_changed_submeshes(this.address, submeshes);
      return {
        tiles: copyOut(Uint32Array, tiles, tileCount),
        submeshes: copyOut(Uint32Array, wordAt(submeshes), submeshCount),
        debris: Array.from({ length: debrisCount }, (_, index) => this.#debris(index)),
        embers: Object.assign(this.#channels.readVertices(arena, embers), {
          faces: copyOut(Uint32Array, emberFaces, embers.count),
          area: emberArea,
        }),
      };
    });
  }

  /** True until an update first changes something. Draw your own mesh meanwhile, and the tiles afterwards. */
  get drawsSource(): boolean {
    return c().mordant_carving_draws_source(this.address) !== 0;
  }

  /** Whether one submesh is whole, so that you may draw it yourself. True again once its damage is healed. */
  drawsSourceOf(submesh: number): boolean {
    return c().mordant_carving_draws_source_submesh(this.address, integer(submesh, "the submesh's number")) !== 0;
  }

  /**
   * What has changed in a group of submeshes, and in the caps nearest to them, since the last batch of the same list. It
   * is in the space of the first: before its transform.
   */
  batch(submeshes: ArrayLike<number>): Batch {
    return withArena((arena) => {
      const [group, out] = [
        arena.array(Uint32Array, needed(submeshes, "submeshes"), "submeshes"),
        arena.struct(structs.batch),
      ];
      arena.call(c().mordant_carving_batch_group, this.address, group, submeshes.length, out);
      const batch = structs.batch.read(out);
      const placed = structs.placement.readArray(batch.placed, batch.placedCount).map(({ firstVertex }, i) => ({
        firstVertex,
        count: c().mordant_carving_placed_size(this.address, i),
      }));
      const total = placed.reduce((sum, { count }) => sum + count, 0);
      const vertices = this.#channels.readColumns(arena, total, (channel, to, stride) => {
        placed.forEach(({ count }, i) => {
          arena.call(c().mordant_carving_write_placed, this.address, i, channel, 1, to, count * stride, stride);
          to += count * stride;
        });
      });
      return {
        vertexCount: batch.vertexCount,
        indexCount: batch.indexCount,
        vertices,
        placed,
        dirty: structs.indexRange.readArray(batch.dirty, batch.dirtyCount).map(({ firstIndex, indexCount }) => ({
          firstIndex,
          indices: copyOut(Uint32Array, batch.indices + 4 * firstIndex, indexCount),
        })),
        draws: structs.drawRange.readArray(batch.draws, batch.drawCount),
      };
    });
  }

  /** It may have no triangles. */
  tile(number: number): Tile {
    return withArena((arena) => {
      const out = arena.struct(structs.tile);
      arena.call(c().mordant_carving_tile, this.address, integer(number, "the tile's number"), out);
      return this.#channels.readTile(arena, out);
    });
  }

  /** All that is left, as one mesh. */
  toMesh(): Tile {
    return withArena((arena) => {
      const [out, whole] = [arena.bytes(4), arena.struct(structs.tile)];
      arena.call(c().mordant_carving_to_mesh, this.address, out, whole);
      try {
        return this.#channels.readTile(arena, whole);
      } finally {
        c().mordant_carved_mesh_destroy(wordAt(out));
      }
    });
  }

  get volume(): number {
    return c().mordant_carving_volume(this.address);
  }

  /** Of its solid, pattern, progress and damage, for peers that run the same release to compare. */
  get hash(): bigint {
    return BigInt.asUintN(64, c().mordant_carving_hash(this.address));
  }

  /** Whether there is material at a point, at rest. */
  contains(point: Vec3): boolean {
    return withArena((arena) => c().mordant_carving_contains(this.address, arena.point(point, "point")) !== 0);
  }

  /** The first triangle in the ray's way, from its front or its back. In a pose it skins every vertex. */
  raycast(
    { from, direction, reach = Infinity }: { from: Vec3; direction: Vec3; reach?: number },
    pose?: Pose,
  ): SolidHit | null {
    return withArena((arena) => {
      const ray = [arena.point(from, "from"), arena.point(direction, "direction"), real(reach, "reach")];
      return this.#ask(arena, c().mordant_carving_raycast, ray, pose);
    });
  }

  /** The nearest place on the surface, or null if nothing is left. It tries every triangle. */
  nearest(point: Vec3, pose?: Pose): SolidHit | null {
    return withArena((arena) => this.#ask(arena, c().mordant_carving_nearest, [arena.point(point, "point")], pose));
  }

  #apply(
    edit: (...args: number[]) => number,
    { from, to = from, radius, strength = 1, roughness }: Brush,
    pose?: Pose,
  ): void {
    withArena((arena) => {
      arena.call(
        edit,
        this.address,
        arena.struct(structs.brush, {
          from: needed(from, "from"),
          to,
          radius: real(radius, "radius"),
          strength,
          roughness,
        }),
        ...(pose ? [this.#channels.writePose(arena, pose), 0] : []),
      );
    });
  }

  #debris(index: number): Debris {
    return withArena((arena) => {
      const [out, whole] = [arena.struct(structs.debris), arena.struct(structs.tile)];
      arena.call(c().mordant_carving_debris, this.address, index, out, whole);
      const { volume, mass, centre, inertia, hull, hullCount } = structs.debris.read(out);
      return {
        whole: this.#channels.readTile(arena, whole, [c().mordant_carving_write_debris, this.address, index]),
        volume,
        mass,
        centre,
        inertia,
        hull: copyOut(Float32Array, hull, 3 * hullCount),
      };
    });
  }

  #ask(arena: Arena, ask: (...args: number[]) => number, question: number[], pose?: Pose): SolidHit | null {
    const out = arena.struct(structs.solidHit);
    arena.call(ask, this.address, ...question, this.#channels.writePose(arena, pose), out);
    const { isHit, position, normal, distance, submesh } = structs.solidHit.read(out);
    return isHit === 0 ? null : { position, normal, distance, submesh };
  }
}
