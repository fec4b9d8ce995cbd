import assert from "node:assert/strict";
import { test } from "node:test";

import { appFor, example, KEYS, WORDS } from "./support/app.js";
import { faultsOf } from "./support/axe.js";
import { tour } from "./support/tour.js";

for (const theme of ["light", "dark"]) {
  test(`no screen has a serious axe violation or scrolls sideways, in the ${theme} theme`, async (t) => {
    const [app, found] = [appFor(t, { theme }), []];
    await tour(app, async (screen) => {
      found.push(...(await faultsOf(app)).map((fault) => `${screen}: ${fault}`));
    });
    assert.equal(await app.inPage(() => matchMedia("(prefers-color-scheme: dark)").matches), theme === "dark");
    assert.deepEqual(found, []);
  });
}

test("the keyboard alone exports a fix, marks its line and changes tab", async (t) => {
  const app = appFor(t);
  await app.start(app.write("quiz.py", example("off_by_one.py")));
  await app.status("fixed");
  const tabTo = (words) =>
    app.until(`the focus on "${words}"`, async () => {
      await app.key(KEYS.tab);
      return app.inPage(
        (words) => document.activeElement.matches("button") && document.activeElement.textContent.includes(words),
        words,
      );
    });

  await tabTo(WORDS["export.fixed"]);
  await app.key(KEYS.enter);
  await app.text("[data-outcome=saved]", "quiz.fixed.py");
  await tabTo("Line 12");
  await app.key(KEYS.enter);
  await app.text(".cm-line.marked", "for i in range");
  await tabTo(WORDS["tab.code"]);
  await app.key(KEYS.right);
  assert.equal(await app.text("#panel tbody").then(() => app.count("#panel tbody tr")), 3);
});
