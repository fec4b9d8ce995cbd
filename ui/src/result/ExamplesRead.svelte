<!-- @component How much of the assignment was read. Each part leads to its place in the marked assignment. -->
<script lang="ts">
  import type { AssignmentReport } from "../bridge/types";
  import Paged from "../parts/Paged.svelte";
  import type { Program } from "../state/program.svelte";
  import { t } from "../wording";

  const { program, read }: { program: Program; read: AssignmentReport } = $props();
</script>

<div class="stack tight read">
  <p class="muted">
    <button onclick={() => program.showAssignment()}>{t("result.read", { count: read.examples })}</button>
    {#if read.checked < read.examples}{t("result.read_some", { count: read.checked })}{/if}
  </p>
  <Paged items={read.unread} first={3} size={10}>
    {#snippet children(unread)}
      {#each unread as each (each)}
        <button class="unread small" onclick={() => program.showAssignment(each.quote)}>
          <span class="muted">{t("result.unread")}</span><span class="clip">{each.quote}</span>
        </button>
      {/each}
    {/snippet}
  </Paged>
</div>

<style>
  .read {
    padding-inline: 2px;
  }
  button {
    color: var(--accent);
    font-weight: 550;
    text-align: start;
  }
  p button:hover,
  .unread:hover .clip {
    text-decoration: underline;
  }
  .unread {
    display: flex;
    gap: 6px;
    font-weight: inherit;
    white-space: nowrap;
  }
</style>
