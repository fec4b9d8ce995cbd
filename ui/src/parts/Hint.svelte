<!-- @component A next step. The engine words these as clauses for a terminal, so the first letter is shown as a capital. -->
<script lang="ts">
  import Prose from "./Prose.svelte";

  const { text }: { text: string } = $props();
  const startsWithCode = $derived(text.startsWith("`"));
</script>

<p class={["muted", { capitalised: !startsWithCode }]}><Prose {text} /></p>

<style>
  .capitalised:lang(en)::first-letter {
    text-transform: uppercase;
  }
</style>
