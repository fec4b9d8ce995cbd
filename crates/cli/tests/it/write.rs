use testpilot_report::Status;

use crate::support::*;

#[test]
fn nothing_is_written_unasked() {
    let folder = Folder::with(&[("a.py", BUGGY)]);
    assert_has(&folder.run("run a.py").stderr, "--write saves the fix as a.fixed.py");
    assert_eq!(folder.names(), ["a.py"]);
}

#[test]
fn the_fix_keeps_the_encoding_and_line_endings() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let folder = Folder::with(&[("plain.py", BUGGY), ("作业.v2.py", &saved(BUGGY))]);
    assert_eq!(folder.run("run . --write").code, 0);
    assert_eq!(folder.read("作业.v2.fixed.py"), saved(&folder.read("plain.fixed.py")));
}

#[test]
fn an_untouched_fix_gives_way_to_the_next() {
    let folder = Folder::with(&[("a.py", BUGGY)]);
    folder.run("run a.py --write");
    folder.write("a.py", format!("# again\n{BUGGY}"));
    folder.run("run a.py --write");
    assert_has(&folder.read("a.fixed.py"), "# again");
    assert_eq!(folder.names(), ["a.fixed.py", "a.py"]);
}

#[test]
fn an_edited_fix_is_kept_and_an_unedited_one_is_not_doubled() {
    let folder = Folder::with(&[("a.py", BUGGY)]);
    folder.run("run a.py --write");
    let fix = folder.read("a.fixed.py");
    folder.run("run a.py --write");
    assert_eq!(folder.names(), ["a.fixed.py", "a.py"]);
    for number in 1..=2 {
        folder.write("a.fixed.py", format!("{fix}# my work {number}\n"));
        assert_has(&folder.run("run a.py --write").stderr, &format!("a.fixed.py.{number}.bak"));
    }
    assert_eq!(folder.read("a.fixed.py"), fix);
    assert_has(&folder.read("a.fixed.py.1.bak"), "# my work 1");
    assert_has(&folder.read("a.fixed.py.2.bak"), "# my work 2");
}

#[test]
fn a_fix_that_cannot_be_saved_is_an_error() {
    let folder = Folder::with(&[("a.py", BUGGY), ("a.fixed.py/inside", "")]);
    let report = folder.run("run a.py --write --json").report();
    assert_eq!((report.status, report.diff.is_some()), (Status::Error, true));
    assert_eq!(folder.names(), ["a.fixed.py", "a.py"]);
}

#[cfg(unix)]
#[test]
fn a_program_that_is_a_link_to_its_own_fix_is_left_alone() {
    let folder = Folder::with(&[("a.fixed.py", BUGGY)]);
    std::os::unix::fs::symlink("a.fixed.py", folder.path("a.py")).unwrap();
    assert_eq!(folder.run("run a.py --write").code, 2);
    assert_eq!(folder.read("a.py"), BUGGY);
}

#[cfg(unix)]
#[test]
fn a_fix_goes_through_a_link_only_within_its_folder() {
    for (target, is_followed) in [("kept/fix.py", true), ("../diary.txt", false), (".profile", false)] {
        let (folder, real) = (Folder::with(&[("lab/a.py", BUGGY)]), format!("lab/{target}"));
        folder.write(&real, "mine");
        std::os::unix::fs::symlink(target, folder.path("lab/a.fixed.py")).unwrap();
        assert_eq!(folder.run("run lab/a.py --write").code, 0);
        assert_has(&folder.read("lab/a.fixed.py"), "def total_score");
        assert_eq!(folder.path("lab/a.fixed.py").is_symlink(), is_followed, "{target}");
        assert_eq!(folder.read(&if is_followed { real + ".1.bak" } else { real }), "mine");
    }
}

#[cfg(unix)]
#[test]
fn a_report_an_export_and_a_case_file_are_saved_through_a_link() {
    let folder = Folder::with(&[("a.py", CORRECT), ("synced/other", "")]);
    for (command, file) in
        [("run a.py --report", "marks.csv"), ("run a.py --export", "test_out.py"), ("gen a.py -o", "cases.json")]
    {
        let (arguments, target) = (format!("{command} {file}"), format!("synced/{file}"));
        folder.run(&format!("{command} {target}"));
        std::os::unix::fs::symlink(&target, folder.path(file)).unwrap();
        let modified = || folder.path(&target).metadata().unwrap().modified().unwrap();
        let before = modified();
        assert_eq!(folder.run(&arguments).code, 0, "{arguments}");
        assert!(folder.path(file).is_symlink() && modified() > before, "{arguments}");
    }
}
