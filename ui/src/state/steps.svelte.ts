import { asAppError, Job, shell } from "../bridge/commands";
import type { AppError, Subject, Walkthrough } from "../bridge/types";

/** One run that is being stepped through. */
export class Steps {
  walkthrough = $state.raw<Walkthrough | null>(null);
  error = $state.raw<AppError | null>(null);
  position = $state(0);
  readonly title: string;
  readonly #job = new Job();

  constructor(id: string, subject: Subject, title: string, withFix: boolean) {
    this.title = title;
    shell.stepThrough(id, this.#job, subject, withFix).then(
      (walkthrough) => ([this.walkthrough, this.position] = [walkthrough, walkthrough.parting?.step ?? 0]),
      (thrown) => (this.error = asAppError(thrown)),
    );
  }

  go(position: number): void {
    this.position = Math.max(0, Math.min(position, (this.walkthrough?.steps.length ?? 1) - 1));
  }

  stop(): void {
    this.#job.stop();
  }
}
