// The names of POIs, as buttons over the overview.
import type { Poi } from "grotto-client";
import { Box2, type Camera, Vector2, Vector3 } from "three";

const MOST_SHOWN = 48;
/** In CSS pixels. A label's width is guessed from its length, since measuring each would lay the page out anew. */
const HEIGHT = 22;
const LETTER = 6.5;
const WIDEST = 180;

export class Labels {
  #pois: Poi[] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly onChoose: (poi: Poi) => void,
  ) {}

  set pois(pois: Poi[]) {
    this.#pois = [...pois].sort((a, b) => b.radius - a.radius);
    this.host.replaceChildren();
  }

  /** Where two would overlap, the larger chamber has its name shown. */
  place(camera: Camera): void {
    const size = new Vector2(this.host.clientWidth, this.host.clientHeight);
    const taken: Box2[] = [];
    const buttons = [...this.host.querySelectorAll("button")];
    for (const poi of this.#pois) {
      const { x, y, z } = new Vector3(...poi.position).project(camera);
      if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) continue;
      const centre = new Vector2((1 + x) / 2, (1 - y) / 2).multiply(size);
      const box = new Box2().setFromCenterAndSize(
        centre,
        new Vector2(Math.min(16 + LETTER * poi.name.length, WIDEST), HEIGHT),
      );
      if (taken.some((other) => other.intersectsBox(box))) continue;

      const button = buttons[taken.length] ?? this.host.appendChild(document.createElement("button"));
      button.textContent = poi.name;
      button.style.translate = `calc(${Math.round(centre.x)}px - 50%) ${Math.round(centre.y - 1.3 * HEIGHT)}px`;
      button.onclick = () => {
        this.onChoose(poi);
      };
      if (taken.push(box) === MOST_SHOWN) break;
    }
    for (const spare of buttons.slice(taken.length)) spare.remove();
  }
}
