// Finds an object's meshes, and keeps two effects off the same one.
import { Color, type InstancedMesh, type LOD, type Material, Mesh, type Object3D } from "three";
import { MordantError, refuse } from "../error.js";
import { isMesh } from "./model.js";

const claimed = new WeakSet<Object3D>();

function isLod(node: Object3D): node is LOD {
  return "isLOD" in node;
}

/** Wide lines are meshes to three.js. */
function isDrawn(mesh: Mesh): boolean {
  return (
    "position" in mesh.geometry.attributes &&
    !("isLineSegments2" in mesh) &&
    [mesh.material]
      .flat()
      .filter(Boolean)
      .some(({ visible }) => visible)
  );
}

function tinted(material: Material, tint: Color): Material {
  const copy = material.clone();
  (copy as { color?: Color }).color?.multiply(tint);
  return copy;
}

/** The visible meshes under an object, until `release`. Meanwhile an instanced mesh draws each instance as a child. */
export class Claim {
  readonly meshes: Mesh[] = [];
  readonly #undo: (() => void)[] = [];

  constructor(root: Object3D) {
    if (!(root as Partial<Object3D> | undefined)?.isObject3D) refuse("the object is not an Object3D");
    const [found, details] = [[] as Mesh[], [] as LOD[]];
    const visit = (node: Object3D): void => {
      if (isMesh(node) && isDrawn(node)) found.push(node);
      // Parts that overlap hide each other's holes, so of levels of detail only the finest is taken.
      const levels = isLod(node) ? node.levels.map(({ object }) => object) : [];
      if (isLod(node)) details.push(node);
      for (const child of node.children) if (levels.includes(child) ? child === levels[0] : child.visible) visit(child);
    };
    visit(root);
    for (const mesh of found) {
      if (claimed.has(mesh))
        throw new MordantError(
          "wrong_state",
          `mesh "${mesh.name}" is already being eroded or carved: dispose of that first`,
        );
      if ("isBatchedMesh" in mesh || "isInstancedBufferGeometry" in mesh.geometry) {
        refuse(`mesh "${mesh.name}" is batched, or placed by its shader, so it has no shape of its own`);
      }
      if (mesh.geometry.attributes.position.itemSize !== 3)
        refuse(`the positions of mesh "${mesh.name}" do not have 3 components`);
    }
    for (const mesh of found) {
      claimed.add(mesh);
      this.#undo.push(() => claimed.delete(mesh));
      if ("isInstancedMesh" in mesh) this.#expand(mesh as InstancedMesh);
      else this.meshes.push(mesh);
    }
    for (const detail of details) this.#holdFinest(detail);
  }

  release(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }

  #holdFinest(detail: LOD): void {
    const { levels } = detail;
    const finest = levels.at(0)?.object ?? detail;
    const { visible } = finest;
    finest.visible = true;
    const others = levels.splice(1);
    detail.remove(...others.map(({ object }) => object)); // Rays find even what is hidden.
    this.#undo.push(() => {
      levels.push(...others);
      for (const { object } of others) detail.add(object);
      finest.visible = visible;
    });
  }

  #expand(batch: InstancedMesh): void {
    const { count } = batch;
    for (let i = 0; i < count; ++i) {
      const mesh = new Mesh(batch.geometry, batch.material);
      if (batch.instanceColor) {
        const tint = new Color().fromBufferAttribute(batch.instanceColor, i);
        const copies = [batch.material].flat().map((material) => tinted(material, tint));
        mesh.material = Array.isArray(batch.material) ? copies : copies[0];
        for (const copy of copies)
          this.#undo.push(() => {
            copy.dispose();
          });
      }
      batch.getMatrixAt(i, mesh.matrix);
      mesh.matrixAutoUpdate = false;
      followLook(mesh, batch);
      batch.add(mesh);
      this.meshes.push(mesh);
    }
    batch.count = 0;
    this.#undo.push(() => {
      batch.count = count;
      // One pass, where removing each would search the list again.
      const added = new Set<Object3D>(this.meshes);
      batch.children = batch.children.filter((child) => !added.has(child));
    });
  }
}

/** Gives a stand-in the shadows, layers and order of the mesh that it stands for. */
export function followLook(standIn: Object3D, mesh: Object3D): void {
  standIn.castShadow = mesh.castShadow;
  standIn.receiveShadow = mesh.receiveShadow;
  standIn.renderOrder = mesh.renderOrder;
  standIn.layers.mask = mesh.layers.mask;
}
