// Swaps the geometry of an object's meshes, and gives them caps. One that is whole keeps its own.
import { type BufferGeometry, type Intersection, Mesh, type Raycaster, SkinnedMesh, Sphere, Vector3 } from "three";
import { followLook } from "./instances.js";
import type { Part } from "./model.js";
import type { Look } from "./prepared.js";
import { freezeClones } from "./snapshot.js";
import { refresh } from "./transforms.js";

/** three.js would measure them once, and caps come and go. */
class SkinnedCaps extends SkinnedMesh {
  override boundingSphere = new Sphere(new Vector3(), 1e30);

  override raycast(raycaster: Raycaster, found: Intersection[]): void {
    this.boundingBox = null;
    super.raycast(raycaster, found);
  }
}

/** A child of the part's mesh, so that it moves, bends and hides with it, and the mesh keeps its own material. */
function addCaps({ mesh, skinned: body }: Part, geometry: BufferGeometry, material: Mesh["material"]): Mesh {
  let caps = new Mesh(geometry, material);
  if (body) {
    const skinned = (caps = new SkinnedCaps(geometry, material));
    skinned.bindMode = body.bindMode;
    skinned.bind(body.skeleton, body.bindMatrix);
  }
  caps.name = "inside";
  freezeClones(caps);
  mesh.add(caps);
  return caps;
}

export class Display {
  readonly #changed = new Set<Part>();
  readonly #caps = new Map<Part, Mesh>();

  constructor(readonly look: Look) {}

  /** With no geometries, it gets its own back. */
  show(part: Part, geometries?: { outside: BufferGeometry; caps: BufferGeometry }): void {
    const { mesh, skinned } = part;
    if (skinned) {
      // It measures itself when it is first drawn or boxed, which might be when little is left.
      if (!skinned.boundingSphere) {
        refresh(this.look.model.root);
        skinned.computeBoundingSphere();
      }
      if (this.#changed.has(part)) skinned.boundingBox = null;
    }
    this.#changed.add(part);
    mesh.geometry = geometries?.outside ?? part.source;
    if (!geometries || geometries.caps.drawRange.count === 0) {
      this.#caps.get(part)?.removeFromParent();
      this.#caps.delete(part);
      return;
    }
    const caps = this.#caps.get(part) ?? addCaps(part, geometries.caps, this.look.insideOf(part));
    this.#caps.set(part, caps);
    caps.geometry = geometries.caps;
    if (caps instanceof SkinnedCaps) caps.boundingBox = null;
    caps.updateMatrixWorld(true);
  }

  /** Keeps the caps in step with what the user may change on their meshes. */
  follow(): void {
    for (const [part, caps] of this.#caps) {
      const { mesh } = part;
      if (this.look.isInsideOwn) caps.material = this.look.insideOf(part);
      followLook(caps, mesh);
      caps.morphTargetInfluences = mesh.morphTargetInfluences;
      caps.morphTargetDictionary = mesh.morphTargetDictionary;
    }
  }

  /** Gives the meshes their own geometry back. */
  clear(): void {
    for (const part of this.#changed) this.show(part);
    this.#changed.clear();
  }
}
