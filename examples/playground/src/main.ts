import { init } from "mordant/three";
import { Vector3 } from "three";
import { SolidBody } from "./bodies.js";
import { type Files, onFiles } from "./files.js";
import { findModel, MissingFiles, openModel } from "./model.js";
import {
  choose,
  chosen,
  complain,
  controls,
  element,
  filePicker,
  folderPicker,
  offerFile,
  say,
  showCode,
  slider,
  view,
} from "./page.js";
import { Playground } from "./playground.js";
import { makeScene, scenes } from "./scenes.js";
import { Stage } from "./stage.js";
import { toCode, toGlb } from "./takeaway.js";
import { spray } from "./tools.js";

const toolHints: Record<string, string> = {
  spray: "Drag to spray. Fallen pieces can be hit again.",
  blade: "Draw a line right across, and let go.",
  hammer: "Click or tap where it should strike.",
  heal: "Drag from the rim of a hole inward.",
  turn: "Drag to turn the camera.",
};

/** Shows a failure on the page. */
async function attempt<T>(what: string, work: () => Promise<T> | T): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    complain(what, error);
    return undefined;
  }
}

/** A shell takes no tools, so there a drag turns the camera. */
function followChoices({ body, stage }: Playground): void {
  const isSolid = body instanceof SolidBody;
  choose("body", isSolid ? "solid" : "shell");
  element("tools").toggleAttribute("disabled", !isSolid);
  stage.letDragsTurn(!isSolid || chosen("tool") === "turn");
}

function startScene(playground: Playground, name: string): void {
  const [{ tool, hint, patches }, { body }] = [scenes[name], playground];
  for (const [x, y, size] of patches) {
    for (let i = 0; body instanceof SolidBody && i < 50 * size ** 2; ++i) {
      const [far, turn] = [Math.sqrt(i / 50), 2.4 * i];
      spray(
        body.effect,
        new Vector3(x + far * Math.cos(turn), y + 0.75 * far * Math.sin(turn), 0.3),
        new Vector3(0, 0, -1),
      );
    }
  }
  // The meter is for what the visitor does.
  for (const piece of body.update().debris) piece.dispose();
  playground.scrub(0);
  choose("tool", tool);
  say(hint);
}

function connectFiles(playground: Playground): void {
  /** A model that waits for its other files. */
  let waiting: Files = new Map();
  let opened = 0;
  const open = async (given: Files): Promise<void> => {
    const files = findModel(given) ? given : new Map([...waiting, ...given]);
    const [path, turn] = [findModel(files) ?? (files.size === 1 ? [...files.keys()][0] : undefined), ++opened];
    if (path === undefined) throw new Error("there is no .glb or .gltf among them");
    const name = path.slice(path.lastIndexOf("/") + 1);
    say(`Opening ${name}…`);
    waiting = new Map();
    await attempt(`${name} did not open`, async () => {
      const subject = await openModel(files, path, playground.stage.renderer).catch((error: unknown) => {
        if (error instanceof MissingFiles) waiting = files;
        throw error;
      });
      if (turn !== opened) return;
      playground.show(subject);
      choose("scene");
      followChoices(playground);
      say(`${name} is open. ${toolHints[chosen("tool")]}`);
    });
  };
  onFiles([filePicker, folderPicker], (files) => {
    say("Opening…");
    void attempt("The files did not open", async () => open(await files));
  });
}

function connect(playground: Playground): void {
  const act = (what: string, work: () => Promise<void> | void): void => {
    say("");
    void attempt(what, work).then(() => followChoices(playground));
  };
  const changes: Partial<Record<string, (value: string) => void>> = {
    scene(name) {
      playground.show(makeScene(name));
      startScene(playground, name);
    },
    tool: (tool) => say(toolHints[tool]),
    pattern: () => playground.setPattern(),
    body(kind) {
      playground.setBody(kind);
      if (kind === "shell")
        say(
          "A shell is hollow, and loses whole triangles at almost no cost. It takes no tools: your damage waits in the solid.",
        );
    },
  };
  controls.addEventListener("change", ({ target }) => {
    const { name, value } = target as HTMLInputElement;
    const change = changes[name];
    if (change) act(`It cannot change the ${name}`, () => change(value));
  });
  slider.addEventListener("input", () => {
    playground.isPlaying = false;
    playground.scrub(slider.valueAsNumber);
  });

  const onClick = (id: string, what: string, work: () => Promise<void> | void): void =>
    element(id).addEventListener("click", () => act(what, work));
  onClick("play", "It cannot play", () => {
    playground.isPlaying = !playground.isPlaying;
    playground.stage.isStale = true;
  });
  onClick("shuffle", "The pattern failed", () => {
    playground.seed = Math.floor(Math.random() * 10_000);
    playground.setPattern();
  });
  onClick("restore", "It cannot heal", () => playground.healAll());
  onClick("open", "No file can be chosen", () => filePicker.click());
  onClick("open-folder", "No folder can be chosen", () => folderPicker.click());
  onClick("download", "There is no download", async () =>
    offerFile(`${playground.subject.name}-eroded.glb`, await toGlb(playground)),
  );
  onClick("copy", "There is no code", () => showCode(toCode(playground)));

  // On a small screen, the rest of the controls are behind this.
  const showMore = (shows: boolean): void => {
    element("more").ariaExpanded = String(shows);
  };
  element("more").addEventListener("click", () => showMore(element("more").ariaExpanded !== "true"));
  view.addEventListener("pointerdown", () => showMore(false));
  view.addEventListener("webglcontextlost", () =>
    say("The browser has taken the graphics away. The picture comes back when they do.", true),
  );
  view.addEventListener("webglcontextrestored", () => say(""));
  connectFiles(playground);
}

async function loadPhysics({ rubble, stage }: Playground): Promise<void> {
  const note = element("note");
  const slow = setTimeout(
    () => (note.textContent = "The physics is still loading. Until it comes, pieces only sink."),
    2000,
  );
  try {
    rubble.physics = await (await import("./physics.js")).Physics.create();
    note.textContent = "";
    stage.isStale = true;
  } catch {
    note.textContent = "The physics did not load, so pieces only sink. Reload to try again.";
  }
  clearTimeout(slow);
}

async function start(): Promise<void> {
  if (!(await attempt("Mordant did not start", () => init().then(() => true)))) return;
  const stage = await attempt("The playground needs WebGL 2", () => new Stage(view, element("bar")));
  if (!stage) return;
  controls.reset(); // A browser may have kept the choices of the last visit.
  const playground = new Playground(stage, makeScene("wall"));
  startScene(playground, "wall");
  followChoices(playground);
  connect(playground);
  controls.inert = false;

  let last = performance.now();
  stage.renderer.setAnimationLoop(() => {
    const now = performance.now();
    try {
      playground.frame(Math.min((now - last) / 1000, 0.25));
    } catch (error) {
      playground.isPlaying = false;
      complain("That failed", error);
    }
    last = now;
  });
  await loadPhysics(playground);
}

void attempt("The playground did not start", start);
