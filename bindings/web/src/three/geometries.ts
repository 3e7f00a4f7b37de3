// Copies a part's batches into two geometries that share their vertices: its surface and its caps.
import { Box3, BufferAttribute, BufferGeometry, REVISION, Sphere } from "three";
import type { Batch, DrawRange } from "../index.js";
import { type Column, makeAttribute, rim, setAttribute, valuesOf, withNormals } from "./columns.js";
import type { Model } from "./model.js";
import { made } from "./snapshot.js";
import { boundsOf } from "./transforms.js";

/** Until then, WebGPURenderer wrote every range at the start of its buffer, and threw if it freed a buffer twice. */
const isOld = parseInt(REVISION) < 175;

/** Frees what the GPU holds of geometries that share buffers. They can be drawn again. */
export function disposeOfAll(geometries: readonly BufferGeometry[]): void {
  for (const geometry of geometries) {
    try {
      geometry.dispose();
    } catch (error) {
      if (!isOld) throw error;
    }
  }
}

function markWritten(attribute: BufferAttribute, start: number, count: number): void {
  attribute.needsUpdate = true;
  if (isOld) return;
  // Only drawing clears the ranges, so they would pile up for a mesh that is out of sight.
  const isCrowded = attribute.updateRanges.length >= 256;
  if (isCrowded) attribute.clearUpdateRanges();
  attribute.addUpdateRange(isCrowded ? 0 : start, isCrowded ? attribute.array.length : count);
}

/** three-mesh-bvh would go on casting rays at the old triangles. */
export function forgetTree(geometry: BufferGeometry): void {
  Reflect.deleteProperty(geometry, "boundsTree");
}

/** One geometry's draws. It has an index buffer of its own, since many tools take no notice of a draw range. */
class Side {
  geometry = new BufferGeometry();
  #index = new BufferAttribute(new Uint32Array(), 1);
  #used = 0;

  /** A new geometry, on the same indices if there are as many. */
  renew(columns: readonly Column[], attributes: ReadonlyMap<string, BufferAttribute>, indexCount: number): void {
    if (indexCount !== this.#index.count)
      [this.#index, this.#used] = [new BufferAttribute(new Uint32Array(indexCount), 1), 0];
    this.geometry = new BufferGeometry().setIndex(this.#index);
    this.geometry.morphTargetsRelative = true;
    for (const column of columns) {
      const attribute = attributes.get(column.key);
      if (attribute) setAttribute(this.geometry, column, attribute);
    }
    made.add(this.geometry);
  }

  /** It writes and uploads all the indices, since three-mesh-bvh sorts them in place, even before they are uploaded. */
  take(all: Uint32Array, draws: DrawRange[], materialOf: (submesh: number) => number): void {
    let used = 0;
    this.geometry.clearGroups();
    for (const { firstIndex, indexCount, submesh } of draws) {
      this.#index.array.set(all.subarray(firstIndex, firstIndex + indexCount), used);
      this.geometry.addGroup(used, indexCount, materialOf(submesh));
      used += indexCount;
    }
    this.#index.array.fill(0, used, this.#used);
    markWritten(this.#index, 0, Math.max(used, this.#used));
    this.geometry.setDrawRange(0, (this.#used = used));
    forgetTree(this.geometry);
  }
}

export class Geometries {
  readonly #outside = new Side();
  readonly #caps = new Side();
  /** Those of the caps. */
  readonly #columns: Column[];
  readonly #bounds = new Box3();
  #attributes = new Map<string, BufferAttribute>();
  #indices = new Uint32Array();
  #vertexCount = 0;

  constructor(
    readonly model: Model,
    readonly columns: Column[],
  ) {
    this.#columns = withNormals(columns);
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
      batch.draws.filter(({ submesh }) => submesh >= runs.length === caps);
    this.#outside.take(this.#indices, drawsOf(false), (submesh) => runs[submesh].materialIndex);
    this.#caps.take(this.#indices, drawsOf(true), (submesh) => submesh - runs.length);

    if (hasMorphs) return; // three.js then measures them, as far as those can move them.
    this.#bounds.union(boundsOf(batch.vertices.positions));
    for (const geometry of [this.outside, this.caps]) {
      geometry.boundingBox = this.#bounds;
      geometry.boundingSphere = this.#bounds.getBoundingSphere(new Sphere());
    }
  }

  dispose(): void {
    disposeOfAll([this.outside, this.caps]);
  }

  #renew({ vertexCount, indexCount }: Batch, isResized: boolean): void {
    this.dispose();
    // Their usage stays static: WebGPURenderer uploads a dynamic one in every frame.
    if (isResized) {
      this.#attributes = new Map(this.#columns.map((column) => [column.key, makeAttribute(column, vertexCount)]));
      [this.#vertexCount, this.#indices] = [vertexCount, new Uint32Array(indexCount)];
    }
    this.#outside.renew(this.columns, this.#attributes, indexCount);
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
