// Keeps the object's meshes in step with a carving. One that is whole keeps its own geometry.
import { type BufferGeometry, type Material, Mesh, SkinnedMesh, Sphere, Vector3 } from "three";
import type { Carving } from "../index.js";
import { followLook } from "./claim.js";
import { toGlow } from "./columns.js";
import { Geometries } from "./geometries.js";
import type { Model, Part } from "./model.js";
import { refresh } from "./transforms.js";

/** A child of the part's mesh, so that it moves, bends and hides with it, and the mesh keeps its own material. */
function makeCaps({ mesh, skinned: body }: Part, geometry: BufferGeometry, material: Material): Mesh {
  let caps = new Mesh(geometry, material);
  if (body) {
    const skinned = (caps = new SkinnedMesh(geometry, material));
    skinned.bindMode = body.bindMode;
    skinned.bind(body.skeleton, body.bindMatrix);
    // three.js would measure it once, and caps come and go.
    skinned.boundingSphere = new Sphere(new Vector3(), 1e30);
  }
  caps.name = "inside";
  caps.morphTargetInfluences = mesh.morphTargetInfluences;
  caps.morphTargetDictionary = mesh.morphTargetDictionary;
  return caps;
}

export class Display {
  readonly #geometries = new Map<Part, Geometries>();
  readonly #caps = new Map<Part, Mesh>();

  constructor(
    readonly model: Model,
    readonly cell: number,
    readonly inside: Material,
  ) {}

  show(carving: Carving, changedSubmeshes: Uint32Array): void {
    for (const part of new Set(Array.from(changedSubmeshes, (submesh) => this.model.runs[submesh].part))) {
      if (part.submeshes.every((submesh) => carving.drawsSourceOf(submesh))) this.#showSource(part);
      else this.#showBatch(part, carving);
    }
    for (const [{ mesh }, caps] of this.#caps) followLook(caps, mesh);
  }

  /** Gives the meshes their own geometry back. */
  dispose(): void {
    for (const part of this.#geometries.keys()) this.#showSource(part);
  }

  #showSource(part: Part): void {
    part.mesh.geometry = part.source;
    this.#geometries.get(part)?.dispose();
    this.#hideCaps(part);
  }

  #hideCaps(part: Part): void {
    this.#caps.get(part)?.removeFromParent();
    this.#caps.delete(part);
  }

  #showBatch(part: Part, carving: Carving): void {
    const { mesh, skinned } = part;
    const batch = carving.batch(part.submeshes);
    toGlow(batch.vertices.rimDistances, this.cell);
    if (skinned && batch.vertices.skin) this.model.toBones(batch.vertices.skin.joints, part);
    const geometries = this.#geometries.get(part) ?? new Geometries(this.model, part);
    this.#geometries.set(part, geometries);
    geometries.take(batch);

    // It measures itself when it is first drawn, which might be when little is left.
    if (skinned && !skinned.boundingSphere) {
      refresh(this.model.root);
      skinned.computeBoundingSphere();
    }
    mesh.geometry = geometries.outside;
    if (geometries.caps.drawRange.count === 0) {
      this.#hideCaps(part);
      return;
    }
    const caps = this.#caps.get(part) ?? makeCaps(part, geometries.caps, this.inside);
    caps.geometry = geometries.caps;
    if (!this.#caps.has(part)) mesh.add(caps);
    this.#caps.set(part, caps);
    caps.updateMatrixWorld(true);
  }
}
