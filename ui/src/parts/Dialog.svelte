<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";

  import { app } from "../state/app.svelte";
  import { t } from "../wording";

  interface Props {
    title: string;
    onclose?: () => void;
    children: Snippet;
  }

  const { title, onclose = () => (app.dialog = null), children }: Props = $props();
  let dialog: HTMLDialogElement;

  $effect(() => dialog.showModal());
</script>

<dialog class="card" aria-labelledby="dialog-title" bind:this={dialog} {onclose}>
  <h2 id="dialog-title">{title}</h2>
  {@render children()}
  <button class="button quiet" aria-label={t("app.close")} onclick={() => dialog.close()}><X size={18} /></button>
</dialog>

<style>
  dialog {
    width: 580px;
    padding: 20px 24px;
    color: inherit;
    box-shadow: var(--shadow-high);
  }
  dialog::backdrop {
    background: rgb(10 14 25 / 45%);
  }
  h2 {
    margin-bottom: 12px;
    font-size: 18px;
  }
  button {
    position: absolute;
    inset-block-start: 16px;
    inset-inline-end: 16px;
  }
</style>
