// Opens a visitor's glTF.
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { type Files, findFile } from "./files.js";
import { describe } from "./page.js";
import type { Subject } from "./subject.js";

/** The model can be opened once its other files are given too. */
export class MissingFiles extends Error {}

const mostMegabytes = 200;

/** What the copied code needs for a file with each of these extensions: a name, its module, and a call on the loader. */
const decoders: [RegExp, string, string, string][] = [
  [/_draco_/, "DRACOLoader", "loaders/DRACOLoader.js", "setDRACOLoader(new DRACOLoader())"],
  [/_meshopt_/, "MeshoptDecoder", "libs/meshopt_decoder.module.js", "setMeshoptDecoder(MeshoptDecoder)"],
  [/_basisu/, "KTX2Loader", "loaders/KTX2Loader.js", "setKTX2Loader(new KTX2Loader().detectSupport(renderer))"],
];

/** The path of the model among some files, if there is one: the first by name, of those that lie highest. */
export function findModel(files: Files): string | undefined {
  const depth = (path: string): number => path.split("/").length;
  return [...files.keys()]
    .filter((path) => /(^|\/)(?!\._)[^/]*\.gl(b|tf)$/i.test(path))
    .sort((a, b) => depth(a) - depth(b) || a.localeCompare(b))
    .at(0);
}

async function checkHead(file: File): Promise<void> {
  if (file.size > mostMegabytes * 1e6) throw new Error(`it is over ${mostMegabytes} MB`);
  if (/^\s*\{/.test(await file.slice(0, 1000).text())) return;
  const head = new DataView(await file.slice(0, 12).arrayBuffer());
  if (head.byteLength < 12 || head.getUint32(0, true) !== 0x46546c67) throw new Error("it is not a glTF file");
  const length = head.getUint32(8, true);
  if (length > file.size) throw new Error(`it is cut short, at ${file.size} of ${length} bytes`);
}

async function parse(
  files: Files,
  path: string,
  file: File,
  renderer: THREE.WebGLRenderer,
): Promise<Omit<GLTF, "scene"> & { scene?: THREE.Group }> {
  // The loader goes on without an image that fails, and would fetch one that the file only names.
  const [lent, missing, faults] = [[] as string[], new Set<string>(), [] as string[]];
  let size = file.size;
  const manager = new THREE.LoadingManager(undefined, undefined, () => faults.push("one of its images is damaged"));
  manager.setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    const other = findFile(files, path, url);
    if (!other) missing.add(url);
    else if ((size += other.size) > mostMegabytes * 1e6)
      faults.push(`with its other files it is over ${mostMegabytes} MB`);
    else return lent[lent.push(URL.createObjectURL(other)) - 1];
    return "data:,";
  });
  const draco = new DRACOLoader().setDecoderPath("./");
  const ktx = new KTX2Loader().setTranscoderPath("./").detectSupport(renderer);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setKTX2Loader(ktx).setMeshoptDecoder(MeshoptDecoder);
  // That loader has a manager of its own, for its transcoder.
  const load = ktx.load.bind(ktx);
  ktx.load = (url, ...rest) => load(manager.resolveURL(url), ...rest);
  const [loaded] = await Promise.allSettled([loader.parseAsync(await file.arrayBuffer(), "")]);
  draco.dispose();
  ktx.dispose();
  for (const url of lent) URL.revokeObjectURL(url);
  if (missing.size > 0)
    throw new MissingFiles(`it also needs ${[...missing].join(", ")}. Open that next, or open their folder`);
  if (faults.length > 0) throw new Error(faults[0]);
  if (loaded.status === "rejected") throw new Error(`its glTF is damaged (${describe(loaded.reason)})`);
  return loaded.value;
}

export async function openModel(files: Files, path: string, renderer: THREE.WebGLRenderer): Promise<Subject> {
  const file = files.get(path) as File;
  await checkHead(file);
  const { scene, animations, parser } = await parse(files, path, file, renderer);
  const object = new THREE.Group().add(scene ?? new THREE.Group());
  object.updateMatrixWorld(true);
  const bounds = new THREE.Box3().setFromObject(object, true);
  const [size, centre] = [bounds.getSize(new THREE.Vector3()), bounds.getCenter(new THREE.Vector3())];
  const scale = +(1 / Math.max(size.x / 9, size.y / 6, size.z / 9)).toPrecision(4);
  if (!Number.isFinite(scale)) throw new Error("it has nothing of any size");
  object.scale.setScalar(scale);
  object.position.fromArray([centre.x, bounds.min.y, centre.z].map((value) => +(-value * scale).toFixed(4)));
  object.updateMatrixWorld(true);

  // They were set for another size and another room. Hiding one would hide what hangs on it.
  const lights = object.getObjectsByProperty("isLight", true);
  for (const light of lights) light.layers.disableAll();

  const used = String((parser.json as { extensionsUsed?: unknown }).extensionsUsed);
  const needed = decoders.filter(([extension]) => extension.test(used));
  const code = {
    imports: [["GLTFLoader", "loaders/GLTFLoader.js"], ...needed.map(([, name, module]) => [name, module])].map(
      ([name, module]) => `import { ${name} } from "three/addons/${module}";`,
    ),
    lines: [
      `const loader = ${["new GLTFLoader()", ...needed.map(([, , , call]) => call)].join(".")};`,
      `const gltf = await loader.loadAsync(${JSON.stringify(encodeURIComponent(file.name))});`,
      `const object = new THREE.Group().add(gltf.scene);`,
      `object.scale.setScalar(${scale});`,
      `object.position.set(${object.position.toArray().join(", ")});`,
      ...(lights.length > 0
        ? [`for (const light of object.getObjectsByProperty("isLight", true)) light.layers.disableAll();`]
        : []),
    ],
    options: 'inside: "own"',
  };
  const name = file.name.replace(/\.gl(b|tf)$/i, "");
  return {
    name,
    object,
    animations,
    options: { inside: "own" },
    tilt: size.y < size.z / 2 ? 0.55 : 0.14,
    isMeasuredByArea: true,
    code,
  };
}
