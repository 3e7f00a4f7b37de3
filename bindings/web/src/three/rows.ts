// Picks the vertices that some triangles use.
import type { TypedArray } from "three";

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
export function pickRows<T extends TypedArray>(values: T, size: number, rows: Uint32Array): T {
  const [first, count] = [rows[0], rows.length];
  if (rows[count - 1] - first === count - 1) return values.slice(first * size, (first + count) * size) as T;
  const picked = new (values.constructor as new (length: number) => T)(count * size);
  for (let i = 0; i < count; ++i) {
    for (let k = 0; k < size; ++k) picked[i * size + k] = values[rows[i] * size + k];
  }
  return picked;
}
