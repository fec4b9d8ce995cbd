import { asAppError, Job, shell } from "../bridge/commands";
import type { Change, Destination, FixExported, ModuleFix, Run, Selection } from "../bridge/types";
import { withChanges } from "../text/diff";
import { t } from "../wording";
import { notices } from "./notices.svelte";
import { TestFile } from "./tests.svelte";

/** The changes of one run: which are ticked, how the program does with those, and where they went. */
export class Fix {
  ticked = $state.raw<boolean[]>([]);
  selection: Selection;
  rechecking = $state(false);
  exported = $state.raw<FixExported | { outcome: "copied" } | null>(null);
  /** In hint mode, the user has asked to see it. */
  revealed = $state(false);
  readonly canExport = $derived(
    !this.rechecking && (this.ticked.includes(true) || this.hasOtherWork || this.isOfDraft),
  );

  run: Run;
  readonly tests: TestFile;
  readonly #id: string;
  #job: Job | undefined;

  constructor(id: string, run: Run) {
    this.#id = id;
    this.run = $state.raw(run);
    this.tests = new TestFile(id);
    this.ticked = run.report.changes.map(() => true);
    const complete = run.report.status === "fixed" || (run.report.status === "passed" && this.isOfDraft);
    this.selection = $state.raw({ complete, report: run.report });
  }

  get isOfDraft(): boolean {
    return this.run.source.draft !== null;
  }

  /** Beside changes to the program's lines: a module is repaired, or the whole fix is to save the file as UTF-8. */
  get hasOtherWork(): boolean {
    const { changes, diagnoses } = this.run.report;
    return this.modules.length > 0 || (changes.length === 0 && diagnoses.some(({ fixed }) => fixed));
  }

  get modules(): ModuleFix[] {
    return this.run.report.modules ?? [];
  }

  /** In the program and in its modules. */
  get count(): number {
    return this.modules.reduce((sum, { changes }) => sum + changes.length, this.ticked.length);
  }

  /** The user has unticked a change that may be needed, so the run's own words no longer hold. */
  get isWeakened(): boolean {
    return this.ticked.includes(false) && !this.selection.complete;
  }

  get kept(): Change[] {
    return this.run.report.changes.filter((_, at) => this.ticked[at]);
  }

  async tick(index: number, on: boolean): Promise<void> {
    this.ticked = this.ticked.map((was, at) => (at === index ? on : was));
    this.exported = null;
    this.rechecking = true;
    this.stop();
    const job = (this.#job = new Job());
    try {
      const selection = await shell.select(
        this.#id,
        job,
        this.ticked.flatMap((kept, at) => (kept ? [at] : [])),
      );
      if (!job.stopped) [this.selection, this.rechecking] = [selection, false];
    } catch (thrown) {
      if (!job.stopped) notices.add(asAppError(thrown));
    }
  }

  async reloadMessages(): Promise<void> {
    const { run, selection } = await shell.lastRun(this.#id);
    [this.run, this.selection] = [run, selection];
  }

  stop(): void {
    this.#job?.stop();
  }

  async export(to: Destination): Promise<void> {
    if (!this.canExport) return;
    const exported = await notices.during(shell.exportFix(this.#id, to));
    if (exported && exported.outcome !== "cancelled") this.exported = exported;
  }

  async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(withChanges(this.run.source.text, this.kept));
      this.exported = { outcome: "copied" };
    } catch {
      notices.add({ code: "unwritable", message: t("export.cannot_copy"), hint: t("export.cannot_copy.hint") });
    }
  }
}
