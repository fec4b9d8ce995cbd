import { asAppError, shell } from "../bridge/commands";
import type { MaterialsView, Correction, Preview, AppError, MaterialKind } from "../bridge/types";
import { notices } from "./notices.svelte";

const TYPING_PAUSE_MS = 300;

/** "What should it do?", for a program or for a whole class. */
export class Materials {
  assignment = $state("");
  files = $state.raw<Omit<MaterialsView, "assignment">>({ document: null, tests: null, reference: null, data: null });
  preview = $state.raw<Preview | null>(null);
  error = $state.raw<AppError | null>(null);
  open = $state(false);
  /** Goes up with each change that the shell is given. */
  revision = $state(0);
  /** A wish to see the marked assignment, perhaps at a quote from it. It lasts until that is shown. */
  showRequest = $state.raw<{ quote?: string } | null>(null);
  readonly hasAssignment = $derived(Boolean(this.assignment.trim() || this.files.document));
  readonly isEmpty = $derived(!this.hasAssignment && !this.files.tests && !this.files.reference);

  /** The program whose preview is shown. */
  readonly id: string;
  #stored = "";
  #saving: Promise<unknown> = Promise.resolve();
  #timer: number | undefined;
  #previews = 0;

  constructor(id: string, view: MaterialsView) {
    this.id = id;
    this.show(view);
  }

  show({ assignment, ...files }: MaterialsView): void {
    this.assignment = this.#stored = assignment;
    [this.files, this.preview, this.error] = [files, null, null];
    this.revision++;
    void this.refresh();
  }

  type(text: string): void {
    this.assignment = text;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
  }

  /** Resolves once the shell has what is in the box. */
  save(): Promise<unknown> {
    clearTimeout(this.#timer);
    if (this.assignment === this.#stored) return this.#saving;
    this.revision++;
    const text = (this.#stored = this.assignment);
    return (this.#saving = this.#saving.then(() => notices.during(shell.setAssignment(this.id, text))));
  }

  async refresh(): Promise<void> {
    const mine = ++this.#previews;
    await this.save();
    const [preview, error] = await shell.preview(this.id).then(
      (preview) => [preview, null] as const,
      (thrown) => [null, asAppError(thrown)] as const,
    );
    if (mine === this.#previews) [this.preview, this.error] = [preview, error];
  }

  async reloadMessages(): Promise<void> {
    const { document } = await shell.materialsView(this.id);
    this.files = { ...this.files, document };
    await this.refresh();
  }

  /** This and the two below say whether anything changed. */
  change(how: "attach" | "detach", kind: MaterialKind): Promise<boolean> {
    return this.#replace(() => shell[how](this.id, kind));
  }

  paste(document: string): Promise<boolean> {
    return this.#replace(() => shell.pasteAssignment(this.id, document));
  }

  async correct(undone: Correction | null, made: Correction | null): Promise<boolean> {
    const isMade = await notices.during(shell.correct(this.id, undone, made).then(() => true));
    if (!isMade) return false;
    this.revision++;
    void this.refresh();
    return true;
  }

  async #replace(ask: () => Promise<MaterialsView | null>): Promise<boolean> {
    await this.save();
    const view = await notices.during(ask());
    if (view) this.show(view);
    return Boolean(view);
  }
}
