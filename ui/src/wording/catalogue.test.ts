import { expect, test } from "vitest";

import { CATALOGUES, type Entry } from ".";

/** By key, each different list of placeholders among the entry's forms. */
function placeholders(catalogue: Record<string, Entry>): Record<string, string[]> {
  const lists: Record<string, string[]> = {};
  for (const [key, entry] of Object.entries(catalogue)) {
    const forms = typeof entry === "string" ? [entry] : Object.values(entry);
    lists[key] = [...new Set(forms.map((form) => [...(form.match(/\{\w+\}/g) ?? [])].sort().join()))];
  }
  return lists;
}

test("both catalogues have the same keys and placeholders", () => {
  expect(placeholders(CATALOGUES["zh-CN"])).toEqual(placeholders(CATALOGUES.en));
});
