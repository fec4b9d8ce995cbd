<script lang="ts">
  import Dialog from "../parts/Dialog.svelte";
  import { VERBATIM } from "../parts/focus";
  import ErrorText from "../parts/ErrorText.svelte";
  import Prose from "../parts/Prose.svelte";
  import { app } from "../state/app.svelte";
  import { OFFLINE } from "../state/consent.svelte";
  import { ModelForm } from "../state/model.svelte";
  import { t } from "../wording";

  const form = new ModelForm(() => void app.current?.run());
  const { page, preset, savedKey, tested, ollama } = $derived(form);
  const id = $props.id();

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (!form.busy) void form.save();
  }
</script>

<Dialog title={t("model.title")}>
  <form class="model stack" aria-busy={form.busy} {onsubmit} oninput={() => (form.error = null)}>
    {#if page}
      <div class="now callout row tone-{page.error || form.isUnsaved ? 'ask' : 'plain'}" role="status">
        {#if page.error}
          <ErrorText error={page.error} />
        {:else if form.isUnsaved}
          <p>{preset ? t("model.unsaved", { label: preset.label }) : t("model.unsaved_offline")}</p>
        {:else}
          <p>{page.destination ? t("model.in_use", { destination: page.destination }) : t("model.is_offline")}</p>
        {/if}
        {#if page.choice.provider !== OFFLINE.provider}
          <button type="button" class="button small push" onclick={form.goOffline}>{t("model.go_offline")}</button>
        {/if}
      </div>

      <label class="stack tight">
        <span class="label">{t("model.provider")}</span>
        <select
          class="field"
          name="provider"
          value={form.provider}
          onchange={(event) => form.pick(event.currentTarget.value)}
        >
          <option value={OFFLINE.provider}>{t("model.offline")}</option>
          {#each page.providers as { name, label, free } (name)}
            <option value={name}>{t(free ? "model.free" : "model.paid", { label })}</option>
          {/each}
        </select>
      </label>
      <p class="terms muted small">{preset?.terms ?? t("model.about")}</p>

      {#if preset}
        {#if preset.key}
          <label class="stack tight">
            <span class="label">{t("model.key")}</span>
            <input
              class="field mono"
              type="password"
              name="key"
              placeholder={t(savedKey?.source ? "model.key_replace" : "model.key_paste")}
              bind:value={form.key}
              oninput={() => (form.tested = null)}
              {...VERBATIM}
            />
          </label>
          <div class="key row small">
            {#if savedKey?.source}
              <p class="muted">{t("model.key_source", { source: savedKey.source })}</p>
              {#if savedKey.is_removable}
                <button type="button" class="button small" onclick={() => form.removeKey(savedKey.address)}>
                  {t("model.key_remove")}
                </button>
              {/if}
            {:else if preset.key_page && !form.address.trim()}
              <p class="muted">{t(preset.free ? "model.key_free" : "model.key_paid", { page: preset.key_page })}</p>
              <button type="button" class="button small" onclick={form.openKeyPage}>{t("model.key_open")}</button>
            {/if}
          </div>
          {#if page.keyring_error}
            <p class="callout tone-ask small">{t("model.no_keyring", { reason: page.keyring_error })}</p>
          {/if}
        {/if}
        <div class="pair">
          <label class="stack tight">
            <span class="label">{t("model.model")}</span>
            <input
              class="field mono"
              name="model"
              list={id}
              placeholder={(!form.address.trim() && preset.default_model) || t("model.model_any")}
              bind:value={form.model}
              {...VERBATIM}
            />
          </label>
          <label class="stack tight">
            <span class="label">{t("model.address")}</span>
            <input
              class="field mono"
              name="address"
              placeholder={preset.base_url}
              bind:value={form.address}
              oninput={() => (form.tested = null)}
              {...VERBATIM}
            />
          </label>
        </div>
        <datalist {id}>
          {#each tested?.models ?? [] as model, at (at)}<option value={model}></option>{/each}
        </datalist>
      {/if}
    {/if}

    <div class="found stack" role="status">
      {#if form.busy}<p class="muted small">{t("model.busy")}</p>{/if}
      {#if tested}
        <p class="callout tone-{tested.model ? 'good' : 'ask'}">
          <Prose text={tested.model ? t("model.works", { model: tested.model }) : t("model.choose")} />
          {#if tested.models.length > 0}{t("model.listed", { count: tested.models.length })}{/if}
        </p>
      {/if}
      {#if ollama && form.provider !== "ollama"}
        <div class="callout tone-plain row">
          <p>{t("model.ollama_found", { count: ollama.length })}</p>
          <button type="button" class="button small" onclick={() => form.pick("ollama")}>
            {t("model.ollama_use")}
          </button>
        </div>
      {:else if ollama === null && !preset}
        <p class="callout tone-plain">{t("model.ollama_missing")}</p>
      {/if}
    </div>
    {#if form.error}<div class="callout tone-bad"><ErrorText error={form.error} /></div>{/if}

    {#if page}
      <div class="row">
        <button type="button" class="button" onclick={() => form.busy || form.test()}>
          {t(preset ? "model.test" : "model.ollama_look")}
        </button>
        <button class="button primary push">{t("model.save")}</button>
      </div>
    {/if}
  </form>
</Dialog>

<style>
  .row > p {
    flex: 1 1 200px;
    min-width: 0;
  }
  p {
    overflow-wrap: anywhere;
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
    gap: 10px;
  }
  select {
    appearance: none;
    padding-inline-end: 30px;
    background:
      linear-gradient(45deg, transparent 50%, var(--muted) 50%) right 17px center / 5px 5px no-repeat,
      linear-gradient(135deg, var(--muted) 50%, transparent 50%) right 12px center / 5px 5px no-repeat var(--surface);
    cursor: pointer;
  }
</style>
