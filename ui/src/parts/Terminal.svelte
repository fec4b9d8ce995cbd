<!-- @component A run as it stood on the screen. What follows it, such as a field to type in, is its children. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { ScreenPart } from "../bridge/types";

  const { screen, children }: { screen: ScreenPart[]; children?: Snippet } = $props();
</script>

<div class="terminal mono">
  {#each screen as { kind, text }, at (at)}<span class={kind}>{text}</span>{/each}{@render children?.()}
</div>
