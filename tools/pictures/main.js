import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../../tests/e2e/support/process.js";
import { PICTURES } from "./list.js";
import { Studio } from "./studio.js";
import { findEvents, findLandforms } from "./viewpoints.js";

const USAGE = `./run pictures [NAME...]
    Remakes docs/images/NAME.jpg for the rows of tools/pictures/list.js that are named, or for all.

./run pictures --sheet FILE.png [OPTION...] SPEC...
    Makes a contact sheet. A SPEC is an example's name, a file, a seed or JSON text.
    --eyes N            eye-level views of each spec: chambers and passages by turns, largest first (4)
    --at=X,Y,Z,YAW,PITCH  also a view from here, in metres and degrees; may be repeated
    --events            also each event in a passage
    --forms             also each landform
    --overview          also the overview
    --size WxH          of each view (480x270)`;

async function remake(studio, names) {
  for (const name of names.length > 0 ? names : Object.keys(PICTURES)) {
    if (!PICTURES[name])
      throw new Error(`There is no picture "${name}". There are: ${Object.keys(PICTURES).join(" ")}`);
    await studio.shoot(PICTURES[name], join(ROOT, "docs/images", `${name}.jpg`));
    console.log(`docs/images/${name}.jpg`);
  }
}

async function contactSheet(studio, specs, options) {
  const size = options.size.split("x").map(Number);
  const pictures = [];
  for (const spec of specs) {
    const found = (await studio.viewpoints(spec)).map(({ label, at }, eye) => ({ label: `eye ${eye}, ${label}`, at }));
    const shots = [
      ...(found.length > 0 ? found : [{ label: "start" }]).slice(0, Number(options.eyes)),
      ...(options.events ? await studio.viewpoints(spec, findEvents) : []),
      ...(options.forms ? await studio.viewpoints(spec, findLandforms) : []),
      ...options.at.map((at) => ({ label: at, at })),
      ...(options.overview ? [{ label: "overview", view: "overview" }] : []),
    ];
    for (const shot of shots) {
      const label = `${spec.slice(-32)}: ${shot.label}`;
      pictures.push({ label, png: await studio.shoot({ ...shot, spec, size }) });
      console.log(label, shot.at ? `--at=${shot.at}` : "");
    }
  }
  await studio.sheet(pictures, size, options.sheet);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sheet: { type: "string" },
    eyes: { type: "string", default: "4" },
    at: { type: "string", multiple: true, default: [] },
    events: { type: "boolean" },
    forms: { type: "boolean" },
    overview: { type: "boolean" },
    size: { type: "string", default: "480x270" },
    help: { type: "boolean" },
  },
});
if (values.help || (values.sheet && positionals.length === 0)) {
  console.log(USAGE);
} else {
  const studio = new Studio();
  try {
    await studio.open();
    await (values.sheet ? contactSheet(studio, positionals, values) : remake(studio, positionals));
  } finally {
    await studio.close();
  }
}
