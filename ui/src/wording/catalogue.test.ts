import { expect, test } from "vitest";

import catalogue from "./en.json";

// The compiler checks the page's keys. Nothing else checks the shell's.
const shell = Object.values(
  import.meta.glob<string>("../../../src-tauri/src/*.rs", { query: "?raw", import: "default", eager: true }),
).join("\n");

test("the catalogue has every word that the shell asks for", () => {
  const keys = [
    ...[...shell.matchAll(/"((?:app|brief|dialog|export|menu|model|paste|refused|run|store)\.\w+)"/g)].map(
      (found) => found[1],
    ),
    ...[...shell.matchAll(/\bitem\("(\w+)"/g)].map((found) => `menu.${found[1]}`),
    ...[...shell.matchAll(/problem\(ProblemCode::\w+, "([\w.]+)"|=> "(refused\.\w+)"/g)].map(
      (found) => `${found[1] ?? found[2]}.hint`,
    ),
  ];
  expect(keys).toContain("menu.open");
  expect(Object.keys(catalogue)).toEqual(expect.arrayContaining(keys));
});
