// The controls and figures that lie over the cave.
import type { Poi } from "grotto-client";
import type { ChunkModel } from "grotto-three";
import { type ViewName, VIEWS } from "./address.js";
import { element } from "./dom.js";

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export class Hud {
  readonly #menu = element("poi", HTMLSelectElement);
  readonly #progress = element("progress", HTMLProgressElement);
  #pois: Poi[] = [];

  constructor(onView: (view: ViewName) => void, onPoi: (poi: Poi) => void) {
    for (const view of VIEWS) {
      element(`show-${view}`, HTMLElement).onclick = () => {
        onView(view);
      };
    }
    this.#menu.onchange = () => {
      const poi = this.#pois[this.#menu.selectedIndex];
      if (poi) onPoi(poi);
    };
  }

  set view(shown: ViewName) {
    document.body.dataset.view = shown;
    for (const view of VIEWS) element(`show-${view}`, HTMLElement).ariaPressed = String(view === shown);
  }

  set pois(pois: Poi[]) {
    this.#pois = pois;
    this.#menu.replaceChildren(...pois.map(({ name }) => new Option(name)));
  }

  set here(poi: Poi | undefined) {
    if (document.activeElement === this.#menu) return;
    this.#menu.selectedIndex = this.#pois.findIndex(({ name }) => name === poi?.name);
  }

  /** Whether the picture is still to change. */
  set busy(busy: boolean) {
    element("stage", HTMLElement).ariaBusy = String(busy);
  }

  /** From 0 to 1 while chunks are arriving, or "unknown" while something else is awaited. */
  set progress(share: number | "unknown" | undefined) {
    this.#progress.hidden = share === undefined;
    if (typeof share === "number") this.#progress.value = share;
    else this.#progress.removeAttribute("value");
  }

  count(models: ChunkModel[]): void {
    const corners = models
      .flatMap(({ shell }) => shell)
      .reduce((sum, { geometry }) => sum + (geometry.index?.count ?? 0), 0);
    element("status", HTMLElement).textContent =
      `${models.length} chunks · ${compact.format(corners / 3)} triangles of rock`;
  }
}
