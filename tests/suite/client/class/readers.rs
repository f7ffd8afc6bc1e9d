//! Every reader takes the same comments, separators, numbers and closing lines. The test is here
//! because a roster, unlike the other files, can only be read by making a class set.

use super::Course;

/// A kind of file: the command that reads `file.txt`, its rows, and something that it then prints.
struct Reader {
    command: &'static str,
    rows: &'static [&'static [&'static str]],
    prints: &'static str,
}

const READERS: [Reader; 7] = [
    Reader {
        command: "describe --graph file.txt",
        rows: &[&["S", "A", "1.5"], &["A", "G", "2"], &["S", "G", "12"]],
        prints: "1.5",
    },
    Reader {
        command: "describe --graph file.txt",
        rows: &[&["node", "S", "A", "G"], &["S", "0", "1.5", "12"], &["A", "0", "0", "2"]],
        prints: "1.5",
    },
    Reader {
        command: "describe --graph graph.txt --estimates file.txt",
        rows: &[&["S", "1.5"], &["A", "12"], &["G", "0"]],
        prints: "1.5",
    },
    Reader {
        command: "describe --graph graph.txt --positions file.txt",
        rows: &[&["S", "1.5", "0"], &["A", "12", "3"], &["G", "0", "4"]],
        prints: "1.5",
    },
    Reader {
        command: "describe --grid file.txt",
        rows: &[&["1", "1.5", "1"], &["2", "12", "3"], &["1", "1", "4"]],
        prints: "1.5",
    },
    Reader {
        command: "describe --file file.txt",
        rows: &[&["2", "8", "3"], &["1", "6", "4"], &["7", "0", "5"]],
        prints: "2 8 3/1 6 4/7 0 5",
    },
    Reader {
        command: "class sheets file.txt --set set graph",
        rows: &[&["id", "name"], &["s007", "Ann"], &["s008", "Bo"]],
        prints: "s008 Bo",
    },
];

impl Reader {
    fn write(&self, separator: &str) -> String {
        self.rows.iter().map(|row| row.join(separator) + "\n").collect()
    }

    /// What the command makes of the text.
    fn read(&self, text: &str) -> String {
        let course = Course::new();
        course.write("graph.txt", "S A 20\nA G 20");
        course.write("file.txt", text);
        let run = super::run(super::startrace(self.command).current_dir(course.path("")), "");
        run.prints(0, "");
        if !course.path("set").exists() {
            return run.output;
        }
        let students = course.students("id").into_iter().zip(course.students("name"));
        students.map(|(id, name)| format!("{id} {name}\n")).collect()
    }
}

#[test]
fn every_reader_takes_the_same_comments_separators_numbers_and_closing_lines() {
    for reader in READERS {
        let plain = reader.write(",");
        let expected = reader.read(&plain);
        assert!(expected.contains(reader.prints), "{expected}");

        let mut texts = Vec::from_iter(
            [" ", "\t", ", ", ";", "，", "；", " | "].map(|mark| reader.write(mark)),
        );
        for comment in [
            "# week three",
            "// week three",
            "% week three",
            "# 第三周",
            "\"# week three, part two\",,",
        ] {
            texts.extend([format!("{comment}\n{plain}"), format!("{plain}\n{comment}")]);
        }
        for closing in ["END", "end of input", "EOF\n\n", "END,,", "END\n```"] {
            texts.push(format!("{plain}{closing}"));
        }
        let rows = reader.write(" | ");
        let markdown = rows.lines().map(|row| format!("| {row} |\n"));
        texts.extend([
            markdown.collect::<String>().replacen('\n', "\n|---|---|\n", 1),
            format!("```csv\n{plain}```\n"),
            format!("\u{feff}\n{}", plain.replace('\n', "\r\n")),
            plain.replace('\n', "\r"),
            plain.replace(',', "\u{200b},"),
            format!("sep=;\n{}", reader.write(";").replace('.', ",")),
            plain.replace("1.5", "１．５").replace('2', "２"),
            plain.replace("1.5", "15e-1").replace('2', "2.0"),
            plain.lines().map(|row| format!("\"{}\"\n", row.replace(',', "\",\""))).collect(),
        ]);
        for text in texts {
            assert_eq!(reader.read(&text), expected, "{}\n{text}", reader.command);
        }
    }
}
