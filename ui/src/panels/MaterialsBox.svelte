<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import FileText from "@lucide/svelte/icons/file-text";
  import NotebookText from "@lucide/svelte/icons/notebook-text";
  import Paperclip from "@lucide/svelte/icons/paperclip";
  import X from "@lucide/svelte/icons/x";

  import type { MaterialKind } from "../bridge/types";
  import { submitOnControlEnter, VERBATIM } from "../parts/focus";
  import Paged from "../parts/Paged.svelte";
  import ErrorText from "../parts/ErrorText.svelte";
  import Prose from "../parts/Prose.svelte";
  import type { Materials } from "../state/materials.svelte";
  import { documentIn } from "../text/clipboard";
  import { t } from "../wording";

  const { materials, oncheck, onshow }: { materials: Materials; oncheck: () => void; onshow: () => void } = $props();
  const KINDS = ["assignment", "tests", "reference", "data"] as const;
  const found = $derived(
    materials.preview?.cases.filter(({ source }) => source.origin === "assignment" || source.origin === "given_test") ??
      [],
  );
  const summary = $derived.by(() => {
    if (materials.isEmpty) return t("materials.optional");
    if (found.length > 0) return t("materials.found", { count: found.length });
    const { tests, reference } = materials.files;
    if (tests) return t("materials.has.tests", { name: tests });
    if (reference) return t("materials.has.reference", { name: reference });
    return materials.preview ? t("materials.none_found") : "";
  });

  async function change(how: "attach" | "detach", kind: MaterialKind): Promise<void> {
    if (await materials.change(how, kind)) oncheck();
  }

  async function onpaste(event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }): Promise<void> {
    const { clipboardData: data, currentTarget: box } = event;
    const kept = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
    const pasted = data && !kept.trim() && documentIn(data.getData("text/plain"), data.getData("text/html"));
    if (!pasted) return;
    event.preventDefault();
    if (!(await materials.paste(pasted))) return;
    onshow();
    oncheck();
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (found.length > 0) materials.open = false;
    oncheck();
  }
</script>

<details class="card materials" bind:open={() => materials.open, (open) => (materials.open = open)}>
  <summary>
    <NotebookText size={17} color="var(--accent)" />
    <strong>{t("materials.title")}</strong>
    <span class="muted small clip">{summary}</span>
    <ChevronDown size={17} class="push chevron" color="var(--muted)" />
  </summary>
  <form class="stack" {onsubmit}>
    {#if materials.files.document}
      {const name = $derived(materials.files.document)}
      <div class="callout tone-plain document">
        <FileText size={16} color="var(--muted)" /><span class="clip">{name}</span>
        <button type="button" class="button quiet small push" onclick={() => change("attach", "assignment")}>
          {t("materials.replace")}
        </button>
        <button
          type="button"
          class="button quiet small"
          aria-label={t("materials.remove", { name })}
          onclick={() => change("detach", "assignment")}
        >
          <X size={14} />
        </button>
      </div>
    {:else}
      <textarea
        class="field mono"
        rows={materials.assignment ? 6 : 3}
        aria-label={t("materials.label")}
        placeholder={t("materials.placeholder")}
        bind:value={() => materials.assignment, (text) => materials.type(text)}
        {onpaste}
        onkeydown={submitOnControlEnter}
        {...VERBATIM}></textarea>
    {/if}
    {#if materials.hasAssignment}
      <button type="button" class="button small show" onclick={onshow}>{t("materials.show")}</button>
    {/if}

    {#if materials.error && !materials.isEmpty}
      <div class="callout tone-ask"><ErrorText error={materials.error} /></div>
    {:else if found.length > 0}
      <Paged items={found} first={4} size={20}>
        {#snippet children(cases)}
          <ul class="callout tone-plain found">
            {#each cases as each (each)}
              <li>
                <code class="clip">{each.title}</code>{#if each.expected}<span class="muted">→</span><code class="clip">
                    {each.expected}
                  </code>{/if}
              </li>
            {/each}
          </ul>
        {/snippet}
      </Paged>
    {:else if materials.hasAssignment && materials.preview}
      <p class="muted small"><Prose text={t("materials.how")} /></p>
    {/if}
    {#if !materials.isEmpty}
      {#each materials.preview?.notes.slice(0, 3) ?? [] as note (note)}<p class="muted small">
          <Prose text={note.message} />
        </p>{/each}
    {/if}

    <div class="row">
      {#each KINDS as kind (kind)}
        {const name = $derived(kind === "assignment" ? null : materials.files[kind])}
        {#if name && kind !== "assignment"}
          <button
            type="button"
            class="button small"
            title={t("materials.remove", { name })}
            onclick={() => change("detach", kind)}
          >
            <span class="clip">{t(`materials.has.${kind}`, { name })}</span><X size={14} /><span class="unseen">
              {t("materials.remove", { name })}
            </span>
          </button>
        {:else if kind !== "assignment" || !materials.files.document}
          <button type="button" class="button quiet small" onclick={() => change("attach", kind)}>
            <Paperclip size={14} />{t(`materials.add.${kind}`)}
          </button>
        {/if}
      {/each}
      <button class={["button push", { primary: !materials.isEmpty }]}>{t("materials.check")}</button>
    </div>
  </form>
</details>

<style>
  details {
    position: relative;
    flex: none;
  }
  summary {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 11px 16px;
    border-radius: var(--radius);
    list-style: none;
    outline-offset: -2px;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  [open] :global(.chevron) {
    transform: rotate(180deg);
  }
  strong {
    flex: none;
    font-weight: 600;
  }
  form {
    padding: 0 16px 14px;
  }
  .document {
    display: flex;
    align-items: center;
    gap: 8px;
    padding-block: 6px;
  }
  .document button {
    flex: none;
  }
  .show {
    justify-self: start;
  }
  li {
    display: flex;
    align-items: baseline;
    gap: 8px;
  }
  .row {
    gap: 4px;
  }
</style>
