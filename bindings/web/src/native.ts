// The WebAssembly module. The build exports exactly the C functions that are named here.
import { MordantError } from "./error.js";

type Address = number;
/** It takes what mordant.h says, and returns a status. */
type Call = (...args: number[]) => number;

interface Native {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Address;
  free(block: Address): void;
  heap_in_use(): number;

  mordant_noise: (x: number, y: number, z: number) => number;
  mordant_pattern_init: (pattern: Address, size: number) => void;
  mordant_fit_pattern: Call;

  mordant_make_box: Call;
  mordant_box_destroy: (box: Address) => void;
  mordant_box_normals: (box: Address) => Address;
  mordant_box_uvs: (box: Address) => Address;
  mordant_refine: Call;
  mordant_refined_destroy: (refined: Address) => void;
  mordant_refined_source_faces: (refined: Address) => Address;
  mordant_refined_new_vertices: (refined: Address, submesh: number, out: Address) => number;
  mordant_interpolate: Call;
  mordant_merge_skin_weights: Call;

  mordant_catalog_build: Call;
  mordant_catalog_hit: Call;
  mordant_catalog_release: (catalog: Address) => void;
  mordant_catalog_saved_size: (catalog: Address) => number;
  mordant_catalog_save: Call;
  mordant_catalog_load: Call;
  mordant_catalog_face_count: (catalog: Address) => number;
  mordant_catalog_submesh_count: (catalog: Address) => number;
  mordant_catalog_index_count: (catalog: Address) => number;
  mordant_catalog_rank: (catalog: Address, face: number) => number;
  mordant_catalog_faces: (catalog: Address) => Address;
  mordant_catalog_centroids: (catalog: Address) => Address;
  mordant_catalog_normals: (catalog: Address) => Address;
  mordant_catalog_pieces: (catalog: Address, change: Address, out: Address) => number;
  mordant_catalog_draw_ranges: (...args: number[]) => number;
  mordant_catalog_write_indices: Call;

  mordant_surface_create: Call;
  mordant_surface_destroy: (surface: Address) => void;
  mordant_surface_set_progress: Call;
  mordant_surface_set_gone_count: Call;
  mordant_surface_set_catalog: Call;
  mordant_surface_catalog: (surface: Address) => Address;
  mordant_surface_progress: (surface: Address) => number;
  mordant_surface_gone_count: (surface: Address) => number;
  mordant_surface_is_whole: (surface: Address) => number;
  mordant_surface_is_present: (surface: Address, face: number) => number;
  mordant_surface_draw_ranges: (...args: number[]) => number;
  mordant_surface_edge_ranges: (...args: number[]) => number;

  mordant_solid_build: Call;
  mordant_solid_release: (solid: Address) => void;
  mordant_solid_cell: (solid: Address) => number;
  mordant_solid_volume: (solid: Address) => number;
  mordant_solid_inside_submesh: (solid: Address) => number;
  mordant_solid_tile_count: (solid: Address) => number;
  mordant_solid_part_count: (solid: Address) => number;
  mordant_solid_part: Call;
  mordant_vertices_write: Call;

  mordant_carving_create: Call;
  mordant_carving_load: Call;
  mordant_carving_destroy: (carving: Address) => void;
  mordant_carving_set_progress: Call;
  mordant_carving_carve: Call;
  mordant_carving_heal: Call;
  mordant_carving_carve_posed: Call;
  mordant_carving_heal_posed: Call;
  mordant_carving_update_posed: Call;
  mordant_carving_debris: Call;
  mordant_carving_write_debris: Call;
  mordant_carving_tile: Call;
  mordant_carving_changed_submeshes: (carving: Address, out: Address) => number;
  mordant_carving_batch_group: Call;
  mordant_carving_placed_size: (carving: Address, index: number) => number;
  mordant_carving_write_placed: Call;
  mordant_carving_progress: (carving: Address) => number;
  mordant_carving_draws_source: (carving: Address) => number;
  mordant_carving_draws_source_submesh: (carving: Address, submesh: number) => number;
  mordant_carving_volume: (carving: Address) => number;
  mordant_carving_hash: (carving: Address) => bigint;
  mordant_carving_contains: (carving: Address, point: Address) => number;
  mordant_carving_raycast: Call;
  mordant_carving_nearest: Call;
  mordant_carving_to_mesh: Call;
  mordant_carved_mesh_destroy: (mesh: Address) => void;
  mordant_carving_save: Call;
}

let loaded: Native | undefined;
let loading: Promise<void> | undefined;
let view = new DataView(new ArrayBuffer(0));

export function c(): Native {
  if (loaded) return loaded;
  throw new MordantError("wrong_state", "Mordant is not loaded: await init() first");
}

/** All of the module's memory. Any call may grow it, so never keep this across one. */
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

type ViteMeta = ImportMeta & { env?: { DEV?: boolean; BASE_URL: string } };

/** The development server of Vite 7 and earlier moves this code to a folder "deps", and leaves the module behind. */
async function ownAddress(): Promise<URL> {
  const beside = new URL("./mordant.wasm", import.meta.url);
  const vite = (import.meta as ViteMeta).env;
  if (!vite?.DEV || !beside.pathname.endsWith("/deps/mordant.wasm")) return beside;
  // Vite resolves this name by package.json, and answers with an address. Other bundlers would refuse a plain import.
  const question = new URL(`${vite.BASE_URL}@id/mordant/vite-wasm-url`, beside).href;
  const answer = import(/* @vite-ignore */ /* webpackIgnore: true */ question) as Promise<{ default: string }>;
  return answer.then(
    (found) => new URL(found.default, beside),
    () => beside,
  );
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
