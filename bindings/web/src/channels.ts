// Keeps a mesh's columns in the module's memory, and blends them onto carved vertices.
import { choice, refuse } from "./error.js";
import { Arena, copyOut, withArena } from "./memory.js";
import { type Attribute, type CapMap, type DrawRange, type Skin, type Vertices, vertexCountOf } from "./mesh.js";
import { c, heap } from "./native.js";
import * as header from "./header.js";
import type { Read } from "./struct.js";

/** Each column that the mesh had. */
export interface CarvedColumns extends Vertices {
  /** Zero on your surface if the mesh had none. Caps always have their own. */
  normals: Float32Array;
  attributes: Record<string, Attribute>;
  /** An estimate of the distance to the nearest cut, up to two cells. 0 on caps. */
  rimDistances: Float32Array;
  /** With `hasDepths`: how far a cap lies below its part's surface. 0 on that surface. */
  depths?: Float32Array;
}

/** In mesh space. The caps' vertices come last. */
export interface CarvedVertices extends CarvedColumns {
  /** The submesh from which each takes its attributes. For a cap's vertex, that is one nearby. */
  origins: Uint32Array;
}

/** The triangles of a tile, which are rebuilt together, of a piece of debris, or of a whole carving. */
export interface Tile extends CarvedVertices {
  indices: Uint32Array;
  /** In the order of their submeshes. That of the caps is the solid's `insideSubmesh`. */
  draws: DrawRange[];
  /** The bounds of the vertices. */
  low: number[];
  high: number[];
}

/**
 * For each joint of the skin, 12 numbers that take mesh space at rest to where it stands now. It may bring another skin
 * than the mesh's own.
 */
export type Pose = ArrayLike<number> | { matrices: ArrayLike<number>; skin: Skin };

/** Puts one channel of some vertices at an address. */
type Write = (channel: number, out: number, stride: number) => void;

function writeSkin(arena: Arena, { joints, weights, influences }: Skin): number {
  if (joints.length !== weights.length) refuse(`the skin has ${joints.length} joints, but ${weights.length} weights`);
  return arena.struct(header.skin, {
    joints: arena.array(Uint16Array, joints, "joints"),
    weights: arena.array(Float32Array, weights, "weights"),
    vertexCount: joints.length / influences,
    influences,
  });
}

interface Named {
  name: string;
  size: number;
  channel: number;
}

/** @internal A solid and all that is made from it share one, and the last of them frees it. */
export class Channels {
  readonly #arena = new Arena();
  #owners = 1;
  #position = 0;
  #rimDistance = 0;
  #normal = 0;
  #tangent = 0;
  #depth = 0;
  readonly #blends: Named[] = [];
  readonly #copies: Named[] = [];
  #skin?: { address: number; channel: number; influences: number };

  constructor(mesh: Vertices, hasDepths = false) {
    try {
      this.#copy(mesh, hasDepths);
    } catch (error) {
      this.#arena.free();
      throw error;
    }
  }

  /** Counts one more owner, and returns what frees that. */
  share(free: (address: number) => void, address: number): () => void {
    ++this.#owners;
    return () => {
      free(address);
      this.release();
    };
  }

