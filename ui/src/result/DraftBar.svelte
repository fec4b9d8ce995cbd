<!-- @component Says that a draft is being checked, and takes it away or discards it. -->
<script lang="ts">
  import type { DraftState } from "../bridge/types";
  import type { Program } from "../state/program.svelte";
  import { t } from "../wording";

  const { program, draft }: { program: Program; draft: DraftState } = $props();
  let isAsking = $state(false);
</script>

<div class="callout row small draft tone-{draft === 'current' ? 'accent' : 'ask'}">
  <p>{t(isAsking ? "draft.sure" : `draft.${draft}`, { name: program.name })}</p>
  {#if isAsking}
    <button class="button small" onclick={() => program.discardDraft()}>{t("draft.discard_now")}</button>
  {/if}
  <button class="button small" onclick={() => (isAsking = !isAsking)}>
    {t(isAsking ? "draft.keep" : "draft.discard")}
  </button>
</div>

<style>
  p {
    flex: 1 1 200px;
  }
</style>
