// What a carving reports: its updates, its batches and its shapes for physics.
import type { CarvedColumns, CarvedVertices, Channels, Tile } from "./channels.js";
import * as header from "./header.js";
import { type Arena, copyOut, withArena, wordAt } from "./memory.js";
import type { DrawRange } from "./mesh.js";
import { c } from "./native.js";

export interface UpdateOptions {
  /** Debris of less volume than this has no triangles and no hull. */
  crumbVolume?: number;
  /** The most embers to report. By default, none. */
  maxEmbers?: number;
}

export interface Mass {
  /** The volume times its matter's density, with sheets counted as one cell thick. */
  mass: number;
  centre: number[];
  /** 3 × 3, about the centre. */
  inertia: number[];
}

/** A piece that has left a carving. It is in mesh space, where it stood in the update's pose. */
export interface Debris extends Mass {
  /** Closed triangles. A crumb has none. */
  whole: Tile;
  volume: number;
  /** Up to 128 points, for a convex collider. */
  hull: Float32Array;
}

/** All that physics needs to make a rigid body. */
export interface RigidShape extends Mass {
  /** The points of up to 16 convex colliders, which leave an arch or a ring open. */
  hulls: Float32Array[];
}

export interface Update {
  /** The tiles to upload: those that changed, and the first time all that have triangles. */
  tiles: Uint32Array;
  /** Only those that changed, if you have read every tile already, as for colliders. */
  changedTiles: Uint32Array;
  /** The submeshes that own any of their triangles, before or now. */
  submeshes: Uint32Array;
  debris: Debris[];
  /** Points spread evenly over the surface that has just gone, with the source face of each, and its area. */
  embers: CarvedVertices & { faces: Uint32Array; area: number };
}

/** What to change in a group's vertex buffer and index buffer. Triangles of no area fill their spare room. */
export interface Batch {
  /** The lengths that the two need. When either changes, everything is listed. */
  vertexCount: number;
  indexCount: number;
  /** New vertices, one stretch after another, and where each stretch goes. */
  vertices: CarvedColumns;
  placed: { firstVertex: number; count: number }[];
  dirty: { firstIndex: number; indices: Uint32Array }[];
  /** In the order of their submeshes. Those of the caps start at the solid's `insideSubmesh`. */
  draws: DrawRange[];
}

function readDebris(carving: number, channels: Channels, index: number): Debris {
  return withArena((arena) => {
    const [out, tile] = [arena.struct(header.debris), arena.struct(header.tile)];
    arena.call(c().mordant_carving_debris, carving, index, out, tile);
    const { volume, mass, centre, inertia, hull, hullCount } = header.debris.read(out);
    const { count } = header.tile.read(tile).vertices;
    const whole = channels.readTile(arena, tile, (channel, to, stride) =>
      arena.call(c().mordant_carving_write_debris, carving, index, channel, 1, to, count * stride, stride),
    );
    return { whole, volume, mass, centre, inertia, hull: copyOut(Float32Array, hull, 3 * hullCount) };
  });
}

/** @internal */
export function readUpdate(arena: Arena, carving: number, channels: Channels, address: number): Update {
  const { tiles, tileCount, debrisCount, embers, emberFaces, emberArea } = header.update.read(address);
  return {
    tiles: copyOut(Uint32Array, tiles, tileCount),
    changedTiles: copyOut(Uint32Array, ...arena.lent((out) => c().mordant_carving_changed_tiles(carving, out))),
    submeshes: copyOut(Uint32Array, ...arena.lent((out) => c().mordant_carving_changed_submeshes(carving, out))),
    debris: Array.from({ length: debrisCount }, (_, index) => readDebris(carving, channels, index)),
    embers: Object.assign(channels.readVertices(arena, embers), {
      faces: copyOut(Uint32Array, emberFaces, embers.count),
      area: emberArea,
    }),
  };
}

/** @internal */
export function readBatch(arena: Arena, carving: number, channels: Channels, address: number): Batch {
  const batch = header.batch.read(address);
  const placed = header.placement.readArray(batch.placed, batch.placedCount).map(({ firstVertex }, i) => ({
    firstVertex,
    count: c().mordant_carving_placed_size(carving, i),
  }));
  const total = placed.reduce((sum, { count }) => sum + count, 0);
  const vertices = channels.readColumns(arena, total, (channel, to, stride) => {
    placed.forEach(({ count }, i) => {
      arena.call(c().mordant_carving_write_placed, carving, i, channel, 1, to, count * stride, stride);
      to += count * stride;
    });
  });
  return {
    vertexCount: batch.vertexCount,
    indexCount: batch.indexCount,
    vertices,
    placed,
    dirty: header.indexRange.readArray(batch.dirty, batch.dirtyCount).map(({ firstIndex, indexCount }) => ({
      firstIndex,
      indices: copyOut(Uint32Array, batch.indices + 4 * firstIndex, indexCount),
    })),
    draws: header.drawRange.readArray(batch.draws, batch.drawCount),
  };
}

/** @internal `make` fills in a handle to the hulls, and a `mordant_rigid_shape`. */
export function readRigidShape(make: (arena: Arena, handle: number, shape: number) => void): RigidShape {
  return withArena((arena) => {
    const [handle, shape] = [arena.bytes(4), arena.struct(header.rigidShape)];
    make(arena, handle, shape);
    try {
      const { mass, centre, inertia, hullCount } = header.rigidShape.read(shape);
      const hulls = Array.from({ length: hullCount }, (_, i) => {
        const [points, count] = arena.lent((out) => c().mordant_hulls_points(wordAt(handle), i, out));
        return copyOut(Float32Array, points, 3 * count);
      });
      return { mass, centre, inertia, hulls };
    } finally {
      c().mordant_hulls_destroy(wordAt(handle));
    }
  });
}
