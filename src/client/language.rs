//! The user's language. It is chosen once, before the arguments are parsed, and holds for all
//! that the command prints.

use std::env;
use std::ffi::OsString;
use std::fmt::{self, Display, Write};
use std::sync::OnceLock;

use crate::text::{Language, Phrase};

pub(crate) const VARIABLE: &str = "STARTRACE_LANGUAGE";

static CHOSEN: OnceLock<Language> = OnceLock::new();

/// Takes the language from `--language`, or else the variable, or else the locale. clap cannot be
/// asked for the flag, since it gives no values along with help or an error.
pub(crate) fn choose(arguments: &[OsString]) {
    let tag = flag_value(arguments).or_else(|| env::var(VARIABLE).ok());
    let tag = tag.or_else(sys_locale::get_locale);
    CHOSEN.get_or_init(|| tag.and_then(|tag| Language::from_tag(&tag)).unwrap_or_default());
}

fn flag_value(arguments: &[OsString]) -> Option<String> {
    let arguments = arguments.iter().map(|argument| argument.to_string_lossy());
    let mut flags = arguments.take_while(|argument| argument != "--");
    while let Some(flag) = flags.next() {
        if flag == "--language" {
            return flags.next().map(String::from);
        } else if let Some(value) = flag.strip_prefix("--language=") {
            return Some(value.to_owned());
        }
    }
    None
}

pub(crate) fn current() -> Language {
    CHOSEN.get().copied().unwrap_or_default()
}

pub(crate) fn translate(phrase: impl Into<Phrase>) -> String {
    phrase.into().text(current())
}

/// Like `message!`, but gives the text in the user's language.
macro_rules! tr {
    ($($message:tt)*) => {
        $crate::client::language::translate($crate::text::message!($($message)*))
    };
}
pub(super) use tr;

/// A message that is translated once and filled in many times, for text that comes with each event.
pub(crate) struct Template(Vec<Piece>);

enum Piece {
    Text(String),
    Slot(usize),
}

/// In the text of a template, stands for the value that `fill` is given at this index.
pub(crate) struct Slot(pub usize);

/// Stands before and after a slot's index. No message holds it.
const SLOT_MARK: char = '\0';

impl Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{SLOT_MARK}{}{SLOT_MARK}", self.0)
    }
}

impl Template {
    /// `text` is a translation that was given slots as its arguments.
    pub(crate) fn new(text: String) -> Self {
        let piece = |(index, part): (usize, &str)| match index % 2 {
            0 => Piece::Text(part.into()),
            _ => Piece::Slot(part.parse().expect("a slot holds its index")),
        };
        Self(text.split(SLOT_MARK).enumerate().map(piece).collect())
    }

    pub(crate) fn fill(&self, values: &[&dyn Display]) -> String {
        let mut filled = String::with_capacity(64);
        for piece in &self.0 {
            match *piece {
                Piece::Text(ref text) => filled += text,
                Piece::Slot(index) => {
                    write!(filled, "{}", values[index]).expect("a String takes any text")
                }
            }
        }
        filled
    }
}
