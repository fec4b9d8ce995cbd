import fc from "fast-check";
import { expect, test } from "vitest";

import { outputOf, rowsOf, valueAt } from "./screen";

const part = fc.record({
  kind: fc.constantFrom("printed" as const, "prompt" as const, "typed" as const),
  text: fc.string({ unit: fc.constantFrom("a", " ", "\n", "长"), minLength: 1 }),
});

test("with no correction, the rows give exactly what was printed", () => {
  const property = fc.property(fc.array(part), (screen) => {
    const printed = screen.filter(({ kind }) => kind === "printed").map(({ text }) => text);
    expect(outputOf(rowsOf(screen), {})).toBe(printed.join(""));
  });
  fc.assert(property, { seed: 1 });
});

test("a correction replaces its own row, and an emptied row goes", () => {
  const rows = rowsOf([
    { kind: "printed", text: "Hello\n" },
    { kind: "prompt", text: "Number: " },
    { kind: "typed", text: "4\n" },
    { kind: "printed", text: "Half: -2.5\n" },
  ]);
  expect(outputOf(rows, { 2: "Half: 2" })).toBe("Hello\nHalf: 2\n");
  expect(outputOf(rows, { 0: "" })).toBe("Half: -2.5\n");
  expect(valueAt("Half: -2.5", 8)).toEqual([6, 10]);
});
