import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { appFor } from "./support/app.js";

const MARKUP = "<script>window.ran = 1</script><img src=x onerror=window.ran=1>";
const NAME = "<img src=x onerror=window.ran=1><script>.py";
const PROGRAM = `def greet():
    """${MARKUP}

    >>> greet()
    '${MARKUP} hello'
    """
    print("${MARKUP}")
    return "${MARKUP}"
`;

test("markup in a name, a docstring or output shows as text, and no source reaches the log", async (t) => {
  const app = appFor(t);
  await app.start(app.write(NAME, PROGRAM));
  assert.equal(await app.text("header strong"), NAME);
  await app.text("[data-verdict]", MARKUP);
  await app.press("tab.code");
  await app.text(".cm-line", MARKUP);
  await app.press("tab.try");
  await app.type(".try [name=call]", "greet()");
  await app.press("try.run");
  await app.text(".try .terminal", MARKUP);
  assert.equal(await app.count("body img, body script"), 0);
  assert.equal(await app.inPage(() => "ran" in window), false);
  assert.match(app.log(), / ran /);
  assert.doesNotMatch(app.log(), /greet|script/);
});

test("the page has no network, no inline script, and no command beyond the app's own", async (t) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const app = appFor(t);
  await app.start();

  const address = `http://127.0.0.1:${server.address().port}/`;
  assert.equal(
    await app.inPage(
      (address) =>
        fetch(address, { mode: "no-cors" }).then(
          () => "sent",
          () => "refused",
        ),
      address,
    ),
    "refused",
  );
  assert.equal(requests, 0);
  await app.inPage(
    () => void document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = 1" })),
  );
  assert.equal(await app.inPage(() => "ran" in window), false);

  const refusal = (command, values) =>
    app.inPage(
      (...call) => window.__TAURI_INTERNALS__.invoke(...call).then(() => "allowed", JSON.stringify),
      command,
      values,
    );
  assert.match(await refusal("plugin:dialog|open", {}), /not allowed/);
  assert.match(await refusal("read_source", { id: app.write("secret.py", "x = 1") }), /not_found/);
});
