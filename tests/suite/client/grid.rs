//! `--grid` in each command.

mod drawing;
mod scenario;
mod tutor;

use serde_json::json;

use super::{Run, client, solve, solve_request};

const MAZE: &str = "--grid ../grids/maze.txt";

/// A command on a map from standard input.
fn on_map(arguments: &str, map: &str) -> Run {
    client(&format!("{arguments} --grid -"), map)
}

#[test]
fn the_heading_says_how_the_map_was_read() {
    solve(MAZE)
        .prints(0, "Grid    10 wide, 7 high, 28 open cells, named x,y from the top left\n")
        .prints(0, "Start   1,1\nGoal    8,3\n")
        .prints(0, "no diagonals\nSearch  a-star, heuristic manhattan")
        .prints(0, "Solved in 13 moves at cost 13, proven shortest.");
    on_map("solve --diagonals one-corner", "S.\n#G")
        .prints(0, "diagonals one-corner, at cost 1.414213563\n")
        .prints(0, "heuristic octile");
}

#[test]
fn each_flag_changes_the_search() {
    for (map, flags, expected) in [
        ("S..G", "--start 2,0", "Path: 2,0 → 3,0\n"),
        ("S...G", "--goal 3,0 --goal 1,0", "Path: 0,0 → 1,0\n"),
        ("S#\n#G", "--diagonals always --diagonal-cost 1.5", "at cost 1.5,"),
        ("S~=G", "--terrain ~=2.5,==4", "at cost 7.5,"),
        ("S-.G", "--terrain -=3", "at cost 5,"),
        ("S-| G\n.. ..", "--walls -|", "at cost 6,"),
        ("S.\n.G", "-a bfs --move-order DRUL", "Path: 0,0 → 0,1 → 1,1\n"),
        ("S.\n.G", "-a bfs --move-order RDUL", "Path: 0,0 → 1,0 → 1,1\n"),
        ("SG\n##", "--coordinates row-column", "Path: 0,0 → 0,1\n"),
        ("SG\n##", "--coordinates x-y-from-bottom", "Path: 0,1 → 1,1\n"),
        ("SG", "--heuristic euclidean", "heuristic euclidean"),
        ("SG", "--distance chebyshev", "heuristic chebyshev"),
    ] {
        on_map(&format!("solve {flags}"), map).prints(0, expected);
    }
}

#[test]
fn flags_override_a_saved_grid() {
    let request = json!({"grid": {"map": "S~^G", "terrain": {"~": 2, "^": 3}}});
    solve_request(&request, "--terrain ~=10").prints(0, "at cost 14,");
    let described = on_map("describe --terrain ~=2.5 --json", "S~G").json();
    solve_request(&described, "").prints(0, "at cost 3.5,");
}

#[test]
fn a_flag_of_another_kind_of_problem_is_refused() {
    for flag in ["--undirected", "--count-blank", "--width 3", "--estimates x", "--file x"] {
        let name = flag.split(' ').next().unwrap();
        solve(&format!("{MAZE} {flag}")).fails(2, &format!("{name} does not apply to a grid"));
    }
    for flag in
        ["--diagonals none", "--diagonal-cost 1", "--walls x", "--terrain x=1", "--coordinates xy"]
    {
        let refusal = format!("{} does not apply to a", flag.split(' ').next().unwrap());
        solve(&format!("1203 {flag}")).fails(2, &format!("{refusal} puzzle"));
        solve(&format!("--graph romania.dot {flag}")).fails(2, &format!("{refusal} graph"));
    }
    solve(&format!("{MAZE} --heuristic misplaced")).fails(2, "grid, which has manhattan, euclid");
    solve("1203 --heuristic octile").fails(2, "octile does not apply to a puzzle");
    solve(&format!("{MAZE} --heuristic octile --distance octile")).fails(2, "h once");
    solve(&format!("{MAZE} --graph romania.dot")).fails(2, "cannot be used with");
    solve(&format!("{MAZE} --terrain ~")).fails(2, "give a character and its cost");
    client(&format!("compare {MAZE} --random 3"), "").fails(2, "only for a puzzle");
}

#[test]
fn a_refusal_names_the_file_or_the_flag() {
    on_map("solve", "S..\n.~G").fails(2, "standard input, line 2");
    on_map("solve", " \n").fails(2, "standard input has no map");
    on_map("solve", "..G").fails(2, "standard input marks no start: give --start");
    on_map("hint", "S..").fails(2, "standard input marks no goal: give --goal");
    on_map("solve --start 1,0", ".#G").fails(2, "grid.start: ");
    on_map("solve --request -", "").fails(2, "cannot both read standard input");
}

#[test]
fn a_batch_has_a_start_and_any_goals_on_each_line() {
    let lines = "# routes\n8,1\n(1, 1) -> (3, 1)\n1,1,1,5,2,1\n0,0\n1,1 3\n";
    let batch = client(&format!("solve {MAZE} --batch -"), lines);
    let expected =
        "2\tshortest\t2\tD D\n3\tshortest\t2\tR R\n4\tshortest\t1\tR\n5\terror\t-\tgrid.start";
    assert!(batch.output.starts_with(expected), "{}", batch.output);
    assert!(batch.output.contains("\n6\terror\t-\tgrid.goals"), "{}", batch.output);
    assert_eq!((batch.code, &*batch.errors), (2, "5 routes: 3 shortest, 2 error\n"));
}

#[test]
fn compare_has_a_row_for_each_algorithm_or_heuristic() {
    let usual = client("compare --grid ../grids/swamp.txt --terrain ~=5", "");
    let rows = usual.prints(0, "Start   0,2").rows();
    let cost = |name| rows.iter().find(|row| row[0] == name).unwrap()[2];
    assert_eq!([cost("breadth-first"), cost("uniform-cost"), cost("a-star")], ["23?", "11", "11"]);

    let flags = "--diagonals always --heuristics octile,manhattan --json";
    let compared = client(&format!("compare {MAZE} {flags}"), "");
    let row = |line| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(row["started"]["gridSummary"]["grid"]["heuristic"], row["heuristic"]);
        row["heuristic"].clone()
    };
    let names = Vec::from_iter(compared.output.lines().map(row));
    assert_eq!(names, ["DISTANCE_OCTILE", "DISTANCE_MANHATTAN"]);
}

#[test]
fn tables_and_exports_keep_a_cell_in_one_piece() {
    on_map("solve --tables", ".S.G").prints(0, "(2,0)(2), (0,0)(4)  (1,0)");
    on_map("solve --csv -", "SG").prints(0, r#"goal-reached,"[1,0]","[0,0]",R,1,0,1"#);
    on_map("solve --tree -", "SG").prints(0, "<b>1,0</b>");
    let map = tempfile::NamedTempFile::new().unwrap();
    solve(&format!("--grid {0} --csv {0}", map.path().display())).fails(2, "--grid");
}

#[test]
fn a_route_of_a_batch_is_read_as_it_would_be_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "0 0 0\n1 1 0\n").unwrap();
    let lines = "0,1 1,1\n0,0 2,1\n0,0 0,1\n1,1 0,1\n0,0 1,0\n";
    let batch = client(&format!("solve --grid {} --batch - -j 1", file.path().display()), lines);
    let fields = |line: &str| Vec::from_iter(line.split('\t').skip(1).take(2)).join(" ");
    let verdicts = Vec::from_iter(batch.output.lines().map(fields));
    assert_eq!(verdicts, ["shortest 1", "shortest 3", "error -", "shortest 1", "shortest 1"]);
}
