import { type Matrix4, type Object3D, Sphere } from "three";
import { refuse } from "../error.js";
import { Carving, type Collider, type Debris, type Pattern } from "../index.js";
import { Carvable, type Changes } from "./carvable.js";
import { Claim } from "./claim.js";
import { toGlow } from "./columns.js";
import { Display } from "./display.js";
import { fit, type ObjectPattern, orUndo } from "./effect.js";
import { Geometries } from "./geometries.js";
import { Model, type Part } from "./model.js";
import { FallenPiece } from "./piece.js";
import { Pose } from "./pose.js";
import { Prepared, type SolidEffectOptions } from "./prepared.js";
import { movePoints, scaleOf, turnOver } from "./transforms.js";

export interface CarveOptions extends SolidEffectOptions {
  /** Another carved copy of the same object, whose prepared solid, cell, anchors and matter this one shares. */
  like?: Carved;
  /** For a prop that physics moves. It heeds no anchors: when it comes apart, its largest piece stays. */
  isLoose?: boolean;
}

/** In the world. One with no indices is gone. */
export interface TileCollider extends Collider {
  tile: number;
}

type Bytes = Uint8Array | ArrayBuffer;

/** An object that is solid, and takes damage where you say. */
export class Carved extends Carvable {
  readonly #claim: Claim;
  readonly #options: CarveOptions;
  readonly #geometries = new Map<Part, Geometries>();
  #prepared: Prepared;
  #display: Display;
  /** Once colliders have been asked for: the tiles that have one, and those that may need another. */
  #colliders?: { given: Set<number>; stale: Set<number> };

