// Boxes and refined meshes.
import { integer, real, refuse } from "./error.js";
import { copyOut, withArena, wordAt } from "./memory.js";
import { type Mesh, readMesh, type Vec3, writeMesh } from "./mesh.js";
import { c } from "./native.js";
import * as header from "./header.js";

type IndexedMesh = Mesh & { indices: Uint16Array | Uint32Array };

/** A box about the origin, with normals and the attribute `uv`. Each side is a grid of `subdivisions`. */
export function makeBox(size: Vec3, subdivisions: number | Vec3 = 1): IndexedMesh {
  const counts =
    typeof subdivisions === "number" ? [subdivisions, subdivisions, subdivisions] : Array.from(subdivisions);
  if (counts.length !== 3) refuse("subdivisions is neither one number nor three");
  return withArena((arena) => {
    const [out, view] = [arena.bytes(4), arena.struct(header.mesh)];
    const steps = counts.map((count) => integer(count, "subdivisions", 0, 2 ** 31 - 1));
    arena.call(
      c().mordant_make_box,
      arena.point(size, "size"),
      arena.array(Int32Array, steps, "subdivisions"),
      0,
      out,
      view,
    );
    const box = wordAt(out);
    try {
      const mesh = readMesh(view);
      const count = mesh.positions.length / 3;
      mesh.normals = copyOut(Float32Array, c().mordant_box_normals(box), 3 * count);
      mesh.attributes = { uv: { values: copyOut(Float32Array, c().mordant_box_uvs(box), 2 * count), size: 2 } };
      return mesh;
    } finally {
      c().mordant_box_destroy(box);
    }
  });
}

export interface RefinedMesh extends IndexedMesh {
  /** For each face, the source face that it lies in. */
  sourceFaces: Uint32Array;
}

function normalize(directions: Float32Array, size: number): Float32Array {
  for (let i = 0; i < directions.length; i += size) {
    const length = Math.hypot(directions[i], directions[i + 1], directions[i + 2]) || 1;
    for (let axis = 0; axis < 3; ++axis) directions[i + axis] /= length;
  }
  return directions;
}

/** Gives `finer` the other columns of `mesh`, with rows for the new vertices. */
function carryColumns(mesh: Mesh, finer: Mesh, newVertices: number, newCount: number): void {
  const count = finer.positions.length / 3;
  const lengthened = <T extends Float32Array | Uint16Array | Int32Array>(longer: T, values: T): T => {
    longer.set(values);
    return longer;
  };
  const blend = (values: Float32Array, size: number): Float32Array =>
    withArena((arena) => {
      const at = arena.array(Float32Array, lengthened(new Float32Array(count * size), values), "an attribute");
      arena.call(c().mordant_interpolate, newVertices, newCount, at, count, 4 * size, size);
      return copyOut(Float32Array, at, count * size);
    });

  if (mesh.normals) finer.normals = normalize(blend(mesh.normals, 3), 3);
  if (mesh.tangents) finer.tangents = normalize(blend(mesh.tangents, 4), 4);
  finer.attributes = Object.fromEntries(
    Object.entries(mesh.attributes ?? {}).map(([name, attribute]) => [
      name,
      { ...attribute, values: blend(attribute.values, attribute.size) },
    ]),
  );
  for (const [name, { values, size }] of Object.entries(mesh.integers ?? {})) {
    const longer = lengthened(new Int32Array(count * size), values);
    for (const { vertex, parents, weights } of header.newVertex.readArray(newVertices, newCount)) {
      const nearest = parents[weights.indexOf(Math.max(...weights))];
      longer.copyWithin(vertex * size, nearest * size, (nearest + 1) * size);
    }
    (finer.integers ??= {})[name] = { values: longer, size };
  }
  const { skin } = mesh;
  if (!skin) return;
  finer.skin = withArena((arena) => {
    const length = count * skin.influences;
    const joints = arena.array(Uint16Array, lengthened(new Uint16Array(length), skin.joints), "joints");
    const weights = arena.array(Float32Array, lengthened(new Float32Array(length), skin.weights), "weights");
    arena.call(c().mordant_merge_skin_weights, newVertices, newCount, joints, weights, count, skin.influences);
    return { ...skin, joints: copyOut(Uint16Array, joints, length), weights: copyOut(Float32Array, weights, length) };
  });
}

const meshVertices = 0xffffffff;

/** Halves every edge that is longer than `maxEdge`, until none is. Every column is carried over, and no crack opens. */
export function refine(mesh: Mesh, maxEdge: number): RefinedMesh {
  return withArena((arena) => {
    const [out, view] = [arena.bytes(4), arena.struct(header.mesh)];
    arena.call(c().mordant_refine, writeMesh(arena, mesh), real(maxEdge, "maxEdge"), 0, out, view);
    const refined = wordAt(out);
    try {
      const finer = readMesh(view);
      const newCount = c().mordant_refined_new_vertices(refined, meshVertices, out);
      carryColumns(mesh, finer, wordAt(out), newCount);
      const runs = header.mesh.read(view).submeshes;
      const submeshes = mesh.submeshes?.map(({ transform }, i) => {
        const { firstIndex, indexCount, baseVertex } = header.submesh.read(runs + i * header.submesh.size);
        return { firstIndex, indexCount, baseVertex, transform };
      });
      const sourceFaces = copyOut(Uint32Array, c().mordant_refined_source_faces(refined), finer.indices.length / 3);
      return { ...finer, submeshes, clockwise: mesh.clockwise, sourceFaces };
    } finally {
      c().mordant_refined_destroy(refined);
    }
  });
}
