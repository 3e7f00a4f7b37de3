// Builds a scene from blocks, and paints its stone. "Copy code" ends with this file, so it holds only functions.
import { noise } from "mordant";
import type { ObjectMatter } from "mordant/three";
import * as THREE from "three";

export type Stuff = "brick" | "stone" | "concrete" | "steel" | "wood";

/** What it is made of; its width, height and depth; the middle of its base; and the width of an arch through it. */
export type Block = [Stuff, number, number, number, number, number, number, number?];

/** Blocks across the texture and courses up it, with joints of that share of a course. The first colour is the mortar's. */
export function paint(
  columns: number,
  rows: number,
  joint: number,
  colours: string[],
  roughness = 0.2,
): THREE.CanvasTexture {
  const side = joint > 0 ? 512 : 128;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const [image, colour] = [new ImageData(side, side), new THREE.Color()];
  const [gap, ...shades] = colours.map((shade) => new THREE.Color(shade).convertLinearToSRGB());
  for (let i = 0; i < side * side; ++i) {
    const [u, v] = [(i % side) / side, Math.floor(i / side) / side];
    const row = Math.floor(v * rows);
    const along = u * columns + (row % 2) / 2;
    // Each block has its own slice of the noise, so the texture's edges need not match.
    const [x, y, own] = [
      ((along % 1) * rows) / columns,
      (v * rows) % 1,
      7.3 * (Math.floor(along) % columns) + 3.1 * row + 0.5,
    ];
    const fine = joint > 0 ? 1 : 8;
    const grain =
      0.5 * noise(x * 2 * fine, y * 2 * fine, own) +
      0.3 * noise(x * 7 * fine, y * 7 * fine, own) +
      0.35 * noise(u * 256 + 0.3, v * 256 + 0.3, 0.5);
    const inset = Math.min(x, rows / columns - x, y, 1 - y) + 0.4 * joint * grain;
    const shade = shades[Math.floor(Math.abs(Math.sin(own * 91.7)) * 1000) % shades.length];
    // A lit upper edge, and a shadow under each block.
    const relief = inset < joint / 2 ? (y > 0.5 ? 0.72 : 1) : y < 1.4 * joint ? 1.12 : y > 1 - 1.3 * joint ? 0.86 : 1;
    colour.lerpColors(gap, shade, joint > 0 ? THREE.MathUtils.clamp((inset / joint - 0.35) * 4, 0, 1) : 1);
    colour.multiplyScalar(255 * relief * (1 + roughness * grain));
    image.data.set([colour.r, colour.g, colour.b, 255], 4 * i);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  const texture = new THREE.CanvasTexture(canvas, undefined, THREE.RepeatWrapping, THREE.RepeatWrapping);
  return Object.assign(texture, { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
}

/** Its surface, and what lies under that. */
function makeStuff(stuff: Stuff): [THREE.Material, ObjectMatter] {
  const rough = (map: THREE.Texture): THREE.Material => new THREE.MeshStandardMaterial({ map, roughness: 0.92 });
  const core = (colour: string): THREE.Material => rough(paint(1, 1, 0, [colour, colour], 0.6));
  switch (stuff) {
    case "brick":
      return [
        rough(paint(5, 12, 0.12, ["#d6c3ab", "#b8664e", "#ad5c48", "#c17658", "#a05a4c", "#ba6c56", "#c88464"])),
        { inside: core("#a8603f") },
      ];
    case "stone":
      return [rough(paint(2, 6, 0.05, ["#8f7f6e", "#dccbb2", "#d2bfa5", "#e2d3bc"])), { inside: core("#b8a488") }];
    case "concrete":
      return [rough(paint(1, 2, 0.012, ["#6f6a66", "#bdb8b0", "#b4b0aa"])), { inside: core("#8e8880") }];
    case "wood":
      return [
        rough(paint(1, 14, 0.09, ["#4c3420", "#a87844", "#96693c", "#b58550"])),
        { inside: core("#d9b070"), density: 0.4 },
      ];
    case "steel": {
      const steel = new THREE.MeshStandardMaterial({ color: "#4d5a6b", roughness: 0.45, metalness: 0.3 });
      return [steel, { inside: steel, hardness: Infinity, density: 3 }];
    }
  }
}

function makeShape([stuff, width, height, depth, , , , arch]: Block): THREE.BufferGeometry {
  const [left, right] = [-width / 2, width / 2];
  if (stuff === "steel") {
    const [length, radius] = [Math.max(width, height), depth / 2];
    return new THREE.CylinderGeometry(radius, radius, length, 10)
      .rotateZ(width > height ? Math.PI / 2 : 0)
      .translate(0, height / 2, 0);
  }
  if (!arch) return new THREE.BoxGeometry(width, height, depth).translate(0, height / 2, 0);
  const outline = new THREE.Shape().moveTo(left, 0).lineTo(-arch / 2, 0);
  outline.absarc(0, height - 0.5 - arch / 2, arch / 2, Math.PI, 0, true).lineTo(arch / 2, 0);
  outline.lineTo(right, 0).lineTo(right, height).lineTo(left, height);
  return new THREE.ExtrudeGeometry(outline, { depth, bevelEnabled: false, curveSegments: 8 }).translate(
    0,
    0,
    -depth / 2,
  );
}

/** Returns it with the option `matter` for `carve`. */
export function build(
  blocks: Block[],
  strength?: number,
): { object: THREE.Group; matter: (mesh: THREE.Mesh) => ObjectMatter } {
  const [object, stuffs] = [new THREE.Group(), new Map<string, [THREE.Material, ObjectMatter]>()];
  for (const block of blocks) {
    const [name, , , , x, y, z] = block;
    const geometry = makeShape(block).translate(x, y, z);
    const { position: at, normal, uv } = geometry.attributes;
    for (let i = 0; i < uv.count; ++i) {
      const [facesX, facesY] = [Math.abs(normal.getX(i)) > 0.7, Math.abs(normal.getY(i)) > 0.72];
      uv.setXY(i, (facesX ? at.getZ(i) : at.getX(i)) / 3, (facesY ? at.getZ(i) : at.getY(i)) / 3);
    }
    const stuff = stuffs.get(name) ?? makeStuff(name);
    stuffs.set(name, stuff);
    object.add(Object.assign(new THREE.Mesh(geometry, stuff[0]), { name }));
  }
  return { object, matter: ({ name }) => ({ ...stuffs.get(name)?.[1], strength }) };
}
