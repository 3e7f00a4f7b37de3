// Between a geometry's attributes and the library's columns.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from "three";
import type { Attribute, Vertices } from "../index.js";

export type AnyAttribute = BufferAttribute | InterleavedBufferAttribute;

/** One attribute of a geometry. */
export interface Column {
  /** Among the mesh's `attributes`, unless the library has a column of its own for it. */
  key: string;
  name: string;
  size: number;
  /** Its number among the morph targets, if it is one. */
  morph?: number;
}

const own = new Set(["position", "normal", "tangent", "skinIndex", "skinWeight"]);

/** 1 on a cut, and 0 from two cells away, as it also reads for a geometry that lacks it. */
export const rim: Column = { key: "rim", name: "rim", size: 1 };

export function toGlow(rimDistances: Float32Array, cell: number): void {
  for (let i = 0; i < rimDistances.length; ++i) rimDistances[i] = Math.max(1 - rimDistances[i] / (2 * cell), 0);
}

/** Caps have normals, whatever their mesh has. */
export function withNormals(columns: Column[]): Column[] {
  return columns.some(({ key }) => key === "normal")
    ? columns
    : [...columns, { key: "normal", name: "normal", size: 3 }];
}

export function isBlended({ key }: Column): boolean {
  return !own.has(key);
}

export function columnsOf(geometry: BufferGeometry, isSkinned: boolean): Column[] {
  const columns: Column[] = [];
  for (const [name, { itemSize: size }] of Object.entries(geometry.attributes)) {
    if (name === "rim" || (name.startsWith("skin") && own.has(name) && !isSkinned)) continue;
    const isOwn = own.has(name) && size === (name === "position" || name === "normal" ? 3 : 4);
    columns.push({ key: isOwn ? name : `${name}/${size}`, name, size });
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

export function setAttribute(geometry: BufferGeometry, { name, morph }: Column, attribute: BufferAttribute): void {
  if (morph === undefined) geometry.setAttribute(name, attribute);
  else ((geometry.morphAttributes as Record<string, AnyAttribute[] | undefined>)[name] ??= [])[morph] = attribute;
}

/** Writes an attribute's numbers from row `first`, whatever its type and stride. Morph targets become offsets. */
export function readColumn(
  geometry: BufferGeometry,
  column: Column,
  out: Float32Array | Uint16Array,
  first: number,
): void {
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
export function valuesOf(
  vertices: Vertices & { rimDistances?: Float32Array },
  { key }: Column,
): Float32Array | Uint16Array {
  const named: Record<string, Float32Array | Uint16Array | undefined> = {
    position: vertices.positions,
    normal: vertices.normals,
    tangent: vertices.tangents,
    skinIndex: vertices.skin?.joints,
    skinWeight: vertices.skin?.weights,
    rim: vertices.rimDistances,
  };
  return named[key] ?? (vertices.attributes as Record<string, Attribute>)[key].values;
}

/** For vertices that lie far apart, as one mesh's do among many that were refined together. */
function renumberSparse(lists: readonly Uint32Array[]): Uint32Array {
  const rows = Uint32Array.from(new Set(lists.flatMap((indices) => [...indices]))).sort();
  const places = new Map(Array.from(rows, (vertex, place) => [vertex, place]));
  for (const indices of lists) indices.set(indices.map((vertex) => places.get(vertex) ?? 0));
  return rows;
}

/** Numbers the vertices that some lists of indices use from 0, in place. Returns their old numbers, ascending. */
export function renumber(lists: readonly Uint32Array[]): Uint32Array {
  let [low, high] = [Infinity, -1];
  for (const indices of lists) {
    for (let i = 0; i < indices.length; ++i) {
      const vertex = indices[i];
      if (vertex < low) low = vertex;
      if (vertex > high) high = vertex;
    }
  }
  if (high < 0) return new Uint32Array();
  const span = high - low + 1;
  if (span > 16 * lists.reduce((sum, { length }) => sum + length, 0)) return renumberSparse(lists);
  const marks = new Uint32Array(span);
  for (const indices of lists) for (let i = 0; i < indices.length; ++i) marks[indices[i] - low] = 1;
  const rows = new Uint32Array(span);
  let count = 0;
  for (let i = 0; i < span; ++i) {
    if (marks[i] === 0) continue;
    rows[count] = low + i;
    marks[i] = count++;
  }
  for (const indices of lists) for (let i = 0; i < indices.length; ++i) indices[i] = marks[indices[i] - low];
  return rows.subarray(0, count);
}

/** A copy of some rows of a column, which are in ascending order. */
export function pickRows(
  values: Float32Array | Uint16Array,
  size: number,
  rows: Uint32Array,
): Float32Array | Uint16Array {
  const [first, count] = [rows[0], rows.length];
  if (rows[count - 1] - first === count - 1) return values.slice(first * size, (first + count) * size);
  const picked = new (values instanceof Uint16Array ? Uint16Array : Float32Array)(count * size);
  for (let i = 0; i < count; ++i) {
    for (let k = 0; k < size; ++k) picked[i * size + k] = values[rows[i] * size + k];
  }
  return picked;
}
