//! Repeat checks, successor orders, depth limits and iterative deepening, in each view and command.

use std::fs;

use super::export::edges;
use super::{Run, client, run, solve, startrace};

/// S and A both lead to B, and B back to S. G is three moves away.
const GRAPH: &str = "digraph { start=S; goal=G; S -> {A B C}; A -> B; B -> S; C -> D -> G }";

fn on_graph(command: &str) -> Run {
    client(&format!("{command} --graph -"), GRAPH)
}

/// The rows of the first table, without its titles.
fn table(run: &Run, first_title: &str) -> Vec<String> {
    let rows = run.rows().into_iter().skip_while(|row| row.first() != Some(&first_title));
    rows.skip(1).take_while(|row| !row.is_empty()).map(|row| row.join(" | ")).collect()
}

#[test]
fn the_heading_says_what_is_in_force() {
    for (flags, search) in [
        ("--repeat-check open-and-closed --successor-order listed", "a-star, tie-break lowest-h"),
        ("-a bfs --repeat-check none", "breadth-first, repeat check none"),
        ("-a dfs", "depth-first, repeat check open-and-closed"),
        ("-a dfs --depth-limit 3", "depth-first, depth limit 3, repeat check path"),
        (
            "-a ids --successor-order reversed",
            "iterative-deepening, repeat check path, successors reversed",
        ),
    ] {
        on_graph(&format!("solve {flags}")).prints(0, &format!("Search  {search}\n"));
    }
    on_graph("solve --depth-limit 2").fails(2, "strategy.depth_limit");
}

#[test]
fn a_depth_limit_ends_a_search_like_any_other() {
    on_graph("solve -a dfs --depth-limit 2").prints(3, "Limit reached: depth.");
    on_graph("compare --algorithms dfs --depth-limit 2").prints(3, "limit: depth\n");
    let batch = client("solve --batch - -a dfs --depth-limit 1", "123456708\n123456078");
    assert_eq!(batch.code, 3);
    assert!(batch.output.contains("\tR\n2\tlimit\t"), "{}", batch.output);
}

#[test]
fn events_tell_the_nodes_of_a_state_apart() {
    let run = on_graph("solve -a dfs --repeat-check closed -d full");
    run.prints(0, "CLOSED     id parent\n")
        .prints(0, "             5  from B; repeats id 1\n")
        .prints(0, "      3      1  from S; repeats id 5, and leaves OPEN\n");
    on_graph("solve -a ids").prints(0, "a new pass, up to depth 3\n");
}

