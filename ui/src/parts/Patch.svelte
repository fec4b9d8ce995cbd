<!-- @component A unified diff that is only shown. -->
<script lang="ts">
  import { patchLines } from "../text/diff";
  import { coloured } from "../text/python";
  import DiffLine from "./DiffLine.svelte";

  const { patch }: { patch: string } = $props();
  const lines = $derived(patchLines(patch, coloured));
</script>

<div>
  {#each lines as line (line)}<DiffLine {line} />{/each}
</div>

<style>
  div {
    overflow: hidden;
    border-radius: 8px;
  }
</style>
