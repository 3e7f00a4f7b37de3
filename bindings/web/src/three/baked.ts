import type { Object3D } from "three";
import { MordantError, real, refuse } from "../error.js";
import { Flipbook } from "../index.js";
import { Claim } from "./claim.js";
import { Display } from "./display.js";
import { Effect, fit, orUndo } from "./effect.js";
import { disposeOfAll } from "./geometries.js";
import { Model } from "./model.js";
import { makePages, type Page } from "./pages.js";
import { Prepared, type SolidEffectOptions } from "./prepared.js";

export interface BakeOptions extends SolidEffectOptions {
  /** From whole to gone: 48 by default, and up to 1,024. Time and memory follow them. */
  steps?: number;
  /** Another baked copy of the same object, whose geometry this one shares. */
  like?: Baked;
  /** What `save` gave for the same object, in place of baking it again. */
  bytes?: Uint8Array | ArrayBuffer;
}

/** What the copies of an object share. */
interface Book {
  prepared: Prepared;
  flipbook: Flipbook;
  pages: Page[][];
  owners: number;
}

function makeBook(model: Model, options: BakeOptions): Book {
  return orUndo(new Prepared(model, options), (prepared) => {
    const { solid } = prepared;
    const flipbook = options.bytes
      ? Flipbook.load(solid, options.bytes)
      : Flipbook.bake(
          solid,
          fit(model, options.pattern, (point) => prepared.toRest(model, point)),
          options,
        );
    return { prepared, flipbook, pages: makePages(flipbook, prepared.lookOf(model, undefined)), owners: 0 };
  });
}

/** An object that burns away as a solid does, from steps that were baked once. It takes no damage, and suits a crowd. */
export class Baked extends Effect {
  readonly #book: Book;
  readonly #display: Display;
  #progress = 0;
  #step = 0;

  /** @internal */
  constructor(object: Object3D, claim: Claim, options: BakeOptions) {
    super(object, new Model(object, claim.sources), claim);
    const { like, pattern, steps, bytes, throughMaterial, inside } = options;
    if (like && !(#book in Object(like))) refuse("like is not what bake returns");
    if ([like, bytes, pattern ?? steps ?? throughMaterial].filter((given) => given !== undefined).length > 1)
      refuse("like and bytes each bring their own pattern and steps");
    like?.checkOpen();
    if (like) like.#book.prepared.share(this.model, options);
    this.#book = like ? like.#book : makeBook(this.model, options);
    ++this.#book.owners;
    this.#display = new Display(this.#book.prepared.lookOf(this.model, inside));
  }

  get progress(): number {
    return this.#progress;
  }

  /** The share of the volume that is gone, from 0 to 1. The nearest step shows at once, and uploads nothing new. */
  setProgress(progress: number): void {
    const [{ parts }, { flipbook, pages }] = [this.model, this.#book];
    if (Number.isNaN(real(progress, "progress"))) throw new MordantError("not_finite", "progress is NaN");
    this.#progress = Math.min(Math.max(progress, 0), 1);
    const step = Math.round(this.#progress * flipbook.steps);
    if (step !== this.#step)
      parts.forEach((part, i) => this.#display.show(part, step > 0 ? pages[i][step - 1] : undefined));
    this.#step = step;
    this.#display.follow();
  }

  /** For the option `bytes`. Every later release loads them. */
  save(): Uint8Array<ArrayBuffer> {
    this.checkOpen();
    return this.#book.flipbook.save();
  }

  override dispose(): void {
    if (this.isDisposed) return;
    this.#display.clear();
    super.dispose();
    const book = this.#book;
    book.prepared.release();
    if (--book.owners > 0) return;
    book.flipbook.dispose();
    disposeOfAll(book.pages.flat().flatMap(({ outside, caps }) => [outside, caps]));
  }
}

/** Bakes the progress of the meshes under `object` as a flipbook. They keep their materials, skins and places. */
export function bake(object: Object3D, options: BakeOptions = {}): Baked {
  return orUndo(new Claim(object), (claim) => new Baked(object, claim, options));
}
