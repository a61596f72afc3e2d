// Places in a JSON text. They come from its syntax tree, so the text may be half typed and its numbers of any size.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { ChangeSpec, EditorState } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import type { Problem } from "grotto-client";

const PARSE_MS = 2000;
const VALUES = ["Object", "Array", "String", "Number", "True", "False", "Null"];

export interface Span {
  from: number;
  to: number;
}

/** Keys and keywords match whatever their case, spaces, `_` or `-`. */
export function plainSpelling(word: string): string {
  return word.toLowerCase().replace(/[ _-]/g, "");
}

function valuesIn(node: SyntaxNode): SyntaxNode[] {
  const values = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (VALUES.includes(child.name)) values.push(child);
  }
  return values;
}

function rootOf(state: EditorState): SyntaxNode | undefined {
  return valuesIn((ensureSyntaxTree(state, state.doc.length, PARSE_MS) ?? syntaxTree(state)).topNode)[0];
}

/** A string's content, or anything else as it is written. */
export function textOf(state: EditorState, { from, to }: Span): string {
  const written = state.sliceDoc(from, to);
  try {
    return written.startsWith('"') ? (JSON.parse(written) as string) : written;
  } catch {
    return written;
  }
}

function keyOf(state: EditorState, property: SyntaxNode): string {
  return textOf(state, property.firstChild ?? property);
}

function childOf(state: EditorState, parent: SyntaxNode, step: string): SyntaxNode | undefined {
  if (parent.name === "Array") return valuesIn(parent)[Number(step)];
  const properties = parent.getChildren("Property");
  const property =
    properties.find((each) => keyOf(state, each) === step) ??
    properties.find((each) => plainSpelling(keyOf(state, each)) === plainSpelling(step));
  return property && valuesIn(property)[0];
}

/** The value of one of the spec's own keys. */
export function findMember(state: EditorState, key: string): SyntaxNode | undefined {
  const root = rootOf(state);
  return root && childOf(state, root, key);
}

/** The change that gives one of the spec's own keys a value, and leaves the rest as it was typed. */
export function changeMember(state: EditorState, key: string, json: string): ChangeSpec {
  const value = findMember(state, key);
  if (value) return { from: value.from, to: value.to, insert: json };
  const root = rootOf(state);
  const member = `"${key}": ${json}`;
  if (root?.name !== "Object") return { from: 0, insert: `{ ${member} }\n` };
  const first = root.getChild("Property");
  if (!first) return { from: root.from + 1, insert: ` ${member} ` };
  return { from: first.from, insert: `${member},${state.sliceDoc(root.from + 1, first.from)}` };
}

/** The keys that lead down to a node, with null for an item of a list. */
export function pathTo(state: EditorState, node: SyntaxNode): (string | null)[] {
  const path = [];
  for (let at = node.parent; at; at = at.parent) {
    if (at.name === "Array") path.unshift(null);
    if (at.name === "Property") path.unshift(keyOf(state, at));
  }
  return path;
}

/** What a JSON Pointer names, with its key; or, if that is absent, what should have held it. */
function followPointer(state: EditorState, pointer: string): Span {
  let node = rootOf(state);
  if (!node) return { from: 0, to: 0 };
  for (const step of pointer.split("/").slice(1)) {
    const child = childOf(state, node, step.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (!child) break;
    node = child;
  }
  const { from, to } = node.parent?.name === "Property" ? node.parent : node;
  return { from, to: Math.min(to, state.doc.lineAt(from).to) };
}

export function locateProblem(state: EditorState, { pointer = "", line, column = 1 }: Problem): Span {
  if (line === undefined) return followPointer(state, pointer);
  const { from, text } = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
  // The daemon counts code points, and JavaScript halves of some.
  const upTo = (count: number): number => from + Array.from(text).slice(0, count).join("").length;
  return { from: upTo(Math.max(column - 1, 0)), to: upTo(column) };
}
