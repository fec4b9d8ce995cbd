import { shell } from "../bridge/commands";
import type { Disclosure } from "../bridge/types";
import { notices } from "./notices.svelte";

export const OFFLINE = { provider: "offline", model: null, base_url: null };

/** Asks before code first goes to an address. Without an agreement, the shell runs offline whatever the page does. */
class Consent {
  asked = $state.raw<Disclosure | null>(null);
  #waiting: (() => void)[] = [];

  /** Resolves once a run may start. */
  async settle(): Promise<void> {
    this.asked = (await notices.during(shell.prepareModel())) ?? null;
    if (this.asked) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    else this.dismiss();
  }

  async agree({ recipient }: Disclosure): Promise<void> {
    await notices.during(shell.agree(recipient));
    this.dismiss();
  }

  async stayOffline(): Promise<void> {
    await notices.during(shell.chooseModel(OFFLINE, null));
    this.dismiss();
  }

  dismiss(): void {
    this.asked = null;
    for (const resume of this.#waiting.splice(0)) resume();
  }
}

export const consent = new Consent();
