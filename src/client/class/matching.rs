//! Whose answer a file is, by its path within the folder of answers.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::file_name::fold;
use super::roster::is_han;
use super::set::Member;

/// A shorter id could as well be the number of the homework, an attempt or a date.
const MIN_ID_LENGTH: usize = 5;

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
            add(&mut ids, words(&student.id).concat());
            // The family name may come first or last, but a Chinese name has one order.
            let mut name = words(&student.name);
            for _ in 0..if student.name.contains(is_han) { 1 } else { name.len() } {
                add(&mut names, name.concat());
                name.rotate_left(1);
            }
        }
        Self { files, verbatim, ids, names }
    }

    /// The places of the members that fit best. `parts` are the folders, and then the file's name
    /// without its extension.
    pub fn find(&self, parts: &[String]) -> BTreeSet<usize> {
        let exact = |part: &String| {
            let places = self.files.get(&fold(part)).or_else(|| self.verbatim.get(part));
            places.filter(|places| places.len() == 1).map(|places| places[0])
        };
        let (mut ids, mut short_ids, mut names) = Default::default();
        for part in parts {
            if let Some(at) = exact(part) {
                BTreeSet::insert(&mut ids, at);
                BTreeSet::insert(&mut names, at);
                continue;
            }
            let words = words(part);
            for (span, places) in longest_runs(&words, &self.ids) {
                let is_sure = words[span.clone()].concat().len() >= MIN_ID_LENGTH;
                let found =
                    if is_sure || span.len() == words.len() { &mut ids } else { &mut short_ids };
                BTreeSet::extend(found, places);
            }
            names.extend(longest_runs(&words, &self.names).into_iter().flat_map(|it| it.1));
        }
        // An id tells namesakes apart. An id and a name that disagree leave it open.
        let agreed = match ids.is_empty() {
            true => &short_ids & &names,
            false => &ids & &names,
        };
        if agreed.is_empty() { &ids | &names } else { agreed }
    }
}

/// Runs of digits, runs of letters, and single Chinese characters.
fn words(text: &str) -> Vec<String> {
    let characters = Vec::from_iter(fold(text).chars());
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
    let han_count = |words: &mut dyn Iterator<Item = &String>| {
        words.take_while(|word| word.starts_with(is_han)).count()
    };
    let (mut runs, mut last_end) = (Vec::new(), 0);
    for start in (0..words.len()).filter(|&start| !words[start].is_empty()) {
        let (mut text, mut longest) = (String::new(), None);
        for end in start + 1..=words.len() {
            text += &words[end - 1];
            // One more character makes another name, as 张三丰 is not 张三. Two are a word: 作业.
            let is_part = || {
                text.contains(is_han)
                    && (han_count(&mut words[..start].iter().rev()) == 1
                        || han_count(&mut words[end..].iter()) == 1)
            };
            if let Some(found) = places.get(&text).filter(|_| end > last_end && !is_part()) {
                longest = Some((start..end, &found[..]));
            }
        }
        last_end = longest.as_ref().map_or(last_end, |it| it.0.end);
        runs.extend(longest);
    }
    runs
}
