// A local server that plays a model, and Ollama's list, from a script. It shows nothing about any real model.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const KEY = "test-5f1c9a7e3b2d4860-key";
export const PURPOSE = "Return the sum of the squares of the odd numbers.";
export const REPAIR = "    return sum(x * x for x in xs if x % 2)";
/** No small edit repairs it. */
export const UNDESCRIBED = "def score(xs):\n    return len(xs)\n";

const TABLE = { "score([1, 2, 3])": "10", "score([5, 4])": "25", "score([])": "0", "score([7, 3, 8, 1])": "59" };
const REPLIES = {
  "should do with some inputs": { results: [] },
  "code is meant to do": { purpose: "Count the numbers." },
  "You write test cases": {
    cases: Object.entries(TABLE).map(([input, expected]) => ({ quote: PURPOSE, input, should: "return", expected })),
  },
  "You write a correct solution": { code: "def score(xs):\n    return sum(x ** 2 for x in xs if x % 2)" },
  "You repair": { edits: [{ mistake: "It counts.", first_line: 2, last_line: 2, new_text: REPAIR }] },
};

/** `heard` has every request. While `busy`, the server asks for a pause. */
export async function modelFor(test) {
  const model = { heard: [], busy: false };
  function answer({ url, headers: { authorization } }, body) {
    if (url.endsWith("/api/tags")) return [200, { models: [{ name: "small:latest" }] }];
    if (authorization !== `Bearer ${KEY}`) return [401, { error: { message: `Incorrect API key: ${authorization}` } }];
    if (url.endsWith("/models")) return [200, { data: [{ id: "scripted" }, { id: "other" }] }];
    if (model.busy) return [429, { error: { message: "Rate limit reached" } }];
    const reply = Object.entries(REPLIES).find(([opening]) => body.includes(opening))?.[1] ?? "OK";
    const choice = { message: { role: "assistant", content: JSON.stringify(reply) }, finish_reason: "stop" };
    return [200, { choices: [choice], usage: { prompt_tokens: 700, completion_tokens: 300 } }];
  }
  const server = createServer(async (request, response) => {
    const body = await text(request);
    model.heard.push(body);
    const [status, reply] = answer(request, body);
    response.writeHead(status, { "Content-Type": "application/json", ...(status === 429 && { "Retry-After": "100" }) });
    response.end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  test.after(() => server.close().closeAllConnections());
  // Replies are cached by address, and a port may come round again.
  model.ollama = `http://127.0.0.1:${server.address().port}/${randomUUID().slice(0, 8)}`;
  model.url = `${model.ollama}/v1`;
  return model;
}
