import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { appFor, example, WORDS } from "./support/app.js";
import { chooseInDialog, drop, shortcut } from "./support/desktop.js";
import { ADD, ENDLESS, RIVALS, TWO_BUGS } from "./support/programs.js";

async function exported(app, name) {
  await app.press("export.fixed");
  await app.text("[data-outcome=saved]", name);
  return app.read(name);
}

test("a dropped file is diagnosed, and its export differs by the fix alone", async (t) => {
  const app = appFor(t);
  const asSaved = (text) => Buffer.from(`\ufeff# 测验\n${text}`.replaceAll("\n", "\r\n"));
  const path = app.write("quiz #1 测验.py", asSaved(example("off_by_one.py")));
  await app.start();
  await drop(app, [path]);
  await app.status("fixed");

  assert.deepEqual(await app.texts("[data-verdict] h2"), [WORDS["verdict.code"]]);
  assert.match(
    (await app.texts("[data-verdict] dd")).join("|"),
    /^total_score\((\[7, 8, 9\]\)\|24\|15|\[10, 4\]\)\|14\|10)$/,
  );
  assert.equal((await app.texts("[data-kind=removed] mark")).join(""), "-1");
  await app.click("[data-verdict] .message");
  assert.equal(await app.text(".cm-line.marked"), "for i in range(len(scores) - 1):");

  await exported(app, "quiz #1 测验.fixed.py");
  const fixed = example("off_by_one.py").replace("len(scores) - 1", "len(scores)");
  assert.deepEqual(readFileSync(app.path("quiz #1 测验.fixed.py")), asSaved(fixed));
  assert.deepEqual(readFileSync(path), asSaved(example("off_by_one.py")));
});

test("a script that reads input is fixed from a pasted assignment", async (t) => {
  const app = appFor(t);
  await app.start(app.write("marks.py", example("grade_script.py")));
  await app.status("unclear");
  await app.press("materials.title");
  await app.paste(".materials textarea", example("grade_script.txt"));
  await app.text(".found li", "82.0");
  assert.equal(await app.rerun(() => app.press("materials.check")), "fixed");
  assert.match(await exported(app, "marks.fixed.py"), /for number in range\((1, count \+ 1|(0, )?count)\):/);
});

test("with nothing to go by, at most three answers lead to the right fix, and are remembered", async (t) => {
  const app = appFor(t);
  await app.start(app.write("add.py", ADD));
  await app.status("unclear");
  let status = "unclear";
  for (let answers = 0; answers < 3 && status === "unclear"; answers++) {
    const [, a, b] = (await app.text(".question p")).match(/add\((-?\d+), (-?\d+)\)/);
    await app.type(".question input", String(Number(a) + Number(b)));
    status = await app.rerun(() => app.click(".question form button"));
  }
  assert.equal(status, "fixed");
  assert.equal(await exported(app, "add.fixed.py"), ADD.replace("-", "+"));

  await app.quit();
  await app.start(app.path("add.py"));
  await app.status("fixed");
});

test("a suggestion becomes a fix only through the answer to its question", async (t) => {
  const app = appFor(t);
  await app.start(app.write("combine.py", RIVALS));
  await app.status("unclear");
  await app.text("[data-verdict]", WORDS["card.suggested"]);
  const [, a, b] = (await app.text(".question p")).match(/combine\((-?\d+), (-?\d+)\)/);
  await app.type(".question input", String(Number(a) * Number(b)));
  assert.equal(await app.rerun(() => app.click(".question form button")), "fixed");
  assert.equal(await exported(app, "combine.fixed.py"), RIVALS.replace("a - b", "a * b"));
});

test("one yes is no pass, and the questions end once each branch and limit is answered", async (t) => {
  const app = appFor(t);
  await app.start(app.write("fare.py", "def fare(age):\n    return 2 if age < 16 else 4\n"));
  await app.status("unclear");
  await app.text(".question p", "fare(16)");
  assert.equal(await app.rerun(() => app.click(".question [role=group] button")), "unclear");
  await app.text(".question p", "fare(15)");
  assert.equal(await app.rerun(() => app.click(".question [role=group] button")), "passed");
});

test("Stop ends a run, and the next one works", async (t) => {
  const app = appFor(t);
  await app.start(app.write("wait.py", ENDLESS));
  await app.text("main[data-phase=running] [aria-current]", WORDS["step.run"]);
  await app.press("run.stop");
  await app.text("main[data-phase=stopped]");
  await app.until("the engine to stop", () => app.log().includes("Interrupted"));
  assert.equal(await app.rerun(() => app.write("wait.py", example("already_correct.py"))), "passed");
});

