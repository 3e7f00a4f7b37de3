/// <reference lib="esnext.disposable" preserve="true" />
import { type Box3, Matrix3, type Object3D, Vector3, type Vector3Like } from "three";
import { MordantError } from "../error.js";
import { fitPattern, type Pattern, type Source } from "../index.js";
import type { Claim } from "./claim.js";
import type { Model } from "./model.js";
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

/** @internal So that an effect that fails to start leaves the object as it was. */
export function orUndo<Held extends { release(): void }, T>(held: Held, make: (held: Held) => T): T {
  try {
    return make(held);
  } catch (error) {
    held.release();
    throw error;
  }
}

/** @internal `toRest` takes a point of the world to mesh space at rest. */
export function fit(
  model: Model,
  { sources = [], bias, through, noiseOffset, ...rest }: ObjectPattern = {},
  toRest: (point: Vector3Like) => number[],
): Pattern {
  const toArray = (vector?: Vector3Like): number[] | undefined => vector && toVector(vector).toArray();
  const pattern = { ...rest, bias: toArray(bias), through: toArray(through), noiseOffset: toArray(noiseOffset) };
  const turn = new Matrix3().setFromMatrix4(model.toWorld().invert());
  return {
    ...fitPattern(model.mesh, pattern),
    sources: sources.map(({ origin, direction = new Vector3(), ...source }) => ({
      ...source,
      origin: toRest(origin),
      direction: toVector(direction).applyMatrix3(turn).toArray(),
    })),
  };
}

/** What `carve`, `erode` and `bake` return. Until `dispose`, it owns the geometry of the object's meshes. */
export abstract class Effect {
  readonly object: Object3D;
  readonly #claim: Claim | undefined;
  #model: Model | undefined;

  /** @internal */
  protected constructor(object: Object3D, model: Model, claim?: Claim) {
    [this.object, this.#model, this.#claim] = [object, model, claim];
  }

  /** A copy of the object that holds just what is left, for an exporter. It shares the materials, and takes the same clips. */
  snapshot(): Object3D {
    this.checkOpen();
    return snapshot(this.object);
  }

  /** Gives each mesh its own geometry back, and frees all that was made. It may be called twice. */
  dispose(): void {
    this.#model = undefined;
    this.#claim?.release();
  }

  /** So that an effect may be kept in `userData`, which three.js copies as JSON. */
  toJSON(): undefined {
    return undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  protected get isDisposed(): boolean {
    return !this.#model;
  }

  /** @internal */
  protected get model(): Model {
    return this.checkOpen();
  }

  /** @internal */
  protected set model(model: Model) {
    this.#model = model;
  }

  /** @internal */
  protected checkOpen(): Model {
    if (this.#model) return this.#model;
    throw new MordantError("wrong_state", "this effect has been disposed of");
  }
}
