//! Byte order marks, `--encoding` and DOT's `charset`.

use encoding_rs::{BIG5, Encoding, GBK, UTF_8, WINDOWS_1252};

use super::{command, run, startrace};

fn utf_16le(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_byte_order_mark_overrules_the_flag() {
    let text = "\u{feff}北京 上海 2\r\n";
    for bytes in [text.as_bytes(), &utf_16le(text)] {
        for flag in ["", "--encoding gbk"] {
            run(&mut command(&format!("--graph - --start 北京 -g 上海 {flag}")), bytes)
                .prints(0, "Path: 北京 → 上海");
        }
    }
}

#[test]
fn the_flag_applies_to_every_file() {
    let folder = tempfile::tempdir().unwrap();
    let roads = GBK.encode("\n北京 上海 5\n").0;
    std::fs::write(folder.path().join("roads"), roads).unwrap();
    let graph = "--graph roads --start 北京 -g 上海";
    for (line, text, output) in [
        ("solve --file -", "１ ２\n０ ３", "Solved in 1 move"),
        ("solve --batch -", "１２０３", "1\tshortest\t1\tR"),
        ("hint --graph - --start 北京 -g 上海", "北京 上海 5", "best"),
        (&format!("solve --tables {graph} --estimates -"), "北京 4", "北京(4)"),
        (&format!("solve --tables {graph} --positions -"), "北京 0 0\n上海 0 3", "北京(3)"),
        (&format!("grade {graph} --trace -"), "北京\n上海", "Right"),
        ("solve --request -", r#"{"puzzle": {"start": "１２０３"}}"#, "Solved"),
        ("grade --request - -m R", r#"{"puzzle": {"start": "１２０３"}}"#, "Right"),
        ("exercise --request -", r#"{"puzzle": {"goal": "１２３０"}}"#, "Goal    1 2/3 0"),
    ] {
        let with = |flag| {
            run(startrace(&format!("{line} {flag}")).current_dir(&folder), GBK.encode(text).0)
        };
        let decoded = with("--encoding GBK");
        assert!(decoded.output.contains(output), "{line}: {}{}", decoded.output, decoded.errors);
        with("").fails(2, "such as --encoding gbk");
    }
}

#[test]
fn other_bytes_are_refused_with_their_line() {
    run(&mut command("--file -"), b"1 2\r3 \xff").fails(2, "input, line 2: not valid UTF-8");
    run(&mut command("--file - --encoding gbk"), b"1 \xff").fails(2, "line 1: not valid GBK");
    run(&mut command("--file -"), utf_16le("1203")).fails(2, "--encoding");
    run(&mut command("--file - --encoding utf-16le"), utf_16le("1203")).prints(0, "Solved");
    run(&mut command("1203 --encoding chinese-simplified"), "").fails(2, "such as gbk");
}

#[test]
fn text_in_another_encoding_is_not_taken_for_binary_data() {
    let big_endian = Vec::from_iter("北京 上海 2".encode_utf16().flat_map(u16::to_be_bytes));
    // The last two begin as a bitmap and a program do.
    let gbk =
        ["北京 上海 2", "BMW 上海 2", "MZ 上海 2"].map(|text| GBK.encode(text).0.into_owned());
    for bytes in [utf_16le("北京 上海 2\r\n"), big_endian].into_iter().chain(gbk) {
        run(&mut command("--graph -"), bytes).fails(2, "--encoding");
    }
}

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01";

#[test]
fn a_file_that_is_not_text_is_refused_by_name() {
    let zip = |first: &str| [b"PK\x03\x04", &[0; 26][..], first.as_bytes()].concat();
    for (bytes, name) in [
        (PNG, "this is a PNG image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01", "this is a JPEG image"),
        (b"%PDF-1.4\n1 0 obj\n", "in PDF format"),
        (&zip("xl/workbook.xml"), "save it as CSV"),
        (&zip("customXml/item1.xml word/document.xml"), "in Word format"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", "an Excel, Word or other office file"),
        (&zip("board.txt"), "a zip archive"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03", "a gzip archive"),
        (b"\x93NUMPY\x01\0v\0{'descr'", "a NumPy array"),
        (b"\x80\x02]q\0(K\x01K\x02e.", "a Python pickle"),
        (b"\x01\0\0\0\x02\0\0\0", "binary data"),
    ] {
        for flag in ["", "--encoding latin1"] {
            let run = run(&mut command(&format!("--file - {flag}")), bytes);
            run.fails(2, name);
            assert!(!run.errors.contains("--encoding"), "{}", run.errors);
        }
    }
}

#[test]
fn every_flag_refuses_an_image() {
    for line in [
        "solve --file -",
        "solve --graph -",
        "solve --grid -",
        "solve --batch -",
        "solve --scenario -",
        "solve --request -",
        "solve --graph romania.dot --estimates -",
        "solve --graph romania.dot --positions -",
        "compare --batch -",
        "grade 1203 --trace -",
        "exercise --request -",
        "class sheets - --set unused",
    ] {
        run(&mut startrace(line), PNG).fails(2, "standard input: this is a PNG image");
    }
}

#[test]
fn dot_declares_its_charset_unless_the_flag_is_given() {
    let cases: [(&str, &Encoding, &str, &str); 9] = [
        ("charset=latin1", WINDOWS_1252, "Köln", ""),
        (r#"label="a\"//"; graph [charset = "ISO-8859-1"]"#, WINDOWS_1252, "Köln", ""),
        (r#"charset="big-5""#, BIG5, "台北", ""),
        ("charset=latin1", UTF_8, "Köln", "--encoding utf-8"),
        ("// charset=latin1", UTF_8, "Köln", ""),
        ("/* charset=latin1 */", UTF_8, "Köln", ""),
        (r#"label="charset=latin1""#, UTF_8, "Köln", ""),
        (r#"charset="utf-8""#, UTF_8, "Köln", ""),
        // Graphviz does not know this one, and reads UTF-8.
        ("charset=gbk", UTF_8, "台北", ""),
    ];
    for (statement, encoding, name, flag) in cases {
        let dot = format!("digraph {{\n{statement}\nS -> \"{name}\" -> G }}");
        run(&mut command(&format!("--graph - --start S -g G {flag}")), encoding.encode(&dot).0)
            .prints(0, &format!("S → {name} → G"));
    }
}
