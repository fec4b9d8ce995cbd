import { asProblem, Job, shell } from "../bridge/commands";
import type { ClassView, Member, Run, Share, Status } from "../bridge/types";
import { Brief } from "./brief.svelte";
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

/** Several programs with one brief, checked one after another. */
export class Class {
  readonly view: ClassView;
  readonly brief: Brief;
  rows = $state.raw<Row[]>([]);
  /** By each member's id. */
  scores = $state.raw<Record<string, Share>>({});
  running = $state(false);
  current = $state.raw<Row | null>(null);
  progress = $state.raw(new Progress());
  #job: Job | undefined;
  /** Who gets a row depends on the brief, so each new run asks again. */
  #needsRoster = false;

  constructor(view: ClassView) {
    this.view = view;
    this.rows = view.members.map((member) => new Row(member));
    this.brief = new Brief(view.members[0]?.id ?? view.id, view.brief);
    this.brief.open = this.brief.isEmpty;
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
    await Promise.all([this.brief.save(), consent.settle()]);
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
      } catch (error) {
        if (!job.stopped) row.result = { status: "error", headline: asProblem(error).message };
      }
    }
    if (!job.stopped) this.stop();
  }

  /** Takes the result of a row that was run on its own screen. */
  async update(row: Row, run: Run): Promise<void> {
    row.show(run);
    this.scores = await shell.scores(this.view.id).catch(() => this.scores);
  }

  stop(): void {
    this.#job?.stop();
    [this.running, this.current] = [false, null];
  }

  close(): Promise<unknown> {
    this.stop();
    return this.brief.save();
  }

  /** A row that stays is kept, and with it the focus. */
  #rowsFor(members: Member[]): Row[] {
    const rows = Object.fromEntries(this.rows.map((row) => [row.member.id, row]));
    return members.map((member) => rows[member.id] ?? new Row(member));
  }
}
