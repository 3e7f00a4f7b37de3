import { type Box3, Matrix3, Matrix4, Vector3 } from "three";
import { refuse } from "../error.js";
import type { CarvedVertices, Pose as Numbers, Vertices } from "../index.js";
import type { Column } from "./columns.js";
import type { Model, Part } from "./model.js";
import { refresh, relative, throughBone, toTransform } from "./transforms.js";

/** One of a mesh's attributes, and how much of it counts. */
type Morph = [key: string, influence: number];

function targetsOf({ columns }: Part): Column[] {
  return columns.filter(({ name, size, morph }) => name === "position" && size === 3 && morph !== undefined);
}

const mostJoints = 0xffff;

/** An object whose parts, bones or morph targets have moved from where they rest, in mesh space. */
export class Pose {
  readonly #move = new Matrix4();
  readonly #offset = new Vector3();
  #numbers?: Numbers;

  private constructor(
    readonly model: Model,
    /** For each joint. */
    readonly moves: readonly Matrix4[],
    /** The parts that have moved. */
    readonly morphs: ReadonlyMap<Part, Morph[]>,
  ) {}

  /** Nothing, if all is at rest. */
  static of(model: Model): Pose | undefined {
    const { root, parts, scale } = model;
    if (model.mesh.skin) refresh(root);
    const moves = parts.flatMap(({ mesh, skinned, rest, jointCount }) => {
      const back = rest.clone().invert();
      return Array.from({ length: jointCount }, (_, bone) => {
        const now = skinned ? throughBone(skinned, bone, root, new Matrix4()) : relative(mesh, root, new Matrix4());
        return now.premultiply(scale).multiply(back);
      });
    });
    return Pose.#from(model, moves, ({ mesh }, { morph = 0 }) => mesh.morphTargetInfluences?.[morph] ?? 0);
  }

  /** From what `toArray` gave. */
  static fromArray(model: Model, numbers: readonly number[]): Pose | undefined {
    const [joints, targets] = [
      model.parts.reduce((sum, { jointCount }) => sum + jointCount, 0),
      model.parts.flatMap(targetsOf),
    ];
    if (numbers.length !== 12 * joints + targets.length || !numbers.every(Number.isFinite))
      refuse("the pose is not that of a piece of this object");
    const moves = Array.from({ length: joints }, (_, joint) =>
      new Matrix4().fromArray(
        [0, 3, 6, 9].flatMap((axis) => [
          ...numbers.slice(12 * joint + axis, 12 * joint + axis + 3),
          axis === 9 ? 1 : 0,
        ]),
      ),
    );
    return Pose.#from(model, moves, (_, target) => numbers[12 * joints + targets.indexOf(target)]);
  }

