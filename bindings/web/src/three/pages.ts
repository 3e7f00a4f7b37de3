// A flipbook as geometries, which all the copies of an object share.
import { BufferGeometry, Sphere } from "three";
import type { Flipbook } from "../index.js";
import { toGlow, withNormals } from "./columns.js";
import type { Part } from "./model.js";
import type { Look } from "./prepared.js";
import { drawGroups, type Groups, shareOut, toGeometry } from "./shares.js";
import { compact, made } from "./snapshot.js";
import { turnOver } from "./transforms.js";

/** One part at one step. */
export interface Page {
  outside: BufferGeometry;
  caps: BufferGeometry;
}

/** Takes a geometry from mesh space to its part's own. */
function moveHome(geometry: BufferGeometry, part: Part, { model }: Look): void {
  const { tangent, skinIndex } = geometry.attributes as Partial<BufferGeometry["attributes"]>;
  geometry.applyMatrix4(part.rest.clone().invert()).computeBoundingBox();
  geometry.boundingSphere = geometry.boundingBox?.getBoundingSphere(new Sphere()) ?? null;
  if (skinIndex) model.toBones(skinIndex.array, part);
  if (part.rest.determinant() > 0) return;
  turnOver(geometry.index?.array as Uint32Array);
  for (let i = 0; tangent && i < tangent.count; ++i) tangent.setW(i, -tangent.getW(i));
}

/** For each part, and each step after the first. All of a part's pages share their buffers. */
export function makePages(book: Flipbook, look: Look): Page[][] {
  const [vertices, indices] = [book.vertices(), book.indices()];
  toGlow(vertices.rimDistances, look.cell);
  const steps = Array.from({ length: book.steps }, (_, i) =>
    shareOut(look.model, vertices, indices, book.draws((i + 1) / book.steps)),
  );
  return look.model.parts.map((part) => {
    const shares = steps.map((step) => step.get(part) ?? { outside: [], caps: [] });
    const columns = look.columnsOf(part);
    const all = toGeometry(
      vertices,
      withNormals(columns),
      shares.flatMap(({ outside, caps }) => [outside, caps].flat()),
    );
    moveHome(all, part, look);
    let first = 0;
    const draw = (groups: Groups, hasNormals: boolean): BufferGeometry => {
      const { index, attributes, morphAttributes, boundingBox, boundingSphere } = all;
      const page = Object.assign(new BufferGeometry(), {
        index,
        attributes: { ...attributes },
        morphAttributes,
        boundingBox,
        boundingSphere,
        morphTargetsRelative: true,
      });
      if (!hasNormals) page.deleteAttribute("normal");
      first = drawGroups(page, groups, first);
      made.add(page);
      if (Object.keys(morphAttributes).length === 0) return page;
      // three.js copies all of a geometry's morph targets into a texture.
      const tight = compact(page, { material: [] }, part.skinned !== undefined);
      tight.setDrawRange(0, tight.index?.count ?? 0);
      return tight;
    };
    return shares.map(({ outside, caps }) => ({
      outside: draw(outside, withNormals(columns) === columns),
      caps: draw(caps, true),
    }));
  });
}
