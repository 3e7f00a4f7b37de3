// An object's solid, which its copies share.
import { type Material, type Mesh as ThreeMesh, MeshStandardMaterial, Vector3, type Vector3Like } from "three";
import { MordantError, refuse } from "../error.js";
import { MAX_INSIDES } from "../header.js";
import { type Attribute, Carving, type Matter, type Mesh, type PartKind, Solid, type SolidOptions } from "../index.js";
import { findAnchors } from "./anchors.js";
import { type Column, depth, rim } from "./columns.js";
import type { EffectOptions } from "./effect.js";
import type { Model, Part } from "./model.js";
import { Pose } from "./pose.js";

/** What a mesh, or one material of it, is made of. Lengths are the world's. */
export interface ObjectMatter extends Omit<Matter, "inside"> {
  /** The material of its exposed inside, in place of the object's. */
  inside?: Material;
  /** Overrules what would be made of it: a solid with an inside, a sheet with none, or a hollow in the solid round it. */
  kind?: PartKind;
  /** It never erodes, and holds up what touches it. */
  isKept?: boolean;
}

export interface SolidEffectOptions extends EffectOptions {
  /** The size of the finest detail, in world units. By default, a 64th of the object's diagonal. */
  cell?: number;
  /** The material of the exposed inside. By default, a plain grey. With "own", each part's material and usual colour. */
  inside?: Material | "own";
  /** The length that a texture of the inside covers, before it is mirrored. By default, 32 cells. */
  insideSpan?: number;
  /** Adds the attribute `depth`, which says how far the inside lies below the surface. */
  hasDepths?: boolean;
  /** One for all, or a function that is asked about each material of each mesh. */
  matter?: ObjectMatter | ((mesh: ThreeMesh, material: Material) => ObjectMatter | undefined);
  /** Measures the distance from the pattern's sources through the material, and not through the air. */
  throughMaterial?: boolean;
}

/** @internal A number stands for that one of the mesh's own materials. */
export type Inside = Material | number;

function checked(inside: Material): Material {
  return (inside as Partial<Material> | null)?.isMaterial ? inside : refuse('inside is not a Material, or "own"');
}

function isSameShape(a: Mesh, b: Mesh): boolean {
  const same = (x: ArrayLike<number> = [], y: ArrayLike<number> = []): boolean =>
    x.length === y.length && Array.prototype.every.call(x, (value, i) => value === y[i]);
  const placing = (mesh: Mesh): number[] =>
    (mesh.submeshes ?? []).flatMap(({ indexCount, transform = [] }) => [indexCount, ...Float32Array.from(transform)]);
  const columns = (mesh: Mesh): string =>
    [!mesh.normals, !mesh.tangents, !mesh.skin, ...Object.keys({ ...mesh.attributes, ...mesh.integers })].join();
  return (
    same(a.positions, b.positions) &&
    same(a.indices, b.indices) &&
    same(placing(a), placing(b)) &&
    columns(a) === columns(b)
  );
}

/** Says what the caps get of each attribute. */
function withCaps({ mesh, bounds }: Model, { inside, insideSpan, cell }: SolidEffectOptions): Mesh {
  const span = insideSpan ?? (cell ? 32 * cell : bounds.getSize(new Vector3()).length() / 2);
  const capsOf = (key: string): Attribute["caps"] => {
    if (inside === "own") return /^(uv\d*|color)\/\d$/.test(key) ? "paint" : undefined;
    return key === "uv/2" && span >= 0 ? { span } : undefined;
  };
  if (insideSpan !== undefined && !(insideSpan > 0)) refuse(`insideSpan is ${insideSpan}, which is not above 0`);
  const entries = Object.entries(mesh.attributes ?? {});
  return { ...mesh, attributes: Object.fromEntries(entries.map(([key, own]) => [key, { ...own, caps: capsOf(key) }])) };
}

