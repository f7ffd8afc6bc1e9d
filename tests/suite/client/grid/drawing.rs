//! The map that `solve` and `describe` draw.

use std::collections::BTreeSet;

use serde_json::Value;

use super::on_map;
use crate::client::Run;

/// The picture's rows, without their numbers and spaces.
fn picture(run: &Run) -> Vec<String> {
    let rows = run.output.lines().skip_while(|line| !line.contains(r"y\x")).skip(1);
    let cells = |row: &str| row.split_whitespace().skip(1).collect();
    rows.take_while(|row| !row.is_empty()).map(cells).collect()
}

fn cells_with(picture: &[String], symbols: &str) -> BTreeSet<String> {
    let cells = picture.iter().enumerate().flat_map(|(y, row)| {
        row.char_indices()
            .filter(|&(_, symbol)| symbols.contains(symbol))
            .map(move |(x, _)| format!("{x},{y}"))
    });
    cells.collect()
}

fn open_map(width: usize, height: usize) -> String {
    (".".repeat(width) + "\n").repeat(height)
}

#[test]
fn the_path_and_the_expanded_cells_are_drawn_with_a_legend() {
    on_map("solve", "S.#G\n.#..\n...3\n").prints(
        0,
        r"
y\x 0 1 2 3
  0 S o # G
  1 * # * *
  2 * * * 3

S start  G goal  * path  o expanded  # wall  3 costs 3

Path: 0,0 → 0,1",
    );
    on_map("solve", "S.#G").prints(1, "  0 S o # G\n");
    on_map("solve --detail full", "..SG").prints(0, "  0 . + S G\n");
}

#[test]
fn the_picture_is_the_same_in_any_coordinates() {
    let map = "#G.\nS.#\n";
    on_map("solve --coordinates row-column", map).prints(0, "r\\c 0 1 2\n  0 # G .\n  1 S * #\n");
    on_map("solve --coordinates x-y-from-bottom", map)
        .prints(0, "y\\x 0 1 2\n  1 # G .\n  0 S * #\n");
}

#[test]
fn every_expansion_and_reopening_in_the_trace_is_in_the_picture() {
    let mut reopenings = [0, 0];
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut cell = |_| ['.', '.', '4', '9'][random.usize(..4)];
        let rows = (0..12).map(|_| String::from_iter((0..12).map(&mut cell)) + "\n");
        let map = String::from_iter(rows);
        let solve = "solve --start 0,0 --goal 11,11 --diagonals always --weight 2.5";
        let (drawn, json) = (on_map(solve, &map), on_map(&format!("{solve} --json"), &map));
        let lines = json.output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let events =
            lines.filter_map(|response| response["trace"]["events"].as_array().cloned()).flatten();
        let events = Vec::from_iter(events);
        let name = |node: &Value| node["state"].as_str().unwrap().to_owned();
        let of_kind = |kind: &str| {
            BTreeSet::from_iter(
                events
                    .iter()
                    .filter(|event| event["kind"] == kind)
                    .map(|event| name(&event["node"])),
            )
        };
        let path = json.response("result")["path"]["steps"].as_array().unwrap().clone();

        let picture = picture(&drawn);
        assert_eq!(cells_with(&picture, "S*RG"), path.iter().map(name).collect());
        assert_eq!(cells_with(&picture, "S*Rro"), of_kind("EVENT_KIND_EXPANDED"));
        assert_eq!(cells_with(&picture, "Rr"), of_kind("EVENT_KIND_REOPENED"));
        reopenings[0] += cells_with(&picture, "R").len();
        reopenings[1] += cells_with(&picture, "r").len();
    }
    assert!(!reopenings.contains(&0), "{reopenings:?}");
}

#[test]
fn terrain_is_never_drawn_as_a_mark() {
    let keys = "*+:山or^~=%&$!?cdefghijk";
    let costs = keys.chars().zip(10..).map(|(key, cost)| format!("{key}={cost}"));
    let flags = format!("describe --terrain {}", Vec::from_iter(costs).join(","));
    let described = on_map(&flags, &format!("S{keys}G"));
    let row = picture(&described).concat();
    let drawn = row.strip_prefix('S').unwrap().strip_suffix('G').unwrap();
    assert_eq!(drawn.len(), keys.chars().count(), "{drawn}");
    for (symbol, cost) in drawn.chars().zip(10..) {
        assert!(!"SG*Rro+#:.".contains(symbol), "{drawn}");
        described.prints(0, &format!("{symbol} costs {cost}"));
    }
}

#[test]
fn a_part_of_a_trace_is_not_drawn_as_the_whole() {
    let solve = |flags| on_map(&format!("solve -a ucs {flags}"), "....S....G");
    assert!(!solve("").prints(0, "o o o o S").output.contains("INCOMPLETE"));
    solve("--max-events 3")
        .prints(0, ". . . o S * * * * G")
        .prints(0, "INCOMPLETE: the trace was truncated, so the map shows 3 of the 9 expansions.");
    solve("--resume-after 3").prints(0, "INCOMPLETE: the map shows only the last 6 of the 9");
    solve("--detail progress").prints(0, "The expanded cells are not drawn");
}

#[test]
fn a_large_map_is_cropped_to_the_search_or_scaled_down() {
    let map = open_map(300, 200);
    let near = on_map("solve --start 100,50 --goal 103,50", &map);
    near.prints(0, "cropped to the search: columns 98 to 105, and rows 48 to 52. --all draws");
    assert_eq!(picture(&near), ["........", "........", "..S**G..", "........", "........"]);
    near.prints(0, "y\\x     100\n").prints(0, "\n 50 . . S");

    let far = "solve --start 0,0 --goal 299,199 --fastest";
    let scaled = on_map(far, &map);
    scaled.prints(0, "scaled down: a character stands for 4 by 8 cells.");
    let rows = picture(&scaled);
    assert_eq!((rows[0].len(), rows.len()), (75, 25));
    assert_eq!(Vec::from_iter(cells_with(&rows, "SG")), ["0,0", "74,24"]);

    let whole = picture(&on_map(&format!("{far} --all"), &map));
    assert_eq!((whole[0].len(), whole.len(), cells_with(&whole, "*").len()), (300, 200, 497));
    assert_eq!(picture(&on_map("describe --start 0,0 --goal 1,0", &map)).len(), 200);
}

#[test]
fn a_scaled_map_shows_thin_walls() {
    let row = format!("{}#{}######{}\n", ".".repeat(30), ".".repeat(29), ".".repeat(134));
    let scaled = on_map("solve --start 0,0 --goal 199,0", &row);
    scaled.prints(1, "# mostly walls  : some walls  . no walls");
    assert_eq!(
        picture(&scaled),
        [format!("S{}{}##{}G", "o".repeat(9), ":.........", ".".repeat(44))]
    );
}

#[test]
fn water_has_a_character_and_a_legend() {
    crate::client::client("describe --grid -", "S≈G\n...").prints(0, "S ~ G").prints(0, "~ water");
}
