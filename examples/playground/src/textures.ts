// Masonry that is painted at the start, so the page loads no image.
import { noise } from "mordant";
import { CanvasTexture, Color, RepeatWrapping, SRGBColorSpace } from "three";

interface Masonry {
  /** Blocks across the texture, and courses up it. */
  columns: number;
  rows: number;
  /** The width of a joint, as a share of a course. */
  joint: number;
  mortar: string;
  shades: readonly string[];
}

const side = 512;

function paint({ columns, rows, joint, mortar, shades }: Masonry): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const image = new ImageData(side, side);
  const [gap, ...blocks] = [mortar, ...shades].map((shade) => new Color(shade).convertLinearToSRGB());
  const colour = new Color();
  for (let i = 0; i < side * side; ++i) {
    const [u, v] = [(i % side) / side, Math.floor(i / side) / side];
    const row = Math.floor(v * rows);
    const along = u * columns + (row % 2) / 2;
    const column = Math.floor(along) % columns;
    // Each block has its own slice of the noise, so the texture's edges need not match.
    const [x, y, own] = [((along % 1) * rows) / columns, (v * rows) % 1, 7.3 * column + 3.1 * row + 0.5];
    const grain =
      0.5 * noise(x * 2, y * 2, own) + 0.3 * noise(x * 7, y * 7, own) + 0.35 * noise(u * 256 + 0.3, v * 256 + 0.3, 0.5);
    const inset = Math.min(x, rows / columns - x, y, 1 - y) + 0.4 * joint * grain;
    const shade = blocks[Math.floor(Math.abs(Math.sin(own * 91.7)) * 1000) % blocks.length];
    // A lit upper edge, and a shadow under each block.
    const relief = inset < joint / 2 ? (y > 0.5 ? 0.72 : 1) : y < 1.4 * joint ? 1.12 : y > 1 - 1.3 * joint ? 0.86 : 1;
    colour
      .lerpColors(gap, shade, Math.min(Math.max((inset / joint - 0.35) * 4, 0), 1))
      .multiplyScalar(255 * relief * (1 + 0.2 * grain));
    image.data.set([colour.r, colour.g, colour.b, 255], 4 * i);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return Object.assign(new CanvasTexture(canvas), {
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    anisotropy: 4,
  });
}

export function bricks(): CanvasTexture {
  return paint({
    columns: 5,
    rows: 12,
    joint: 0.12,
    mortar: "#d6c3ab",
    shades: ["#b8664e", "#ad5c48", "#c17658", "#a05a4c", "#ba6c56", "#c88464"],
  });
}

export function ashlar(): CanvasTexture {
  return paint({ columns: 2, rows: 6, joint: 0.05, mortar: "#8f7f6e", shades: ["#dccbb2", "#d2bfa5", "#e2d3bc"] });
}

export function paving(repeats: number): CanvasTexture {
  const texture = paint({
    columns: 6,
    rows: 8,
    joint: 0.03,
    mortar: "#5b585e",
    shades: ["#7d7b80", "#79777d", "#828083"],
  });
  texture.repeat.setScalar(repeats);
  return texture;
}
