<!-- @component A message, with what it has in `backticks` shown as code. Nothing in it is ever read as markup. -->
<script lang="ts">
  const { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`]+)`/) as part, at (at)}{#if at % 2}<code>{part}</code>{:else}{part}{/if}{/each}

<style>
  code {
    display: inline-block;
    max-width: 100%;
    line-height: 1.3;
    padding: 0.08em 0.3em;
    border-radius: 5px;
    background: rgb(128 138 165 / 15%);
    font-size: 0.92em;
  }
</style>
