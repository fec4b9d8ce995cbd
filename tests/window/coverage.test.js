import assert from "node:assert/strict";
import { test } from "node:test";

import { appFor, example, WORDS } from "./support/app.js";
import { chooseInDialog } from "./support/desktop.js";
import { ADD, HALF_CHECKED } from "./support/programs.js";

test("tests are exported beside the program, and no edit or other file is lost", async (t) => {
  const app = appFor(t);
  await app.start(app.write("quiz.py", example("off_by_one.py")));
  await app.status("fixed");
  await app.press("tab.coverage");
  await app.press("tests.export");
  await app.text("[data-tests=saved]", "test_quiz.py");
  const exported = app.read("test_quiz.py");
  assert.match(exported, /^from quiz import total_score$/m);
  assert.match(exported, /pytest\.param\(\[7, 8, 9\], 24,/);

  app.write("test_quiz.py", `${exported}# my note\n`);
  await app.press("tests.export");
  await app.text("[data-tests=would_replace]", "test_quiz.py");
  assert.match(app.read("test_quiz.py"), /# my note/);
  await app.press("export.replace");
  await app.text("[data-tests=saved]");
  assert.equal(app.read("test_quiz.py"), exported);

  app.write("test_quiz.py", "# mine\n");
  await app.press("tests.export");
  await app.text("[data-tests=unwritable]", "TestPilot did not write it");
  assert.equal(app.read("test_quiz.py"), "# mine\n");
  app.write("tests/notes.txt", "");
  await app.press("export.elsewhere");
  await chooseInDialog("Save the tests", app.path("tests/test_scores.py"));
  await app.text("[data-tests=saved]", "test_scores.py");
  assert.match(app.read("tests/test_scores.py"), /sys\.path\.insert\(0, str\(HERE \/ '\.\.'\)\)/);
});

test("a report from the history exports its tests too", async (t) => {
  const app = appFor(t);
  await app.start(app.write("quiz.py", example("off_by_one.py")));
  await app.status("fixed");
  await app.quit();
  await app.start();
  await app.click(".recents button", "quiz.py");
  await app.press("tab.coverage");
  await app.press("tests.export");
  await app.text("[data-tests=saved]", "test_quiz.py");
  assert.match(app.read("test_quiz.py"), /def test_total_score\(/);
});

test("coverage is counted, painted on the code, and put to the test by mutation", async (t) => {
  const app = appFor(t);
  await app.start(app.write("grades.py", HALF_CHECKED));
  await app.status("unclear");
  await app.press("tab.coverage");
  assert.match(await app.text("#panel [data-share=lines] dd"), /^75%\s+6 of 8$/);
  await app.press("reach.show");
  await app.text("[data-reach]");
  assert.deepEqual(await app.texts(".cm-line[data-reach=partly]"), ["if mark < 0:"]);
  assert.deepEqual(await app.texts(".cm-line[data-reach=missed]"), ['raise ValueError("negative")', "return n / 2"]);
  assert.deepEqual([await app.count(".cm-gutters .reach-run"), await app.count(".cm-gutters .reach-missed")], [5, 2]);
  await app.press("reach.hide");
  await app.gone("[data-reach]");

  await app.press("tab.coverage");
  assert.match(await app.text(".functions tbody tr", "grade"), /^grade\s*normal\s*2\s*0\s*4 of 5\s*3 of 4$/);
  await app.text(".functions tbody tr", WORDS["coverage.no_case"]);
  await app.rerun(() => app.press("mutation.switch"));
  await app.text(".mutation .score", "Mutation score");
  await app.text(".mutation li", "line 5 had > in place of >=");
  await app.click(".mutation li button", "Line 5");
  assert.equal(await app.text(".cm-line.marked"), "if mark >= 50:");
});

test("recorded behaviour becomes evidence only when it is confirmed or corrected", async (t) => {
  const app = appFor(t);
  await app.start(app.write("double.py", "def double(n):\n    return n * 2\n"));
  await app.status("unclear");
  await app.press("tab.cases");
  await app.text(".recorded", "no evidence");
  const confirmed = await app.text(".recorded .title");
  await app.rerun(() => app.press("recorded.confirm"));
  await app.text(".answers li", confirmed);
  await app.text("#panel tbody tr", WORDS["origin.answer"]);
  assert.ok(!(await app.texts(".recorded .title")).includes(confirmed));

  await app.rerun(() => app.startAgain(app.write("add.py", ADD)));
  await app.press("tab.cases");
  await app.text(".recorded .title");
  const call = (await app.texts(".recorded .title")).find((title) => /^add\(-?[1-9]\d*, -?[1-9]\d*\)$/.test(title));
  const [a, b] = call.match(/-?\d+/g).map(Number);
  await app.click(".recorded button", `${WORDS["recorded.correct"]}: ${call}`);
  await app.type(".recorded input", String(a + b));
  await app.rerun(() => app.click(".recorded form button"));
  await app.text("[data-verdict=code]", call);
});
