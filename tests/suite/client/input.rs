//! From flags and files to the request.

use serde_json::json;

use super::{command, run, solve, solve_request};

#[test]
fn flags_reach_their_fields() {
    let run = solve(
        "4 1 2 5 0 3 --json --width 3 --goal ordered --heuristic misplaced --move-order RLDU \
         --count-blank --algorithm a-star --weight 1.5 --tie-break oldest --skip-reopening \
         --depth-as-cost --early-goal-test --max-expansions 99 --max-time 2500ms --detail full \
         --max-events 9 --resume-after 1 --open-rows 1 --repeat-check open-and-closed \
         --successor-order reversed",
    );
    let expected = json!({
        "puzzle": {
            "start": "4 1 2/5 0 3", "goal": "1 2 3/4 5 0", "width": 3,
            "heuristic": "HEURISTIC_MISPLACED", "moveOrder": "RLDU", "countBlank": true,
        },
        "strategy": {
            "algorithm": "ALGORITHM_A_STAR", "weight": 1.5, "tieBreak": "TIE_BREAK_OLDEST",
            "skipReopening": true, "depthAsCost": true, "earlyGoalTest": true,
            "repeatCheck": "REPEAT_CHECK_OPEN_AND_CLOSED",
            "successorOrder": "SUCCESSOR_ORDER_REVERSED",
        },
        "limits": {"maxExpansions": "99", "maxTime": "2.500s"},
        "detail": "DETAIL_FULL",
        "maxEvents": 9,
    });
    assert_eq!(run.response("started"), expected);
    let event = &run.response("trace")["events"][0];
    assert_eq!(event["sequence"], 2);
    assert_eq!(event["open"][0]["state"], "4 1 2/5 0 3");
}

#[test]
fn names_are_forgiving() {
    for (heuristic, algorithm) in [
        ("linear-conflict", "a*"),
        ("LINEAR_CONFLICT", "astar"),
        ("HEURISTIC_LINEAR_CONFLICT", "ALGORITHM_A_STAR"),
    ] {
        let run = solve(&format!("123456708 --json --heuristic {heuristic} -a {algorithm}"));
        let started = run.response("started");
        assert_eq!(started["puzzle"]["heuristic"], "HEURISTIC_LINEAR_CONFLICT");
        assert_eq!(started["strategy"]["algorithm"], "ALGORITHM_A_STAR");
    }
    solve("123456708 --heuristic manhatan").fails(2, "a similar value exists: 'manhattan'");
}

#[test]
fn flags_override_only_their_own_fields_of_a_request() {
    let request = json!({
        "puzzle": {"start": "123456708", "heuristic": "HEURISTIC_MISPLACED"},
        "strategy": {"weight": 2, "skipReopening": true},
    });
    let run = solve_request(&request, "123456078 --json --skip-reopening=false --max-time 1.5");
    let started = run.response("started");
    assert_eq!(started["puzzle"]["start"], "1 2 3/4 5 6/0 7 8");
    assert_eq!(started["puzzle"]["heuristic"], "HEURISTIC_MISPLACED");
    assert_eq!(started["strategy"]["weight"], 2.0);
    assert_eq!(started["strategy"].get("skipReopening"), None);
    assert_eq!(started["limits"]["maxTime"], "1.500s");
}

#[test]
fn a_graph_takes_graph_flags_and_refuses_those_of_a_puzzle() {
    let edges = json!([{"source": "A", "target": "B"}]);
    let request =
        json!({"graph": {"start": "A", "goals": ["B"], "edges": edges, "heuristic": {"A": 0}}});
    solve_request(&request, "--start B --goal A").prints(1, "No path exists.");
    solve_request(&request, "--start B --goal A --undirected").prints(0, "Path: B → A");
    solve_request(&request, "--heuristic manhattan").fails(2, "--heuristic does not apply");
}

#[test]
fn negative_numbers_reach_the_server() {
    solve("2 8 3 1 6 4 7 -2 5 --goal snail").fails(2, "puzzle.start");
    solve("-1,8,3,2,6,4,7,0,5 --goal snail").fails(2, "puzzle.start");
    solve("123456708 --weight -2").fails(2, "strategy.weight");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    solve("").fails(2, "nothing to search");
    solve("283164708").fails(2, "appears twice");
    solve("romania.dot").fails(2, "put --file before it");
    solve("--file no-such-board.txt").fails(2, "cannot read no-such-board.txt");
    solve("123456708 --file -").fails(2, "cannot be used with");
    solve("--file - --request -").fails(2, "cannot both read");
    solve("123456708 --max-time soon").fails(2, "such as 500ms");
    run(&mut command("--file -"), "1 2\n0.5 3").fails(2, "error: standard input, line 2: \"0.5\"");
    solve_request(&json!({"puzle": {}}), "").fails(2, "unknown field `puzle`");
}

#[test]
fn input_past_the_request_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 28).unwrap();
    for flag in ["--file", "--graph", "--request", "--batch"] {
        run(command(flag).arg(file.path()), "").fails(2, "is larger than the limit of 128 MiB");
    }
    let long = "1".repeat((128 << 20) + 1);
    run(&mut command("--file -"), &long).fails(2, "standard input is larger than the limit of 128");
    run(&mut command("--file -"), &long[1..]).fails(2, "the request is larger than the limit");
}
