// It is only compiled. Each expected error shows that a type is not `any`.
import { Carving, init, makeBox, Solid } from "mordant";
import { carve, erode } from "mordant/three";
import { Mesh, Vector3 } from "three";

await init();
using solid = Solid.build(makeBox([1, 1, 1]));
// @ts-expect-error A brush needs a radius.
Carving.create(solid).carve({ from: [0, 0, 0] });

const wall = carve(new Mesh(), { anchors: "floor" });
wall.carve({ from: new Vector3(), radius: 1 });
// @ts-expect-error Debris has no such field.
wall.update().debris.map((piece) => piece.colour as number);
erode(new Mesh()).setProgress(0.5);
