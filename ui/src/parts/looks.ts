// Each status, verdict and outcome has a shape as well as a colour.
import Bug from "@lucide/svelte/icons/bug";
import Check from "@lucide/svelte/icons/check";
import CircleCheck from "@lucide/svelte/icons/circle-check";
import CircleQuestionMark from "@lucide/svelte/icons/circle-question-mark";
import FlaskConical from "@lucide/svelte/icons/flask-conical";
import Minus from "@lucide/svelte/icons/minus";
import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
import Unplug from "@lucide/svelte/icons/unplug";
import Wrench from "@lucide/svelte/icons/wrench";
import X from "@lucide/svelte/icons/x";

import type { Outcome, Status, Verdict } from "../bridge/types";
import { t } from "../wording";

export interface Look {
  icon: typeof Check;
  tone: "good" | "bad" | "ask" | "test" | "accent" | "plain";
  label: string;
}

export const STATUS: Record<Status, Look> = {
  passed: { icon: CircleCheck, tone: "good", label: t("status.passed") },
  fixed: { icon: Wrench, tone: "accent", label: t("status.fixed") },
  unfixed: { icon: Bug, tone: "bad", label: t("status.unfixed") },
  unclear: { icon: CircleQuestionMark, tone: "ask", label: t("status.unclear") },
  error: { icon: TriangleAlert, tone: "plain", label: t("status.error") },
};

export const VERDICT: Record<Verdict, Look> = {
  code: { icon: Bug, tone: "bad", label: t("verdict.code") },
  test: { icon: FlaskConical, tone: "test", label: t("verdict.test") },
  unclear: { icon: CircleQuestionMark, tone: "ask", label: t("verdict.unclear") },
  environment: { icon: Unplug, tone: "plain", label: t("verdict.environment") },
};

export const OUTCOME: Record<Outcome, Look> = {
  passed: { icon: Check, tone: "good", label: t("outcome.passed") },
  failed: { icon: X, tone: "bad", label: t("outcome.failed") },
  skipped: { icon: Minus, tone: "plain", label: t("outcome.skipped") },
};
