import type { statuses } from "./statuses.js";

export type ErrorCode = (typeof statuses)[keyof typeof statuses];

/** What every call throws. The message names the cause, and the call has changed nothing. */
export class MordantError extends Error {
  override readonly name = "MordantError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function refuse(message: string): never {
  throw new MordantError("invalid_argument", message);
}

/** WebAssembly would wrap or truncate any other number without a word. */
export function integer(value: unknown, name: string, least = 0, most = 0xffffffff): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  return refuse(`${name} is ${String(value)}, not a whole number from ${least} to ${most}`);
}

/** A struct's field would otherwise stay zero. */
export function needed<T>(value: T | undefined, name: string): T {
  return value ?? refuse(`${name} is missing`);
}

export function real(value: unknown, name: string): number {
  return typeof value === "number"
    ? value
    : refuse(`${name} is ${typeof value === "string" ? `"${value}"` : String(value)}, not a number`);
}

/** The number that C gives to one of `words`. */
export function choice<Word extends string>(words: readonly Word[], word: Word, name: string): number {
  const number = words.indexOf(word);
  return number >= 0 ? number : refuse(`${name} is "${word}", not one of ${words.join(", ")}`);
}
