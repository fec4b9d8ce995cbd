import { shell } from "../bridge/commands";
import type { BriefView, MenuAction, Opened, Recent, Signal, Start } from "../bridge/types";
import type { Brief } from "./brief.svelte";
import { Class, type Row } from "./class.svelte";
import { notices } from "./notices.svelte";
import { Program } from "./program.svelte";
import { settings } from "./settings.svelte";

/** Which screen is shown, and how the user gets from one to another. */
class App {
  start = $state.raw<Start | null>(null);
  recents = $state.raw<Recent[]>([]);
  class = $state.raw<Class | null>(null);
  /** With a class, this is the row that is open. */
  program = $state.raw<Program | null>(null);
  dialog = $state<"paste" | "settings" | "model" | null>(null);
  dragging = $state(false);
  /** How many drops are still being read. */
  arriving = $state(0);
  readonly current = $derived(this.program ?? this.class);

  /** The class's table as it was left for one of its rows. */
  #left: { row: Row; wasRunning: boolean; revision: number } | undefined;

  async begin(): Promise<void> {
    const [start] = await Promise.all([shell.start(), this.#loadRecents()]);
    settings.now = start.settings;
    await shell.onSignal((signal) => this.#hear(signal));
    await this.#takeArrivals();
    this.start = start;
  }

  async open(ask: () => Promise<Opened>): Promise<void> {
    const brief = this.current?.brief;
    await brief?.save();
    const earlier = notices.list;
    const opened = await notices.during(ask());
    if (!opened || opened.opened === "nothing") return;
    earlier.filter(({ code }) => code !== "unreadable").forEach((problem) => notices.dismiss(problem));
    this.dialog = null;
    if (opened.opened === "brief") {
      // A long assignment takes seconds to read, in which something else may have been opened.
      if (brief && brief === this.current?.brief) this.#showBrief(brief, opened.brief);
      return;
    }
    void this.#close();
    if (opened.opened === "program") this.program = new Program(opened.program);
    else this.class = new Class(opened.class);
  }

  async openRow(row: Row): Promise<void> {
    const group = this.class;
    const view = await notices.during(shell.view(row.member.id));
    if (!view || !group || group !== this.class || this.program) return;
    this.#left = { row, wasRunning: group.running, revision: group.brief.revision };
    group.stop();
    group.brief.open = false;
    this.program = new Program(row.result ? view : { ...view, run: null }, group.brief);
  }

  back(): void {
    if (!this.class || !this.program || !this.#left) return void this.home();
    const { row, wasRunning, revision } = this.#left;
    if (this.program.fix) void this.class.update(row, this.program.fix.run);
    void this.program.close();
    this.program = null;
    if (revision !== this.class.brief.revision) void this.class.run();
    else if (wasRunning) void this.class.resume();
  }

  async home(): Promise<void> {
    await this.#loadRecents();
    await this.#close();
  }

  async clearHistory(): Promise<void> {
    await this.#close();
    await notices.during(shell.clearHistory());
    await this.#loadRecents();
  }

  #showBrief(brief: Brief, view: BriefView): void {
    const isNew = view.assignment !== brief.assignment || view.document !== brief.files.document;
    brief.show(view);
    if (isNew) this.program?.showAssignment();
    void this.current?.run();
  }

  #close(): Promise<unknown> {
    const closed = Promise.all([this.program?.close(), this.class?.close()]);
    this.program = this.class = null;
    return closed;
  }

  async #loadRecents(): Promise<void> {
    this.recents = (await notices.during(shell.recents())) ?? [];
  }

  async #takeArrivals(): Promise<void> {
    this.arriving++;
    await this.open(() => shell.takeArrivals(this.program?.id ?? this.class?.view.id ?? null));
    this.arriving--;
  }

  #hear(signal: Signal): void {
    this.dragging = signal.signal === "drag_entered";
    if (signal.signal === "arrived") void this.#takeArrivals();
    if (signal.signal === "menu") this.#menu[signal.action]?.();
  }

  readonly #menu: Partial<Record<MenuAction, () => unknown>> = {
    home: () => this.home(),
    open: () => this.open(shell.choosePrograms),
    open_folder: () => this.open(shell.chooseFolder),
    paste: () => (this.dialog = "paste"),
    export: () => this.program?.showsFix && this.program.fix?.export("beside"),
    save_as: () => this.program?.showsFix && this.program.fix?.export("ask"),
    settings: () => (this.dialog = "settings"),
    run: () => this.current?.run(),
    stop: () => !this.program?.fix && this.current?.stop(),
    hint_mode: () => settings.change({ hint_mode: !settings.now.hint_mode }),
    zoom_in: () => settings.zoomBy(1),
    zoom_out: () => settings.zoomBy(-1),
    zoom_reset: () => settings.change({ zoom: 100 }),
  };
}

export const app = new App();
