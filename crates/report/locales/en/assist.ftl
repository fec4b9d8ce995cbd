### A model's part in a run. `$target` is a function's name, or "the program".

asking-the-model = Asking the model for { $wanted }
wanted-cases = cases for { $target }
wanted-solution = solution { $number } of { $target }
wanted-purpose = the purpose of { $target }
wanted-patch = a patch to { $target }
note-model-not-asked = The model was not asked for { $wanted }: { $why }. { $hint }

question-purpose = Is this what { $target } is meant to do? A model read it as: { $sentence }
note-purpose-assumed = The purpose of { $target } was assumed from its code, by a model: { $sentence }
note-too-few-confirmed = Too few of the model's cases for { $target } were confirmed to show that it is right.
model-test-corrected = The test was wrong; your code is right for this input. A model expected { $wrong } from { $input }, but two solutions written from the specification alone give { $right }, as your code does. The test has been corrected.
property-claimed = A model says of { $target } that { $condition }.
note-property-held = That held on all { $count } inputs that gave a result.
note-property-broken = The smallest input that I found against that is { $call }.
property-unconfirmed = Nothing confirms what the model says.

in-the-models-words = In the model's words: { $mistake }
support-model = A model wrote this repair. It passes every case that reaches it, and adds no crash on { $count } similar inputs.
note-no-patch-accepted = No patch from the model for { $target } was accepted. The last was refused because { $reason }.

## Why a patch is refused before any run. Each follows "because", and goes back to the model in English.

refusal-lines-not-shown = its edits overlap, or name lines that were not shown
refusal-control-characters = it has control characters
refusal-forbidden-name = it brings in `{ $name }`, which is not allowed here
refusal-changes-nothing = it changes nothing
refusal-changes-signature = it adds, removes or changes a signature
refusal-changes-docstring = it changes a docstring
refusal-changes-test = it changes a test
refusal-placeholder = it leaves a placeholder
refusal-changes-comment = it adds, removes or changes a comment
refusal-drops-code = it drops code
refusal-rewrites = it rewrites the code instead of repairing it
refusal-special-cases = it treats the tests' values as special cases
