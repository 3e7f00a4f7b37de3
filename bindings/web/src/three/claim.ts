// Finds an object's meshes, and keeps two effects off the same one.
import type { BufferGeometry, InstancedMesh, LOD, Mesh, Object3D } from "three";
import { MordantError, refuse } from "../error.js";
import { expand } from "./instances.js";
import { isMesh } from "./model.js";
import { freezeClones } from "./snapshot.js";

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

/** The visible meshes under an object, until `release`. Meanwhile an instanced mesh draws each instance as a child. */
export class Claim {
  /** Each one's own geometry. */
  readonly sources = new Map<Mesh, BufferGeometry>();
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
          `mesh "${mesh.name}" is already being eroded or carved: dispose of that first. In React, start in useEffect and dispose in its cleanup, since StrictMode runs useMemo twice`,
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
      for (const own of "isInstancedMesh" in mesh ? expand(mesh as InstancedMesh, this.#undo) : [mesh]) {
        const { geometry } = own;
        this.sources.set(own, geometry);
        this.#undo.push(freezeClones(own), () => (own.geometry = geometry));
      }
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
}
