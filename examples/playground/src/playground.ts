// The state of the page, and its frame.
import type { CarvedUpdate, ObjectPattern } from "mordant/three";
import { Vector3 } from "three";
import { ShellBody, SolidBody, updateOptions } from "./bodies.js";
import { Heat } from "./heat.js";
import { chosen, say, showBlade, showState, showTime } from "./page.js";
import { Pointer, type Stroke } from "./pointer.js";
import { Rubble } from "./rubble.js";
import { Sparks } from "./sparks.js";
import type { Stage } from "./stage.js";
import { disposeOf, meshesOf, type Subject } from "./subject.js";
import { type Blow, Tools } from "./tools.js";

const patterns: Record<string, ObjectPattern> = {
  decay: { noiseScale: 0.22, octaves: 3 },
  melt: { noiseScale: 0.3, octaves: 2, bias: { x: 0, y: -0.2, z: 0 } },
  burst: { noiseScale: 0.35, octaves: 2, sources: [{ origin: { x: 0, y: 2.5, z: 0 } }], spread: 0.7 },
  lace: { noiseScale: 0.6, through: { x: 0, y: 0, z: 1 } },
};

const secondsToPlay = 6;

/** What to say of a stroke that changed nothing. */
function advice(tool: string, progress: number): string {
  if (tool === "blade") return "Nothing was cut free. Draw the line right across, from air to air.";
  if (tool !== "heal") return "That is too hard for it. Try the blade.";
  if (progress > 0) return "Healing undoes only your own damage. To undo the pattern's, drag the slider back.";
  return "Nothing grows in mid-air. Start at the rim of a hole, and work inward.";
}

export class Playground {
  subject: Subject;
  body: SolidBody | ShellBody;
  readonly rubble = new Rubble();
  isPlaying = false;
  seed = 7;
  readonly #heat = new Heat();
  readonly #sparks = new Sparks();
  readonly #pointer: Pointer;
  readonly #tools: Tools;
  /** While the body is a shell: what gives the solid its damage back, and the pattern that it had. */
  #solid: { restore: (body: SolidBody) => void; pattern: string } | undefined;
  /** The progress to show in the next frame. */
  #wanted: number | undefined;
  #direction = 1;
  #stroke = { hasHit: false, hasChanged: false };

