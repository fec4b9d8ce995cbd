use testpilot_report::Status;

use crate::support::{BUGGY, Folder, UNSPECIFIED, assert_has, assert_lacks};

const VOTE: &str =
    "def can_vote(age):\n    \"\"\"can_vote(30) -> True, can_vote(5) -> False\"\"\"\n    return age >= 18\n";

#[test]
fn a_boundary_that_no_case_tries_survives_until_one_does() {
    let folder = Folder::with(&[("lab.py", VOTE)]);
    assert_eq!(folder.run("run lab.py --json").report().mutation, None);
    let ran = folder.run("run lab.py --mutation");
    assert_eq!(ran.code, 0);
    assert_has(&ran.stdout, "Your tests would not notice if…\n- line 3 had `>` in place of `>=`");

    let weak = folder.run("run lab.py --mutation --json").report().mutation.unwrap();
    assert_eq!(weak.survivors[0].added, ["    return age > 18"]);
    assert!(weak.noticed > 0 && weak.noticed as usize + weak.survivors.len() == weak.tried as usize);
    folder.write("task.txt", "can_vote(18) returns True\ncan_vote(17) returns False\n");
    let strong = folder.run("run lab.py --mutation --json --spec task.txt").report().mutation.unwrap();
    assert_eq!((strong.noticed, strong.tried), (weak.tried, weak.tried));
}

#[test]
fn it_is_of_the_repaired_text_and_gives_no_fix_away() {
    let folder = Folder::with(&[("lab.py", &format!("{BUGGY}\n\ndef half(n):\n    return n / 2\n"))]);
    let report = folder.run("run lab.py --mutation --json").report();
    let mutation = report.mutation.unwrap();
    assert_eq!(report.status, Status::Fixed);
    assert!(mutation.survivors.iter().any(|it| it.function.as_deref() == Some("half") && !it.is_reached));
    assert!(mutation.survivors.iter().all(|it| !it.removed.concat().contains("- 1")) && mutation.noticed > 3);
    assert_lacks(&folder.run("run lab.py --mutation --hints").stdout, "would not notice");
}

#[test]
fn a_long_program_is_sampled_the_same_way_on_any_number_of_threads() {
    let program: String = (0..70)
        .map(|n| {
            format!("def f{n}(x):\n    \"\"\"f{n}(9) -> 1\"\"\"\n    while x > 1:\n        x -= 2\n    return x\n")
        })
        .collect();
    let folder = Folder::with(&[("lab.py", &program)]);
    let [one, many] =
        [1, 4].map(|jobs| folder.run(&format!("run lab.py --mutation --json -j {jobs}")).report().mutation.unwrap());
    assert!(one.is_sample && one.tried == 300, "{}", one.tried);
    assert_eq!(one, many);
}

#[test]
fn with_no_passing_case_there_is_no_score() {
    let report = Folder::with(&[("lab.py", UNSPECIFIED)]).run("run lab.py --mutation --json").report();
    assert_eq!((report.status, report.mutation), (Status::Unclear, None));
    assert!(report.notes.iter().any(|note| note.message.english().starts_with("There is no mutation score")));
}
