//! Boards and goals as people write them.

use startrace::puzzle::board::{Board, Shape};
use startrace::puzzle::goal::NamedGoal;
use startrace::puzzle::parse::*;

fn read(text: &str, width: Option<usize>) -> Result<String, String> {
    board(text, width).map(|board| board.to_string()).map_err(|error| error.0.english())
}

#[track_caller]
fn assert_all_mean(meaning: &str, texts: &[&str]) {
    let wrong: Vec<_> = texts
        .iter()
        .map(|text| (text, read(text, None)))
        .filter(|(_, found)| found.as_deref() != Ok(meaning))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const NILSSON: &str = "2 8 3/1 6 4/7 0 5";

#[test]
fn any_script_may_separate_quote_or_bracket() {
    assert_all_mean(
        NILSSON,
        &[
            "2、8、3；1、6、4；7、0、5",
            "2、8、3，1、6、4，7、0、5。",
            "「2」「8」「3」「1」「6」「4」「7」「0」「5」",
            "“283”“164”“705”",
            "٢،٨،٣؛١،٦،٤؛٧،٠،٥",
            "२ ८ ३। १ ६ ४। ७ ० ५।",
            "②⑧③①⑥④⑦⓪⑤",
            "【２｜８｜３】【１｜６｜４】【７｜０｜５】",
            "2-8-3-1-6-4-7-0-5",
            "283-164-705",
            "2.8.3.1.6.4.7.0.5",
            "2.8.3/1.6.4/7.0.5",
            "2_8_3_1_6_4_7_0_5",
            "2,8,3 1,6,4 7,0,5",
            "2 8 3 - 1 6 4 - 7 _ 5",
            "2-8-3-1-6-4-7-_-5",
            "2/8/3\n1/6/4\n7/0/5",
            "2 8 3\r1 6 4\u{2028}7\u{a0}0\u{200b} 5\u{200e}",
            r"2 8 3\n1 6 4\n7 0 5",
            "[2][8][3]\n[1][6][4]\n[7][ ][5]",
            "2\n8\n3\n1\n6\n4\n7\n_\n5",
            "2,8,3,\n1,6,4,\n7,9,5,",
            "2#8#3#1#6#4#7#0#5",
            "2️⃣ 8️⃣ 3️⃣ 1️⃣ 6️⃣ 4️⃣ 7️⃣ ⬜ 5️⃣",
            "- 2 8 3\n- 1 6 4\n- 7 0 5",
            "2 8 3 1 6 4 7 _ 5.",
        ],
    );
}

#[test]
fn program_code_is_read() {
    assert_all_mean(
        NILSSON,
        &[
            "array([[2, 8, 3],\n       [1, 6, 4],\n       [7, 0, 5]], dtype=int32)",
            "start = np.array([[2, 8, 3], [1, 6, 4], [7, np.nan, 5]])",
            "[[2. 8. 3.]\n [1. 6. 4.]\n [7. 0. 5.]]",
            "[ 2.  8.  3.  1.  6.  4.  7. nan  5.]",
            "2.0,8.0,3.0\n1.0,6.0,4.0\n7.0,,5.0",
            "2E+00,8E+00,3E+00\n1.0e+00,6.0e+00,4.0e+00\n7,0.0e+00,5",
            "2.0 8.00 3 1 6 4 7 0.0 5",
            "int[][] board = new int[][]{{2,8,3},{1,6,4},{7,0,5}}; // week 3",
            "new int[]{2,8,3,1,6,4,7,9,5}",
            "int board[3][3] = {{2,8,3},{1,6,4},{7,0,5}};",
            "vec![vec![2,8,3],vec![1,6,4],vec![7,0,5]]",
            "'((2 8 3) (1 6 4) (7 nil 5))",
            "#2A((2 8 3) (1 6 4) (7 0 5))",
            "(list 2 8 3 1 6 4 7 'b 5)",
            "[['2','8','3'],['1','6','4'],['7',' ','5']]",
            "[2, 8, 3, 1, 6, 4, 7, 'x', 5]",
            "[\n[\n2,\n8,\n3\n],\n[\n1,\n6,\n4\n],\n[\n7,\nnull,\n5\n]\n]",
            r#"["283","164","7 5"]"#,
            "```text\n2 8 3\n1 6 4\n7 0 5\n```",
            r"\begin{bmatrix} 2 & 8 & 3 \\ 1 & 6 & 4 \\ 7 & 0 & 5 \end{bmatrix}",
            "A = [2 8 3; 1 6 4; 7 0 5]; % week 3",
            "Start:\n2 8 3\n1 6 4\n7 0 5",
            r#"{"start": "283164705"}"#,
        ],
    );
}

#[test]
fn a_size_header_is_told_from_a_row() {
    assert_all_mean(
        NILSSON,
        &["3\n283\n164\n705", "3 3\n2 8 3 1 6 4 7 0 5", "3x3\n2 8 3\n1 6 4\n7 0 5"],
    );
    assert_all_mean("4 1 2/5 0 3", &["2 3\n4 1 2\n5 0 3", "3 2\n4 1 2\n5 0 3", "2 3\n4 1 2 5 0 3"]);
    assert_all_mean("2 3/0 1/4 5/6 7", &["2 3\n0 1\n4 5\n6 7"]);
    assert_all_mean("1 2/3 0", &["2 2\n1 2\n3 0", "01 02\n03 00", "12/3x", "1,2\n3,"]);
}

#[test]
fn a_hash_is_a_comment_or_the_blank() {
    assert_all_mean(
        NILSSON,
        &[
            "2 8 3\n1 6 4\n7 # 5 # last row",
            "2831647#5",
            "#\n# 8-puzzle\n#\n2 8 3 # row 1\n1 6 4\n7 0 5",
            "# week 3\n2 8 3\n1 6 4\n7 9 5",
            "# Q1\n# 3x3\n2 8 3\n1 6 4\n7 0 5\n# A*",
            "// x\n2 8 3 // 1 6 4 // 7 x 5",
            "#######\n#2 8 3#\n#1 6 4#\n#7 0 5#\n#######",
        ],
    );
    assert_all_mean("1 2 3/4 5 6/0 7 8", &["1 2 3\n4 5 6\n# 7 8", "1 2 3\n4 5 6\n## 7 8"]);
}

#[test]
fn the_blank_may_be_minus_one_or_a_letter() {
    let texts = ["2,8,3,1,6,4,7,−1,5", "2 8 3/1 6 4/7 -1.0 5", "2 8 3/1 6 4/7 E 5", "2831647o5"];
    assert_all_mean(NILSSON, &texts);
}

#[test]
fn a_title_and_a_closing_line_are_skipped() {
    assert_all_mean(
        NILSSON,
        &[
            "sep=;\n2;8;3\n1;6;4\n7;;5\nEOF;;\n",
            "```\n283164705\nEND\n```\n% done",
            "A,B,C\n2,8,3\n1,6,4\n7,,5",
            "My puzzle\n3\n283164705\nEND OF FILE\n",
            "283164705\nend",
        ],
    );
}

#[test]
fn a_spreadsheet_may_have_empty_rows_and_columns() {
    let texts = [",,,,\n,2,8,3,\n,1,6,4,\n,,,,\n,7,,5,\n", "\t2\t8\t3\n\t1\t6\t4\n\t7\t\t5"];
    assert_all_mean(NILSSON, &texts);
    assert_all_mean("0 1/2 3", &[",,1,\n,2,3,", ",1,2,3"]);
    assert_all_mean("1 2/3 0", &[",1,2,\n,3,,", "1,2,3,", "1,2,3,4,"]);
}

#[test]
fn a_board_with_values_after_it_is_no_board() {
    for text in [
        "123456708 1 1 2",
        "123/456/078(2)",
        "12345678x(0)",
        "1234567 f=8",
        "1 2 3 4 5 6 7 8  ",
        "12345678 0",
    ] {
        assert!(board_of_shape(text, Shape { width: 3, height: 3 }).is_err(), "{text}");
    }
}

#[test]
fn a_gap_in_aligned_columns_is_the_blank() {
    assert_all_mean(NILSSON, &["2 8 3\n1 6 4\n7   5", "283\n164\n7 5", "2831647 5"]);
}

#[test]
fn a_list_may_be_wrapped_at_the_margin() {
    let text = "[ 1  2  3  4  5  6  7  8  9 10 11 12\n 13 14  0 15]";
    assert_all_mean("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", &[text]);
}

#[test]
fn refusals_name_the_cause() {
    let cases = [
        (" \n", None, "no tiles"),
        ("2 8 3/1 6 4/7 0 8", None, "tile 8 appears twice, and 5 is missing"),
        ("2 8 3/1 6 4/7 8 5", None, "the blank is missing"),
        ("2 8 3/1 _ 4/7 _ 5", None, "the blank appears twice, and 6 is missing"),
        ("2 8 3/1 _ 4/7 0 5", None, "the blank appears twice"),
        ("2 8 3/1 6 4/7 0 10", None, "tile 10 is too high"),
        ("3\n2 8 3\n1 6 4\n7 0 8", None, "tile 8 appears twice"),
        ("2 8 3/1 6/7 0 5 4", None, "row 2 has 2 cells, but row 1 has 3"),
        ("2 8 3\n1 6 4\n7 5", None, "row 3 has 2 cells, but row 1 has 3; write the blank"),
        ("|2|8|3|\n|1|6|4|\n|7|5|", None, "row 3 has 2 cells"),
        ("2 8 3/1 6 4/7 5/", None, "row 3 has 2 cells"),
        ("2 8 3/1 6 4/7 0 -5", None, "\"-5\" is neither a tile"),
        ("2 8 3/1 6 4/7 0 -1", None, "the blank appears twice"),
        ("1 2 3\n4 5 6\n# 7 7", None, "tile 7 appears twice"),
        ("1 2\n3 4\n#None 5", None, "could be a row or a comment"),
        ("1 2 3\n4 5 6\n# 7 B", None, "line 3: \"# 7 B\" could be a row or a comment"),
        ("1 2 3 0\n1 2 0 3\n1", None, "two boards"),
        ("# week 3\n\n2 8 3\n1 6\n7 0 5", None, "line 4: row 2 has 2 cells"),
        ("2 8 3\n1 6 40\n7 0 5", None, "line 2: tile 40 is too high"),
        ("2 8 3\n1 6 4\n7 0 5.5", None, "line 3: \"5.5\""),
        ("1 2 3\n4 5 0\n# 6 7 8", None, "row 3 has 4 cells"),
        ("1,2,3\n4,5,6\n#REF!,7,8", None, "line 3: \"#REF!\""),
        ("#N/A,#N/A\n1,2\n3,0", None, "line 1: \"#N/A\""),
        ("four 5\n1 2\n3 0", None, "line 1: \"four\""),
        ("1 2\n3 0\nfour five", None, "line 3: \"four\""),
        ("1 2\nEND\n3 0", None, "line 2: \"END\""),
        ("1 2\n3 0\n\n1 2\n0 3", None, "two boards"),
        ("283164705\n123456780", None, "two boards"),
        ("start: 1 2 3 0\ngoal: snail", None, "line 2: has two boards"),
        ("2 8 3/1 6 4\n7 0 5", None, "row 2 has 3 cells"),
        ("2.8 3/1 6 4/7 0 5", None, "\"2.8\" is neither"),
        ("2.0 8.5 3.0 1.0", None, "\"8.5\" is neither"),
        ("1 2/3rd 0", None, "\"3rd\""),
        ("1 2/3 \u{1b}[0m", None, "\\u{1b}"),
        ("1 2/³ 0", None, "\"³\""),
        ("1234567891011121314150", None, "run together"),
        ("1 2/3 99999999999999999999", None, "\"99999999999999999999\" is neither"),
        ("4\n2 8 3\n1 6 4\n7 0 5", None, "4 rows of 4"),
        ("1 2/3 4\n5 6/7 0", None, "end every row in the same way"),
        ("4 1 2 5 0 3", None, "width"),
        ("4 1 2 5 0 3", Some(4), "width 4"),
        ("4 1 2/5 0 3", Some(2), "width"),
        ("1 2 3 0", Some(4), "from 2 to 32"),
        ("0", None, "from 2 to 32"),
        (&"1 ".repeat(33 * 33), None, "32x32"),
        (&" ".repeat(MAX_BYTES + 1), None, "64 KiB"),
        (&"long".repeat(1000), None, "long...\""),
    ];
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(text, width, cause)| (cause, read(text, width)))
        .filter(|(cause, found)| !found.as_ref().is_err_and(|message| message.contains(cause)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn another_shape_is_refused_with_both() {
    let error = board_of_shape("1 2 3/4 5 0", Shape { width: 2, height: 3 }).unwrap_err();
    assert_eq!(error.0.english(), "has 2 rows of 3, but must have 3 rows of 2");
}

/// A random board, and its text in a random form.
fn written_board(random: &mut fastrand::Rng) -> (Board, String) {
    // The start, what goes between cells, what goes between rows, and the end.
    let styles = [
        ["", " ", "/", ""],
        ["", ",", "\r\n", "\r\n"],
        ["", "\t", "\n", ""],
        ["", ";", "\n", ""],
        ["", ",", ",\n", ",\n"],
        ["[[", ", ", "], [", "]]"],
        ["\"", "\",\"", "\"\n\"", "\""],
        ["「", "、", "」「", "」"],
        [",,,\n,", ",", ",\n,", ",\n,,,"],
        ["[", " ", "; ", "]"],
        ["[[", " ", "]\n [", "]]"],
        ["[", "][", "]\n[", "]"],
        ["+--+\n| ", " | ", " |\n+--+\n| ", " |\n+--+"],
        ["╔═╤═╗\n║", "│", "║\n╟─┼─╢\n║", "║\n╚═╧═╝"],
        ["| a | b |\n|:-:|:-:|\n| ", " | ", " |\n| ", " |"],
    ];
    let blanks = "0 x _ * - . ? □ # ## __ -1 E None NaN blank ".split(' ').collect::<Vec<_>>();
    let longest = if random.usize(..50) == 0 { 32 } else { 4 };
    let shape = Shape { width: random.usize(2..=longest), height: random.usize(2..=longest) };
    let mut tiles: Vec<_> = (0..shape.cells() as u16).collect();
    random.shuffle(&mut tiles);

    let [start, between, row_end, end] = styles[random.usize(..styles.len())];
    let highest = shape.cells().to_string();
    let blank = random.choice(blanks).filter(|blank| !blank.is_empty() || between != " ");
    let blank = blank.filter(|_| random.usize(..10) > 0).unwrap_or(&highest);
    let write = |&tile: &u16| if tile == 0 { blank.to_owned() } else { tile.to_string() };
    let rows =
        tiles.chunks(shape.width).map(|row| Vec::from_iter(row.iter().map(write)).join(between));
    let rows = Vec::from_iter(rows).join(row_end);

    let size = format!("{} {}\n", shape.height, shape.width);
    // Only a title may come before a row of column names.
    let size = if start.contains('a') { "" } else { &size };
    let before =
        ["", "\u{feff}", "# a comment\n", "A title\n", "start:\n", size][random.usize(..6)];
    let after = ["", "\n", "\n// a comment", "\nEND OF FILE\n"][random.usize(..4)];
    (Board { shape, tiles }, format!("{before}{start}{rows}{end}{after}"))
}

#[test]
fn every_written_board_parses_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..6000 {
        let (written, text) = written_board(&mut random);
        assert_eq!(board(&text, None), Ok(written), "{text}");
    }
}

/// The text of a board whose cell at `place` is replaced, or is left out with its separator.
fn with_fault(
    cells: &[String],
    width: usize,
    between: &str,
    place: usize,
    fault: Option<&str>,
) -> String {
    let mut rows = Vec::from_iter(cells.chunks(width).map(<[String]>::to_vec));
    rows[place / width].splice(place % width..=place % width, fault.map(String::from));
    let rows = Vec::from_iter(rows.iter().map(|row| row.join(between)));
    format!("# week 3\n\n{}\nEND\n", rows.join("\n"))
}

#[test]
fn a_missing_or_spoiled_cell_is_refused_with_its_line_or_changes_nothing() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut unchanged = 0;
    for _ in 0..5000 {
        let shape = Shape { width: random.usize(3..=5), height: random.usize(3..=5) };
        let mut tiles: Vec<_> = (0..shape.cells() as u16).collect();
        random.shuffle(&mut tiles);
        let blank = random.choice(["0", "_", "x", "-1", "None"]).unwrap();
        let write = |&tile: &u16| if tile == 0 { blank.to_owned() } else { tile.to_string() };
        let cells = Vec::from_iter(tiles.iter().map(write));
        let between = random.choice([" ", ",", ", ", "\t", ";", " | "]).unwrap();
        let place = random.usize(..cells.len());
        let repeat = cells[(place + 1) % cells.len()].as_str();
        let faults = ["", "oops", "3rd", "2.5", "-7", "77", "#REF!", repeat].map(Some);
        let fault = faults.get(random.usize(..=faults.len())).copied().flatten();
        let text = with_fault(&cells, shape.width, between, place, fault);

        match board(&text, None).map_err(|error| error.0.english()) {
            Ok(found) => {
                assert_eq!(found, Board { shape, tiles }, "{text}");
                unchanged += 1;
            }
            // Either of the two may be the wrong one.
            Err(message) if fault == Some(repeat) => assert!(message.contains("twice"), "{text}"),
            Err(message) => {
                let line = 3 + place / shape.width;
                assert!(message.starts_with(&format!("line {line}: ")), "{text}{message}");
            }
        }
    }
    assert!(unchanged > 10);
}

#[test]
fn no_number_is_lost_after_a_typo() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut boards = 0;
    for _ in 0..20_000 {
        let (written, mut text) = written_board(&mut random);
        let at = text.floor_char_boundary(random.usize(..text.len()));
        let typo = char::from(*random.choice(b"#%:=/;,-. \nxl7").unwrap());
        if random.bool()
            && !text[at..].starts_with(|next: char| next.is_ascii_digit() || next == '\n')
        {
            text.remove(at);
        }
        text.insert(at, typo);
        if let Ok(found) = board(&text, None) {
            boards += 1;
            // Only the blank may go, which leaves the highest tile to stand for it.
            assert!(found.tiles.len() + 1 >= written.tiles.len(), "{text:?} gave {found}");
        }
    }
    assert!(boards > 1000);
}