#[test]
fn tables_show_a_node_that_is_discarded_when_it_comes_up() {
    let expected = [
        "1 | S | - | S | 0",
        "2 | A, B, C | S | A | 1",
        "3 | B, B, C | S, A | B | 2",
        "B, C | S, A, B | B | 1 | discarded",
        "4 | C | S, A, B | C | 1",
        "5 | D | S, A, B, C | D | 2",
        "6 | G | S, A, B, C, D | G | 3",
    ];
    assert_eq!(table(&on_graph("solve -a dfs --repeat-check closed --tables"), "step"), expected);
    let saved =
        GRAPH.replace("goal=G", r#"goal=G; strategy="algorithm=depth_first, repeat_check=closed""#);
    assert_eq!(table(&client("solve --tables --graph -", &saved), "step"), expected);

    let last = "digraph { start=S; goal=G; G; S -> {A B}; A -> B }";
    let run = client("solve -a dfs --repeat-check closed --tables --graph -", last);
    assert_eq!(table(&run, "step")[3..], ["B | S, A, B | B | 1 | discarded", "4 | - | S, A, B"]);
}

#[test]
fn tables_list_repeated_states_and_mark_none_as_reopened() {
    let run = on_graph("solve -a bfs --repeat-check none --tables");
    assert_eq!(table(&run, "step")[5], "6 | S, D, S | S, A, B, C, B | S | 2");
    let run = on_graph("solve -a dfs --depth-limit 1 --tables");
    assert_eq!(table(&run, "step")[4], "5 | - | S, A, B, C");
}

#[test]
fn each_pass_of_a_table_has_its_limit_and_an_empty_closed() {
    let expected = [
        "0 | 1 | S | - | S | 0",
        "1 | 2 | S | - | S | 0",
        "3 | A, B, C | S | A | 1",
        "4 | B, C | S, A | B | 1",
        "5 | C | S, A, B | C | 1",
        "2 | 6 | S | - | S | 0",
    ];
    for check in ["open-and-closed", "closed", "path", "none"] {
        let run = on_graph(&format!("solve -a ids --repeat-check {check} --tables"));
        assert_eq!(table(&run, "limit")[..6], expected, "{check}");
    }
}

#[test]
fn the_tree_has_a_node_for_each_id_and_every_pass() {
    for (flags, expected) in [
        ("-a dfs --repeat-check closed", "S>A S>B S=C A>B C=D D=G"),
        ("-a dfs --repeat-check none --depth-limit 2", "S>A S>B S>C A>B B>S C>D"),
        ("-a ids --goal D", "S>A S>B S>C S>A S>B S=C A>B C=D"),
        ("-a ids --goal D --repeat-check open-and-closed", "S>A S>B S>C S>A S>B S=C C=D"),
    ] {
        assert_eq!(
            edges(&on_graph(&format!("solve --tree - {flags}")).output),
            expected,
            "{flags}"
        );
    }
    // n2 is the B below S, which is older than the one below A.
    on_graph("solve --tree - -a bfs --repeat-check none").prints(0, "n2 -> n5 ");
    let closed = on_graph("solve --tree - -a dfs --repeat-check closed").output;
    let discarded = Vec::from_iter(closed.lines().filter(|line| line.contains("<td>discarded")));
    assert!(matches!(discarded[..], [line] if line.starts_with("  n2 ")), "{closed}");
    assert_eq!(on_graph("solve --tree - -a ids").output.matches("subgraph cluster").count(), 4);
}

#[test]
fn the_trees_path_follows_the_right_one_of_parallel_edges() {
    let graph = "digraph { start=S; goal=G; S -> A [cost=1]; S -> A [cost=2]; A -> G [cost=5] }";
    let tree =
        |flags| client(&format!("solve --graph - --repeat-check none --tree - {flags}"), graph);
    assert_eq!(edges(&tree("").output), "S=A S>A A=G A>G");
    assert_eq!(edges(&tree("--max-events 4").output), "S=A S>A");
}

#[test]
fn the_csv_has_ids_only_where_the_search_has() {
    on_graph("solve --csv - -a dfs --repeat-check closed -d full")
        .prints(0, "previous_g,id,parent_id\r\n")
        .prints(0, ",3,discarded,B,S,B,1,,,1,3,A,2,3,1\r\n");
    on_graph("solve --csv - -a ids --repeat-check open-and-closed").prints(0, "previous_g\r\n");
}

#[test]
fn the_csv_of_any_strategy_is_right() {
    let mut strategies = vec!["-a ida-star".to_owned(), "-a dfs --depth-limit 2".to_owned()];
    for algorithm in ["a-star", "bfs", "dfs --depth-limit 4", "ids --successor-order reversed"] {
        let checks = ["open-and-closed", "closed", "path", "none"];
        strategies.extend(checks.map(|check| format!("-a {algorithm} --repeat-check {check}")));
    }
    for strategy in strategies {
        for problem in ["--graph romania.dot", "283164705 -g snail"] {
            let csv = solve(&format!("{problem} {strategy} --csv - -d full")).output;
            let steps = csv.matches(",expanded,").count() + csv.matches(",goal-reached,").count();
            client(&format!("grade {problem} {strategy} -t -"), &csv)
                .prints(0, &format!("Right: {steps} steps.\n"));
        }
    }
}

#[test]
fn a_depth_first_grade_names_its_repeat_check() {
    let grade = |answer| on_graph(&format!("grade -a dfs {answer}"));
    let graph =
        "digraph { start=S; goal=G; strategy=\"algorithm=depth_first\"; S -> {A B}; A -> {B G} }";
    client("grade --graph - S A G", graph).prints(0, "repeat check open-and-closed. ");
    client("grade --graph - S A B G", graph).prints(0, "repeat check closed. ");
    grade("S C D G").prints(1, "looks at the last successor first");
    grade("S C D G --successor-order reversed").prints(0, "Right");
    assert_eq!(client("grade --graph reopening.dot S B C A C G", "").output, "Right: 6 steps.\n");
}

#[test]
fn compare_gives_each_row_the_options_that_it_takes() {
    let names = |flags: &str, width: usize| {
        let run = on_graph(&format!("compare {flags}"));
        let rows = table(run.prints(0, ""), "algorithm");
        Vec::from_iter(
            rows.iter().map(|row| Vec::from_iter(row.split(" | ").take(width)).join(" ")),
        )
    };
    assert_eq!(
        names("--algorithms ucs,ida-star --repeat-checks open-and-closed,none --skip-reopening", 2),
        ["uniform-cost open-and-closed", "uniform-cost none", "ida-star 3"]
    );
    assert_eq!(
        names("--algorithms bfs,dfs,ids --depth-limit 3 --successor-order reversed", 2),
        ["breadth-first open-and-closed", "depth-first limit=3 path", "iterative-deepening path"]
    );
    client("compare 1203 --depth-limit 3", "").prints(0, "depth-first limit=3");
    for (flags, refused) in [
        ("--algorithms ida-star --repeat-checks path", "--repeat-checks"),
        ("--algorithms ids --depth-limit 3", "--depth-limit"),
        ("--repeat-check closed --skip-reopening", "--skip-reopening"),
    ] {
        on_graph(&format!("compare {flags}")).fails(2, &format!("{refused} does not apply"));
    }
}

#[test]
fn an_exercise_states_its_conventions_and_keeps_them_when_saved() {
    let folder = tempfile::tempdir().unwrap();
    let here = |line: String| run(startrace(&line).current_dir(&folder), "");
    for (flags, rule) in [
        (
            "-a dfs --repeat-check closed --successor-order reversed",
            "the reverse of the order of the edges",
        ),
        ("-a dfs --depth-limit 3", "A node 3 moves from the start"),
        ("-a bfs --repeat-check none --successor-order alphabetical", "this is tree search"),
        ("-a ids", "The depth limits are 0, 1, 2"),
        ("-a ida-star", "The first bound on f"),
    ] {
        for (flag, file) in [("--graph", "x.dot"), ("--request", "x.json")] {
            let made = here(format!("exercise graph --seed 2 {flags} --save {file} --overwrite"));
            let search =
                made.prints(0, rule).output.lines().find(|line| line.starts_with("Search"));
            here(format!("solve {flag} {file}")).prints(0, &format!("{}\n", search.unwrap()));

            let key = here(format!("exercise graph --seed 2 {flags} --key --json")).json();
            let nodes = key["expansions"].as_array().unwrap().iter();
            let answer = String::from_iter(
                nodes.map(|node| format!("{}\n", node["state"].as_str().unwrap())),
            );
            fs::write(folder.path().join("answer"), answer).unwrap();
            here(format!("grade {flag} {file} -t answer")).prints(0, "Right");
            let row = here(format!("compare {flag} {file} --json")).json();
            let count =
                |of: &serde_json::Value| of["result"]["statistics"]["generatedCount"].clone();
            assert_eq!(count(&row), count(&key), "{flags}");
        }
    }
    let key = client("exercise --depth 2 --seed 1 -a ids --key", "");
    key.prints(0, "the order UDLR of the blank's moves");
    let rows = table(&key, "pass");
    assert!(rows[0].starts_with("1 | 1 | ") && rows[1].starts_with("2 | 2 | "), "{rows:?}");
}