/** Adds to `insides` those that the matter names. */
function readMatter(
  model: Model,
  { anchors, matter, inside: usual }: SolidEffectOptions,
  insides: Inside[],
): SolidOptions {
  const all = model.runs.map(
    ({ part: { mesh }, materialIndex }) =>
      (typeof matter === "function" ? matter(mesh, [mesh.material].flat()[materialIndex]) : matter) ?? {},
  );
  const numberOf = (inside: Inside): number =>
    insides.includes(inside) ? insides.indexOf(inside) : insides.push(inside) - 1;
  const options = {
    matter: all.map(({ hardness, density, strength, inside }, run) => ({
      hardness,
      density,
      strength,
      inside: inside ? numberOf(checked(inside)) : usual === "own" ? numberOf(model.runs[run].materialIndex) : 0,
    })),
    keptSubmeshes: all.flatMap(({ isKept }, run) => (isKept ? [run] : [])),
    choices: all.flatMap(({ kind }, run) => {
      const { firstIndex, indexCount } = model.mesh.submeshes[run];
      return Array.from({ length: kind ? indexCount / 3 : 0 }, (_, i) => ({ face: firstIndex / 3 + i, kind }));
    }),
  };
  if (insides.length > MAX_INSIDES)
    throw new MordantError("too_large", `there are ${insides.length} insides; the limit is ${MAX_INSIDES}`);
  if (all.every(({ strength = Infinity }) => strength === Infinity)) return options;
  if (anchors === undefined) refuse("matter has a strength, but with no anchors nothing is under load");
  // Rounded, so that peers' hashes agree.
  const down = new Vector3(0, -1, 0)
    .transformDirection(model.toWorld().invert())
    .multiplyScalar(1024)
    .round()
    .addScalar(0);
  return { ...options, down: down.toArray() };
}

/** @internal */
export class Prepared {
  readonly solid: Solid;
  readonly cell: number;
  /** By the caps' submesh. */
  readonly #insides: Inside[];
  readonly #extraColumns: Column[];
  readonly #grey = new MeshStandardMaterial({ color: 0x9a948c, roughness: 1 });
  readonly #mesh: Mesh;
  #owners = 1;

  constructor(model: Model, options: SolidEffectOptions) {
    const { anchors, cell, hasDepths, inside = this.#grey } = options;
    this.#insides = [inside === "own" ? 0 : checked(inside)];
    const given = { cell, hasDepths, ...readMatter(model, options, this.#insides) };
    if (anchors !== undefined) {
      const { box, faces } = findAnchors(model, model.mesh, anchors);
      Object.assign(given, { anchors: faces, anchorBox: { low: box.min.toArray(), high: box.max.toArray() } });
    }
    this.solid = Solid.build(withCaps(model, options), given);
    [this.cell, this.#mesh, this.#extraColumns] = [this.solid.cell, model.mesh, hasDepths ? [rim, depth] : [rim]];
  }

  /** For a copy of the object, which must ask for nothing that would change the solid. */
  share(model: Model, { anchors, cell, matter, inside, insideSpan, hasDepths }: SolidEffectOptions): this {
    if ([anchors, cell, matter, insideSpan, hasDepths].some((given) => given !== undefined))
      refuse("like brings its own cell, anchors and matter");
    if (inside !== undefined && (inside === "own") !== (this.#insides[0] === 0))
      refuse('inside must be "own" for both an object and its like, or for neither');
    if (inside !== undefined && inside !== "own") checked(inside);
    if (!isSameShape(model.mesh, this.#mesh)) refuse("the object does not have the shape and scale of like");
    ++this.#owners;
    return this;
  }

  release(): void {
    if (--this.#owners > 0) return;
    this.solid.dispose();
    this.#grey.dispose();
  }

  /** How a copy of the object looks, which may have an inside of its own. */
  lookOf(model: Model, inside: SolidEffectOptions["inside"]): Look {
    const insides = typeof inside === "object" ? this.#insides.with(0, inside) : this.#insides;
    return {
      model,
      cell: this.cell,
      isInsideOwn: insides[0] === 0,
      columnsOf: ({ columns }) => [...columns, ...this.#extraColumns],
      insideOf: ({ mesh }) => {
        const own = [mesh.material].flat();
        const materials = insides.map((one) => (typeof one === "number" ? (own.at(one) ?? own[0]) : one));
        return materials.length === 1 ? materials[0] : materials;
      },
    };
  }

  /** A point of the world, in mesh space at rest. In a pose, it goes to the surface. */
  toRest(model: Model, point: Vector3Like): number[] {
    const [target, pose] = [model.fromWorld(point).toArray(), Pose.of(model)];
    if (!pose) return target;
    const whole = Carving.create(this.solid);
    try {
      return whole.nearest(target, pose.toNumbers())?.position ?? target;
    } finally {
      whole.dispose();
    }
  }
}

/** @internal All that turns the library's triangles into meshes. */
export interface Look {
  model: Model;
  cell: number;
  isInsideOwn: boolean;
  columnsOf(part: Part): Column[];
  insideOf(part: Part): Material | Material[];
}
