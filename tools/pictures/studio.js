// A daemon and a browser of its own, which take pictures through the viewer.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser, openPage, settled } from "../../tests/e2e/support/browser.js";
import { Daemon } from "../../tests/e2e/support/daemon.js";
import { ROOT } from "../../tests/e2e/support/process.js";
import { findViewpoints } from "./viewpoints.js";

const JPEG_QUALITY = 72;
/** How much of an endless cave is searched for viewpoints, in metres from its first POI. */
const ENDLESS_REACH = 100;

function specText(spec) {
  if (typeof spec === "object") return JSON.stringify(spec, null, 2);
  if (/^\d+$/.test(spec)) return `{ "seed": ${spec} }`;
  if (spec.trimStart().startsWith("{")) return spec;
  return readFileSync(existsSync(spec) ? spec : join(ROOT, "api/examples", `${spec}.json`), "utf8");
}

export class Studio {
  async open() {
    this.daemon = await new Daemon().start();
    this.browser = await launchBrowser();
    this.page = await openPage(this.browser, 640, 360);
    this.page.on("pageerror", (error) => console.error(error));
    this.page.on("console", (message) => message.type() === "error" && console.error(message.text()));
  }

  async close() {
    await this.browser?.close();
    await this.daemon?.stop();
  }

  async viewpoints(spec) {
    const { id, bounds, pois } = await this.daemon.create(specText(spec));
    const centre = pois[0]?.position ?? [0, bounds.min[1], 0];
    const region = bounds.min[0] === null ? `?center=${centre}&radius=${ENDLESS_REACH}` : "";
    return findViewpoints((await this.daemon.get(`/caves/${id}/graph${region}`)).expect(200).json);
  }

  /** Takes a row of list.js. Gives a PNG, or writes a JPEG to `path`. */
  async shoot({ spec, eye, at, view = "walk", size: [width, height] = [640, 360], page: whole }, path) {
    const { id } = await this.daemon.create(specText(spec));
    const pose = at ?? (eye === undefined ? "" : (await this.viewpoints(spec))[eye].at);
    const fragment = `#cave=${id}&view=${view}&at=${pose}${whole ? "" : "&still"}`;
    await this.page.setViewportSize({ width, height });
    if (this.page.url() === "about:blank") await this.page.goto(`${this.daemon.url}/${fragment}`);
    // One page takes every picture, so that its shaders are compiled once.
    await this.page.evaluate(
      ([typed, address]) => {
        history.replaceState(typed, "", address);
        dispatchEvent(new HashChangeEvent("hashchange"));
      },
      [specText(spec), fragment],
    );
    await settled(this.page);
    const notice = await this.page.textContent("#notice");
    if (notice) throw new Error(notice);
    return this.page.screenshot(path && { path, quality: JPEG_QUALITY });
  }

  /** Lays out `{label, png}` pictures of one size as one PNG. */
  async sheet(pictures, [width, height], path) {
    const columns = Math.ceil(Math.sqrt(pictures.length));
    const page = await openPage(this.browser, columns * width, Math.ceil(pictures.length / columns) * height);
    await page.setContent(`<style>
      body { margin: 0; display: flex; flex-wrap: wrap; background: black; color: white; font: 11px sans-serif }
      div { width: ${width}px; height: ${height}px; text-shadow: 0 0 3px black }</style>`);
    await page.evaluate(
      (cells) => {
        for (const [label, png] of cells) {
          const cell = document.body.appendChild(document.createElement("div"));
          cell.textContent = label;
          cell.style.background = `url(data:image/png;base64,${png})`;
        }
      },
      pictures.map(({ label, png }) => [label, png.toString("base64")]),
    );
    await page.screenshot({ path });
  }
}
