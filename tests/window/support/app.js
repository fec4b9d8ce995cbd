// Starts the built app with a home of its own, and drives it through WebKit's WebDriver.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { PATIENCE_MS, until } from "./wait.js";

const ROOT = new URL("../../../", import.meta.url);
const { TESTPILOT_TEST_APP: BINARY, TESTPILOT_TEST_CACHE: CACHE } = process.env;
if (!BINARY || !CACHE) throw new Error("Run these tests with `cargo xtask e2e`");

export const KEYS = {
  tab: "\uE004",
  enter: "\uE007",
  escape: "\uE00C",
  backspace: "\uE003",
  end: "\uE010",
  left: "\uE012",
  right: "\uE014",
};
const catalogue = (language) => JSON.parse(readFileSync(new URL(`ui/src/wording/${language}.json`, ROOT), "utf8"));
export const WORDS = catalogue("en");
export const CHINESE_WORDS = catalogue("zh-CN");
export const example = (name) => readFileSync(new URL(`examples/${name}`, ROOT), "utf8");

// Each driver leads a process group of its own, which an interrupted test run would otherwise leave behind.
const drivers = new Set();
process.on("exit", () => drivers.forEach(({ pid }) => process.kill(-pid, "SIGKILL")));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** An app that is removed when the test ends. It has not started yet. */
export function appFor(test, options) {
  const app = new App(options);
  test.after(() => app.remove());
  return app;
}

export class App {
  home = mkdtempSync(join(tmpdir(), "testpilot-"));
  data = join(this.home, "data/app");
  #driver;
  #address;
  #keyring;

  constructor({ theme = "light", keyring = false, locale = "C" } = {}) {
    this.#keyring = keyring;
    mkdirSync(CACHE, { recursive: true });
    symlinkSync(CACHE, join(this.home, "cache"));
    const { PATH, DISPLAY, XAUTHORITY } = process.env;
    // The environment is made from nothing, so that the locale of whoever runs the tests cannot reach the app.
    this.env = {
      ...{ PATH, DISPLAY, XAUTHORITY, HOME: this.home, XDG_RUNTIME_DIR: this.home, TESTPILOT_HOME: this.home },
      ...{
        LANG: "C.UTF-8",
        LANGUAGE: locale,
        NO_AT_BRIDGE: "1",
        GTK_THEME: theme === "dark" ? "Adwaita:dark" : "Adwaita",
      },
      TAURI_WEBVIEW_AUTOMATION: "true",
    };
  }

  path = (name) => join(this.home, "work", name);
  read = (name) => readFileSync(this.path(name), "utf8");
  log = () =>
    readdirSync(join(this.data, "logs"))
      .map((name) => readFileSync(join(this.data, "logs", name), "utf8"))
      .join("");

