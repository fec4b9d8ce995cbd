<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import FileText from "@lucide/svelte/icons/file-text";
  import NotebookText from "@lucide/svelte/icons/notebook-text";
  import Paperclip from "@lucide/svelte/icons/paperclip";
  import X from "@lucide/svelte/icons/x";

  import type { Slot } from "../bridge/types";
  import { submitOnControlEnter, VERBATIM } from "../parts/focus";
  import Paged from "../parts/Paged.svelte";
  import ProblemText from "../parts/ProblemText.svelte";
  import Prose from "../parts/Prose.svelte";
  import type { Brief } from "../state/brief.svelte";
  import { documentIn } from "../text/clipboard";
  import { t } from "../wording";

  const { brief, oncheck, onshow }: { brief: Brief; oncheck: () => void; onshow: () => void } = $props();
  const SLOTS = ["assignment", "tests", "reference", "data"] as const;
  const found = $derived(
    brief.preview?.cases.filter(({ source }) => source.origin === "assignment" || source.origin === "given_test") ?? [],
  );
  const summary = $derived.by(() => {
    if (brief.isEmpty) return t("brief.optional");
    if (found.length > 0) return t("brief.found", { count: found.length });
    const { tests, reference } = brief.files;
    if (tests) return t("brief.has.tests", { name: tests });
    if (reference) return t("brief.has.reference", { name: reference });
    return brief.preview ? t("brief.none_found") : "";
  });

  async function change(how: "attach" | "detach", slot: Slot): Promise<void> {
    if (await brief.change(how, slot)) oncheck();
  }

  async function onpaste(event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }): Promise<void> {
    const { clipboardData: data, currentTarget: box } = event;
    const kept = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
    const pasted = data && !kept.trim() && documentIn(data.getData("text/plain"), data.getData("text/html"));
    if (!pasted) return;
    event.preventDefault();
    if (!(await brief.paste(pasted))) return;
    onshow();
    oncheck();
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (found.length > 0) brief.open = false;
    oncheck();
  }
</script>

<details class="card brief" bind:open={() => brief.open, (open) => (brief.open = open)}>
  <summary>
    <NotebookText size={17} color="var(--accent)" />
    <strong>{t("brief.title")}</strong>
    <span class="muted small clip">{summary}</span>
    <ChevronDown size={17} class="push chevron" color="var(--muted)" />
  </summary>
  <form class="stack" {onsubmit}>
    {#if brief.files.document}
      {const name = $derived(brief.files.document)}
      <div class="callout tone-plain document">
        <FileText size={16} color="var(--muted)" /><span class="clip">{name}</span>
        <button type="button" class="button quiet small push" onclick={() => change("attach", "assignment")}>
          {t("brief.replace")}
        </button>
        <button
          type="button"
          class="button quiet small"
          aria-label={t("brief.remove", { name })}
          onclick={() => change("detach", "assignment")}
        >
          <X size={14} />
        </button>
      </div>
    {:else}
      <textarea
        class="field mono"
        rows={brief.assignment ? 6 : 3}
        aria-label={t("brief.label")}
        placeholder={t("brief.placeholder")}
        bind:value={() => brief.assignment, (text) => brief.type(text)}
        {onpaste}
        onkeydown={submitOnControlEnter}
        {...VERBATIM}></textarea>
    {/if}
    {#if brief.hasAssignment}
      <button type="button" class="button small show" onclick={onshow}>{t("brief.show")}</button>
    {/if}

    {#if brief.problem && !brief.isEmpty}
      <div class="callout tone-ask"><ProblemText problem={brief.problem} /></div>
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
    {:else if brief.hasAssignment && brief.preview}
      <p class="muted small"><Prose text={t("brief.how")} /></p>
    {/if}
    {#if !brief.isEmpty}
      {#each brief.preview?.notes.slice(0, 3) ?? [] as note (note)}<p class="muted small">
          <Prose text={note.message} />
        </p>{/each}
    {/if}

    <div class="row">
      {#each SLOTS as slot (slot)}
        {const name = $derived(slot === "assignment" ? null : brief.files[slot])}
        {#if name && slot !== "assignment"}
          <button
            type="button"
            class="button small"
            title={t("brief.remove", { name })}
            onclick={() => change("detach", slot)}
          >
            <span class="clip">{t(`brief.has.${slot}`, { name })}</span><X size={14} /><span class="unseen">
              {t("brief.remove", { name })}
            </span>
          </button>
        {:else if slot !== "assignment" || !brief.files.document}
          <button type="button" class="button quiet small" onclick={() => change("attach", slot)}>
            <Paperclip size={14} />{t(`brief.add.${slot}`)}
          </button>
        {/if}
      {/each}
      <button class={["button push", { primary: !brief.isEmpty }]}>{t("brief.check")}</button>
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
