import type { Event, Step } from "../bridge/types";

type CaseEvent = Extract<Event, { event: "case" }>;
type ModelEvent = Extract<Event, { event: "model" }>;

/** What a run has said so far. */
export class Progress {
  step = $state<Step>("read");
  round = $state(1);
  tried = $state(0);
  /** How the code is known to be wrong, while its repair is still being looked for. */
  found = $state.raw<string[]>([]);
  /** Until anything else is heard. */
  model = $state.raw<ModelEvent | null>(null);
  /** The latest outcome of each case, in the order in which they finished. */
  cases = $state.raw<CaseEvent[]>([]);

  hear(events: Event[]): void {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it does not outlive this call
    const cases = new Map(this.cases.map((finished) => [finished.id, finished]));
    for (const event of events) {
      this.model = event.event === "model" ? event : null;
      if (event.event === "step") [this.step, this.round] = [event.step, event.round];
      if (event.event === "found" && !this.found.includes(event.message)) this.found = [...this.found, event.message];
      if (event.event === "tried") this.tried = event.candidates;
      if (event.event === "case") {
        cases.delete(event.id);
        cases.set(event.id, event);
      }
    }
    this.cases = [...cases.values()];
  }
}
