//! `startrace compare`.

use serde_json::Value;

use super::{ENDLESS, client, solve};

#[test]
fn a_row_holds_the_figures_of_its_own_search() {
    let run = client(
        "compare 724506831 -g blank-first --heuristics misplaced,manhattan --weights 1,3 --json",
        "",
    );
    let rows: Vec<Value> =
        run.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.len(), 4);
    for row in rows {
        let (heuristic, weight) = (row["heuristic"].as_str().unwrap(), &row["strategy"]["weight"]);
        let alone = solve(&format!(
            "724506831 -g blank-first --heuristic {heuristic} -w {weight} -d progress --json"
        ));
        let generated = &alone.response("result")["statistics"]["generatedCount"];
        assert_eq!(&row["result"]["statistics"]["generatedCount"], generated);

        let factor = row["effectiveBranchingFactor"].as_f64().unwrap();
        let depth = row["result"]["path"]["moves"].as_array().unwrap().len() as i32;
        let tree_size: f64 = (0..=depth).map(|level| factor.powi(level)).sum();
        assert_eq!(&format!("{tree_size:.0}"), generated);
    }
}

#[test]
fn a_path_that_is_not_proven_shortest_is_marked() {
    let run = client("compare --graph romania.dot --tie-break oldest", "");
    let rows = run.prints(0, "not proven shortest").rows();
    assert_eq!(rows[4][..7], ["greedy", "3", "450?", "3", "8", "0", "5"]);
    assert_eq!(rows[5][..7], ["a-star", "4", "418", "5", "10", "0", "6"]);
}

#[test]
fn a_row_ends_at_its_limit() {
    client(&format!("compare {ENDLESS} --algorithms ida-star"), "").prints(3, "limit: time");
    client("compare --graph romania.dot --max-expansions 5", "").prints(0, "limit: expansions");
    client("compare 283164705", "").prints(1, "no path");
    client("compare --graph romania.dot --heuristics manhattan", "").fails(2, "does not apply");
}

#[test]
fn a_flag_that_no_row_takes_is_refused() {
    for (algorithms, flag) in [
        ("greedy", "--weights 2,3"),
        ("greedy", "--weight 2"),
        ("bfs,ucs", "--heuristics manhattan"),
        ("bfs", "--count-blank"),
        ("bfs,ida-star", "--tie-break oldest"),
        ("dfs", "--skip-reopening"),
        ("ida-star", "--early-goal-test"),
    ] {
        let name = flag.split(' ').next().unwrap();
        client(&format!("compare 1203 --algorithms {algorithms} {flag}"), "")
            .fails(2, &format!("{name} does not apply"));
    }
    client("compare 1203 --algorithms greedy,a-star --weights 2,3", "").prints(0, "greedy");
}

#[test]
fn textbook_names_are_aliases() {
    for (flags, search) in [
        ("-a BFS", "breadth-first"),
        ("-a dfs", "depth-first"),
        ("-a ucs", "uniform-cost"),
        ("-a Dijkstra", "uniform-cost"),
        ("--heuristic hamming", "a-star, heuristic misplaced"),
    ] {
        solve(&format!("1203 {flags}")).prints(0, &format!("Search  {search}"));
    }
}
