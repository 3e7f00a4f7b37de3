import { init } from "mordant/three";
import { Vector3 } from "three";
import {
  choose,
  chosen,
  complain,
  controls,
  element,
  filePicker,
  offerFile,
  onFile,
  say,
  showCode,
  slider,
  view,
} from "./page.js";
import { Playground } from "./playground.js";
import { Stage } from "./stage.js";
import { makeWall, openModel } from "./subjects.js";
import { toCode, toGlb } from "./takeaway.js";

/** Shows a failure on the page. */
function attempt(what: string, work: () => Promise<void> | void): void {
  Promise.resolve()
    .then(work)
    .catch((error: unknown) => {
      complain(what, error);
    });
}

function connect(playground: Playground): void {
  const onClick = (id: string, what: string, work: () => Promise<void> | void): void => {
    element(id).addEventListener("click", () => {
      attempt(what, work);
    });
  };
  // A pattern shows nothing at either end.
  const showPattern = (): void => {
    const { progress } = playground.body.effect;
    playground.rebuild(progress > 0.05 && progress < 0.95 ? progress : 0.3, true);
  };

  slider.addEventListener("input", () => {
    playground.playing = 0;
    playground.scrub(slider.valueAsNumber);
  });
  controls.addEventListener("change", ({ target }) => {
    const { name } = target as HTMLInputElement;
    if (name === "tool") playground.stage.letDragsTurn(chosen("tool") === "turn");
    if (name === "pattern") attempt("The pattern failed", showPattern);
    if (name !== "body") return;
    attempt(`This model cannot be a ${chosen("body")}`, () => {
      say(
        chosen("body") === "shell"
          ? "A shell is hollow, and loses whole triangles. Its progress costs almost nothing."
          : "",
      );
      try {
        showPattern();
      } catch (error) {
        choose("body", chosen("body") === "solid" ? "shell" : "solid");
        showPattern();
        throw error;
      }
    });
  });
  onClick("play", "It cannot play", () => {
    playground.playing = playground.playing !== 0 ? 0 : playground.body.effect.progress < 1 ? 1 : -1;
    playground.stage.isStale = true;
  });
  onClick("shuffle", "The pattern failed", () => {
    playground.seed = Math.floor(Math.random() * 10_000);
    showPattern();
  });
  onClick("restore", "It cannot heal", () => {
    playground.playing = 0;
    playground.rebuild(0, false);
  });
  onClick("open", "No file can be chosen", () => {
    filePicker.click();
  });
  onClick("download", "There is no download", async () => {
    offerFile(`${playground.subject.name}-eroded.glb`, await toGlb(playground.subject, playground.body));
  });
  onClick("copy", "There is no code", () => showCode(toCode(playground.subject, playground.body, playground.pattern)));
  onFile((file) => {
    say(`Opening ${file.name}…`);
    attempt(`${file.name} did not open`, async () => {
      playground.show(await openModel(file, playground.stage.renderer));
      say(`Drag over ${file.name} to spray it.`);
    });
  });
}

/** A first hole and a bite from the top, so that the page shows what it is for. */
function startTheWall({ body }: Playground): void {
  const direction = new Vector3(0, 0, -1);
  const spray = (x: number, y: number): void => {
    body.apply("spray", { point: new Vector3(x, y, 0.3), direction });
  };
  for (let i = 0; i < 26; ++i)
    spray(2.2 + 0.15 * Math.sqrt(i) * Math.cos(2.4 * i), 2.7 + 0.12 * Math.sqrt(i) * Math.sin(2.4 * i));
  for (let i = 0; i < 30; ++i)
    spray(-2.3 + 0.2 * Math.sqrt(i) * Math.cos(2.4 * i), 4.6 + 0.11 * Math.sqrt(i) * Math.sin(2.4 * i));
}

attempt("The playground needs WebGL 2 and WebAssembly with SIMD, and did not start", async () => {
  const physics = import("./rubble.js");
  await init();
  controls.reset(); // A browser may have kept the choices of the last visit.
  const stage = new Stage(view, controls);
  stage.letDragsTurn(false);
  const playground = new Playground(stage, makeWall());
  startTheWall(playground);
  playground.rebuild(0, true);

  let last = performance.now();
  stage.renderer.setAnimationLoop(() => {
    const now = performance.now();
    try {
      playground.frame(Math.min((now - last) / 1000, 0.25));
    } catch (error) {
      playground.playing = 0;
      complain("That failed", error);
    }
    last = now;
  });

  playground.rubble = await (await physics).Rubble.create(stage.scene);
  playground.rebuild(0, true);
  connect(playground);
  controls.inert = false;
  say("Drag over the wall to spray it. Draw a loop, and the piece falls out.");
});
