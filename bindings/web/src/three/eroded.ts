import { type BufferAttribute, type BufferGeometry, type Object3D, Vector3, type Vector3Like } from "three";
import { Catalog, type CatalogOptions, type Change, type Mesh, refine, Surface } from "../index.js";
import { findAnchors } from "./anchors.js";
import { Claim } from "./claim.js";
import { Effect, type EffectOptions, fit, orUndo } from "./effect.js";
import { forgetTree } from "./geometries.js";
import { Model, type Part } from "./model.js";
import { Pose } from "./pose.js";
import { renumber } from "./rows.js";
import { toGeometry } from "./shares.js";

export interface ErodeOptions extends EffectOptions {
  /** Faces are split until no edge is longer. By default, a 64th of the object's diagonal. Infinity splits none. */
  maxEdge?: number;
}

/** A part's share of the refined mesh. */
interface Shell {
  part: Part;
  geometry: BufferGeometry;
  index: BufferAttribute;
  /** What that should hold. */
  order: Uint32Array;
  /** Its submeshes, and where their indices start in the catalog's. */
  runs: number[];
  firstIndex: number;
}

/** three-mesh-bvh sorts the triangles that are drawn in place. It leaves few where they were, so a sample tells. */
function isInOrder({ geometry, index, order }: Shell): boolean {
  return geometry.groups.every(({ start }) => {
    for (let i = 0; start + i < order.length; i += 1 + (i >> 3))
      if (index.array[start + i] !== order[start + i]) return false;
    return true;
  });
}

/** An object whose faces vanish and knit back, leaving it hollow. Setting the progress uploads nothing. */
export class Eroded extends Effect {
  readonly #mesh: Mesh & { indices: Uint16Array | Uint32Array };
  readonly #surface: Surface;
  readonly #shells: Shell[];
  #catalog: Catalog;

