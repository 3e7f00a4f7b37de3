// Reads and writes a C struct, as 32-bit WebAssembly lays it out.
import { integer, real, refuse } from "./error.js";
import { heap } from "./native.js";

/** `u32` also stands for `size_t` and for pointers. */
type Scalar = "u32" | "i32" | "f32" | "f64";
type Field = Scalar | readonly [Scalar, number] | Struct<Fields>;
export type Fields = Record<string, Field>;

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
