//! `startrace class sheets`.

use std::collections::HashSet;
use std::fs;

use super::Desk;

#[test]
fn each_student_gets_the_exercise_of_their_index_and_no_key() {
    let flags = "--nodes 6 --edges 8 --directed --seed 987654 --tie-break oldest";
    let desk = Desk::with_set("Ann\nBob\nCy\n", flags);
    assert_eq!(HashSet::<_>::from_iter(desk.files("set/problems").into_values()).len(), 3);
    for (index, name) in ["Ann", "Bob", "Cy"].into_iter().enumerate() {
        let alone = desk
            .run(&format!("exercise {flags} --index {index} --key --save one.json --overwrite"));
        assert_eq!(desk.read(&format!("set/problems/{name}.json")), desk.read("one.json"));
        let (_, key) = alone.prints(0, "8 directed edges").output.split_once("Answer key").unwrap();
        assert!(desk.read(&format!("set/keys/{name}.txt")).ends_with(key));

        let sheet = desk.read(&format!("set/sheets/{name}.txt"));
        for part in [&format!("Student {name}\n"), "take the oldest", &format!("named {name}.txt")]
        {
            assert!(sheet.contains(part), "no {part} in {sheet}");
        }
        assert!(!sheet.contains("987654") && !sheet.contains("Answer key"), "{sheet}");
    }
}

#[test]
fn chinese_sheets_and_keys_have_no_english() {
    for flags in [
        "graph -a greedy",
        "--depth 4 --heuristic misplaced",
        "graph -a ids",
        "graph -a ida-star",
        "grid -a greedy",
    ] {
        let desk = Desk::new();
        desk.sheets("张三\n", &format!("{flags} --language zh")).prints(0, "新生成 1 道题目");
        let alone = desk.run(&format!("exercise {flags} --key --language zh"));
        let texts = ["sheets", "keys"].map(|it| desk.read(&format!("set/{it}/张三.txt")));
        for text in texts.iter().chain([&alone.prints(0, "参考答案").output]) {
            let mut words = text.split(|it: char| !it.is_ascii_lowercase());
            assert_eq!(
                words.find(|it| it.len() > 1 && !["txt", "dx", "dy"].contains(it)),
                None,
                "{text}"
            );
        }
    }
}

#[test]
fn a_late_student_changes_nobody_elses_files() {
    let desk = Desk::with_set("id,name\n1,Ann\n2,Bob\n3,Cy\n", "--depth 6");
    desk.write("set/sheets/1_Ann.txt", "with the teacher's own note");
    desk.write("set/answers/2_Bob.txt", "an answer");
    let mut before = desk.files("set");
    before.retain(|path, _| !path.ends_with("class.json"));
    fs::remove_file(desk.path("set/keys/2_Bob.txt")).unwrap();

    desk.sheets("name,id\nAnn,9\nRobert,2\nAnn,1\n", "")
        .prints(0, "Made 1 new exercise,")
        .prints(0, "still in the set: 3 Cy");
    let after = desk.files("set");
    assert!(before.iter().all(|(path, text)| after[path] == *text));
    assert_eq!(desk.students("file"), ["1_Ann", "2_Bob", "3_Cy", "9_Ann"]);
    assert_eq!(HashSet::<_>::from_iter(desk.files("set/problems").into_values()).len(), 4);

    desk.sheets("Ann\nBob\nCy\nAnn\n", "--depth 6").prints(0, "Made 0");
    desk.sheets("Ann\nDee\n", "--depth 7").fails(2, "made with other settings");
    assert_eq!(desk.files("set"), after);
}

#[test]
fn a_late_namesake_gets_a_file_of_their_own() {
    let desk = Desk::with_set("Ann\nBob\nBob\n", "graph");
    desk.sheets("Ann\nBob\nBob\nann\nBob\n", "").prints(0, "Made 2");
    assert_eq!(desk.students("file"), ["Ann", "Bob-1", "Bob-2", "ann-2", "Bob-3"]);
}

#[test]
fn a_refusal_writes_nothing() {
    let desk = Desk::new();
    desk.sheets("Ann\nBob\nCy\n", "--depth 1").fails(3, "only 2 of this size");
    desk.write("set/sheets/Bob.txt", "last week's");
    desk.sheets("Ann\nBob\n", "").fails(2, "Bob.txt is there already");
    assert_eq!(Vec::from_iter(desk.files("set").into_values()), ["last week's"]);
}

#[test]
fn a_late_student_gets_no_problem_that_another_release_gave_out() {
    let desk = Desk::with_set("Ann\n", "--depth 6 --seed 1");
    desk.run("exercise --depth 6 --seed 1 --index 1 --save set/problems/Ann.json")
        .prints(0, "Seed");
    desk.sheets("Ann\nBob\n", "").prints(0, "Made 1");
    assert_ne!(desk.read("set/problems/Ann.json"), desk.read("set/problems/Bob.json"));
    fs::remove_file(desk.path("set/keys/Ann.txt")).unwrap();
    desk.sheets("Ann\nBob\n", "").fails(2, "makes another problem");
}
