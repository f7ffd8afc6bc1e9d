//! `--batch`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use super::{Run, command, run, solve};
use crate::support::{HARD_BOARD, Server};

fn batch(flags: &str, boards: &str) -> Run {
    run(&mut command(&format!("--batch - {flags}")), boards)
}

/// The first fields of each line.
fn fields(run: &Run, count: usize) -> Vec<String> {
    let first = |line: &str| line.split('\t').take(count).collect::<Vec<_>>().join(" ");
    run.output.lines().map(first).collect()
}

#[test]
fn each_board_has_a_line_and_a_bad_one_stops_nothing() {
    for ending in ["\n", "\r\n", "\r"] {
        let lines = [
            "\u{feff}# week 3",
            "123456078 # easy",
            "",
            "123456788",
            ",,,",
            "213456780",
            "1 0/3 2",
        ];
        let run = batch("", &lines.join(ending));
        assert_eq!(fields(&run, 3), ["2 shortest 2", "4 error -", "6 no-path -", "7 shortest 1"]);
        assert!(run.output.starts_with("2\tshortest\t2\tRR\n"), "{}", run.output);
        assert!(run.output.contains("8 appears twice") && run.output.contains("parity"));
        assert_eq!((run.code, &*run.errors), (2, "4 boards: 2 shortest, 1 no-path, 1 error\n"));
    }
}

#[test]
fn comments_fences_and_closing_lines_are_skipped() {
    let text =
        "```text\nsep=;\n// 2 boards\n1;2;0;3 % easy\n\"# 2x2, too\"\n1;0;3;2\nEND;;;\n```\n";
    let run = batch("", text);
    assert_eq!((run.code, fields(&run, 2)), (0, vec!["4 shortest".into(), "6 shortest".into()]));
    super::client("compare --batch -", text).prints(0, "manhattan");
}

#[test]
fn a_last_row_is_not_cut_off_as_a_comment() {
    let run = batch("", "1 2 3/4 5 6/# 7 8 easy\n");
    assert!(run.output.contains("could be a row or a comment"), "{}", run.output);
}

#[test]
fn a_route_may_have_a_comment() {
    let run = batch("--grid ../grids/maze.txt", "# 2024\n1,1 -> 3,1 # route 1\nEND\n");
    assert_eq!(fields(&run, 3), ["2 shortest 2"]);
}

#[test]
fn a_board_may_begin_with_a_hash() {
    let run = batch("-g blank-first", "# 15 puzzles\n# 1 2 3\n#12345678 # easy\n# 1 2 2\n#\n");
    assert_eq!(fields(&run, 2), ["2 shortest", "3 shortest", "4 error"]);
}

#[test]
fn the_exit_code_is_that_of_the_worst_line() {
    let (solved, no_path, limit) = ("123456708\n", "213456780\n", "123456078\n");
    for (lines, code) in [
        (&[solved][..], 0),
        (&[no_path, solved], 1),
        (&[no_path, limit, solved], 3),
        (&["12\n", limit], 2),
        (&["#REF!,2,3,0\n", solved], 2),
    ] {
        assert_eq!(batch("-a a-star --max-expansions 1", &lines.concat()).code, code, "{lines:?}");
    }
}

#[test]
fn flags_apply_to_every_board() {
    let server = Server::start();
    for flags in ["", "--heuristic misplaced"] {
        let flags = format!("{flags} --goal snail --json --server {}", server.address);
        let run = batch(&flags, "283164705\n\n123840765\nnone\u{9b}\n");
        let lines: Vec<Value> =
            run.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let found: Vec<_> = lines
            .iter()
            .map(|line| json!([line["line"], line["result"]["path"]["cost"]]))
            .collect();
        assert_eq!(found, [json!([1, 5.0]), json!([3, 1.0]), json!([4, null])]);
        assert_eq!(lines[0]["board"], "283164705");
        assert!(lines[2]["error"].is_string() && !run.output.contains('\u{9b}'), "{}", run.output);
    }
}

#[test]
fn an_open_choice_is_fastest() {
    // A* would reach this limit with no path.
    let board = "1 2 3 4 5/6 7 8 9 10/11 12 13 14 15/16 17 18 19 20/0 21 22 23 24";
    assert_eq!(batch("--max-expansions 1", board).code, 0);
    assert_eq!(batch("--max-expansions 1 --heuristic manhattan", board).code, 3);
}

#[test]
fn results_stream_in_order_while_later_boards_are_solved() {
    let server = Server::start();
    let flags =
        format!("--batch - -j 2 -g blank-first --heuristic misplaced --server {}", server.address);
    let mut child = command(&flags).spawn().unwrap();
    write!(child.stdin.take().unwrap(), "1023\n{HARD_BOARD}\n1023\n1023\n").unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(output.next().unwrap().unwrap(), "1\tshortest\t1\tL");
    server.wait_for_log("outcome=solved", 3);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(output.count(), 0, "the later boards must wait for the second");
}

#[test]
fn one_job_takes_the_boards_in_turn() {
    let server = Server::start();
    let flags =
        format!("-j 1 -g blank-first -a a-star --max-time 200ms --server {}", server.address);
    assert_eq!(
        fields(&batch(&flags, &format!("{HARD_BOARD}\n1023\n")), 2),
        ["1 limit", "2 shortest"]
    );
    assert!(server.wait_for_log("search finished", 2)[0].contains("limit_reached"));
}

#[test]
fn flags_that_cannot_apply_are_refused() {
    batch("", "# nothing\n\n").fails(2, "standard input has no boards");
    batch("--request -", "").fails(2, "cannot both read standard input");
    for flags in ["123456780", "--detail full", "--file board.txt"] {
        batch(flags, "1230").fails(2, "cannot be used with");
    }
    batch("--jobs 0", "1230").fails(2, "--jobs");
    solve("1230 --jobs 2").fails(2, "--jobs");
}
