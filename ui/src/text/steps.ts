// The state of a run at one step, from the changes that each step before it holds.
import type { LineStep, ScreenPart } from "../bridge/types";

export interface Call {
  name: string;
  line: number;
  variables: Map<string, string>;
}

export interface Moment {
  globals: Map<string, string>;
  /** The outermost first. */
  calls: Call[];
  screen: ScreenPart[];
}

function change(variables: Map<string, string>, changes: LineStep["locals"]): void {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) variables.delete(name);
    else variables.set(name, value);
  }
}

export function momentAt(steps: LineStep[], position: number): Moment {
  const moment: Moment = { globals: new Map(), calls: [], screen: [] };
  const { calls, screen } = moment;
  for (const step of steps.slice(0, position + 1)) {
    calls.splice(step.function === null ? step.depth : step.depth - 1);
    if (step.function !== null) calls.push({ name: step.function, line: step.line, variables: new Map() });
    const call = calls.at(-1);
    if (call) {
      call.line = step.line;
      change(call.variables, step.locals);
    }
    change(moment.globals, step.globals);
    for (const part of step.screen) {
      const last = screen.at(-1);
      if (last?.kind === part.kind) last.text += part.text;
      else screen.push({ ...part });
    }
  }
  return moment;
}
