//! The classic problems in examples/graphs, and the exercises that release 0.1.0 saved.

use std::fs;

use super::{client, run, solve, startrace};

#[test]
fn the_classic_problems_have_their_known_shortest_paths() {
    for (file, moves) in [("water-jugs.dot", 6), ("missionaries.dot", 11)] {
        for algorithm in ["a-star", "bfs", "iterative-deepening"] {
            solve(&format!("--graph {file} -a {algorithm}"))
                .prints(0, &format!("Solved in {moves} moves at cost {moves}, proven shortest."));
        }
        client(&format!("audit --graph {file}"), "").prints(0, "Admissible  yes\nConsistent  yes");
    }
}

#[test]
fn their_textbook_solutions_are_right() {
    client("grade --graph missionaries.dot --moves MC M CC C MM MC MM C CC M MC", "")
        .prints(0, "Right.");
    client("grade --graph water-jugs.dot --moves (0,3) (3,0) (3,3) (4,2) (0,2) (2,0)", "")
        .prints(0, "Right.");
}

#[test]
fn a_saved_exercise_gives_the_trace_that_it_gave() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1");
    for (flag, file) in [
        ("--request", "puzzle.json"),
        ("--request", "graph.json"),
        ("--request", "grid.json"),
        ("--graph", "graph.dot"),
    ] {
        let here = |line: String| run(startrace(&line).current_dir(folder), "");
        let trace = here(format!("solve {flag} {file} --detail full --csv -"));
        let saved = fs::read_to_string(format!("{folder}/{file}.csv")).unwrap();
        assert_eq!(trace.output, saved, "{file}: {}", trace.errors);
        here(format!("grade {flag} {file} --trace {file}.csv")).prints(0, "Right");
    }
}

#[test]
fn saved_tables_are_right_answers() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1");
    for kind in ["puzzle", "graph", "grid"] {
        let grade = format!("grade --request {kind}.json --trace {kind}.tables.txt");
        run(startrace(&grade).current_dir(folder), "").prints(0, "Right");
    }
}