  static #from(model: Model, moves: Matrix4[], influenceOf: (part: Part, target: Column) => number): Pose | undefined {
    const size = model.bounds.getSize(new Vector3()).length();
    const hasMoved = ({ elements }: Matrix4): boolean =>
      elements.some((value, i) => Math.abs(value - (i % 5 === 0 ? 1 : 0)) > 1e-4 * (i >= 12 && i < 15 ? size : 1));
    const moved = new Map<Part, Morph[]>();
    for (const part of model.parts) {
      const morphs = targetsOf(part)
        .map((target): Morph => [target.key, influenceOf(part, target)])
        .filter(([, influence]) => influence !== 0);
      if (morphs.length > 0 || moves.slice(part.firstJoint, part.firstJoint + part.jointCount).some(hasMoved))
        moved.set(part, morphs);
    }
    return moved.size > 0 ? new Pose(model, moves, moved) : undefined;
  }

  /** Users store this: 12 numbers for each joint, and then each morph target's influence. */
  toArray(): number[] {
    const influences = this.model.parts.flatMap((part) =>
      targetsOf(part).map(({ key }) => new Map(this.morphs.get(part)).get(key) ?? 0),
    );
    return [...this.moves.flatMap(toTransform), ...influences];
  }

  /** Whether it may make a difference in a box. An open door makes none to the rest of a level. */
  reaches(box: Box3): boolean {
    return [...this.morphs].some(
      ([{ skinned, bounds, firstJoint }, morphs]) =>
        skinned !== undefined ||
        morphs.length > 0 ||
        bounds.intersectsBox(box) ||
        bounds.clone().applyMatrix4(this.moves[firstJoint]).intersectsBox(box),
    );
  }

  /** As the library takes it. */
  toNumbers(): Numbers {
    const isMorphed = [...this.morphs.values()].some(({ length }) => length > 0);
    return (this.#numbers ??= isMorphed ? this.#withMorphs(0) : this.moves.flatMap(toTransform));
  }

  /** The move of one of `vertices`, which is of that submesh. It lasts until the next call. */
  moveOf({ skin, attributes = {} }: Vertices, vertex: number, submesh: number): Matrix4 {
    const [move, offset, { part }] = [this.#move, this.#offset.setScalar(0), this.model.runs[submesh]];
    if (!skin) move.identity();
    else {
      move.elements.fill(0);
      for (let i = 4 * vertex; i < 4 * vertex + 4; ++i) {
        if (skin.weights[i] === 0) continue;
        const { elements } = this.moves[skin.joints[i]];
        for (let k = 0; k < 16; ++k) move.elements[k] += skin.weights[i] * elements[k];
      }
    }
    const morphs = this.morphs.get(part) ?? [];
    if (morphs.length === 0) return move;
    for (const [key, influence] of morphs)
      offset.addScaledVector(new Vector3().fromArray(attributes[key].values, 3 * vertex), influence);
    return move.multiply(new Matrix4().makeTranslation(offset.applyMatrix3(new Matrix3().setFromMatrix4(part.rest))));
  }

  /** Moves carved vertices into it, in place. */
  apply<T extends CarvedVertices>(vertices: T): T {
    const { positions, normals, tangents, origins } = vertices;
    const [at, turn] = [new Vector3(), new Matrix3()];
    origins.forEach((submesh, i) => {
      const move = this.moveOf(vertices, i, submesh);
      at.fromArray(positions, 3 * i)
        .applyMatrix4(move)
        .toArray(positions, 3 * i);
      at.fromArray(normals, 3 * i)
        .applyNormalMatrix(turn.getNormalMatrix(move))
        .toArray(normals, 3 * i);
      if (tangents)
        at.fromArray(tangents, 4 * i)
          .transformDirection(move)
          .toArray(tangents, 4 * i);
    });
    return vertices;
  }

  /**
   * The library knows only skins, so each vertex that a morph has moved gets a joint of its own. If there are too many,
   * those that move alike to within `step` share one.
   */
  #withMorphs(step: number): Numbers {
    const { mesh, bounds } = this.model;
    const [length, size] = [(4 * mesh.positions.length) / 3, bounds.getSize(new Vector3()).length()];
    const joints = mesh.skin?.joints.slice() ?? new Uint16Array(length);
    const weights = mesh.skin?.weights.slice() ?? new Float32Array(length);
    const [matrices, shared] = [this.moves.flatMap(toTransform), new Map<string | number, number>()];
    for (const [{ firstVertex, source, submeshes }, morphs] of this.morphs) {
      const count = morphs.length > 0 && submeshes.length > 0 ? source.attributes.position.count : 0;
      for (let vertex = firstVertex; vertex < firstVertex + count; ++vertex) {
        const move = toTransform(this.moveOf(mesh, vertex, submeshes[0]));
        if (this.#offset.lengthSq() === 0) continue;
        const key =
          step === 0 ? vertex : move.map((value, i) => Math.round((value * (i < 9 ? size : 1)) / step)).join();
        const joint = shared.get(key) ?? matrices.push(...move) / 12 - 1;
        if (joint >= mostJoints) return this.#withMorphs(2 * step || size / 2000);
        shared.set(key, joint);
        joints.fill(joint, 4 * vertex, 4 * vertex + 4);
        weights.set([1, 0, 0, 0], 4 * vertex);
      }
    }
    return { matrices, skin: { joints, weights, influences: 4 } };
  }
}
