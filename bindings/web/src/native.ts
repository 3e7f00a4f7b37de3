// The WebAssembly module. The build exports exactly the C functions that the files of this folder name.
import { ownAddress } from "./address.js";
import { MordantError } from "./error.js";
import type { Functions } from "./header.js";

interface Native extends Functions {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(block: number): void;
  heap_in_use(): number;
}

let loaded: Native | undefined;
let loading: Promise<void> | undefined;
let view = new DataView(new ArrayBuffer(0));

/** @internal */
export function c(): Native {
  if (loaded) return loaded;
  throw new MordantError("wrong_state", "Mordant is not loaded: await init() first");
}

/** @internal All of the module's memory. Any call may grow it, so never keep this across one. */
export function heap(): DataView<ArrayBuffer> {
  return view;
}

interface NodeProcess {
  getBuiltinModule(name: "node:fs"): { readFileSync(file: URL): BufferSource };
}

async function bytesAt(url: string | URL): Promise<BufferSource> {
  // An import of node:fs would trouble bundlers.
  const node = (globalThis as { process?: NodeProcess }).process;
  if (node && String(url).startsWith("file:")) return node.getBuiltinModule("node:fs").readFileSync(new URL(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = await response.arrayBuffer();
  // Many servers answer so for any file that they lack.
  if (new Uint8Array(bytes)[0] === "<".charCodeAt(0)) throw new Error("the server answered with a web page");
  return bytes;
}

async function load(source: string | URL | BufferSource): Promise<void> {
  const isUrl = typeof source === "string" || source instanceof URL;
  const look = (): void => {
    view = new DataView(native.memory.buffer);
  };
  let native: Native;
  try {
    const imports = { env: { emscripten_notify_memory_growth: look } };
    const { instance } = await WebAssembly.instantiate(isUrl ? await bytesAt(source) : source, imports);
    native = instance.exports as unknown as Native;
    native._initialize();
  } catch (cause) {
    loading = undefined;
    throw new MordantError("bad_data", `${isUrl ? String(source) : "mordant.wasm"} did not load: ${String(cause)}`);
  }
  look();
  loaded = native;
}

/**
 * Loads the WebAssembly module, once however often it is called. Await it before any other call.
 * @param source The address or the bytes of `mordant.wasm`, if your bundler does not put it beside this code.
 */
export function init(source?: string | URL | BufferSource): Promise<void> {
  return (loading ??= Promise.resolve(source ?? ownAddress()).then(load));
}

/** The bytes of WebAssembly memory that live objects hold. It walks the heap, so keep it out of a frame. */
export function memoryInUse(): number {
  return c().heap_in_use();
}
