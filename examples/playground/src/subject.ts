// What stands on the stage: one of the scenes, or the visitor's own model.
import type { CarveOptions } from "mordant/three";
import { type AnimationClip, Mesh, type Object3D, Texture } from "three";

export interface Subject {
  name: string;
  /** It stands on the ground, about the origin. */
  object: Object3D;
  animations: AnimationClip[];
  /** What it is made of. */
  options: CarveOptions;
  /** How steeply the camera looks down on it. */
  tilt: number;
  /** A model may have sheets, which have no volume. */
  isMeasuredByArea: boolean;
  /** JavaScript that makes the same `object`: its imports, its lines, those options, and any functions that it calls. */
  code: { imports: string[]; lines: string[]; options: string; functions?: string };
}

export function meshesOf(object: Object3D): Mesh[] {
  return object.getObjectsByProperty("isMesh", true).filter((node): node is Mesh => node instanceof Mesh);
}

export function disposeOf({ object, options: { matter } }: Subject): void {
  object.removeFromParent();
  for (const mesh of meshesOf(object)) {
    mesh.geometry.dispose();
    const materials = [mesh.material].flat();
    const inside = typeof matter === "function" ? matter(mesh, materials[0])?.inside : undefined;
    for (const own of [...materials, inside ?? []].flat()) {
      for (const value of Object.values(own)) if (value instanceof Texture) value.dispose();
      own.dispose();
    }
  }
}
