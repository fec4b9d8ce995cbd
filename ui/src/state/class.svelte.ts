import { asAppError, Job, shell } from "../bridge/commands";
import type { ClassView, Member, Run, Share, Status } from "../bridge/types";
import { Materials } from "./materials.svelte";
import { consent } from "./consent.svelte";
import { notices } from "./notices.svelte";
import { Progress } from "./progress.svelte";

interface Result {
  status: Status;
  headline: string;
}

export class Row {
  readonly member: Member;
  result = $state.raw<Result | null>(null);

  constructor(member: Member) {
    this.member = member;
  }

  show({ report: { status, headline } }: Run): void {
    this.result = { status, headline };
  }
}

/** Several programs with the same materials, checked one after another. */
export class Class {
  readonly view: ClassView;
  readonly materials: Materials;
  rows = $state.raw<Row[]>([]);
  /** By each member's id. */
  scores = $state.raw<Record<string, Share>>({});
  running = $state(false);
  current = $state.raw<Row | null>(null);
  progress = $state.raw(new Progress());
  #job: Job | undefined;
  /** Who gets a row depends on the materials, so each new run asks again. */
  #needsRoster = false;

  constructor(view: ClassView) {
    this.view = view;
    this.rows = view.members.map((member) => new Row(member));
    this.materials = new Materials(view.members[0]?.id ?? view.id, view.materials);
    this.materials.open = this.materials.isEmpty;
    void this.run();
  }

  run(): Promise<void> {
    for (const row of this.rows) row.result = null;
    this.#needsRoster = true;
    return this.resume();
  }

  /** Checks the rows that have no result. */
  async resume(): Promise<void> {
    this.stop();
    const job = (this.#job = new Job());
    this.running = true;
    await Promise.all([this.materials.save(), consent.settle()]);
    if (job.stopped) return;
    if (this.#needsRoster) {
      const members = await notices.during(shell.restartClass(this.view.id));
      if (job.stopped) return;
      if (!members) return this.stop();
      [this.rows, this.#needsRoster] = [this.#rowsFor(members), false];
    }
    for (const row of this.rows.filter((row) => !row.result)) {
      if (job.stopped) return;
      this.current = row;
      const progress = (this.progress = new Progress());
      try {
        const run = await shell.run(row.member.id, job, 1, false, (events) => progress.hear(events));
        const scores = await shell.scores(this.view.id);
        if (job.stopped) return;
        row.show(run);
        this.scores = scores;
      } catch (thrown) {
        if (!job.stopped) row.result = { status: "error", headline: asAppError(thrown).message };
      }
    }
    if (!job.stopped) this.stop();
  }

  /** Takes the result of a row that was run on its own screen. */
  async update(row: Row, run: Run): Promise<void> {
    row.show(run);
    this.scores = await shell.scores(this.view.id).catch(() => this.scores);
  }

  async reloadMessages(): Promise<void> {
    const headlines = await shell.headlines();
    for (const row of this.rows) {
      const headline = headlines[row.member.id];
      if (row.result && headline) row.result = { ...row.result, headline };
    }
  }

  stop(): void {
    this.#job?.stop();
    [this.running, this.current] = [false, null];
  }

  close(): Promise<unknown> {
    this.stop();
    return this.materials.save();
  }

  /** A row that stays is kept, and with it the focus. */
  #rowsFor(members: Member[]): Row[] {
    const rows = Object.fromEntries(this.rows.map((row) => [row.member.id, row]));
    return members.map((member) => rows[member.id] ?? new Row(member));
  }
}
