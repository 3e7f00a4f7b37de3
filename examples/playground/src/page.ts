// The page's elements, and what it says.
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

export function chosen(name: string): string {
  return find(`[name=${name}]:checked`, HTMLInputElement).value;
}

export function choose(name: string, value: string): void {
  find(`[name=${name}][value=${value}]`, HTMLInputElement).checked = true;
}

export function say(text: string, isError = false): void {
  Object.assign(element("message"), { textContent: text, className: isError ? "error" : "" });
}

export function complain(what: string, error: unknown): void {
  say(`${what}: ${error instanceof Error ? error.message : String(error)}.`, true);
}

export function showState(progress: number, left: number, isPlaying: boolean): void {
  slider.valueAsNumber = progress;
  slider.style.setProperty("--share", `${100 * progress}%`);
  element("percent").textContent = `${Math.round(100 * progress)}%`;
  element("left").textContent = `${Math.max(100 * left, 0).toFixed(1)}% left`;
  element("play").ariaPressed = String(isPlaying);
}

const times: number[] = [];

export function showTime(milliseconds: number): void {
  element("time").textContent = milliseconds.toFixed(1);
  times.push(milliseconds);
  times.splice(0, times.length - 45);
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

export function onFile(open: (file: File) => void): void {
  filePicker.addEventListener("change", () => {
    const file = filePicker.files?.item(0);
    if (file) open(file);
    filePicker.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const file = event.dataTransfer?.files.item(0);
      if (type === "drop" && file) open(file);
    });
  }
}
