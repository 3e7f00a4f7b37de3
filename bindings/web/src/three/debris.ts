import { BufferAttribute, BufferGeometry, Group, type Material, Matrix4, Mesh, Vector3 } from "three";
import type { Debris, Tile } from "../index.js";
import { followLook } from "./claim.js";
import { type Column, pickRows, renumber, rim, setAttribute, toGlow, valuesOf, withNormals } from "./columns.js";
import type { Model, Part } from "./model.js";
import type { Pose } from "./pose.js";
import { movePoints } from "./transforms.js";

/** A piece that fell. It is yours: add `object` to the scene, move it, and `dispose` of it when you are done. */
export interface FallenPiece {
  /** It stands where the piece stood in the world, and its origin is the centre of mass. A crumb's is empty. */
  object: Group;
  volume: number;
  /** 3 × 3, at a density of 1, and for the piece at rest. It and the hull are in `object`'s space. */
  inertia: number[];
  /** Up to 26 points, for a convex collider. A crumb has none. */
  hull: Float32Array;
  /** Removes `object` from the scene, and frees its geometry. */
  dispose(): void;
}

/** Bends a piece as it stood. Its hull's points are among its vertices, and its centre follows the surface nearby. */
function bend({ whole, hull, centre }: Debris, pose: Pose): Vector3 {
  const [rest, point, move] = [whole.positions.slice(), new Vector3(), new Matrix4()];
  const nearestTo = (target: Vector3): number => {
    let [best, least] = [0, Infinity];
    for (let i = 0; i < whole.origins.length; ++i) {
      const distance = point.fromArray(rest, 3 * i).distanceToSquared(target);
      if (distance < least) [best, least] = [i, distance];
    }
    return best;
  };
  for (let i = 0; i < whole.origins.length; ++i) {
    pose.moveOf(whole, i, move);
    point
      .fromArray(rest, 3 * i)
      .applyMatrix4(move)
      .toArray(whole.positions, 3 * i);
    point
      .fromArray(whole.normals, 3 * i)
      .transformDirection(move)
      .toArray(whole.normals, 3 * i);
    if (whole.tangents)
      point
        .fromArray(whole.tangents, 4 * i)
        .transformDirection(move)
        .toArray(whole.tangents, 4 * i);
  }
  for (let i = 0; i < hull.length; i += 3) {
    const vertex = nearestTo(new Vector3().fromArray(hull, i));
    hull.set(whole.positions.subarray(3 * vertex, 3 * vertex + 3), i);
  }
  const middle = new Vector3().fromArray(centre);
  const { mesh } = pose.model;
  return middle.applyMatrix4(pose.moveOf(mesh, pose.leastVertex(mesh, (own) => own.distanceToSquared(middle)).vertex));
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
  pose?: Pose,
): FallenPiece {
  const { whole, volume, inertia, hull } = piece;
  const centre = pose ? bend(piece, pose) : new Vector3().fromArray(piece.centre);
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
  return { object, volume, inertia, hull, dispose };
}