  /** @internal */
  constructor(object: Object3D, claim: Claim, { pattern, anchors, maxEdge }: ErodeOptions) {
    super(object, new Model(object, claim.sources), claim);
    const size = this.model.bounds.getSize(new Vector3()).length();
    const edge = maxEdge ?? size / 64;
    this.#mesh = edge === Infinity || size === 0 ? this.model.mesh : refine(this.model.mesh, edge);
    const options: CatalogOptions = { pace: "area" };
    if (anchors !== undefined)
      Object.assign(options, {
        anchors: findAnchors(this.model, this.#mesh, anchors).faces,
        contactDistance: size * 1e-5,
      });
    this.#catalog = Catalog.build(
      this.#mesh,
      fit(this.model, pattern, (point) => this.#toRest(point)),
      options,
    );
    this.#surface = Surface.create(this.#catalog);
    this.#shells = this.model.parts
      .filter(({ submeshes }) => submeshes.length > 0)
      .map((part) => this.#makeShell(part, part.submeshes));
    this.#writeIndices();
  }

  get progress(): number {
    return this.#surface.progress;
  }

  /** The share of the area that is gone, from 0 to 1. It shows at once. */
  setProgress(progress: number): Change {
    const change = this.#surface.setProgress(progress);
    this.#show();
    return change;
  }

  /** From now on, erosion spreads from this point of the world. It orders the faces again, and uploads the indices. */
  hit(point: Vector3Like): void {
    const next = this.#catalog.hit(this.#surface.goneCount, [{ origin: this.#toRest(point) }]);
    this.#surface.setCatalog(next);
    this.#catalog.dispose();
    this.#catalog = next;
    this.#writeIndices();
  }

  /** Where up to `most` of a change's faces are in the world, evenly chosen, for sparks. Ask before the next hit. */
  pointsOf(change: Change, most = 64): Vector3[] {
    const [faces, toWorld, pose] = [this.#catalog.faces(change), this.model.toWorld(), Pose.of(this.model)];
    const centroids = this.#catalog.centroids(change);
    const count = Math.min(most, change.count);
    return Array.from({ length: count }, (_, i) => {
      const slot = Math.floor((i * change.count) / count);
      const point = new Vector3().fromArray(centroids, 3 * slot);
      if (pose) {
        const run = this.#mesh.submeshes?.findLastIndex(({ firstIndex }) => firstIndex <= 3 * faces[slot]) ?? 0;
        point.applyMatrix4(pose.moveOf(this.#mesh, this.#mesh.indices[3 * faces[slot]], run));
      }
      return point.applyMatrix4(toWorld);
    });
  }

  override dispose(): void {
    super.dispose();
    for (const { geometry } of this.#shells) geometry.dispose();
    this.#surface.dispose();
    this.#catalog.dispose();
  }

  /** In a pose, it goes to the nearest vertex. */
  #toRest(point: Vector3Like): number[] {
    const [target, pose, mesh] = [this.model.fromWorld(point), Pose.of(this.model), this.#mesh];
    if (!pose) return target.toArray();
    const [best, rest, now] = [new Vector3(), new Vector3(), new Vector3()];
    let least = Infinity;
    mesh.submeshes?.forEach(({ firstIndex, indexCount }, run) => {
      for (const vertex of mesh.indices.subarray(firstIndex, firstIndex + indexCount)) {
        rest.fromArray(mesh.positions, 3 * vertex).applyMatrix4(this.model.runs[run].part.rest);
        const distance = now
          .copy(rest)
          .applyMatrix4(pose.moveOf(mesh, vertex, run))
          .distanceToSquared(target);
        if (distance < least) best.copy(rest);
        least = Math.min(least, distance);
      }
    });
    return best.toArray();
  }

  #makeShell(part: Part, runs: number[]): Shell {
    const submeshes = runs.map((run) => this.#mesh.submeshes?.[run] ?? { firstIndex: 0, indexCount: 0 });
    const { firstIndex } = submeshes[0];
    const indexCount = submeshes.reduce((sum, submesh) => sum + submesh.indexCount, 0);
    const geometry = toGeometry(this.#mesh, part.columns, [
      this.#mesh.indices.subarray(firstIndex, firstIndex + indexCount),
    ]);
    if (part.skinned) this.model.toBones(geometry.attributes.skinIndex.array, part);
    submeshes.forEach((submesh, i) => {
      geometry.addGroup(submesh.firstIndex - firstIndex, 0, this.model.runs[runs[i]].materialIndex);
    });
    return {
      part,
      geometry,
      index: geometry.index as BufferAttribute,
      order: new Uint32Array(indexCount),
      runs,
      firstIndex,
    };
  }

  #writeIndices(): void {
    const indices = this.#catalog.indices();
    for (const shell of this.#shells) {
      const { order, firstIndex } = shell;
      order.set(indices.subarray(firstIndex, firstIndex + order.length));
      renumber([order]);
      this.#upload(shell);
    }
  }

  #upload({ geometry, index, order }: Shell): void {
    index.set(order).needsUpdate = true;
    forgetTree(geometry);
  }

  #show(): void {
    const counts = new Uint32Array(this.model.runs.length);
    for (const { submesh, indexCount } of this.#surface.drawRanges()) counts[submesh] = indexCount;
    for (const shell of this.#shells) {
      const { part, geometry, runs } = shell;
      if (runs.some((run, i) => geometry.groups[i].count !== counts[run])) {
        if (!isInOrder(shell)) this.#upload(shell);
        forgetTree(geometry);
      }
      runs.forEach((run, i) => (geometry.groups[i].count = counts[run]));
      // A mesh with one material takes no notice of groups.
      geometry.setDrawRange(0, runs.length === 1 ? counts[runs[0]] : Infinity);
      part.mesh.geometry = this.#surface.isWhole ? part.source : geometry;
    }
  }
}

/** Lets the meshes under `object` erode a face at a time. They keep their materials, skins and places. */
export function erode(object: Object3D, options: ErodeOptions = {}): Eroded {
  return orUndo(new Claim(object), (claim) => new Eroded(object, claim, options));
}
