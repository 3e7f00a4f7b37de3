// Objects for the tests of the three.js entry point. They run in Node and in a page.
import * as THREE from "three";
import { at, measure } from "./measures.js";

export const material = () => new THREE.MeshStandardMaterial();
export const box = (x, y, z) => new THREE.Mesh(new THREE.BoxGeometry(x, y, z), material());
export const drill = (x, y, radius = 1) => ({ from: at(x, y, -20), to: at(x, y, 20), radius });

export function changed(mesh, change) {
  change(mesh);
  return mesh;
}

export function volumeOf({ positions, indices }) {
  const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(positions, 3));
  return measure(new THREE.Mesh(geometry.setIndex(new THREE.BufferAttribute(indices, 1)))).volume;
}

/** An arm from y = 0 to 8 whose upper half is a bone of its own, with a rigid hand on that bone. */
export function makeArm() {
  const geometry = new THREE.BoxGeometry(2, 8, 2, 1, 8, 1).translate(0, 4, 0);
  const heights = Array.from({ length: geometry.attributes.position.count }, (_, i) =>
    geometry.attributes.position.getY(i),
  );
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint8BufferAttribute(
      heights.flatMap((y) => [y > 4 ? 1 : 0, 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute(
      heights.flatMap(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const elbow = new THREE.Bone().translateY(4).add(box(2, 2, 2).translateY(5.5));
  const shoulder = new THREE.Bone().add(elbow);
  const mesh = new THREE.SkinnedMesh(geometry, material());
  const arm = new THREE.Group().add(shoulder, mesh);
  arm.updateMatrixWorld(true);
  mesh.bind(new THREE.Skeleton([shoulder, elbow]));
  return { arm, elbow };
}

/** A box whose one morph target moves it 4 along x. */
export function makeMorphed(segments = 1) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(12, 8, 1, segments, segments), material());
  const target = mesh.geometry.attributes.position.clone();
  for (let i = 0; i < target.count; ++i) target.setX(i, target.getX(i) + 4);
  mesh.geometry.morphAttributes.position = [target];
  mesh.updateMorphTargets();
  return mesh;
}

/** A wall that is turned in a parent which is scaled unevenly. It is 2 thick, and its volume is 144. */
export function makeSheared() {
  const wall = box(6, 4, 8).rotateZ(0.7);
  const parent = changed(new THREE.Group().add(wall), (group) => group.scale.set(3, 1, 0.25));
  parent.updateMatrixWorld(true);
  return wall;
}
