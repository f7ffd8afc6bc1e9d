//! Which of a roster's columns hold the names and the ids.

use crate::client::class::file_name::fold;

/// Each list of titles is in order of preference, without spaces or punctuation.
const NAMES: &[&str] = &[
    "姓名",
    "学生姓名",
    "學生姓名",
    "真实姓名",
    "fullname",
    "studentname",
    "name",
    "names",
    "名字",
    "学生",
    "學生",
    "student",
    "students",
];
const GIVEN_NAMES: &[&str] = &["firstname", "givenname", "forename", "first", "名", "名字"];
const FAMILY_NAMES: &[&str] = &["lastname", "surname", "familyname", "last", "姓", "姓氏"];
const IDS: &[&str] = &[
    "学号",
    "學號",
    "学生学号",
    "学号工号",
    "学工号",
    "学籍号",
    "学生编号",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sisuserid",
    "orgdefinedid",
    "matriculationnumber",
    "rollnumber",
    "rollno",
    "sid",
    "id",
    "userid",
    "考号",
    "编号",
    "sisloginid",
    "username",
    "login",
    "用户名",
    "账号",
    "emailaddress",
    "email",
    "邮箱",
];

/// Titles that can also be a student's name, so that they alone do not make a row of titles.
const ALSO_NAMES: [&str; 3] = ["Sid", "First", "Last"];

pub(crate) struct Columns {
    /// The column of the full name, or the columns of the given name and the family name.
    pub names: Vec<usize>,
    /// The columns that may hold an id, the best first. An export may leave some of them empty.
    pub ids: Vec<usize>,
}

impl Columns {
    /// `None` for a row that is no row of titles.
    pub(crate) fn of(row: &[String]) -> Option<Self> {
        let find = |titles: &[&str]| {
            let place = |&title: &&str| row.iter().position(|cell| is_title(cell, title));
            Vec::from_iter(titles.iter().filter_map(place))
        };
        let [names, given, family, ids] = [NAMES, GIVEN_NAMES, FAMILY_NAMES, IDS].map(find);
        let names = match (given.first().or(names.first()), family.first()) {
            (Some(&given), Some(&family)) => vec![given, family],
            (given, family) => Vec::from_iter(names.first().or(given).or(family).copied()),
        };
        let columns = Self { names, ids };
        let is_name = columns.all().all(|at| ALSO_NAMES.contains(&&*row[at]));
        (columns.count() > usize::from(is_name)).then_some(columns)
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        self.names.iter().chain(&self.ids).copied()
    }

    /// Whether the row has the title of the names or the ids twice, as lists side by side have.
    pub(crate) fn are_repeated(&self, row: &[String]) -> bool {
        self.all().any(|at| row[at + 1..].contains(&row[at]))
    }

    pub(crate) fn count(&self) -> usize {
        self.names.len() + self.ids.len()
    }
}

/// Whether the cell is this title, perhaps with a note or a translation, as in `学号（必填）` or
/// `姓名/Name`.
fn is_title(cell: &str, title: &str) -> bool {
    let cell = fold(cell);
    let first_part = cell.split(['(', '/', '\n']).next().unwrap_or_default();
    [&cell, first_part]
        .iter()
        .any(|text| text.chars().filter(|character| character.is_alphanumeric()).eq(title.chars()))
}
