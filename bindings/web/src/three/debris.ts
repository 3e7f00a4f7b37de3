import { BufferAttribute, BufferGeometry, Group, type Material, Matrix4, Mesh, Vector3 } from "three";
import type { Debris, Tile } from "../index.js";
import { followLook } from "./claim.js";
import { type Column, pickRows, renumber, rim, setAttribute, toGlow, valuesOf, withNormals } from "./columns.js";
import type { Model, Part } from "./model.js";
import { movePoints } from "./transforms.js";

/** A piece that fell. It is yours: add `object` to the scene, move it, and `dispose` of it when you are done. */
export interface FallenPiece {
  /** It stands where the piece stood in the world, and its origin is the centre of mass. A crumb's is empty. */
  object: Group;
  volume: number;
  /** At a density of 1: the volume, with sheets counted as one cell thick. */
  mass: number;
  /** 3 × 3, at that density. It and the hull are in `object`'s space. */
  inertia: number[];
  /** Up to 128 points, for a convex collider. A crumb has none. */
  hull: Float32Array;
  /** Removes `object` from the scene, and frees its geometry. */
  dispose(): void;
}

/** Each part's triangles by material index, and the caps that take their attributes from it. */
function shareOut(
  { runs }: Model,
  { draws, indices, origins }: Tile,
): Record<"outside" | "caps", Map<Part, number[][]>> {
  const shares = { outside: new Map<Part, number[][]>(), caps: new Map<Part, number[][]>() };
  for (const { submesh, firstIndex, indexCount } of draws) {
    const isCap = submesh === runs.length;
    const share = isCap ? shares.caps : shares.outside;
    for (let i = firstIndex; i < firstIndex + indexCount; i += 3) {
      const { part, materialIndex } = runs[isCap ? origins[indices[i]] : submesh];
      const groups = share.get(part) ?? [];
      share.set(part, groups);
      (groups[isCap ? 0 : materialIndex] ??= []).push(indices[i], indices[i + 1], indices[i + 2]);
    }
  }
  return shares;
}

/** It has no skin and no morphs. */
function toGeometry(whole: Tile, columns: Column[], groups: number[][]): BufferGeometry {
  const [geometry, indices] = [new BufferGeometry(), Uint32Array.from(groups.flat())];
  const rows = renumber([indices]);
  for (const column of [...columns, rim].filter(({ key, morph }) => morph === undefined && !key.startsWith("skin")))
    setAttribute(
      geometry,
      column,
      new BufferAttribute(pickRows(valuesOf(whole, column), column.size, rows), column.size),
    );
  let start = 0;
  groups.forEach(({ length }, materialIndex) => {
    geometry.addGroup(start, length, materialIndex);
    start += length;
  });
  return geometry.setIndex(new BufferAttribute(indices, 1));
}

export function toPiece(
  { model, cell, inside }: { model: Model; cell: number; inside: Material },
  piece: Debris,
): FallenPiece {
  const { whole, volume, mass, inertia, hull } = piece;
  const centre = new Vector3().fromArray(piece.centre);
  const object = new Group();
  object.applyMatrix4(new Matrix4().makeTranslation(centre).premultiply(model.toWorld()));
  centre.negate();
  for (const points of [hull, whole.positions]) movePoints(points, centre);
  toGlow(whole.rimDistances, cell);

  const { outside, caps } = shareOut(model, whole);
  const meshes = [outside, caps].flatMap((share) =>
    Array.from(share, ([{ mesh: source, columns }, groups]) => {
      const isCap = share === caps;
      const mesh = new Mesh(
        toGeometry(whole, isCap ? withNormals(columns) : columns, groups),
        isCap ? inside : source.material,
      );
      followLook(mesh, source);
      object.add(mesh);
      return Object.assign(mesh, { name: isCap ? "inside" : source.name, visible: source.visible });
    }),
  );
  const dispose = (): void => {
    object.removeFromParent();
    for (const { geometry } of meshes) geometry.dispose();
  };
  return { object, volume, mass, inertia, hull, dispose };
}
