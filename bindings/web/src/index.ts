// Every array that a call returns is a copy, and is the caller's to keep.
export {
  type Batch,
  type Brush,
  Carving,
  type CarvingOptions,
  type Debris,
  type Pose,
  type SolidHit,
  type Update,
  type UpdateOptions,
} from "./carving.js";
export { Catalog, type CatalogOptions, type Piece, type Slots } from "./catalog.js";
export type { CarvedColumns, CarvedVertices, Tile } from "./channels.js";
export { type ErrorCode, MordantError } from "./error.js";
export { makeBox, refine, type RefinedMesh } from "./made-meshes.js";
export type { Attribute, DrawRange, Mesh, Skin, Submesh, Vec3, Vertices } from "./mesh.js";
export { init, memoryInUse } from "./native.js";
export { fitPattern, noise, type Pattern, type Source } from "./pattern.js";
export { type PartKind, Solid, type SolidOptions, type SolidPart } from "./solid.js";
export { type Change, Surface } from "./surface.js";
