// The right-hand side of the page: a visit, seen through one of the views, and the frames that this takes.
import type { Poi, Region } from "grotto-client";
import { isEndless } from "grotto-three";
import type { Pose, ViewName } from "./page/address.js";
import { grotto } from "./page/daemon.js";
import { element, Latest, report } from "./page/dom.js";
import { Hud } from "./page/hud.js";
import { Stage } from "./page/stage.js";
import { Labels } from "./views/labels.js";
import { MapView } from "./views/map.js";
import { Overview } from "./views/overview.js";
import type { View } from "./views/view.js";
import { Walk } from "./views/walk.js";
import type { Visit } from "./visit.js";

/** A slower frame moves things only this far. */
const LONGEST_STEP_SECONDS = 0.25;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Why another frame should follow: the picture is not complete or the camera moves, or only water does. */
type Sequel = "changing" | "rippling" | "none";

export class Display {
  readonly stage: Stage;
  visit?: Visit;
  view: ViewName = "walk";
  /** See `Address.still`. */
  still = false;
  readonly #walk: Walk;
  readonly #overview: Overview;
  readonly #map = new MapView();
  readonly #labels: Labels;
  readonly #hud: Hud;
  readonly #graphs = new Latest();
  /** The region whose graph the overview has, as text; undefined for none. */
  #graphed?: string;
  #framed = false;
  #awaited = 0;
  #frameAsked = false;
  #lastTick?: number;
  #stale = false;
  #wasMoving = false;

  /** `onChange` is called when what an address or a curl line would say may have changed. */
  constructor(private readonly onChange: () => void) {
    const canvas = element("canvas", HTMLCanvasElement);
    const goTo = (poi: Poi): void => {
      if (this.visit) this.#walk.begin(this.visit.cave, this.visit.startAt(poi));
      this.switchTo("walk");
      canvas.focus();
    };
    this.stage = new Stage(canvas, () => {
      this.#stale = true;
      this.wake();
    });
    this.#walk = new Walk(canvas, this.wake, (edit) => {
      if (this.visit) void this.await(this.visit.edit(edit));
    });
    this.#overview = new Overview(canvas, this.wake);
    this.#labels = new Labels(element("labels", HTMLElement), goTo);
    this.#hud = new Hud(this.switchTo, goTo);
    this.stage.scene.add(this.#overview.lines);
  }

  get pose(): Pose | undefined {
    return this.view === "overview" ? (this.#framed ? this.#overview.pose : undefined) : this.#walk.pose;
  }

  get region(): Region {
    return this.visit?.regionAround(this.#scenic.focus(this.visit.cave).centre) ?? {};
  }

  get #scenic(): View {
    return this.view === "overview" ? this.#overview : this.#walk;
  }

  /** With a `pose`, the camera of the view takes it. Without, each starts afresh. */
  show(visit: Visit, view: ViewName, pose?: Pose): void {
    this.visit?.end();
    this.visit = visit;
    this.stage.scene.add(visit.cave.group);
    this.#hud.pois = this.#labels.pois = visit.manifest.pois;
    this.#graphed = undefined;
    this.#overview.showGraph({ passages: [] });
    this.#framed = view === "overview" && pose !== undefined;
    if (pose && this.#framed) this.#overview.assume(pose, visit.cave.bounds);
    const walked = this.#framed ? undefined : pose;
    const poi = walked && visit.nearestPoi(walked.position);
    this.#walk.begin(visit.cave, { ...visit.startAt(poi), pose: walked });
    this.switchTo(view);
  }

  readonly switchTo = (view: ViewName): void => {
    // In an endless cave the overview is of wherever the walk has led.
    if (this.visit && isEndless(this.visit.manifest) && this.view === "walk" && this.#graphed)
      [this.#framed, this.#graphed] = [false, undefined];
    if (view === "map" && this.visit) void this.await(this.#map.show(this.visit.manifest.id, this.region));
    this.view = this.#hud.view = view;
    this.#walk.enable(view === "walk");
    this.#overview.enable(view === "overview");
    this.#stale = true;
    this.wake();
  };

  /** Shows the page as busy until the work ends, and reports its failure. */
  async await(work: Promise<unknown>): Promise<void> {
    this.#awaited++;
    this.wake();
    await work.catch(report);
    this.#awaited--;
    this.wake();
  }

  readonly wake = (): void => {
    this.#hud.busy = true;
    this.#askForFrame();
  };

  #askForFrame(): void {
    if (!this.#frameAsked) requestAnimationFrame(this.#tick);
    this.#frameAsked = true;
  }

  readonly #tick = (now: number): void => {
    const seconds = Math.min((now - (this.#lastTick ?? now - 16)) / 1000, LONGEST_STEP_SECONDS);
    this.#frameAsked = false;
    const visit = this.view === "map" ? undefined : this.visit;
    const sequel = visit ? this.#frame(visit, seconds) : "none";
    this.#lastTick = sequel === "none" ? undefined : now;
    const progress = visit && !visit.cave.failed ? visit.cave.progress : 1;
    this.#hud.progress = progress < 1 ? progress : this.#awaited > 0 ? "unknown" : undefined;
    this.#hud.busy = sequel === "changing" || progress < 1 || this.#awaited > 0;
    if (sequel !== "none") this.#askForFrame();
    this.onChange();
  };

  #frame(visit: Visit, seconds: number): Sequel {
    const { cave } = visit;
    const view = this.#scenic;
    const { camera } = view;
    const walking = view === this.#walk;
    if (!walking) this.#keepGraph(visit);
    if (!walking && !this.#framed) return "none";

    this.stage.shape(camera);
    cave.focusOn(view.focus(cave));
    if (cave.settle()) {
      this.#stale = true;
      this.#hud.count(cave.models);
    }
    const moved = view.advance(cave, seconds);
    this.#stale ||= moved;
    if (!view.isReady || (this.still && (cave.progress < 1 || this.#awaited > 0))) return moved ? "changing" : "none";

    const isAnimated = walking && !this.still && !reducedMotion.matches;
    const rippling = isAnimated && this.stage.caveRenderer.animate(cave, camera, seconds);
    const { pacer } = this.stage;
    if (moved && this.#wasMoving) pacer.record(1000 * seconds);
    this.#wasMoving = moved;
    const isAwaited = this.#stale && cave.progress === 1;
    if (moved || (isAwaited ? pacer.isFree : (this.#stale || rippling) && pacer.isRested)) {
      const scale = !this.still && (moved || cave.progress < 1) ? pacer.draftScale : 1;
      this.stage.draw(camera, cave, view.cutaway, scale);
      this.#stale = moved && scale < 1;
      if (walking) this.#hud.here = visit.nearestPoi(camera.position);
      else this.#labels.place(camera);
    }
    return moved || this.#stale ? "changing" : rippling ? "rippling" : "none";
  }

  #keepGraph(visit: Visit): void {
    const region = this.#framed ? this.region : visit.regionAround(this.#walk.camera.position);
    if (this.#graphed === JSON.stringify(region)) return;
    this.#graphed = JSON.stringify(region);
    const load = async (signal: AbortSignal): Promise<void> => {
      const graph = await grotto.cave(visit.manifest.root).graph({ ...region, signal });
      if (visit !== this.visit) return;
      this.#overview.showGraph(graph);
      if (!this.#framed) this.#overview.frame(visit.outline(graph, region));
      this.#framed = this.#stale = true;
    };
    void this.await(load(this.#graphs.next()));
  }
}
