import { needed, refuse } from "./error.js";
import { type Arena, copyOut } from "./memory.js";
import * as header from "./header.js";

/** x, y and z. */
export type Vec3 = ArrayLike<number>;

/** A run of the mesh's indices that is drawn on its own. */
export interface Submesh {
  firstIndex: number;
  indexCount: number;
  /** Added to each index. */
  baseVertex?: number;
  /** Into mesh space. 12 numbers: the x, y and z axes, then the translation. */
  transform?: ArrayLike<number>;
}

/** `size` floats for each vertex, from 1 to 16, that mix linearly: texture coordinates, colours, morph offsets. */
export interface Attribute {
  values: Float32Array;
  size: number;
  /**
   * What a solid's caps get. By default, the value of a place nearby. With "paint", the value that is most usual on their
   * part. With a map, even texture coordinates of their own.
   */
  caps?: "paint" | CapMap;
}

export interface CapMap {
  /** The lowest u and v, and the highest. By default, from 0 to 1. */
  rectangle?: ArrayLike<number>;
  /** The length that the rectangle covers before it is mirrored. By default, the mesh's longest side. */
  span?: number;
}

/** `size` numbers for each vertex, from 1 to 16, that must not be mixed. A new vertex has its nearest parent's. */
export interface IntegerAttribute {
  values: Int32Array;
  size: number;
}

/** As many joints and weights for each vertex as it has `influences`, from 1 to 8. */
export interface Skin {
  joints: Uint16Array;
  weights: Float32Array;
  influences: number;
}

/** Columns, with a row for each vertex. */
export interface Vertices {
  /** Three floats each. */
  positions: Float32Array;
  /** Three floats each. */
  normals?: Float32Array;
  /** Four floats each: a direction and a handedness. */
  tangents?: Float32Array;
  attributes?: Record<string, Attribute>;
  integers?: Record<string, IntegerAttribute>;
  skin?: Skin;
}

/** A triangle list. Calls copy what they need of it. */
export interface Mesh extends Vertices {
  /** Three to a face. Without them, each three vertices are a face. */
  indices?: Uint16Array | Uint32Array;
  /** Together they cover each index once. None means one of everything. */
  submeshes?: readonly Submesh[];
  /** Whether a face's corners go clockwise, seen from its front. */
  clockwise?: boolean;
}

/** One indexed draw, with the material of a submesh. Never empty. */
export interface DrawRange {
  firstIndex: number;
  indexCount: number;
  submesh: number;
  baseVertex: number;
}

/** @internal Refuses a column that does not have a row for each position. */
export function vertexCountOf(mesh: Vertices): number {
  const count = needed(mesh.positions, "positions").length;
  if (count % 3 !== 0) refuse(`positions has ${count} numbers, which is not 3 for each vertex`);
  const check = (name: string, values: ArrayLike<number> | undefined, size: number, largest: number): void => {
    if (values === undefined) return;
    if (!Number.isInteger(size) || size < 1 || size > largest)
      refuse(`${name} has ${size} numbers to a vertex, not 1 to ${largest}`);
    if (values.length !== (size * count) / 3)
      refuse(`${name} has ${values.length} numbers, not ${size} for each of ${count / 3} vertices`);
  };
  check("normals", mesh.normals, 3, 3);
  check("tangents", mesh.tangents, 4, 4);
  for (const [name, { values, size }] of [mesh.attributes, mesh.integers].flatMap((all = {}) =>
    Object.entries<Attribute | IntegerAttribute>(all),
  ))
    check(`attribute "${name}"`, needed(values, `attribute "${name}"`), size, 16);
  if (mesh.skin) {
    check("the skin's joints", mesh.skin.joints, mesh.skin.influences, 8);
    check("the skin's weights", mesh.skin.weights, mesh.skin.influences, 8);
  }
  return count / 3;
}

/** @internal A `mordant_mesh` that the library has made. */
export function readMesh(address: number): Mesh & { indices: Uint16Array | Uint32Array } {
  const { positions, indices, indexCount, indexWidth } = header.mesh.read(address);
  return {
    positions: copyOut(Float32Array, positions.data, 3 * positions.count),
    indices: indexWidth === 2 ? copyOut(Uint16Array, indices, indexCount) : copyOut(Uint32Array, indices, indexCount),
  };
}

/** @internal */
export function writeMesh(arena: Arena, mesh: Mesh): number {
  const count = vertexCountOf(mesh);
  const { indices, submeshes = [] } = mesh;
  const isNarrow = indices instanceof Uint16Array;
  return arena.struct(header.mesh, {
    positions: { data: arena.array(Float32Array, mesh.positions, "positions"), count, stride: 12 },
    indices: isNarrow ? arena.array(Uint16Array, indices, "indices") : arena.array(Uint32Array, indices, "indices"),
    indexCount: indices?.length ?? count,
    indexWidth: indices === undefined ? 0 : isNarrow ? 2 : 4,
    winding: mesh.clockwise ? 1 : 0,
    submeshCount: submeshes.length,
    submeshes: arena.structs(
      header.submesh,
      submeshes.map(({ firstIndex, indexCount, baseVertex, transform }, i) => {
        if (transform && transform.length !== 12)
          refuse(`the transform of submesh ${i} has ${transform.length} numbers, not 12`);
        return { firstIndex, indexCount, baseVertex, transform: arena.array(Float32Array, transform, "transform") };
      }),
    ),
  });
}
