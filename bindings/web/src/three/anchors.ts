import { Box3, Vector3 } from "three";
import { refuse } from "../error.js";
import type { Mesh } from "../index.js";
import type { Model } from "./model.js";

/** The part of a convex polygon that is in a box. */
function clip(polygon: Vector3[], box: Box3): Vector3[] {
  for (const axis of ["x", "y", "z"] as const) {
    for (const depthOf of [
      (point: Vector3) => point[axis] - box.min[axis],
      (point: Vector3) => box.max[axis] - point[axis],
    ]) {
      polygon = polygon.flatMap((point, i, all) => {
        const next = all[(i + 1) % all.length];
        const [here, there] = [depthOf(point), depthOf(next)];
        const kept = here >= 0 ? [point] : [];
        return here >= 0 === there >= 0 ? kept : [...kept, point.clone().lerp(next, here / (here - there))];
      });
    }
  }
  return polygon;
}

/** The faces of `mesh` that reach a box in the world, and the box in mesh space that holds just those parts of them. */
export function findAnchors(
  model: Model,
  mesh: Mesh & { indices: ArrayLike<number> },
  anchors: "floor" | Box3,
): { faces: number[]; box: Box3 } {
  if (anchors !== "floor" && !(anchors as Partial<Box3> | null)?.isBox3)
    refuse('anchors is neither "floor" nor a Box3');
  const toWorld = model.toWorld();
  const forEachFace = (use: (corners: Vector3[], face: number) => void): void => {
    const corners = [new Vector3(), new Vector3(), new Vector3()];
    mesh.submeshes?.forEach(({ firstIndex, indexCount }, run) => {
      const matrix = model.runs[run].part.rest.clone().premultiply(toWorld);
      for (let i = firstIndex; i < firstIndex + indexCount; i += 3) {
        corners.forEach((corner, k) => corner.fromArray(mesh.positions, 3 * mesh.indices[i + k]).applyMatrix4(matrix));
        use(corners, i / 3);
      }
    });
  };

  const step = model.bounds.getSize(new Vector3()).length() / 1000;
  const region = anchors === "floor" ? new Box3() : anchors.clone();
  if (anchors === "floor") {
    forEachFace((corners) => corners.forEach((corner) => region.expandByPoint(corner)));
    region.max.y = region.min.y + (region.max.y - region.min.y) / 100;
  }
  region.expandByScalar(step / 10);

  const [faces, box, bounds, toMesh] = [[] as number[], new Box3(), new Box3(), toWorld.clone().invert()];
  forEachFace((corners, face) => {
    const held = bounds.setFromPoints(corners).intersectsBox(region) ? clip(corners, region) : [];
    if (held.length > 0) faces.push(face);
    for (const point of held) box.expandByPoint(point.clone().applyMatrix4(toMesh));
  });
  if (faces.length === 0) refuse("no face of the object is in the box of its anchors");
  // Saved bytes name this box, so it is rounded out to steps that hide where the object stands.
  box.min.divideScalar(step).subScalar(0.37).floor().multiplyScalar(step);
  box.max.divideScalar(step).addScalar(0.37).ceil().multiplyScalar(step);
  return { faces, box };
}
