import { createPatch, diffArrays } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";

import type { Change } from "../bridge/types";
import { blocksOf, differences, type Line, patchLines, type Piece, withChanges } from "./diff";
import { coloured } from "./python";

fc.configureGlobal({ seed: 1 });

const line = fc.string({ unit: fc.constantFrom(...'ab1 +-@\\"#\té😀', "if "), maxLength: 5 });
const lines = fc.array(fc.oneof(line, fc.constant("pass")), { minLength: 1, maxLength: 60, size: "max" });
const textOf = (pieces: Piece[]) => pieces.map((piece) => piece.text).join("");
const file = (lines: string[]) => `${lines.join("\n")}\n`;

function changesBetween(old: string[], fresh: string[]): Change[] {
  const changes: Change[] = [];
  let [at, open] = [1, false];
  for (const { value, added, removed } of diffArrays(old, fresh)) {
    if ((added || removed) && !open) changes.push({ line: at, removed: [], added: [] });
    open = added || removed;
    if (open) changes.at(-1)![added ? "added" : "removed"].push(...value);
    if (!added) at += value.length;
  }
  return changes;
}

test("the diff shows every line of both texts, in order and with its number", () => {
  fc.assert(
    fc.property(lines, lines, lines, (shared, before, after) => {
      const [old, fresh] = [before, after].map((own) => [...shared, ...own, ...shared]) as [string[], string[]];
      const changes = changesBetween(old, fresh);
      expect(withChanges(file(old), changes)).toBe(file(fresh));
      const blocks = blocksOf(file(old), changes, coloured);
      const shown = blocks.flatMap((block) =>
        block.kind === "change" ? [...block.removed, ...block.added] : block.lines,
      );
      const without = (kind: Line["kind"]) => shown.filter((line) => line.kind !== kind);
      expect(without("added").map((line) => [line.number, textOf(line.pieces)])).toEqual(
        old.map((text, at) => [at + 1, text]),
      );
      expect(without("removed").map((line) => textOf(line.pieces))).toEqual(fresh);
    }),
  );
});

test("a unified diff's numbered lines are the original's", () => {
  fc.assert(
    fc.property(lines, lines, (old, fresh) => {
      const shown = patchLines(createPatch("a.py", file(old), file(fresh)), coloured);
      for (const { number, pieces } of shown) if (number !== null) expect(textOf(pieces)).toBe(old[number - 1]);
      const count = (kind: Line["kind"]) => shown.filter((line) => line.kind === kind).length;
      expect(count("added") - count("removed")).toBe(fresh.length - old.length);
    }),
  );
});

test("only the words that differ are marked", () => {
  const marked = differences("Average: 82.0", "Average: 50.0").map((side) =>
    textOf(side.filter((piece) => piece.marked)),
  );
  expect(marked).toEqual(["82", "50"]);
});
