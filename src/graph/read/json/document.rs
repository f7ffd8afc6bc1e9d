//! Parses JSON5 or a Python literal into a flat list of values, which ordinary functions then walk.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};
use std::iter;

use foldhash::HashSet;
use json5::ErrorCode;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::tokens::{from_python, line_of};
use crate::graph::read::Draft;
use crate::graph::read::source::{Fault, Location, MAX_DEPTH, Source};
use crate::solve::notation::ReadError;
use crate::text::{Excerpt, LineError, Message, Strings, message};

const VALUES_PER_CHECKPOINT: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Null,
    Boolean,
    Number,
    String,
    List,
    Object,
}

/// The values in the order in which they begin. An object holds keys and values in turn.
#[derive(Default)]
pub(super) struct Document {
    kinds: Vec<Kind>,
    /// The text of each value. It is empty for a list or an object.
    texts: Strings,
    /// For each value, the index that follows it and all that it holds.
    ends: Vec<u32>,
}

impl Document {
    pub(super) fn parse(source: Source<'_>, draft: &mut Draft<'_>) -> Result<Self, ReadError> {
        let with_line = |fault: Fault| fault.with_line(|index| line_of(source, index));
        let parsed = match Builder::parse(source.text, draft).map_err(with_line)? {
            Ok(document) => Ok(document),
            Err(_) => {
                Builder::parse(&from_python(source.text, draft)?, draft).map_err(with_line)?
            }
        };
        parsed.map_err(|error| {
            let last_line = || source.text.matches('\n').count();
            let line = error.position().map_or_else(last_line, |position| position.line);
            LineError { line: source.first_line + line, cause: syntax_error(&error) }.into()
        })
    }

    pub(super) fn root(&self) -> Value<'_> {
        Value { document: self, index: 0 }
    }

    /// The memory of the values, with room for a set of the keys of any object among them.
    pub(super) fn bytes(&self) -> usize {
        self.texts.text_bytes() + 24 * self.kinds.len()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    document: &'a Document,
    pub index: Location,
}

impl<'a> Value<'a> {
    pub(super) fn kind(self) -> Kind {
        self.document.kinds[self.index as usize]
    }

    pub(super) fn text(self) -> &'a str {
        self.document.texts.get(self.index)
    }

    pub(super) fn fault(self, cause: Message) -> Fault {
        Fault::At(self.index, cause)
    }

    /// The text of a string or a number.
    pub(super) fn scalar(self) -> Result<&'a str, Fault> {
        match self.kind() {
            Kind::String | Kind::Number => Ok(self.text()),
            _ => Err(self.fault(message!("json-expected-scalar"))),
        }
    }

    /// Like [`Self::scalar`], but a list is written as Python writes a tuple: `(0, 1)`.
    pub(super) fn name(self) -> Result<Cow<'a, str>, Fault> {
        match self.kind() {
            Kind::List => {
                let mut name = String::from("(");
                for item in self.items() {
                    name.extend([&item.name()?, ", "]);
                }
                Ok(format!("{})", name.trim_end_matches(", ")).into())
            }
            Kind::Boolean => Ok(self.text().into()),
            _ => self.scalar().map(Cow::from),
        }
    }

    /// The items of a list. Any other value has none.
    pub(super) fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.children(Kind::List)
    }

    /// The keys and values of an object. Any other value has none.
    pub(super) fn entries(self) -> impl Iterator<Item = (Self, Self)> {
        let mut children = self.children(Kind::Object);
        iter::from_fn(move || children.next().zip(children.next()))
    }

    pub(super) fn get(self, wanted: &str) -> Option<Self> {
        self.entries().find(|(key, _)| key.text() == wanted).map(|(_, value)| value)
    }

    pub(super) fn check_keys_differ(self) -> Result<(), Fault> {
        let mut seen = HashSet::default();
        match self.entries().find(|(key, _)| !seen.insert(key.text())) {
            Some((key, _)) => {
                Err(key.fault(message!("json-key-twice", key = Excerpt::of(key.text()))))
            }
            None => Ok(()),
        }
    }

    fn children(self, kind: Kind) -> impl Iterator<Item = Self> + Clone {
        let ends = &self.document.ends;
        let end = if self.kind() == kind { ends[self.index as usize] } else { 0 };
        let within = move |index: u32| (index < end).then_some(index);
        iter::successors(within(self.index + 1), move |&index| within(ends[index as usize]))
            .map(move |index| Self { index, ..self })
    }
}