  private constructor(claim: Claim, model: Model, prepared: Prepared, options: CarveOptions) {
    const pattern = fit(model, options.pattern, (point) => prepared.toRest(model, point));
    super(model.root, prepared.lookOf(model, options.inside), Carving.create(prepared.solid, pattern, options), claim);
    // `like` is left out, so that it can be collected.
    [this.#claim, this.#prepared, this.#options] = [claim, prepared, { ...options, like: undefined }];
    this.#display = new Display(this.look);
  }

  /** @internal */
  static create(object: Object3D, options: CarveOptions): Carved {
    return orUndo(new Claim(object), (claim) => {
      const [model, { like }] = [new Model(object, claim.sources), options];
      if (like && !(#prepared in Object(like))) refuse("like is not what carve returns");
      like?.checkOpen();
      const prepared = like ? like.#prepared.share(model, options) : new Prepared(model, options);
      return orUndo(prepared, () => new Carved(claim, model, prepared, options));
    });
  }

  override toWorld(): Matrix4 {
    return this.model.toWorld();
  }

  /** Undoes all damage, but not progress. */
  healAll(): void {
    const { center, radius } = this.model.bounds.getBoundingSphere(new Sphere());
    this.ownCarving.heal({ from: center.toArray(), radius: 2 * radius + 4 * this.cell });
  }

  /** Cuts all of it now, so that the first frames of progress need not. It changes no result. */
  prepare(): void {
    this.#prepared.solid.prepare();
  }

  /** Keeps the damage, so that what has been shot can burn from its wound. The progress must be 0, and have been at the last update. */
  setPattern(pattern: ObjectPattern): void {
    this.ownCarving.setPattern(this.#fit(pattern), this.#options);
  }

  /** Starts again, whole, with another pattern. It costs far less than a new `carve`. */
  restart(pattern?: ObjectPattern): void {
    this.#replace(Carving.create(this.#prepared.solid, this.#fit(pattern), this.#options));
  }

  /** Takes the state that `save` gave for the same object, scale, cell and anchors. The next update shows it. */
  load(bytes: Bytes): void {
    try {
      this.#replace(Carving.load(this.#prepared.solid, bytes));
    } catch (error) {
      if (!this.#loadUnsheared(bytes)) throw error;
    }
  }

  /** The same, after the object or those options have changed. The damage comes to lie where it was. */
  adapt(bytes: Bytes): void {
    this.#replace(Carving.adapt(this.#prepared.solid, bytes));
  }

  /** A piece of this object, from its own `save` and `pose`. It stands where it broke off, so put it back where it lay. */
  loadPiece(bytes: Bytes, pose?: readonly number[] | null): FallenPiece {
    const [toWorld, bent] = [this.toWorld(), pose ? Pose.fromArray(this.model, pose) : undefined];
    return new FallenPiece(this.look, Carving.load(this.#prepared.solid, bytes), undefined, toWorld, bent);
  }

  /**
   * Triangles for static physics, a tile at a time: all of them at first, and from then on those that have changed. If you
   * stop early, the rest come next time. They are at rest, where the object stands now.
   */
  *changedColliders(): Generator<TileCollider, void> {
    const toWorld = this.toWorld();
    const { given, stale } = (this.#colliders ??= { given: new Set(), stale: this.#everyTile() });
    for (const tile of stale) {
      // A load may have moved it to a solid with fewer tiles.
      const { positions, indices } =
        tile < this.#prepared.solid.tileCount
          ? this.ownCarving.collider(tile)
          : { positions: new Float32Array(), indices: new Uint32Array() };
      stale.delete(tile);
      if (indices.length > 0) given.add(tile);
      else if (!given.delete(tile)) continue;
      if (toWorld.determinant() < 0) turnOver(indices);
      yield { tile, positions: movePoints(positions, toWorld), indices };
    }
  }

  override dispose(): void {
    if (this.isDisposed) return;
    this.#clear();
    super.dispose();
    this.#prepared.release();
  }

  /** @internal */
  protected override currentPose(): Pose | undefined {
    return Pose.of(this.model);
  }

  /** @internal */
  protected override show(carving: Carving, { submeshes, tiles, changedTiles }: Changes): Uint32Array {
    for (const tile of changedTiles) this.#colliders?.stale.add(tile);
    for (const part of new Set(Array.from(submeshes, (submesh) => this.model.runs[submesh].part))) {
      if (part.submeshes.some((submesh) => !carving.drawsSourceOf(submesh))) this.#showBatch(part, carving);
      else {
        this.#geometries.get(part)?.dispose();
        this.#display.show(part);
      }
    }
    this.#display.follow();
    return tiles;
  }

  /** @internal */
  protected override toPiece(carving: Carving, debris: Debris, toWorld: Matrix4, pose?: Pose): FallenPiece {
    return new FallenPiece(this.look, carving, debris, toWorld, pose);
  }

  #showBatch(part: Part, carving: Carving): void {
    const batch = carving.batch(part.submeshes);
    toGlow(batch.vertices.rimDistances, this.cell);
    if (part.skinned && batch.vertices.skin) this.model.toBones(batch.vertices.skin.joints, part);
    const geometries = this.#geometries.get(part) ?? new Geometries(this.model, this.look.columnsOf(part));
    this.#geometries.set(part, geometries);
    geometries.take(batch);
    this.#display.show(part, geometries);
  }

  #fit(pattern?: ObjectPattern): Pattern {
    return fit(this.model, pattern, (point) => this.#prepared.toRest(this.model, point));
  }

  #everyTile(): Set<number> {
    return new Set(Array(this.#prepared.solid.tileCount).keys());
  }

  #clear(): void {
    this.#display.clear();
    for (const geometries of this.#geometries.values()) geometries.dispose();
    this.#geometries.clear();
  }

  #replace(carving: Carving): void {
    this.ownCarving = carving;
    this.#clear();
    if (this.#colliders)
      for (const tile of [...this.#colliders.given, ...this.#everyTile()]) this.#colliders.stale.add(tile);
  }

  /** Version 1.1 took no notice of a shear, so what it saved of a sheared object is of another solid. It moves to that one. */
  #loadUnsheared(bytes: Bytes): boolean {
    const scale = scaleOf(this.object);
    if (this.model.scale.equals(scale)) return false;
    const model = new Model(this.object, this.#claim.sources, scale);
    let prepared: Prepared | undefined;
    let carving: Carving;
    try {
      prepared = new Prepared(model, this.#options);
      carving = Carving.load(prepared.solid, bytes);
    } catch {
      prepared?.release();
      return false;
    }
    this.#prepared.release();
    this.#prepared = prepared;
    this.#replace(carving);
    [this.model, this.look] = [model, prepared.lookOf(model, this.#options.inside)];
    this.#display = new Display(this.look);
    return true;
  }
}

/** Makes the meshes under `object` one solid. They keep their materials, skins and places. */
export function carve(object: Object3D, options: CarveOptions = {}): Carved {
  return Carved.create(object, options);
}
