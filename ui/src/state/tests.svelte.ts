import { asAppError, Job, shell } from "../bridge/commands";
import type { Destination, TestsExported } from "../bridge/types";
import { notices } from "./notices.svelte";

/** Saving one run's cases as a pytest file. */
export class TestFile {
  exported = $state.raw<TestsExported | null>(null);
  busy = $state(false);

  readonly #id: string;
  #job: Job | undefined;

  constructor(id: string) {
    this.#id = id;
  }

  async export(to: Destination): Promise<void> {
    if (this.busy) return;
    const job = (this.#job = new Job());
    this.busy = true;
    try {
      const exported = await shell.exportTests(this.#id, job, to);
      if (exported.outcome !== "cancelled") this.exported = exported;
    } catch (thrown) {
      if (!job.stopped) notices.add(asAppError(thrown));
    }
    this.busy = false;
  }

  stop(): void {
    this.#job?.stop();
  }
}
