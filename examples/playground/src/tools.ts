// What each tool does with a stroke.
import type { Carvable, Carved } from "mordant/three";
import { type BufferGeometry, type Camera, type Mesh, type Ray, Raycaster, type Vector2, Vector3 } from "three";
import type { Stroke } from "./pointer.js";
import { meshesOf } from "./subject.js";

export const radius = 0.36;
const hammerRadius = 0.85;

/** What a tool has done in one frame. */
export interface Blow {
  /** What it edited, and where. */
  hits: { target: Carvable; point: Vector3 }[];
  /** The speed that it gives to a piece which it breaks off there. */
  push: (place: Vector3) => Vector3;
}

export function spray(target: Carvable, point: Vector3, direction: Vector3): void {
  target.carve({ from: point, to: point.clone().addScaledVector(direction, 1.5 * radius), radius, roughness: 0.3 });
}

export class Tools {
  readonly #raycaster = new Raycaster();
  #whole = new Map<Mesh, BufferGeometry>();
  #lastAt = 0;

  constructor(readonly camera: Camera) {}

  /** Call it while the object is whole, so that healing can aim at what has gone. */
  follow({ object }: Carved): void {
    this.#whole = new Map(meshesOf(object).map((mesh) => [mesh, mesh.geometry]));
  }

  /** `targets` starts with what stands, and goes on with the pieces. */
  use(tool: string, stroke: Stroke, targets: Carvable[]): Blow {
    if (tool === "blade") return this.#slice(stroke, targets);
    const back = this.camera.getWorldDirection(new Vector3()).setY(0).setLength(-1);
    if (tool === "hammer") {
      const hit = stroke.isNew ? this.#cast(stroke.start, targets) : undefined;
      hit?.target.shatter({ from: hit.point.clone().addScaledVector(hit.direction, 0.25), radius: hammerRadius }, 14);
      const push = (place: Vector3): Vector3 => {
        const out = place.clone().sub(hit?.point ?? place);
        return out.length() > 2 * hammerRadius
          ? back.clone().multiplyScalar(0.5)
          : out
              .projectOnPlane(back)
              .multiplyScalar(3)
              .addScaledVector(back, 4)
              .setY(out.y + 2);
      };
      return { hits: hit ? [hit] : [], push };
    }
    const hits = this.#aimAlong(stroke, (place) =>
      tool === "heal" ? this.#castAtWhole(place, targets[0]) : this.#cast(place, targets),
    );
    for (const { target, point, direction } of hits) {
      if (tool === "spray") spray(target, point, direction);
      else target.heal({ from: point, to: point.clone().addScaledVector(direction, 2 * radius), radius: 2 * radius });
    }
    // So that a piece topples out of the hole that it was cut from.
    return { hits, push: () => back.clone().multiplyScalar(2.2).setY(1) };
  }

  /** Each thing that the line crosses is cut by a disc that spans the line. */
  #slice({ start, path, isOver }: Stroke, targets: Carvable[]): Blow {
    const end = path.at(-1) ?? start;
    const [first, last] = [this.#rayAt(start).clone(), this.#rayAt(end).clone()];
    const [along, normal] = [
      last.direction.clone().sub(first.direction).normalize(),
      first.direction.clone().cross(last.direction),
    ];
    const steps = isOver && start.distanceTo(end) > 0.02 ? 40 : -1;
    const hits = Array.from(
      { length: steps + 1 },
      (_, i) => this.#cast(start.clone().lerp(end, i / steps), targets) ?? [],
    ).flat();
    for (const target of new Set(hits.map((hit) => hit.target))) {
      const distances = hits.filter((hit) => hit.target === target).map(({ distance }) => distance);
      const [near, far] = [Math.min(...distances), Math.max(...distances) + 1];
      const [from, to] = [first, last].map((ray) => ray.at((near + far) / 2, new Vector3()));
      const reach = Math.hypot(from.distanceTo(to), far - near) / 2;
      target.slice({ point: from.lerp(to, 0.5), normal, radius: reach });
    }
    const out = this.camera.getWorldDirection(new Vector3()).projectOnPlane(normal).setLength(-4);
    return {
      hits,
      push: () =>
        along
          .clone()
          .multiplyScalar(1.5)
          .add(out)
          .add(new Vector3(0, 1, 0)),
    };
  }

  /** Places that are half a radius apart, or more. A pointer that is held still digs on by the clock, not by the frame. */
  #aimAlong({ path, isNew }: Stroke, cast: (place: Vector2) => Aim | undefined): Aim[] {
    if (!isNew && path.length === 1 && performance.now() < this.#lastAt + 80) return [];
    this.#lastAt = performance.now();
    const aims: Aim[] = [];
    for (const place of path) {
      const previous = aims.at(-1);
      if (previous && place !== path.at(-1) && this.#rayAt(place).distanceToPoint(previous.point) < radius / 2)
        continue;
      const aim = cast(place);
      if (aim) aims.push(aim);
    }
    return aims;
  }

  #rayAt(place: Vector2): Ray {
    this.#raycaster.setFromCamera(place, this.camera);
    return this.#raycaster.ray;
  }

  #cast(place: Vector2, targets: Carvable[]): Aim | undefined {
    const ray = this.#rayAt(place);
    let nearest: Aim | undefined;
    for (const target of targets) {
      const hit = target.raycast(ray, nearest?.distance);
      if (hit) nearest = { ...hit, target, direction: ray.direction.clone() };
    }
    return nearest;
  }

  #castAtWhole(place: Vector2, target: Carvable): Aim | undefined {
    const direction = this.#rayAt(place).direction.clone();
    const now = [...this.#whole.keys()].map((mesh) => [mesh, mesh.geometry] as const);
    for (const [mesh, geometry] of this.#whole) mesh.geometry = geometry;
    const hit = this.#raycaster.intersectObjects([...this.#whole.keys()], false).at(0);
    for (const [mesh, geometry] of now) mesh.geometry = geometry;
    return hit && { point: hit.point, distance: hit.distance, target, direction };
  }
}

interface Aim {
  target: Carvable;
  point: Vector3;
  distance: number;
  direction: Vector3;
}
