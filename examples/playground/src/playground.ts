// The state of the page, and its frame.
import type { ObjectPattern } from "mordant/three";
import { DoubleSide, type Material, MeshStandardMaterial, type Side, Vector3 } from "three";
import { type Body, radius, ShellBody, SolidBody } from "./bodies.js";
import { Heat } from "./heat.js";
import { chosen, say, showState, showTime } from "./page.js";
import { Pointer } from "./pointer.js";
import type { Rubble } from "./rubble.js";
import { Sparks } from "./sparks.js";
import type { Stage } from "./stage.js";
import { disposeOf, meshesOf, type Subject } from "./subjects.js";

const patterns: Record<string, ObjectPattern> = {
  decay: { noiseScale: 0.22, octaves: 3 },
  melt: { noiseScale: 0.3, octaves: 2, bias: { x: 0, y: -0.2, z: 0 } },
  burst: { noiseScale: 0.35, octaves: 2, sources: [{ origin: { x: 0, y: 2.5, z: 0 } }], spread: 0.7 },
  lace: { noiseScale: 0.6, through: { x: 0, y: 0, z: 1 } },
};

const secondsToPlay = 6;

export class Playground {
  subject: Subject;
  body: Body;
  /** It arrives a little after the rest, since the physics is most of the page's size. */
  rubble: Rubble | undefined;
  /** 1 while it erodes, -1 while it knits, and otherwise 0. */
  playing = 0;
  seed = 7;
  readonly #heat = new Heat();
  readonly #sparks = new Sparks();
  readonly #pointer: Pointer;
  readonly #inside = new MeshStandardMaterial({ roughness: 1 });
  readonly #sides = new WeakMap<Material, Side>();
  /** The progress to show in the next frame, if there is an edit to show. */
  #wanted: number | undefined;

  constructor(
    readonly stage: Stage,
    subject: Subject,
  ) {
    this.#pointer = new Pointer(stage.canvas, stage.camera);
    this.#heat.finish(this.#inside, true);
    stage.scene.add(this.#sparks.points);
    this.subject = subject;
    this.body = this.#admit(subject);
  }

  get pattern(): ObjectPattern {
    return { seed: this.seed, ...patterns[chosen("pattern")] };
  }

  /** If it throws, the last subject stays as it was. */
  show(subject: Subject): void {
    const body = this.#admit(subject);
    this.body.effect.dispose();
    disposeOf(this.subject);
    [this.subject, this.body, this.playing] = [subject, body, 0];
    this.stage.reflectSky(true);
  }

  /** Follows the choice of body and of pattern. */
  rebuild(progress: number, keepsStrokes: boolean): void {
    const { body } = this;
    if (body instanceof SolidBody && chosen("body") === "solid") body.restart(this.pattern, keepsStrokes);
    else {
      body.effect.dispose();
      this.body = this.#makeBody(this.subject);
    }
    this.rubble?.clear();
    const start = performance.now();
    this.body.setProgress(progress);
    const { tiles, debris } = this.body.update();
    showTime(performance.now() - start);
    // What a new pattern leaves unsupported was never seen to stand.
    for (const piece of debris) piece.dispose();
    this.rubble?.markChanged(tiles);
    this.#wanted = undefined;
    this.stage.isStale = true;
  }

  scrub(progress: number): void {
    this.#wanted = progress;
  }

  frame(seconds: number): void {
    const { body, stage } = this;
    const tool = chosen("tool");
    const path = this.#pointer.takePath();
    if (this.playing !== 0) {
      this.#wanted = +Math.min(
        Math.max(body.effect.progress + (this.playing * Math.max(seconds, 0.006)) / secondsToPlay, 0),
        1,
      ).toFixed(3);
      if (this.#wanted === 1) this.playing = -1;
      else if (this.#wanted === 0) this.playing = 0;
    }
    const edits =
      tool === "spray" || tool === "heal"
        ? this.#pointer.aimAlong(path, radius / 2).map((aim) => ({ tool, aim }) as const)
        : [];
    const isMoving = [
      this.#heat.cool(seconds),
      this.#sparks.step(seconds),
      body instanceof SolidBody && this.rubble?.step(seconds, body.effect),
    ];

    if (this.#wanted !== undefined || edits.length > 0) {
      const before = body.effect.progress;
      const start = performance.now();
      if (this.#wanted !== undefined) body.setProgress(this.#wanted);
      for (const edit of edits) body.apply(edit.tool, edit.aim);
      const { tiles, debris, embers } = body.update();
      if (tiles.length > 0 || body.effect.progress !== before) showTime(performance.now() - start);

      if (edits.length > 0) say("");
      if (tool === "spray") for (const { aim } of edits) this.#heat.warm(aim.point);
      if (body.effect.progress > before) this.#heat.warm();
      if (body.effect.progress < before) this.rubble?.sweep();
      this.#sparks.add(embers);
      this.rubble?.markChanged(tiles);
      const push = stage.camera.getWorldDirection(new Vector3()).setY(0).setLength(-2.2);
      for (const piece of debris) this.rubble?.drop(piece, push);
      this.#wanted = undefined;
      stage.isStale = true;
    }
    stage.isStale ||= isMoving.includes(true);
    if (stage.isStale) showState(body.effect.progress, body.left, this.playing !== 0);
    stage.draw();
  }

  #admit(subject: Subject): Body {
    const meshes = meshesOf(subject.object);
    for (const mesh of meshes) {
      mesh.castShadow = mesh.receiveShadow = true;
      for (const material of [mesh.material].flat()) this.#heat.finish(material);
    }
    const body = this.#makeBody(subject);
    this.#inside.color.set(subject.inside);
    this.rubble?.clear();
    this.stage.scene.add(subject.object);
    this.stage.frame(subject.object);
    return body;
  }

  #makeBody({ object }: Subject): Body {
    const isSolid = chosen("body") === "solid";
    const body = isSolid ? new SolidBody(object, this.pattern, this.#inside) : new ShellBody(object, this.pattern);
    this.#pointer.follow(object);
    for (const material of meshesOf(object).flatMap((mesh) => mesh.material)) {
      const own = this.#sides.get(material) ?? material.side;
      this.#sides.set(material, own);
      Object.assign(material, { side: isSolid ? own : DoubleSide, needsUpdate: true });
    }
    return body;
  }
}
