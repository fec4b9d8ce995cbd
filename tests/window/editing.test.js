import assert from "node:assert/strict";
import { test } from "node:test";

import { appFor, KEYS } from "./support/app.js";

const DOUBLE = 'def double(n):\r\n    """\r\n    >>> double(4)\r\n    8\r\n    """\r\n    return n + 2\r\n';

async function retype(app, line, text) {
  await app.press("tab.code");
  await app.click(".cm-line", line);
  return app.rerun(() => app.keys(KEYS.end + KEYS.backspace.repeat(line.length) + text));
}

test("an edit is checked, lasts across a restart, and is exported without touching the original", async (t) => {
  const app = appFor(t);
  const path = app.write("double.py", DOUBLE);
  await app.start(path);
  await app.text("main[data-status]");
  assert.equal(await retype(app, "+ 2", "+ n"), "passed");
  await app.text("h1", "Your draft:");

  await app.quit();
  await app.start(path);
  await app.status("passed");
  await app.text(".cm-line", "return n + n");
  await app.press("export.draft");
  await app.text("[data-outcome=saved]", "double.fixed.py");
  assert.equal(app.read("double.fixed.py"), DOUBLE.replace("+ 2", "+ n"));
  assert.equal(app.read("double.py"), DOUBLE);

  await app.press("draft.discard");
  assert.notEqual(await app.rerun(() => app.press("draft.discard_now")), "passed");
  await app.gone(".draft");
});

test("a draft outlives a save of its file, and says so", async (t) => {
  const app = appFor(t);
  await app.start(app.write("double.py", DOUBLE));
  await app.text("main[data-status]");
  await retype(app, "+ 2", "+ n");
  app.write("double.py", `${DOUBLE}# saved\r\n`);
  await app.text(".draft", "has been saved since");
  await app.text(".cm-line", "return n + n");
});

test("a helper's fix is exported, and saving the helper runs the program again", async (t) => {
  const app = appFor(t);
  const examples = ["area(2, 3)\n    6", "area(4, 5)\n    20", "area(1, 7)\n    7"].map((it) => `    >>> ${it}\n`);
  const main = `from shapes import times\n\ndef area(w, h):\n    """\n${examples.join("")}    """\n    return times(w, h)\n`;
  app.write("shapes.py", "def times(a, b):\n    return a + b\n");
  await app.start(app.write("main.py", main));
  await app.status("fixed");
  await app.press("export.fixed");
  await app.text("[data-outcome=saved]", "shapes.fixed.py");
  assert.equal(await app.rerun(() => app.write("shapes.py", app.read("shapes.fixed.py"))), "passed");
});

test("on Windows the page itself takes the menus' shortcuts", async (t) => {
  const app = appFor(t);
  await app.start(app.write("double.py", DOUBLE));
  await app.text("main[data-status]");
  const isLeftToTheWebView = (keys) =>
    app.inPage((keys) => document.dispatchEvent(new KeyboardEvent("keydown", { cancelable: true, ...keys })), keys);
  assert.equal(await isLeftToTheWebView({ key: "r", ctrlKey: true }), true);
  await app.inPage(() => void Object.defineProperty(navigator, "userAgent", { value: "Windows NT 10.0" }));
  assert.equal(await isLeftToTheWebView({ key: "r", ctrlKey: true, altKey: true }), true);
  await app.rerun(async () => assert.equal(await isLeftToTheWebView({ key: "r", ctrlKey: true }), false));
  await isLeftToTheWebView({ key: "N", ctrlKey: true, shiftKey: true });
  await app.text("dialog textarea");
});
