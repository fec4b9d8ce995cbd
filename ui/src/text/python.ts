// Syntax colours, the same in the code view and in diffs.
import { pythonLanguage } from "@codemirror/lang-python";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";

import { linesOf, type Piece } from "./diff";

export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.operatorKeyword, tags.modifier], class: "syntax-keyword" },
  { tag: tags.string, class: "syntax-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "syntax-number" },
  { tag: tags.comment, class: "syntax-comment" },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.definition(tags.variableName)),
      tags.definition(tags.className),
    ],
    class: "syntax-name",
  },
]);

export function coloured(text: string): Piece[][] {
  const lines: Piece[][] = [[]];
  const add = (text: string, style: string): unknown => lines.at(-1)?.push({ text, style });
  highlightCode(text, pythonLanguage.parser.parse(text), highlighter, add, () => lines.push([]));
  return lines.slice(0, linesOf(text).length);
}
