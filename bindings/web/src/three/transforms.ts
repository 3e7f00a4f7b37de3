import { Box3, Matrix4, type Object3D, type SkinnedMesh, Vector3, type Vector3Like } from "three";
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

/** The lengths of an object's axes in the world. */
export function scaleOf(object: Object3D): Matrix4 {
  const [x, y, z] = object
    .getWorldScale(new Vector3())
    .toArray()
    .map((scale) => Math.fround(Math.abs(scale)) || 1);
  return new Matrix4().makeScale(x, y, z);
}

/** All that its place in the world does to an object's shape. A scaled parent shears a child that is turned. */
export function stretchOf(object: Object3D): Matrix4 {
  const [scale, x, y, z] = [scaleOf(object), new Vector3(), new Vector3(), new Vector3()];
  const { matrixWorld } = object;
  matrixWorld.extractBasis(x, y, z);
  const slant = Math.max(
    ...[
      [x, y],
      [y, z],
      [z, x],
    ].map(([a, b]) => Math.abs(Math.cos(a.angleTo(b)))),
  );
  if (slant < 1e-5 || matrixWorld.determinant() === 0) return scale;
  const u = x.clone().normalize();
  const v = y.clone().projectOnPlane(u).normalize();
  const depth = z.clone().projectOnPlane(u).projectOnPlane(v).length();
  // Rounded, so that where the object stands makes no difference.
  const step = 2 ** (Math.floor(Math.log2(matrixWorld.getMaxScaleOnAxis())) - 22);
  const [a, b, c, d, e, f] = [x.length(), y.dot(u), z.dot(u), y.dot(v), z.dot(v), depth].map(
    (value) => Math.round(value / step) * step + 0,
  );
  return new Matrix4().set(a, b, c, 0, 0, d, e, 0, 0, 0, f || step, 0, 0, 0, 0, 1);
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

/** In place. */
export function movePoints(points: Float32Array, by: Matrix4): Float32Array {
  const point = new Vector3();
  for (let i = 0; i < points.length; i += 3) point.fromArray(points, i).applyMatrix4(by).toArray(points, i);
  return points;
}

/** Turns each triangle over, in place, as a mirror needs. */
export function turnOver(indices: Uint32Array): void {
  for (let i = 0; i < indices.length; i += 3) [indices[i + 1], indices[i + 2]] = [indices[i + 2], indices[i + 1]];
}
