// scripts/declarations writes this from mordant.h. Do not edit it.
import { Struct } from "./struct.js";

export const VERSION = 10200;
export const OK = 0;
export const MAX_FACES = 134217728;
export const MAX_OCTAVES = 8;
export const MAX_INFLUENCES = 8;
export const COUNTER_CLOCKWISE = 0;
export const CLOCKWISE = 1;
export const SHAPE_POINT = 0;
export const SHAPE_SEGMENT = 1;
export const SHAPE_PLANE = 2;
export const PACE_FACES = 0;
export const PACE_AREA = 1;
export const LAYOUT_SORTED = 0;
export const LAYOUT_BANDED = 1;
export const LAYOUT_STEPPED = 2;
export const EASING_LINEAR = 0;
export const EASING_IN = 1;
export const EASING_OUT = 2;
export const EASING_IN_OUT = 3;
export const PART_SOLID = 0;
export const PART_CAVITY = 1;
export const PART_SHEET = 2;
export const MAX_INSIDES = 256;
export const RIM_BAND = 2;
export const MAX_CHANNELS = 32;
export const CHANNEL_POSITION = 0;
export const CHANNEL_RIM_DISTANCE = 1;
export const CHANNEL_NORMAL = 2;
export const CHANNEL_TANGENT = 3;
export const CHANNEL_BLEND = 4;
export const CHANNEL_SKIN = 5;
export const CHANNEL_PAINT = 6;
export const CHANNEL_UV = 7;
export const CHANNEL_DEPTH = 8;
export const CHANNEL_COPY = 9;
export const MAX_PLANES = 64;
export const MAX_SHARDS = 256;
export const MAX_CUTS = 64;
export const BRUSH_CAPSULE = 0;
export const BRUSH_CYLINDER = 1;
export const BRUSH_BOX = 2;
export const BRUSH_CONVEX = 3;

