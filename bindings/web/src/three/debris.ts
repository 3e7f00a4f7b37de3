import { Group, type Material, Matrix4, Mesh, Vector3 } from "three";
import type { Debris } from "../index.js";
import { followLook } from "./claim.js";
import { Pool } from "./pool.js";
import type { Pose } from "./pose.js";
import type { Splitter } from "./splitter.js";
import { transformPoints } from "./transforms.js";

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

export function toPiece(splitter: Splitter, piece: Debris, inside: Material, pose?: Pose): FallenPiece {
  const { whole, volume, inertia, hull } = piece;
  const centre = pose ? bend(piece, pose) : new Vector3().fromArray(piece.centre);
  const object = new Group();
  object.applyMatrix4(new Matrix4().makeTranslation(centre).premultiply(splitter.model.toWorld()));
  const toCentre = new Matrix4().makeTranslation(centre.negate());
  transformPoints(hull, toCentre);

  const meshes = [...splitter.split(whole, toCentre)].map(([{ part, isInside, columns, materialIndices }, chunk]) => {
    const isRigid = columns.map(({ key, morph }) => morph === undefined && !key.startsWith("skin"));
    const pool = new Pool(
      columns.filter((_, i) => isRigid[i]),
      materialIndices,
    );
    pool.set(0, { ...chunk, values: chunk.values.filter((_, i) => isRigid[i]) });
    pool.flush(1);
    const mesh = new Mesh(pool.geometry, isInside ? inside : part.mesh.material);
    followLook(mesh, part.mesh);
    Object.assign(mesh, { name: isInside ? "inside" : part.mesh.name, visible: part.mesh.visible });
    object.add(mesh);
    return mesh;
  });
  const dispose = (): void => {
    object.removeFromParent();
    for (const { geometry } of meshes) geometry.dispose();
  };
  return { object, volume, inertia, hull, dispose };
}
