<script lang="ts">
  import type { Language } from "../bridge/types";
  import Dialog from "../parts/Dialog.svelte";
  import { app } from "../state/app.svelte";
  import { settings, ZOOMS } from "../state/settings.svelte";
  import { t } from "../wording";

  const { version }: { version: string } = $props();
  const SWITCHES = ["hint_mode", "run_on_save", "strict_output"] as const;
  /** Each is named in itself, so that its readers can find it whatever the window is in. */
  const LANGUAGE_NAMES: Record<Language, string> = { en: "English", "zh-CN": "简体中文" };
  let confirming = $state(false);

  async function flip(name: (typeof SWITCHES)[number], on: boolean): Promise<void> {
    await settings.change({ [name]: on });
    if (name === "strict_output") await app.current?.run();
  }

  async function clear(): Promise<void> {
    await app.clearHistory();
    app.dialog = null;
  }
</script>

{#snippet about(name: (typeof SWITCHES)[number] | "language" | "model" | "zoom" | "history")}
  <span><strong>{t(`settings.${name}`)}</strong><span class="muted small">{t(`settings.${name}.about`)}</span></span>
{/snippet}

<Dialog title={t("settings.title")}>
  <label class="setting">
    {@render about("language")}
    <select
      class="button"
      name="language"
      value={settings.now.language ?? ""}
      onchange={(event) => app.changeLanguage((event.currentTarget.value as Language | "") || null)}
    >
      <option value="">{t("settings.language_of_system")}</option>
      {#each Object.entries(LANGUAGE_NAMES) as [tag, name] (tag)}<option value={tag} lang={tag}>{name}</option>{/each}
    </select>
  </label>
  <div class="setting">
    {@render about("model")}
    <button class="button" onclick={() => (app.dialog = "model")}>{t("settings.model_open")}</button>
  </div>
  {#each SWITCHES as name (name)}
    <label class="setting">
      {@render about(name)}
      <input
        type="checkbox"
        role="switch"
        {name}
        checked={settings.now[name]}
        onchange={(event) => flip(name, event.currentTarget.checked)}
      />
    </label>
  {/each}
  <label class="setting">
    {@render about("zoom")}
    <select
      class="button"
      value={settings.now.zoom}
      onchange={(event) => settings.change({ zoom: Number(event.currentTarget.value) })}
    >
      {#each ZOOMS as zoom (zoom)}<option value={zoom}>{zoom}%</option>{/each}
    </select>
  </label>
  <div class="setting">
    {@render about("history")}
    <button class="button" aria-expanded={confirming} onclick={() => (confirming = !confirming)}>
      {t(confirming ? "app.cancel" : "settings.clear")}
    </button>
  </div>
  {#if confirming}
    <div class="callout tone-ask row">
      {t("settings.clear_sure")}
      <button class="button push" onclick={clear}>{t("settings.clear_yes")}</button>
    </div>
  {/if}
  <p class="muted small">{t("settings.version", { version })}</p>
</Dialog>

<style>
  .setting {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 20px;
    padding-block: 12px;
    border-top: 1px solid var(--line);
  }
  strong {
    display: block;
    font-weight: 550;
  }
  .button {
    flex: none;
  }
  select,
  input {
    appearance: none;
    cursor: pointer;
  }
  input[role="switch"] {
    width: 38px;
    height: 22px;
    padding: 3px;
    border-radius: 11px;
    background: var(--muted);
  }
  input::before {
    content: "";
    display: block;
    width: 16px;
    height: 16px;
    border-radius: 50%;
    background: var(--surface);
    transition: transform 0.12s;
  }
  input[role="switch"]:checked {
    background: var(--accent);
  }
  input:checked::before {
    transform: translateX(16px);
  }
  @media (forced-colors: active) {
    input {
      appearance: auto;
    }
  }
  p {
    margin-top: 10px;
  }
</style>
