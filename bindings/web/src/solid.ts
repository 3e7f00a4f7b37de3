import { Channels } from "./channels.js";
import { choice, integer, needed, refuse } from "./error.js";
import { Handle } from "./handle.js";
import { type Arena, withArena } from "./memory.js";
import { type Mesh, type Vec3, writeMesh } from "./mesh.js";
import { c } from "./native.js";
import * as header from "./header.js";

const partKinds = ["solid", "cavity", "sheet"] as const;

export type PartKind = (typeof partKinds)[number];

/** What a part of a solid is made of. Saved bytes do not depend on it. */
export interface Matter {
  /** How many times more slowly it is eaten. By default, 1. It may be infinite. */
  hardness?: number;
  /** For mass and load. By default, 1. */
  density?: number;
  /** The height of a column of it that can just stand. By default, infinite. With anchors, what is too thin breaks. */
  strength?: number;
  /** Its caps are submesh `insideSubmesh + inside`. */
  inside?: number;
}

export interface SolidOptions {
  /** The size of the finest detail, in mesh units. By default, 64 cells span the mesh's diagonal. */
  cell?: number;
  /** Submeshes that never erode. */
  keptSubmeshes?: ArrayLike<number>;
  /** Each overrules what the solid would make of the part that holds a face. */
  choices?: readonly { face: number; kind?: PartKind; matter?: Matter }[];
  /** The numbers of the faces that hold the mesh up. What is cut off from them falls as debris. */
  anchors?: ArrayLike<number>;
  /** What lies in this box holds: of the `anchors`, or without those of all the faces. */
  anchorBox?: { low: Vec3; high: Vec3 };
  /** One for the whole mesh, or one for each submesh. */
  matter?: Matter | readonly Matter[];
  /** The way that weight pulls. By default, -y. */
  down?: Vec3;
  /** Gives carved vertices their `depths`. */
  hasDepths?: boolean;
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

function writeMatter(arena: Arena, all: readonly (Matter & { face?: number })[]): number {
  return arena.structs(
    header.matter,
    all.map(({ hardness = 1, density = 1, strength = Infinity, inside, face }) => ({
      hardness,
      density,
      strength,
      inside,
      face,
    })),
  );
}

function writeOptions(arena: Arena, options: SolidOptions): number {
  const { cell, keptSubmeshes, choices = [], anchors, anchorBox, down } = options;
  // In C, that means the default.
  if (down && Array.from(down).every((value) => value === 0)) refuse("down is zero");
  const matter = [options.matter ?? []].flat();
  const kinds = choices.filter((chosen) => chosen.kind !== undefined || !chosen.matter);
  const partMatter = choices.flatMap(({ face, matter: own }) => (own ? [{ ...own, face: needed(face, "face") }] : []));
  if (anchorBox && (anchorBox.low.length !== 3 || anchorBox.high.length !== 3))
    refuse("a corner of anchorBox is not 3 numbers");
  return arena.struct(header.solidOptions, {
    cell,
    keptSubmeshes: arena.array(Uint32Array, keptSubmeshes, "keptSubmeshes"),
    keptCount: keptSubmeshes?.length,
    choices: arena.structs(
      header.partChoice,
      kinds.map(({ face, kind = "solid" }) => ({ face: needed(face, "face"), kind: choice(partKinds, kind, "kind") })),
    ),
    choiceCount: kinds.length,
    anchors: arena.array(Uint32Array, anchors, "anchors"),
    anchorCount: anchors?.length,
    anchorBox: arena.array(
      Float32Array,
      anchorBox && [...Array.from(anchorBox.low), ...Array.from(anchorBox.high)],
      "anchorBox",
    ),
    matter: writeMatter(arena, matter),
    matterCount: matter.length,
    partMatter: writeMatter(arena, partMatter),
    partMatterCount: partMatter.length,
    down,
  });
}

/** A mesh prepared for carving. Any number of carvings may share it. */
export class Solid extends Handle {
  /** @internal */
  readonly channels: Channels;

  private constructor(address: number, channels: Channels) {
    super(address, channels.share(c().mordant_solid_release, address));
    this.channels = channels;
  }

  /** It keeps a copy of the mesh's normals, tangents, attributes and skin, which its carvings' vertices then have. */
  static build(mesh: Mesh, options: SolidOptions = {}): Solid {
    const channels = new Channels(mesh, options.hasDepths);
    try {
      const address = withArena((arena) =>
        arena.create(c().mordant_solid_build, writeMesh(arena, mesh), writeOptions(arena, options), 0),
      );
      return new Solid(address, channels);
    } finally {
      channels.release();
    }
  }

  /** Cuts all of it now, so that the first frames of progress need not. It changes no result. */
  prepare(): void {
    withArena((arena) => arena.call(c().mordant_solid_prepare, this.address, 0));
  }

  get cell(): number {
    return c().mordant_solid_cell(this.address);
  }

  get volume(): number {
    return c().mordant_solid_volume(this.address);
  }

  /** The first submesh of the caps, which are the exposed inside. It is one past the mesh's own. */
  get insideSubmesh(): number {
    return c().mordant_solid_inside_submesh(this.address);
  }

  /** How many submeshes the caps have: one more than the highest `inside` of its matter. */
  get insideCount(): number {
    return c().mordant_solid_inside_count(this.address);
  }

  get tileCount(): number {
    return c().mordant_solid_tile_count(this.address);
  }

  /** A position in `parts()`, or -1 for a face that the mesh does not have. */
  partOf(face: number): number {
    return c().mordant_solid_part_of(this.address, integer(face, "face"));
  }

  parts(): SolidPart[] {
    return Array.from({ length: c().mordant_solid_part_count(this.address) }, (_, index) =>
      withArena((arena) => {
        const out = arena.struct(header.part);
        arena.call(c().mordant_solid_part, this.address, index, out);
        const { kind, isInsideOut, firstFace, faceCount, openings, volume } = header.part.read(out);
        return { kind: partKinds[kind], isInsideOut: isInsideOut !== 0, firstFace, faceCount, openings, volume };
      }),
    );
  }
}
