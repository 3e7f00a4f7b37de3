// What is eroded: the wall, or the visitor's own model.
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { ashlar, bricks } from "./textures.js";

export interface Subject {
  name: string;
  /** It stands on the ground, about the origin. */
  object: THREE.Object3D;
  animations: THREE.AnimationClip[];
  /** The colour of its inside. */
  inside: string;
  /** Lines of JavaScript that make the same `object`. */
  imports: string[];
  code: string[];
}

/** A width, a height and a depth, and then the x and y of the centre. */
const blocks = [
  [8, 4.5, 0.56, 0, 2.25],
  [8, 0.25, 0.8, 0, 4.625],
  [0.75, 5, 0.9, -4.375, 2.5],
  [0.75, 5, 0.9, 4.375, 2.5],
];

export function makeWall(): Subject {
  const [brick, stone] = [bricks(), ashlar()].map((map) => new THREE.MeshStandardMaterial({ map, roughness: 0.92 }));
  const object = new THREE.Group();
  for (const [width, height, depth, x, y] of blocks) {
    const geometry = new THREE.BoxGeometry(width, height, depth).translate(x, y, 0);
    const { position: at, normal, uv } = geometry.attributes;
    for (let i = 0; i < uv.count; ++i) {
      uv.setXY(
        i,
        (normal.getX(i) === 0 ? at.getX(i) : at.getZ(i)) / 3,
        (normal.getY(i) === 0 ? at.getY(i) : at.getZ(i)) / 3,
      );
    }
    object.add(new THREE.Mesh(geometry, object.children.length === 0 ? brick : stone));
  }
  const code = [
    `const material = new THREE.MeshStandardMaterial({ color: "#b4553a" });`,
    `const object = new THREE.Group();`,
    `for (const [width, height, depth, x, y] of ${JSON.stringify(blocks)}) {`,
    `  object.add(new THREE.Mesh(new THREE.BoxGeometry(width, height, depth).translate(x, y, 0), material));`,
    `}`,
  ];
  return { name: "wall", object, animations: [], inside: "#8d5a48", imports: [], code };
}

const mostMegabytes = 200;

async function checkHead(file: File): Promise<void> {
  if (file.size > mostMegabytes * 1e6) throw new Error(`it is over ${mostMegabytes} MB`);
  const head = new DataView(await file.slice(0, 12).arrayBuffer());
  if (head.byteLength < 12 || head.getUint32(0, true) !== 0x46546c67)
    throw new Error("it is not a binary glTF (.glb) file");
  const length = head.getUint32(8, true);
  if (length > file.size) throw new Error(`it is cut short, at ${file.size} of ${length} bytes`);
}

async function parse(
  file: File,
  renderer: THREE.WebGLRenderer,
): Promise<{ scene?: THREE.Group; animations: THREE.AnimationClip[] }> {
  // The loader goes on without an image that fails, and would fetch one that the file only names.
  let fault: string | undefined;
  const manager = new THREE.LoadingManager(undefined, undefined, () => (fault ??= "one of its images is damaged"));
  manager.setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    fault = `it needs another file, ${url}`;
    return "data:,";
  });
  const draco = new DRACOLoader().setDecoderPath("./");
  const ktx = new KTX2Loader().setTranscoderPath("./").detectSupport(renderer);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setKTX2Loader(ktx).setMeshoptDecoder(MeshoptDecoder);
  const [loaded] = await Promise.allSettled([loader.parseAsync(await file.arrayBuffer(), "")]);
  draco.dispose();
  ktx.dispose();
  if (fault !== undefined) throw new Error(fault);
  if (loaded.status === "rejected") throw new Error(`its glTF is damaged (${String(loaded.reason)})`);
  return loaded.value;
}

export async function openModel(file: File, renderer: THREE.WebGLRenderer): Promise<Subject> {
  await checkHead(file);
  const { scene, animations } = await parse(file, renderer);
  const object = new THREE.Group().add(scene ?? new THREE.Group());
  object.updateMatrixWorld(true);
  const bounds = new THREE.Box3().setFromObject(object, true);
  const [size, centre] = [bounds.getSize(new THREE.Vector3()), bounds.getCenter(new THREE.Vector3())];
  const scale = +(1 / Math.max(size.x / 9, size.y / 6, size.z / 9)).toPrecision(4);
  if (!Number.isFinite(scale)) throw new Error("it has nothing of any size");
  object.scale.setScalar(scale);
  object.position.fromArray([centre.x, bounds.min.y, centre.z].map((value) => +(-value * scale).toFixed(4)));
  object.updateMatrixWorld(true);
  return {
    name: file.name.replace(/\.glb$/i, ""),
    object,
    animations,
    inside: "#6f625b",
    imports: [`import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";`],
    code: [
      `const gltf = await new GLTFLoader().loadAsync(${JSON.stringify(encodeURIComponent(file.name))});`,
      `const object = new THREE.Group().add(gltf.scene);`,
      `object.scale.setScalar(${scale});`,
      `object.position.set(${object.position.toArray().join(", ")});`,
    ],
  };
}

export function meshesOf(object: THREE.Object3D): THREE.Mesh[] {
  return object.getObjectsByProperty("isMesh", true).filter((node): node is THREE.Mesh => node instanceof THREE.Mesh);
}

export function disposeOf({ object }: Subject): void {
  object.removeFromParent();
  for (const { geometry, material } of meshesOf(object)) {
    geometry.dispose();
    for (const own of [material].flat()) {
      for (const value of Object.values(own)) if (value instanceof THREE.Texture) value.dispose();
      own.dispose();
    }
  }
}
