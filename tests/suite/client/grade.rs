//! `startrace grade`.

use std::fs;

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

fn reopening(trace: &str) -> Run {
    client("grade --graph reopening.dot --trace -", trace)
}

#[test]
fn titles_are_read_as_people_write_them() {
    let sheet =
        |titles: &str, values: &str| reopening(&format!("{titles}\nS,{values}\nB\nC\nA\nC\nG"));
    for titles in [
        "Node,g(n),h(n),f(n)",
        "taken,G-value,h_score,f = g + h",
        "Expanded nodes\nNode expanded,Cost (g),Heuristic,g+h",
    ] {
        sheet(titles, "0,2,2").prints(0, "Right: 6 steps.");
        for wrong in ["9,2,2", "0,9,2", "0,2,9"] {
            sheet(titles, wrong).prints(1, "Wrong at step 1.");
        }
    }
    let partly = sheet("expanded,g,total,notes", "0,9,easy");
    assert!(partly.code == 0 && partly.errors.contains("not graded: \"total\", \"notes\""));
    sheet("node,cost,total", "9,9").fails(2, "\"cost\" holds numbers, but no column is titled");
    sheet("node,g,g(n)", "0,9").fails(2, "are titles for g");
}

#[test]
fn an_exported_trace_is_right() {
    let folder = tempfile::tempdir().unwrap();
    let guarded = folder.path().join("guarded.dot");
    fs::write(&guarded, r#"digraph { start=1; goal=MAR1; 1 -> "'1" -> "a;=b" -> MAR1 }"#).unwrap();
    for (problem, steps) in [
        ("--graph reopening.dot", 6),
        ("--graph reopening.dot -a bfs", 5),
        ("123456078", 3),
        (&format!("--graph {}", guarded.display()), 4),
    ] {
        for detail in ["expansions", "full"] {
            let csv = client(&format!("solve {problem} --csv - --detail {detail}"), "").output;
            let grade = client(&format!("grade {problem} -t -"), &csv);
            assert_eq!(grade.output, format!("Right: {steps} steps.\n"), "{}", grade.errors);
        }
    }
    reopening("kind,state\nexpnded,S").fails(2, "line 2: kind \"expnded\" is no event");
}

#[test]
fn a_trace_may_be_a_list() {
    for trace in [
        "S, B, C, A, C, G",
        "S B C A C G",
        "S -> B -> C\n→ A→C→G",
        "S-B-C-A-C-G",
        "1. S\r2) B\rStep 3: C 3 1 4\r4.A\r5. C\r6. G",
        "S(2), B(2), C (4), A(5), C*(3), G(5)",
        "S(2)\nB(2)\nC(4)\nA(5)\nC*\nG",
    ] {
        reopening(trace).prints(0, "Right: 6 steps.");
    }
    reopening("S(2), B(3)").prints(1, "Wrong at step 2.");
    reopening("S, X, C").fails(2, "\"X\" is on no edge; write one node a line");
    romania("Sibiu Rimnicu Vilcea Fagaras Pitesti").prints(0, "Right: 4 steps.");
    for trace in [
        "123456078, 123456708, 123456780",
        "1 2 3 4 5 6 0 7 8 -> 1 2 3 4 5 6 7 0 8 -> 1 2 3 4 5 6 7 8 0",
        "1. 123/456/078(2)\n2. 123/456/708(2)\n3. 123456780",
    ] {
        client("grade 123456078 -t -", trace).prints(0, "Right: 3 steps.");
    }
}

#[test]
fn a_list_with_two_readings_is_refused() {
    let grade = |edges: &str, trace: &str| {
        let dot = format!("digraph {{ start=1; goal=4; 1 [h=0]; {edges} }}");
        run(startrace("grade --graph -").arg(trace), dot)
    };
    grade("1 -> 2 -> 3 -> 4", "1, 2, 3, 4").fails(2, "a node with g h f, or a list");
    grade("1 -> 2 -> 3 -> 4", "1 -> 2 -> 3 -> 4").prints(0, "Right: 4 steps.");
    grade(r#"1 -> a -> b -> "a b" -> 4"#, "1 a b").fails(2, "more than one way");
}

#[test]
fn a_path_may_be_one_word_and_begin_with_the_start() {
    let grade = |moves: &str| run(startrace("grade --graph reopening.dot -m").arg(moves), "");
    for moves in ["A,C,G", "A C G", "S, A, C, G", "s -> a -> c -> g", "S-A-C-G", "SACG"] {
        grade(moves).prints(0, "Right. The path costs 5");
    }
    grade("A X G").prints(1, "Move 2 is illegal");
    client("grade --graph romania.dot -m Arad Sibiu Rimnicu Vilcea, Pitesti Bucharest", "")
        .prints(0, "Right. The path costs 418");
    client("grade --graph - -m S G", "digraph { start=S; goal=G; S -> S -> G }")
        .prints(1, "costs 2");
}
