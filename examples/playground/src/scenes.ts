// The page's own scenes.
import { type Block, build } from "./masonry.js";
import type { Subject } from "./subject.js";

/** The text of masonry.ts as JavaScript, which scripts/playground puts in. */
declare const MASONRY: string;

export interface Scene {
  blocks: Block[];
  strength?: number;
  tilt: number;
  tool: string;
  hint: string;
  /** Patches that are sprayed at the start, so that the page shows what it is for: an x, a y and a size. */
  patches: [number, number, number][];
}

const range = (count: number, first: number, step: number): number[] =>
  Array.from({ length: count }, (_, i) => +(first + i * step).toFixed(2));

export const scenes: Record<string, Scene> = {
  wall: {
    blocks: [
      ["brick", 8, 4.5, 0.56, 0, 0, 0],
      ["stone", 8, 0.25, 0.8, 0, 4.5, 0],
      ["stone", 0.75, 5, 0.9, -4.375, 0, 0],
      ["stone", 0.75, 5, 0.9, 4.375, 0, 0],
    ],
    tilt: 0.14,
    tool: "spray",
    hint: "Drag over the wall to spray it. Draw a loop, and the piece falls out.",
    patches: [
      [2.2, 2.7, 0.75],
      [-2.3, 4.6, 0.8],
    ],
  },
  level: {
    blocks: [
      // The back wall, with a gate, and a tower at its end.
      ["brick", 3, 3.4, 0.5, -4, 0, -3],
      ["stone", 3, 3.8, 0.7, -1, 0, -3, 1.8],
      ["brick", 3, 3.4, 0.5, 2, 0, -3],
      ["stone", 2, 5.2, 2, 4.5, 0, -2.6],
      ["stone", 2.4, 0.3, 2.4, 4.5, 5.2, -2.6],
      ...[3.55, 5.45].flatMap((x) => [-3.55, -1.65].map((z): Block => ["stone", 0.5, 0.5, 0.5, x, 5.5, z])),
      ["brick", 0.5, 1.5, 4.4, 5, 0, 0.6],
      // An upper storey on four pillars, with crates on it.
      ...[-4.9, -2.3].flatMap((x) => [-0.6, 2].map((z): Block => ["stone", 0.5, 2.2, 0.5, x, 0, z])),
      ["wood", 3.5, 0.25, 3.5, -3.6, 2.2, 0.7],
      ["brick", 0.35, 1, 3.5, -5.15, 2.45, 0.7],
      ["wood", 0.9, 0.9, 0.9, -3.9, 2.45, -0.2],
      ["wood", 0.6, 0.6, 0.6, -2.8, 2.45, 1.4],
      // An arcade, and more crates.
      ...[0.6, 2.6].map((x): Block => ["brick", 2, 2.4, 0.5, x, 0, 2.4, 1.2]),
      ["stone", 4.2, 0.2, 0.7, 1.6, 2.4, 2.4],
      ["wood", 1, 1, 1, 2.6, 0, -1.4],
      ["wood", 0.7, 0.7, 0.7, 2.55, 1, -1.4],
    ],
    tilt: 0.42,
    tool: "hammer",
    hint: "The whole level is one solid. Knock out the four pillars, and the storey comes down.",
    patches: [],
  },
  bridge: {
    blocks: [
      ...[-5.4, 5.4].map((x): Block => ["stone", 1, 3.2, 1.8, x, 0, 0]),
      ...[-1.7, 1.7].map((x): Block => ["stone", 0.6, 2.9, 1, x, 0, 0]),
      ["stone", 9.8, 0.3, 1.5, 0, 2.9, 0],
      ...[-0.625, 0.625].map((z): Block => ["brick", 11.8, 0.4, 0.25, 0, 3.2, z]),
    ],
    strength: 45,
    tilt: 0.24,
    tool: "hammer",
    hint: "This stone bears only so much. Knock out a pier, and the bridge gives way under its own weight.",
    patches: [],
  },
  bars: {
    blocks: [
      ["concrete", 8, 4.5, 0.56, 0, 0, 0],
      ...range(9, -3.6, 0.9).map((x): Block => ["steel", 0.16, 4.9, 0.16, x, 0, 0.06]),
      ...range(4, 0.7, 1).map((y): Block => ["steel", 7.8, 0.16, 0.16, 0, y, -0.06]),
    ],
    tilt: 0.14,
    tool: "spray",
    hint: "The steel is too hard for the spray and the hammer. Only the blade cuts it.",
    patches: [[1.3, 2.4, 1.2]],
  },
};

export function makeScene(name: string): Subject {
  const { blocks, strength, tilt } = scenes[name];
  const { object, matter } = build(blocks, strength);
  const lines = [
    "const { object, matter } = build([",
    ...blocks.map((block) => `  ${JSON.stringify(block)},`),
    strength ? `], ${strength});` : "]);",
  ];
  const code = { imports: ['import { noise } from "mordant";'], lines, options: "matter", functions: MASONRY };
  return { name, object, animations: [], options: { matter }, tilt, isMeasuredByArea: false, code };
}
