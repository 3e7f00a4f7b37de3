// The structs of mordant.h, as 32-bit WebAssembly lays them out. A test holds them to the header.
import { integer, real, refuse } from "./error.js";
import { heap } from "./native.js";

/** `u32` also stands for `size_t` and for pointers. */
type Scalar = "u32" | "i32" | "f32" | "f64";
type Field = Scalar | readonly [Scalar, number] | Struct<Fields>;
type Fields = Record<string, Field>;

export type Read<F> = {
  [Name in keyof F]: F[Name] extends Struct<infer G> ? Read<G> : F[Name] extends Scalar ? number : number[];
};
export type Written<F> = {
  [Name in keyof F]?: F[Name] extends Struct<infer G>
    ? Written<G>
    : F[Name] extends Scalar
      ? number
      : ArrayLike<number>;
};

const widths = { u32: 4, i32: 4, f32: 4, f64: 8 };

function readScalar(type: Scalar, at: number): number {
  if (type === "u32") return heap().getUint32(at, true);
  if (type === "i32") return heap().getInt32(at, true);
  return type === "f32" ? heap().getFloat32(at, true) : heap().getFloat64(at, true);
}

function writeScalar(type: Scalar, at: number, value: unknown, name: string): void {
  if (type === "u32") heap().setUint32(at, integer(value, name), true);
  else if (type === "i32") heap().setInt32(at, integer(value, name, -(2 ** 31), 2 ** 31 - 1), true);
  else if (type === "f32") heap().setFloat32(at, real(value, name), true);
  else heap().setFloat64(at, real(value, name), true);
}

export class Struct<const F extends Fields> {
  readonly members: { name: string; type: Field; offset: number; size: number }[] = [];
  readonly size: number;
  readonly alignment: number = 1;

  constructor(readonly fields: F) {
    let end = 0;
    for (const [name, type] of Object.entries(fields)) {
      const alignment = type instanceof Struct ? type.alignment : widths[typeof type === "string" ? type : type[0]];
      const size = type instanceof Struct ? type.size : alignment * (typeof type === "string" ? 1 : type[1]);
      const offset = Math.ceil(end / alignment) * alignment;
      this.members.push({ name, type, offset, size });
      this.alignment = Math.max(this.alignment, alignment);
      end = offset + size;
    }
    this.size = Math.ceil(end / this.alignment) * this.alignment;
  }

  read(address: number): Read<F> {
    const values: Record<string, unknown> = {};
    for (const { name, type, offset } of this.members) {
      const at = address + offset;
      if (typeof type === "string") values[name] = readScalar(type, at);
      else if (type instanceof Struct) values[name] = type.read(at);
      else {
        const numbers: number[] = (values[name] = []);
        for (let i = 0; i < type[1]; ++i) numbers.push(readScalar(type[0], at + i * widths[type[0]]));
      }
    }
    return values as Read<F>;
  }

  readArray(address: number, count: number): Read<F>[] {
    const all: Read<F>[] = [];
    for (let i = 0; i < count; ++i) all.push(this.read(address + i * this.size));
    return all;
  }

  /** Sets `structSize`, and leaves the fields that `values` lacks as they are. */
  write(address: number, values: Written<F>): void {
    for (const { name, type, offset } of this.members) {
      const value: unknown = name === "structSize" ? this.size : values[name];
      const at = address + offset;
      if (value === undefined) continue;
      if (typeof type === "string") writeScalar(type, at, value, name);
      else if (type instanceof Struct) type.write(at, value as Written<Fields>);
      else {
        const numbers = value as ArrayLike<unknown> | null;
        if (numbers?.length !== type[1]) refuse(`${name} is not an array of ${type[1]} numbers`);
        for (let i = 0; i < type[1]; ++i) writeScalar(type[0], at + i * widths[type[0]], numbers[i], name);
      }
    }
  }
}

const point = ["f32", 3] as const;

export const positions = new Struct({ data: "u32", count: "u32", stride: "u32" });
export const submesh = new Struct({
  structSize: "u32",
  firstIndex: "u32",
  indexCount: "u32",
  baseVertex: "i32",
  positions,
  transform: "u32",
});
export const mesh = new Struct({
  structSize: "u32",
  positions,
  indices: "u32",
  indexCount: "u32",
  indexWidth: "u32",
  winding: "u32",
  submeshes: "u32",
  submeshCount: "u32",
});
export const source = new Struct({ structSize: "u32", shape: "u32", origin: point, direction: point, delay: "f32" });
export const pattern = new Struct({
  structSize: "u32",
  seed: "f64",
  noiseScale: "f64",
  bias: point,
  octaves: "u32",
  through: point,
  sources: "u32",
  sourceCount: "u32",
  spread: "f64",
  noiseOffset: ["f64", 3],
});

