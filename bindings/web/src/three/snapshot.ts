// Copies of an object that hold just what is left of it, and that later edits leave alone.
import { Bone, BufferAttribute, BufferGeometry, Group, type Mesh, Object3D, type SkinnedMesh } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { columnsOf, makeAttribute, readColumn, rim, setAttribute } from "./columns.js";
import { drawnRuns, isMesh } from "./model.js";
import { pickRows, renumber } from "./rows.js";

/** The geometries that effects have made. They may have room to spare, or faces that are gone. */
export const made = new WeakSet<BufferGeometry>();

export function compact(
  geometry: BufferGeometry,
  { material }: Pick<Mesh, "material">,
  isSkinned: boolean,
): BufferGeometry {
  const [tight, kept] = [new BufferGeometry(), [] as number[]];
  const from = geometry.index?.array ?? [];
  for (const { start, end, materialIndex } of drawnRuns({ geometry, material })) {
    const first = kept.length;
    for (let i = start; i < end; i += 3) if (from[i] !== from[i + 1]) kept.push(from[i], from[i + 1], from[i + 2]);
    if (kept.length > first) tight.addGroup(first, kept.length - first, materialIndex);
  }
  const indices = Uint32Array.from(kept);
  const rows = renumber([indices]);
  for (const column of [...columnsOf(geometry, isSkinned), ...(rim.name in geometry.attributes ? [rim] : [])]) {
    const attribute = makeAttribute(column, geometry.attributes.position.count);
    readColumn(geometry, column, attribute.array, 0);
    const array = pickRows(attribute.array, column.size, rows);
    setAttribute(tight, column, Object.assign(attribute, { array, count: rows.length }));
  }
  tight.morphTargetsRelative = true;
  made.add(tight);
  return tight.setIndex(new BufferAttribute(indices, 1));
}

function capsOf(mesh: Mesh): Mesh | undefined {
  return mesh.children.filter(isMesh).find(({ name, geometry }) => name === "inside" && made.has(geometry));
}

/** Makes `mesh.clone()` copy what is drawn now, where it would share buffers that go on changing. Returns what ends that. */
export function freezeClones(mesh: Mesh): () => void {
  const clone = mesh.clone.bind(mesh);
  const value = (recursive?: boolean): Mesh => {
    const copy = clone(recursive);
    if (made.has(copy.geometry)) copy.geometry = compact(copy.geometry, copy, "isSkinnedMesh" in copy);
    const caps = capsOf(copy);
    if (caps) caps.morphTargetInfluences = copy.morphTargetInfluences;
    return copy;
  };
  Object.defineProperty(mesh, "clone", { value, configurable: true, writable: true });
  return () => Reflect.deleteProperty(mesh, "clone");
}

/** In a file, colours count whatever the material says. */
function tidy(mesh: Mesh): void {
  const { geometry, material } = mesh;
  geometry.deleteAttribute(rim.name);
  const colours = geometry.attributes.color as BufferAttribute | undefined;
  for (const { start, end, materialIndex } of colours ? drawnRuns(mesh) : []) {
    if ((Array.isArray(material) ? material.at(materialIndex) : material)?.vertexColors) continue;
    for (const vertex of geometry.index?.array.subarray(start, end) ?? [])
      colours?.array.fill(1, vertex * colours.itemSize, (vertex + 1) * colours.itemSize);
  }
}

/** A clip sets the morph targets of one mesh, so its caps must be that mesh's too. */
function takeIn(mesh: Mesh, caps: Mesh): void {
  if (!("normal" in mesh.geometry.attributes)) caps.geometry.deleteAttribute("normal");
  const [geometry, materials] = [mergeGeometries([mesh.geometry, caps.geometry]), [mesh.material].flat()];
  for (const { start, count, materialIndex = 0 } of mesh.geometry.groups)
    geometry.addGroup(start, count, materialIndex);
  for (const { start, count, materialIndex = 0 } of caps.geometry.groups)
    geometry.addGroup(start + (mesh.geometry.index?.count ?? 0), count, materials.length + materialIndex);
  geometry.morphTargetsRelative = true;
  Object.assign(mesh, { geometry, material: [...materials, caps.material].flat() }).remove(caps);
}

/** Exporters refuse a mesh with no faces, so one that is all gone becomes a plain node. */
function forExport(node: Object3D): Object3D {
  const children = node.children.map(forExport);
  let kept = node;
  node.children = children;
  if (isMesh(node) && made.has(node.geometry)) {
    const caps = capsOf(node);
    tidy(node);
    if (caps && node.morphTargetInfluences?.length) takeIn(node, caps);
    if (node.geometry.index?.count === 0) kept = new Object3D().copy(node, false);
  } else if (isMesh(node) && "isInstancedMesh" in node && node.count === 0) kept = new Object3D().copy(node, false);
  for (const child of children) child.parent = kept;
  return Object.assign(kept, { children, uuid: node.uuid });
}

export function snapshot(root: Object3D): Object3D {
  root.updateWorldMatrix(true, true);
  const [copy, copies] = [root.clone(), new Map<Object3D, Object3D>()];
  const pair = (node: Object3D, own: Object3D): Object3D => {
    Object.assign(own, { uuid: node.uuid }); // Clips go by it, for a node that has no name.
    copies.set(node, own);
    own.children.forEach((child, i) => pair(node.children[i], child));
    return own;
  };
  pair(root, copy);

  // Bones from outside the object come too, with all that they hang on.
  const world = new Group();
  world.applyMatrix4(root.matrixWorld.clone().invert());
  const copyOf = (node: Object3D): Object3D => {
    const known = copies.get(node);
    if (known) return known;
    const own = pair(node, ("isBone" in node ? new Bone() : new Object3D()).copy(node, false));
    (node.parent ? copyOf(node.parent) : world).add(own);
    return own;
  };
  for (const own of [...copies.values()] as Partial<SkinnedMesh>[]) {
    // Any node may be a joint.
    if (own.skeleton) own.skeleton = Object.assign(own.skeleton.clone(), { bones: own.skeleton.bones.map(copyOf) });
  }
  if (world.children.length > 0) copy.add(world);
  const tidied = forExport(copy);
  tidied.updateMatrixWorld(true);
  return tidied;
}
