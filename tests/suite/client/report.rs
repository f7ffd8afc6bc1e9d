//! What the client prints off a terminal.

use serde_json::{Value, json};

use super::{ENDLESS, solve, solve_request};

/// The estimate for the first node hides the cheaper way to C until C has been expanded.
fn reopening_graph(name: &str) -> Value {
    json!({"graph": {
        "start": "S", "goals": ["G"], "heuristic": {name: 4},
        "edges": [
            {"source": "S", "target": name, "cost": 1},
            {"source": "S", "target": "C", "cost": 3},
            {"source": name, "target": "C", "cost": 0.5, "label": "ferry"},
            {"source": "C", "target": "G", "cost": 4},
        ],
    }})
}

#[test]
fn a_puzzle_shows_events_boards_and_statistics() {
    let boards = "
start     1. U      2. U      3. L      4. D      5. R
          tile 6    tile 8    tile 2    tile 1    tile 8
2 8 3     2 8 3     2 _ 3     _ 2 3     1 2 3     1 2 3
1 6 4     1 _ 4     1 8 4     1 8 4     _ 8 4     8 _ 4
7 _ 5     7 6 5     7 6 5     7 6 5     7 6 5     7 6 5
";
    solve("283164705 --goal snail")
        .prints(0, "    1 expanded  2 8 3/1 6 4/7 0 5   0   5   5      0      1\n")
        .prints(0, boards)
        .prints(0, "Solved in 5 moves, proven shortest.\nExpanded 5, generated 12,");
}

#[test]
fn a_reopening_stands_out_and_wide_names_align() {
    let events = "
 step event     state       g      h      f   OPEN CLOSED
    1 expanded  S           0      0      0      0      1
    2 expanded  C           3      0      3      1      2  from S
    3 expanded  哈尔滨      1      4      5      1      3  from S
    3 REOPENED  C         1.5      0    1.5      2      2  g was 3, now from 哈尔滨
";
    solve_request(&reopening_graph("哈尔滨"), "")
        .prints(0, events)
        .prints(0, "Path: S → 哈尔滨 → C (by ferry) → G\n")
        .prints(0, "Solved in 3 moves at cost 5.5, proven shortest.");
}

#[test]
fn doubts_and_limits_are_put_in_words() {
    solve_request(&reopening_graph("A"), "--skip-reopening").prints(0, "7, not proven shortest");
    solve("283164705 -g snail --max-events 2").prints(0, "truncated after event 2");
    solve("283164705").prints(1, "No path exists.").prints(1, "snail");
    solve(&format!("{ENDLESS} --max-expansions 3")).prints(3, "Limit reached: expansions.");
}

#[test]
fn every_event_is_printed() {
    let run = solve(&format!("{ENDLESS} --max-expansions 3000"));
    assert_eq!(run.output.lines().filter(|line| line.contains(" expanded  ")).count(), 3000);
}

#[test]
fn a_long_path_of_large_boards_is_drawn_in_full_only_on_request() {
    let mut tiles: Vec<_> = (1..1024).map(|tile| tile.to_string()).collect();
    tiles.insert(1013, "0".into());
    let arguments = format!("{} --detail progress", tiles.join(","));
    let run = solve(&arguments);
    run.prints(0, "9 boards in between left out");
    assert_eq!(run.output.matches("tile ").count(), 1);
    assert_eq!(solve(&format!("{arguments} --all")).output.matches("tile ").count(), 10);
}

#[test]
fn names_cannot_drive_the_terminal() {
    let name = "\u{1b}[2J\u{9b}\u{202e}\r";
    let mut misspelt = reopening_graph("A");
    misspelt["graph"]["start"] = name.into();
    let json = solve_request(&reopening_graph(name), "--json");
    assert_eq!(json.response("result")["path"]["steps"][1]["state"], name);
    let text = solve_request(&reopening_graph(name), "--detail full --open-rows 2");
    text.prints(0, r"\u001b[2J\u009b\u202e\u000d");

    for run in [json, text, solve_request(&misspelt, ""), solve(&format!("--detail {name}"))] {
        let printed = run.output + &run.errors;
        assert!(!printed.is_empty());
        assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']), "{printed:?}");
    }
}

#[test]
fn ida_star_shows_its_passes_and_what_it_prunes() {
    solve("283164705 --goal snail --algorithm ida* --detail full")
        .prints(0, "BOUND     2 8 3/1 6 4/7 0 5   0   5   5      0      0  a new pass, up to f 5\n")
        .prints(0, " pruned    ")
        .prints(0, "; f is above the bound\n")
        .prints(0, "Expanded 5, generated 6, discarded ")
        .prints(0, ", pruned ");
}

#[test]
fn fastest_shows_each_better_path() {
    let board = "17,1,20,9,16,2,22,19,14,5,15,21,0,3,24,23,18,13,12,7,10,8,6,4,11 -g blank-first";
    solve(&format!("{board} --fastest --max-time 1"))
        .prints(0, "Search  fastest\nFound   ")
        .prints(0, " moves after ")
        .prints(0, "not proven shortest. Limit reached: time. No path costs less than ");
    solve("123456708 --fastest --algorithm greedy").fails(2, "cannot be used with");
}

#[test]
fn a_goal_whose_h_is_above_0_is_warned_of_once() {
    let route = "--graph romania.dot --start Iasi --goal Fagaras";
    let warning = r#"The goal "Fagaras" has h = 176"#;
    for command in ["solve", "compare"] {
        let run = super::client(&format!("{command} {route}"), "");
        assert_eq!(run.prints(0, warning).output.matches(warning).count(), 1);
    }
    // The warning is no part of an answer.
    for (language, limit) in
        [("en", ""), ("zh", ""), ("en", "--max-expansions 2"), ("zh", "--max-expansions 2")]
    {
        let tables =
            super::client(&format!("solve {route} --tables --language {language} {limit}"), "");
        let grade =
            super::client(&format!("grade {route} --trace - --json"), &tables.output).json();
        assert_eq!(grade["correct"], limit.is_empty(), "{grade}");
    }
}
