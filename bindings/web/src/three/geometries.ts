// Copies a part's batches into two geometries that share their vertices: its surface and its caps.
import { Box3, BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere } from "three";
import type { Batch, DrawRange } from "../index.js";
import { type Column, rim, setAttribute, valuesOf, withNormals } from "./columns.js";
import type { Model, Part } from "./model.js";
import { made } from "./snapshot.js";
import { boundsOf } from "./transforms.js";

function markWritten(attribute: BufferAttribute, start: number, count: number): void {
  // Only drawing clears the ranges, so they would pile up for a mesh that is out of sight.
  const isCrowded = attribute.updateRanges.length >= 256;
  if (isCrowded) attribute.clearUpdateRanges();
  attribute.addUpdateRange(isCrowded ? 0 : start, isCrowded ? attribute.array.length : count);
  attribute.needsUpdate = true;
}

/** One geometry's draws. It has an index buffer of its own, since many tools take no notice of a draw range. */
class Side {
  geometry = new BufferGeometry();
  #index = new BufferAttribute(new Uint32Array(), 1);
  /** Where in the batch its buffer starts, and how much of that is in use. */
  #start = 0;
  #used = 0;

  /** A new geometry, on the same indices if there are as many. */
  renew(columns: readonly Column[], attributes: ReadonlyMap<string, BufferAttribute>, indexCount: number): void {
    if (indexCount !== this.#index.count) {
      this.#index = new BufferAttribute(new Uint32Array(indexCount), 1).setUsage(DynamicDrawUsage);
      this.#used = 0;
    }
    this.geometry = new BufferGeometry().setIndex(this.#index);
    this.geometry.morphTargetsRelative = true;
    for (const column of columns) {
      const attribute = attributes.get(column.key);
      if (attribute) setAttribute(this.geometry, column, attribute);
    }
    made.add(this.geometry);
  }

  take(all: Uint32Array, dirty: Batch["dirty"], draws: DrawRange[], materialOf: (submesh: number) => number): void {
    const start = draws.reduce((least, { firstIndex }) => Math.min(least, firstIndex), all.length);
    const end = draws.reduce((most, { firstIndex, indexCount }) => Math.max(most, firstIndex + indexCount), start);
    const reach = start + Math.max(this.#used, end - start);
    const copy = (from: number, to: number): void => {
      if (from >= to) return;
      this.#index.array.fill(0, from - start, to - start);
      for (const { firstIndex, indexCount } of draws) {
        const first = Math.max(from, firstIndex);
        if (first < to)
          this.#index.array.set(all.subarray(first, Math.min(to, firstIndex + indexCount)), first - start);
      }
      markWritten(this.#index, from - start, to - from);
    };
    if (start !== this.#start) copy(start, reach);
    else
      for (const { firstIndex, indices } of dirty)
        copy(Math.max(firstIndex, start), Math.min(firstIndex + indices.length, reach));
    [this.#start, this.#used] = [start, end - start];

    this.geometry.clearGroups();
    for (const { firstIndex, indexCount, submesh } of draws)
      this.geometry.addGroup(firstIndex - start, indexCount, materialOf(submesh));
    this.geometry.setDrawRange(0, this.#used);
  }
}

export class Geometries {
  readonly #outside = new Side();
  readonly #caps = new Side();
  readonly #columns: Column[];
  readonly #bounds = new Box3();
  #attributes = new Map<string, BufferAttribute>();
  #indices = new Uint32Array();
  #vertexCount = 0;

  constructor(
    readonly model: Model,
    readonly part: Part,
  ) {
    this.#columns = withNormals([...part.columns, rim]);
  }

  get outside(): BufferGeometry {
    return this.#outside.geometry;
  }

  get caps(): BufferGeometry {
    return this.#caps.geometry;
  }

  /** It may replace both geometries. */
  take(batch: Batch): void {
    const isResized = batch.vertexCount !== this.#vertexCount || batch.indexCount !== this.#indices.length;
    // three.js copies morph targets into a texture once for each geometry.
    const hasMorphs = this.#columns.some(({ morph }) => morph !== undefined);
    if (isResized || hasMorphs) this.#renew(batch, isResized);
    this.#takeVertices(batch);

    for (const { firstIndex, indices } of batch.dirty) this.#indices.set(indices, firstIndex);
    const { runs } = this.model;
    const drawsOf = (caps: boolean): DrawRange[] =>
      batch.draws.filter(({ submesh }) => (submesh === runs.length) === caps);
    this.#outside.take(this.#indices, batch.dirty, drawsOf(false), (submesh) => runs[submesh].materialIndex);
    this.#caps.take(this.#indices, batch.dirty, drawsOf(true), () => 0);

    if (hasMorphs) return; // three.js then measures them, as far as those can move them.
    this.#bounds.union(boundsOf(batch.vertices.positions));
    for (const geometry of [this.outside, this.caps]) {
      geometry.boundingBox = this.#bounds;
      geometry.boundingSphere = this.#bounds.getBoundingSphere(new Sphere());
    }
  }

  /** Frees what the GPU holds. They can be drawn again. */
  dispose(): void {
    this.outside.dispose();
    this.caps.dispose();
  }

  #renew({ vertexCount, indexCount }: Batch, isResized: boolean): void {
    this.dispose();
    const attribute = ({ key, size }: Column): BufferAttribute =>
      new BufferAttribute(new (key === "skinIndex" ? Uint16Array : Float32Array)(vertexCount * size), size).setUsage(
        DynamicDrawUsage,
      );
    if (isResized) {
      this.#attributes = new Map(this.#columns.map((column) => [column.key, attribute(column)]));
      [this.#vertexCount, this.#indices] = [vertexCount, new Uint32Array(indexCount)];
    }
    this.#outside.renew([...this.part.columns, rim], this.#attributes, indexCount);
    this.#caps.renew(this.#columns, this.#attributes, indexCount);
    this.caps.setAttribute(rim.name, new BufferAttribute(new Float32Array(vertexCount).fill(1), 1));
  }

  #takeVertices({ vertices, placed }: Batch): void {
    for (const column of this.#columns) {
      const [attribute, values, { size }] = [this.#attributes.get(column.key), valuesOf(vertices, column), column];
      if (!attribute) continue;
      let from = 0;
      for (const { firstVertex, count } of placed) {
        attribute.array.set(values.subarray(from, (from += count * size)), firstVertex * size);
        markWritten(attribute, firstVertex * size, count * size);
      }
    }
  }
}
