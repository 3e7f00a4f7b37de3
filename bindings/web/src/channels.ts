// Keeps a mesh's columns in the module's memory, and blends them onto carved vertices.
import { refuse } from "./error.js";
import { Arena, copyOut } from "./memory.js";
import { type Attribute, type DrawRange, type Vertices, vertexCountOf } from "./mesh.js";
import { c, heap } from "./native.js";
import * as structs from "./structs.js";

/** Each column that the mesh had. */
export interface CarvedColumns extends Vertices {
  /** Zero on your surface if the mesh had none. Caps always have their own. */
  normals: Float32Array;
  attributes: Record<string, Attribute>;
  /** An estimate of the distance to the nearest cut, up to two cells. 0 on caps. */
  rimDistances: Float32Array;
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

type Writer = [(...args: number[]) => number, ...number[]];

const kinds = { position: 0, rimDistance: 1, normal: 2, tangent: 3, blend: 4, skin: 5 };

/** @internal A solid and its carvings share one, and the last of them frees it. */
export class Channels {
  readonly #arena = new Arena();
  #owners = 1;
  #position = 0;
  #rimDistance = 0;
  #normal = 0;
  #tangent = 0;
  readonly #blends: { name: string; size: number; channel: number }[] = [];
  #skin?: { address: number; channel: number; influences: number };

  constructor(mesh: Vertices) {
    try {
      this.#copy(mesh);
    } catch (error) {
      this.#arena.free();
      throw error;
    }
  }

  retain(): this {
    ++this.#owners;
    return this;
  }

  release(): void {
    if (--this.#owners === 0) this.#arena.free();
  }

  #copy(mesh: Vertices): void {
    const [arena, count] = [this.#arena, vertexCountOf(mesh)];
    const channel = (kind: number, components: number, values?: Float32Array): number => {
      const source = { data: arena.array(Float32Array, values, "an attribute"), count, stride: 4 * components };
      return arena.struct(structs.channel, { kind, components, source });
    };
    this.#position = channel(kinds.position, 3);
    this.#rimDistance = channel(kinds.rimDistance, 1);
    this.#normal = channel(kinds.normal, 3, mesh.normals);
    if (mesh.tangents) this.#tangent = channel(kinds.tangent, 4, mesh.tangents);
    for (const [name, { values, size }] of Object.entries(mesh.attributes ?? {})) {
      this.#blends.push({ name, size, channel: channel(kinds.blend, size, values) });
    }
    if (!mesh.skin) return;
    const { influences } = mesh.skin;
    const address = arena.struct(structs.skin, {
      joints: arena.array(Uint16Array, mesh.skin.joints, "joints"),
      weights: arena.array(Float32Array, mesh.skin.weights, "weights"),
      vertexCount: count,
      influences,
    });
    // Each vertex gets its weights, and then its joints in as many bytes again.
    const both = {
      kind: kinds.skin,
      components: influences,
      skins: address,
      skinCount: 1,
      jointsOffset: 4 * influences,
    };
    this.#skin = { address, influences, channel: arena.struct(structs.channel, both) };
  }

  /** A `mordant_solid_pose`, or null for the rest pose. */
  writePose(arena: Arena, pose: ArrayLike<number> | undefined): number {
    if (pose === undefined) return 0;
    if (!this.#skin) refuse("there is a pose, but the mesh has no skin");
    if (pose.length % 12 !== 0) refuse(`the pose has ${pose.length} numbers, which is not 12 for each joint`);
    const matrices = arena.array(Float32Array, pose, "pose");
    return arena.struct(structs.solidPose, {
      skins: this.#skin.address,
      skinCount: 1,
      matrices,
      matrixCount: pose.length / 12,
    });
  }

  /** `writer` is the C function that writes them, with its first arguments. */
  readVertices(
    arena: Arena,
    from: structs.Read<typeof structs.vertices.fields>,
    writer: Writer = [c().mordant_vertices_write, arena.struct(structs.vertices, from)],
  ): CarvedVertices {
    const [write, ...subject] = writer;
    const columns = this.readColumns(arena, from.count, (channel, out, stride) => {
      arena.call(write, ...subject, channel, 1, out, from.count * stride, stride);
    });
    const origins = new Uint32Array(from.count);
    for (let i = 0, memory = heap(); i < from.count; ++i)
      origins[i] = memory.getUint32(from.origins + i * structs.vertexOrigin.size, true);
    return Object.assign(columns, { origins });
  }

  /** `write` puts one channel of `count` vertices at an address. */
  readColumns(
    arena: Arena,
    count: number,
    write: (channel: number, out: number, stride: number) => void,
  ): CarvedColumns {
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

  readTile(arena: Arena, address: number, writer?: Writer): Tile {
    const { vertices, indices, indexCount, draws, drawCount, low, high } = structs.tile.read(address);
    return Object.assign(this.readVertices(arena, vertices, writer), {
      indices: copyOut(Uint32Array, indices, indexCount),
      draws: structs.drawRange.readArray(draws, drawCount),
      low,
      high,
    });
  }
}
