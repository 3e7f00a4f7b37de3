// The page's elements, and what it says.
import type { Vector2 } from "three";

function find<T extends Element>(selector: string, type: new () => T): T {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

export const element = (id: string): HTMLElement => find(`#${id}`, HTMLElement);
export const view = find("#view", HTMLCanvasElement);
export const controls = find("#controls", HTMLFormElement);
export const slider = find("[name=progress]", HTMLInputElement);
export const filePicker = find("#file", HTMLInputElement);
export const folderPicker = find("#folder", HTMLInputElement);

export function chosen(name: string): string {
  return find(`[name=${name}]:checked`, HTMLInputElement).value;
}

/** With no value, none of them. */
export function choose(name: string, value?: string): void {
  for (const input of document.querySelectorAll<HTMLInputElement>(`[name=${name}]`))
    input.checked = input.value === value;
}

export function say(text: string, isError = false): void {
  Object.assign(element("message"), { textContent: text, className: isError ? "error" : "" });
}

/** Loaders also throw strings, events and their workers' messages. */
export function describe(error: unknown): string {
  const { message, error: inner } = Object(error) as { message?: unknown; error?: unknown };
  const text = [error, message, inner].find((value) => typeof value === "string") ?? "no reason is given";
  return text.replace(/\.$/, "");
}

export function complain(what: string, error: unknown): void {
  say(`${what}: ${describe(error)}.`, true);
}

/** From one place in the view to another, or nowhere. */
export function showBlade(ends: Vector2[]): void {
  const points = ends.map(({ x, y }) => `${x},${-y}`).join(" ");
  const line = find("#blade polyline", SVGPolylineElement);
  if (line.getAttribute("points") !== points) line.setAttribute("points", points);
}

export function showState(progress: number, left: number, isOfArea: boolean, isPlaying: boolean): void {
  // Any damage shows.
  const percent = left > 1 - 1e-6 ? 100 : Math.min(Math.max(100 * left, 0), 99.9);
  slider.valueAsNumber = progress;
  slider.style.setProperty("--share", `${100 * progress}%`);
  element("percent").textContent = `${Math.round(100 * progress)}%`;
  element("left").textContent = `${percent.toFixed(1)}% ${isOfArea ? "of the surface " : ""}left`;
  element("play").ariaPressed = String(isPlaying);
}

const times: number[] = [];

/** With no time, it starts again. */
export function showTime(milliseconds?: number): void {
  element("time").textContent = milliseconds?.toFixed(1) ?? "–";
  if (milliseconds !== undefined) times.push(milliseconds);
  times.splice(0, milliseconds === undefined ? Infinity : times.length - 45);
  const { width, height } = find("#history", HTMLCanvasElement);
  const pen = find("#history", HTMLCanvasElement).getContext("2d");
  if (!pen) return;
  pen.clearRect(0, 0, width, height);
  pen.fillStyle = "#ff9455";
  const top = Math.max(8, ...times);
  times.forEach((time, i) => {
    pen.fillRect(width - 8 * (times.length - i), height, 5, -Math.max((height * time) / top, 2));
  });
}

export async function showCode(code: string): Promise<void> {
  element("code").textContent = code;
  element("copied").textContent = "Select this to copy it";
  find("#listing", HTMLDialogElement).showModal();
  try {
    await navigator.clipboard.writeText(code);
    element("copied").textContent = "Copied to your clipboard";
  } catch {
    getSelection()?.selectAllChildren(element("code"));
  }
}

export function offerFile(name: string, bytes: ArrayBuffer): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "model/gltf-binary" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
