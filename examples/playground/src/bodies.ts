// The object as a solid, or as a shell.
import { carve, type Carved, type CarvedUpdate, erode, type Eroded, type ObjectPattern } from "mordant/three";
import { type BufferGeometry, DoubleSide, type Material, type Mesh, type Side, Triangle, type Vector3 } from "three";
import { meshesOf, type Subject } from "./subject.js";

export const cell = 0.14;
export const maxEdge = 0.2;
export const updateOptions = { crumbVolume: 0.006, maxEmbers: 16 };

const areas = new WeakMap<BufferGeometry, { version?: number; area: number }>();

/** In the world, and without its caps. */
function areaOf({ geometry, matrixWorld }: Mesh): number {
  const [{ index, attributes }, known, face] = [geometry, areas.get(geometry), new Triangle()];
  let area = known && known.version === index?.version ? known.area : undefined;
  if (area === undefined) {
    area = 0;
    const corner = (i: number): number => index?.getX(i) ?? i;
    for (let i = 0; i < Math.min((index ?? attributes.position).count, geometry.drawRange.count); i += 3)
      area += face.setFromAttributeAndIndices(attributes.position, corner(i), corner(i + 1), corner(i + 2)).getArea();
    areas.set(geometry, { version: index?.version, area });
  }
  return area * Math.abs(matrixWorld.determinant()) ** (2 / 3);
}

/**
 * What falls is damage, which lowering the progress would leave. So it keeps its state as of the visitor's last edit, and
 * goes back to that. What they carved stays as it was, and what progress dropped since knits back.
 */
export class SolidBody {
  readonly effect: Carved;
  readonly #meshes: Mesh[];
  readonly #whole: number;
  #asEdited: Uint8Array | undefined;
  #hasProgressDropped = false;

  constructor(
    readonly subject: Subject,
    pattern: ObjectPattern,
  ) {
    const own = new Set(meshesOf(subject.object));
    this.effect = carve(subject.object, { ...subject.options, cell, anchors: "floor", pattern });
    // An instanced mesh now has a child for each instance, in its place.
    this.#meshes = meshesOf(subject.object).filter((mesh) => !own.has(mesh) || !("isInstancedMesh" in mesh));
    subject.object.updateMatrixWorld(true);
    this.#whole = this.#measure();
  }

  /** The share that stands. */
  get left(): number {
    return this.#measure() / this.#whole;
  }

  /** Whether what falls now is the progress's doing. */
  get isEroding(): boolean {
    return this.#asEdited !== undefined;
  }

  /** Call it after an edit. What has fallen so far then stays fallen. */
  keepAll(): void {
    [this.#asEdited, this.#hasProgressDropped] = [undefined, false];
  }

  setProgress(progress: number): void {
    if (progress > this.effect.progress) this.#asEdited ??= this.effect.save();
    if (progress < this.effect.progress && this.#hasProgressDropped) {
      if (this.#asEdited) this.effect.load(this.#asEdited);
      this.#comeDownTo(progress);
    } else this.effect.setProgress(progress);
  }

  setPattern(pattern: ObjectPattern, progress: number): void {
    if (this.#asEdited) this.effect.load(this.#asEdited);
    this.#jumpTo(0);
    this.effect.setPattern(pattern);
    this.#asEdited = this.effect.save();
    this.#comeDownTo(progress);
  }

  /** The state to give another body of the same subject, when this one has made way for a shell. */
  save(): (next: SolidBody) => void {
    const [bytes, asEdited, hasDropped] = [this.effect.save(), this.#asEdited, this.#hasProgressDropped];
    return (next) => {
      next.effect.load(bytes);
      [next.#asEdited, next.#hasProgressDropped] = [asEdited, hasDropped];
    };
  }

  update(): CarvedUpdate {
    // Sampling all that a step of progress takes would add half to its time.
    const update = this.effect.update(this.isEroding ? { ...updateOptions, maxEmbers: 0 } : updateOptions);
    this.#hasProgressDropped ||= this.isEroding && update.debris.length > 0;
    return update;
  }

  dispose(): void {
    this.effect.dispose();
  }

  #measure(): number {
    return this.subject.isMeasuredByArea
      ? this.#meshes.reduce((sum, mesh) => sum + areaOf(mesh), 0)
      : this.effect.carving.volume;
  }

  #jumpTo(progress: number): void {
    this.effect.setProgress(progress);
    for (const piece of this.effect.update({ crumbVolume: 1e9 }).debris) piece.dispose();
  }

  /** On the way down from nothing, what is not held is left out, and does not fall. */
  #comeDownTo(progress: number): void {
    if (progress > 0) this.#jumpTo(1);
    this.effect.setProgress(progress);
    this.#hasProgressDropped = false;
  }
}

export class ShellBody {
  readonly effect: Eroded;
  readonly #sides = new Map<Material, Side>();
  #embers: Vector3[] = [];

  constructor({ object }: Subject, pattern: ObjectPattern) {
    this.effect = erode(object, { maxEdge, pattern });
    for (const material of new Set(meshesOf(object).flatMap((mesh) => mesh.material))) {
      this.#sides.set(material, material.side);
      Object.assign(material, { side: DoubleSide, needsUpdate: true });
    }
  }

  get left(): number {
    return 1 - this.effect.progress;
  }

  setProgress(progress: number): void {
    const change = this.effect.setProgress(progress);
    if (!change.isKnit) this.#embers.push(...this.effect.pointsOf(change, 24));
  }

  update(): CarvedUpdate {
    return { tiles: new Uint32Array(), debris: [], embers: this.#embers.splice(0) };
  }

  dispose(): void {
    this.effect.dispose();
    for (const [material, side] of this.#sides) Object.assign(material, { side, needsUpdate: true });
  }
}