fn syntax_error(error: &json5::Error) -> Message {
    match error.code() {
        Some(ErrorCode::ExpectedComma) => message!("json-no-comma"),
        Some(ErrorCode::ExpectedColon) => message!("json-no-colon"),
        Some(ErrorCode::EofParsingArray | ErrorCode::EofParsingObject) => {
            message!("json-open-bracket")
        }
        Some(ErrorCode::EofParsingString | ErrorCode::LineTerminatorInString) => {
            message!("json-open-quote")
        }
        Some(ErrorCode::TrailingCharacters) => message!("json-trailing"),
        _ => message!("json-syntax"),
    }
}

/// Receives values from the parser, and appends them to a document.
struct Builder<'a, 'host> {
    document: Document,
    depth: usize,
    /// A buffer in which numbers are formatted.
    digits: String,
    /// The length of the text, which may be a copy that takes memory.
    text_bytes: usize,
    draft: &'a mut Draft<'host>,
    /// Why the builder stopped the parser, since serde's errors carry only text.
    fault: Option<Fault>,
}

impl<'a, 'host> Builder<'a, 'host> {
    /// The inner error is a syntax error.
    fn parse(
        text: &str,
        draft: &'a mut Draft<'host>,
    ) -> Result<Result<Document, json5::Error>, Fault> {
        let (document, digits) = Default::default();
        let mut builder =
            Self { document, depth: 0, digits, text_bytes: text.len(), draft, fault: None };
        let mut parser = json5::Deserializer::from_str(text);
        let parsed = builder.deserialize(&mut parser).and_then(|()| {
            // With a seed, the library leaves it to us to look for more text. The builder
            // takes no optional value, so this fails with the position of whatever follows.
            match (&mut parser).deserialize_option(&mut builder) {
                Err(error) if error.code() == Some(ErrorCode::EofParsingValue) => Ok(()),
                rest => {
                    let position = rest.err().and_then(|error| error.position());
                    let trailing = json5::Error::new(ErrorCode::TrailingCharacters);
                    Err(position.into_iter().fold(trailing, json5::Error::with_position))
                }
            }
        });
        builder.fault.map_or(Ok(parsed.map(|()| builder.document)), Err)
    }

    fn push<E: Error>(&mut self, kind: Kind, text: &str) -> Result<(), E> {
        let Document { kinds, texts, ends } = &mut self.document;
        kinds.push(kind);
        ends.push(texts.push(text) + 1);
        if kinds.len().is_multiple_of(VALUES_PER_CHECKPOINT) {
            let held = self.draft.checkpoint(self.document.bytes() + self.text_bytes);
            held.map_err(|stop| self.fail(stop.into()))?;
        }
        Ok(())
    }

    fn push_number<E: Error>(&mut self, number: impl Display) -> Result<(), E> {
        let mut digits = std::mem::take(&mut self.digits);
        write!(digits, "{number}").map_err(E::custom)?;
        self.push(Kind::Number, &digits)?;
        digits.clear();
        self.digits = digits;
        Ok(())
    }

    /// Adds a list or an object. `push_next` adds its next item, and returns whether it had one.
    fn push_container<E: Error>(
        &mut self,
        kind: Kind,
        mut push_next: impl FnMut(&mut Self) -> Result<bool, E>,
    ) -> Result<(), E> {
        let index = self.document.kinds.len();
        if self.depth == MAX_DEPTH {
            let cause = message!("nested-too-deeply", limit = MAX_DEPTH);
            return Err(self.fail(Fault::At(index as Location, cause)));
        }
        self.push(kind, "")?;
        self.depth += 1;
        while push_next(self)? {}
        self.depth -= 1;
        self.document.ends[index] = self.document.kinds.len() as u32;
        Ok(())
    }

    fn fail<E: Error>(&mut self, fault: Fault) -> E {
        self.fault = Some(fault);
        E::custom("stopped")
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Builder<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.push(Kind::Null, "")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.push(Kind::Boolean, if value { "true" } else { "false" })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.push_number(number)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.push_number(number)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.push_number(number)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.push(Kind::String, text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.push_container(Kind::List, |builder| Ok(list.next_element_seed(builder)?.is_some()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        self.push_container(Kind::Object, |builder| match object.next_key_seed(&mut *builder)? {
            Some(()) => object.next_value_seed(builder).map(|()| true),
            None => Ok(false),
        })
    }
}
