import { Matrix3, type Matrix4, type Object3D, Vector3, type Vector3Like } from "three";
import { choice, needed, refuse } from "../error.js";
import type { AnyBrush, Blade, Carving, Debris, Pose as Numbers, Update, UpdateOptions } from "../index.js";
import type { Claim } from "./claim.js";
import { type Placed, Placer, type WorldBlade, type WorldBrush } from "./edits.js";
import { Effect } from "./effect.js";
import type { FallenPiece } from "./piece.js";
import type { Pose } from "./pose.js";
import type { Look } from "./prepared.js";
import { toVector } from "./transforms.js";

export interface CarvedUpdate {
  /** The numbers of the tiles to draw again. It is empty if nothing has changed. */
  tiles: Uint32Array;
  /** The heaviest first. */
  debris: FallenPiece[];
  /** Up to `maxEmbers` points of the world, spread evenly over the surface that has just gone. */
  embers: Vector3[];
}

/** In the world. */
export interface ObjectHit {
  point: Vector3;
  normal: Vector3;
  distance: number;
}

const verbs = ["carve", "heal", "slice", "shatter"] as const;

type RestEdit = { verb: (typeof verbs)[number]; form: AnyBrush | Blade; shards?: number };

/** What an edit did, for a peer on the same release to `apply`, wherever its copy stands and in any pose. It survives JSON. */
export type ObjectEdit = RestEdit | { bytes: number[] };

/** @internal */
export type Changes = Pick<Update, "tiles" | "changedTiles" | "submeshes">;

const idle: Changes = { tiles: new Uint32Array(), changedTiles: new Uint32Array(), submeshes: new Uint32Array() };

const owners = new WeakMap<Object3D, Carvable>();

/** The carved object or the fallen piece that a node belongs to, such as the mesh that a ray has hit. */
export function findCarvable(node: Object3D | null): Carvable | undefined {
  return node ? (owners.get(node) ?? findCarvable(node.parent)) : undefined;
}

/** A carved object, or a piece that fell. Edits are in the world, and meet it as it stands. They only record; `update` shows them. */
export abstract class Carvable extends Effect {
  #carving: Carving;
  /** An update with no edits since has nothing to do. */
  #shownHash?: bigint;

