/// <reference lib="esnext.disposable" preserve="true" />
import { Box3, Matrix3, type Object3D, Vector3, type Vector3Like } from "three";
import { MordantError, refuse } from "../error.js";
import { fitPattern, type Mesh, type Pattern, type Source } from "../index.js";
import { Claim } from "./claim.js";
import { Model } from "./model.js";
import { snapshot } from "./snapshot.js";

/** As `Source`, in the world. */
export interface WorldSource extends Omit<Source, "origin" | "direction"> {
  origin: Vector3Like;
  direction?: Vector3Like;
}

/** The scale and the bias are fitted to the object's size. `bias` and `through` go by the object's own axes. */
export interface ObjectPattern extends Omit<Pattern, "sources"> {
  sources?: readonly WorldSource[];
}

export interface EffectOptions {
  pattern?: ObjectPattern;
  /** What holds the object up: the lowest hundredth of its height, or its surface within a box in the world. What is cut off falls. */
  anchors?: "floor" | Box3;
}

/** What `carve` and `erode` return. Until `dispose`, it owns the geometry of the object's meshes. */
export abstract class Effect {
  readonly #claim: Claim;
  #model: Model | undefined;

  /** @internal */
  protected constructor(readonly object: Object3D) {
    this.#claim = new Claim(object);
    this.#model = this.orUndo(() => new Model(object, this.#claim.meshes));
  }

  /** A copy of the object that holds just what is left, for an exporter. It shares the materials. */
  snapshot(): Object3D {
    return snapshot(this.model.root);
  }

  /** Gives each mesh its own geometry back, and frees all that was made. It may be called twice. */
  dispose(): void {
    for (const { mesh, source } of this.#model?.parts ?? []) mesh.geometry = source;
    this.#model = undefined;
    this.#claim.release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  protected get model(): Model {
    if (this.#model) return this.#model;
    throw new MordantError("wrong_state", "this effect has been disposed of");
  }

  /** @internal For constructors, so that one that fails leaves the object as it was. */
  protected orUndo<T>(make: () => T): T {
    try {
      return make();
    } catch (error) {
      this.#claim.release();
      throw error;
    }
  }

  /** @internal A point of the world, in mesh space at rest. */
  protected abstract toRest(point: Vector3Like): number[];

  /** @internal */
  protected fit({ sources = [], ...rest }: ObjectPattern = {}): Pattern {
    return { ...fitPattern(this.model.mesh, rest), sources: sources.map((source) => this.toSource(source)) };
  }

  /** @internal */
  protected toSource({ origin, direction = new Vector3(), ...rest }: WorldSource): Source {
    const turn = new Matrix3().setFromMatrix4(this.model.toWorld().invert());
    return {
      ...rest,
      origin: this.toRest(origin),
      direction: new Vector3().copy(direction).applyMatrix3(turn).toArray(),
    };
  }

  /** @internal The anchors' box in mesh space, and the faces of `mesh` that reach it. */
  protected findAnchors(
    mesh: Mesh & { indices: ArrayLike<number> },
    anchors: "floor" | Box3,
  ): { box: Box3; faces: number[] } {
    const { bounds, runs } = this.model;
    let box = bounds.clone().expandByScalar(bounds.getSize(new Vector3()).length() / 1000);
    if (anchors === "floor") box.max.y = bounds.min.y + (bounds.max.y - bounds.min.y) / 100;
    else if ((anchors as Partial<Box3>).isBox3) {
      // Infinite sides are first brought in, since no matrix takes them.
      const toWorld = this.model.toWorld();
      box = box.applyMatrix4(toWorld).intersect(anchors).applyMatrix4(toWorld.invert());
    } else refuse('anchors is neither "floor" nor a Box3');

    const [faces, face, corner] = [[] as number[], new Box3(), new Vector3()];
    mesh.submeshes?.forEach(({ firstIndex, indexCount }, run) => {
      for (let i = firstIndex; i < firstIndex + indexCount; i += 3) {
        face.makeEmpty();
        for (let k = 0; k < 3; ++k)
          face.expandByPoint(
            corner.fromArray(mesh.positions, 3 * mesh.indices[i + k]).applyMatrix4(runs[run].part.rest),
          );
        if (face.intersectsBox(box)) faces.push(i / 3);
      }
    });
    if (faces.length === 0) refuse("no face of the object is in the box of its anchors");
    return { box, faces };
  }
}
