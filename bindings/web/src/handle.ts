/// <reference lib="esnext.disposable" preserve="true" />
import { MordantError, refuse } from "./error.js";

const forgotten = new FinalizationRegistry<() => void>((free) => {
  free();
});

/** Owns WebAssembly memory. `dispose` frees it at once; otherwise the garbage collector does, some time later. */
export abstract class Handle {
  #address: number;
  readonly #free: () => void;

  /** @internal `free` must not refer to the handle, or it is never collected. */
  protected constructor(address: number, free: () => void) {
    this.#address = address;
    this.#free = free;
    forgotten.register(this, free, this);
  }

  /** @internal */
  get address(): number {
    if (this.#address !== 0) return this.#address;
    throw new MordantError("wrong_state", `this ${this.constructor.name} has been disposed of`);
  }

  /** It may be called twice. Objects that were made from this one go on working. */
  dispose(): void {
    if (this.#address === 0) return;
    this.#address = 0;
    forgotten.unregister(this);
    this.#free();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** @internal C would take any other object's address on trust. */
export function addressOf(handle: unknown, type: { prototype: Handle; name: string }): number {
  if (!Object.prototype.isPrototypeOf.call(type.prototype, handle as object))
    refuse(`${String(handle)} is not a ${type.name}`);
  return (handle as Handle).address;
}
