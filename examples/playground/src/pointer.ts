// Turns a mouse or one finger into strokes.
import { Vector2 } from "three";

/** What a stroke has done since the last frame. Places go from -1 to 1 across the view. */
export interface Stroke {
  start: Vector2;
  /** From where it was in the last frame. One that is held still has one place. */
  path: Vector2[];
  isNew: boolean;
  isOver: boolean;
}

/** Two fingers never land together, so the first does nothing for this long, unless it lifts. */
const millisecondsForASecondFinger = 250;

export class Pointer {
  #strokes: (Stroke & { id: number; startsAt: number })[] = [];

  constructor(canvas: HTMLCanvasElement) {
    const placeOf = ({ clientX, clientY }: PointerEvent): Vector2 =>
      new Vector2((2 * clientX) / canvas.clientWidth - 1, 1 - (2 * clientY) / canvas.clientHeight);
    const heldBy = ({ pointerId }: PointerEvent): Stroke | undefined =>
      this.#strokes.find(({ id, isOver }) => id === pointerId && !isOver);
    const cancel = (): void => {
      this.#strokes = this.#strokes.filter(({ isOver }) => isOver);
    };
    canvas.addEventListener("pointerdown", (event) => {
      cancel();
      if (!event.isPrimary || event.button !== 0) return;
      const [start, startsAt] = [
        placeOf(event),
        performance.now() + (event.pointerType === "touch" ? millisecondsForASecondFinger : 0),
      ];
      this.#strokes.push({ id: event.pointerId, startsAt, start, path: [start], isNew: true, isOver: false });
    });
    addEventListener("pointermove", (event) => {
      const path = heldBy(event)?.path ?? [];
      const [from, to] = [path.at(-1), placeOf(event)];
      const steps = Math.ceil((from?.distanceTo(to) ?? 0) / 0.01);
      for (let i = 1; from && i <= steps; ++i) path.push(from.clone().lerp(to, i / steps));
    });
    addEventListener("pointerup", (event) => Object.assign(heldBy(event) ?? {}, { isOver: true }));
    // Or Chromium takes a quick stroke for a fling, and spends the next tap on stopping that.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    for (const type of ["pointercancel", "blur"]) addEventListener(type, cancel);
  }

  /** Call it once a frame. */
  take(): Stroke | undefined {
    const stroke = this.#strokes.at(0);
    if (!stroke || (!stroke.isOver && performance.now() < stroke.startsAt)) return undefined;
    const taken = { ...stroke };
    if (stroke.isOver) this.#strokes.shift();
    Object.assign(stroke, { path: stroke.path.slice(-1), isNew: false });
    return taken;
  }
}
