export { init, MordantError } from "../index.js";
export { bake, type Baked, type BakeOptions } from "./baked.js";
export { type Carvable, type CarvedUpdate, findCarvable, type ObjectEdit, type ObjectHit } from "./carvable.js";
export { carve, type Carved, type CarveOptions, type TileCollider } from "./carved.js";
export type { WorldBlade, WorldBrush } from "./edits.js";
export type { Effect, EffectOptions, ObjectPattern, WorldSource } from "./effect.js";
export { erode, type Eroded, type ErodeOptions } from "./eroded.js";
export type { FallenPiece } from "./piece.js";
export type { ObjectMatter } from "./prepared.js";
