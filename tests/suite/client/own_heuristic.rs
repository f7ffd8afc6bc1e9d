//! `--heuristic-command`, in every command.

use serde_json::Value;

use super::{Run, client, run, startrace};

/// A command whose h is half of the number of misplaced tiles.
const HALF_MISPLACED: &str = r#"awk -F'[ /]' 'BEGIN { split(ENVIRON["STARTRACE_GOAL"], goal, "[ /]") }
    { h = 0; for (i = 1; i <= NF; i++) h += ($i != 0 && $i != goal[i]); print h / 2 }'"#;

fn with_program(arguments: &str, command: &str, input: &str) -> Run {
    run(startrace(arguments).args(["--heuristic-command", command]), input)
}

#[test]
fn every_command_takes_it() {
    let own = "your own heuristic (360 estimates)";
    with_program("solve 412/503", HALF_MISPLACED, "")
        .prints(0, own)
        .prints(0, "4 1 2/5 0 3   0 2.5 2.5 ");
    with_program("describe 412/503", HALF_MISPLACED, "").prints(0, own);
    with_program("hint 412/503", HALF_MISPLACED, "").prints(0, "5 moves away");
    with_program("audit 412/503", HALF_MISPLACED, "").prints(0, "Consistent  yes");
    with_program("audit 412/503", "sed s/.*/1/", "").prints(1, "Admissible  no");
    with_program("grade 123/405 --trace -", HALF_MISPLACED, "123/405 h=0.5\n").prints(0, "Right");
    with_program("grade 123/405 --trace -", HALF_MISPLACED, "123/405 h=1\n").prints(1, "0.5");
    with_program("grade 123/405 --moves R", HALF_MISPLACED, "").prints(0, "Right");
    with_program("compare 412/503", HALF_MISPLACED, "").prints(0, "misplaced dominates own");

    let saved = with_program("describe 412/503 --json", HALF_MISPLACED, "").output;
    client("solve --request -", &saved).prints(0, own);
    client("solve --request - --heuristic misplaced", &saved).prints(0, "heuristic misplaced");
    client("compare --request -", &saved).prints(0, "misplaced dominates own");
}

#[test]
fn a_batch_runs_it_once_and_goes_on_past_a_bad_line() {
    let boards = "x\n123/405\n123/445\n1203\n213/450\n123/045\ny\n";
    let run = with_program("solve --batch -", &format!("echo ran >&2; {HALF_MISPLACED}"), boards);
    let verdicts = Vec::from_iter(run.output.lines().map(|line| line.split('\t').nth(1).unwrap()));
    assert_eq!(verdicts, ["error", "shortest", "error", "error", "no-path", "shortest", "error"]);
    assert!(run.output.contains("6\tshortest\t2\tRR\n"));
    assert_eq!((run.code, run.errors.matches("ran").count()), (2, 1));
}

#[test]
fn a_batch_warns_once_of_an_h_above_0_at_the_goal() {
    let run = with_program("solve --batch -", "sed s/.*/1/", "1203\n0213\n");
    assert_eq!(run.errors.matches(r#"The goal "1 2/3 0" has h = 1"#).count(), 1, "{}", run.errors);
}

#[test]
fn numbers_are_read_as_programs_print_them() {
    for (printed, h) in [
        (r"2.5\r\n", "2.5"),
        (r"\357\273\277 2.50 \n\n", "2.5"),
        (r"2,500\n", "2.5"),
        (r"2.500\n", "2.5"),
        (r"25e-1\n", "2.5"),
        (r"Infinity\n", "\"Infinity\""),
    ] {
        let command = format!("while read board; do printf '{printed}'; done");
        let described: Value = with_program("describe 1203 --json", &command, "").json();
        assert_eq!(described["puzzle"]["estimates"]["1203"].to_string(), h, "{printed}");
    }
}

#[test]
fn a_command_that_goes_wrong_gets_a_clear_error() {
    for (command, error) in [
        ("no-such-program", "failed (exit status: 127), after an h for 0 of the 12 boards"),
        ("sed s/.*/0/; exit 3", "failed (exit status: 3), after an h for 12 of the 12"),
        ("echo 0", "printed an h for 1 of the 12 boards. It must read"),
        ("yes 0", "printed more lines than the 12 boards"),
        ("echo 0; echo None", "board 2, 1 0/3 2: \"None\" is not a number"),
        ("echo nan", "\"nan\" is not a number"),
        ("echo -1", "\"-1\" is negative"),
        ("cat", "\"1 2/3 0\" is not a number"),
        ("cat /dev/zero", "is not a number"),
        ("sed s/.*/1e10/", "too large"),
    ] {
        with_program("solve 1203", command, "").fails(2, error);
    }
    // A child that was left would hold the test's pipe open.
    for command in ["sleep 600 | cat", "sed s/.*/0/; exec >&-; sleep 600; true", "yes ''"] {
        with_program("solve 1203 --heuristic-timeout 200ms", command, "")
            .fails(2, "neither printed nor ended for 200ms");
    }
    with_program("solve 1203 --heuristic-timeout 1s", "sleep 2 & exit 1", "")
        .fails(2, "failed (exit status: 1)");
    with_program("solve 1,2,3,4,5/6,7,8,9,0", HALF_MISPLACED, "")
        .fails(2, "--heuristic-command: a board of 10 cells");
    with_program("solve --graph romania.dot", HALF_MISPLACED, "")
        .fails(2, "does not apply to a graph");
    with_program("solve 1203 --count-blank", HALF_MISPLACED, "")
        .fails(2, "--count-blank does not apply");
    with_program("hint 1203 --heuristic-command true", HALF_MISPLACED, "")
        .fails(2, "only compare takes a second");
    with_program("compare 1203 --algorithms bfs", HALF_MISPLACED, "")
        .fails(2, "--heuristic-command does not apply");
}

#[test]
fn the_command_inherits_none_of_our_variables() {
    let mut command = startrace("solve 1203 --heuristic-command");
    command.arg("env | grep -i ^startrace_ >&2; sed s/.*/0/");
    for name in ["STARTRACE_TOKEN", "STARTRACE_TOKEN_FILE", "STARTRACE_GOAL", "Startrace_Other"] {
        command.env(name, "secret");
    }
    let run = run(&mut command, "");
    assert_eq!((run.code, &*run.errors), (0, "STARTRACE_GOAL=1 2/3 0\n"));
}

#[test]
fn compare_says_how_two_of_them_stand() {
    let mut command = startrace("compare --random 3 --goal 123/450 --heuristics misplaced");
    command.args(["--heuristic-command", HALF_MISPLACED, "--heuristic-command", "sed s/.*/2/"]);
    let mut run = run(&mut command, "");
    assert!(std::mem::take(&mut run.errors).contains("has h = 2, not 0"));
    run.prints(0, "depth  boards  misplaced  own-1  own-2\n")
        .prints(0, "own-2 is the h of `sed s/.*/2/`")
        .prints(0, "Neither misplaced nor own-2 dominates")
        .prints(0, "own-2 is not admissible: it overestimates on 3,");
}
