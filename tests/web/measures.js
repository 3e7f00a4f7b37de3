// What three.js itself makes of an object. These run in Node and in a page.
import { Raycaster, Vector3 } from "three";

export const at = (x, y, z) => new Vector3(x, y, z);

export function near(actual, expected, within) {
  if (!(Math.abs(actual - expected) <= within)) throw new Error(`${actual} is not within ${within} of ${expected}`);
}

/** What three.js's own raycaster finds first, looking along -z unless told otherwise. */
export function shoot(object, from, direction = at(0, 0, -1)) {
  object.updateMatrixWorld(true);
  return new Raycaster(from, direction.clone().normalize()).intersectObject(object)[0];
}

/** The volume that the drawn triangles enclose in the world, as they stand now, and their area. */
export function measure(object, counts = () => true) {
  object.updateMatrixWorld(true);
  let [volume, area] = [0, 0];
  object.traverse((mesh) => {
    if (!mesh.isMesh || mesh.count === 0 || !counts(mesh)) return;
    const { index, groups, drawRange, attributes } = mesh.geometry;
    const length = Math.min(index?.count ?? attributes.position.count, drawRange.start + drawRange.count);
    const corner = (i) =>
      mesh.getVertexPosition(index ? index.getX(i) : i, new Vector3()).applyMatrix4(mesh.matrixWorld);
    for (const { start, count } of Array.isArray(mesh.material)
      ? groups
      : [{ start: drawRange.start, count: length }]) {
      for (let i = start; i < Math.min(start + count, length); i += 3) {
        const a = corner(i);
        const normal = corner(i + 1)
          .sub(a)
          .cross(corner(i + 2).sub(a));
        volume += (Math.sign(mesh.matrixWorld.determinant()) * a.dot(normal)) / 6;
        area += normal.length() / 2;
      }
    }
  });
  return { volume, area };
}
