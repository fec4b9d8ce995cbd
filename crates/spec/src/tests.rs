//! Text in, first readings out. What takes a run to settle is tested in `tests/programs`.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::bind::search::{Outcome, Search};
use proptest::test_runner::RngSeed;
use testpilot_python::{Index, Module};

use crate::bind::{Binding, Program, Reading, Replayed, commented_calls, top_level_asserts};
use crate::case::CaseBody;
use crate::corrections::Correction;
use crate::example::Confidence;
use crate::import;
use crate::spec::Spec;
use crate::terms::forbidden_names;

const FUNCTION: &str = "def f(n, k=0):\n    return n\n";
const SCRIPT: &str = "n = int(input('Number: '))\nprint(n)\n";
const TWO_LINES: &str = "a = input()\nb = input()\nprint(a + b)\n";

fn spec(assignment: &str) -> Spec {
    Spec::of_assignment(import::from_text(assignment).unwrap()).unwrap()
}

fn bind(program: &str, spec: &Spec) -> Vec<Binding> {
    let (module, local_files) = (Module::new(program), BTreeMap::new());
    let index = Index::new(&module);
    Program::new(&index, "lab.py", &local_files).bind(spec, &spec.examples.iter().collect::<Vec<_>>())
}

fn shown(reading: &Reading) -> String {
    match &reading.body {
        CaseBody::Script(sample) => {
            let start = sample.start.arguments.iter().chain(&sample.start.driver).map(|it| format!("<{}> ", it.trim()));
            format!("{}{:?} {:?}", start.collect::<String>(), sample.stdin, sample.output)
        }
        CaseBody::Call { setup, call, expect } => {
            format!("{} {}", setup.iter().chain([call]).cloned().collect::<Vec<_>>().join("; "), expect.shown())
        }
        CaseBody::UserTest { .. } => unreachable!("an example is never a given test"),
    }
}

fn cases(program: &str, assignment: &str) -> Vec<String> {
    bind(program, &spec(assignment)).iter().filter_map(|binding| binding.readings.first()).map(shown).collect()
}

#[test]
fn rows_of_values_and_bare_comments_are_read() {
    assert_eq!(
        cases(FUNCTION, "n k Expected result\n[1, 2] True 'a b'\n[] False ''"),
        ["f([1, 2], True) 'a b'", "f([], False) ''"]
    );
    assert_eq!(cases(FUNCTION, "```\nf(3)  # ***\n```"), ["f(3) '***'"]);
}

