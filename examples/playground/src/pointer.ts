// Turns a drag into places on the object.
import { type BufferGeometry, type Camera, type Mesh, type Object3D, Raycaster, Vector2 } from "three";
import type { Aim } from "./bodies.js";
import { meshesOf } from "./subjects.js";

export class Pointer {
  /** The places in the view that a drag has passed since the last frame. */
  #path: Vector2[] = [];
  #held: number | undefined;
  #object: Object3D | undefined;
  #whole = new Map<Mesh, BufferGeometry>();
  readonly #raycaster = new Raycaster();

  constructor(
    canvas: HTMLCanvasElement,
    readonly camera: Camera,
  ) {
    const placeOf = ({ offsetX, offsetY }: PointerEvent): Vector2 =>
      new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
    canvas.addEventListener("pointerdown", (event) => {
      // A second finger turns the camera.
      this.#held = event.isPrimary && event.button === 0 ? event.pointerId : undefined;
      this.#path = this.#held === undefined ? [] : [...this.#path, placeOf(event)];
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerId !== this.#held) return;
      const [from, to] = [this.#path.at(-1) ?? placeOf(event), placeOf(event)];
      const steps = Math.ceil(from.distanceTo(to) / 0.01);
      for (let i = 1; i <= steps; ++i) this.#path.push(from.clone().lerp(to, i / steps));
    });
    for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => (this.#held = undefined));
  }

  /** Call it while the object is whole, so that a drag can go on across a hole. */
  follow(object: Object3D): void {
    this.#object = object;
    this.#whole = new Map(meshesOf(object).map((mesh) => [mesh, mesh.geometry]));
  }

  /** The drag since the last call. A pointer that is held still gives one place. */
  takePath(): Vector2[] {
    const path = this.#path;
    this.#path = this.#held === undefined ? [] : path.slice(-1);
    return path;
  }

  /** Places on the object, `spacing` apart or more. */
  aimAlong(path: readonly Vector2[], spacing: number): Aim[] {
    const aims: Aim[] = [];
    for (const place of path) {
      this.#raycaster.setFromCamera(place, this.camera);
      const previous = aims.at(-1);
      if (previous && place !== path.at(-1) && this.#raycaster.ray.distanceToPoint(previous.point) < spacing) continue;
      const aim = this.#cast();
      if (aim) aims.push(aim);
    }
    return aims;
  }

  #cast(): Aim | undefined {
    if (!this.#object) return undefined;
    let hit = this.#raycaster.intersectObject(this.#object).at(0);
    if (!hit) {
      const now = [...this.#whole.keys()].map((mesh) => [mesh, mesh.geometry] as const);
      for (const [mesh, geometry] of this.#whole) mesh.geometry = geometry;
      hit = this.#raycaster.intersectObjects([...this.#whole.keys()], false).at(0);
      for (const [mesh, geometry] of now) mesh.geometry = geometry;
    }
    return hit && { point: hit.point, direction: this.#raycaster.ray.direction.clone() };
  }
}
