import type { Reply, Subject } from "../bridge/types";

export function valueOf(reply: Reply): string {
  if (reply.should === "return" || reply.should === "change") return reply.value;
  if (reply.should === "raise") return reply.exception;
  if (reply.should === "mean") return reply.sentence;
  return reply.should === "print" ? reply.output : "";
}

/** The reply as a user would type it after "It should be…". */
export function asTyped(subject: Subject, reply: Reply): string {
  if (reply.should === "raise") return `raises ${reply.exception}`;
  if (reply.should === "change") return `becomes ${reply.value}`;
  return reply.should === "print" && subject.about === "call" ? `prints ${reply.output}` : valueOf(reply);
}

export function printedBy(reply: Reply | null | undefined): string | null {
  return reply?.should === "print" ? reply.output : null;
}

/** A call, or the lines that are typed. */
export function titleOf(subject: Subject): string {
  if (subject.about === "call") return subject.call;
  return subject.about === "script" ? subject.stdin.trimEnd().replaceAll("\n", " ⏎ ") : "";
}
