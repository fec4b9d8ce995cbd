<script lang="ts">
  import type { Piece } from "../text/diff";

  const { pieces }: { pieces: Piece[] } = $props();
</script>

{#each pieces as { text, style, marked }, at (at)}{#if marked}<mark>{text}</mark>{:else}<span class={style}>
      {text}
    </span>{/if}{/each}

<style>
  mark {
    background: var(--tone-mark);
    color: var(--text);
    font-weight: 650;
  }
</style>
