/// <reference lib="esnext.disposable" preserve="true" />
import { type Box3, Matrix3, type Object3D, Vector3, type Vector3Like } from "three";
import { MordantError } from "../error.js";
import { fitPattern, type Pattern, type Source } from "../index.js";
import { Claim } from "./claim.js";
import { Model } from "./model.js";
import { snapshot } from "./snapshot.js";
import { toVector } from "./transforms.js";

/** As `Source`, in the world. */
export interface WorldSource extends Omit<Source, "origin" | "direction"> {
  origin: Vector3Like;
  direction?: Vector3Like;
}

/** The scale and the bias are fitted to the object's size. `bias` and `through` go by the object's own axes. */
export interface ObjectPattern extends Omit<Pattern, "sources" | "bias" | "through" | "noiseOffset"> {
  bias?: Vector3Like;
  through?: Vector3Like;
  noiseOffset?: Vector3Like;
  sources?: readonly WorldSource[];
}

export interface EffectOptions {
  pattern?: ObjectPattern;
  /** What holds the object up: the lowest hundredth of its height in the world, or its surface in a box there. */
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

  /** So that an effect may be kept in `userData`, which three.js copies as JSON. */
  toJSON(): undefined {
    return undefined;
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

  /** @internal A point of the world, in mesh space at rest. In a pose, it goes to the surface. */
  protected abstract toRest(point: Vector3Like): number[];

  /** @internal */
  protected fit({ sources = [], bias, through, noiseOffset, ...rest }: ObjectPattern = {}): Pattern {
    const toArray = (vector?: Vector3Like): number[] | undefined => vector && toVector(vector).toArray();
    const pattern = { ...rest, bias: toArray(bias), through: toArray(through), noiseOffset: toArray(noiseOffset) };
    return { ...fitPattern(this.model.mesh, pattern), sources: sources.map((source) => this.#toSource(source)) };
  }

  #toSource({ origin, direction = new Vector3(), ...rest }: WorldSource): Source {
    const turn = new Matrix3().setFromMatrix4(this.model.toWorld().invert());
    return {
      ...rest,
      origin: this.toRest(origin),
      direction: toVector(direction).applyMatrix3(turn).toArray(),
    };
  }
}
