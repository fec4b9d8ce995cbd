import { asAppError, shell } from "../bridge/commands";
import type { AppError } from "../bridge/types";

/** Messages that stay at the foot of the window until they are dismissed. */
class Notices {
  list = $state.raw<AppError[]>([]);

  add(error: AppError): void {
    this.list = [...this.list.filter((shown) => shown.message !== error.message), error];
  }

  dismiss(error: AppError): void {
    this.list = this.list.filter((shown) => shown !== error);
  }

  /** Shows why `work` failed, and anything that the shell came across meanwhile. */
  async during<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await work;
    } catch (thrown) {
      this.add(asAppError(thrown));
    } finally {
      void shell.takeNotices().then((errors) => errors.forEach((error) => this.add(error)));
    }
  }
}

export const notices = new Notices();
