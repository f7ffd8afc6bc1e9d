//! Maps with a mistake, and texts that are no maps, from a seeded generator.

use fastrand::Rng;
use serde_json::json;
use tonic::Code;

use super::reading::describe;
use crate::random::pick;
use crate::support::Service;

/// What stands before a row's cells, between them, and after them.
const LAYOUTS: [[&str; 3]; 8] = [
    ["", ",", ""],
    ["", ", ", ","],
    ["", ";", ""],
    ["", "\t", ""],
    ["", " ", ""],
    ["", "   ", ""],
    ["[", ", ", "],"],
    ["{", ",", "},"],
];

#[tokio::test]
async fn a_lost_or_spoiled_cell_is_refused_with_its_line() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(1);
    for _ in 0..1500 {
        let [before, between, after] = pick(&mut random, &LAYOUTS);
        // The first of each is an open cell.
        let marks: &[&[&str]] = &[&[".", "#"], &["0", "1"], &["1", "9", "-1"], &["1", "12", "2.5"]];
        let marks = pick(&mut random, marks);
        let (width, height) = (random.usize(3..7), random.usize(3..7));
        let mut rows = vec![vec![marks[0]; width]; height];
        rows.iter_mut().flatten().skip(2).for_each(|cell| *cell = pick(&mut random, marks));
        let request = |rows: &[Vec<&str>]| {
            let lines = rows.iter().map(|row| format!("{before}{}{after}\n", row.join(between)));
            json!({"map": String::from_iter(lines), "start": "0,0"})
        };
        let good = describe(&client, request(&rows)).await.unwrap();

        let (y, x) = (random.usize(..height), random.usize(..width));
        match pick(
            &mut random,
            &[None, Some(""), Some("?"), Some("oops"), Some("1x"), Some("#REF!")],
        ) {
            Some(spoiled) => rows[y][x] = spoiled,
            None => _ = rows[y].remove(x),
        }
        let spoiled = request(&rows);
        match describe(&client, spoiled.clone()).await {
            // The cell that the request names may have a mark of its own.
            Ok(grid) => assert_eq!(grid, good, "{spoiled}"),
            Err(status) => {
                let line = format!("grid.map: line {}:", y + 1);
                assert!(status.message().starts_with(&line), "{status} for {spoiled}");
            }
        }
    }
}

#[tokio::test]
async fn any_text_is_refused_or_reads_as_its_description_does() {
    const PIECES: &str = "\n~\n~\n~\n~ ~ ~  ~,~;~\t~.~.~#~#~%~0~1~1~2~-1~2,5~S~G~P~W~≈~█~墙~\u{f0000}~\u{3000}~\
        [~]~{~}~(~)~\"~'~=~|~//~```~sep=;~END~new ~array(~week~2 2\n~type octile\nheight 1\nwidth 2\nmap\n";
    let pieces = Vec::from_iter(PIECES.split('~'));
    let client = Service::start().client();
    let mut random = Rng::with_seed(2);
    let mut read = 0;
    for _ in 0..5000 {
        // A text of a few kinds of piece is more often a map.
        let kinds = Vec::from_iter((0..6).map(|_| pick(&mut random, &pieces)).chain(["\n"]));
        let map = String::from_iter((0..random.usize(..20)).map(|_| pick(&mut random, &kinds)));
        let asked = json!({"map": map, "start": pick(&mut random, &["", "0,0", "1,1"])});
        match describe(&client, asked.clone()).await {
            Ok(grid) => {
                assert_eq!(describe(&client, json!(grid)).await.ok(), Some(grid), "{asked}");
                read += 1;
            }
            Err(status) => assert_eq!(status.code(), Code::InvalidArgument, "{status} for {asked}"),
        }
    }
    assert!(read > 100, "{read}");
}
