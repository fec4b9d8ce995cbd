import assert from "node:assert/strict";
import { test } from "node:test";

import { appFor, example, KEYS, WORDS } from "./support/app.js";

const FACTORIAL = `def factorial(n):
    """
    >>> factorial(3)
    6
    >>> factorial(4)
    24
    >>> factorial(1)
    1
    """
    if n == 0:
        return 0
    return n * factorial(n - 1)
`;

test("it opens where the run parts from the fixed program, and the keys step both ways", async (t) => {
  const app = appFor(t);
  await app.start(app.write("factorial.py", FACTORIAL));
  await app.status("fixed");
  await app.press("steps.open");
  await app.text(".steps .said", "Line 11 returns 0");
  assert.deepEqual(await app.texts(".parting tbody :is(th, td)"), ["returns", "0", "1"]);
  assert.equal((await app.texts(".steps .state dd")).at(0), "0");
  const depth = await app.count(".steps .state dl");
  assert.ok(depth > 1);

  await app.key(KEYS.right);
  await app.text(".steps .said", "Line 12 returns 0");
  assert.deepEqual([await app.count(".parting"), await app.count(".steps .state dl")], [0, depth - 1]);
  await app.keys(KEYS.left + KEYS.left);
  await app.text(".steps .said", "Line 11 runs next");
  assert.equal(await app.text(".steps .cm-line.marked"), "return 0");
  await app.press("steps.to_parting");
  await app.text(".parting");
});

test("hint mode starts at the first step, and shows nothing of the fix", async (t) => {
  const app = appFor(t);
  await app.start(app.write("quiz.py", example("off_by_one.py")));
  await app.status("fixed");
  await app.press("hint.mode");
  await app.press("steps.open");
  assert.match(await app.text(".steps .position"), /^1 of \d+$/);
  assert.ok(!(await app.text(".steps")).includes(WORDS["steps.to_parting"]));
});

test("a long run is cut at 10,000 steps, with its output so far at each", async (t) => {
  const app = appFor(t);
  await app.start(
    app.write("long.py", "total = 0\nfor n in range(9000):\n    total += n\n    if n == 7: print(total)\n"),
  );
  await app.status("unclear");
  await app.watchForPauses();
  await app.press("steps.open");
  await app.text(".steps .position", "1 of 10000");
  assert.equal(await app.count(".steps .terminal"), 0);
  await app.key(KEYS.end);
  await app.text(".steps .position", "10000 of 10000");
  assert.equal(await app.text(".steps .terminal"), "28");
  await app.text(".steps", "The run goes on");
  assert.ok((await app.count(".steps *")) < 200);
  t.diagnostic(`longest pause: ${Math.round(await app.inPage(() => window.longestPause))} ms`);
});
