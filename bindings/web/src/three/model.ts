// The meshes under an object, as one mesh for the library.
import {
  Box3,
  type BufferGeometry,
  Matrix4,
  type Mesh as ThreeMesh,
  type Object3D,
  type SkinnedMesh,
  Vector3,
  type Vector3Like,
} from "three";
import { refuse } from "../error.js";
import type { Attribute, Mesh, Submesh, Vertices } from "../index.js";
import { type Column, columnsOf, isBlended, readColumn, valuesOf } from "./columns.js";
import { refresh, relative, throughBone, toTransform } from "./transforms.js";

/** One of the object's meshes. */
export interface Part {
  mesh: ThreeMesh;
  /** Its own geometry, which is never changed. */
  source: BufferGeometry;
  columns: Column[];
  /** From its vertices to mesh space. */
  rest: Matrix4;
  /** It has a joint for each bone, or one that follows the mesh. */
  firstJoint: number;
  jointCount: number;
}

/** A submesh: those of a part's faces that have one material. */
export interface Run {
  part: Part;
  materialIndex: number;
}

/** As three.js itself tells, so that it holds for a mesh from another copy of that library. */
export function isMesh(node: Object3D): node is ThreeMesh {
  return "isMesh" in node;
}

export function isSkinned(mesh: ThreeMesh): mesh is SkinnedMesh {
  return (
    "isSkinnedMesh" in mesh &&
    "skinIndex" in mesh.geometry.attributes &&
    (mesh as Partial<SkinnedMesh>).skeleton !== undefined
  );
}

/** The runs of corners that three.js would draw. */
export function drawnRuns({ geometry, material }: ThreeMesh): { start: number; end: number; materialIndex: number }[] {
  const length = geometry.index?.count ?? geometry.attributes.position.count;
  const { start: first, count: most } = geometry.drawRange;
  const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: Infinity, materialIndex: 0 }];
  return groups.map(({ start, count, materialIndex = 0 }) => {
    const from = Math.max(start, first);
    const faces = Math.floor((Math.min(start + count, first + most, length) - from) / 3);
    return { start: from, end: from + 3 * Math.max(faces, 0), materialIndex };
  });
}

/**
 * Mesh space is the object's own, times the scale that it has when the model is made, so that lengths are the world's.
 * A character stands there in its bind pose.
 */
export class Model {
  readonly parts: Part[] = [];
  readonly runs: Run[] = [];
  readonly mesh: Mesh & { indices: Uint32Array; submeshes: Submesh[] };
  /** In mesh space. */
  readonly bounds = new Box3();
  readonly #scale: Matrix4;
  /** For each joint, its number within its part. */
  readonly #bones: number[] = [];

