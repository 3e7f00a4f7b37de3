// Every array that a call returns is a copy, and is the caller's to keep.
export type { AnyBrush, Blade, BoxBrush, Brush, ConvexBrush, Only, Plane } from "./brush.js";
export { Carving, type CarvingOptions, type Collider, type Edit, type SolidHit } from "./carving.js";
export { Catalog, type CatalogOptions, type Piece, type Slots } from "./catalog.js";
export type { CarvedColumns, CarvedVertices, Pose, Tile } from "./channels.js";
export { type ErrorCode, MordantError } from "./error.js";
export { Flipbook, type FlipbookOptions } from "./flipbook.js";
export { makeBox, refine, type RefinedMesh } from "./made-meshes.js";
export type { Attribute, CapMap, DrawRange, IntegerAttribute, Mesh, Skin, Submesh, Vec3, Vertices } from "./mesh.js";
export { init, memoryInUse } from "./native.js";
export { fitPattern, noise, type Pattern, type Source } from "./pattern.js";
export { type Matter, type PartKind, Solid, type SolidOptions, type SolidPart } from "./solid.js";
export { type Change, Surface } from "./surface.js";
export type { Batch, Debris, RigidShape, Update, UpdateOptions } from "./update.js";
