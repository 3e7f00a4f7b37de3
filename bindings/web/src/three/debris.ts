import { Group, type Material, Matrix4, Mesh, Vector3 } from "three";
import type { Debris } from "../index.js";
import { followLook } from "./claim.js";
import { Pool } from "./pool.js";
import type { Splitter } from "./splitter.js";
import { transformPoints } from "./transforms.js";

/** A piece that fell. It is yours: add `object` to the scene, move it, and `dispose` of it when you are done. */
export interface FallenPiece {
  /** It stands where the piece stood in the world, and its origin is the centre of mass. A crumb's is empty. */
  object: Group;
  volume: number;
  /** 3 × 3, at a density of 1. It and the hull are in `object`'s space. */
  inertia: number[];
  /** Up to 26 points, for a convex collider. A crumb has none. */
  hull: Float32Array;
  /** Removes `object` from the scene, and frees its geometry. */
  dispose(): void;
}

export function toPiece(
  splitter: Splitter,
  { whole, centre, volume, inertia, hull }: Debris,
  inside: Material,
  pose?: readonly Matrix4[],
): FallenPiece {
  const object = new Group();
  const toCentre = new Matrix4().makeTranslation(new Vector3().fromArray(centre).negate());
  const place = toCentre.clone().invert();
  // A piece is rigid, so of a character it takes the pose of one joint.
  if (pose && whole.skin?.joints.length) place.premultiply(pose[whole.skin.joints[0]]);
  object.applyMatrix4(place.premultiply(splitter.model.toWorld()));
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
    object.add(mesh);
    return mesh;
  });
  const dispose = (): void => {
    object.removeFromParent();
    for (const { geometry } of meshes) geometry.dispose();
  };
  return { object, volume, inertia, hull, dispose };
}
