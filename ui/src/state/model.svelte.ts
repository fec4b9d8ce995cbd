import { asAppError, shell } from "../bridge/commands";
import type { ModelChoice, ModelPage, AppError, ConnectionTest } from "../bridge/types";
import { OFFLINE } from "./consent.svelte";

/** The model's settings, as saved and as they are being edited. */
export class ModelForm {
  page = $state.raw<ModelPage | null>(null);
  provider = $state(OFFLINE.provider);
  model = $state("");
  address = $state("");
  /** Only what is being pasted. The shell never gives a key back. */
  key = $state("");

  busy = $state(false);
  error = $state.raw<AppError | null>(null);
  tested = $state.raw<ConnectionTest | null>(null);
  /** The models of a running Ollama, null if none was found, and undefined before looking. */
  ollama = $state.raw<string[] | null>();

  readonly preset = $derived(this.page?.providers.find(({ name }) => name === this.provider));
  /** A key belongs to one address, so nothing is known of it once the address is edited. */
  readonly savedKey = $derived(this.address.trim() === (this.#saved()?.base_url ?? "") ? this.preset?.key : null);

  /** The form names another destination than the one that runs use. */
  readonly isUnsaved = $derived(
    this.address.trim() !== (this.#saved()?.base_url ?? "") ||
      this.model.trim() !== (this.#saved()?.model ?? "") ||
      !this.#saved(),
  );

  readonly #onsaved: () => void;

  constructor(onsaved: () => void) {
    this.#onsaved = onsaved;
    void this.#attempt(async () => this.#show(await shell.modelPage()));
  }

  pick(provider: string): void {
    this.provider = provider;
    [this.model, this.address, this.key] = [this.#saved()?.model ?? "", this.#saved()?.base_url ?? "", ""];
    this.tested = this.error = null;
  }

  save = (): Promise<void> => this.#change(() => shell.chooseModel(this.#choice(), this.key.trim() || null));
  goOffline = (): Promise<void> => this.#change(() => shell.chooseModel(OFFLINE, null));
  removeKey = (address: string): Promise<void> => this.#change(() => shell.removeKey(this.provider, address));
  openKeyPage = (): Promise<void> => this.#attempt(() => shell.openKeyPage(this.provider));

  test(): Promise<void> {
    [this.tested, this.ollama] = [null, undefined];
    return this.#attempt(async () => {
      if (this.provider !== "ollama") this.ollama = await shell.findOllama();
      if (this.preset) this.tested = await shell.testConnection(this.#choice(), this.key.trim() || null);
    });
  }

  #saved(): ModelChoice | undefined {
    return this.page?.choice.provider === this.provider ? this.page.choice : undefined;
  }

  #choice(): ModelChoice {
    return { provider: this.provider, model: this.model.trim() || null, base_url: this.address.trim() || null };
  }

  #show(page: ModelPage): void {
    this.page = page;
    this.pick(page.choice.provider);
  }

  #change(ask: () => Promise<ModelPage>): Promise<void> {
    return this.#attempt(async () => {
      this.#show(await ask());
      this.#onsaved();
    });
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    [this.busy, this.error] = [true, null];
    try {
      await work();
    } catch (thrown) {
      this.error = asAppError(thrown);
    }
    this.busy = false;
  }
}
