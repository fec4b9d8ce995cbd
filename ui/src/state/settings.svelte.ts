import { shell } from "../bridge/commands";
import type { Settings } from "../bridge/types";
import { language } from "../wording/language.svelte";
import { notices } from "./notices.svelte";

export const ZOOMS = [67, 80, 90, 100, 110, 125, 150, 175, 200];

class Preferences {
  /** Loaded before the first screen is shown. */
  now = $state.raw({} as Settings);
  #saved: Promise<unknown> = Promise.resolve();

  /** Saves one after another, so that the last change wins. */
  change(change: Partial<Settings>): Promise<unknown> {
    this.now = { ...this.now, ...change };
    return (this.#saved = this.#saved.then(() => this.#save()));
  }

  async #save(): Promise<void> {
    const inUse = await notices.during(shell.saveSettings(this.now));
    if (inUse) language.use(inUse);
  }

  zoomBy(direction: 1 | -1): void {
    const beyond = ZOOMS.filter((zoom) => Math.sign(zoom - this.now.zoom) === direction);
    this.change({ zoom: beyond.at(direction > 0 ? 0 : -1) ?? this.now.zoom });
  }
}

export const settings = new Preferences();
