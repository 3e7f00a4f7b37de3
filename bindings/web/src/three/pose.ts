import { Matrix4, Vector3 } from "three";
import type { Mesh, Vertices } from "../index.js";
import type { Model } from "./model.js";
import { refresh, relative, throughBone, toTransform } from "./transforms.js";

/** An object whose parts or bones have moved: for each joint, its move from where it rests, in mesh space. */
export class Pose {
  private constructor(
    readonly model: Model,
    readonly moves: readonly Matrix4[],
  ) {}

  /** Nothing, if no joint has moved. */
  static of(model: Model): Pose | undefined {
    const { root, parts, scale, bounds } = model;
    if (!model.mesh.skin) return undefined;
    refresh(root);
    const moves = parts.flatMap(({ mesh, skinned, rest, jointCount }) => {
      const back = rest.clone().invert();
      return Array.from({ length: jointCount }, (_, bone) => {
        const now = skinned ? throughBone(skinned, bone, root, new Matrix4()) : relative(mesh, root, new Matrix4());
        return now.premultiply(scale).multiply(back);
      });
    });
    const size = bounds.getSize(new Vector3()).length();
    const hasMoved = ({ elements }: Matrix4): boolean =>
      elements.some((value, i) => Math.abs(value - (i % 5 === 0 ? 1 : 0)) > 1e-4 * (i >= 12 && i < 15 ? size : 1));
    return moves.some(hasMoved) ? new Pose(model, moves) : undefined;
  }

  /** As the library takes it. */
  toNumbers(): number[] {
    return this.moves.flatMap(toTransform);
  }

  /** The move of one of `vertices`. */
  moveOf({ skin }: Vertices, vertex: number, out = new Matrix4()): Matrix4 {
    if (!skin) return out.identity();
    out.elements.fill(0);
    for (let i = 4 * vertex; i < 4 * vertex + 4; ++i) {
      if (skin.weights[i] === 0) continue;
      const { elements } = this.moves[skin.joints[i]];
      for (let k = 0; k < 16; ++k) out.elements[k] += skin.weights[i] * elements[k];
    }
    return out;
  }

  /** The vertex of `mesh` for which `measure` is least. It is given each at rest. */
  leastVertex(
    mesh: Mesh & { indices: Uint16Array | Uint32Array },
    measure: (rest: Vector3, vertex: number) => number,
  ): { vertex: number; rest: Vector3 } {
    const [best, rest] = [{ vertex: 0, rest: new Vector3() }, new Vector3()];
    let least = Infinity;
    mesh.submeshes?.forEach(({ firstIndex, indexCount }, run) => {
      for (const vertex of mesh.indices.subarray(firstIndex, firstIndex + indexCount)) {
        const value = measure(
          rest.fromArray(mesh.positions, 3 * vertex).applyMatrix4(this.model.runs[run].part.rest),
          vertex,
        );
        if (value < least) Object.assign(best, { vertex, rest: rest.clone() });
        least = Math.min(least, value);
      }
    });
    return best;
  }
}
