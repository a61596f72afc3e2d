// The viewer, driven as a user would.
import assert from "node:assert/strict";
import { openPage, PATIENCE_SECONDS, settled } from "./browser.js";
import { until } from "./process.js";

export class Viewer {
  /** What the console has called an error, and requests that went to another server. */
  faults = [];

  /** The panel takes 320 pixels, and what is left is small because it is drawn in software. */
  static async open(browser, daemon) {
    const page = await openPage(browser, 640, 480, { deviceScaleFactor: 0.5 });
    const viewer = Object.assign(new Viewer(), { page, daemon });
    page.on("pageerror", (error) => viewer.faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && viewer.faults.push(message.text()));
    page.on("request", (request) => request.url().includes(`${daemon.url}/`) || viewer.faults.push(request.url()));
    return viewer;
  }

  /** Browsers log every refused request, so a test that provokes some names their statuses. */
  assertNoFaults(...refusals) {
    const isExpected = (fault) => refusals.some((status) => fault.includes(`responded with a status of ${status}`));
    assert.deepEqual(
      this.faults.splice(0).filter((fault) => !isExpected(fault)),
      [],
    );
  }

  async address() {
    const fields = new URLSearchParams((await this.page.evaluate(() => location.hash)).slice(1));
    return { cave: fields.get("cave"), view: fields.get("view"), at: fields.get("at")?.split(",").map(Number) };
  }

  /** Waits until the address passes a check and the picture is complete, and gives the address. */
  async reaches(what, check) {
    await until(what, async () => check(await this.address()), PATIENCE_SECONDS);
    await settled(this.page);
    return this.address();
  }

  /** Does something that makes another cave, and gives its id once it is drawn. */
  async nextCave(act) {
    const before = await this.address();
    await act();
    return (await this.reaches("another cave", ({ cave }) => cave && cave !== before.cave)).cave;
  }

  /** Opens a cave with the eye at a place. The viewer adds the view to the address once it has done so. */
  async visit(cave, at) {
    await this.page.goto(`${this.daemon.url}/#cave=${cave}&at=${at}`);
    await this.reaches("the cave", (address) => address.cave === cave && address.view);
  }

  async type(text) {
    await this.page.click(".cm-content");
    // The click's own selection may land after the key's.
    await until("an empty editor", async () => {
      await this.page.keyboard.press("Control+A");
      await this.page.keyboard.press("Delete");
      return (await this.page.textContent(".cm-content")) === "";
    });
    await this.page.keyboard.insertText(text);
  }

  /** Holds a key down until the eye's position passes a check. */
  async hold(key, what, check) {
    await this.page.focus("#canvas");
    await this.page.keyboard.down(key);
    await until(what, async () => check((await this.address()).at));
    await this.page.keyboard.up(key);
    await settled(this.page);
  }

  /** One channel, by default green, of the pixels in the middle of the canvas, clear of the controls; one a `block`. */
  async pixels(channel = 1, block = 1) {
    const { x, width, height } = await this.page.locator("#canvas").boundingBox();
    const png = await this.page.screenshot({ clip: { x, y: 0.25 * height, width, height: 0.5 * height } });
    return this.page.evaluate(
      async ([bytes, wanted, side]) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const size = [Math.floor(image.width / side), Math.floor(image.height / side)];
        const context = new OffscreenCanvas(...size).getContext("2d");
        context.imageSmoothingQuality = "high";
        context.drawImage(image, 0, 0, ...size);
        return [...context.getImageData(0, 0, ...size).data.filter((_, at) => at % 4 === wanted)];
      },
      [[...png], channel, block],
    );
  }

  /** An empty view is one dark colour. Rock is lit, in many shades. */
  async assertShowsRock(leastShare = 0.5) {
    const pixels = await this.pixels();
    const lit = pixels.filter((value) => value > 32);
    assert.ok(lit.length > leastShare * pixels.length, `${lit.length} of ${pixels.length} pixels are lit`);
    assert.ok(new Set(lit).size > 50, `the picture has ${new Set(lit).size} shades`);
    return pixels;
  }
}

export function meanDifference(a, b) {
  return a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length;
}
