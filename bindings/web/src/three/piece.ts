import { Group, Matrix3, Matrix4, Mesh, Vector3 } from "three";
import type { Carving, Debris, RigidShape, Tile } from "../index.js";
import { Carvable, type Changes } from "./carvable.js";
import { type Column, toGlow, withNormals } from "./columns.js";
import { followLook } from "./instances.js";
import type { Part } from "./model.js";
import type { Pose } from "./pose.js";
import type { Look } from "./prepared.js";
import { drawGroups, shareOut, toGeometry } from "./shares.js";
import { freezeClones } from "./snapshot.js";
import { movePoints } from "./transforms.js";

function isStill({ key, morph }: Column): boolean {
  return morph === undefined && key !== "skinIndex" && key !== "skinWeight";
}

function standIn(model: Mesh): Mesh {
  const mesh = Object.assign(new Mesh(undefined, model.material), { name: model.name, visible: model.visible });
  followLook(mesh, model);
  freezeClones(mesh);
  return mesh;
}

/**
 * A piece that fell. It is yours: add `object` to the scene, move it, and `dispose` of it when you are done. It can be cut
 * again, and then its largest part stays. An update that changes it changes all its fields.
 */
export class FallenPiece extends Carvable {
  /** It stands where the piece stood in the world. Its origin is the centre of mass, so an update may move it. A crumb's is empty. */
  declare readonly object: Group;
  volume = 0;
  /** The volume times its matter's density, with sheets counted as one cell thick. It is 0 when nothing is left. */
  mass = 0;
  /** 3 × 3. It and the hulls are in `object`'s space. */
  inertia: number[] = [];
  /** The points of one convex collider: up to 128, until it is cut again. A crumb has none. */
  hull: Float32Array = new Float32Array();
  /** From mesh space to `object`'s. */
  readonly #inner: Matrix4;
  readonly #pose: Pose | undefined;
  /** For each part, its surface and its caps. They outlast a cut, and so does what the user has set on them. */
  readonly #meshes = new Map<Part, Mesh[]>();
  #hulls?: Float32Array[];

  /** @internal With no debris, it is measured anew. */
  constructor(
    look: Look,
    carving: Carving,
    debris: Debris | undefined,
    toWorld: Matrix4,
    pose?: Pose,
    parent?: FallenPiece,
  ) {
    super(new Group(), look, carving);
    const { object } = this;
    toWorld.decompose(object.position, object.quaternion, new Vector3());
    object.updateMatrix();
    [this.#inner, this.#pose] = [object.matrix.clone().invert().multiply(toWorld), pose];
    for (const [part, meshes] of parent ? parent.#meshes : []) this.#meshes.set(part, meshes.map(standIn));
    if (!debris) this.#remake(carving);
    else {
      this.#take(debris.volume, debris, debris.whole);
      this.hull = movePoints(debris.hull, this.#inner);
    }
  }

  /** The points of up to 16 convex colliders, which leave an arch or a ring open. They are made when you first ask. */
  get hulls(): Float32Array[] {
    // A shard's dents are not worth the time.
    if (this.hull.every((value) => Math.abs(value) < 7 * this.cell)) return this.hull.length > 0 ? [this.hull] : [];
    return (this.#hulls ??= this.ownCarving
      .rigidShape(this.#pose?.toNumbers())
      .hulls.map((hull) => movePoints(hull, this.#inner)));
  }

  /** For a piece that broke off in a pose: that, to store beside what `save` gives. */
  get pose(): number[] | undefined {
    return this.#pose?.toArray();
  }

  override toWorld(): Matrix4 {
    this.object.updateWorldMatrix(true, false);
    return this.object.matrixWorld.clone().multiply(this.#inner);
  }

  /** Removes `object` from the scene, and frees the rest. */
  override dispose(): void {
    this.object.removeFromParent();
    this.#clear();
    super.dispose();
  }

  /** @internal */
  protected override currentPose(): Pose | undefined {
    return this.#pose;
  }

  /** @internal */
  protected override show(carving: Carving, { changedTiles }: Changes): Uint32Array {
    if (changedTiles.length > 0) this.#remake(carving);
    return changedTiles;
  }

  /** @internal */
  protected override toPiece(carving: Carving, debris: Debris, toWorld: Matrix4): FallenPiece {
    return new FallenPiece(this.look, carving, debris, toWorld, this.#pose, this);
  }

  #remake(carving: Carving): void {
    const [shape, whole] = [carving.rigidShape(this.#pose?.toNumbers()), carving.toMesh()];
    this.#take(carving.volume, shape, this.#pose?.apply(whole) ?? whole);
    this.#hulls = shape.hulls.map((hull) => movePoints(hull, this.#inner));
    this.hull = Float32Array.from(this.#hulls.flatMap((hull) => [...hull]));
  }

  #take(volume: number, { mass, centre, inertia }: Omit<RigidShape, "hulls">, whole: Tile): void {
    const { object, look } = this;
    const shift = mass > 0 ? new Vector3().fromArray(centre).applyMatrix4(this.#inner) : new Vector3();
    this.#inner.premultiply(new Matrix4().makeTranslation(shift.clone().negate()));
    object.position.add(shift.multiply(object.scale).applyQuaternion(object.quaternion));
    const turn = new Matrix3().setFromMatrix4(this.#inner);
    Object.assign(this, {
      volume,
      mass,
      inertia: new Matrix3().fromArray(inertia).premultiply(turn).multiply(turn.transpose()).toArray(),
    });

    this.#clear();
    toGlow(whole.rimDistances, look.cell);
    for (const [part, { outside, caps }] of shareOut(look.model, whole, whole.indices, whole.draws)) {
      const [columns, meshes] = [look.columnsOf(part).filter(isStill), this.#meshesOf(part)];
      [outside, caps].forEach((groups, side) => {
        if (groups.length === 0) return;
        const mesh = meshes[side];
        mesh.geometry = toGeometry(whole, groups === caps ? withNormals(columns) : columns, groups);
        drawGroups(mesh.geometry, groups);
        this.#inner.decompose(mesh.position, mesh.quaternion, mesh.scale);
        object.add(mesh);
      });
    }
    object.updateMatrixWorld(true);
  }

  #meshesOf(part: Part): Mesh[] {
    const { mesh } = part;
    const meshes = this.#meshes.get(part) ?? [
      standIn(mesh),
      Object.assign(standIn(mesh), { name: "inside", material: this.look.insideOf(part) }),
    ];
    this.#meshes.set(part, meshes);
    return meshes;
  }

  #clear(): void {
    for (const mesh of [...this.#meshes.values()].flat()) mesh.removeFromParent().geometry.dispose();
  }
}
