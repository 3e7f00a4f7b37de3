// All that the page asks of Mordant: an object as a solid, or as a shell.
import { carve, type Carved, type CarvedUpdate, erode, type Eroded, type ObjectPattern } from "mordant/three";
import { type Material, type Object3D, Vector3 } from "three";

/** Where the pointer is on the object, and the way that it looks. */
export interface Aim {
  point: Vector3;
  direction: Vector3;
}

export interface Body {
  readonly effect: Carved | Eroded;
  /** The share of the volume, or of the area, that stands. */
  readonly left: number;
  setProgress(progress: number): void;
  apply(tool: "spray" | "heal", aim: Aim): void;
  /** Shows the edits since the last call. */
  update(): CarvedUpdate;
  /** Lines of JavaScript that bring `object` to this state. */
  code(pattern: string): string[];
}

export const radius = 0.36;
const cell = 0.14;
const roughness = 0.3;

/** So that the copied code repeats a stroke exactly. */
const rounded = (point: Vector3): number[] => point.toArray().map((value) => +value.toFixed(2));

export class SolidBody implements Body {
  readonly effect: Carved;
  readonly #whole: number;
  #strokes: ["carve" | "heal", ...number[]][] = [];
  #hasProgressDropped = false;
  #isRising = false;

  constructor(object: Object3D, pattern: ObjectPattern, inside: Material) {
    this.effect = carve(object, { cell, anchors: "floor", pattern, inside });
    this.#whole = this.effect.carving.volume;
  }

  get left(): number {
    return this.#whole > 0 ? this.effect.carving.volume / this.#whole : 1 - this.effect.progress;
  }

  restart(pattern: ObjectPattern, keepsStrokes: boolean): void {
    this.effect.restart(pattern);
    if (!keepsStrokes) this.#strokes = [];
    this.#replay();
  }

  setProgress(progress: number): void {
    if (progress === this.effect.progress) return;
    this.#isRising = progress > this.effect.progress;
    // A fall is damage, which winding back would leave.
    if (!this.#isRising && this.#hasProgressDropped) {
      this.effect.healAll();
      this.#replay();
    }
    this.effect.setProgress(progress);
  }

  apply(tool: "spray" | "heal", { point, direction }: Aim): void {
    const stroke = [...rounded(point), ...rounded(point.clone().addScaledVector(direction, 1.5 * radius))];
    const verb = tool === "spray" ? "carve" : "heal";
    if (String([verb, ...stroke]) === String(this.#strokes.at(-1))) return;
    this.#strokes.push([verb, ...stroke]);
    this.#brush(verb, stroke);
  }

  update(): CarvedUpdate {
    // Sampling all that a step of progress takes would add half to its time.
    const update = this.effect.update({ crumbVolume: 0.004, maxEmbers: this.#isRising ? 0 : 16 });
    this.#hasProgressDropped ||= this.#isRising && update.debris.length > 0;
    this.#isRising = false;
    return update;
  }

  code(pattern: string): string[] {
    const strokes = [
      `// Your strokes.`,
      `const strokes = ${JSON.stringify(this.#strokes)};`,
      `for (const [verb, ...ends] of strokes) {`,
      `  const [from, to] = [0, 3].map((first) => new THREE.Vector3().fromArray(ends, first));`,
      `  effect[verb]({ from, to, radius: verb === "heal" ? ${2 * radius} : ${radius}, roughness: ${roughness} });`,
      `  effect.update();`,
      `}`,
      ``,
    ];
    return [
      `const pattern = ${pattern};`,
      `const effect = carve(object, { cell: ${cell}, anchors: "floor", pattern });`,
      ``,
      ...(this.#strokes.length > 0 ? strokes : []),
      `effect.setProgress(${this.effect.progress});`,
      `const { debris } = effect.update(); // Once a frame. Give the debris to your physics.`,
    ];
  }

  #brush(verb: "carve" | "heal", ends: readonly number[]): void {
    const [from, to] = [0, 3].map((first) => new Vector3().fromArray(ends, first));
    this.effect[verb]({ from, to, radius: verb === "heal" ? 2 * radius : radius, roughness });
  }

  #replay(): void {
    for (const [verb, ...ends] of this.#strokes) this.#brush(verb, ends);
    this.#hasProgressDropped = false;
  }
}

const maxEdge = 0.2;
const shareOfAHit = 0.004;

export class ShellBody implements Body {
  readonly effect: Eroded;
  /** The progress at each, and its place. */
  readonly #hits: number[][] = [];
  #embers: Vector3[] = [];

  constructor(object: Object3D, pattern: ObjectPattern) {
    this.effect = erode(object, { maxEdge, pattern });
  }

  get left(): number {
    return 1 - this.effect.progress;
  }

  setProgress(progress: number): void {
    const change = this.effect.setProgress(progress);
    if (!change.isKnit) this.#embers.push(...this.effect.pointsOf(change, 24));
  }

  /** A shell has one order, so a hit moves what is near to the front of it, and healing winds it back. */
  apply(tool: "spray" | "heal", { point }: Aim): void {
    if (tool === "spray") {
      this.#hits.push([this.effect.progress, ...rounded(point)]);
      this.effect.hit(new Vector3().fromArray(rounded(point)));
    }
    this.setProgress(+(this.effect.progress + (tool === "spray" ? shareOfAHit : -2 * shareOfAHit)).toFixed(3));
  }

  update(): CarvedUpdate {
    return { tiles: new Uint32Array(), debris: [], embers: this.#embers.splice(0) };
  }

  code(pattern: string): string[] {
    const hits = [
      `// Your hits. Erosion goes on from the last.`,
      `const hits = ${JSON.stringify(this.#hits)};`,
      `for (const [progress, ...point] of hits) {`,
      `  effect.setProgress(progress);`,
      `  effect.hit(new THREE.Vector3(...point));`,
      `}`,
      ``,
    ];
    return [
      `const pattern = ${pattern};`,
      `const effect = erode(object, { maxEdge: ${maxEdge}, pattern });`,
      ``,
      ...(this.#hits.length > 0 ? hits : []),
      `effect.setProgress(${this.effect.progress}); // Use DoubleSide materials to see the inside.`,
    ];
  }
}
