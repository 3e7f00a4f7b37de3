// Between a geometry's attributes and the library's columns.
import { BufferAttribute, type BufferGeometry, IntType, type InterleavedBufferAttribute, type TypedArray } from "three";
import type { CarvedColumns, Vertices } from "../index.js";

export type AnyAttribute = BufferAttribute | InterleavedBufferAttribute;

/** One attribute of a geometry. */
export interface Column {
  /** Among the mesh's `attributes`, unless the library has a column of its own for it. */
  key: string;
  name: string;
  size: number;
  /** Its number among the morph targets, if it is one. */
  morph?: number;
  /** If it holds whole numbers, which are not mixed: how the geometry had them. */
  integer?: { type: ArrayType; gpuType: BufferAttribute["gpuType"] | undefined };
}

type ArrayType = new (lengthOrValues: number | ArrayLike<number>) => TypedArray;
type Values = Float32Array | Uint16Array | Int32Array;

const own = new Set(["position", "normal", "tangent", "skinIndex", "skinWeight"]);

/** 1 on a cut, and 0 from two cells away, as it also reads for a geometry that lacks it. */
export const rim: Column = { key: "rim", name: "rim", size: 1 };

/** How far a cap lies below the surface. */
export const depth: Column = { key: "depth", name: "depth", size: 1 };

export function toGlow(rimDistances: Float32Array, cell: number): void {
  for (let i = 0; i < rimDistances.length; ++i) rimDistances[i] = Math.max(1 - rimDistances[i] / (2 * cell), 0);
}

/** Caps have normals, whatever their mesh has. */
export function withNormals(columns: Column[]): Column[] {
  return columns.some(({ key }) => key === "normal")
    ? columns
    : [...columns, { key: "normal", name: "normal", size: 3 }];
}

export function isOwn({ key }: Column): boolean {
  return own.has(key);
}

/** The attributes that three.js knows may be quantized, and are mixed whatever their type. */
function integerOf(name: string, attribute: AnyAttribute): Column["integer"] {
  const { array, normalized, gpuType } = attribute as BufferAttribute;
  const isKnown = own.has(name) || /^(uv\d*|color)$/.test(name);
  const isWhole =
    !normalized && !("isFloat16BufferAttribute" in attribute) && !array.constructor.name.startsWith("Float");
  return isWhole && (gpuType === IntType || !isKnown) && !own.has(name)
    ? { type: array.constructor as ArrayType, gpuType }
    : undefined;
}

export function columnsOf(geometry: BufferGeometry, isSkinned: boolean): Column[] {
  const columns: Column[] = [];
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    const [size, integer] = [attribute.itemSize, integerOf(name, attribute)];
    if (name === "rim" || (name.startsWith("skin") && own.has(name) && !isSkinned)) continue;
    const isUsual = own.has(name) && size === (name === "position" || name === "normal" ? 3 : 4);
    columns.push({ key: isUsual ? name : `${name}/${size}${integer ? "/whole" : ""}`, name, size, integer });
  }
  for (const [name, targets] of Object.entries(geometry.morphAttributes)) {
    targets.forEach(({ itemSize: size }, morph) =>
      columns.push({ key: `${name}/${size}/${morph}`, name, size, morph }),
    );
  }
  return columns;
}

export function attributeOf(geometry: BufferGeometry, { name, morph }: Column): AnyAttribute {
  const targets: Record<string, AnyAttribute[]> = geometry.morphAttributes;
  return morph === undefined ? geometry.attributes[name] : targets[name][morph];
}

/** Of the column's own type, with these values or with so many rows of zeros. */
export function makeAttribute({ key, size, integer }: Column, values: Values | number): BufferAttribute {
  const type: ArrayType = integer?.type ?? (key === "skinIndex" ? Uint16Array : Float32Array);
  const array =
    typeof values === "number" ? new type(values * size) : values.constructor === type ? values : new type(values);
  const attribute = new BufferAttribute(array, size);
  attribute.gpuType = integer?.gpuType ?? attribute.gpuType;
  return attribute;
}

export function setAttribute(geometry: BufferGeometry, { name, morph }: Column, attribute: BufferAttribute): void {
  if (morph === undefined) geometry.setAttribute(name, attribute);
  else ((geometry.morphAttributes as Record<string, AnyAttribute[] | undefined>)[name] ??= [])[morph] = attribute;
}

/** Writes an attribute's numbers from row `first`, whatever its type and stride. Morph targets become offsets. */
export function readColumn(geometry: BufferGeometry, column: Column, out: TypedArray, first: number): void {
  const attribute = attributeOf(geometry, column);
  const base =
    column.morph === undefined || geometry.morphTargetsRelative ? undefined : geometry.attributes[column.name];
  const { size } = column;
  const count = Math.min(attribute.count, geometry.attributes.position.count);
  // Only these four decode half floats.
  const read = (from: AnyAttribute, i: number, k: number): number =>
    k === 0
      ? from.getX(i)
      : k === 1
        ? from.getY(i)
        : k === 2
          ? from.getZ(i)
          : k === 3
            ? from.getW(i)
            : from.getComponent(i, k);
  for (let i = 0; i < count; ++i) {
    for (let k = 0; k < size; ++k) out[(first + i) * size + k] = read(attribute, i, k) - (base ? read(base, i, k) : 0);
  }
}

/** Where the library keeps a column. */
export function valuesOf(vertices: Vertices & Partial<CarvedColumns>, { key, integer }: Column): Values {
  const named: Record<string, Values | undefined> = {
    position: vertices.positions,
    normal: vertices.normals,
    tangent: vertices.tangents,
    skinIndex: vertices.skin?.joints,
    skinWeight: vertices.skin?.weights,
    rim: vertices.rimDistances,
    depth: vertices.depths,
  };
  return (
    named[key] ??
    ((integer ? vertices.integers : vertices.attributes) as Record<string, { values: Values }>)[key].values
  );
}
