// Takes brushes and blades from the world into mesh space.
import {
  Box3,
  Matrix3,
  Matrix4,
  type Object3D,
  Quaternion,
  type QuaternionLike,
  Vector3,
  type Vector3Like,
} from "three";
import { needed, real, refuse } from "../error.js";
import type { AnyBrush, Blade, BoxBrush, Brush, ConvexBrush, Only, Plane } from "../index.js";
import type { Model } from "./model.js";
import { toVector } from "./transforms.js";

/** The meshes, or the objects above them, to which an edit is limited. */
type Limit = Object3D | readonly Object3D[];

/** A ball, a capsule or a cylinder; a box; or all that lies behind some planes. */
export type WorldBrush =
  Brush<Vector3Like, Limit> | BoxBrush<Vector3Like, Limit, QuaternionLike> | ConvexBrush<Vector3Like, Limit>;
export type WorldBlade = Blade<Vector3Like, Limit>;

/** @internal With a box that holds all that it may touch, unless there is none. */
export interface Placed<Form> {
  form: Form;
  reach?: Box3;
}

/** @internal */
export class Placer {
  readonly #model: Model;
  readonly #toMesh: Matrix4;
  readonly #scale: number;

  constructor(model: Model, toWorld: Matrix4) {
    [this.#model, this.#toMesh, this.#scale] = [model, toWorld.clone().invert(), toWorld.getMaxScaleOnAxis()];
  }

  brush(brush: WorldBrush): Placed<AnyBrush> {
    const { strength, roughness, only } = needed(brush, "the brush");
    const options = { strength, roughness, only: this.#only(only) };
    if ("planes" in brush) {
      const planes = brush.planes.map((plane) => this.#plane(plane));
      return { form: { ...options, planes, radius: this.#length(brush.radius ?? 0) } };
    }
    if ("size" in brush) {
      const [centre, size] = [this.#point(brush.centre, "centre"), toVector(brush.size).divideScalar(this.#scale)];
      const form = {
        ...options,
        centre: centre.toArray(),
        size: size.toArray(),
        rotation: this.#rotation(brush.rotation),
      };
      return { form, reach: new Box3().expandByPoint(centre).expandByScalar(size.length()) };
    }
    const [from, to, radius] = [
      this.#point(brush.from, "from"),
      this.#point(brush.to ?? brush.from, "to"),
      this.#length(brush.radius),
    ];
    const form = { ...options, from: from.toArray(), to: to.toArray(), radius, shape: brush.shape };
    return { form, reach: new Box3().setFromPoints([from, to]).expandByScalar(2 * radius) };
  }

  blade(blade: WorldBlade): Placed<Blade> {
    // JSON has no infinity.
    const [radius, maxHardness] = [needed(blade, "the blade").radius, blade.maxHardness].map((value) =>
      value === Infinity ? undefined : value,
    );
    const form: Blade = { ...this.#plane(blade), maxHardness, only: this.#only(blade.only) };
    if (radius === undefined) return { form };
    form.radius = this.#length(radius);
    return { form, reach: new Box3().expandByPoint(this.#point(blade.point, "point")).expandByScalar(form.radius) };
  }

  #point(point: Vector3Like, name: string): Vector3 {
    return toVector(needed(point, name)).applyMatrix4(this.#toMesh);
  }

  #length(radius: number): number {
    return real(radius, "radius") / this.#scale;
  }

  #plane({ point, normal }: Plane<Vector3Like>): Plane {
    const turn = new Matrix3().getNormalMatrix(this.#toMesh);
    return {
      point: this.#point(point, "point").toArray(),
      normal: toVector(needed(normal, "normal")).applyMatrix3(turn).toArray(),
    };
  }

  /** A box is its own mirror image, so a mirror makes no difference. */
  #rotation({ x, y, z, w }: QuaternionLike = new Quaternion()): number[] {
    const rotation = new Quaternion(
      x,
      y,
      z,
      typeof w === "number" ? w : refuse("rotation is not a Quaternion"),
    ).normalize();
    new Matrix4()
      .makeRotationFromQuaternion(rotation)
      .premultiply(this.#toMesh)
      .decompose(new Vector3(), rotation, new Vector3());
    return rotation.toArray();
  }

  #only(objects?: Limit): Only | undefined {
    if (objects === undefined) return undefined;
    const named = new Set<Object3D>();
    for (const object of [objects].flat()) {
      if (!(object as Partial<Object3D> | null)?.isObject3D) refuse("only has something that is not an Object3D");
      object.traverse((node) => named.add(node));
    }
    const submeshes = this.#model.parts.flatMap((part) => (named.has(part.mesh) ? part.submeshes : []));
    return submeshes.length > 0 ? { submeshes } : refuse("only names none of the object's meshes");
  }
}
