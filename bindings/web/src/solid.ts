import { Channels } from "./channels.js";
import { choice, refuse } from "./error.js";
import { Handle } from "./handle.js";
import { type Arena, withArena } from "./memory.js";
import { type Mesh, type Vec3, writeMesh } from "./mesh.js";
import { c } from "./native.js";
import * as structs from "./structs.js";

const partKinds = ["solid", "cavity", "sheet"] as const;

export type PartKind = (typeof partKinds)[number];

export interface SolidOptions {
  /** The size of the finest detail, in mesh units. By default, 64 cells span the mesh's diagonal. */
  cell?: number;
  /** Submeshes that never erode. */
  keptSubmeshes?: ArrayLike<number>;
  /** Each overrules what the solid would make of the part that holds a face. */
  choices?: readonly { face: number; kind: PartKind }[];
  /** The numbers of the faces that hold the mesh up. What is cut off from them falls as debris. */
  anchors?: ArrayLike<number>;
  /** What lies in this box holds: of the `anchors`, or without those of all the faces. */
  anchorBox?: { low: Vec3; high: Vec3 };
}

/** Faces of one kind that hang together, and what the solid made of them. */
export interface SolidPart {
  kind: PartKind;
  isInsideOut: boolean;
  firstFace: number;
  faceCount: number;
  openings: number;
  volume: number;
}

function writeOptions(arena: Arena, { cell, keptSubmeshes, choices = [], anchors, anchorBox }: SolidOptions): number {
  if (anchorBox && (anchorBox.low.length !== 3 || anchorBox.high.length !== 3))
    refuse("a corner of anchorBox is not 3 numbers");
  return arena.struct(structs.solidOptions, {
    cell,
    keptSubmeshes: arena.array(Uint32Array, keptSubmeshes, "keptSubmeshes"),
    keptCount: keptSubmeshes?.length,
    choices: arena.structs(
      structs.partChoice,
      choices.map(({ face, kind }) => ({ face, kind: choice(partKinds, kind, "kind") })),
    ),
    choiceCount: choices.length,
    anchors: arena.array(Uint32Array, anchors, "anchors"),
    anchorCount: anchors?.length,
    anchorBox: arena.array(
      Float32Array,
      anchorBox && [...Array.from(anchorBox.low), ...Array.from(anchorBox.high)],
      "anchorBox",
    ),
  });
}

/** A mesh prepared for carving. Any number of carvings may share it. */
export class Solid extends Handle {
  /** @internal */
  readonly channels: Channels;

  private constructor(address: number, channels: Channels) {
    super(address, Solid.#freeing(address, channels));
    this.channels = channels;
  }

  static #freeing(address: number, channels: Channels): () => void {
    return () => {
      c().mordant_solid_release(address);
      channels.release();
    };
  }

  /** It keeps a copy of the mesh's normals, tangents, attributes and skin, which its carvings' vertices then have. */
  static build(mesh: Mesh, options: SolidOptions = {}): Solid {
    const channels = new Channels(mesh);
    try {
      const address = withArena((arena) =>
        arena.create(c().mordant_solid_build, writeMesh(arena, mesh), writeOptions(arena, options), 0),
      );
      return new Solid(address, channels);
    } catch (error) {
      channels.release();
      throw error;
    }
  }

  get cell(): number {
    return c().mordant_solid_cell(this.address);
  }

  get volume(): number {
    return c().mordant_solid_volume(this.address);
  }

  /** The submesh of the caps, which are the exposed inside. It is one past the mesh's own. */
  get insideSubmesh(): number {
    return c().mordant_solid_inside_submesh(this.address);
  }

  get tileCount(): number {
    return c().mordant_solid_tile_count(this.address);
  }

  parts(): SolidPart[] {
    return Array.from({ length: c().mordant_solid_part_count(this.address) }, (_, index) =>
      withArena((arena) => {
        const out = arena.struct(structs.part);
        arena.call(c().mordant_solid_part, this.address, index, out);
        const { kind, isInsideOut, firstFace, faceCount, openings, volume } = structs.part.read(out);
        return { kind: partKinds[kind], isInsideOut: isInsideOut !== 0, firstFace, faceCount, openings, volume };
      }),
    );
  }
}
