<script lang="ts">
  import type { Problem } from "../bridge/types";
  import { sentence } from "../wording";
  import Prose from "./Prose.svelte";

  const { problem }: { problem: Problem } = $props();
</script>

<div role="alert">
  <p class="message"><Prose text={problem.message} /></p>
  <p class="muted small"><Prose text={sentence(problem.hint)} /></p>
</div>

<style>
  div {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .message {
    font-weight: 550;
  }
</style>
