//! Each language has every message that the code uses, with its arguments, and no other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use startrace::text::{Language, Message};

/// The names of each message's arguments, by its id.
type Messages = BTreeMap<String, BTreeSet<String>>;

fn read_all(path: &Path) -> String {
    if !path.is_dir() {
        return fs::read_to_string(path).unwrap();
    }
    fs::read_dir(path).unwrap().map(|entry| read_all(&entry.unwrap().path())).collect()
}

fn word(text: &str) -> String {
    text.trim_start()
        .chars()
        .take_while(|&character| character.is_alphanumeric() || character == '_')
        .collect()
}

fn defined(language: Language) -> Messages {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("messages").join(language.tag());
    let (mut messages, mut id) = (Messages::new(), String::new());
    for line in read_all(&folder).lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with(|character: char| character.is_ascii_alphabetic()) {
            id = line.split([' ', '=']).next().unwrap().to_owned();
        }
        if !line.is_empty() {
            messages.entry(id.clone()).or_default().extend(line.split('$').skip(1).map(word));
        }
    }
    messages
}

/// Each use in a folder of the source, with the names of its arguments.
fn used(folder: &str) -> Vec<(String, BTreeSet<String>)> {
    let source = read_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let code =
        String::from_iter(source.lines().filter(|line| !line.trim_start().starts_with("//")));
    let calls = ["message!(", "tr!("].into_iter().flat_map(|name| code.match_indices(name));
    // `include_str!(` also ends in `tr!(`.
    let calls = calls.filter(|&(at, _)| !code[..at].ends_with(char::is_alphanumeric));
    let calls = calls.map(|(at, name)| code[at + name.len()..].trim());
    let calls = calls.filter_map(|call| call.strip_prefix('"')?.split_once('"'));
    Vec::from_iter(calls.map(|(id, rest)| {
        let (mut names, mut depth) = (BTreeSet::new(), 0);
        for (at, character) in rest.char_indices() {
            match character {
                '(' | '[' | '{' => depth += 1,
                ')' if depth == 0 => break,
                ')' | ']' | '}' => depth -= 1,
                ',' if depth == 0 => names.extend([word(&rest[at + 1..])]),
                _ => {}
            }
        }
        names.remove("");
        (id.to_owned(), names)
    }))
}

#[test]
fn every_message_is_in_every_language() {
    let used = used("src");
    for language in Language::ALL {
        let defined = defined(language);
        for (id, given) in &used {
            let needed = defined.get(id).unwrap_or_else(|| panic!("{language:?} lacks {id}"));
            // Chinese has no plurals to select.
            let is_met =
                needed == given || language != Language::English && needed.is_subset(given);
            assert!(is_met, "{id} in {language:?} takes {needed:?}, not {given:?}");
            let text = Message { id: id.clone().leak(), arguments: Vec::new() }.text(language);
            assert!(!text.contains('\n'), "{id} in {language:?} has a line break");
        }
        // These are looked up by the names of flags, and src/client/help.rs checks them.
        for id in defined.keys().filter(|id| !id.starts_with("help-")) {
            assert!(used.iter().any(|(used_id, _)| used_id == id), "{id} is never used");
        }
    }
}
