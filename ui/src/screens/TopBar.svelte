<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import Lightbulb from "@lucide/svelte/icons/lightbulb";
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import Settings from "@lucide/svelte/icons/settings";
  import Square from "@lucide/svelte/icons/square";

  import logo from "../../../src-tauri/icons/icon.svg";
  import { app } from "../state/app.svelte";
  import { settings } from "../state/settings.svelte";
  import { t } from "../wording";

  const place = $derived(app.program ?? app.class?.view);
  const running = $derived(app.program ? app.program.phase.is === "running" : app.class?.running);
  const hints = $derived(settings.now.hint_mode);
</script>

<header>
  {#if place}
    <button class="button quiet" aria-label={t("app.back")} title={t("app.back")} onclick={() => app.back()}>
      <ArrowLeft size={18} />
    </button>
    <strong class="clip" title={place.name}>{place.name}</strong>
    <span class="folder clip muted small" title={place.folder}>{place.folder}</span>
    {#if app.program}
      <button class="button quiet" aria-pressed={hints} onclick={() => settings.change({ hint_mode: !hints })}>
        <Lightbulb size={16} /><span class="word">{t("hint.mode")}</span>
      </button>
    {/if}
    <button class="button run" onclick={() => (running ? app.current?.stop() : app.current?.run())}>
      {#if running}<Square size={13} fill="currentColor" />{:else}<RotateCw size={15} />{/if}
      <span class="word">{t(running ? "run.stop" : "run.again")}</span>
    </button>
  {:else}
    <img src={logo} alt="" width="30" height="30" />
    <strong>{t("app.name")}</strong>
    <span class="folder"></span>
  {/if}
  <button
    class="button quiet"
    aria-label={t("settings.title")}
    title={t("settings.title")}
    onclick={() => (app.dialog = "settings")}
  >
    <Settings size={18} />
  </button>
</header>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    height: 52px;
    padding-inline: 14px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  strong {
    font-size: 15px;
    font-weight: 620;
  }
  .folder {
    flex: 1;
  }
  button {
    flex: none;
  }
  .run {
    min-width: 116px;
  }
  .button[aria-pressed="true"] {
    background: var(--ask-soft);
    color: var(--ask);
  }
  @media (max-width: 560px) {
    .word {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
      white-space: nowrap;
    }
    .run {
      min-width: 0;
    }
    .folder {
      visibility: hidden;
    }
  }
</style>
