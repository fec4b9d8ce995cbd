// Lays out changes as lines to show, with what differs inside a line marked.
import { diffArrays, parsePatch } from "diff";

import type { Change } from "../bridge/types";

/** A run of characters with one look. */
export interface Piece {
  text: string;
  style?: string;
  marked?: boolean;
}

export interface Line {
  kind: "same" | "removed" | "added";
  /** In the original. An added line has none. */
  number: number | null;
  pieces: Piece[];
}

export type Block =
  | { kind: "same"; lines: Line[] }
  | { kind: "folded"; lines: Line[] }
  | { kind: "change"; index: number; line: number; removed: Line[]; added: Line[] };

const CONTEXT = 3;
/** A shorter stretch of unchanged lines is shown whole. */
const FOLD_FROM = 16;
const MAX_EDITS = 300;

export function linesOf(text: string): string[] {
  return text.replace(/\n$/, "").split("\n");
}

export function withChanges(text: string, changes: Change[]): string {
  const lines = linesOf(text);
  for (const { line, removed, added } of [...changes].reverse()) lines.splice(line - 1, removed.length, ...added);
  return lines.join("\n") + (text.endsWith("\n") ? "\n" : "");
}

/** Both texts, with the words and signs that only one of them has marked. Texts with little in common get no marks. */
export function differences(one: string, other: string): [Piece[], Piece[]] {
  const words = (text: string): string[] => text.match(/[\p{L}\p{N}_]+|[-+*/%<>=!]=|\*\*|\/\/|[^]/gu) ?? [];
  const parts = diffArrays(words(one), words(other), { maxEditLength: MAX_EDITS });
  if (!parts) return [[{ text: one }], [{ text: other }]];
  const side = (without: "added" | "removed"): Piece[] =>
    parts
      .filter((part) => !part[without])
      .map((part) => ({ text: part.value.join(""), marked: part.added || part.removed }));
  return [side("added"), side("removed")];
}

/** `coloured` gives the pieces of each line of a text. */
export function blocksOf(text: string, changes: Change[], coloured: (text: string) => Piece[][]): Block[] {
  const [before, after] = [coloured(text), coloured(withChanges(text, changes))];
  const blocks: Block[] = [];
  let [shown, shift] = [0, 0];

  const unchangedUpTo = (end: number, isLast: boolean): void => {
    const lines = before
      .slice(shown, end)
      .map((pieces, at): Line => ({ kind: "same", number: shown + at + 1, pieces }));
    if (lines.length < FOLD_FROM) return void blocks.push({ kind: "same", lines });
    const [head, tail] = [blocks.length > 0 ? CONTEXT : 0, lines.length - (isLast ? 0 : CONTEXT)];
    blocks.push({ kind: "same", lines: lines.slice(0, head) }, { kind: "folded", lines: lines.slice(head, tail) });
    blocks.push({ kind: "same", lines: lines.slice(tail) });
  };

  changes.forEach(({ line, removed, added }, index) => {
    const start = line - 1;
    unchangedUpTo(start, false);
    const old = before.slice(start, start + removed.length);
    const fresh = after.slice(start + shift, start + shift + added.length);
    blocks.push({ kind: "change", index, line, ...changedLines(old, fresh, line) });
    [shown, shift] = [start + removed.length, shift + added.length - removed.length];
  });
  unchangedUpTo(before.length, true);
  return blocks;
}

/** The removed and added lines of a unified diff. */
export function patchLines(patch: string, coloured: (text: string) => Piece[][]): Line[] {
  return patchChanges(patch).flatMap((change) => {
    const colour = (lines: string[]): Piece[][] => lines.map((line) => coloured(line)[0] ?? []);
    const { removed, added } = changedLines(colour(change.removed), colour(change.added), change.line);
    return [...removed, ...added];
  });
}

function patchChanges(patch: string): Change[] {
  const changes: Change[] = [];
  for (const hunk of parsePatch(patch).flatMap((file) => file.hunks)) {
    let change: Change = { line: hunk.oldStart, removed: [], added: [] };
    for (const line of hunk.lines) {
      if (line.startsWith("-")) change.removed.push(line.slice(1));
      else if (line.startsWith("+")) change.added.push(line.slice(1));
      else if (line.startsWith(" ")) {
        changes.push(change);
        change = { line: change.line + change.removed.length + 1, removed: [], added: [] };
      }
    }
    changes.push(change);
  }
  return changes.filter(({ removed, added }) => removed.length + added.length > 0);
}

function changedLines(old: Piece[][], fresh: Piece[][], first: number): { removed: Line[]; added: Line[] } {
  const join = (lines: Piece[][]): string => lines.map((line) => line.map((piece) => piece.text).join("")).join("\n");
  const [oldMarks, freshMarks] = old.length > 0 && fresh.length > 0 ? differences(join(old), join(fresh)) : [[], []];
  return {
    removed: overlay(old, oldMarks).map((pieces, at) => ({ kind: "removed", number: first + at, pieces })),
    added: overlay(fresh, freshMarks).map((pieces) => ({ kind: "added", number: null, pieces })),
  };
}

/** Splits the pieces of `lines` where the marks of the same text begin and end. */
function overlay(lines: Piece[][], marks: Piece[]): Piece[][] {
  const isMarked = marks.flatMap((piece) => Array<boolean>(piece.text.length).fill(Boolean(piece.marked)));
  let offset = -1;
  return lines.map((line) => {
    offset += 1;
    return line.flatMap(({ text, style }) => {
      const pieces: Piece[] = [];
      for (const character of text) {
        const [last, marked] = [pieces.at(-1), Boolean(isMarked[offset])];
        if (last?.marked === marked) last.text += character;
        else pieces.push({ text: character, style, marked });
        offset += character.length;
      }
      return pieces;
    });
  });
}
