//! `--graph`, `--estimates` and `--positions`: files that the server reads.

use std::fs;

use serde_json::json;

use super::{Run, client, run, solve, solve_request, startrace};

#[test]
fn flags_overrule_the_file_and_the_heading_shows_what_was_read() {
    let dot = r#"graph { start=a; goal="y, z"; a -- b -- z -- y }"#;
    let solve = |flags: &str| client(&format!("solve --graph - {flags}"), dot);
    solve("").prints(0, "Graph   3 undirected edges\nStart   a\nGoal    y or z\n");
    solve("--start z --goal a").prints(0, "Path: z → b → a\n");
    solve("--start z --goal a --undirected=false").prints(1, "Graph   3 directed edges");
    client("solve --graph - --start z -g a --undirected", "digraph { a -> z }").prints(0, "z → a");
}

#[test]
fn the_columns_of_a_short_trace_do_not_move() {
    let run = solve("--graph romania.dot --detail full");
    assert_eq!(run.prints(0, "Rimnicu Vilcea").output.matches("OPEN CLOSED").count(), 1);
}

#[test]
fn the_column_of_states_fits_names_that_the_search_never_takes() {
    solve("--graph romania.dot --algorithm greedy").prints(0, "1 expanded  Arad                0 ");
}

#[test]
fn a_refusal_names_the_file_in_every_command() {
    for command in ["solve", "compare", "hint", "audit", "describe", "grade a", "grade -m z"] {
        client(&format!("{command} --graph -"), "digraph {\na -> z [cost=far] }")
            .fails(2, "error: standard input, line 2: cost \"far\"");
    }
    client("hint --graph -", "").fails(2, "standard input has no edges");
    client("hint --graph -", "digraph { a -> z }").fails(2, "has no start: give --start");
    client("audit --graph - --start a", "digraph { a -> z }").fails(2, "has no goal: give --goal");
    client("hint --graph -", "digraph {\nstart=b; a -> z }").fails(2, "input, line 2: \"b\"");
    client("hint --graph - --start b", "digraph { a -> z }").fails(2, "error: graph.start: \"b\"");
}

fn with_estimates(command: &str, estimates: &str) -> Run {
    with_file(&format!("{command} --estimates h.txt"), estimates)
}

fn with_file(command: &str, text: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("h.txt"), text).unwrap();
    let line = format!("{command} --graph - --start S --goal G");
    run(startrace(&line).current_dir(&folder), "S A 2\nA G 3\n")
}

#[test]
fn positions_give_h_by_the_distance_that_is_named() {
    let placed = |command: &str, text| with_file(&format!("{command} --positions h.txt"), text);
    let all = "S 0 0\nA 3 0\nG 3 4\n";
    placed("solve --tables", all).prints(0, "S(5)").prints(0, "3 positions\nh       euclidean");
    placed("solve --tables --distance manhattan", all).prints(0, "S(7)");
    placed("audit --distance chebyshev", all).prints(1, "Admissible  no");
    placed("hint", "S 0 0\nG 3 4\n").fails(2, "h.txt: needs a position for every node, and \"A\"");
    placed("solve", "S 0 0\nA far 3\n").fails(2, "error: h.txt, line 2: ");
    placed("solve --estimates h.txt", all).fails(2, "cannot be used with");
    placed("solve --csv h.txt", all).fails(2, "which --positions reads");
    solve("1203 --positions romania.dot").fails(2, "--positions does not apply to a puzzle");
    solve("1203 --distance octile").fails(2, "--distance does not apply to a puzzle");
}

#[test]
fn a_report_says_which_nodes_have_an_h() {
    const NO_H_LINE: &str = "h       none was given, so it is 0 everywhere\n";
    for command in ["solve", "describe", "compare"] {
        with_file(command, "").prints(0, &format!("Read    edge list, 3 nodes\n{NO_H_LINE}"));
        with_estimates(command, "S 4\n").prints(0, "given for 1 of 3 nodes, and 0 for the rest");
        with_estimates(command, "S 4\nA 0\nG 0\n").prints(0, "h       given for every node\n");
    }
    let placed = |name| json!({"name": name, "x": 0, "y": 0});
    for (nodes, has_h) in [(json!([placed("S")]), false), (json!([placed("S"), placed("G")]), true)]
    {
        let graph = json!({"graph": {"edges": [{"source": "S", "target": "G"}], "nodes": nodes}});
        assert_eq!(solve_request(&graph, "--start S -g G").output.contains(NO_H_LINE), !has_h);
    }
}

