// Draws an instanced mesh as a child for each instance, since each may then have a shape of its own.
import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  type InstancedBufferAttribute,
  type InstancedMesh,
  type Material,
  Mesh,
  type Object3D,
} from "three";

/** Gives a stand-in the shadows, layers and order of the mesh that it stands for. */
export function followLook(standIn: Object3D, mesh: Object3D): void {
  standIn.castShadow = mesh.castShadow;
  standIn.receiveShadow = mesh.receiveShadow;
  standIn.renderOrder = mesh.renderOrder;
  standIn.layers.mask = mesh.layers.mask;
}

function tinted(material: Material, tint: Color): Material {
  const copy = material.clone();
  (copy as { color?: Color }).color?.multiply(tint);
  // A clone leaves these out.
  const { onBeforeCompile, customProgramCacheKey } = material as Record<keyof Material, unknown>;
  return Object.assign(copy, { onBeforeCompile, customProgramCacheKey });
}

/** The shared geometry, unless it has attributes that go by instance. Then each vertex gets this instance's values. */
function geometryOf(shared: BufferGeometry, instance: number): BufferGeometry {
  const { attributes } = shared;
  let geometry: BufferGeometry | undefined;
  for (const [name, attribute] of Object.entries(attributes)) {
    const buffer = "data" in attribute ? attribute.data : attribute;
    const { meshPerAttribute } = buffer as Partial<InstancedBufferAttribute>;
    if (meshPerAttribute === undefined) continue;
    const { array, itemSize, normalized } = attribute;
    const [offset, stride] = "data" in attribute ? [attribute.offset, attribute.data.stride] : [0, itemSize];
    const first = offset + stride * Math.floor(instance / meshPerAttribute);
    const values = new (array.constructor as Float32ArrayConstructor)(itemSize * attributes.position.count);
    const own = new BufferAttribute(
      values.map((_, i) => array[first + (i % itemSize)]),
      itemSize,
      normalized,
    );
    if ("gpuType" in attribute) own.gpuType = attribute.gpuType;
    (geometry ??= shared.clone()).setAttribute(name, own);
  }
  return geometry ?? shared;
}

/** Returns the children, and adds what puts it back to `undo`. */
export function expand(batch: InstancedMesh, undo: (() => void)[]): Mesh[] {
  const { count, boundingBox, boundingSphere } = batch;
  const made: { dispose(): void }[] = [];
  const meshes = Array.from({ length: count }, (_, i) => {
    const mesh = new Mesh(geometryOf(batch.geometry, i), batch.material);
    if (mesh.geometry !== batch.geometry) made.push(mesh.geometry);
    if (batch.instanceColor) {
      const tint = new Color().fromBufferAttribute(batch.instanceColor, i);
      const copies = [batch.material].flat().map((material) => tinted(material, tint));
      mesh.material = Array.isArray(batch.material) ? copies : copies[0];
      made.push(...copies);
    }
    if (batch.morphTexture) batch.getMorphAt(i, mesh);
    batch.getMatrixAt(i, mesh.matrix);
    // Exporters read these three, though only the matrix can hold a shear.
    mesh.matrix.decompose(mesh.position, mesh.quaternion, mesh.scale);
    mesh.matrixAutoUpdate = false;
    followLook(mesh, batch);
    batch.add(mesh);
    return mesh;
  });
  // three.js measures it once, and meanwhile it is empty.
  Object.assign(batch, { count: 0, boundingBox: null, boundingSphere: null });
  undo.push(() => {
    // One pass, where removing each would search the list again.
    const added = new Set<Object3D>(meshes);
    Object.assign(batch, {
      count,
      boundingBox,
      boundingSphere,
      children: batch.children.filter((child) => !added.has(child)),
    });
    for (const own of made) own.dispose();
  });
  return meshes;
}
