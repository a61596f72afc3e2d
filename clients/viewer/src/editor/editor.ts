import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { StateEffect } from "@codemirror/state";
import { drawSelection, EditorView, keymap } from "@codemirror/view";
import type { Problem } from "grotto-client";
import { changeMember, findMember, locateProblem, textOf } from "./json.js";
import { type Schema, schemaSupport } from "./schema.js";
import { theme } from "./theme.js";

export class SpecEditor {
  readonly #view: EditorView;

  constructor(host: HTMLElement, onChange: () => void) {
    this.#view = new EditorView({
      // In a shadow root CodeMirror adopts its styles. Elsewhere it writes a <style>, which the page's policy forbids.
      parent: host.attachShadow({ mode: "open" }),
      extensions: [
        json(),
        history(),
        drawSelection(),
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
        theme,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Spec" }),
        EditorView.updateListener.of(({ docChanged }) => {
          if (docChanged) onChange();
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert }, scrollIntoView: true });
  }

  useSchema(schema: Schema): void {
    this.#view.dispatch({ effects: StateEffect.appendConfig.of(schemaSupport(schema)) });
  }

  member(key: string): string | undefined {
    const value = findMember(this.#view.state, key);
    return value && textOf(this.#view.state, value);
  }

  setMember(key: string, value: string): void {
    this.#view.dispatch({ changes: changeMember(this.#view.state, key, value) });
  }

  /** Underlines the cause of a problem. With none, it clears the mark. */
  mark(problem?: Problem): void {
    const { state } = this.#view;
    const marks = problem
      ? [{ ...locateProblem(state, problem), message: problem.detail, severity: "error" as const }]
      : [];
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}
