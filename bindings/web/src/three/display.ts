// Keeps the object's meshes in step with a carving's tiles.
import { type Material, Mesh, SkinnedMesh, Sphere, Vector3 } from "three";
import type { Carving } from "../index.js";
import { followLook } from "./claim.js";
import { Pool } from "./pool.js";
import type { Splitter, Target } from "./splitter.js";
import { refresh } from "./transforms.js";

/** A child of the part's mesh, so that it moves, bends and hides with it, and the mesh keeps its own material. */
function makeCaps({ part: { mesh, skinned: body } }: Target, pool: Pool, material: Material): Mesh {
  let caps = new Mesh(pool.geometry, material);
  if (body) {
    const skinned = (caps = new SkinnedMesh(pool.geometry, material));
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
  readonly #pools: Map<Target, Pool>;
  readonly #caps = new Map<Target, Mesh>();
  /** For each tile, the targets to which it has given triangles. */
  readonly #users = new Map<number, Target[]>();
  #isShown = false;

  constructor(
    readonly splitter: Splitter,
    readonly inside: Material,
  ) {
    this.#pools = new Map(splitter.targets.map((target) => [target, new Pool(target.columns, target.materialIndices)]));
  }

  show(carving: Carving, tiles: Uint32Array): void {
    if (carving.drawsSource) return;
    const changed = new Set(this.#isShown ? [] : this.#pools.keys());
    this.#isShown = true;
    for (const tile of tiles) {
      const chunks = this.splitter.split(carving.tile(tile));
      for (const target of new Set([...(this.#users.get(tile) ?? []), ...chunks.keys()])) {
        this.#pools.get(target)?.set(tile, chunks.get(target));
        changed.add(target);
      }
      this.#users.set(tile, [...chunks.keys()]);
    }
    for (const target of changed) this.#attach(target);
    for (const [{ part }, caps] of this.#caps) followLook(caps, part.mesh);
  }

  /** Gives the meshes their own geometry back. */
  dispose(): void {
    for (const caps of this.#caps.values()) caps.removeFromParent();
    for (const [{ part }, pool] of this.#pools) {
      part.mesh.geometry = part.source;
      pool.geometry.dispose();
    }
  }

  #attach(target: Target): void {
    const [pool, { mesh, skinned }] = [this.#pools.get(target), target.part];
    if (!pool) return;
    pool.flush();
    if (!target.isInside) {
      // It measures itself when it is first drawn, which might be when little is left.
      if (skinned && !skinned.boundingSphere) {
        refresh(this.splitter.model.root);
        skinned.computeBoundingSphere();
      }
      mesh.geometry = pool.geometry;
    } else if (pool.geometry.attributes.position.count > 0) {
      const caps = this.#caps.get(target) ?? makeCaps(target, pool, this.inside);
      caps.geometry = pool.geometry;
      if (!this.#caps.has(target)) mesh.add(caps);
      this.#caps.set(target, caps);
      caps.updateMatrixWorld(true);
    }
  }
}
