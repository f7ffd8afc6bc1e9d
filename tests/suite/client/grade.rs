//! `startrace grade`.

use super::{Run, client, run, startrace};

fn romania(trace: &str) -> Run {
    client("grade --graph romania.dot --start Sibiu --trace -", trace)
}

#[test]
fn values_are_graded_in_every_form_of_a_trace() {
    for trace in [
        "Sibiu 0 253 253\n\n# next\nrimnicu vilcea 80 193 273\nFagaras\nPitesti",
        "Sibiu,0,253,253\r\n\"Rimnicu Vilcea\",80,193,273\r\n,,,\r\nFagaras,,,\r\nPitesti\r\n",
        "Sibiu g=0\nRimnicu Vilcea (g: 80, f = 273)\nFagaras\nPitesti",
        "Week 3\nstep;f;Node\n1;;Sibiu\n2;273;Rimnicu Vilcea\n3;275;Fagaras\n4;277;Pitesti",
    ] {
        romania(trace).prints(0, "Right: 4 steps.");
        romania(&trace.replace("273", "274")).prints(1, "Wrong at step 2.");
    }
}

#[test]
fn a_board_is_told_from_the_numbers_after_it() {
    let grade =
        |line: &str| client("grade 123456078 --trace -", &format!("1 2 3 4 5 6 0 7 8\n{line}"));
    for board in ["123456708", "1 2 3 4 5 6 7 0 8", "123/456/7_8", "[[1,2,3],[4,5,6],[7,0,8]]"] {
        grade(board).prints(0, "Right: 2 steps.");
        grade(&format!("{board} 1 1 2")).prints(0, "Right: 2 steps.");
        grade(&format!("{board} 1 3 4")).prints(1, "Wrong at step 2.");
        grade(&format!("{board} 2")).fails(2, "line 2: ");
    }
    client("grade 123456078 123456708 123456780", "").prints(0, "Right: 3 steps.");
    client("grade --start 123456078 123456708", "").prints(1, "Wrong at step 1.");
}

#[test]
fn a_refusal_names_the_line() {
    romania("Sibiu\n\nParis 1 2 3").fails(2, "standard input, line 3: \"Paris\" is on no edge");
    romania("Sibiu 253").fails(2, "line 1: \"Sibiu 253\" needs all three of g h f");
    romania("Sibiu g=1,5").fails(2, "line 1: g \"1,5\" has a comma");
    romania("state,g\nSibiu,1,5").fails(2, "line 2: the row has more cells");
    romania("\n").fails(2, "has no steps");
    client("grade --graph romania.dot Arad Paris", "").fails(2, "step 2: \"Paris\"");
    client("grade --graph romania.dot", "").fails(2, "nothing to grade");
    client("grade --graph - --trace -", "").fails(2, "cannot both read");
}

#[test]
fn the_strategy_decides_what_is_right() {
    let grade = |flags: &str| client(&format!("grade --graph reopening.dot S B C A G {flags}"), "");
    grade("").prints(1, "fits a search that never reopens");
    grade("--skip-reopening").prints(0, "Right");
    assert_eq!(grade("--json").json()["mistake"]["step"], 5);
}

#[test]
fn moves_are_graded_as_a_path() {
    client("grade 283164705 --goal snail --moves UULDR", "").prints(0, "Right.");
    client("grade 283164705 --goal snail --moves U D", "").prints(1, "Unfinished.");
    client("grade --graph reopening.dot --moves B C G", "").prints(1, "Not shortest.");
    client("grade --graph reopening.dot --moves G", "").prints(1, "Wrong. Move 1 is illegal");
    client("grade 283164705 --moves U --weight 2", "").fails(2, "cannot be used with");
}

#[test]
fn a_request_may_be_of_either_call() {
    let grade = |rest: &str| {
        client("grade --request -", &format!(r#"{{"puzzle": {{"start": "123456708"}}, {rest}}}"#))
    };
    grade(r#""moves": ["R"]"#).prints(0, "Right. The path costs 1");
    grade(r#""steps": [{"state": "123456708", "h": 2}]"#).prints(1, "Wrong at step 1.");
    grade(r#""stepps": []"#).fails(2, "unknown field `stepps`");
}

#[test]
fn names_never_drive_the_terminal() {
    let dot = "digraph { start=a; goal=z; a -> \"\u{9b}2J\" -> z; \"\u{9b}2J\" [h=9] }";
    for command in ["grade a z", "grade a z --json", "hint", "audit", "solve --tables"] {
        let output = run(startrace(command).args(["--graph", "-"]), dot).output;
        assert!(output.contains("\\u009b2J") && !output.contains('\u{9b}'), "{command}: {output}");
    }
}
