//! The names of students' files. They hold only letters, digits, `_` and `-`, so they are safe in
//! a path or a shell on any system.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

/// Keeps a file's name within 255 bytes, even with a number and an extension.
const MAX_CHARACTERS: usize = 50;

/// Replaces a name with no letters or digits, such as `..`, or one that Windows reserves, such as
/// `CON`.
const FALLBACK_STEM: &str = "student";

/// A name without an extension for each label. All differ, also from those `taken`, even where case
/// is ignored.
pub(crate) fn unique_stems<'a>(
    labels: &[String],
    taken: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let stems = Vec::from_iter(labels.iter().map(|label| stem(label)));
    let mut taken: HashSet<_> = taken.map(fold).collect();
    let mut counts = HashMap::<_, usize>::new();
    for stem in &stems {
        *counts.entry(fold(stem)).or_default() += 1;
    }
    let mut last_numbers = HashMap::<_, usize>::new();
    Vec::from_iter(stems.into_iter().map(|stem| {
        // Students with the same name all get a number, so that a file with none is matched to
        // neither.
        if counts[&fold(&stem)] == 1 && !taken.contains(&format!("{}-1", fold(&stem))) {
            if taken.insert(fold(&stem)) {
                return stem;
            }
            last_numbers.insert(fold(&stem), 1);
        }
        let number = last_numbers.entry(fold(&stem)).or_default();
        loop {
            *number += 1;
            let numbered = format!("{stem}-{number}");
            if taken.insert(fold(&numbered)) {
                return numbered;
            }
        }
    }))
}

pub(crate) fn is_safe(stem: &str) -> bool {
    !stem.is_empty()
        && stem
            .chars()
            .all(|character| character.is_alphanumeric() || character == '_' || character == '-')
}

/// Normalises a name for comparison, as a file system does that ignores case and the form of
/// accents.
pub(crate) fn fold(name: &str) -> String {
    String::from_iter(name.nfkc()).to_uppercase().to_lowercase()
}

fn stem(label: &str) -> String {
    let label = String::from_iter(label.nfkc());
    let words =
        label.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let joined = String::from_iter(Vec::from_iter(words).join("_").chars().take(MAX_CHARACTERS));
    let options = sanitize_filename::Options { windows: true, ..Default::default() };
    let stem = sanitize_filename::sanitize_with_options(joined, options);
    if stem.is_empty() { FALLBACK_STEM.into() } else { stem }
}
