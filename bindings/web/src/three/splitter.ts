// Shares a tile's triangles out among the object's meshes.
import { Box3, Matrix4 } from "three";
import type { Tile } from "../index.js";
import { type Column, pickRows, renumber, valuesOf } from "./columns.js";
import type { Model, Part } from "./model.js";
import type { Chunk } from "./pool.js";
import { boundsOf, transformNormals, transformPoints, transformTangents } from "./transforms.js";

/** What is left of a part's surface, or its caps. */
export interface Target {
  part: Part;
  isInside: boolean;
  columns: Column[];
  /** For each group. */
  materialIndices: number[];
  /** From mesh space to the part's own. */
  toPart: Matrix4;
}

const identity = new Matrix4();
const normal: Column = { key: "normal", name: "normal", size: 3 };
/** 1 on a cut, and 0 from two cells away, as it also reads for a geometry that lacks it. */
const rim: Column = { key: "rim", name: "rim", size: 1 };

function turnOver(indices: Uint32Array): void {
  for (let i = 0; i < indices.length; i += 3) indices.subarray(i + 1, i + 3).reverse();
}

export class Splitter {
  readonly targets: Target[] = [];
  /** For each submesh. */
  readonly #routes: { outside: Target; inside: Target; group: number }[] = [];

  constructor(
    readonly model: Model,
    readonly cell: number,
  ) {
    for (const { part, materialIndex } of model.runs) {
      if (this.targets.at(-1)?.part !== part) {
        const [columns, toPart] = [[...part.columns, rim], part.rest.clone().invert()];
        const withNormals = columns.some(({ key }) => key === "normal") ? columns : [...columns, normal];
        this.targets.push(
          { part, isInside: false, columns, materialIndices: [], toPart },
          { part, isInside: true, columns: withNormals, materialIndices: [0], toPart },
        );
      }
      const [outside, inside] = this.targets.slice(-2);
      this.#routes.push({ outside, inside, group: outside.materialIndices.push(materialIndex) - 1 });
    }
  }

  /** The chunks are in their parts' own spaces, or else where `matrix` takes mesh space. */
  split(tile: Tile, matrix?: Matrix4): Map<Target, Chunk> {
    const shares = new Map<Target, Map<number, Uint32Array>>();
    const give = (target: Target, group: number, indices: Uint32Array): void => {
      shares.set(target, (shares.get(target) ?? new Map<number, Uint32Array>()).set(group, indices));
    };
    for (const { submesh, firstIndex, indexCount } of tile.draws) {
      const indices = tile.indices.subarray(firstIndex, firstIndex + indexCount);
      if (submesh < this.#routes.length) give(this.#routes[submesh].outside, this.#routes[submesh].group, indices);
      else for (const [target, own] of this.#splitCaps(indices, tile.origins)) give(target, 0, own);
    }
    return new Map(
      [...shares].map(([target, groups]) => [target, this.#chunk(tile, target, groups, matrix ?? target.toPart)]),
    );
  }

  /** A cap goes with the part that its first vertex takes its attributes from. */
  #splitCaps(indices: Uint32Array, origins: Uint32Array): [Target, Uint32Array][] {
    if (this.targets.length === 2) return [[this.targets[1], indices]];
    const shares = new Map<Target, number[]>();
    for (let i = 0; i < indices.length; i += 3) {
      const { inside } = this.#routes[origins[indices[i]]];
      if (!shares.has(inside)) shares.set(inside, []);
      shares.get(inside)?.push(indices[i], indices[i + 1], indices[i + 2]);
    }
    return [...shares].map(([target, own]) => [target, Uint32Array.from(own)]);
  }

  #chunk(tile: Tile, target: Target, groups: Map<number, Uint32Array>, matrix: Matrix4): Chunk {
    const rows = renumber([...groups.values()]);
    if (matrix.determinant() < 0) for (const indices of groups.values()) turnOver(indices);

    let bounds = new Box3();
    const isMoved = !matrix.equals(identity);
    const values = target.columns.map((column) => {
      const picked = pickRows(valuesOf(tile, column), column.size, rows);
      if (picked instanceof Uint16Array) this.model.toBones(picked, target.part);
      else if (column === rim)
        for (let i = 0; i < picked.length; ++i) picked[i] = Math.max(1 - picked[i] / (2 * this.cell), 0);
      else if (isMoved && column.key === "position") transformPoints(picked, matrix);
      else if (isMoved && column.key === "normal") transformNormals(picked, matrix);
      else if (isMoved && column.key === "tangent") transformTangents(picked, matrix);
      if (column.key === "position") bounds = boundsOf(picked);
      return picked;
    });
    return { vertexCount: rows.length, values, indices: groups, bounds };
  }
}