test("an unticked change is left out, and makes the export partial", async (t) => {
  const app = appFor(t);
  await app.start(app.write("marks.py", TWO_BUGS));
  await app.status("fixed");
  await app.click(".change input");
  await app.text(".left li");
  await app.press("export.partial");
  await app.text("[data-outcome=saved]", "marks.partial.py");
  assert.equal(app.read("marks.partial.py"), TWO_BUGS.replace("//", "/"));
  assert.ok(!existsSync(app.path("marks.fixed.py")));

  await app.click(".change input");
  assert.equal(await exported(app, "marks.fixed.py"), TWO_BUGS.replace("//", "/").replace("a - b", "a + b"));
});

test("an export that the user has edited is not replaced, and the fix can go elsewhere", async (t) => {
  const app = appFor(t);
  app.write("marks.fixed.py", "# mine\n");
  await app.start(app.write("marks.py", TWO_BUGS));
  await app.status("fixed");
  await shortcut("ctrl+s");
  await app.text("[data-outcome=would_replace]");
  await app.press("export.elsewhere");
  await chooseInDialog("Save the fix", app.path("other.py"));
  await app.text("[data-outcome=saved]", "other.py");
  assert.equal(app.read("marks.fixed.py"), "# mine\n");
  assert.match(app.read("other.py"), /a \+ b/);

  await app.press("export.copy");
  await app.text("[data-outcome=copied]");
  await app.press("app.back");
  await app.text(".examples");
  await shortcut("ctrl+v");
  await app.status("passed");
});

test("a case can be marked wrong, and one's own can be added", async (t) => {
  const app = appFor(t);
  await app.start(app.write("ship.py", example("conflicting_spec.py")));
  await app.status("unclear");
  await app.press("tab.cases");
  assert.equal(await app.rerun(() => app.press("cases.wrong")), "passed");

  await app.type(".own [name=call]", "shipping_cost(10)");
  await app.type(".own .entry input", "five");
  await app.press("cases.add");
  await app.text(".own [role=alert]", "five");
  await app.type(".own .entry input", "5");
  assert.equal(await app.rerun(() => app.press("cases.add")), "passed");
  await app.text("#panel tbody tr", "shipping_cost(10)");
});

test("hint mode gives the line and the fix only when asked", async (t) => {
  const app = appFor(t);
  await app.start();
  await shortcut("ctrl+i");
  await app.rerun(() => app.click(".examples button", "off_by_one"));
  await app.text("[aria-pressed=true]", WORDS["hint.mode"]);
  assert.doesNotMatch(await app.text(".story"), /line \d|range/i);
  await app.press("tab.fix");
  assert.equal(await app.count(".export, [data-kind=added]"), 0);
  await app.press("hint.line");
  await app.text(".cm-line.marked", "range");
  await app.press("tab.fix");
  await app.press("hint.reveal");
  await app.text("[data-kind=added]", "range(len(scores))");
});

test("a case that runs out of steps can be run longer", async (t) => {
  const app = appFor(t);
  await app.start(app.write("save.py", example("endless_loop.py")));
  await app.status("fixed");
  await app.press("run.longer");
  await app.text("main[data-phase=running] [aria-current]", WORDS["step.run"]);
  await shortcut("ctrl+period");
  await app.until("a run with ten times the fuel", () => /fuel_factor=10\b/.test(app.log()));
});

test("of 1,000 cases and 5,000 lines, only a part is put on the page", async (t) => {
  const app = appFor(t);
  async function showsLittle(tab, shown) {
    await app.press(tab);
    await app.text(`#panel ${shown}`);
    assert.ok((await app.inPage(() => document.querySelectorAll("*").length)) < 5000, tab);
  }

  const cases = Array.from({ length: 1000 }, (_, n) => `    >>> same(${n})\n    ${n}\n`).join("");
  await app.start(app.write("long.py", `def same(n):\n    """\n${cases}    """\n    return n\n`));
  await app.status("passed");
  await app.text("#tab-cases", "1000");
  await showsLittle("tab.cases", "tbody tr");

  assert.equal(await app.rerun(() => app.write("long.py", "# a comment\n".repeat(5000) + TWO_BUGS)), "fixed");
  await showsLittle("tab.fix", ".change");
  await showsLittle("tab.code", ".cm-line");
  await app.click("[data-verdict] button", "Line 5008");
  assert.equal(await app.text(".cm-line.marked"), "return a - b");
});
