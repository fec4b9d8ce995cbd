import { setTimeout as sleep } from "node:timers/promises";

/** Long, for a loaded machine. A test that passes never waits it out. */
export const PATIENCE_MS = Number(process.env.TESTPILOT_TEST_PATIENCE_MS ?? 120_000);

/** Tries `check` until it gives something truthy, and gives that. An error counts as "not yet". */
export async function until(what, check) {
  const deadline = Date.now() + PATIENCE_MS;
  let cause;
  while (Date.now() < deadline) {
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await sleep(60);
  }
  throw new Error(`Gave up waiting for ${what}`, { cause });
}
