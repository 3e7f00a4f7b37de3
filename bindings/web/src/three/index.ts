export { init, MordantError } from "../index.js";
export { carve, type Carved, type CarvedUpdate, type CarveOptions } from "./carved.js";
export type { FallenPiece } from "./debris.js";
export type { Effect, EffectOptions, ObjectPattern, WorldSource } from "./effect.js";
export { erode, type Eroded, type ErodeOptions } from "./eroded.js";