#[test]
fn arbitrary_text_gives_a_true_board_or_a_short_printable_message() {
    let pieces: Vec<_> =
        "0~1~2~3~12~ ~ ~,~,~/~\n~\t~-~.~_~#~|~[~]~\"~=~:~x~e+1~//~dtype=~np.~sep=;~END~```~%~ab~()~、~٣~\\~\0"
            .split('~')
            .collect();
    let mut random = fastrand::Rng::with_seed(2);
    let mut boards = 0;
    for _ in 0..100_000 {
        let mut text = ["", "1 2/3 0", "1,2\n3,", "2\n1.0 2.0 3.0 _"][random.usize(..4)].to_owned();
        for _ in 0..random.usize(..10) {
            let at = text.floor_char_boundary(random.usize(..=text.len()));
            match pieces.get(random.usize(..=pieces.len())) {
                Some(piece) => text.insert_str(at, piece),
                None => text.insert(at, random.char(..)),
            }
        }
        match board(&text, random.bool().then_some(2)) {
            Ok(Board { shape, mut tiles }) => {
                boards += 1;
                tiles.sort_unstable();
                assert!(tiles.into_iter().eq(0..shape.cells() as u16), "{text:?}");
            }
            Err(error) => {
                let message = error.0.english();
                assert!(message.len() < 400 && !message.contains(char::is_control), "{message:?}");
            }
        }
    }
    assert!(boards > 1000);
}

fn read_goal(text: &str, height: usize, width: usize) -> String {
    goal(text, Shape { width, height })
        .map_or_else(|error| error.0.english(), |board| board.to_string())
}

#[test]
fn named_goals_fit_any_shape() {
    assert_eq!(read_goal(" ", 2, 3), "1 2 3/4 5 0");
    assert_eq!(read_goal("“Blank_First”", 3, 2), "0 1/2 3/4 5");
    assert_eq!(read_goal("snail", 3, 3), "1 2 3/8 0 4/7 6 5");
    assert_eq!(read_goal("SNAIL", 2, 2), "1 2/0 3");
    assert_eq!(read_goal("snail", 3, 4), "1 2 3 4/10 11 0 5/9 8 7 6");
    assert_eq!(read_goal("snail", 4, 4), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
}

#[test]
fn a_board_without_rows_takes_the_shape() {
    assert_eq!(read_goal("123450", 3, 2), "1 2/3 4/5 0");
}

#[test]
fn a_mistyped_name_lists_the_names() {
    let message = read_goal("snale", 3, 3);
    assert!(message.contains("snale"), "{message}");
    assert!(NamedGoal::ALL.iter().all(|goal| message.contains(goal.name())), "{message}");
}
