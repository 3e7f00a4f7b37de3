// The shapes of edits.
import { choice, needed, real, refuse } from "./error.js";
import * as header from "./header.js";
import type { Arena } from "./memory.js";
import type { Vec3 } from "./mesh.js";
import type { Written } from "./struct.js";

/** Limits an edit to some of the solid's `parts()`, and to those with a face in some submeshes. */
export interface Only {
  parts?: ArrayLike<number>;
  submeshes?: ArrayLike<number>;
}

export interface BrushOptions<Limit = Only> {
  /** From 0 to 1. At 1, the default, it acts at once. Below that, each use goes this share of the way. */
  strength?: number;
  /** From 0, the default, to 1: the share of the radius by which the edge follows the pattern's noise. */
  roughness?: number;
  only?: Limit;
}

/** A capsule, or a ball if `to` is left out. */
export interface Brush<Point = Vec3, Limit = Only> extends BrushOptions<Limit> {
  from: Point;
  to?: Point;
  /** From two cells up it cuts true. Below one, it takes a cell if it touches the mesh. */
  radius: number;
  /** A cylinder has flat ends. */
  shape?: "capsule" | "cylinder";
}

export interface BoxBrush<Point = Vec3, Limit = Only, Rotation = ArrayLike<number>> extends BrushOptions<Limit> {
  centre: Point;
  /** Its edges, along its own axes. To cut right through, make it a cell larger than the mesh. */
  size: Point;
  /** A quaternion: x, y, z and w. */
  rotation?: Rotation;
}

export interface Plane<Point = Vec3> {
  point: Point;
  normal: Point;
}

/** All that lies behind each of up to 64 planes. */
export interface ConvexBrush<Point = Vec3, Limit = Only> extends BrushOptions<Limit> {
  planes: readonly Plane<Point>[];
  /** Only for `roughness`, which is a share of it. */
  radius?: number;
}

export type AnyBrush = Brush | BoxBrush | ConvexBrush;

/** A plane that slices, or with a radius a disc round `point`. */
export interface Blade<Point = Vec3, Limit = Only> extends Plane<Point> {
  radius?: number;
  /** It stops at matter that is harder than this, which goes on holding both sides. */
  maxHardness?: number;
  only?: Limit;
}

function writeOnly(arena: Arena, only?: Only): Written<typeof header.only.fields> {
  if (only === undefined) return {};
  const { parts, submeshes } = only;
  // C would take that for no limit.
  if (!parts?.length && !submeshes?.length) refuse("only names no part and no submesh");
  return {
    parts: arena.array(Uint32Array, parts, "parts"),
    partCount: parts?.length,
    submeshes: arena.array(Uint32Array, submeshes, "submeshes"),
    submeshCount: submeshes?.length,
  };
}

function toPlane({ point, normal }: Plane): Plane {
  return { point: needed(point, "point"), normal: needed(normal, "normal") };
}

function writeShape(arena: Arena, brush: AnyBrush): Written<typeof header.brush.fields> {
  if ("planes" in brush) {
    const { planes, radius } = brush;
    return {
      shape: header.BRUSH_CONVEX,
      planes: arena.structs(header.plane, planes.map(toPlane)),
      planeCount: planes.length,
      radius,
    };
  }
  if ("size" in brush) {
    const { centre, size, rotation } = brush;
    return { shape: header.BRUSH_BOX, from: needed(centre, "centre"), size: needed(size, "size"), rotation };
  }
  const { from, to = from, radius, shape = "capsule" } = brush;
  return {
    shape: choice(["capsule", "cylinder"], shape, "shape"),
    from: needed(from, "from"),
    to,
    radius: real(radius, "radius"),
  };
}

/** @internal */
export function writeBrush(arena: Arena, brush: AnyBrush): number {
  const { strength = 1, roughness, only } = needed(brush, "the brush");
  return arena.struct(header.brush, { ...writeShape(arena, brush), strength, roughness, only: writeOnly(arena, only) });
}

/** @internal */
export function writeBlade(arena: Arena, blade: Blade): number {
  // In C, zero means no limit.
  const [radius, maxHardness] = (["radius", "maxHardness"] as const).map((name) =>
    Math.fround(real(needed(blade, "the blade")[name] ?? 1, name)) === 0
      ? refuse(`the blade's ${name} is 0`)
      : blade[name],
  );
  return arena.struct(header.blade, { ...toPlane(blade), radius, maxHardness, only: writeOnly(arena, blade.only) });
}