export const catalogOptions = new Struct({
  structSize: "u32",
  scores: "u32",
  scoreCount: "u32",
  resistance: "u32",
  resistanceCount: "u32",
  anchors: "u32",
  anchorCount: "u32",
  pace: "u32",
  layout: "u32",
  lean: "u32",
  contactDistance: "f32",
});
export const hitOptions = new Struct({ structSize: "u32", spread: "f64" });
export const change = new Struct({ firstSlot: "u32", count: "u32", isKnit: "u32" });
export const piece = new Struct({ firstSlot: "u32", faceCount: "u32", centre: point, area: "f32" });
export const drawRange = new Struct({ firstIndex: "u32", indexCount: "u32", submesh: "u32", baseVertex: "i32" });

export const partChoice = new Struct({ face: "u32", kind: "u32" });
export const solidOptions = new Struct({
  structSize: "u32",
  cell: "f64",
  keptSubmeshes: "u32",
  keptCount: "u32",
  choices: "u32",
  choiceCount: "u32",
  anchors: "u32",
  anchorCount: "u32",
  anchorBox: "u32",
  reserved: "u32",
  matter: "u32",
  matterCount: "u32",
  partMatter: "u32",
  partMatterCount: "u32",
  down: ["f64", 3],
});
export const part = new Struct({
  structSize: "u32",
  volume: "f64",
  kind: "u32",
  isInsideOut: "u32",
  firstFace: "u32",
  faceCount: "u32",
  openings: "u32",
  reserved: "u32",
});
export const vertexOrigin = new Struct({ submesh: "u32", parents: ["u32", 3], weights: point });
export const vertices = new Struct({
  solid: "u32",
  positions: "u32",
  rimDistances: "u32",
  origins: "u32",
  capNormals: "u32",
  count: "u32",
  capCount: "u32",
});
export const tile = new Struct({
  structSize: "u32",
  vertices,
  indices: "u32",
  draws: "u32",
  indexCount: "u32",
  drawCount: "u32",
  low: point,
  high: point,
});
export const skin = new Struct({
  structSize: "u32",
  joints: "u32",
  weights: "u32",
  vertexCount: "u32",
  influences: "u32",
  rigidJoint: "u32",
});
export const solidPose = new Struct({
  structSize: "u32",
  skins: "u32",
  skinCount: "u32",
  matrices: "u32",
  matrixCount: "u32",
});
export const channel = new Struct({
  structSize: "u32",
  kind: "u32",
  components: "u32",
  offset: "u32",
  source: positions,
  bySubmesh: "u32",
  submeshCount: "u32",
  skins: "u32",
  skinCount: "u32",
  jointsOffset: "u32",
  rectangle: ["f32", 4],
  span: "f64",
});

export const carvingOptions = new Struct({
  structSize: "u32",
  throughMaterial: "u32",
  reserved: "u32",
  isLoose: "u32",
});
export const only = new Struct({ parts: "u32", partCount: "u32", submeshes: "u32", submeshCount: "u32" });
export const brush = new Struct({
  structSize: "u32",
  from: point,
  to: point,
  radius: "f32",
  strength: "f32",
  roughness: "f32",
  reserved: "u32",
  only,
  planes: "u32",
  planeCount: "u32",
  shape: "u32",
  size: point,
  rotation: ["f32", 4],
});
export const updateOptions = new Struct({ structSize: "u32", crumbVolume: "f64", maxEmbers: "u32", reserved: "u32" });
export const update = new Struct({
  structSize: "u32",
  tiles: "u32",
  tileCount: "u32",
  debrisCount: "u32",
  embers: vertices,
  emberFaces: "u32",
  emberArea: "f64",
});
export const debris = new Struct({
  structSize: "u32",
  volume: "f64",
  inertia: ["f64", 9],
  hull: "u32",
  hullCount: "u32",
  centre: point,
  mass: "f64",
});
export const placement = new Struct({ tile: "u32", firstVertex: "u32" });
export const indexRange = new Struct({ firstIndex: "u32", indexCount: "u32" });
export const batch = new Struct({
  structSize: "u32",
  indices: "u32",
  placed: "u32",
  dirty: "u32",
  draws: "u32",
  vertexCount: "u32",
  indexCount: "u32",
  placedCount: "u32",
  dirtyCount: "u32",
  drawCount: "u32",
  reserved: "u32",
});
export const solidHit = new Struct({
  structSize: "u32",
  isHit: "u32",
  position: point,
  normal: point,
  distance: "f32",
  submesh: "u32",
  reserved: "u32",
});

export type { Fields };
