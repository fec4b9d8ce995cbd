<!-- @component Asks what to run: one call, or the whole program with typed input. -->
<script lang="ts" module>
  import type { Subject } from "../bridge/types";
  import type { Materials } from "../state/materials.svelte";

  export class SubjectDraft {
    chosen = $state<"call" | "script" | null>(null);
    call = $state("");
    stdin = $state("");
    readonly materials: Materials;

    constructor(materials: Materials) {
      this.materials = materials;
    }

    get subject(): Subject & { about: "call" | "script" } {
      const about = this.chosen ?? (this.materials.preview?.is_script === false ? "call" : "script");
      return about === "call"
        ? { about, call: this.call.trim() }
        : { about, stdin: this.stdin.replace(/([^\n])$/, "$1\n") };
    }
  }
</script>

<script lang="ts">
  import { t } from "../wording";
  import { submitOnControlEnter, VERBATIM } from "./focus";
  import Segments from "./Segments.svelte";

  const { draft, asksForStdin = true }: { draft: SubjectDraft; asksForStdin?: boolean } = $props();
  const preview = $derived(draft.materials.preview);
  const example = $derived(t("subject.call_example", { name: preview?.functions[0] ?? "f" }));
</script>

{#if preview?.is_script && preview.functions.length > 0}
  <Segments
    label={t("subject.kind")}
    options={[
      ["script" as const, t("subject.the_script")],
      ["call" as const, t("subject.a_call")],
    ]}
    value={draft.subject.about}
    onchange={(about) => (draft.chosen = about)}
  />
{/if}
{#if draft.subject.about === "call"}
  <label class="stack tight">
    <span class="label">{t("subject.call")}</span>
    <input
      class="field mono"
      name="call"
      placeholder={example}
      bind:value={() => draft.call, (call) => (draft.call = call)}
      {...VERBATIM}
    />
  </label>
{:else if asksForStdin}
  <label class="stack tight">
    <span class="label">{t("subject.stdin")}</span>
    <textarea
      class="field mono"
      name="stdin"
      rows="3"
      bind:value={() => draft.stdin, (stdin) => (draft.stdin = stdin)}
      onkeydown={submitOnControlEnter}
      {...VERBATIM}></textarea>
  </label>
{/if}
