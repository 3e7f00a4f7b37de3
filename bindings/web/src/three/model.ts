// The meshes under an object, as one mesh for the library.
import {
  Box3,
  type BufferGeometry,
  type Matrix4,
  type Mesh as ThreeMesh,
  type Object3D,
  type SkinnedMesh,
  type TypedArray,
  Vector3,
  type Vector3Like,
} from "three";
import { refuse } from "../error.js";
import type { Mesh, Submesh } from "../index.js";
import { type Column, columnsOf, isOwn, readColumn, valuesOf } from "./columns.js";
import { findRests } from "./rest.js";
import { refresh, stretchOf, toTransform, toVector } from "./transforms.js";

/** One of the object's meshes. */
export interface Part {
  mesh: ThreeMesh;
  /** The same, if it has a skin. */
  skinned?: SkinnedMesh;
  /** Its own geometry, which is never changed. */
  source: BufferGeometry;
  columns: Column[];
  /** From its vertices to mesh space. */
  rest: Matrix4;
  /** In mesh space. */
  bounds: Box3;
  firstVertex: number;
  /** It has a joint for each bone, or one that follows the mesh. */
  firstJoint: number;
  jointCount: number;
  /** One for the faces of each of its materials. */
  submeshes: number[];
}

/** A submesh. */
export interface Run {
  part: Part;
  materialIndex: number;
}

/** As three.js itself tells, so that it holds for a mesh from another copy of that library. */
export function isMesh(node: Object3D): node is ThreeMesh {
  return "isMesh" in node;
}

function isSkinned(mesh: ThreeMesh): mesh is SkinnedMesh {
  return (
    "isSkinnedMesh" in mesh &&
    "skinIndex" in mesh.geometry.attributes &&
    (mesh as Partial<SkinnedMesh>).skeleton !== undefined
  );
}

/** The runs of corners that three.js would draw. */
export function drawnRuns({
  geometry,
  material,
}: Pick<ThreeMesh, "geometry" | "material">): { start: number; end: number; materialIndex: number }[] {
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
 * Mesh space is the object's own, times the stretch that it has when the model is made, so that lengths are the world's.
 * A character stands there in its bind pose.
 */
export class Model {
  readonly parts: Part[] = [];
  readonly runs: Run[] = [];
  readonly mesh: Mesh & { indices: Uint32Array; submeshes: Submesh[] };
  /** In mesh space. */
  readonly bounds = new Box3();
  /** For each joint, its number within its part. */
  readonly #bones: number[] = [];

  constructor(
    readonly root: Object3D,
    sources: ReadonlyMap<ThreeMesh, BufferGeometry>,
    readonly scale = stretchOf(root),
  ) {
    refresh(root);
    const meshes = [...sources.keys()];
    const skinned = meshes.filter(isSkinned);
    const rests = findRests(meshes, skinned, root);
    for (const [i, [mesh, source]] of [...sources].entries()) {
      const rest = rests[i].premultiply(this.scale);
      if (rest.determinant() === 0) continue; // A scale of 0 is a way to hide a mesh.
      const jointCount = isSkinned(mesh) ? mesh.skeleton.bones.length : 1;
      this.parts.push({
        mesh,
        skinned: isSkinned(mesh) ? mesh : undefined,
        source,
        columns: columnsOf(source, isSkinned(mesh)),
        rest,
        bounds: new Box3(),
        firstVertex: 0,
        firstJoint: this.#bones.length,
        jointCount,
        submeshes: [],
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
    return this.scale.clone().invert().premultiply(this.root.matrixWorld);
  }

  fromWorld(point: Vector3Like): Vector3 {
    return toVector(point).applyMatrix4(this.toWorld().invert());
  }

  /** Turns joints into the numbers of `part`'s bones. A cap may have another part's, which are the same bones. */
  toBones(joints: TypedArray, { jointCount }: Part): void {
    for (let i = 0; i < joints.length; ++i) {
      const bone = this.#bones[joints[i]];
      joints[i] = bone < jointCount ? bone : 0;
    }
  }

  #gather(hasSkin: boolean): typeof this.mesh {
    const count = this.parts.reduce((sum, { source }) => sum + source.attributes.position.count, 0);
    const columns = this.parts.flatMap((part) => part.columns);
    const has = (key: string): boolean => columns.some((column) => column.key === key);
    const { attributes, integers }: Required<Pick<Mesh, "attributes" | "integers">> = { attributes: {}, integers: {} };
    for (const { key, size, integer } of columns.filter((column) => !isOwn(column))) {
      if (integer) integers[key] ??= { values: new Int32Array(count * size), size };
      else attributes[key] ??= { values: new Float32Array(count * size), size };
    }
    const runs = this.parts.map(({ mesh, source }) => drawnRuns({ geometry: source, material: mesh.material }));
    const mesh = {
      positions: new Float32Array(3 * count),
      normals: has("normal") ? new Float32Array(3 * count) : undefined,
      tangents: has("tangent") ? new Float32Array(4 * count) : undefined,
      skin: hasSkin
        ? { joints: new Uint16Array(4 * count), weights: new Float32Array(4 * count), influences: 4 }
        : undefined,
      attributes,
      integers,
      indices: new Uint32Array(runs.flat().reduce((sum, { start, end }) => sum + end - start, 0)),
      submeshes: [] as Submesh[],
    };

    let [baseVertex, firstIndex] = [0, 0];
    const corner = new Vector3();
    this.parts.forEach((part, number) => {
      const { source, rest } = part;
      part.firstVertex = baseVertex;
      const vertexCount = source.attributes.position.count;
      for (const column of part.columns) readColumn(source, column, valuesOf(mesh, column), baseVertex);
      if (mesh.skin) {
        for (let i = 4 * baseVertex; i < 4 * (baseVertex + vertexCount); ++i) mesh.skin.joints[i] += part.firstJoint;
        if (!part.skinned) for (let i = 0; i < vertexCount; ++i) mesh.skin.weights[4 * (baseVertex + i)] = 1;
      }
      for (const { start, end, materialIndex } of runs[number]) {
        for (let i = start; i < end; ++i) {
          const index = source.index ? source.index.getX(i) : i;
          if (index >= vertexCount)
            refuse(`mesh "${part.mesh.name}" uses vertex ${index}, but has only ${vertexCount}`);
          mesh.indices[firstIndex + i - start] = baseVertex + index;
          part.bounds.expandByPoint(corner.fromArray(mesh.positions, 3 * (baseVertex + index)).applyMatrix4(rest));
        }
        mesh.submeshes.push({ firstIndex, indexCount: end - start, transform: toTransform(rest) });
        part.submeshes.push(this.runs.push({ part, materialIndex }) - 1);
        firstIndex += end - start;
      }
      this.bounds.union(part.bounds);
      baseVertex += vertexCount;
    });
    return mesh;
  }
}
