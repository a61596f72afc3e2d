// Ways to take the cave away: files, a curl line and a link.
import type { Manifest, Region } from "grotto-client";
import { DAEMON_URL, grotto, hasToken } from "./daemon.js";
import { element, notify, report } from "./dom.js";

/** A longer spec is left out of the curl line, which then names the stored cave. */
const LONGEST_INLINE_SPEC = 400;
const KEEP_DOWNLOAD_MS = 60_000;
const TEXTURED = { extras: ["textures"] } as const;

export interface Subject {
  manifest: Manifest;
  spec: string;
  region: Region;
}

function shellQuote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

function withoutSpace(json: string): string {
  return json.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
}

export function curlLine({ manifest, spec, region }: Subject): string {
  const query = Object.entries({ ...TEXTURED, ...region }).map(([name, value]) => `${name}=${String(value)}`);
  const body = withoutSpace(spec);
  const words = ["curl -f"];
  if (hasToken()) words.push('-H "Authorization: Bearer $GROTTO_TOKEN"');
  if (manifest.parent === null && body.length <= LONGEST_INLINE_SPEC) {
    words.push(shellQuote(`${DAEMON_URL}caves?${["format=glb", ...query].join("&")}`), "-d", shellQuote(body));
  } else {
    words.push(shellQuote(`${DAEMON_URL}caves/${manifest.id}/mesh.glb?${query.join("&")}`));
  }
  return [...words, "-o cave.glb"].join(" ");
}

async function download({ manifest, region }: Subject, format: "glb" | "obj", button: HTMLElement): Promise<void> {
  const onProgress = (done: number, total: number): void => {
    button.textContent = `${Math.floor((100 * done) / Math.max(total, 1))}%`;
  };
  const bytes = await grotto
    .cave(manifest.id)
    .mesh({ format, onProgress, ...region, ...(format === "glb" && TEXTURED) });
  if (bytes.length === 0) throw new Error("There is nothing here to download.");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = `cave-${manifest.id.slice(-8)}.${format}`;
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, KEEP_DOWNLOAD_MS);
}

async function copy(text: string): Promise<void> {
  if (!isSecureContext) throw new Error("Browsers let a page copy only over HTTPS or on localhost. Select the text.");
  await navigator.clipboard.writeText(text);
  notify("Copied.");
}

/** `current` brings the page's URL up to date, and gives what is shown if anything is. */
export function connectExports(current: () => Subject | undefined): void {
  const connect = (id: string, act: (subject: Subject, button: HTMLElement) => Promise<void>): void => {
    const button = element(id, HTMLButtonElement);
    const label = button.textContent;
    button.onclick = async () => {
      const subject = current();
      if (!subject) return;
      button.disabled = true;
      await act(subject, button).catch(report);
      button.disabled = false;
      button.textContent = label;
    };
  };
  connect("download-glb", (subject, button) => download(subject, "glb", button));
  connect("download-obj", (subject, button) => download(subject, "obj", button));
  connect("copy-curl", (subject) => copy(curlLine(subject)));
  connect("copy-link", () => copy(location.href));
}
