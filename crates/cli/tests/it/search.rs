use testpilot_report::Status;

use crate::support::Folder;

/// Two mistakes that hide each other, so the search is long enough to be shared between instances.
const TWO_MISTAKES: &str = "\
def longest_run(marks):
    best = 0
    run = 0
    for index in range(1, len(marks)):
        if marks[index] >= 50:
            run = run + 1
        else:
            run = 0
        if run > best:
            best = index
    return best

assert longest_run([60, 70, 80]) == 3
assert longest_run([60, 10, 70, 80, 90, 95, 20]) == 4
assert longest_run([10, 20, 30, 55]) == 1
assert longest_run([50, 51, 52, 53, 54, 0, 99]) == 5
assert longest_run([10, 55]) == 1
assert longest_run([]) == 0
";

#[test]
fn one_search_gives_the_same_report_on_any_number_of_threads() {
    let folder = Folder::with(&[("lab.py", TWO_MISTAKES)]);
    let [one, three, eight] = [1, 3, 8].map(|jobs| folder.run(&format!("run lab.py --json --jobs {jobs}")).report());
    assert_eq!(one.status, Status::Fixed);
    assert!(one.rounds.iter().any(|round| round.candidates > 200), "{:?}", one.rounds);
    assert_eq!(one, three);
    assert_eq!(one, eight);
}

#[test]
fn nothing_of_a_reference_solution_is_shown() {
    let folder = Folder::with(&[
        ("lab.py", "def area(width, height):\n    return width + height\n"),
        (
            "key.py",
            "def area(width, height):\n    hidden_name = width * height  # hidden remark\n    return hidden_name\n",
        ),
    ]);
    let ran = folder.run("run lab.py --reference key.py --json");
    assert_eq!(ran.report().status, Status::Fixed);
    assert!(!ran.stdout.contains("hidden") && !ran.stderr.contains("hidden"), "{}", ran.stdout);
}

#[test]
fn more_examples_never_lose_a_fix() {
    let program = "def total(n):\n    result = 1\n    for i in range(n):\n        result += i\n    return result\n";
    for count in [4, 40, 400] {
        let task: String = (2..2 + count).map(|n| format!("total({n}) returns {}\n", n * (n + 1) / 2)).collect();
        let folder = Folder::with(&[("lab.py", program), ("task.txt", &task)]);
        assert_eq!(folder.run("run lab.py --spec task.txt --json").report().status, Status::Fixed, "{count}");
    }
}

#[test]
fn a_long_script_is_fixed_where_its_output_first_goes_wrong() {
    let block = |at| {
        let stop = if at == 100 { "n" } else { "n + 1" };
        format!("total = {at}\nfor i in range(1, {stop}):\n    total += i\nprint(total)\n")
    };
    let program = "n = int(input())\n".to_owned() + &(0..250).map(block).collect::<String>();
    let sample = |n: usize| {
        let output: String = (0..250).map(|at| format!("{}\n", at + n * (n + 1) / 2)).collect();
        format!("Input:\n{n}\nOutput:\n{output}\n")
    };
    let folder = Folder::with(&[("lab.py", &program), ("task.txt", &[3, 4, 6].map(sample).concat())]);
    let report = folder.run("run lab.py --spec task.txt --json").report();
    assert_eq!(report.status, Status::Fixed);
    assert_eq!(report.changes[0].added, ["for i in range(1, n + 1):"]);
}