  release(): void {
    if (--this.#owners === 0) this.#arena.free();
  }

  #copy(mesh: Vertices, hasDepths: boolean): void {
    const [arena, count] = [this.#arena, vertexCountOf(mesh)];
    const floats = (values?: Float32Array): number => arena.array(Float32Array, values, "an attribute");
    const channel = (kind: number, components: number, data = 0, { rectangle, span }: CapMap = {}): number =>
      arena.struct(header.channel, {
        kind,
        components,
        source: { data, count, stride: 4 * components },
        rectangle,
        span,
      });
    this.#position = channel(header.CHANNEL_POSITION, 3);
    this.#rimDistance = channel(header.CHANNEL_RIM_DISTANCE, 1);
    this.#normal = channel(header.CHANNEL_NORMAL, 3, floats(mesh.normals));
    if (mesh.tangents) this.#tangent = channel(header.CHANNEL_TANGENT, 4, floats(mesh.tangents));
    if (hasDepths) this.#depth = channel(header.CHANNEL_DEPTH, 1);
    for (const [name, { values, size, caps }] of Object.entries(mesh.attributes ?? {})) {
      const map = typeof caps === "object" ? caps : undefined;
      if (caps !== map) choice(["paint"], caps as string, "caps");
      const kind = map ? header.CHANNEL_UV : caps ? header.CHANNEL_PAINT : header.CHANNEL_BLEND;
      const made = channel(kind, size, floats(values), map);
      // Writing no vertices checks it, which would otherwise fail an update that has already happened.
      withArena((own) => own.call(c().mordant_vertices_write, own.struct(header.vertices), made, 1, 0, 0, 4 * size));
      this.#blends.push({ name, size, channel: made });
    }
    for (const [name, { values, size }] of Object.entries(mesh.integers ?? {}))
      this.#copies.push({
        name,
        size,
        channel: channel(header.CHANNEL_COPY, size, arena.array(Int32Array, values, name)),
      });
    if (!mesh.skin) return;
    const [{ influences }, address] = [mesh.skin, writeSkin(arena, mesh.skin)];
    // Each vertex gets its weights, and then its joints in as many bytes again.
    const both = {
      kind: header.CHANNEL_SKIN,
      components: influences,
      skins: address,
      skinCount: 1,
      jointsOffset: 4 * influences,
    };
    this.#skin = { address, influences, channel: arena.struct(header.channel, both) };
  }

  /** A `mordant_solid_pose`, or null for the rest pose. */
  writePose(arena: Arena, pose: Pose | undefined): number {
    if (pose === undefined) return 0;
    const [matrices, skins] =
      "matrices" in pose ? [pose.matrices, writeSkin(arena, pose.skin)] : [pose, this.#skin?.address];
    if (skins === undefined) refuse("there is a pose, but the mesh has no skin");
    if (matrices.length % 12 !== 0) refuse(`the pose has ${matrices.length} numbers, which is not 12 for each joint`);
    return arena.struct(header.solidPose, {
      skins,
      skinCount: 1,
      matrices: arena.array(Float32Array, matrices, "pose"),
      matrixCount: matrices.length / 12,
    });
  }

  readVertices(arena: Arena, from: Read<typeof header.vertices.fields>, write?: Write): CarvedVertices {
    const vertices = arena.struct(header.vertices, from);
    write ??= (channel, out, stride) =>
      arena.call(c().mordant_vertices_write, vertices, channel, 1, out, from.count * stride, stride);
    const columns = this.readColumns(arena, from.count, write);
    const origins = new Uint32Array(from.count);
    for (let i = 0, memory = heap(); i < from.count; ++i)
      origins[i] = memory.getUint32(from.origins + i * header.vertexOrigin.size, true);
    return Object.assign(columns, { origins });
  }

  readColumns(arena: Arena, count: number, write: Write): CarvedColumns {
    const out = arena.bytes(count * 64);
    const column = (channel: number, size: number): Float32Array => {
      write(channel, out, 4 * size);
      return copyOut(Float32Array, out, count * size);
    };
    const carved: CarvedColumns = {
      positions: column(this.#position, 3),
      rimDistances: column(this.#rimDistance, 1),
      normals: column(this.#normal, 3),
      attributes: Object.fromEntries(
        this.#blends.map(({ name, size, channel }) => [name, { values: column(channel, size), size }]),
      ),
    };
    if (this.#tangent !== 0) carved.tangents = column(this.#tangent, 4);
    if (this.#depth !== 0) carved.depths = column(this.#depth, 1);
    for (const { name, size, channel } of this.#copies)
      (carved.integers ??= {})[name] = { values: new Int32Array(column(channel, size).buffer), size };
    if (this.#skin) {
      const { channel, influences } = this.#skin;
      const floats = column(channel, 2 * influences);
      const shorts = new Uint16Array(floats.buffer);
      const [joints, weights] = [new Uint16Array(count * influences), new Float32Array(count * influences)];
      for (let i = 0; i < count; ++i) {
        for (let k = 0; k < influences; ++k) {
          weights[i * influences + k] = floats[2 * i * influences + k];
          joints[i * influences + k] = shorts[(4 * i + 2) * influences + k];
        }
      }
      carved.skin = { joints, weights, influences };
    }
    return carved;
  }

  readTile(arena: Arena, address: number, write?: Write): Tile {
    const { vertices, indices, indexCount, draws, drawCount, low, high } = header.tile.read(address);
    return Object.assign(this.readVertices(arena, vertices, write), {
      indices: copyOut(Uint32Array, indices, indexCount),
      draws: header.drawRange.readArray(draws, drawCount),
      low,
      high,
    });
  }
}