#[test]
fn an_infinite_h_is_shown_and_graded_back() {
    let dead_end = |command: &str| with_estimates(command, "A inf\n");
    dead_end("solve").prints(0, "2    inf    inf");
    dead_end("solve --tables").prints(0, "A(inf)");
    dead_end("solve --tree -").prints(0, "g=2 h=inf f=inf");
    dead_end("describe").prints(0, "A     inf\n");
    dead_end("audit").prints(1, "A      inf");
    dead_end("solve --json").prints(0, r#""h":"Infinity","f":"Infinity""#);
    dead_end("audit --json").prints(1, r#""h":"Infinity""#);

    let trace = tempfile::NamedTempFile::new().unwrap();
    let path = trace.path().display();
    dead_end(&format!("solve --csv {path}"));
    assert!(fs::read_to_string(&trace).unwrap().contains(",2,inf,inf,"));
    dead_end(&format!("grade --trace {path}")).prints(0, "Right: 3 steps.");
}

#[test]
fn estimates_come_from_a_second_file() {
    with_estimates("solve --tables", "S 4\nA 1\n").prints(0, "A(3)");
    with_estimates("solve", "S 4\nA -1\n").fails(2, "error: h.txt, line 2: ");
    with_estimates("solve --csv h.txt", "S 4\n").fails(2, "which --estimates reads");
    solve("1203 --estimates romania.dot").fails(2, "--estimates does not apply to a puzzle");
}

#[test]
fn the_server_reads_any_line_ending() {
    for ending in ["\r\n", "\r"] {
        let text = |text: &str| text.replace('\n', ending);
        client("solve --graph - --start S -g G", &text("S A 2\nA G 3\n")).prints(0, "at cost 5");
        client("solve --graph -", &text("digraph {\na -> z [cost=far] }")).fails(2, "line 2: ");
        with_estimates("solve --tables", &text("S 4\nA 1\n")).prints(0, "A(3)");
    }
}

#[test]
fn a_graph_is_described_as_it_was_read() {
    let dot =
        "digraph { start=S; goal=G; S [h=2]; S -> A [cost=1.5, label=ferry]; S -> G [cost=1] }";
    client("describe --graph -", dot)
        .prints(0, "Graph   2 directed edges\nStart   S\nGoal    G\n")
        .prints(0, "S     A (1.5, by ferry), G (1)\n")
        .prints(0, "S     2\n");
}

#[test]
fn a_batch_has_a_start_and_any_goals_on_each_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("roads.csv");
    fs::write(&path, "A,Big Town,2\nBig Town,C,3\nC,\"x, y\",1\n").unwrap();
    let lines = "A C\nA -> Big Town\nA，Nowhere\n# note\nBig Town\tC\nC;A\nA → \"x, y\"\nA\nZ C\nA,C,Big Town,\n";
    let expected = "1\tshortest\t5\tBig Town C\n2\tshortest\t2\tBig Town\n\
        3\terror\t-\tgraph.goals[0]: \"Nowhere\" is not a node of this graph\n5\tshortest\t3\tC\n6\tno-path";
    for jobs in [1, 3] {
        let batch = client(
            &format!("solve --graph {} --batch - -j {jobs} --goal C", path.display()),
            lines,
        );
        assert!(batch.output.starts_with(expected), "{}", batch.output);
        assert!(batch.output.contains("\n7\tshortest\t6\tBig Town C x, y\n8\tshortest\t5\tBig Town C\n9\terror\t-\tgraph.start"));
        assert!(batch.output.ends_with("\n10\tshortest\t2\tBig Town\n"), "{}", batch.output);
    }
    fs::write(&path, "A,B,2\nB,C,-3\n").unwrap();
    client(&format!("solve --graph {} --batch -", path.display()), "A B\n")
        .fails(2, "roads.csv, line 2");
}

#[test]
fn a_route_is_read_as_people_write_it() {
    let lines = "Rimnicu Vilcea to Craiova\n(Rimnicu Vilcea, Craiova)\nRimnicu Vilcea - Craiova\n,Sibiu\n\"Rimnicu Vilcea\"";
    let batch = client("solve --graph romania.dot --fastest --batch -", lines);
    let costs = Vec::from_iter(batch.output.lines().filter_map(|line| line.split('\t').nth(2)));
    assert_eq!(costs, ["146", "146", "146", "140", "198"]);
}

#[test]
fn each_route_takes_its_own_goal_from_a_table_of_distances() {
    let folder = tempfile::tempdir().unwrap();
    let [edges, table] = ["edges.txt", "table.csv"].map(|name| folder.path().join(name));
    fs::write(&edges, "S A 1\nA B 1\nS B 3\nS G 1\n").unwrap();
    fs::write(&table, ",S,A,B,G\nS,0,1,2,1\nA,1,0,1,2\nB,2,1,0,3\nG,1,2,3,0\n").unwrap();
    let flags = format!("--graph {} --estimates {} -a greedy", edges.display(), table.display());
    let batch = client(&format!("solve {flags} --batch - -j 1"), "S G\nS B\n");
    assert_eq!(batch.output, "1\tshortest\t1\tG\n2\tsolved\t3\tB\n");
}
