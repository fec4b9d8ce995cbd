<!-- @component What the program did on invented inputs. It is no evidence until the user confirms or corrects it. -->
<script lang="ts">
  import type { Recorded } from "../bridge/types";
  import AnswerForm from "../parts/AnswerForm.svelte";
  import Paged from "../parts/Paged.svelte";
  import type { Program } from "../state/program.svelte";
  import { asTyped, printedBy } from "../text/replies";
  import { t } from "../wording";

  const { program }: { program: Program } = $props();
  const report = $derived(program.fix?.run.report);
  let correcting = $state.raw<Recorded | null>(null);
</script>

{#if report && report.recorded.length > 0}
  <section class="stack recorded">
    <h2>{t("recorded.title")}</h2>
    <p class="muted small">{t(report.changes.length > 0 ? "recorded.about_with_fix" : "recorded.about")}</p>
    <Paged items={report.recorded} first={8} size={30}>
      {#snippet children(shown)}
        <ul>
          {#each shown as each (each)}
            <li class="stack tight">
              <div class="row">
                <p>
                  <code class="title">{each.title}</code>
                  <span class="muted">{t(each.reply.should === "print" ? "recorded.prints" : "recorded.gives")}</span>
                  <code class="result">{each.result || t("card.nothing")}</code>
                </p>
                <button
                  class="button small"
                  aria-label={t("recorded.confirm_label", { title: each.title })}
                  onclick={() => program.answer({ ...each.subject, ...each.reply })}
                >
                  {t("recorded.confirm")}
                </button>
                <button
                  class="button quiet small"
                  aria-label={t("recorded.correct_label", { title: each.title })}
                  aria-expanded={correcting === each}
                  onclick={() => (correcting = correcting === each ? null : each)}
                >
                  {t("recorded.correct")}
                </button>
              </div>
              {#if correcting === each}
                <AnswerForm
                  {program}
                  subject={each.subject}
                  label={t("question.typed")}
                  action={t("question.send")}
                  initial={asTyped(each.subject, each.reply)}
                  shown={printedBy(each.reply)}
                />
              {/if}
            </li>
          {/each}
        </ul>
      {/snippet}
    </Paged>
  </section>
{/if}

<style>
  section {
    --gap: 6px;
    padding: 16px 16px 0;
  }
  li {
    padding-block: 6px;
    border-bottom: 1px solid var(--line);
  }
  li p {
    flex: 1 1 160px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .title {
    font-weight: 600;
  }
  .result {
    white-space: pre-wrap;
  }
</style>
