//! `startrace compare` on many boards.

use serde_json::Value;

use super::resume::breaking_proxy;
use super::{Run, client};
use crate::support::Server;

fn lines(run: &Run) -> Vec<Value> {
    assert_eq!(run.code, 0, "{}", run.errors);
    run.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_cell_is_the_mean_of_its_boards_own_searches() {
    let flags = "--heuristics misplaced,manhattan --weights 3 --json";
    let boards = ["152408763", "413726580"];
    let file = format!("# week 3\n{}\n\n123456708\n213456780\n{}\n", boards[0], boards[1]);
    let run = client(&format!("compare --batch - {flags}"), &file);
    assert!(run.errors.contains("1 board with no path to the goal, the first on line 5"));
    let cells = lines(&run);
    let alone = boards.map(|board| lines(&client(&format!("compare {board} {flags}"), "")));
    for (column, cell) in cells[2..4].iter().enumerate() {
        assert_eq!((cell["depth"].as_i64(), cell["boardCount"].as_i64()), (Some(8), Some(2)));
        assert_eq!(cell["heuristic"], alone[0][column]["heuristic"]);
        for (field, pointer) in [
            ("meanGenerated", "/result/statistics/generatedCount"),
            ("meanExpanded", "/result/statistics/expandedCount"),
            ("meanLength", "/result/path/cost"),
            ("effectiveBranchingFactor", "/effectiveBranchingFactor"),
        ] {
            let texts = alone.iter().map(|rows| rows[column].pointer(pointer).unwrap().to_string());
            let sum: f64 = texts.map(|text| text.trim_matches('"').parse::<f64>().unwrap()).sum();
            assert!((cell[field].as_f64().unwrap() - sum / 2.0).abs() < 1e-9, "{field}");
        }
    }
    let pair = &cells[4]["comparison"]["pairs"][0];
    assert_eq!((&pair["first"], &pair["dominates"]), (&1.into(), &true.into()));
}

#[test]
fn random_boards_follow_the_seed() {
    let table = |seed| client(&format!("compare --random 5 --depths 1-2,12 --seed {seed}"), "");
    let first = table(1);
    let rows = first.prints(0, "linear-conflict dominates manhattan").rows();
    assert_eq!(rows[1], ["depth", "boards", "misplaced", "manhattan", "linear-conflict"]);
    assert_eq!([&rows[2][..3], &rows[4][..2]].concat(), ["1", "2", "4.0", "12", "5"]);
    assert_eq!(first.output, table(1).output);
    assert_ne!(first.output, table(2).output);
    client("compare --random 2 --depths 6 --width 4", "").prints(0, "On a sample of");
}

#[test]
fn limits_and_longer_paths_are_shown() {
    let run = client(
        "compare --random 4 --depths 20 --algorithms bfs,greedy --heuristics manhattan --max-expansions 2000",
        "",
    );
    let rows = run.prints(0, "> marks a mean").prints(0, "Mean length of the path").rows();
    assert_eq!(rows[1][2..], ["breadth-first", "greedy manhattan"]);
    assert_eq!([rows[6][2], rows[10][2]], [">2,000.0", "-"]);
    client("compare --random 1 --depths 9 --max-expansions 1", "").prints(3, ">1.0");
}

#[test]
fn bad_input_is_named() {
    for (flags, input, code, error) in [
        ("--batch -", "1203\n\n1223\n", 2, "standard input, line 3: tile 2 appears twice"),
        ("--batch -", "1203\n123456780\n", 2, "standard input, line 2: has 9 cells"),
        ("--batch -", "# none\n", 2, "has no boards"),
        ("--batch -", "2130\n", 1, "no board can reach the goal"),
        ("--random 2 --depths 40", "", 3, "no board is more than 31 moves"),
        ("--random 2 --depths 9-3", "", 2, "a range such as"),
        ("--random 200000", "", 2, "--random: 200000 is not between"),
        ("--random 2 --graph romania.dot", "", 2, "cannot be used with"),
        ("1203 --seed 2", "", 2, "--random"),
    ] {
        client(&format!("compare {flags}"), input).fails(code, error);
    }
}

#[test]
fn a_broken_stream_goes_on_with_the_boards_that_are_left() {
    let server = Server::start();
    let boards = "123/405\n123/045\n412/503\n".repeat(4000);
    let table = |address| {
        client(&format!("compare --batch - --heuristics manhattan --server {address}"), &boards)
    };
    let (whole, broken) =
        (table(server.address.clone()), table(breaking_proxy(&server, 200_000).to_string()));
    assert!(broken.errors.contains("reconnecting"), "{}", broken.errors);
    assert_eq!(whole.prints(0, "4,000").output, broken.output);
}
