import { type AnyBrush, type Blade, writeBlade, writeBrush } from "./brush.js";
import type { Channels, Pose, Tile } from "./channels.js";
import { integer, MordantError, needed, real } from "./error.js";
import { addressOf, Handle } from "./handle.js";
import * as header from "./header.js";
import { type Arena, copyOut, withArena, wordAt } from "./memory.js";
import { readMesh, type Vec3 } from "./mesh.js";
import { c } from "./native.js";
import { type Pattern, writePattern } from "./pattern.js";
import { Solid } from "./solid.js";
import {
  type Batch,
  type Debris,
  readBatch,
  readRigidShape,
  readUpdate,
  type RigidShape,
  type Update,
  type UpdateOptions,
} from "./update.js";

export interface CarvingOptions {
  /** Measures the distance from the pattern's sources through the material, and not through the air. */
  throughMaterial?: boolean;
  /** For a prop that physics moves. It heeds no anchors: when it comes apart, its largest piece stays. */
  isLoose?: boolean;
}

export interface SolidHit {
  /** In mesh space and at rest, whatever the pose, which is where brushes go. */
  position: number[];
  /** These two are in the pose. */
  normal: number[];
  distance: number;
  submesh: number;
}

/** A tile's triangles for physics: welded, and within a cell of what is drawn. It may have none. */
export interface Collider {
  positions: Float32Array;
  indices: Uint32Array;
}

/** What an edit in a pose returns, for peers to `apply`. Poses differ from machine to machine, and these do not. */
export type Edit = Uint8Array<ArrayBuffer>;

/** One instance of a solid, with its own pattern, progress and damage. Edits only record; `update` makes the triangles. */
export class Carving extends Handle {
  readonly #channels: Channels;
  /** Of the last update, which the library still has. */
  #debris: Debris[] = [];

  private constructor(address: number, channels: Channels) {
    super(address, channels.share(c().mordant_carving_destroy, address));
    this.#channels = channels;
  }

  /** It keeps the solid's data alive. */
  static create(solid: Solid, pattern: Pattern = {}, { throughMaterial, isLoose }: CarvingOptions = {}): Carving {
    return withArena((arena) => {
      const options = arena.struct(header.carvingOptions, {
        throughMaterial: throughMaterial ? 1 : 0,
        isLoose: isLoose ? 1 : 0,
      });
      const given = [addressOf(solid, Solid), writePattern(arena, pattern), options] as const;
      return new Carving(arena.create(c().mordant_carving_create, ...given, 0), solid.channels);
    });
  }

  /** A carving as `save` found it. Its first update lists every tile. Refuses the bytes of any other solid. */
  static load(solid: Solid, bytes: Uint8Array | ArrayBuffer): Carving {
    return Carving.#read(c().mordant_carving_load, solid, bytes);
  }

  /** The same, for a solid whose mesh, cell or options have changed. The damage comes to lie where it was. */
  static adapt(solid: Solid, bytes: Uint8Array | ArrayBuffer): Carving {
    return Carving.#read(c().mordant_carving_adapt, solid, bytes);
  }

