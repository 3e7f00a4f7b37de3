import { BufferAttribute, BufferGeometry, type Mesh, Object3D } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { columnsOf, pickRows, readColumn, renumber, setAttribute } from "./columns.js";
import { drawnRuns, isMesh } from "./model.js";

/** The geometries that effects have made, which have room to spare or faces that are gone. */
export const made = new WeakSet<BufferGeometry>();

function compact(mesh: Mesh): BufferGeometry | undefined {
  const { geometry } = mesh;
  const [tight, kept] = [new BufferGeometry(), [] as number[]];
  const from = geometry.index?.array ?? [];
  for (const { start, end, materialIndex } of drawnRuns(mesh)) {
    const first = kept.length;
    for (let i = start; i < end; i += 3) if (from[i] !== from[i + 1]) kept.push(from[i], from[i + 1], from[i + 2]);
    if (kept.length > first) tight.addGroup(first, kept.length - first, materialIndex);
  }
  if (kept.length === 0) return undefined;

  const indices = Uint32Array.from(kept);
  const rows = renumber([indices]);
  for (const column of columnsOf(geometry, "isSkinnedMesh" in mesh)) {
    const values = new (column.key === "skinIndex" ? Uint16Array : Float32Array)(
      geometry.attributes.position.count * column.size,
    );
    readColumn(geometry, column, values, 0);
    setAttribute(tight, column, new BufferAttribute(pickRows(values, column.size, rows), column.size));
  }
  tight.morphTargetsRelative = true;
  return tight.setIndex(new BufferAttribute(indices, 1));
}

/** Exporters refuse a mesh with no faces, so one that is all gone becomes a plain node. */
function withoutEmptyMeshes(node: Object3D): Object3D {
  const children = [...node.children].map(withoutEmptyMeshes);
  let kept = node;
  if (isMesh(node) && "isInstancedMesh" in node && node.count === 0) kept = new Object3D().copy(node, false);
  else if (isMesh(node) && made.has(node.geometry)) {
    const geometry = compact(node);
    if (geometry) node.geometry = geometry;
    else kept = new Object3D().copy(node, false);
  }
  kept.children = children;
  for (const child of children) child.parent = kept;
  return kept;
}

export function snapshot(root: Object3D): Object3D {
  return withoutEmptyMeshes(clone(root));
}
