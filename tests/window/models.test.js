import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { appFor, KEYS, WORDS } from "./support/app.js";
import { faultsOf } from "./support/axe.js";
import { KEY, modelFor, PURPOSE, REPAIR, UNDESCRIBED } from "./support/model.js";

const PICTURES = new URL("../../target/screenshots/", import.meta.url);

async function setUp(t, options) {
  const [app, model] = [appFor(t, options), await modelFor(t)];
  app.env.OLLAMA_HOST = model.ollama;
  await app.start();
  await openModelPage(app);
  return [app, model];
}

async function openModelPage(app) {
  await app.press("settings.title");
  await app.press("settings.model_open");
  await app.text(".model[aria-busy=false] .now");
}

async function closeDialog(app) {
  await app.click("dialog button", WORDS["app.close"]);
  await app.gone(".model");
}

function pick(app, provider) {
  return app.inPage((value) => {
    const select = document.querySelector("[name=provider]");
    Object.assign(select, { value }).dispatchEvent(new Event("change", { bubbles: true }));
  }, provider);
}

async function fillIn(app, model, key) {
  await pick(app, "openai");
  await app.paste("[name=address]", model.url);
  await app.paste("[name=key]", key);
}

async function inspect(app, screen) {
  mkdirSync(PICTURES, { recursive: true });
  writeFileSync(new URL(`model-${screen}.png`, PICTURES), await app.screenshot());
  assert.deepEqual(await faultsOf(app), [], screen);
}

async function assertKeyIsNowhere(app) {
  const files = readdirSync(app.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  assert.ok(paths.some((path) => path.endsWith("model.toml")));
  assert.deepEqual(
    paths.filter((path) => readFileSync(path).includes(KEY)),
    [],
  );
  const shown = await app.inPage(async () => [
    document.documentElement.outerHTML,
    [...document.querySelectorAll("input")].map(({ value }) => value),
    await window.__TAURI_INTERNALS__.invoke("model_page"),
  ]);
  assert.ok(!JSON.stringify(shown).includes(KEY));
}

test("a saved key fixes a file, and nothing is sent before the user agrees", async (t) => {
  const [app, model] = await setUp(t, { keyring: true });
  await pick(app, "groq");
  await app.text(".key", "free key");
  await inspect(app, "free-key");
  await fillIn(app, model, "wrong-0123456789abcdef");
  await app.press("model.test");
  assert.doesNotMatch(await app.text(".model [role=alert]", "Incorrect API key"), /0123456789/);
  await app.paste("[name=key]", KEY);
  await app.press("model.test");
  await app.text(".found", "scripted will answer");
  await app.text(".found", "Ollama is running");
  assert.equal(await app.count("datalist option"), 2);
  await inspect(app, "tested");
  await app.press("model.save");
  await app.text(".key", "the keyring");
  await assertKeyIsNowhere(app);
  await closeDialog(app);

  model.heard.length = 0;
  const path = app.write("score.py", UNDESCRIBED);
  await app.startAgain(path);
  await app.text(".consent", model.url);
  await inspect(app, "consent");
  await app.key(KEYS.escape);
  await app.status("unclear");
  assert.deepEqual(model.heard, []);

  model.busy = true;
  await app.press("run.again");
  await app.press("consent.agree");
  const countdown = await app.text("[role=timer]", "Waiting");
  await app.until("the countdown to move", async () => (await app.text("[role=timer]")) !== countdown);
  await inspect(app, "waiting");
  await app.press("run.stop");
  model.busy = false;

  // The key and the agreement both outlast the app.
  await app.quit();
  await app.start(path);
  await app.text(".question", "Count the numbers.");
  await inspect(app, "purpose");
  await app.paste(".question textarea", PURPOSE);
  assert.equal(await app.rerun(() => app.press("question.purpose_send")), "unclear");
  await app.text("[data-verdict=unclear] figcaption", WORDS["origin.model"]);
  await app.text(".question", `“${PURPOSE}”`);
  await app.text(".usage", "4,000 tokens");
  await inspect(app, "suggested");
  assert.equal(await app.rerun(() => app.click(".question [role=group] button")), "fixed");
  await inspect(app, "fixed");
  await app.press("export.fixed");
  await app.text("[data-outcome=saved]");
  assert.equal(app.read("score.fixed.py"), `def score(xs):\n${REPAIR}\n`);

  await openModelPage(app);
  await assertKeyIsNowhere(app);
  model.heard.length = 0;
  assert.notEqual(await app.rerun(() => app.press("model.key_remove")), "fixed");
  await app.text(".now", WORDS["model.is_offline"]);
  await pick(app, "openai");
  assert.doesNotMatch(await app.text(".now", "Not saved yet"), /stays on this computer/);
  await app.paste("[name=address]", model.url);
  assert.deepEqual(model.heard, []);
  await app.press("model.test");
  await app.text(".model [role=alert]", "Incorrect API key");
});

test("with no keyring a key lasts in memory, and each new destination is asked about", async (t) => {
  const [app, model] = await setUp(t, { theme: "dark" });
  await fillIn(app, model, KEY);
  await app.press("model.save");
  await app.text(".key", "memory");
  await app.text(".model", "A key cannot be stored");
  await inspect(app, "no-keyring");
  await assertKeyIsNowhere(app);
  await closeDialog(app);

  await app.startAgain(app.write("score.py", UNDESCRIBED));
  await app.press("consent.agree");
  await app.text(".question", "Count the numbers.");
  await app.rerun(() => app.click(".question [role=group] button"));
  await app.press("tab.cases");
  await app.text(".answers", "Count the numbers.");

  await openModelPage(app);
  await pick(app, "ollama");
  await app.paste("[name=model]", "large:cloud");
  model.heard.length = 0;
  await app.press("model.save");
  await app.text(".now", "cloud");
  await closeDialog(app);
  await app.text(".consent", WORDS["consent.leaves"]);
  await inspect(app, "consent-cloud");
  await app.press("consent.offline");
  await app.status("unclear");
  await openModelPage(app);
  await app.text(".now", WORDS["model.is_offline"]);
  assert.deepEqual(model.heard, []);
});