  constructor(
    readonly stage: Stage,
    subject: Subject,
  ) {
    [this.#pointer, this.#tools] = [new Pointer(stage.canvas), new Tools(stage.camera)];
    stage.scene.add(this.#sparks.points, this.rubble.object);
    [this.subject, this.body] = [subject, this.#admit(subject)];
  }

  get pattern(): ObjectPattern {
    return { seed: this.seed, ...patterns[chosen("pattern")] };
  }

  /** It starts as a solid. If it throws, the last subject stays as it was. */
  show(subject: Subject): void {
    const body = this.#admit(subject);
    this.body.dispose();
    disposeOf(this.subject);
    [this.subject, this.body] = [subject, body];
    showTime();
    this.#startAfresh();
  }

  /** If it throws, the body is a solid. */
  setBody(kind: string): void {
    if (this.body instanceof SolidBody)
      this.#solid = { restore: this.body.save(), pattern: JSON.stringify(this.pattern) };
    const progress = this.#telling();
    this.body.dispose();
    try {
      if (kind === "shell") this.body = new ShellBody(this.subject, this.pattern);
      else this.#becomeSolid();
    } catch (error) {
      this.#becomeSolid();
      throw error;
    }
    if (kind === "shell") this.scrub(progress);
  }

  /** Follows the choice of pattern, and the seed. */
  setPattern(): void {
    if (this.body instanceof ShellBody) this.setBody("shell");
    else {
      this.body.setPattern(this.pattern, this.#telling());
      this.rubble.sweep();
      this.scrub(this.body.effect.progress);
    }
  }

  healAll(): void {
    if (this.body instanceof SolidBody) {
      this.body.effect.restart(this.pattern);
      this.body.keepAll();
    }
    this.#startAfresh();
  }

  scrub(progress: number): void {
    this.#wanted = progress;
  }

  frame(seconds: number): void {
    const { body, stage } = this;
    if (this.isPlaying) this.#play(seconds);
    const [tool, stroke] = [body instanceof SolidBody ? chosen("tool") : "turn", this.#pointer.take()];
    showBlade(tool === "blade" && stroke && !stroke.isOver ? [stroke.start, ...stroke.path.slice(-1)] : []);
    const isMoving = [
      this.#heat.cool(seconds),
      this.#sparks.step(seconds),
      body instanceof SolidBody && this.rubble.step(seconds, body.effect),
    ];
    if (body instanceof SolidBody && stroke && tool !== "turn") this.#strike(body, tool, stroke);
    if (this.#wanted !== undefined || (body instanceof SolidBody && body.effect.isCollapsing))
      this.#erode(this.#wanted ?? body.effect.progress);
    this.rubble.object.visible = body instanceof SolidBody;
    stage.isStale ||= isMoving.includes(true);
    if (stage.isStale) showState(body.effect.progress, body.left, this.subject.isMeasuredByArea, this.isPlaying);
    stage.draw();
  }

  /** A progress at which a pattern shows, which it does not at either end. */
  #telling(): number {
    const { progress } = this.body.effect;
    return progress > 0.05 && progress < 0.95 ? progress : 0.3;
  }

  #startAfresh(): void {
    this.rubble.sweep(true);
    [this.#solid, this.isPlaying, this.#wanted] = [undefined, false, 0];
  }

  #becomeSolid(): void {
    const body = (this.body = new SolidBody(this.subject, this.pattern));
    this.#tools.follow(body.effect);
    this.#solid?.restore(body);
    if (this.#solid && this.#solid.pattern !== JSON.stringify(this.pattern)) {
      body.setPattern(this.pattern, body.effect.progress);
      this.rubble.sweep();
    }
    this.scrub(body.effect.progress);
  }

  #play(seconds: number): void {
    const { progress } = this.body.effect;
    if (progress === 0 || progress === 1) this.#direction = progress === 0 ? 1 : -1;
    this.#wanted = +Math.min(
      Math.max(progress + (this.#direction * Math.max(seconds, 0.006)) / secondsToPlay, 0),
      1,
    ).toFixed(3);
    if (this.#wanted === 0) this.isPlaying = false;
  }

  #erode(progress: number): void {
    const { body } = this;
    const [before, start] = [body.effect.progress, performance.now()];
    if (progress < before && body instanceof SolidBody) this.rubble.sweep();
    if (progress > before) this.#heat.warm();
    if (!this.isPlaying && progress !== before) this.#direction = 1;
    body.setProgress(progress);
    const update = body.update();
    if (update.tiles.length > 0 || progress !== before) showTime(performance.now() - start);
    const back = this.stage.camera.getWorldDirection(new Vector3()).setY(0).setLength(-1.5);
    const isEroding = body instanceof SolidBody && body.isEroding;
    this.#take(update, () => back.clone().multiplyScalar(isEroding ? 1 : 0), isEroding);
    this.#wanted = undefined;
  }

  #strike(body: SolidBody, tool: string, stroke: Stroke): void {
    const start = performance.now();
    const [{ pieces }, before] = [this.rubble, body.left];
    const { hits, push } = this.#tools.use(tool, stroke, [body.effect, ...pieces]);
    if (stroke.isNew) this.#stroke = { hasHit: false, hasChanged: false };
    this.#stroke.hasHit ||= hits.length > 0;
    const targets = new Set(hits.map(({ target }) => target));
    const changes = [...targets]
      .map((target) => pieces.find((own) => own === target))
      .map((piece) => ({ piece, update: piece ? piece.update(updateOptions) : body.update() }))
      .filter(({ update }) => update.tiles.length > 0);
    if (changes.length > 0) showTime(performance.now() - start);
    for (const { piece, update } of changes) {
      this.#take(update, push, false);
      if (piece) this.rubble.renew(piece, new Vector3());
    }
    // Healing in mid-air may change tiles, and yet bring nothing back.
    if (tool === "heal" ? body.left > before + 1e-7 : changes.length > 0) {
      this.#stroke.hasChanged = true;
      if (changes.some(({ piece }) => !piece)) for (const keeper of [body, this.rubble]) keeper.keepAll();
      if (tool === "spray" || tool === "blade") for (const { point } of hits) this.#heat.warm(point);
      say("");
    }
    const isWhole = tool === "heal" && body.left > 0.9999;
    if (stroke.isOver && this.#stroke.hasHit && !this.#stroke.hasChanged)
      say(isWhole ? "There is nothing to heal." : advice(tool, body.effect.progress));
  }

  #take({ tiles, debris, embers }: CarvedUpdate, push: Blow["push"], isOfProgress: boolean): void {
    this.#sparks.add(embers);
    if (tiles.length > 0) this.rubble.wake();
    for (const piece of debris) this.rubble.add(piece, push(piece.object.position), isOfProgress);
    this.stage.isStale = true;
  }

  #admit(subject: Subject): SolidBody {
    const { object, options, tilt } = subject;
    for (const mesh of meshesOf(object)) {
      mesh.castShadow = mesh.receiveShadow = true;
      for (const material of [mesh.material].flat()) {
        this.#heat.finish(material);
        const inside = typeof options.matter === "function" ? options.matter(mesh, material)?.inside : undefined;
        if (inside) this.#heat.finish(inside);
      }
    }
    const body = new SolidBody(subject, this.pattern);
    this.#tools.follow(body.effect);
    this.stage.scene.add(object);
    this.stage.frame(object, tilt);
    this.stage.reflectSky(subject.isMeasuredByArea);
    return body;
  }
}
