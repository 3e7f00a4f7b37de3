import {
  type Material,
  type Matrix4,
  MeshStandardMaterial,
  type Object3D,
  Sphere,
  Vector3,
  type Vector3Like,
} from "three";
import { real, refuse } from "../error.js";
import {
  type Brush,
  Carving,
  type CarvingOptions,
  type Mesh,
  Solid,
  type SolidOptions,
  type UpdateOptions,
} from "../index.js";
import { findAnchors } from "./anchors.js";
import { type FallenPiece, toPiece } from "./debris.js";
import { Display } from "./display.js";
import { Effect, type EffectOptions, type ObjectPattern } from "./effect.js";
import { Pose } from "./pose.js";

export interface CarveOptions extends EffectOptions, CarvingOptions {
  /** The size of the finest detail, in world units. By default, a 64th of the object's diagonal. */
  cell?: number;
  /** The material of the exposed inside. By default, a plain grey. */
  inside?: Material;
  /** Another carved copy of the same object, whose prepared solid, cell and anchors this one shares. */
  like?: Carved;
}

export interface CarvedUpdate {
  /** The numbers of the tiles that changed, for colliders. */
  tiles: Uint32Array;
  debris: FallenPiece[];
  /** Up to `maxEmbers` points of the world, spread evenly over the surface that has just gone. */
  embers: Vector3[];
}

function isSameShape(a: Mesh, b: Mesh): boolean {
  const same = (x: ArrayLike<number> = [], y: ArrayLike<number> = []): boolean =>
    x.length === y.length && Array.prototype.every.call(x, (value, i) => value === y[i]);
  const placing = (mesh: Mesh): number[] =>
    (mesh.submeshes ?? []).flatMap(({ indexCount, transform = [] }) => [indexCount, ...Float32Array.from(transform)]);
  const columns = (mesh: Mesh): string =>
    [!mesh.normals, !mesh.tangents, !mesh.skin, ...Object.keys(mesh.attributes ?? {})].join();
  return (
    same(a.positions, b.positions) &&
    same(a.indices, b.indices) &&
    same(placing(a), placing(b)) &&
    columns(a) === columns(b)
  );
}

/** An object that is solid, and takes damage where you say. Edits only record; `update` shows them. */
export class Carved extends Effect {
  /** Counts the effects that share it. */
  readonly #shared: { solid: Solid; owners: number };
  readonly #options: CarvingOptions;
  readonly #inside: Material;
  readonly #ownsInside: boolean;
  #carving: Carving;
  #display: Display;
  /** An update with no edits since needs no pose. */
  #shownHash?: bigint;
  #isDisposed = false;

  /** @internal */
  constructor(object: Object3D, { anchors, cell, inside, like, throughMaterial }: CarveOptions) {
    super(object);
    this.#options = { throughMaterial };
    this.#shared = this.orUndo(() => {
      const { mesh } = this.model;
      if (inside !== undefined && !(inside as Partial<Material> | null)?.isMaterial) refuse("inside is not a Material");
      if (like) {
        if (!(#shared in Object(like))) refuse("like is not what carve returns");
        if (cell !== undefined || anchors !== undefined) refuse("like brings its own cell and anchors");
        if (!isSameShape(mesh, like.model.mesh)) refuse("the object does not have the shape and scale of like");
        return like.#shared;
      }
      const options: SolidOptions = { cell };
      if (anchors !== undefined) {
        const { box, faces } = findAnchors(this.model, mesh, anchors);
        Object.assign(options, { anchors: faces, anchorBox: { low: box.min.toArray(), high: box.max.toArray() } });
      }
      return { solid: Solid.build(mesh, options), owners: 0 };
    });
    ++this.#shared.owners;
    this.#carving = this.orUndo(() => Carving.create(this.#shared.solid));
    this.#ownsInside = !inside;
    this.#inside = inside ?? new MeshStandardMaterial({ color: 0x9a948c, roughness: 1 });
    this.#display = new Display(this.model, this.cell, this.#inside);
  }

  /** In the space of `toWorld`. `restart` and `load` replace it, so do not keep it. */
  get carving(): Pick<Carving, "volume" | "hash" | "tile" | "toMesh" | "contains" | "raycast" | "nearest"> {
    return this.#carving;
  }

