// Completion and help from the spec's JSON Schema. Checking is left to the daemon, which knows more than the schema.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { pathTo, plainSpelling } from "./json.js";

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  items?: Schema;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  description?: string;
}

/** A schema, and all that it refers to or offers a choice of. */
function alternatives(root: Schema, schema: Schema): Schema[] {
  const referred = root.$defs?.[schema.$ref?.split("/").pop() ?? ""] ?? [];
  const others = [referred, schema.anyOf ?? [], schema.oneOf ?? []].flat();
  return [schema, ...others.flatMap((other) => alternatives(root, other))];
}

function schemasAt(root: Schema, path: (string | null)[]): Schema[] {
  const below = ({ items, properties = {} }: Schema, step: string | null): Schema | undefined =>
    step === null ? items : Object.entries(properties).find(([key]) => plainSpelling(key) === plainSpelling(step))?.[1];
  return path.reduce(
    (schemas, step) => schemas.flatMap((each) => below(each, step) ?? []).flatMap((each) => alternatives(root, each)),
    [root],
  );
}

function keysOf(schemas: Schema[]): Completion[] {
  const properties = schemas.flatMap((schema) => Object.entries(schema.properties ?? {}));
  return [...new Map(properties)].map(([key, { description }]) => ({ label: `"${key}"`, info: description }));
}

function keywordsOf(schemas: Schema[]): Completion[] {
  const values = schemas.flatMap((each) => each.enum ?? (each.type === "boolean" ? [true, false] : (each.const ?? [])));
  return [...new Set(values)].map((value) => ({ label: JSON.stringify(value) }));
}

function complete(root: Schema, context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const word = context.matchBefore(/"?\w*/);
  if (!word || (!word.text && !context.explicit)) return null;
  let holder: SyntaxNode = syntaxTree(state).resolveInner(word.from, 1);
  while (holder.parent && !(["Object", "Array"].includes(holder.name) && holder.from < word.from)) {
    holder = holder.parent;
  }
  const path = pathTo(state, holder);
  const key = /"([^"]*)"\s*:\s*$/.exec(state.sliceDoc(state.doc.lineAt(pos).from, word.from))?.[1];
  const isKey = holder.name === "Object" && key === undefined;
  const options = isKey ? keysOf(schemasAt(root, path)) : keywordsOf(schemasAt(root, [...path, key ?? null]));

  // The rest of the word goes too, with the quote that closes it.
  const rest = /^\w*"?(: ?)?/.exec(state.sliceDoc(pos, state.doc.lineAt(pos).to))?.[0] ?? "";
  const apply: Completion["apply"] = (view, { label }, from, to) => {
    const insert = isKey ? `${label}: ` : label;
    view.dispatch({ changes: { from, to: to + rest.length, insert }, selection: { anchor: from + insert.length } });
  };
  return { from: word.from, options: options.map((option) => ({ ...option, apply })) };
}

function describe(schema: Schema): HTMLElement {
  const dom = document.createElement("div");
  dom.className = "cm-help";
  const fallback = schema.default === undefined ? "" : ` Default: ${JSON.stringify(schema.default)}`;
  dom.textContent = `${schema.description ?? ""}${fallback}`;
  return dom;
}

export function schemaSupport(root: Schema): Extension {
  return [
    autocompletion({ override: [(context) => complete(root, context)], icons: false }),
    hoverTooltip(({ state }, pos, side) => {
      const node = syntaxTree(state).resolveInner(pos, side);
      const [schema] = node.name === "PropertyName" ? schemasAt(root, pathTo(state, node)) : [];
      return schema ? { pos: node.from, end: node.to, create: () => ({ dom: describe(schema) }) } : null;
    }),
  ];
}
