// What a visitor takes away: a file, or code.
import type { FallenPiece } from "mordant/three";
import { Scene } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import * as textureUtils from "three/addons/utils/WebGLTextureUtils.js";
import { cell, maxEdge, SolidBody } from "./bodies.js";
import type { Playground } from "./playground.js";
import { meshesOf } from "./subject.js";
import { radius } from "./tools.js";

function piecesOf({ body, rubble }: Playground): FallenPiece[] {
  return body instanceof SolidBody ? rubble.pieces : [];
}

/** In the model's own units and place, with each piece as a node where it lies. */
export async function toGlb(playground: Playground): Promise<ArrayBuffer> {
  const { object, animations } = playground.subject;
  const [scene, toOwn] = [new Scene(), object.matrixWorld.clone().invert()];
  scene.add(playground.body.effect.snapshot());
  for (const [i, piece] of piecesOf(playground).entries())
    scene.add(Object.assign(piece.snapshot(), { name: `piece ${i + 1}` }));
  if (meshesOf(scene).length === 0) throw new Error("nothing is left");
  for (const child of scene.children) child.applyMatrix4(toOwn);
  scene.updateMatrixWorld(true);
  return (await new GLTFExporter()
    .setTextureUtils(textureUtils)
    .parseAsync(scene, { binary: true, animations })) as ArrayBuffer;
}

function literal(value: unknown): string {
  return JSON.stringify(value)
    .replace(/"(\w+)":/g, "$1: ")
    .replace(/[,{]/g, "$& ")
    .replaceAll("}", " }");
}

/** The damage is given as a save, since strokes would have to be replayed frame for frame. */
function solidCode(playground: Playground, { effect, subject }: SolidBody): { lines: string[]; data: string[] } {
  const text = (bytes: Uint8Array): string =>
    `"${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}"`;
  const pieces = piecesOf(playground).map((piece) => {
    const { position, quaternion } = piece.object;
    const place = [...position, ...quaternion].map((value) => +value.toFixed(4));
    return `      [${literal(place)}, ${text(piece.save())}${piece.pose ? `, ${JSON.stringify(piece.pose)}` : ""}],`;
  });
  const lines = [
    `const effect = carve(object, { cell: ${cell}, anchors: "floor", ${subject.code.options} });`,
    ``,
    `// What you did: the pattern, the progress and the damage, and the pieces where they lie.`,
    `const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));`,
    `effect.load(decode(saved().standing));`,
    `for (const [place, bytes, pose] of saved().pieces) {`,
    `  const piece = effect.loadPiece(decode(bytes), pose);`,
    `  piece.object.position.fromArray(place);`,
    `  piece.object.quaternion.fromArray(place, 3).normalize();`,
    `  scene.add(piece.object);`,
    `}`,
    ``,
    `// To go on:`,
    `//   effect.carve({ from: point, radius: ${radius}, roughness: 0.3 });`,
    `//   effect.slice({ point, normal });`,
    `//   effect.shatter({ from: point, radius: 0.85 }, 14);`,
    `//   effect.setProgress(0.5);`,
    `const { debris } = effect.update(); // Once a frame. Give the debris to your physics.`,
  ];
  const data = [
    `function saved() {`,
    `  return {`,
    `    standing: ${text(effect.save())},`,
    `    pieces: [`,
    ...pieces,
    `    ],`,
    `  };`,
    `}`,
  ];
  return { lines, data };
}

function shellCode({ pattern, body }: Playground): { lines: string[]; data: string[] } {
  const lines = [
    `object.traverse(({ material = [] }) => [material].flat().forEach((own) => (own.side = THREE.DoubleSide)));`,
    `const pattern = ${literal(pattern)};`,
    `const effect = erode(object, { maxEdge: ${maxEdge}, pattern });`,
    `effect.setProgress(${body.effect.progress});`,
  ];
  return { lines, data: [] };
}

export function toCode(playground: Playground): string {
  const [{ body }, { code }] = [playground, playground.subject];
  const { lines, data } = body instanceof SolidBody ? solidCode(playground, body) : shellCode(playground);
  const imports = [
    `import * as THREE from "three";`,
    ...code.imports,
    `import { ${body instanceof SolidBody ? "carve" : "erode"}, init } from "mordant/three";`,
  ];
  const parts = [
    imports,
    [`await init();`, ...code.lines, `scene.add(object); // Your own scene.`],
    lines,
    [code.functions ?? ""],
    data,
  ];
  return (
    parts
      .map((part) => part.join("\n").trim())
      .filter(Boolean)
      .join("\n\n") + "\n"
  );
}