  constructor(
    readonly root: Object3D,
    meshes: readonly ThreeMesh[],
  ) {
    refresh(root);
    const [x, y, z] = root
      .getWorldScale(new Vector3())
      .toArray()
      .map((scale) => Math.fround(Math.abs(scale)) || 1);
    this.#scale = new Matrix4().makeScale(x, y, z);

    const skinned = meshes.filter(isSkinned);
    for (const mesh of meshes) {
      const rest = this.#restOf(mesh, skinned);
      if (rest.determinant() === 0) continue; // A scale of 0 is a way to hide a mesh.
      const jointCount = isSkinned(mesh) ? mesh.skeleton.bones.length : 1;
      this.parts.push({
        mesh,
        source: mesh.geometry,
        columns: columnsOf(mesh.geometry, isSkinned(mesh)),
        rest,
        firstJoint: this.#bones.length,
        jointCount,
      });
      for (let bone = 0; bone < jointCount; ++bone) this.#bones.push(bone);
    }
    const canMove = skinned.length > 0 || meshes.some((mesh) => mesh !== root);
    if (canMove && this.#bones.length > 0xffff)
      refuse(`the object's meshes and their bones number ${this.#bones.length}; the limit is 65535`);
    this.mesh = this.#gather(canMove);
    if (this.mesh.indices.length === 0) refuse("the object has no triangles");
  }

  /** From mesh space to the world, as the object stands now. */
  toWorld(): Matrix4 {
    this.root.updateWorldMatrix(true, false);
    return this.#scale.clone().invert().premultiply(this.root.matrixWorld);
  }

  fromWorld(point: Vector3Like): number[] {
    if (typeof (point as Partial<Vector3Like> | undefined)?.x !== "number") refuse("a point is not a Vector3");
    return new Vector3().copy(point).applyMatrix4(this.toWorld().invert()).toArray();
  }

  /** Each joint's move from where it rests, in mesh space. Nothing, if none has moved. */
  pose(): Matrix4[] | undefined {
    if (!this.mesh.skin) return undefined;
    refresh(this.root);
    const moves = this.parts.flatMap(({ mesh, rest, jointCount }) => {
      const back = rest.clone().invert();
      return Array.from({ length: jointCount }, (_, bone) => {
        const now = isSkinned(mesh)
          ? throughBone(mesh, bone, this.root, new Matrix4())
          : relative(mesh, this.root, new Matrix4());
        return now.premultiply(this.#scale).multiply(back);
      });
    });
    const size = this.bounds.getSize(new Vector3()).length();
    const hasMoved = ({ elements }: Matrix4): boolean =>
      elements.some((value, i) => Math.abs(value - (i % 5 === 0 ? 1 : 0)) > 1e-4 * (i >= 12 && i < 15 ? size : 1));
    return moves.some(hasMoved) ? moves : undefined;
  }

  /** Moves a point that is at rest to where `pose` puts it, if it has the skin of one of `vertices`. */
  skinned(point: Vector3, { skin }: Vertices, vertex: number, pose: readonly Matrix4[]): Vector3 {
    if (!skin) return point;
    const [rest, moved] = [point.clone(), new Vector3()];
    point.set(0, 0, 0);
    for (let i = 4 * vertex; i < 4 * vertex + 4; ++i) {
      if (skin.weights[i] > 0)
        point.addScaledVector(moved.copy(rest).applyMatrix4(pose[skin.joints[i]]), skin.weights[i]);
    }
    return point;
  }

  /** Turns joints into the numbers of `part`'s bones. A cap may have another part's, which are the same bones. */
  toBones(joints: Float32Array | Uint16Array, { jointCount }: Part): void {
    for (let i = 0; i < joints.length; ++i) {
      const bone = this.#bones[joints[i]];
      joints[i] = bone < jointCount ? bone : 0;
    }
  }

  #restOf(mesh: ThreeMesh, skinned: readonly SkinnedMesh[]): Matrix4 {
    const rest = new Matrix4();
    if (isSkinned(mesh)) {
      const { bones } = mesh.skeleton;
      const top = bones.findIndex((bone) => !bones.some((other) => other === bone.parent));
      return throughBone(mesh, top, this.root, rest).premultiply(this.#scale);
    }
    // What hangs on a bone, as a helmet does, rests where that bone is in the bind pose.
    for (let node = mesh.parent; node && skinned.length > 0; node = node.parent) {
      for (const body of skinned) {
        const bone = body.skeleton.bones.findIndex((other) => other === node);
        if (bone < 0) continue;
        const boneToBody = body.skeleton.boneInverses[bone].clone().multiply(body.bindMatrix).invert();
        return relative(mesh, node, rest).premultiply(boneToBody).premultiply(this.#restOf(body, skinned));
      }
    }
    return relative(mesh, this.root, rest).premultiply(this.#scale);
  }

  #gather(hasSkin: boolean): typeof this.mesh {
    const count = this.parts.reduce((sum, { source }) => sum + source.attributes.position.count, 0);
    const columns = this.parts.flatMap((part) => part.columns);
    const has = (key: string): boolean => columns.some((column) => column.key === key);
    const attributes: Record<string, Attribute> = {};
    for (const { key, size } of columns.filter(isBlended))
      attributes[key] ??= { values: new Float32Array(count * size), size };
    const runs = this.parts.map(({ mesh }) => drawnRuns(mesh));
    const mesh = {
      positions: new Float32Array(3 * count),
      normals: has("normal") ? new Float32Array(3 * count) : undefined,
      tangents: has("tangent") ? new Float32Array(4 * count) : undefined,
      skin: hasSkin
        ? { joints: new Uint16Array(4 * count), weights: new Float32Array(4 * count), influences: 4 }
        : undefined,
      attributes,
      indices: new Uint32Array(runs.flat().reduce((sum, { start, end }) => sum + end - start, 0)),
      submeshes: [] as Submesh[],
    };

    let [baseVertex, firstIndex] = [0, 0];
    const corner = new Vector3();
    this.parts.forEach((part, number) => {
      const { source, rest } = part;
      const vertexCount = source.attributes.position.count;
      for (const column of part.columns) readColumn(source, column, valuesOf(mesh, column), baseVertex);
      if (mesh.skin) {
        for (let i = 4 * baseVertex; i < 4 * (baseVertex + vertexCount); ++i) mesh.skin.joints[i] += part.firstJoint;
        if (!isSkinned(part.mesh)) for (let i = 0; i < vertexCount; ++i) mesh.skin.weights[4 * (baseVertex + i)] = 1;
      }
      for (const { start, end, materialIndex } of runs[number]) {
        for (let i = start; i < end; ++i) {
          const index = source.index ? source.index.getX(i) : i;
          if (index >= vertexCount)
            refuse(`mesh "${part.mesh.name}" uses vertex ${index}, but has only ${vertexCount}`);
          mesh.indices[firstIndex + i - start] = baseVertex + index;
          this.bounds.expandByPoint(corner.fromArray(mesh.positions, 3 * (baseVertex + index)).applyMatrix4(rest));
        }
        mesh.submeshes.push({ firstIndex, indexCount: end - start, transform: toTransform(rest) });
        this.runs.push({ part, materialIndex });
        firstIndex += end - start;
      }
      baseVertex += vertexCount;
    });
    return mesh;
  }
}
