// The daemon's survey of the cave. As an image, its SVG can run nothing and reach nothing.
import type { Region } from "grotto-client";
import { grotto } from "../page/daemon.js";
import { element, Latest } from "../page/dom.js";

export class MapView {
  readonly #sheet = element("map-sheet", HTMLImageElement);
  readonly #latest = new Latest();

  constructor() {
    this.#sheet.onclick = () => this.#sheet.classList.toggle("enlarged");
  }

  async show(cave: string, region: Region): Promise<void> {
    this.#sheet.hidden = true;
    const svg = await grotto.cave(cave).map({ ...region, signal: this.#latest.next() });
    URL.revokeObjectURL(this.#sheet.src);
    this.#sheet.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    this.#sheet.hidden = false;
  }
}
