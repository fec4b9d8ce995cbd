<!-- @component What a model is being asked, or the countdown of a wait for it. -->
<script lang="ts">
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import Sparkles from "@lucide/svelte/icons/sparkles";

  import type { Progress } from "../state/progress.svelte";
  import Prose from "./Prose.svelte";

  const { progress }: { progress: Progress } = $props();
</script>

{#if progress.model}
  {const waits = $derived(progress.model.seconds_left !== null)}
  <p class="activity callout tone-{waits ? 'ask' : 'accent'}" role={waits ? "timer" : "status"}>
    {#if waits}<Hourglass size={16} />{:else}<Sparkles size={16} />{/if}
    <span><Prose text={progress.model.message} /></span>
  </p>
{/if}

<style>
  p {
    display: flex;
    align-items: center;
    gap: 10px;
  }
</style>
