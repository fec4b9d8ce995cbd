//! The search works expressions out on the host, to rule candidates out. It has to agree with the sandbox's Python.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Folder, seeded};

const ATOMS: &str =
    "0;1;2;-1;-7;10;2.5;-0.5;3.0;True;False;None;'';'a';' Ab c ';'12';'é';[];[3, 1, 2];['b', 'a'];(1, 2);{1};{'a': 1}";
const ONE_PART: &str = "-@;not @;abs(@);bool(@);chr(@);float(@);int(@);len(@);list(@);max(@);min(@);ord(@);round(@);sorted(@);str(@);\
    sum(@);tuple(@);len(set(@));list(range(@));list(reversed(@));list(enumerate(@));@[::-1];@.lower();@.upper();@.strip();@.split();\
    @.isalpha();@.isdigit();@.islower();@.isupper();@.isspace();@.isalnum();[x for x in @ if x]";
const TWO_PARTS: &str = "@ + $;@ - $;@ * $;@ / $;@ // $;@ % $;@ ** $;@ == $;@ != $;@ < $;@ >= $;@ in $;@ and $;@ or $;@[$];@[$:];@[:$];\
    max(@, $);min(@, $);round(@, $);list(zip(@, $));@.count($);@.find($);@.index($);@.get($);@.join($);@.split($);@.startswith($)";

fn expression() -> impl Strategy<Value = String> {
    let any_of = |all: &'static str| select(all.split(';').collect::<Vec<_>>());
    any_of(ATOMS).prop_map(|atom| format!("({atom})")).prop_recursive(2, 4, 2, move |part| {
        (prop_oneof![any_of(ONE_PART), any_of(TWO_PARTS)], part.clone(), part)
            .prop_map(|(form, first, second)| format!("({})", form.replace('@', &first).replace('$', &second)))
    })
}

#[test]
fn the_host_gives_what_python_gives_or_says_that_it_does_not_know() {
    let (mut runner, expression) = (TestRunner::new(seeded()), expression());
    let mut program = "import warnings\nwarnings.simplefilter('ignore')\n".to_owned();
    program += "def check(text, wanted):\n    try:\n        got = repr(eval(text))\n    except Exception:\n        got = None\n";
    program += "    if got != (wanted and repr(eval(wanted))):\n        print(text, 'gives', got, 'and not', wanted)\n";
    let mut known = 0;
    for _ in 0..6000 {
        let text = expression.new_tree(&mut runner).unwrap().current();
        if let Some(outcome) = testpilot_edits::evaluate_constant(&text) {
            let wanted = outcome.map_or("None".to_owned(), |value| serde_json::json!(value.to_string()).to_string());
            program += &format!("check({text:?}, {wanted})\n");
            known += 1;
        }
    }
    assert!(known > 1500, "{known}");
    let ran = Folder::with(&[("all.py", &program)]).run("exec all.py");
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str(), ran.code), ("", "", 0));
}
