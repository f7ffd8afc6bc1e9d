//! Whose answer a file is, by its path within the folder of answers.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::file_name::fold;
use super::roster::is_han;
use super::set::Member;

/// A shorter id could as well be the number of the homework, an attempt or a date.
const MIN_ID_LENGTH: usize = 5;

/// What stands beside a Chinese name without making it another name.
const BEFORE_NAME: &str = "班周组次题章级";
const AFTER_NAME: [&str; 12] = [
    "的",
    "第",
    "作业",
    "答案",
    "实验",
    "练习",
    "习题",
    "报告",
    "提交",
    "搜索",
    "同学",
    "人工智能",
];

/// The members that a file may belong to.
#[derive(Default)]
pub struct Match {
    pub places: BTreeSet<usize>,
    /// It may as well be from somebody who is not on the roster.
    pub is_doubtful: bool,
}

/// The places of the members that have each text.
type Places = HashMap<String, Vec<usize>>;

pub struct Matcher {
    /// The name of the sheet, folded.
    files: Places,
    /// The name or the id, exactly.
    verbatim: Places,
    /// These two by their words, run together.
    ids: Places,
    names: Places,
    /// By place.
    numbers: Vec<String>,
}

impl Matcher {
    pub fn new(members: &[Member]) -> Self {
        let [mut files, mut verbatim, mut ids, mut names] = [(); 4].map(|()| Places::new());
        for (at, Member { student, file, .. }) in members.iter().enumerate() {
            let add = |places: &mut Places, text: String| {
                places.entry(text).or_default().push(at);
            };
            add(&mut files, fold(file));
            add(&mut verbatim, student.name.clone());
            add(&mut verbatim, student.id.clone());
            add(&mut ids, joined(&words(&student.id)));
            // The family name may come first or last, but a Chinese name has one order.
            let mut name = words(&student.name);
            for _ in 0..if student.name.contains(is_han) { 1 } else { name.len() } {
                add(&mut names, joined(&name));
                name.rotate_left(1);
            }
        }
        let numbers = members.iter().map(|it| fold(&it.student.id)).collect();
        Self { files, verbatim, ids, names, numbers }
    }

    /// `parts` are the folders, and then the file's name without its extension.
    pub fn find(&self, parts: &[String]) -> Match {
        let exact = |part: &String| {
            // A namesake who came later has a number in the name of her sheet, and may leave it out.
            let is_shared = self.names.get(&joined(&words(part))).is_some_and(|it| it.len() > 1);
            let sheet = self.files.get(&fold(part)).filter(|_| !is_shared);
            let places = sheet.or_else(|| self.verbatim.get(part));
            places.filter(|places| places.len() == 1).map(|places| places[0])
        };
        let [mut ids, mut short_ids, mut names, mut in_longer_names] =
            [(); 4].map(|()| BTreeSet::new());
        for part in parts {
            if let Some(at) = exact(part) {
                ids.insert(at);
                names.insert(at);
                continue;
            }
            let words = words(part);
            for (span, places) in longest_runs(&words, &self.ids) {
                let is_sure = words[span.clone()].concat().len() >= MIN_ID_LENGTH;
                if is_sure || span.len() == words.len() { &mut ids } else { &mut short_ids }
                    .extend(places);
            }
            for (span, places) in longest_runs(&words, &self.names) {
                if may_be_longer(&words, span) { &mut in_longer_names } else { &mut names }
                    .extend(places);
            }
        }
        if ids.is_empty() && names.is_empty() {
            return Match { places: in_longer_names, is_doubtful: true };
        }
        // An id tells namesakes apart. An id and a name that disagree leave it open.
        let agreed = &names & if ids.is_empty() { &short_ids } else { &ids };
        let places = if agreed.is_empty() { &ids | &names } else { agreed };
        let has_other_id = |&at: &usize| {
            parts.iter().flat_map(|it| words(it)).any(|word| is_like_id(&word, &self.numbers[at]))
        };
        Match { is_doubtful: ids.is_empty() && places.iter().any(has_other_id), places }
    }
}

/// Whether it is as long as the id and begins as it does, as those of one year's students do.
fn is_like_id(word: &str, id: &str) -> bool {
    let half = id.len() / 2;
    id.len() >= MIN_ID_LENGTH
        && word.len() == id.len()
        && word.as_bytes()[..half] == id.as_bytes()[..half]
}

/// Whether the Chinese characters beside a name may be part of it: 张三丰 is not 张三.
fn may_be_longer(words: &[String], name: Range<usize>) -> bool {
    let is_chinese = |word: &&String| word.starts_with(is_han);
    let before = Vec::from_iter(words[..name.start].iter().rev().take_while(is_chinese));
    let after = String::from_iter(words[name.end..].iter().take_while(is_chinese).cloned());
    // Few names have more than three characters.
    let may_go_on = if name.len() < 3 { !after.is_empty() } else { after.chars().count() == 1 };
    words[name].iter().any(|it| is_chinese(&it))
        && (matches!(before[..], [one] if !BEFORE_NAME.contains(one.as_str()))
            || may_go_on && !AFTER_NAME.iter().any(|it| after.starts_with(it)))
}

fn joined(words: &[String]) -> String {
    words.iter().fold(String::new(), |text, word| followed_by(text, word))
}

/// Words run together, but numbers stay apart: `Group 1 (2)` is not `Group 12`.
fn followed_by(text: String, word: &str) -> String {
    let are_numbers = text.ends_with(char::is_numeric) && word.starts_with(char::is_numeric);
    text + if are_numbers { "-" } else { "" } + word
}

/// Runs of digits, runs of letters without their accents, and single Chinese characters.
fn words(text: &str) -> Vec<String> {
    let characters = Vec::from_iter(fold(text).nfd().filter(|&it| !is_combining_mark(it)));
    let is_letter = |it: char| it.is_alphabetic() && !is_han(it);
    let runs = characters.chunk_by(|&one, &other| {
        is_letter(one) && is_letter(other) || one.is_numeric() && other.is_numeric()
    });
    // A sign stays as an empty word, so that it still ends a run of Chinese characters.
    runs.map(|run| if run[0].is_alphanumeric() { String::from_iter(run) } else { String::new() })
        .collect()
}

/// The runs of words that are in `places`, without those inside another: Ann, in Ann Lee.
fn longest_runs<'a>(words: &[String], places: &'a Places) -> Vec<(Range<usize>, &'a [usize])> {
    let (mut runs, mut last_end) = (Vec::new(), 0);
    for start in (0..words.len()).filter(|&start| !words[start].is_empty()) {
        let (mut text, mut longest) = (String::new(), None);
        for end in start + 1..=words.len() {
            text = followed_by(text, &words[end - 1]);
            if let Some(found) =
                places.get(&text).filter(|_| end > last_end && !words[end - 1].is_empty())
            {
                longest = Some((start..end, &found[..]));
            }
        }
        last_end = longest.as_ref().map_or(last_end, |it| it.0.end);
        runs.extend(longest);
    }
    runs
}
