import { readFileSync } from "node:fs";

const AXE = readFileSync(new URL("../../../ui/node_modules/axe-core/axe.min.js", import.meta.url), "utf8");

async function seriousViolations() {
  const { violations } = await window.axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}

function scrollsSideways() {
  return [document.documentElement, document.querySelector("main")].some(
    (box) => box.scrollWidth > box.clientWidth + 1,
  );
}

/** What is wrong with the screen that is showing. */
export async function faultsOf(app) {
  if (await app.inPage(() => !window.axe)) await app.inPage(AXE);
  const faults = await app.inPage(seriousViolations);
  return (await app.inPage(scrollsSideways)) ? [...faults, "scrolls sideways"] : faults;
}
