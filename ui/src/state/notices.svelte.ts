import { asProblem, shell } from "../bridge/commands";
import type { Problem } from "../bridge/types";

/** Messages that stay at the foot of the window until they are dismissed. */
class Notices {
  list = $state.raw<Problem[]>([]);

  add(problem: Problem): void {
    this.list = [...this.list.filter((shown) => shown.message !== problem.message), problem];
  }

  dismiss(problem: Problem): void {
    this.list = this.list.filter((shown) => shown !== problem);
  }

  /** Shows why `work` failed, and anything that the shell came across meanwhile. */
  async during<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      this.add(asProblem(error));
    } finally {
      void shell.takeNotices().then((problems) => problems.forEach((problem) => this.add(problem)));
    }
  }
}

export const notices = new Notices();