  /** Gives the file's path. */
  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /** With paths, this is how Open With starts it. */
  async start(...args) {
    const port = await freePort();
    // A session bus of its own keeps it apart from any other copy that is running.
    this.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${join(this.home, `bus-${port}`)}`;
    // It starts no services, so there is a keyring only where a test asks for one.
    const config = fileURLToPath(new URL("bus.conf", import.meta.url));
    const script =
      'dbus-daemon --config-file="$1" --address="$DBUS_SESSION_BUS_ADDRESS" --print-address & WebKitWebDriver --port="$0"';
    this.#driver = spawn("sh", ["-c", script, String(port), config], {
      env: this.env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    drivers.add(this.#driver);
    await once(this.#driver.stdout, "data");
    if (this.#keyring) await this.#startKeyring();
    this.#address = `http://127.0.0.1:${port}`;
    await until("the driver", () => this.#send("GET", "/status"));
    const alwaysMatch = { "webkitgtk:browserOptions": { binary: BINARY, args }, timeouts: { script: PATIENCE_MS } };
    const { sessionId } = await this.#send("POST", "/session", { capabilities: { alwaysMatch } });
    this.#address += `/session/${sessionId}`;
    await this.text("main");
  }

  /** A real Secret Service, on the app's own bus and in its own home. It ends when the bus does. */
  async #startKeyring() {
    const options = { env: this.env, stdio: ["pipe", "ignore", "ignore"] };
    spawn("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"], options).stdin.end("password");
    const ping = [
      "--session",
      "--print-reply",
      "--dest=org.freedesktop.secrets",
      "/",
      "org.freedesktop.DBus.Peer.Ping",
    ];
    await until("the keyring", () => spawnSync("dbus-send", ping, options).status === 0);
  }

  /** Starts a second copy beside the first, and gives its exit code. */
  async startAgain(...args) {
    const [code] = await once(spawn(BINARY, args, { env: this.env, stdio: "ignore", timeout: PATIENCE_MS }), "exit");
    return code;
  }

  /** Ends it with no warning, as a power cut would. */
  async quit() {
    if (!this.#driver) return;
    const exited = once(this.#driver, "exit");
    process.kill(-this.#driver.pid, "SIGKILL");
    drivers.delete(this.#driver);
    this.#driver = undefined;
    await exited;
  }

  async remove() {
    await this.quit();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  async #send(method, path, body) {
    const response = await fetch(this.#address + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  /** Runs a function, or the text of a script, in the page. */
  inPage(code, ...args) {
    const script = typeof code === "string" ? code : `return (${code})(...arguments)`;
    return this.#send("POST", "/execute/sync", { script, args });
  }

  texts = (css) =>
    this.inPage((css) => [...document.querySelectorAll(css)].map((found) => found.textContent.trim()), css);
  count = async (css) => (await this.texts(css)).length;
  gone = (css) => this.until(`${css} to go`, async () => (await this.count(css)) === 0);

  /** Like `until`, and says what the window showed if it gives up. */
  until(what, check) {
    return until(what, check).catch(async (error) => {
      throw new Error(
        `${error.message}. The window shows:\n${await this.inPage(() => document.body.innerText)}`,
        error,
      );
    });
  }

  /** Waits for an element that holds `part`, and gives its text. */
  async text(css, part = "") {
    const find = async () => (await this.texts(css)).filter((text) => text.includes(part)).map((text) => ({ text }))[0];
    return (await this.until(`${css} with "${part}"`, find)).text;
  }

  /** Waits for a finished run with that status. */
  status = (status) => this.text(`main[data-status=${status}] h1`);

  /** Does something that starts a run, and gives the status of that run and not of the one before. */
  async rerun(action) {
    await this.inPage(() => document.querySelector(".story")?.setAttribute("data-old", ""));
    await action();
    await this.text("main[data-status] .story:not([data-old])");
    return this.inPage(() => document.querySelector("main").dataset.status);
  }

  #act(css, label, action, body) {
    const find = (css, label) => {
      const named = (element) => (element.getAttribute("aria-label") ?? element.textContent).includes(label);
      const element = [...document.querySelectorAll(css)].find(
        (each) => named(each) && !each.disabled && each.getClientRects().length,
      );
      element?.scrollIntoView({ block: "nearest" });
      return element;
    };
    return this.until(`${css} "${label}"`, async () => {
      const [id] = Object.values((await this.inPage(find, css, label)) ?? {});
      return id && this.#send("POST", `/element/${id}/${action}`, body).then(() => true);
    });
  }

  click = (css, label = "") => this.#act(css, label, "click", {});

  /** The words at `key` in the catalogue of the language that the page is in. */
  async words(key) {
    const language = await this.inPage(() => document.documentElement.lang);
    return (language === "zh-CN" ? CHINESE_WORDS : WORDS)[key];
  }

  /** Clicks the button whose words are at `key` in the catalogue. */
  press = async (key) => this.click("button, summary, label", await this.words(key));

  /** Replaces what is in a field, key by key. */
  async type(css, text) {
    await this.#act(css, "", "clear", {});
    await this.#act(css, "", "value", { text: text.replaceAll("\n", KEYS.enter) });
  }

  /** Puts text into a field at one stroke. */
  async paste(css, text) {
    await this.click(css);
    await this.inPage(
      (text) => document.execCommand("selectAll") && document.execCommand("insertText", false, text),
      text,
    );
  }

  key = (value) => this.keys(value);

  /** Presses each in turn, wherever the focus is. */
  keys(text) {
    const actions = [...text].flatMap((value) => [
      { type: "keyDown", value },
      { type: "keyUp", value },
    ]);
    return this.#send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** From now on, `window.longestPause` is the longest that the page has been busy, in milliseconds. */
  watchForPauses() {
    return this.inPage(() => {
      let last = performance.now();
      window.longestPause = 0;
      setInterval(() => {
        window.longestPause = Math.max(window.longestPause, performance.now() - last);
        last = performance.now();
      }, 20);
    });
  }

  async resize(width, height) {
    await this.#send("POST", "/window/rect", { width, height });
    await this.until("the new size", () =>
      this.inPage((width) => Math.abs(innerWidth * devicePixelRatio - width) < 4, width),
    );
  }

  async screenshot() {
    // The picture is of the last frame that was painted, which can be behind the page.
    await this.inPage(async () => {
      await document.fonts.ready;
      for (let frame = 0; frame < 15; frame++) await new Promise(requestAnimationFrame);
    });
    return Buffer.from(await this.#send("GET", "/screenshot"), "base64");
  }
}
