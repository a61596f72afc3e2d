// The spec: its editor, and the fields that are short cuts into it.
import type { Problem } from "grotto-client";
import { SpecEditor } from "../editor/editor.js";
import { plainSpelling } from "../editor/json.js";
import { element } from "./dom.js";

const TYPING_PAUSE_MS = 450;

export const FIRST_SPEC = '{\n  "seed": 7\n}\n';

function squeezed(text: string): string {
  return text.replace(/\s/g, "");
}

export class Panel {
  readonly editor: SpecEditor;
  readonly #example = element("example", HTMLSelectElement);
  readonly #seed = element("seed", HTMLInputElement);
  readonly #extractor = element("extractor", HTMLSelectElement);
  #typing = 0;

  /** `onSpec` is called when the user has made a spec, and has paused if they were typing it. */
  constructor(private readonly onSpec: (text: string) => void) {
    this.editor = new SpecEditor(element("editor", HTMLElement), () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(this.#submit, TYPING_PAUSE_MS);
    });
    this.#offerExamples();
    this.#seed.onchange = () => {
      this.#setSeed(this.#seed.value.trim() || "0");
    };
    element("dice", HTMLElement).onclick = () => {
      this.#setSeed(String(Math.floor(Math.random() * 1e6)));
    };
    this.#extractor.onchange = () => {
      this.#set("extractor", JSON.stringify(this.#extractor.value));
    };
    const fold = element("fold", HTMLElement);
    fold.onclick = () => {
      fold.ariaExpanded = String(!element("panel", HTMLElement).toggleAttribute("hidden"));
    };
  }

  /** Shows a spec without submitting it. */
  show(text: string): void {
    this.editor.text = text;
    clearTimeout(this.#typing);
    this.#reflect();
  }

  showProblem(problem?: Problem): void {
    element("spec-problem", HTMLElement).textContent = problem?.detail ?? "";
    this.editor.mark(problem);
  }

  readonly #submit = (): void => {
    clearTimeout(this.#typing);
    this.#reflect();
    this.onSpec(this.editor.text);
  };

  #offerExamples(): void {
    const own = new Option("Your own spec", "");
    own.hidden = true;
    this.#example.add(own);
    for (const [file, text] of Object.entries(EXAMPLES)) {
      const { name } = JSON.parse(text) as { name?: string };
      this.#example.add(new Option(name ? `${file} — ${name}` : file, file));
    }
    this.#example.onchange = () => {
      this.editor.text = EXAMPLES[this.#example.value] ?? FIRST_SPEC;
      this.#submit();
    };
  }

  #setSeed(seed: string): void {
    // JavaScript holds 15 digits exactly, so a spec with no more survives whatever reads it next.
    this.#set("seed", /^(0|-?[1-9]\d{0,14})$/.test(seed) ? seed : JSON.stringify(seed));
  }

  #set(key: string, json: string): void {
    this.editor.setMember(key, json);
    this.#submit();
  }

  #reflect(): void {
    const text = squeezed(this.editor.text);
    this.#example.value = Object.entries(EXAMPLES).find(([, example]) => squeezed(example) === text)?.[0] ?? "";
    this.#seed.value = this.editor.member("seed") ?? "";
    const extractor = plainSpelling(this.editor.member("extractor") ?? "");
    const chosen = [...this.#extractor.options].findIndex(({ value }) => plainSpelling(value) === extractor);
    this.#extractor.selectedIndex = Math.max(chosen, 0);
  }
}
