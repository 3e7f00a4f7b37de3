// Shares triangles in mesh space out among an object's meshes.
import { BufferAttribute, BufferGeometry } from "three";
import type { CarvedVertices, DrawRange, Vertices } from "../index.js";
import { type Column, makeAttribute, setAttribute, valuesOf } from "./columns.js";
import type { Model, Part } from "./model.js";
import { pickRows, renumber } from "./rows.js";
import { made } from "./snapshot.js";

/** Indices, by the number of their material. It may have gaps. */
export type Groups = number[][];

/** A cap goes to the part that it takes its attributes from. */
export function shareOut(
  { runs }: Model,
  { origins }: CarvedVertices,
  indices: Uint32Array,
  draws: readonly DrawRange[],
): Map<Part, { outside: Groups; caps: Groups }> {
  const shares = new Map<Part, { outside: Groups; caps: Groups }>();
  for (const { submesh, firstIndex, indexCount, baseVertex: base } of draws) {
    const isCap = submesh >= runs.length;
    let [last, group] = [-1, [] as number[]];
    for (let i = firstIndex; i < firstIndex + indexCount; i += 3) {
      const run = isCap ? origins[base + indices[i]] : submesh;
      if (run !== last) {
        const { part, materialIndex } = runs[(last = run)];
        const share = shares.get(part) ?? { outside: [], caps: [] };
        shares.set(part, share);
        group = isCap ? (share.caps[submesh - runs.length] ??= []) : (share.outside[materialIndex] ??= []);
      }
      group.push(base + indices[i], base + indices[i + 1], base + indices[i + 2]);
    }
  }
  return shares;
}

/** Of just the vertices that the lists use, one list after another. It has no groups yet. */
export function toGeometry(
  vertices: Vertices,
  columns: readonly Column[],
  lists: readonly ArrayLike<number>[],
): BufferGeometry {
  const indices = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
  lists.reduce((start, list) => (indices.set(list, start), start + list.length), 0);
  const [geometry, rows] = [new BufferGeometry(), renumber([indices])];
  for (const column of columns)
    setAttribute(geometry, column, makeAttribute(column, pickRows(valuesOf(vertices, column), column.size, rows)));
  geometry.morphTargetsRelative = true;
  made.add(geometry);
  return geometry.setIndex(new BufferAttribute(indices, 1));
}

/** Makes a geometry draw groups of these lengths, from `first`. Returns where they end. */
export function drawGroups(geometry: BufferGeometry, groups: readonly { length: number }[], first = 0): number {
  let end = first;
  groups.forEach(({ length }, materialIndex) => {
    geometry.addGroup(end, length, materialIndex);
    end += length;
  });
  geometry.setDrawRange(first, end - first);
  return end;
}