  /** The size of the finest detail. A brush's radius should be twice this, or more. */
  get cell(): number {
    return this.#shared.solid.cell;
  }

  /** From the carving's space to the world, as the object stands now. */
  toWorld(): Matrix4 {
    return this.model.toWorld();
  }

  get progress(): number {
    return this.#carving.progress;
  }

  /** The share of the volume that the pattern takes, from 0 to 1. */
  setProgress(progress: number): void {
    this.#carving.setProgress(progress);
  }

  /** The brush is in the world, and meets the object as it stands now. */
  carve(brush: Brush<Vector3Like>): void {
    this.#carving.carve(this.#toBrush(brush), Pose.of(this.model)?.toNumbers());
  }

  /** Puts back what brushes took there, and what fell. It does not undo progress. */
  heal(brush: Brush<Vector3Like>): void {
    this.#carving.heal(this.#toBrush(brush), Pose.of(this.model)?.toNumbers());
  }

  healAll(): void {
    const { center, radius } = this.model.bounds.getBoundingSphere(new Sphere());
    this.#carving.heal({ from: center.toArray(), radius: 2 * radius + 4 * this.cell });
  }

  /** Shows the edits, and drops what has come loose. Call it once a frame. */
  update(options: UpdateOptions = {}): CarvedUpdate {
    const pose = this.#carving.hash === this.#shownHash ? undefined : Pose.of(this.model);
    const { tiles, submeshes, debris, embers } = this.#carving.update(options, pose?.toNumbers());
    this.#shownHash = this.#carving.hash;
    this.#display.show(this.#carving, submeshes);
    if (debris.length + embers.faces.length === 0) return { tiles, debris: [], embers: [] };
    const toWorld = this.toWorld();
    return {
      tiles,
      debris: debris.map((piece) => toPiece(this.#display, piece)),
      embers: Array.from(embers.faces, (_, i) => {
        const point = new Vector3().fromArray(embers.positions, 3 * i);
        return (pose ? point.applyMatrix4(pose.moveOf(embers, i)) : point).applyMatrix4(toWorld);
      }),
    };
  }

  /** Starts again, whole, with another pattern. It costs far less than a new `carve`. */
  restart(pattern?: ObjectPattern): void {
    this.#replace(Carving.create(this.#shared.solid, this.fit(pattern), this.#options));
  }

  /** The pattern, the progress and the damage, in a few kilobytes. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#carving.save();
  }

  /** Takes the state that `save` gave for the same object, scale, cell and anchors. The next update shows it. */
  load(bytes: Uint8Array | ArrayBuffer): void {
    this.#replace(Carving.load(this.#shared.solid, bytes));
  }

  override dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#display.dispose();
    super.dispose();
    this.#carving.dispose();
    if (--this.#shared.owners === 0) this.#shared.solid.dispose();
    if (this.#ownsInside) this.#inside.dispose();
  }

  /** @internal */
  protected override toRest(point: Vector3Like): number[] {
    const [target, pose] = [this.model.fromWorld(point), Pose.of(this.model)];
    return (pose && this.#carving.nearest(target.toArray(), pose.toNumbers())?.position) ?? target.toArray();
  }

  #replace(carving: Carving): void {
    this.#carving.dispose();
    this.#carving = carving;
    this.#shownHash = undefined;
    this.#display.dispose();
    this.#display = new Display(this.model, this.cell, this.#inside);
  }

  #toBrush({ from, to = from, radius, ...rest }: Brush<Vector3Like>): Brush {
    return {
      ...rest,
      radius: real(radius, "radius") / this.toWorld().getMaxScaleOnAxis(),
      from: this.model.fromWorld(from).toArray(),
      to: this.model.fromWorld(to).toArray(),
    };
  }
}

/** Makes the meshes under `object` one solid. They keep their materials, skins and places. */
export function carve(object: Object3D, options: CarveOptions = {}): Carved {
  const carved = new Carved(object, options);
  try {
    carved.restart(options.pattern); // Its sources are placed by asking a carving.
    return carved;
  } catch (error) {
    carved.dispose();
    throw error;
  }
}