#[test]
fn a_call_may_be_typed_on_a_chinese_keyboard() {
    for text in ["f（[1，2]，3） 返回 [3，4]", "例如f([1，2],3)返回【3，4】。", "`f（［1，2］，3）` → [3,4]"]
    {
        assert_eq!(cases(FUNCTION, text), ["f([1,2],3) [3,4]"], "{text}");
    }
    assert_eq!(cases(FUNCTION, "f(1) 返回 2，f（“好，（a）”） 返回 “是：b”"), ["f(1) 2", "f(\"好，（a）\") \"是：b\""]);
    assert_eq!(spec("f（3） 返回 一个很大的数").unread.len(), 1);
    assert_eq!(cases(SCRIPT, "输入：\n3\n输出：\nmax（3，4）= 4"), [r#""3\n" "max（3，4）= 4""#]);
    assert!(spec("用 Python（3.10）写一个程序，f（n）返回 n 的平方。").examples.is_empty());
}

#[test]
fn a_table_with_no_rules_may_wrap_its_calls() {
    let table = "```\nf([1, 2,\t[9]\n3], 4)\nf([5])\t[6]\n```";
    assert_eq!(cases(FUNCTION, table), ["f([1, 2, 3], 4) [9]", "f([5]) [6]"]);
}

#[test]
fn a_call_is_read_however_it_is_written() {
    for text in [
        ">>> f(3)\n6",
        ">>> f(3) == 6",
        "```\n>>> f(3)\n6\n>\n```",
        ">>> f(3) => 6",
        ">>> f(3)  # 6",
        "f(3) == 6",
        "f(3) = 2 + 4 = 6",
        "* f(3) ==> 6  # twice",
        "f(3) -> 6.",
        "f(3) ➞ 6",
        "f(3)\n6",
        "f(3)    6",
        "```\nprint(f(3))  # 6\n```",
        "```\nprint(f(3))\n# Output: 6\n```",
        "```\nprint(f(3) == 6)  # True\n```",
        "assert f(3) == 6",
        "self.assertEqual(f(3), 6)",
        "For example, `f(3)` returns `6`, and so on.",
        "f(3) should return 6 because it doubles",
        "Here f(3) must also return the number 6.",
        "例如f(3)返回6。",
        "Input: 3\nOutput: 6",
        "Input: 3, Output: 6",
        "Input: n = 3\nOutput: 6 # doubled",
        "For n = 3 the output should be 6.",
        "Examples:\n\n3 --> 6",
        "In [1]: f(3)\nOut[1]: 6",
        "Arguments: 3\nReturns: 6",
        "Given 3, return 6.",
        "Given n = 3, it should return 6, because it is found as follows:\n\n    twice three",
        "For n = 3, the output should be\nf(n) = 6;",
        "For instance, 3 doubled makes 6.",
        "```\nresult = f(3)\n# result == 6\n```",
        "f(3) returns 6, not 6.5.",
        "For example, if we start from 3, the return value should be 6.",
        "Examples:\nFor n = 3 the result is 6",
        "| n | Result |\n|---|---|\n| 3 | 6 |",
        "| Call | Returns |\n|---|---|\n| `f(3)` | `6` |",
        "Test\tExpected\nf(3)\t6",
        "<table><tr><th>Input</th><th>Output</th></tr><tr><td>3</td><td>6</td></tr></table>",
    ] {
        assert_eq!(cases(FUNCTION, text), ["f(3) 6"], "{text}");
    }
}

#[test]
fn a_sentence_may_hold_several_examples() {
    for text in [
        "f(1) = f(2) = 0",
        "f(1) and f(2) both return 0.",
        "f(1) returns 0, and for 2 it returns 0.",
        "It should return 0 for 1 and 2.",
        "f(1) 返回 0；传入2时返回0。",
    ] {
        assert_eq!(cases(FUNCTION, text), ["f(1) 0", "f(2) 0"], "{text}");
    }
}

#[test]
fn what_may_be_a_bug_a_quiz_or_an_extra_blames_nothing() {
    for text in [
        "At present it does this:\n```\n>>> f(4)\n6\n```",
        ">>> a = f(1)\n>>> a.up()\n1\n... 9 calls more",
        "True or false?\n1. `f(3) == 9`",
        "# Task\n\nWrite f.\n\n## Optional\n\nf(4) returns 6",
    ] {
        let bindings = bind(FUNCTION, &spec(text));
        assert_eq!(
            bindings.iter().filter_map(|it| it.readings.first()).map(|it| it.is_guess).collect::<Vec<_>>(),
            [true],
            "{text}"
        );
    }
}

#[test]
fn results_of_every_kind() {
    for (text, case) in [
        ("f(1) => true", "f(1) True"),
        ("f(1) -> 1, 'a'", "f(1) (1, 'a')"),
        ("f(1) returns the list [1,\n 2].", "f(1) [1,\n 2]"),
        ("f(-1) raises a ValueError", "f(-1) raises ValueError"),
        (">>> f(-1)\nTraceback (most recent call last):\n  ...\nKeyError: 1", "f(-1) raises KeyError"),
        ("f(1) prints “hi”", "f(1) hi"),
        ("f(\"a\u{200b}\") returns −1", "f(\"a\") -1"),
        ("Input: n[] = [1, 2]\nOutput: 3", "f([1, 2]) 3"),
        ("* n:  [1]\n  k: 'a'\n  result: 3", "f([1], 'a') 3"),
        ("If a list named a holds [1, 2], then f(a) should return 3.", "f([1, 2]) 3"),
        ("Input: k = 2, n = [1]\nOutput: 3", "f([1], 2) 3"),
        ("xs = [1]\nys = [2]\nxs.append(4)\nf(xs) returns 2", "xs = [1]; xs.append(4); f(xs) 2"),
    ] {
        assert_eq!(cases(FUNCTION, text), [case], "{text}");
    }
}

#[test]
fn what_is_not_an_example_is_not_taken_for_one() {
    for text in [
        "f(n) = f(n - 1) + 2",
        "2 * f(3) == 12",
        "currently f(3) returns 5",
        "f(3) returns 5 if k is odd",
        "f(3) returns 1,000",
        "The starter f(n) has a bug: currently f(3) returns 5.",
        "常见错误：漏了一步，导致 f(3) 返回 5。",
        "If n is less than 0, return -1.",
        "Arguments: the number\nReturns: twice that",
        "So $f(3) = 18$.",
        "Currently f(123456789) returns 5",
        "f(3) should not return 9",
        ">>> f(3)\n<Thing object at 0x7f3a1c2b90>",
        ">>> len('abc')\n3",
        ">>> def g(a):\n...     return a\n>>> g(1)\n1",
        "Input: a number\nOutput: the number doubled",
        "## Input\n\nThe first line contains an integer.\n\n## Output\n\nPrint the answer.",
    ] {
        assert_eq!(cases(FUNCTION, text), [""; 0], "{text}");
    }
}

#[test]
fn a_definition_or_the_form_of_an_output_is_neither_read_nor_pointed_at() {
    for text in [
        "1. `f(n)` returns the product of the primes that divide n (1 for n = 1).",
        "Read words until the user types `end`. It then prints exactly these two lines:\n\n    \
         Words: <how many there were>\n    Longest: <the longest word>\n",
    ] {
        let spec = spec(text);
        assert_eq!((spec.examples.len(), spec.unread.len()), (0, 0), "{text}");
    }
}

#[test]
fn what_cannot_be_read_is_pointed_at() {
    for text in ["Task\nf(3) == [6, 7", "Task\nf(3) returns twice as much as before, or so", "Task\n>>> return f(1)\n1"]
    {
        let spec = spec(text);
        assert_eq!(
            spec.unread.iter().map(|span| spec.document.number_at(span.start)).collect::<Vec<_>>(),
            [Some(2)],
            "{text}"
        );
    }
}

#[test]
fn sessions_and_asserts_keep_the_steps_that_they_need() {
    let session = ">>> a = [f(1)]\n>>> b = 7\n>>> a.append(2)\n>>> a\n[1, 2]";
    assert_eq!(cases(FUNCTION, session), ["a = [f(1)]; a.append(2); a [1, 2]"]);
    for (rest, wanted) in [
        ("a = 2\nb = 9\nassert f(a) == 4\n", &["a = 2; f(a) 4"][..]),
        ("a = int(input())\nassert f(a) == 4\n", &[]),
        ("a = 2\nprint(f(a) == 4)  # True\nprint(f(a) == 5)  # False\n", &["a = 2; f(a) 4"]),
    ] {
        let (module, local_files) = (Module::new(format!("{FUNCTION}{rest}")), BTreeMap::new());
        let index = Index::new(&module);
        let asserts = top_level_asserts(&Program::new(&index, "lab.py", &local_files), &index).unwrap();
        assert_eq!(asserts.iter().map(|it| shown(&it.reading)).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn a_programs_own_call_may_have_its_result_in_a_comment() {
    let program = format!("{FUNCTION}print(f(2))  # should be 4\nprint(f(3))  # try another\nprint(f(4))\n");
    let module = Module::new(program.as_str());
    let spec = commented_calls(&Index::new(&module)).unwrap();
    let readings: Vec<_> = bind(&program, &spec)
        .iter()
        .filter_map(|it| it.readings.first())
        .filter(|it| !it.is_guess)
        .map(shown)
        .collect();
    assert_eq!(readings, ["f(2) 4"]);
}

#[test]
fn a_sample_run_is_read_however_it_is_laid_out() {
    for text in [
        "Input:\n4\nOutput:\n8",
        "Input\nThe first line contains an integer.\nOutput\nPrint the double.\n\nSample Input 1\n4\n\nSample Output 1\n8\n",
        "### Sample input\n\n```\n4\n```\n\n### Sample output\n\n```text\n8\n```\nGood luck.",
        "```\nSample Input :\n4\n```\n\n```\nSample Output :\n8\n```",
        "Ex: If the input is:\n\n4\nthe output is:\n\n8\nNote: it doubles.",
        "Suppose that this input is supplied to the program:\n4\nThen it should print:\n8",
        "Type `4` and press Enter. Your program should output:\n\n```\n8\n```",
        "Type `4` and press Enter. Your program should output `8`.",
        "输入样例：\n4\n输出样例：\n8\n说明/提示\n无",
        "输入样例:\n在这里给出一组输入。例如：\n\n4\n输出样例:\n在这里给出相应的输出。例如：\n\n8",
        "输入\n示例1：4\n\n输出\n示例1：8",
        "Example run:\n    Number: 4\n    8\n\nHand it in by Friday.",
        "Example run:\nNumber: 4 [Enter]\n8\nPage 1 of 2",
        "Number: 4\n8\n\nLearning To Program In Ten Days",
        "Example:\n```\n$ python lab.py\nPlease enter a value: 4\n8\n```",
        "<sample-output>\n\nValue: **4**\n8\n\n</sample-output>",
        "<p>A run:</p><pre>Give me something <b>4</b>\n8</pre>",
        "Input: 4\nOutput: Number: 8",
        "____________\nInput:\n4\n\nOutput:\n8   # twice four\n____________",
        "| Input | Expected output | Comments |\n|---|---|---|\n| `4` | 8 | Twice four. |",
        "Example:\n```\nNumber:\n> 4\n8\n```",
        "Example:\n```\n> 4\n8\n```",
        "## Input\n\nIt is given in the following format:\n\n> $N$\n\n## Output\n\nIf $N$ is odd, print Yes.\n\nSample Input\n4\nSample Output\n8",
        "```\n範例輸入1\u{3000}入力例1\n4\n範例輸出1\u{3000}出力例1\n8\n```",
        "Input:\n```\n4\n```\nIncorrect output:\n```\n7\n```\nCorrect output:\n```\n8\n```",
        "Example\nInputCopy\n4\nOutputCopy\n8",
        "$ printf '4\\n' | python3 lab.py\n8",
        "Input\nInput format:\nOne line with an integer on it.\nSample input:\n4\n\nOutput\nOutput format:\nPrint the integer on a line.\nSample output:\n8",
        "# Example input\n```\n4\n```\n# Example output\n4 x 2 = 8\n```\n8\n```",
        "Sample Input 1\tSample Output 1\n\n```\n4          8\n```",
        "Expected input:\n4\nExpected output:\n8",
        "Input\nCopy\n4\nOutput\nCopy\n8",
        "$ echo 4 | python lab.py\n8",
    ] {
        assert_eq!(cases(SCRIPT, text), [r#""4\n" "8""#], "{text}");
    }
}

#[test]
fn several_inputs_may_come_before_their_outputs() {
    let text = "Input 1:\n4\nInput 2:\n5\nOutput 1:\n8\nOutput 2:\n10";
    assert_eq!(cases(SCRIPT, text), [r#""4\n" "8""#, r#""5\n" "10""#]);
}

#[test]
fn a_table_in_plain_text_may_have_cells_of_several_lines() {
    let text = "Input\tResult\n4\t8\n5\n\t9";
    assert_eq!(cases(TWO_LINES, text), [r#""4\n5\n" "8\n9""#]);
    assert_eq!(cases(TWO_LINES, "Input\tResult\n4\n5\t9"), [r#""4\n5\n" "9""#]);
}

#[test]
fn a_prompt_needs_no_colon() {
    let program = "print('Enter a number.')\nprint(input())\n";
    assert_eq!(cases(program, "Ask in this format:\n```\nEnter a number.\n4\n8\n```"), [r#""4\n" "8""#]);
}

#[test]
fn named_values_are_typed_one_to_a_line() {
    assert_eq!(cases(TWO_LINES, "Input: a = 1, b = 'x y'\nOutput: 3"), [r#""1\nx y\n" "3""#]);
    let asking = "h = input('Height: ')\nw = input('Width: ')\nprint(h)\n";
    assert_eq!(cases(asking, "Input: width = 1, height = 2\nOutput: 3"), [r#""2\n1\n" "3""#]);
}

#[test]
fn a_shell_session_gives_arguments_files_and_a_second_file() {
    let script = "import sys\nprint(sys.argv)\n";
    assert_eq!(
        cases(script, "```\n$ python lab.py 3 \"a b\" --loud\nHI\n$ ls\nlab.py\n```"),
        [r#"<3> <a b> <--loud> "" "HI""#]
    );
    assert_eq!(cases(script, "```\n$ python lab.py 1\nA\n$ python other.py 2\nB\n```"), [r#"<1> "" "A""#]);
    let driven = "```\nme@box:~$ cat main.py\nfrom lab import f\nprint(f(1))\nme@box:~$ ./main.py\n2\n```";
    assert_eq!(cases(FUNCTION, driven), ["<from lab import f\nprint(f(1))> \"\" \"2\""]);
    let with_file = bind(script, &spec("```\n$ cat in.txt\n1 2\n$ python lab.py in.txt\n3\n```"));
    let CaseBody::Script(sample) = &with_file[0].readings[0].body else { panic!("it is a script") };
    assert_eq!(sample.files_in, [("in.txt".to_owned(), "1 2\n".to_owned())]);
}

#[test]
fn a_program_that_opens_its_argument_gets_the_input_in_a_file() {
    let script = "import sys\nprint(open(sys.argv[1]).read())\n";
    let bindings = bind(script, &spec("Sample input\n1 2\n\nSample output\n3"));
    let CaseBody::Script(sample) = &bindings[0].readings[0].body else { panic!("it is a script") };
    assert_eq!(sample.files_in, [(sample.start.arguments[0].clone(), "1 2\n".to_owned())]);
}

#[test]
fn the_usage_that_argparse_writes_is_pointed_at_and_not_compared() {
    let script = "import argparse\nargs = argparse.ArgumentParser().parse_args()\nprint(args)\n";
    let usage = &bind(script, &spec("```\n$ ./lab.py\nusage: lab.py [-h] x\n```"))[0];
    assert!(usage.is_unreadable && usage.readings.is_empty());
}

#[test]
fn driver_code_is_paired_with_what_it_prints() {
    for text in [
        "x = f(2)\nprint('Got', x)\n\nSample output\nGot 4",
        "```\nx = f(2)\nprint('Got', x)\n```\n\n\nThis should print `Got 4` (and no more).",
        "```python\nx = f(2)\nprint('Got', x)\n```\n\nThis prints:\n\n```\nGot 4\n```",
        "```python\nx = f(2)\nprint('Got', x)\n```\n\n```\nGot 4\n```",
    ] {
        assert_eq!(cases(FUNCTION, text), ["<x = f(2)\nprint('Got', x)> \"\" \"Got 4\""], "{text}");
    }
}

#[test]
fn driver_code_may_name_the_module_and_leave_out_the_print() {
    assert_eq!(
        cases(FUNCTION, "```\nshapes.f(2)\n```\nOutput:\n```\n  a\nb c\n```"),
        [r#"<print(f(2))> "" "  a\nb c""#]
    );
}

#[test]
fn driver_code_may_have_its_output_in_comments() {
    let code = "x = f(2)  # a remark\nprint('Got:', x)  # Got: 4";
    assert_eq!(cases(FUNCTION, &format!("```\n{code}\n```")), ["x = f(2); print('Got:', x) Got: 4"]);
}

#[test]
fn source_code_is_never_taken_for_output() {
    let announced = "The following code prints \"3\" as n is 3.\n\n```\nn = 3\nprint(f(n))\n```\n";
    assert_eq!(
        cases(FUNCTION, announced),
        [r#"<n = 3
print(f(n))> "" "3""#]
    );
    let starter = "Calling f(3) should return a number.\n\n```\ndef f(n):\n    return None\n```\n";
    assert!(cases(FUNCTION, starter).is_empty());
}

#[test]
fn a_name_is_respelt_in_the_set_up_too() {
    let read = cases("def add_one(n):\n    return n + 1\n", "```\nm = addOne(1)\nprint(m)  # 2\n```");
    assert_eq!(read, ["m = add_one(1); m 2"]);
}

#[test]
fn what_stands_under_several_prints_belongs_to_them_all() {
    let text = "    print(f(1))\n\n    print(f(2))\n\nprints:\n5\n6";
    assert_eq!(cases(FUNCTION, &text.replace("    ", "")), ["<print(f(1))\nprint(f(2))> \"\" \"5\\n6\""]);
}

#[test]
fn an_example_under_the_request_for_another_function_is_left_alone() {
    let text = "Define the f() function.\n\nExample: 1 -> 2\n\nDefine the g() function.\n\nExample: 3 -> 4";
    assert_eq!(cases(FUNCTION, text), ["f(1) 2"]);
}

#[test]
fn a_second_statement_opens_a_second_task() {
    let spec = spec("1【问题描述】加倍\n【样例输入】4\n【样例输出】8\n2【问题描述】减半\n【样例输入】4\n【样例输出】2");
    assert_eq!(spec.examples.iter().map(|it| it.task).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_judges_lists_become_its_nodes() {
    let program = "class Solution:\n    def flip(self, root: Optional[TreeNode]):\n        return root\n";
    assert_eq!(
        cases(program, "Input: root = [1,null,2]\nOutput: [1,2]"),
        ["as_lists(Solution().flip(binary_tree([1,None,2]))) [1,2]"]
    );
}

#[test]
fn a_transcript_is_split_by_what_the_program_asks() {
    let text = "Sample run:\nWidth? 3\nHeight? 4\nArea 12\n\nWidth? 5\nHeight? 6\nArea 30";
    let transcript = bind(TWO_LINES, &spec(text)).remove(0).transcript.unwrap();
    let mut run = |sample: &crate::case::ScriptRun| {
        let prompt = ["Width: ", "Tallness: "].get(sample.stdin.lines().count()).map(ToString::to_string);
        let printed = if prompt.is_none() { "Area 0\n" } else { "" }.to_owned();
        Ok::<_, ()>(Replayed { finished: prompt.is_none(), printed, prompt })
    };
    let readings = transcript.replay(&mut run).unwrap();
    assert_eq!(shown(&readings[0]), r#""3\n4\n5\n6\n" "Area 12\nArea 30""#);
    assert!(matches!(&readings[0].body, CaseBody::Script(sample) if sample.start.restarts == 1));
}

#[test]
fn a_line_that_may_be_output_is_never_dropped_for_sure() {
    let readings = bind(SCRIPT, &spec("Input:\n4\nOutput:\n8\n\nTotal: 12")).remove(0).readings;
    let ends: Vec<_> = readings.iter().map(|it| (shown(it), it.is_partial)).collect();
    assert_eq!(ends, [(r#""4\n" "8\n\nTotal: 12""#.to_owned(), false), (r#""4\n" "8""#.to_owned(), true)]);
}

#[test]
fn confidence_follows_the_layout() {
    for (text, confidence) in [
        ("Sample input\n```\n4\n```\nSample output\n```\n8\n```", Confidence::Explicit),
        ("Example run:\nNumber: 4\n8", Confidence::Inferred),
        ("If the user enters 4, it prints 8.", Confidence::Tentative),
        ("# Lesson\n\nf(1) returns 2", Confidence::Tentative),
    ] {
        assert_eq!(spec(text).examples.iter().map(|it| it.confidence).collect::<Vec<_>>(), [confidence], "{text}");
    }
}

#[test]
fn a_task_for_another_file_is_left_alone() {
    let text = "## Task 1: other.py\n\nInput: 1\nOutput: 2\n\n## Task 2: lab.py\n\nInput: 4\nOutput: 8";
    assert_eq!(cases(SCRIPT, text), [r#""4\n" "8""#]);
}

#[test]
fn a_correction_states_an_example_in_the_place_of_another() {
    let spec = spec("Input: 4\nOutput: 9\n\nSeven gives 14, as 7 doubles to 14.");
    let replace = Correction::Replace { id: spec.examples[0].id.clone(), input: "4".into(), output: "8".into() };
    let add = Correction::Add { input: "7".into(), output: "14".into() };
    assert!(replace.removes(&spec.examples[0]) && !add.removes(&spec.examples[0]));
    let [replaced, added] = [replace, add].map(|it| spec.example_of(&it).unwrap());
    assert_eq!((replaced.form.sides(), &replaced.span), (("4".into(), "8".into()), &spec.examples[0].span));
    assert_eq!(&spec.document.text[added.span], "7 doubles to 14");
}

#[test]
fn forbidden_names_are_found_in_either_word_order() {
    for text in [
        "You may not use sorted or max.",
        "Don't use sorted or max.",
        "sorted and max are not allowed.",
        "不能使用sorted和max。",
        "You may not use:\n\n- max\n- sorted\n",
        "Do not use:\n\n1. max\n\n2. sorted\n",
    ] {
        let names = forbidden_names(text);
        assert!(names.contains("sorted") && names.contains("max"), "{text}");
    }
    assert!(!forbidden_names("Do not use max. You may use sorted.").contains("sorted"));
}

const PIECES: &str = r#"(f\(|>>> |\.\.\. |Input:|Input|Sample Output|Output: |Example:|Example run:|For n = |If the user enters | returns | prints |\$ python lab\.py |\$ cat a\.txt|Type | -> |==|```|Number: |输出|输入：|<b>|</b>|<run>|</run>|\*\*|\||\t|---|# Task 1|## Step 2|Change it|!\[a\]\(a\)|> |Function|Sample Input 1| gives |”|25|"ab"|`x`|Number：|n = 7|\[1\]|\n|\n\n|    |[()\[\]'",.#1é“`?]){0,24}"#;

const CODE_LINES: &[&str] = &[
    "xs = [f(1),\n      2]",
    "名 = f(2)  # 4",
    "ys = xs; del ys[0]",
    "text = \"\"\"甲\n乙\"\"\"",
    "for x in xs:",
    "    xs.append(f(x))  # 1",
    "try:",
    "except ValueError:",
    "@f",
    "def g(x):",
    "    return x",
    "with pytest.raises(ValueError):",
    "print(\"乙\" in xs)  # 结果为 True",
    "print(f\"Got {f(xs[0])}\")  # 4",
    "print(*xs)",
    "# 2, 4",
    "xs  # [2]",
    "assert (f(1) <\n  f(2)), 'no'",
    "assert xs == [2]",
    "f(g)  # about 1.5",
    "f(1) + 名  # 6",
];

const CHECKS: &[&str] = &[
    "rows = [(1, 2), (3,), [4, 'é'], n]",
    "for n, wanted in rows:\n    got = f(n)",
    "for n, wanted in []:",
    "    assert got == wanted",
    "    if f(*n) == wanted:",
    "if f(1) != 2:\n    print('Test failed')",
    "else:\n    print('Test failed')",
    "try:\n    f(0)\n    assert False\nexcept ValueError:\n    pass",
    "try:",
    "def check(label, got, wanted):\n    print(got == wanted)",
    "check('a', f(1), 1)",
    "check(f(1))",
    "print('Expected 1, got', f(1))",
    "print('é', f(\n1), 'expected 1')  # 1",
    "print()  # 1",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn full_width_signs_give_the_same_example(numbers: (u8, u8, u8), widths: [bool; 5], after in "[（）“”，【好f( ]{0,8}") {
        let sign = |at: usize| if widths[at] { ['（', '【', '，', '】', '）'][at] } else { ['(', '[', ',', ']', ')'][at] };
        let (first, second, result) = numbers;
        let text = format!("f{}{}{first}{}{second}{}{} 返回 {result}。{after}", sign(0), sign(1), sign(2), sign(3), sign(4));
        prop_assert_eq!(cases(FUNCTION, &text), [format!("f([{first},{second}]) {result}")]);
    }

    #[test]
    fn whatever_a_program_gives_a_match_stands_in_the_text(
        text in PIECES,
        program in prop::sample::select(vec![FUNCTION, SCRIPT, TWO_LINES, "print([1])"]),
        (skipped, length, lines_read) in (0..12usize, 1..4usize, 0..3usize),
    ) {
        let (spec, module, files) = (spec(&text), Module::new(program), Default::default());
        let index = Index::new(&module);
        let program = Program::new(&index, "lab.py", &files);
        let search = Search::new(&program, &spec, true, &["f"]);
        // A part of the text itself is the likeliest to match somewhere.
        let words: Vec<_> = spec.document.text.split_inclusive([' ', '\n']).skip(skipped).take(length).collect();
        let outcome = |at: usize| match search.trials[at].function {
            Some(_) if lines_read > 0 => (at, Outcome::Returned(words.concat())),
            _ => (at, Outcome::Printed { output: words.concat(), lines_read }),
        };
        let found = search.finish(&(0..search.trials.len()).map(outcome).collect::<Vec<_>>(), &[]);
        for span in found.examples.iter().map(|it| &it.0).chain(found.unexplained.iter().map(|it| &it.0)) {
            prop_assert!(spec.document.text.get(span.clone()).is_some());
        }
    }

    #[test]
    fn any_text_gives_examples_that_stand_in_it(text in PIECES, program in prop::sample::select(vec![FUNCTION, SCRIPT, TWO_LINES])) {
        let spec = spec(&text);
        for span in spec.examples.iter().map(|it| &it.span).chain(&spec.unread) {
            prop_assert!(spec.document.text.get(span.clone()).is_some());
        }
        for transcript in bind(program, &spec).into_iter().filter_map(|it| it.transcript) {
            let mut ask = |_: &_| Ok::<_, ()>(Replayed { prompt: Some("Number: ".into()), ..Replayed::default() });
            prop_assert!(transcript.replay(&mut ask).is_ok());
        }
    }

    #[test]
    fn the_steps_before_any_call_are_python(lines in prop::collection::vec(prop::sample::select(CODE_LINES), 0..12)) {
        for binding in bind(FUNCTION, &spec(&format!("```\n{}\n```", lines.join("\n")))) {
            for reading in binding.readings {
                let CaseBody::Call { setup, call, .. } = reading.body else { continue };
                prop_assert!(setup.iter().chain([&call]).all(|code| testpilot_python::is_step(code)), "{setup:?} {call}");
            }
        }
    }

    #[test]
    fn any_checks_in_a_file_stand_on_its_lines(statements in prop::collection::vec(prop::sample::select(CHECKS), 0..8)) {
        let (module, files) = (Module::new(format!("{FUNCTION}{}\n", statements.join("\n"))), Default::default());
        let index = Index::new(&module);
        for asserted in top_level_asserts(&Program::new(&index, "lab.py", &files), &index).unwrap() {
            prop_assert!(module.line(asserted.line).contains(&asserted.quote));
        }
        prop_assert!(commented_calls(&index).is_ok());
    }

    #[test]
    fn line_endings_and_invisible_characters_change_nothing(text in PIECES) {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("Input", "In\u{200b}put"));
        prop_assert_eq!(spec(&saved).examples, spec(&text).examples);
    }
}
