import { Box3, Matrix3, type Matrix4, type Object3D, type SkinnedMesh, Vector3, type Vector3Like } from "three";
import { refuse } from "../error.js";

export function toVector(point: Vector3Like): Vector3 {
  if (typeof (point as Partial<Vector3Like> | undefined)?.x !== "number") refuse("a point is not a Vector3");
  return new Vector3().copy(point);
}

/** The 12 numbers of an affine matrix, as the library takes them. */
export function toTransform({ elements: e }: Matrix4): number[] {
  return [e[0], e[1], e[2], e[4], e[5], e[6], e[8], e[9], e[10], e[12], e[13], e[14]];
}

/** Only `updateMatrixWorld` keeps a skinned mesh's own matrices in step. */
export function refresh(root: Object3D): void {
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
}

/** From `node`'s space to `root`'s. It multiplies local matrices where it can, so where `root` stands rounds nothing. */
export function relative(node: Object3D, root: Object3D, out: Matrix4): Matrix4 {
  out.identity();
  for (let at: Object3D | null = node; at !== root; at = at.parent) {
    if (!at) return out.copy(root.matrixWorld).invert().multiply(node.matrixWorld);
    out.premultiply(at.matrix);
  }
  return out;
}

/** From a skinned mesh's vertices to `root`'s space, for a vertex that follows only one bone. */
export function throughBone(mesh: SkinnedMesh, bone: number, root: Object3D, out: Matrix4): Matrix4 {
  const { bones, boneInverses } = mesh.skeleton;
  relative(bones[bone], root, out).multiply(boneInverses[bone]).multiply(mesh.bindMatrix);
  if (mesh.bindMode === "attached") return out;
  const placed = relative(mesh, root, out.clone()).multiply(mesh.bindMatrix.clone().invert());
  return out.premultiply(placed.multiply(root.matrixWorld));
}

/** `Box3.setFromArray` shows in the profile of a frame. */
export function boundsOf(points: ArrayLike<number>): Box3 {
  const bounds = new Box3();
  for (let axis = 0; axis < 3; ++axis) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = axis; i < points.length; i += 3) {
      if (points[i] < low) low = points[i];
      if (points[i] > high) high = points[i];
    }
    bounds.min.setComponent(axis, low);
    bounds.max.setComponent(axis, high);
  }
  return bounds;
}

export function transformPoints(points: Float32Array, { elements: e }: Matrix4): void {
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i],
      y = points[i + 1],
      z = points[i + 2];
    for (let axis = 0; axis < 3; ++axis)
      points[i + axis] = e[axis] * x + e[4 + axis] * y + e[8 + axis] * z + e[12 + axis];
  }
}

function transformDirections(directions: Float32Array, size: number, { elements: e }: Matrix3): void {
  for (let i = 0; i < directions.length; i += size) {
    const a = directions[i],
      b = directions[i + 1],
      c = directions[i + 2];
    const x = e[0] * a + e[3] * b + e[6] * c,
      y = e[1] * a + e[4] * b + e[7] * c,
      z = e[2] * a + e[5] * b + e[8] * c;
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    directions[i] = x / length;
    directions[i + 1] = y / length;
    directions[i + 2] = z / length;
  }
}

export function transformNormals(normals: Float32Array, matrix: Matrix4): void {
  transformDirections(normals, 3, new Matrix3().getNormalMatrix(matrix));
}

export function transformTangents(tangents: Float32Array, matrix: Matrix4): void {
  transformDirections(tangents, 4, new Matrix3().setFromMatrix4(matrix));
  if (matrix.determinant() < 0) for (let i = 3; i < tangents.length; i += 4) tangents[i] *= -1;
}
