use crate::support::*;

#[test]
fn all_three_formats_are_written_and_can_be_written_again() {
    let folder = class();
    for _ in 0..2 {
        let ran = folder.run("run class --spec task.txt --report r.html --report r.CSV --report r.xml");
        assert_has(&ran.stderr, "Wrote r.html\nWrote r.CSV\nWrote r.xml\n");
    }
    assert_has(&folder.read("r.CSV"), "\r\nben/my lab (1).py,fixed,1,3,1,");
    assert_has(&folder.read("r.html"), "Group 1: 2 submissions fail 2 cases");
    let xml = folder.read("r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let counts = ["tests", "failures", "errors"].map(|name| document.root_element().attribute(name).unwrap());
    assert_eq!(counts, ["10", "4", "1"]);
}

#[test]
fn a_report_replaces_nothing_but_a_report() {
    let folder = Folder::with(&[("a.py", CORRECT), ("task.html", "Write it."), ("marks.csv", "name,mark\n")]);
    for arguments in ["--report a.py", "--spec task.html --report ./task.html", "--report marks.csv"] {
        let ran = folder.run(&format!("run a.py {arguments}"));
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{arguments}");
    }
    assert_eq!(["a.py", "task.html", "marks.csv"].map(|name| folder.read(name)), [CORRECT, "Write it.", "name,mark\n"]);
}

#[test]
fn an_edited_report_is_kept_and_an_untouched_one_is_not() {
    let folder = class();
    let mark = |paths: &str| folder.run(&format!("run {paths} --spec task.txt --report r.csv --report r.html")).stderr;
    mark("class/ana");
    assert_lacks(&mark("class/ana class/cy"), ".bak");
    let edited = folder.read("r.csv").replace("error,0,0", "late,2,3");
    folder.write("r.csv", &edited);
    assert_has(&mark("class/ana class/cy"), "Wrote r.csv; the earlier one is now r.csv.1.bak\nWrote r.html\n");
    assert_eq!(folder.read("r.csv.1.bak"), edited);
    assert_has(&folder.read("r.csv"), "error,0,0");
}