export const resources = /* @__PURE__ */ new Struct({
  structSize: "u32",
  allocate: "u32",
  deallocate: "u32",
  allocatorUser: "u32",
  run: "u32",
  jobsUser: "u32",
  workers: "u32",
});
export const positions = /* @__PURE__ */ new Struct({
  data: "u32",
  count: "u32",
  stride: "u32",
});
export const submesh = /* @__PURE__ */ new Struct({
  structSize: "u32",
  firstIndex: "u32",
  indexCount: "u32",
  baseVertex: "i32",
  positions: positions,
  transform: "u32",
});
export const mesh = /* @__PURE__ */ new Struct({
  structSize: "u32",
  positions: positions,
  indices: "u32",
  indexCount: "u32",
  indexWidth: "u32",
  winding: "u32",
  submeshes: "u32",
  submeshCount: "u32",
});
export const source = /* @__PURE__ */ new Struct({
  structSize: "u32",
  shape: "u32",
  origin: ["f32", 3],
  direction: ["f32", 3],
  delay: "f32",
});
export const pattern = /* @__PURE__ */ new Struct({
  structSize: "u32",
  seed: "f64",
  noiseScale: "f64",
  bias: ["f32", 3],
  octaves: "u32",
  through: ["f32", 3],
  sources: "u32",
  sourceCount: "u32",
  spread: "f64",
  noiseOffset: ["f64", 3],
});
export const catalogOptions = /* @__PURE__ */ new Struct({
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
export const hitOptions = /* @__PURE__ */ new Struct({
  structSize: "u32",
  spread: "f64",
});
export const change = /* @__PURE__ */ new Struct({
  firstSlot: "u32",
  count: "u32",
  isKnit: "u32",
});
export const piece = /* @__PURE__ */ new Struct({
  firstSlot: "u32",
  faceCount: "u32",
  centre: ["f32", 3],
  area: "f32",
});
export const indexRange = /* @__PURE__ */ new Struct({
  firstIndex: "u32",
  indexCount: "u32",
});
export const drawRange = /* @__PURE__ */ new Struct({
  firstIndex: "u32",
  indexCount: "u32",
  submesh: "u32",
  baseVertex: "i32",
});
export const newVertex = /* @__PURE__ */ new Struct({
  vertex: "u32",
  parents: ["u32", 3],
  weights: ["f32", 3],
});
export const pose = /* @__PURE__ */ new Struct({
  structSize: "u32",
  joints: "u32",
  weights: "u32",
  vertexCount: "u32",
  matrices: "u32",
  matrixCount: "u32",
  influences: "u32",
});
export const partChoice = /* @__PURE__ */ new Struct({
  face: "u32",
  kind: "u32",
});
export const matter = /* @__PURE__ */ new Struct({
  structSize: "u32",
  inside: "u32",
  face: "u32",
  hardness: "f64",
  density: "f64",
  strength: "f64",
});
export const solidOptions = /* @__PURE__ */ new Struct({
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
export const part = /* @__PURE__ */ new Struct({
  structSize: "u32",
  volume: "f64",
  kind: "u32",
  isInsideOut: "u32",
  firstFace: "u32",
  faceCount: "u32",
  openings: "u32",
  reserved: "u32",
});
export const vertexOrigin = /* @__PURE__ */ new Struct({
  submesh: "u32",
  parents: ["u32", 3],
  weights: ["f32", 3],
});
export const vertices = /* @__PURE__ */ new Struct({
  solid: "u32",
  positions: "u32",
  rimDistances: "u32",
  origins: "u32",
  capNormals: "u32",
  count: "u32",
  capCount: "u32",
});
export const tile = /* @__PURE__ */ new Struct({
  structSize: "u32",
  vertices: vertices,
  indices: "u32",
  draws: "u32",
  indexCount: "u32",
  drawCount: "u32",
  low: ["f32", 3],
  high: ["f32", 3],
});
export const skin = /* @__PURE__ */ new Struct({
  structSize: "u32",
  joints: "u32",
  weights: "u32",
  vertexCount: "u32",
  influences: "u32",
  rigidJoint: "u32",
});
export const solidPose = /* @__PURE__ */ new Struct({
  structSize: "u32",
  skins: "u32",
  skinCount: "u32",
  matrices: "u32",
  matrixCount: "u32",
});
export const channel = /* @__PURE__ */ new Struct({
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
export const carvingOptions = /* @__PURE__ */ new Struct({
  structSize: "u32",
  throughMaterial: "u32",
  reserved: "u32",
  isLoose: "u32",
});
export const plane = /* @__PURE__ */ new Struct({
  point: ["f32", 3],
  normal: ["f32", 3],
});
export const only = /* @__PURE__ */ new Struct({
  parts: "u32",
  partCount: "u32",
  submeshes: "u32",
  submeshCount: "u32",
});
export const brush = /* @__PURE__ */ new Struct({
  structSize: "u32",
  from: ["f32", 3],
  to: ["f32", 3],
  radius: "f32",
  strength: "f32",
  roughness: "f32",
  reserved: "u32",
  only: only,
  planes: "u32",
  planeCount: "u32",
  shape: "u32",
  size: ["f32", 3],
  rotation: ["f32", 4],
});
export const blade = /* @__PURE__ */ new Struct({
  structSize: "u32",
  only: only,
  point: ["f32", 3],
  normal: ["f32", 3],
  radius: "f32",
  maxHardness: "f32",
});
export const edit = /* @__PURE__ */ new Struct({
  bytes: "u32",
  size: "u32",
});
export const updateOptions = /* @__PURE__ */ new Struct({
  structSize: "u32",
  crumbVolume: "f64",
  maxEmbers: "u32",
  reserved: "u32",
});
export const update = /* @__PURE__ */ new Struct({
  structSize: "u32",
  tiles: "u32",
  tileCount: "u32",
  debrisCount: "u32",
  embers: vertices,
  emberFaces: "u32",
  emberArea: "f64",
});
export const debris = /* @__PURE__ */ new Struct({
  structSize: "u32",
  volume: "f64",
  inertia: ["f64", 9],
  hull: "u32",
  hullCount: "u32",
  centre: ["f32", 3],
  mass: "f64",
});
export const rigidShape = /* @__PURE__ */ new Struct({
  structSize: "u32",
  hullCount: "u32",
  mass: "f64",
  inertia: ["f64", 9],
  centre: ["f32", 3],
  reserved: "u32",
});
export const placement = /* @__PURE__ */ new Struct({
  tile: "u32",
  firstVertex: "u32",
});
export const batch = /* @__PURE__ */ new Struct({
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
export const solidHit = /* @__PURE__ */ new Struct({
  structSize: "u32",
  isHit: "u32",
  position: ["f32", 3],
  normal: ["f32", 3],
  distance: "f32",
  submesh: "u32",
  reserved: "u32",
});
export const flipbookOptions = /* @__PURE__ */ new Struct({
  structSize: "u32",
  steps: "u32",
  throughMaterial: "u32",
});

export interface Functions {
  mordant_version: () => number;
  mordant_mesh_fingerprint: (mesh: number, resources: number, out: number, error: number) => number;
  mordant_pattern_init: (pattern: number, structSize: number) => void;
  mordant_noise: (x: number, y: number, z: number) => number;
  mordant_noise_doubles: (x: number, y: number, z: number, count: number, out: number, error: number) => number;
  mordant_noise_floats: (x: number, y: number, z: number, count: number, out: number, error: number) => number;
  mordant_order: (centroids: number, count: number, pattern: number, resources: number, ranks: number, error: number) => number;
  mordant_fit_pattern: (mesh: number, pattern: number, resources: number, error: number) => number;
  mordant_catalog_build: (mesh: number, pattern: number, options: number, resources: number, out: number, error: number) => number;
  mordant_catalog_hit: (catalog: number, goneCount: number, impacts: number, impactCount: number, options: number, resources: number, out: number, error: number) => number;
  mordant_catalog_retain: (catalog: number) => number;
  mordant_catalog_release: (catalog: number) => void;
  mordant_catalog_saved_size: (catalog: number) => number;
  mordant_catalog_save: (catalog: number, out: number, room: number, resources: number, error: number) => number;
  mordant_catalog_load: (bytes: number, size: number, mesh: number, resources: number, out: number, error: number) => number;
  mordant_catalog_face_count: (catalog: number) => number;
  mordant_catalog_submesh_count: (catalog: number) => number;
  mordant_catalog_index_count: (catalog: number) => number;
  mordant_catalog_fingerprint: (catalog: number) => bigint;
  mordant_catalog_submesh_of: (catalog: number, face: number) => number;
  mordant_catalog_rank: (catalog: number, face: number) => number;
  mordant_catalog_faces: (catalog: number) => number;
  mordant_catalog_triangles: (catalog: number) => number;
  mordant_catalog_centroids: (catalog: number) => number;
  mordant_catalog_normals: (catalog: number) => number;
  mordant_catalog_slots: (catalog: number) => number;
  mordant_catalog_pieces: (catalog: number, change: number, out: number) => number;
  mordant_catalog_unreached_faces: (catalog: number, out: number) => number;
  mordant_catalog_draw_ranges: (catalog: number, firstSlot: number, count: number, out: number, room: number) => number;
  mordant_catalog_write_indices: (catalog: number, out: number, count: number, indexWidth: number, error: number) => number;
  mordant_catalog_write_face_ranks: (catalog: number, out: number, count: number, error: number) => number;
  mordant_catalog_write_primitive_ranks: (catalog: number, out: number, count: number, error: number) => number;
  mordant_catalog_write_vertex_ranks: (catalog: number, submesh: number, out: number, count: number, error: number) => number;
  mordant_patch_indices: (catalog: number, change: number, indices: number, count: number, indexWidth: number, dirty: number, room: number, dirtyCount: number, error: number) => number;
  mordant_surface_create: (catalog: number, resources: number, out: number, error: number) => number;
  mordant_surface_destroy: (surface: number) => void;
  mordant_surface_set_progress: (surface: number, progress: number, change: number, error: number) => number;
  mordant_surface_set_gone_count: (surface: number, count: number, change: number, error: number) => number;
  mordant_set_progress: (surfaces: number, progress: number, count: number, changes: number, error: number) => number;
  mordant_surface_set_catalog: (surface: number, catalog: number, error: number) => number;
  mordant_surface_catalog: (surface: number) => number;
  mordant_surface_progress: (surface: number) => number;
  mordant_surface_gone_count: (surface: number) => number;
  mordant_surface_is_whole: (surface: number) => number;
  mordant_surface_is_present: (surface: number, face: number) => number;
  mordant_surface_draw_ranges: (surface: number, out: number, room: number) => number;
  mordant_surface_edge_ranges: (surface: number, width: number, out: number, room: number) => number;
  mordant_kit_create: (resources: number, out: number, error: number) => number;
  mordant_kit_destroy: (kit: number) => void;
  mordant_kit_add: (kit: number, catalog: number, out: number, error: number) => number;
  mordant_kit_destroy_surface: (kit: number, surface: bigint) => void;
  mordant_kit_play: (kit: number, surface: bigint, duration: number, options: number, error: number) => number;
  mordant_kit_set_progress: (kit: number, surface: bigint, progress: number, change: number, error: number) => number;
  mordant_kit_set_gone_count: (kit: number, surface: bigint, count: number, change: number, error: number) => number;
  mordant_kit_set_catalog: (kit: number, surface: bigint, catalog: number, error: number) => number;
  mordant_kit_restore: (kit: number, surface: bigint, change: number, error: number) => number;
  mordant_kit_step: (kit: number, dt: number, error: number) => number;
  mordant_kit_events: (kit: number, out: number, room: number, eventSize: number) => number;
  mordant_kit_progress: (kit: number, surface: bigint) => number;
  mordant_kit_find: (kit: number, surface: bigint) => number;
  mordant_kit_is_playing: (kit: number, surface: bigint) => number;
  mordant_make_box: (size: number, subdivisions: number, resources: number, out: number, view: number, error: number) => number;
  mordant_box_destroy: (box: number) => void;
  mordant_box_normals: (box: number) => number;
  mordant_box_uvs: (box: number) => number;
  mordant_refine: (mesh: number, maxEdge: number, resources: number, out: number, view: number, error: number) => number;
  mordant_refined_destroy: (refined: number) => void;
  mordant_refined_source_faces: (refined: number) => number;
  mordant_refined_new_vertices: (refined: number, submesh: number, out: number) => number;
  mordant_interpolate: (newVertices: number, newCount: number, values: number, vertexCount: number, stride: number, components: number, error: number) => number;
  mordant_merge_skin_weights: (newVertices: number, newCount: number, joints: number, weights: number, vertexCount: number, influences: number, error: number) => number;
  mordant_pose_face: (mesh: number, face: number, pose: number, centroid: number, normal: number, error: number) => number;
  mordant_matter_init: (matter: number, structSize: number) => void;
  mordant_solid_build: (mesh: number, options: number, resources: number, out: number, error: number) => number;
  mordant_solid_retain: (solid: number) => number;
  mordant_solid_release: (solid: number) => void;
  mordant_solid_prepare: (solid: number, resources: number, error: number) => number;
  mordant_solid_cell: (solid: number) => number;
  mordant_solid_volume: (solid: number) => number;
  mordant_solid_inside_submesh: (solid: number) => number;
  mordant_solid_inside_count: (solid: number) => number;
  mordant_solid_tile_count: (solid: number) => number;
  mordant_solid_memory: (solid: number) => number;
  mordant_solid_part_count: (solid: number) => number;
  mordant_solid_part_of: (solid: number, face: number) => number;
  mordant_solid_part: (solid: number, index: number, out: number, error: number) => number;
  mordant_vertices_write: (vertices: number, channels: number, channelCount: number, out: number, room: number, stride: number, error: number) => number;
  mordant_vertices_write_posed: (vertices: number, pose: number, out: number, room: number, error: number) => number;
  mordant_brush_init: (brush: number, structSize: number, centre: number, radius: number) => void;
  mordant_carving_create: (solid: number, pattern: number, options: number, resources: number, out: number, error: number) => number;
  mordant_carving_destroy: (carving: number) => void;
  mordant_carving_set_progress: (carving: number, progress: number, error: number) => number;
  mordant_carving_set_pattern: (carving: number, pattern: number, throughMaterial: number, error: number) => number;
  mordant_carving_carve: (carving: number, brush: number, error: number) => number;
  mordant_carving_heal: (carving: number, brush: number, error: number) => number;
  mordant_carving_slice: (carving: number, blade: number, error: number) => number;
  mordant_carving_shatter: (carving: number, brush: number, shards: number, error: number) => number;
  mordant_carving_carve_posed: (carving: number, brush: number, pose: number, out: number, error: number) => number;
  mordant_carving_heal_posed: (carving: number, brush: number, pose: number, out: number, error: number) => number;
  mordant_carving_slice_posed: (carving: number, blade: number, pose: number, out: number, error: number) => number;
  mordant_carving_shatter_posed: (carving: number, brush: number, shards: number, pose: number, out: number, error: number) => number;
  mordant_carving_apply: (carving: number, edit: number, size: number, error: number) => number;
  mordant_carving_update: (carving: number, options: number, out: number, error: number) => number;
  mordant_carving_update_posed: (carving: number, options: number, pose: number, out: number, error: number) => number;
  mordant_carving_update_all: (carvings: number, count: number, options: number, out: number, error: number) => number;
  mordant_carving_changed_tiles: (carving: number, out: number) => number;
  mordant_carving_changed_submeshes: (carving: number, out: number) => number;
  mordant_carving_debris: (carving: number, index: number, out: number, whole: number, error: number) => number;
  mordant_carving_write_debris: (carving: number, index: number, channels: number, channelCount: number, out: number, room: number, stride: number, error: number) => number;
  mordant_carving_from_debris: (carving: number, index: number, out: number, error: number) => number;
  mordant_carving_debris_shape: (carving: number, index: number, out: number, shape: number, error: number) => number;
  mordant_carving_rigid_shape: (carving: number, pose: number, out: number, shape: number, error: number) => number;
  mordant_hulls_points: (hulls: number, index: number, out: number) => number;
  mordant_hulls_destroy: (hulls: number) => void;
  mordant_carving_tile: (carving: number, index: number, out: number, error: number) => number;
  mordant_carving_batch: (carving: number, out: number, error: number) => number;
  mordant_carving_batch_group: (carving: number, submeshes: number, submeshCount: number, out: number, error: number) => number;
  mordant_carving_placed_size: (carving: number, index: number) => number;
  mordant_carving_write_placed: (carving: number, index: number, channels: number, channelCount: number, out: number, room: number, stride: number, error: number) => number;
  mordant_carving_collider: (carving: number, tile: number, out: number, mesh: number, error: number) => number;
  mordant_collider_destroy: (collider: number) => void;
  mordant_carving_solid: (carving: number) => number;
  mordant_carving_progress: (carving: number) => number;
  mordant_carving_draws_source: (carving: number) => number;
  mordant_carving_draws_source_submesh: (carving: number, submesh: number) => number;
  mordant_carving_volume: (carving: number) => number;
  mordant_carving_hash: (carving: number) => bigint;
  mordant_carving_memory: (carving: number) => number;
  mordant_carving_contains: (carving: number, point: number) => number;
  mordant_carving_is_collapsing: (carving: number) => number;
  mordant_carving_strain_at: (carving: number, point: number) => number;
  mordant_carving_greatest_strain: (carving: number, position: number) => number;
  mordant_carving_raycast: (carving: number, from: number, direction: number, reach: number, pose: number, out: number, error: number) => number;
  mordant_carving_nearest: (carving: number, point: number, pose: number, out: number, error: number) => number;
  mordant_carving_to_mesh: (carving: number, out: number, whole: number, error: number) => number;
  mordant_carved_mesh_destroy: (mesh: number) => void;
  mordant_carving_save: (carving: number, out: number, room: number, size: number, error: number) => number;
  mordant_carving_load: (solid: number, bytes: number, size: number, resources: number, out: number, error: number) => number;
  mordant_carving_adapt: (solid: number, bytes: number, size: number, resources: number, out: number, error: number) => number;
  mordant_flipbook_bake: (solid: number, pattern: number, options: number, resources: number, out: number, error: number) => number;
  mordant_flipbook_load: (solid: number, bytes: number, size: number, resources: number, out: number, error: number) => number;
  mordant_flipbook_retain: (book: number) => number;
  mordant_flipbook_release: (book: number) => void;
  mordant_flipbook_save: (book: number, out: number, room: number, size: number, error: number) => number;
  mordant_flipbook_steps: (book: number) => number;
  mordant_flipbook_memory: (book: number) => number;
  mordant_flipbook_vertices: (book: number, out: number) => void;
  mordant_flipbook_indices: (book: number, out: number) => number;
  mordant_flipbook_draws: (book: number, progress: number, out: number) => number;
  mordant_kit_add_carving: (kit: number, carving: number, out: number, error: number) => number;
  mordant_kit_add_flipbook: (kit: number, book: number, out: number, error: number) => number;
}
