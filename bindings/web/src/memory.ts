// Copies into the module's memory and out of it. No view of that memory leaves this file, so none can dangle.
import { integer, MordantError, needed, refuse } from "./error.js";
import { c, heap } from "./native.js";
import { statuses } from "./statuses.js";
import type { Fields, Struct, Written } from "./struct.js";

type Numbers = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

export interface ArrayType<T extends Numbers> {
  new (length: number): T;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

export function copyOut<T extends Numbers>(type: ArrayType<T>, address: number, length: number): T {
  return new type(heap().buffer, address, length).slice() as T;
}

export function wordAt(address: number): number {
  return heap().getUint32(address, true);
}

const messageSize = 256;

/** Blocks of the module's memory that are freed together. */
export class Arena {
  readonly #blocks: number[] = [];
  #error = 0;

  bytes(size: number): number {
    const block = size < 2 ** 31 ? c().malloc(size) : 0;
    if (block === 0)
      throw new MordantError("out_of_memory", `there is no room for ${size} bytes in WebAssembly's 2 GB`);
    this.#blocks.push(block);
    return block;
  }

  /** Null for no array. */
  array<T extends Numbers>(type: ArrayType<T>, values: ArrayLike<number> | undefined, name: string): number {
    if (values === undefined) return 0;
    if (!ArrayBuffer.isView(values) && !Array.isArray(values)) refuse(`${name} is not an array`);
    const address = this.bytes(values.length * type.BYTES_PER_ELEMENT);
    const copy = new type(heap().buffer, address, values.length);
    copy.set(values);
    if (!(values instanceof type) && !(copy instanceof Float32Array || copy instanceof Float64Array)) {
      const wrong = copy.findIndex((value, i) => value !== values[i]);
      if (wrong >= 0) integer(values[wrong], `${name}[${wrong}]`, 0, 256 ** type.BYTES_PER_ELEMENT - 1);
    }
    return address;
  }

  /** The address and the length. */
  file(bytes: Uint8Array | ArrayBuffer): [number, number] {
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : needed(bytes, "bytes");
    return [this.array(Uint8Array, view, "bytes"), view.length];
  }

  point(values: ArrayLike<number> | undefined, name: string): number {
    if (values?.length !== 3) refuse(`${name} is not an array of 3 numbers`);
    return this.array(Float32Array, values, name);
  }

  /** Each is zero but for its size and the fields that are given. */
  structs<F extends Fields>(type: Struct<F>, all: readonly Written<F>[]): number {
    const size = type.size * all.length;
    const address = this.bytes(size);
    new Uint8Array(heap().buffer, address, size).fill(0);
    all.forEach((values, i) => {
      type.write(address + i * type.size, values);
    });
    return address;
  }

  struct<F extends Fields>(type: Struct<F>, values: Written<F> = {}): number {
    return this.structs(type, [values]);
  }

  /** Calls a C function whose last parameter is a `mordant_error`, and throws what it reports. */
  call<A extends number[]>(run: (...args: [...A, number]) => number, ...args: A): void {
    const error = (this.#error ||= this.bytes(messageSize));
    const status = run(...args, error);
    if (status === 0) return;
    const text = copyOut(Uint8Array, error, messageSize);
    throw new MordantError(
      statuses[status as keyof typeof statuses],
      new TextDecoder().decode(text.subarray(0, text.indexOf(0))),
    );
  }

  /** The same, where the parameter before the error receives a handle. */
  create<A extends number[]>(run: (...args: [...A, number, number]) => number, ...args: A): number {
    const out = this.bytes(4);
    this.call<[...A, number]>(run, ...args, out);
    return wordAt(out);
  }

  /** Calls a C function that points its last parameter at an array, and returns their count. */
  lent(run: (out: number) => number): [address: number, count: number] {
    const out = this.bytes(4);
    const count = run(out);
    return [wordAt(out), count];
  }

  /** Asks `save` for the length of its bytes, and then for them. */
  saved(
    save: (handle: number, out: number, room: number, size: number, error: number) => number,
    handle: number,
  ): Uint8Array<ArrayBuffer> {
    const size = this.bytes(4);
    this.call(save, handle, 0, 0, size);
    const out = this.bytes(wordAt(size));
    this.call(save, handle, out, wordAt(size), size);
    return copyOut(Uint8Array, out, wordAt(size));
  }

  free(): void {
    for (const block of this.#blocks.splice(0)) c().free(block);
  }
}

/** Runs `work` with an arena that is freed afterwards, whatever happens. */
export function withArena<T>(work: (arena: Arena) => T): T {
  const arena = new Arena();
  try {
    return work(arena);
  } finally {
    arena.free();
  }
}
