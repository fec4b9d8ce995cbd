<script lang="ts">
  import type { AppError } from "../bridge/types";
  import Hint from "./Hint.svelte";
  import Prose from "./Prose.svelte";

  const { error }: { error: AppError } = $props();
</script>

<div role="alert">
  <p class="message"><Prose text={error.message} /></p>
  <div class="small"><Hint text={error.hint} /></div>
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
