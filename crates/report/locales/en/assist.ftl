### A model's part in a run. `$target` is a function's name, or "the program".

asking-the-model = Asking the model for { $wanted }
wanted-cases = cases for { $target }
wanted-solution = solution { $number } of { $target }
wanted-purpose = the purpose of { $target }
wanted-patch = a patch to { $target }
wanted-results = the results of more inputs to { $target }
wanted-syntax-patch = a fix of the syntax error on line { $line }
note-model-not-asked = The model was not asked for { $wanted }: { $why }. { $hint }

question-purpose = Is this what { $target } is meant to do? A model read it as: { $sentence }
question-comment-is-the-task = Is this comment the assignment? If you say yes, it is sent to the model. “{ $comment }”
note-purpose-assumed = The purpose of { $target } was assumed from its code, by a model: { $sentence }
note-too-few-confirmed = Too few of the model's cases for { $target } were confirmed to show that it is right.
model-test-corrected = The test was wrong; your code is right for this input. A model expected { $wrong } from { $input }, but two solutions written from the specification alone give { $right }, as your code does. The test has been corrected.
property-claimed = A model says of { $target } that { $condition }.
note-property-held = That held on all { $count } inputs that gave a result.
note-property-broken = The smallest input that I found against that is { $call }.
property-unconfirmed = Nothing confirms what the model says.

in-the-models-words = In the model's words: { $mistake }
model-changed-line = A model changed line { $line }.
model-fixed-syntax = Python cannot read line { $line }.
model-wrote-a-body = The code at line { $line } was missing, so a model wrote it. This is not a repair of your work: check that your course allows it.
support-model = A model wrote this change.
support-compared = The repair passes { $cases }. It agrees with two solutions that a model wrote from the prose on { $agreeing } of { $count } inputs.
support-suggestion-from-model = This is only a suggestion, since a model can misread a sentence. Answer the question to confirm it.
if-model-is-right = If it read that rightly, this is the cause.
doubt-models-reading = That case is a model's reading of the quoted sentence.
doubt-solutions-disagree = But two solutions that a model wrote from the prose do not give that either, so the example may be mistyped.
question-models-reading = The task says: “{ $sentence }” So should { $input } { $wanted }?
input-program-typed = the program, with { $typed } typed,
input-with-file = { $input } and with { $text } in the file { $name },
should-give = give { $value }
should-print = print { $output }
should-raise = raise { $exception }
phrase-list = { $items }
note-no-patch-accepted = No patch from the model for { $target } was accepted. The last was refused because { $reason }.

## Why a patch is refused before any run. Each follows "because", and goes back to the model in English.

refusal-lines-not-shown = its edits overlap, or name lines that were not shown
refusal-control-characters = it has control characters
refusal-forbidden-name = it brings in `{ $name }`, which is not allowed here
refusal-changes-nothing = it changes nothing
refusal-changes-docstring = it changes a docstring
refusal-changes-test = it changes a test
refusal-placeholder = it leaves a placeholder
refusal-special-cases = it treats the tests' values as special cases
refusal-changes-signature = it removes a function, changes its parameters, or adds one that the specification does not name
refusal-rewrites = it has more than { $limit } new lines
refusal-writes-a-body = it writes a body that is missing, which is for the student to write
refusal-unexplained-number = it compares with { $number }, which the specification does not explain
refusal-several-files = it edits more than one file
refusal-changes-more-than-syntax = it changes more than the syntax