  static #read(load: header.Functions["mordant_carving_load"], solid: Solid, bytes: Uint8Array | ArrayBuffer): Carving {
    return withArena(
      (arena) => new Carving(arena.create(load, addressOf(solid, Solid), ...arena.file(bytes), 0), solid.channels),
    );
  }

  /** Its pattern, progress and damage. The bytes are the same on every platform, and every later release loads them. */
  save(): Uint8Array<ArrayBuffer> {
    return withArena((arena) => arena.saved(c().mordant_carving_save, this.address));
  }

  /** The share of the volume that the pattern takes, from 0 to 1. */
  setProgress(progress: number): void {
    withArena((arena) => arena.call(c().mordant_carving_set_progress, this.address, real(progress, "progress")));
  }

  get progress(): number {
    return c().mordant_carving_progress(this.address);
  }

  /** Keeps the damage. The progress must be 0, and have been at the last update. */
  setPattern(pattern: Pattern, { throughMaterial }: Pick<CarvingOptions, "throughMaterial"> = {}): void {
    withArena((arena) =>
      arena.call(c().mordant_carving_set_pattern, this.address, writePattern(arena, pattern), throughMaterial ? 1 : 0),
    );
  }

  /** With a pose, each of these four meets the mesh as it stands in that, and returns its edit. */
  carve(brush: AnyBrush, pose?: Pose): Edit | undefined {
    return this.#edit(
      c().mordant_carving_carve,
      c().mordant_carving_carve_posed,
      (arena) => [writeBrush(arena, brush)],
      pose,
    );
  }

  /** Puts back what brushes took, and what fell. It does not undo progress. */
  heal(brush: AnyBrush, pose?: Pose): Edit | undefined {
    return this.#edit(
      c().mordant_carving_heal,
      c().mordant_carving_heal_posed,
      (arena) => [writeBrush(arena, brush)],
      pose,
    );
  }

  /** It takes no material. What it severs leaves in the next update, and with no anchors the largest piece stays. */
  slice(blade: Blade, pose?: Pose): Edit | undefined {
    return this.#edit(
      c().mordant_carving_slice,
      c().mordant_carving_slice_posed,
      (arena) => [writeBlade(arena, blade)],
      pose,
    );
  }

  /** What the brush covers leaves in the next update, as about so many shards: up to 256. */
  shatter(brush: AnyBrush, shards: number, pose?: Pose): Edit | undefined {
    const write = (arena: Arena): [number, number] => [writeBrush(arena, brush), integer(shards, "shards")];
    return this.#edit(c().mordant_carving_shatter, c().mordant_carving_shatter_posed, write, pose);
  }

  /** Does what a peer's edit in a pose did. Refuses that of any other solid. */
  apply(edit: Uint8Array | ArrayBuffer): void {
    withArena((arena) => arena.call(c().mordant_carving_apply, this.address, ...arena.file(edit)));
  }

  /** Drops what has come loose, and rebuilds the tiles that the edits touched. Call it once a frame. */
  update(options: UpdateOptions = {}, pose?: Pose): Update {
    return withArena((arena) => {
      const given = [arena.struct(header.updateOptions, options), this.#channels.writePose(arena, pose)] as const;
      const out = arena.struct(header.update);
      this.#debris = [];
      arena.call(c().mordant_carving_update_posed, this.address, ...given, out);
      const update = readUpdate(arena, this.address, this.#channels, out);
      this.#debris = [...update.debris];
      return update;
    });
  }

  /** A piece of the last update as a loose carving of the same solid, at rest, to be cut again. */
  carvingOf(piece: Debris): Carving {
    const index = this.#indexOf(piece);
    return new Carving(
      withArena((arena) => arena.create(c().mordant_carving_from_debris, this.address, index)),
      this.#channels,
    );
  }

  /** A piece of the last update, for physics. */
  rigidShapeOf(piece: Debris): RigidShape {
    const index = this.#indexOf(piece);
    return readRigidShape((arena, ...out) => arena.call(c().mordant_carving_debris_shape, this.address, index, ...out));
  }

  /** What is left, for physics. Time follows the triangles. */
  rigidShape(pose?: Pose): RigidShape {
    return readRigidShape((arena, ...out) =>
      arena.call(c().mordant_carving_rigid_shape, this.address, this.#channels.writePose(arena, pose), ...out),
    );
  }

  /** Whether something is still too thin for its load. The next update then breaks more. */
  get isCollapsing(): boolean {
    return c().mordant_carving_is_collapsing(this.address) !== 0;
  }

  /** How near the matter there is to breaking: 0 with no load, and above 1 where it is about to. */
  strainAt(point: Vec3): number {
    return withArena((arena) => c().mordant_carving_strain_at(this.address, arena.point(point, "point")));
  }

  /** The place that is nearest to breaking. */
  greatestStrain(): { position: number[]; value: number } {
    return withArena((arena) => {
      const out = arena.bytes(12);
      const value = c().mordant_carving_greatest_strain(this.address, out);
      return { position: [...copyOut(Float32Array, out, 3)], value };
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
      const group = arena.array(Uint32Array, needed(submeshes, "submeshes"), "submeshes");
      const out = arena.struct(header.batch);
      arena.call(c().mordant_carving_batch_group, this.address, group, submeshes.length, out);
      return readBatch(arena, this.address, this.#channels, out);
    });
  }

  /** It may have no triangles. */
  tile(number: number): Tile {
    return withArena((arena) => {
      const out = arena.struct(header.tile);
      arena.call(c().mordant_carving_tile, this.address, integer(number, "the tile's number"), out);
      return this.#channels.readTile(arena, out);
    });
  }

  collider(tile: number): Collider {
    return withArena((arena) => {
      const [out, mesh] = [arena.bytes(4), arena.struct(header.mesh)];
      arena.call(c().mordant_carving_collider, this.address, integer(tile, "the tile's number"), out, mesh);
      try {
        return readMesh(mesh) as Collider;
      } finally {
        c().mordant_collider_destroy(wordAt(out));
      }
    });
  }

  /** All that is left, as one mesh. */
  toMesh(): Tile {
    return withArena((arena) => {
      const [out, whole] = [arena.bytes(4), arena.struct(header.tile)];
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

  /** Of its solid, matter, pattern, progress and damage, for peers that run the same release to compare. */
  get hash(): bigint {
    return BigInt.asUintN(64, c().mordant_carving_hash(this.address));
  }

  /** Whether there is material at a point, at rest. */
  contains(point: Vec3): boolean {
    return withArena((arena) => c().mordant_carving_contains(this.address, arena.point(point, "point")) !== 0);
  }

  /** The first triangle in the ray's way, from its front or its back. */
  raycast(
    { from, direction, reach = Infinity }: { from: Vec3; direction: Vec3; reach?: number },
    pose?: Pose,
  ): SolidHit | null {
    return this.#ask(pose, (arena, ...rest) => {
      const ray = [arena.point(from, "from"), arena.point(direction, "direction"), real(reach, "reach")] as const;
      arena.call(c().mordant_carving_raycast, this.address, ...ray, ...rest);
    });
  }

  /** The nearest place on the surface, or null if nothing is left. */
  nearest(point: Vec3, pose?: Pose): SolidHit | null {
    return this.#ask(pose, (arena, ...rest) =>
      arena.call(c().mordant_carving_nearest, this.address, arena.point(point, "point"), ...rest),
    );
  }

  #edit(
    atRest: (...args: number[]) => number,
    posed: (...args: number[]) => number,
    write: (arena: Arena) => number[],
    pose?: Pose,
  ): Edit | undefined {
    return withArena((arena) => {
      const out = arena.struct(header.edit);
      arena.call(
        pose ? posed : atRest,
        this.address,
        ...write(arena),
        ...(pose ? [this.#channels.writePose(arena, pose), out] : []),
      );
      const { bytes, size } = header.edit.read(out);
      return pose && copyOut(Uint8Array, bytes, size);
    });
  }

  #indexOf(piece: Debris): number {
    const index = this.#debris.indexOf(piece);
    if (index >= 0) return index;
    throw new MordantError("wrong_state", "the piece is not of this carving's last update");
  }

  #ask(pose: Pose | undefined, ask: (arena: Arena, pose: number, out: number) => void): SolidHit | null {
    return withArena((arena) => {
      const out = arena.struct(header.solidHit);
      ask(arena, this.#channels.writePose(arena, pose), out);
      const { isHit, position, normal, distance, submesh } = header.solidHit.read(out);
      return isHit === 0 ? null : { position, normal, distance, submesh };
    });
  }
}
