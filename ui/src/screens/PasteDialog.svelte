<script lang="ts">
  import { shell } from "../bridge/commands";
  import Dialog from "../parts/Dialog.svelte";
  import { submitOnControlEnter, VERBATIM } from "../parts/focus";
  import { app } from "../state/app.svelte";
  import { t } from "../wording";

  let text = $state("");

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    // A refusal shows on the page, which the dialog would cover.
    app.dialog = null;
    await app.open(() => shell.openPasted(text));
  }
</script>

<Dialog title={t("paste.title")}>
  <form class="stack" {onsubmit}>
    <textarea
      class="field mono"
      rows="12"
      aria-label={t("paste.label")}
      bind:value={text}
      onkeydown={submitOnControlEnter}
      {...VERBATIM}></textarea>
    <button class="button primary push" disabled={!text.trim()}>{t("paste.check")}</button>
  </form>
</Dialog>
