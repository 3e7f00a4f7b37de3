import { choice, needed } from "./error.js";
import { type Arena, withArena } from "./memory.js";
import { type Mesh, type Vec3, writeMesh } from "./mesh.js";
import { c } from "./native.js";
import * as header from "./header.js";

const shapes = ["point", "segment", "plane"] as const;

/** A place from which erosion spreads. */
export interface Source {
  /** By default, a point. */
  shape?: (typeof shapes)[number];
  origin: Vec3;
  /** To a segment's far end, or a plane's normal. */
  direction?: Vec3;
  /** A length: it starts when erosion from the other sources has travelled this far. */
  delay?: number;
}

/** Gives each place a score. Low scores erode first. Lengths are in mesh units. */
export interface Pattern {
  seed?: number;
  /** A frequency: larger gives smaller holes. By default, 0.35. */
  noiseScale?: number;
  /** Score per unit. Pointing up erodes from below. */
  bias?: Vec3;
  /** Layers of noise, from 1 to 8, each twice as fine and half as strong as the last. */
  octaves?: number;
  /** A direction along which the noise does not vary, so that holes go right through. */
  through?: Vec3;
  sources?: readonly Source[];
  /** How much the sources outweigh the noise. By default, 1. */
  spread?: number;
  /** Moves the noise, in noise cells. */
  noiseOffset?: Vec3;
}

/** @internal */
export function writeSources(arena: Arena, sources: readonly Source[]): number {
  return arena.structs(
    header.source,
    sources.map(({ shape = "point", origin, direction, delay }) => ({
      shape: choice(shapes, shape, "shape"),
      origin: needed(origin, "origin"),
      direction,
      delay,
    })),
  );
}

/** @internal */
export function writePattern(arena: Arena, { sources = [], ...rest }: Pattern): number {
  const address = arena.bytes(header.pattern.size);
  c().mordant_pattern_init(address, header.pattern.size);
  header.pattern.write(address, { ...rest, sources: writeSources(arena, sources), sourceCount: sources.length });
  return address;
}

/** Rescales `noiseScale` and `bias`, so that the pattern looks on `mesh` as it would on a model 24 units across. */
export function fitPattern(mesh: Mesh, pattern: Pattern = {}): Pattern {
  return withArena((arena) => {
    const address = writePattern(arena, pattern);
    arena.call(c().mordant_fit_pattern, writeMesh(arena, mesh), address, 0);
    const { noiseScale, bias } = header.pattern.read(address);
    return { ...pattern, noiseScale, bias };
  });
}

/** The Perlin noise that patterns use, from about -1 to 1. */
export function noise(x: number, y: number, z: number): number {
  return c().mordant_noise(x, y, z);
}