  /** @internal */
  protected constructor(object: Object3D, look: Look, carving: Carving, claim?: Claim) {
    super(object, look.model, claim);
    [this.look, this.#carving] = [look, carving];
    owners.set(object, this);
  }

  /** @internal */
  protected look: Look;

  /** In the space of `toWorld`. `restart` and `load` replace it, so do not keep it. */
  get carving(): Pick<
    Carving,
    "volume" | "hash" | "tile" | "toMesh" | "contains" | "raycast" | "nearest" | "rigidShape"
  > {
    return this.#carving;
  }

  /** The size of the finest detail. A brush's radius should be twice this, or more. */
  get cell(): number {
    return this.look.cell;
  }

  /** From the carving's space to the world, as the object stands now. */
  abstract toWorld(): Matrix4;

  get progress(): number {
    return this.#carving.progress;
  }

  /** The share of the volume that the pattern takes, from 0 to 1. */
  setProgress(progress: number): void {
    this.#carving.setProgress(progress);
  }

  carve(brush: WorldBrush): ObjectEdit {
    return this.#edit("carve", this.#placer().brush(brush));
  }

  /** Puts back what brushes took there, and what fell. It does not undo progress. */
  heal(brush: WorldBrush): ObjectEdit {
    return this.#edit("heal", this.#placer().brush(brush));
  }

  /** It takes no material. What it severs falls, and with no anchors the largest piece stays. */
  slice(blade: WorldBlade): ObjectEdit {
    return this.#edit("slice", this.#placer().blade(blade));
  }

  /** What the brush covers falls, as about so many shards: up to 256. */
  shatter(brush: WorldBrush, shards: number): ObjectEdit {
    return this.#edit("shatter", this.#placer().brush(brush), shards);
  }

  apply(edit: ObjectEdit): void {
    if (Object(edit) !== edit) refuse("the edit is not what an edit returns: if it is JSON, parse it first");
    // The library takes any array.
    if ("bytes" in edit) this.#carving.apply(edit.bytes as unknown as Uint8Array);
    else this.#run(edit);
  }

  /** Shows the edits, and drops what has come loose. Call it once a frame. */
  update(options: UpdateOptions = {}): CarvedUpdate {
    this.checkOpen();
    const carving = this.#carving;
    if (carving.hash === this.#shownHash && !carving.isCollapsing)
      return { tiles: this.show(carving, idle), debris: [], embers: [] };
    const pose = this.currentPose();
    const update = carving.update(options, pose?.toNumbers());
    this.#shownHash = carving.hash;
    const { debris, embers } = update;
    const toWorld = debris.length + embers.faces.length > 0 ? this.toWorld() : undefined;
    const tiles = this.show(carving, update);
    if (!toWorld) return { tiles, debris: [], embers: [] };
    const { positions } = pose?.apply(embers) ?? embers;
    return {
      tiles,
      debris: debris
        .toSorted((a, b) => b.mass - a.mass)
        .map((piece) => this.toPiece(carving.carvingOf(piece), piece, toWorld, pose)),
      embers: Array.from(embers.faces, (_, i) => new Vector3().fromArray(positions, 3 * i).applyMatrix4(toWorld)),
    };
  }

  /** Where a ray of the world, such as a `Raycaster`'s, first meets it. It tries only the tiles along the way. */
  raycast({ origin, direction }: { origin: Vector3Like; direction: Vector3Like }, far = Infinity): ObjectHit | null {
    const [toWorld, start] = [this.toWorld(), toVector(needed(origin, "the ray's origin"))];
    const toMesh = toWorld.clone().invert();
    const [from, way] = [start.clone().applyMatrix4(toMesh), toVector(direction).transformDirection(toMesh)];
    const hit = this.#carving.raycast(
      { from: from.toArray(), direction: way.toArray() },
      this.currentPose()?.toNumbers(),
    );
    if (!hit) return null;
    const point = from.addScaledVector(way, hit.distance).applyMatrix4(toWorld);
    const normal = new Vector3().fromArray(hit.normal).applyNormalMatrix(new Matrix3().getNormalMatrix(toWorld));
    return point.distanceTo(start) <= far ? { point, normal, distance: point.distanceTo(start) } : null;
  }

  /** Whether something is still too thin for its load. The next update then breaks more. */
  get isCollapsing(): boolean {
    return this.#carving.isCollapsing;
  }

  /** How near the matter there is to breaking: 0 with no load, and above 1 where it is about to. */
  strainAt(point: Vector3Like): number {
    return this.#carving.strainAt(toVector(point).applyMatrix4(this.toWorld().invert()).toArray());
  }

  /** The place that is nearest to breaking. */
  greatestStrain(): { point: Vector3; value: number } {
    const { position, value } = this.#carving.greatestStrain();
    return { point: new Vector3().fromArray(position).applyMatrix4(this.toWorld()), value };
  }

  /** The pattern, the progress and the damage. The size follows the damage: some kilobytes for each hole. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#carving.save();
  }

  override dispose(): void {
    if (owners.get(this.object) === this) owners.delete(this.object);
    this.#carving.dispose();
    super.dispose();
  }

  /** @internal */
  protected abstract currentPose(): Pose | undefined;
  /** @internal Returns the tiles to report. */
  protected abstract show(carving: Carving, changes: Changes): Uint32Array;
  /** @internal */
  protected abstract toPiece(carving: Carving, debris: Debris, toWorld: Matrix4, pose?: Pose): FallenPiece;

  /** @internal */
  protected get ownCarving(): Carving {
    return this.#carving;
  }

  /** @internal */
  protected set ownCarving(carving: Carving) {
    this.#carving.dispose();
    [this.#carving, this.#shownHash] = [carving, undefined];
  }

  #placer(): Placer {
    return new Placer(this.model, this.toWorld());
  }

  #edit(verb: RestEdit["verb"], { form, reach }: Placed<AnyBrush | Blade>, shards?: number): ObjectEdit {
    const [edit, pose] = [{ verb, form, shards }, this.currentPose()];
    const isPosed = pose && (!reach || pose.reaches(reach.expandByScalar(3 * this.cell)));
    const bytes = this.#run(edit, isPosed ? pose.toNumbers() : undefined);
    return bytes ? { bytes: [...bytes] } : edit;
  }

  #run({ verb, form, shards }: RestEdit, pose?: Numbers): Uint8Array | undefined {
    choice(verbs, verb, "the edit's verb");
    if (verb === "slice") return this.#carving.slice(form as Blade, pose);
    if (verb === "shatter") return this.#carving.shatter(form as AnyBrush, needed(shards, "shards"), pose);
    return this.#carving[verb](form as AnyBrush, pose);
  }
}
