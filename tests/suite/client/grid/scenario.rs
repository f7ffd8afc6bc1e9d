//! `solve --scenario`.

use std::fs;

use serde_json::Value;

use crate::client::{Run, client, run, solve, startrace};

const ROOMS: &str = "--grid ../grids/rooms.map";

fn scenario(text: &str, flags: &str) -> Run {
    client(&format!("solve --scenario - {ROOMS} {flags}"), text)
}

/// A scenario whose second line is a right query, and whose third is `line`.
fn with_line(line: &str, flags: &str) -> Run {
    scenario(&format!("version 1\n0 rooms.map 8 5 0 0 1 0 1\n{line}\n"), flags)
}

#[test]
fn the_sample_agrees_under_any_exact_strategy() {
    for flags in ["", "-a a-star", "-a ucs", "--heuristic euclidean"] {
        solve(&format!("--scenario ../grids/rooms.map.scen {flags}"))
            .prints(0, "Lengths that agree with the scenario: 4 of 4.\n");
    }
}

#[test]
fn files_are_read_as_they_are_saved() {
    for text in [
        "version 1\r\n\r\n0\tmaps/my rooms.map\t8\t5\t0\t0\t2\t2\t2.82843\r\n\r\n",
        "version 1.0\n0  rooms.map 8 5\t0 0 2 2 2.83 \n",
        "```\n# week three\nsep=;\n0;rooms.map;8;5;0;0;2;2;2,828\nEND\n```",
        "\u{feff}0 rooms.map 8 5 0 0 2 2 2.82842712",
        "version 1,,,,,,,,\n0,rooms.map,8,5,0,0,2,2,2.8284271247461903\n,,,,,,,,\n",
    ] {
        scenario(text, "").prints(0, "1 of 1.");
    }
}

#[test]
fn a_length_must_agree_to_its_last_digit() {
    for (length, code) in
        [("2.828", 0), ("2.82844", 1), ("2.82842708", 0), ("2.828428", 1), ("2.82", 1), ("3", 1)]
    {
        assert_eq!(
            with_line(&format!("0 rooms.map 8 5 0 0 2 2 {length}"), "").code,
            code,
            "{length}"
        );
    }
}

#[test]
fn each_disagreement_is_listed() {
    let line = "0 rooms.map 8 5 0 0 7 0 8";
    let wrong = with_line(line, "");
    wrong.prints(1, "1 of 2. Disagreeing: 1.");
    assert_eq!(wrong.rows()[1], ["3", "0,0", "7,0", "8", "8.656854252"]);
    with_line(line, "-a a-star --max-expansions 2")
        .prints(3, "limit: expansions")
        .prints(3, "1 of 2. Ended by a limit: 1.");

    let json = with_line(line, "--json");
    let agrees = |line| serde_json::from_str::<Value>(line).unwrap()["agrees"].clone();
    assert_eq!(Vec::from_iter(json.output.lines().map(agrees)), [true, false]);
    assert_eq!(json.code, 1);
}

#[test]
fn a_line_that_cannot_be_run_is_reported_and_the_rest_go_on() {
    for (line, cause) in [
        ("0 rooms.map 8 5 0 0 2 2", "a query has 9 fields, not 8"),
        ("0 rooms.map 8 5 0 -1 2 2 3", "the start y is \"-1\""),
        ("0 rooms.map 8 5 0 0 2 2 NaN", "the length \"NaN\""),
        ("0 other.map 8 5 0 0 2 2 3", "the map is \"other.map\", but \"rooms.map\" on line 2"),
        (
            "0 rooms.map 5 8 0 0 2 2 3",
            "the query is for a map of 5 by 8, but ../grids/rooms.map is 8 by 5",
        ),
        ("0 rooms.map 8 5 3 0 2 2 3", "the start 3,0 is a wall"),
        ("0 rooms.map 8 5 0 0 9 2 3", "the goal 9,2 is outside the map"),
    ] {
        let run = with_line(&format!("{line}\n0 rooms.map 8 5 0 0 2 0 2"), "");
        assert!(run.code == 2 && run.output.contains("2 of 3. Not run: 1."), "{}", run.output);
        assert!(run.errors.contains(&format!("standard input, line 3: {cause}")), "{}", run.errors);
    }
    with_line("version 2", "").fails(2, "line 3: the version is \"2\"");
    scenario("\n0 rooms.map 80 50 70 0 2 2 3", "")
        .fails(2, "line 2: the query is for a map of 80 by 50");
    scenario("version 1\n", "").fails(2, "standard input has no queries");
    scenario("", "--start 0,0").fails(2, "cannot be used with");
}

#[test]
fn a_length_of_zero_between_different_cells_means_no_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.map"), "type octile\nheight 1\nwidth 4\nmap\n..WW").unwrap();
    fs::write(folder.path().join("b.map"), "0010").unwrap();
    for (query, code) in [
        ("a.map 4 1 0 0 2 0 0", 0),
        ("a.map 4 1 0 0 0 0 0", 0),
        ("a.map 4 1 2 0 3 0 1", 0),
        ("b.map 4 1 0 0 3 0 0", 0),
        ("a.map 4 1 0 0 1 0 0", 1),
        ("a.map 4 1 0 0 2 0 2", 1),
    ] {
        let run = run(startrace("solve --scenario -").current_dir(&folder), format!("0 {query}"));
        assert_eq!(run.code, code, "{query}");
    }
}

#[test]
fn the_map_is_found_in_or_below_the_folder_of_the_scenario() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("set/maps")).unwrap();
    for (file, map) in [("set/a.map", "..\n.."), ("set/maps/b.map", ".#\n#."), ("c.map", "..\n..")]
    {
        fs::write(folder.path().join(file), map).unwrap();
    }
    let naming = |map: &str| {
        fs::write(folder.path().join("set/s.scen"), format!("0 {map} 2 2 0 0 1 1 1.41421"))
            .unwrap();
        run(startrace("solve --scenario set/s.scen").current_dir(&folder), "")
    };
    naming("maps/dao/a.map").prints(0, "1 of 1.");
    naming(r"maps\b.map").prints(1, "no path");
    naming("../c.map").fails(2, "names the map ../c.map, which is not beside it: give --grid");
}
