// Joins the spec, the display and the page's address.
import { GrottoError, type Manifest, type Spec } from "grotto-client";
import { Display } from "./display.js";
import { type Address, type Pose, readAddress, typedSpec, type ViewName, writeAddress } from "./page/address.js";
import { grotto } from "./page/daemon.js";
import { element, Latest, notify, report } from "./page/dom.js";
import { connectExports, curlLine, type Subject } from "./page/exports.js";
import { FIRST_SPEC, Panel } from "./page/panel.js";
import { Visit } from "./visit.js";

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_EVERY_MS = 400;
/** The statuses that blame the spec. */
const REFUSALS = [400, 413, 422];

/** Indented, but with each list of numbers on one line. */
function writeSpec(spec: Spec): string {
  return JSON.stringify(spec, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (list) =>
    list.replace(/\s/g, "").replaceAll(",", ", "),
  );
}

function haveSameLayout(a: Manifest, b: Manifest): boolean {
  const places = ({ pois, bounds }: Manifest): string =>
    JSON.stringify(pois.length > 0 ? pois.map(({ position }) => position) : bounds);
  return places(a) === places(b);
}

export class App {
  readonly #display = new Display(() => {
    this.#publishing ||= setTimeout(this.#publish, ADDRESS_EVERY_MS);
  });
  readonly #panel = new Panel((text) => {
    this.#submit(text);
  });
  readonly #discard = element("discard", HTMLElement);
  readonly #latest = new Latest();
  #publishing = 0;
  /** While an address is being opened, it is not overwritten. */
  #opening = false;

  start(): void {
    connectExports(this.#publish);
    this.#discard.onclick = () => void this.#display.await(this.#discardEdits());
    addEventListener("hashchange", () => {
      this.#open(readAddress());
    });
    this.#open(readAddress());
    grotto.schema().then((schema) => {
      this.#panel.editor.useSchema(schema);
    }, report);
  }

  #open({ cave, view, at, still }: Address): void {
    this.#display.still = document.body.classList.toggle("still", still);
    if (!this.#display.visit) this.#display.switchTo(view);
    const typed = typedSpec();
    // There is something to start from even if the cave proves to be unknown.
    if (!cave || !this.#display.visit) this.#panel.show(typed ?? FIRST_SPEC);
    if (!cave) {
      this.#submit(this.#panel.editor.text);
      return;
    }
    const signal = this.#latest.next();
    this.#opening = true;
    const load = async (): Promise<void> => {
      const manifest = await grotto.cave(cave).manifest({ signal });
      this.#panel.show(await this.#visit(manifest, typed, signal, view, at));
    };
    void this.#display.await(load());
  }

  #submit(text: string): void {
    this.#opening = false;
    const signal = this.#latest.next();
    const load = async (): Promise<void> => {
      const manifest = await grotto.create(text, { signal });
      const { visit, view, pose } = this.#display;
      if (visit?.manifest.root === manifest.id) {
        visit.spec = text;
        this.#panel.showProblem();
      } else {
        // Whoever tunes a cave wants to see the change from where they stand.
        await this.#visit(
          manifest,
          text,
          signal,
          view,
          visit && haveSameLayout(visit.manifest, manifest) ? pose : undefined,
        );
      }
    };
    const mark = (error: unknown): void => {
      if (!(error instanceof GrottoError && REFUSALS.includes(error.status))) throw error;
      this.#panel.showProblem(error.problem);
    };
    void this.#display.await(load().catch(mark));
  }

  /** Gives the spec's text, which without `typed` is the canonical one. */
  async #visit(
    manifest: Manifest,
    typed: string | undefined,
    signal: AbortSignal,
    view: ViewName,
    pose?: Pose,
  ): Promise<string> {
    const spec = await grotto.cave(manifest.root).spec({ signal });
    const visit = new Visit(manifest, typed ?? writeSpec(spec), spec, {
      onChange: this.#display.wake,
      onError: report,
    });
    this.#display.show(visit, view, pose);
    this.#panel.showProblem();
    document.title = spec.name ? `${spec.name} · Grotto` : "Grotto";
    notify("");
    this.#opening = false;
    this.#publish();
    return visit.spec;
  }

  async #discardEdits(): Promise<void> {
    const { visit, view, pose } = this.#display;
    if (!visit) return;
    const signal = this.#latest.next();
    await this.#visit(await grotto.cave(visit.manifest.root).manifest({ signal }), visit.spec, signal, view, pose);
    await visit.deleteWorld();
  }

  /** Brings the address and the curl line up to date, and gives what they are of. */
  readonly #publish = (): Subject | undefined => {
    clearTimeout(this.#publishing);
    this.#publishing = 0;
    const { visit, view, pose, still, region } = this.#display;
    if (!visit) return undefined;
    const { manifest, spec } = visit;
    if (!this.#opening && !still) writeAddress({ cave: manifest.id, view, at: pose }, spec);
    this.#discard.hidden = manifest.parent === null;
    const subject = { manifest, spec, region };
    const [curl, line] = [element("curl", HTMLElement), curlLine(subject)];
    if (curl.textContent !== line) curl.textContent = line; // which would end a selection
    return subject;
  };
}
