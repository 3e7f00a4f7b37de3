// One geometry that holds many tiles' triangles, so that a mesh still takes one draw for each material.
import { Box3, BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere } from "three";
import { type Column, setAttribute } from "./columns.js";
import { made } from "./snapshot.js";

/** The triangles that one tile gives to one geometry. */
export interface Chunk {
  vertexCount: number;
  /** For each of the pool's columns. */
  values: (Float32Array | Uint16Array)[];
  /** By group. */
  indices: Map<number, Uint32Array>;
  bounds: Box3;
}

/** Space that is handed out from its start. */
interface Region {
  start: number;
  used: number;
  room: number;
}

function markWritten(attribute: BufferAttribute, start: number, count: number): void {
  // Only drawing clears the ranges, so they would pile up for a mesh that is out of sight.
  const isCrowded = attribute.updateRanges.length >= 256;
  if (isCrowded) attribute.clearUpdateRanges();
  attribute.addUpdateRange(isCrowded ? 0 : start, isCrowded ? attribute.array.length : count);
  attribute.needsUpdate = true;
}

/**
 * A tile's new triangles go after all the others, and its old ones lose their area. When there is no more room, all are
 * laid out again with as much again to spare. So on average an edit costs what it changes.
 */
export class Pool {
  geometry = new BufferGeometry();
  readonly #chunks = new Map<number, Chunk>();
  /** For each tile that is laid out, where its indices start in each group. */
  readonly #starts = new Map<number, Map<number, number>>();
  readonly #bounds = new Box3();
  #waiting = new Set<number>();
  #attributes: BufferAttribute[] = [];
  #index = new BufferAttribute(new Uint32Array(), 1);
  #vertices: Region = { start: 0, used: 0, room: 0 };
  #groups: Region[] = [];

  constructor(
    readonly columns: readonly Column[],
    readonly materialIndices: readonly number[],
  ) {
    this.#layOut(1);
  }

  set(tile: number, chunk: Chunk | undefined): void {
    for (const [group, start] of this.#starts.get(tile) ?? []) {
      const count = this.#chunks.get(tile)?.indices.get(group)?.length ?? 0;
      this.#index.array.fill(0, start, start + count);
      markWritten(this.#index, start, count);
    }
    this.#starts.delete(tile);
    this.#chunks.delete(tile);
    this.#waiting.delete(tile);
    if (!chunk) return;
    this.#chunks.set(tile, chunk);
    this.#waiting.add(tile);
    this.#bounds.union(chunk.bounds);
  }

  /** Writes what was set, perhaps into a new `geometry`. `growth` is the room to make then, over what is needed. */
  flush(growth = 2): void {
    if (this.#waiting.size === 0) return;
    const needs = this.#measure(this.#waiting);
    const fits = [this.#vertices, ...this.#groups].every(({ used, room }, i) => used + needs[i] <= room);
    // three.js copies morph targets into a texture once for each geometry.
    const hasMorphs = this.columns.some(({ morph }) => morph !== undefined);
    if (hasMorphs) this.#layOut(1);
    else if (!fits) this.#makeRoom(growth);

    const before = [this.#vertices, ...this.#groups].map(({ used }) => used);
    for (const tile of this.#waiting) this.#append(tile);
    this.#waiting.clear();
    for (const attribute of this.#attributes)
      markWritten(attribute, before[0] * attribute.itemSize, (this.#vertices.used - before[0]) * attribute.itemSize);
    this.#groups.forEach(({ start, used }, group) => {
      if (used > before[group + 1]) markWritten(this.#index, start + before[group + 1], used - before[group + 1]);
      this.geometry.groups[group].count = used;
    });
    // A mesh with one material takes no notice of groups.
    this.geometry.setDrawRange(0, this.#groups.length === 1 ? this.#groups[0].used : Infinity);
    if (hasMorphs) return; // three.js then measures it, as far as they can move it.
    this.geometry.boundingBox = this.#bounds;
    this.geometry.boundingSphere = this.#bounds.getBoundingSphere(new Sphere());
  }

  /** The vertices of these tiles, and then their indices in each group. */
  #measure(tiles: Iterable<number>): number[] {
    const needs = new Array<number>(1 + this.materialIndices.length).fill(0);
    for (const tile of tiles) {
      const chunk = this.#chunks.get(tile);
      needs[0] += chunk?.vertexCount ?? 0;
      for (const [group, indices] of chunk?.indices ?? []) needs[group + 1] += indices.length;
    }
    return needs;
  }

  /** Starts the same buffers again if that leaves a third of them free, since new ones cost the GPU more. */
  #makeRoom(growth: number): void {
    const [needs, regions] = [this.#measure(this.#chunks.keys()), [this.#vertices, ...this.#groups]];
    if (regions.some(({ room }, i) => 1.5 * needs[i] > room)) {
      this.#layOut(growth);
      return;
    }
    for (const region of regions) region.used = 0;
    this.#index.array.fill(0);
    markWritten(this.#index, 0, this.#index.count);
    this.#waiting = new Set(this.#chunks.keys());
  }

  #layOut(growth: number): void {
    const [vertexRoom, ...indexRooms] = this.#measure(this.#chunks.keys()).map((need) => need * growth);
    this.geometry.dispose();
    const geometry = (this.geometry = new BufferGeometry());
    this.#vertices = { start: 0, used: 0, room: vertexRoom };
    this.#attributes = this.columns.map((column) => {
      const values = new (column.key === "skinIndex" ? Uint16Array : Float32Array)(vertexRoom * column.size);
      const attribute = new BufferAttribute(values, column.size).setUsage(DynamicDrawUsage);
      setAttribute(geometry, column, attribute);
      return attribute;
    });
    let start = 0;
    this.#groups = indexRooms.map((room, group) => {
      geometry.addGroup(start, 0, this.materialIndices[group]);
      start += room;
      return { start: start - room, used: 0, room };
    });
    this.#index = new BufferAttribute(new Uint32Array(start), 1).setUsage(DynamicDrawUsage);
    geometry.morphTargetsRelative = true;
    made.add(geometry.setIndex(this.#index));
    this.#waiting = new Set(this.#chunks.keys());
  }

  #append(tile: number): void {
    const chunk = this.#chunks.get(tile);
    if (!chunk) return;
    const firstVertex = this.#vertices.used;
    this.#attributes.forEach(({ array, itemSize }, column) => {
      array.set(chunk.values[column], firstVertex * itemSize);
    });
    this.#vertices.used += chunk.vertexCount;
    const starts = new Map<number, number>();
    for (const [group, indices] of chunk.indices) {
      const [region, out] = [this.#groups[group], this.#index.array];
      const start = region.start + region.used;
      for (let i = 0; i < indices.length; ++i) out[start + i] = firstVertex + indices[i];
      region.used += indices.length;
      starts.set(group, start);
    }
    this.#starts.set(tile, starts);
  }
}
