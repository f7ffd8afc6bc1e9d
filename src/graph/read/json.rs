//! JSON, and Python's literals, read as a stream.

use std::borrow::Cow;
use std::fmt;

use json5::ErrorCode;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::Draft;
use super::costs::Costs;
use super::nodes::Nodes;
use super::titles::{self, EDGE, NODE, Record, Role};
use crate::graph::{Names, check_name};
use crate::solve::notation::ReadError;
use crate::text::{Excerpt, LineError, Message, message};

/// Where a value stands, which says what it may be.
#[derive(Clone, Copy)]
enum Place {
    /// An object, whose keys have this role and whose values are the first place, or a list of the
    /// second.
    Collection(Role, &'static Place, &'static Place),
    /// An edge or a node: one value, a list of values in these roles, or an object with titles as keys.
    Record(&'static [Role]),
    Value(Role),
}

const SUCCESSORS: Place = Place::Collection(
    Role::Target,
    &Place::Record(&[Role::Cost]),
    &Place::Record(&[Role::Target, Role::Cost]),
);
const GRAPH: Place = Place::Collection(
    Role::Source,
    &SUCCESSORS,
    &Place::Record(&[Role::Source, Role::Target, Role::Cost]),
);
const NODES: Place = Place::Collection(
    Role::Name,
    &Place::Record(&[Role::X, Role::Y]),
    &Place::Record(&[Role::Name, Role::X, Role::Y]),
);

pub(crate) struct Document<'a> {
    text: &'a str,
    first_line: usize,
}

/// After comments and perhaps `graph =`, a text that opens an object or a list of lists or objects.
pub(crate) fn find(text: &str) -> Option<Document<'_>> {
    let is_comment = |line: &&str| {
        line.trim().is_empty() || ["#", "//", "```"].iter().any(|it| line.trim().starts_with(it))
    };
    let start = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let is_word = |it: char| it.is_alphanumeric() || it == '_';
    let rest = text[start..].trim();
    let assigned = rest.trim_start_matches(is_word).trim_start_matches(' ').strip_prefix('=');
    let rest =
        assigned.map_or(rest, |it| it.trim_start_matches(' ')).trim_end_matches([';', '`', '\n']);
    let inner = rest.strip_prefix(['{', '['])?.trim_start();
    let is_json = match rest.starts_with('{') {
        true => {
            inner.starts_with(['"', '\'', '}', '/', '#'])
                || inner.trim_start_matches(is_word).starts_with(':') && rest.ends_with('}')
        }
        false => inner.starts_with(['[', '{', '(', ']']),
    };
    is_json.then(|| Document { text: rest, first_line: 1 + text[..start].matches('\n').count() })
}

impl Document<'_> {
    pub(crate) fn read_graph(&self, draft: &mut Draft<'_>) -> Result<(), ReadError> {
        self.read(GRAPH, None, draft)
    }

    pub(crate) fn read_nodes(&self, draft: &mut Draft<'_>) -> Result<(), ReadError> {
        self.read(NODES, Some(Nodes::default()), draft)
    }

    fn read(
        &self,
        place: Place,
        nodes: Option<Nodes>,
        draft: &mut Draft<'_>,
    ) -> Result<(), ReadError> {
        let text = without_python(self.text);
        let bytes = if matches!(text, Cow::Owned(_)) { text.len() } else { 0 };
        let mut reader = Reader {
            draft,
            nodes,
            bytes,
            costs: Costs::default(),
            record: Record::default(),
            fault: None,
            stop: None,
        };
        let mut deserializer = json5::Deserializer::from_str(&text);
        let outcome = Seed(&mut reader, place).deserialize(&mut deserializer).and_then(|()| {
            // With a seed, the library leaves it to us to look for more text.
            match deserializer.deserialize_any(Key(|_: &str| None::<()>)) {
                Err(error) if error.code() != Some(ErrorCode::EofParsingValue) => {
                    let trailing = json5::Error::new(ErrorCode::TrailingCharacters);
                    Err(error.position().into_iter().fold(trailing, json5::Error::with_position))
                }
                _ => Ok(()),
            }
        });
        outcome.map_err(|error| {
            reader.stop.unwrap_or_else(|| {
                let line =
                    error.position().map_or_else(|| text.matches('\n').count(), |it| it.line);
                let cause = reader.fault.unwrap_or_else(|| syntax_error(&error));
                LineError { line: self.first_line + line, cause }.into()
            })
        })
    }
}

/// The English is the library's own.
fn syntax_error(error: &json5::Error) -> Message {
    let suffix = error.position().map(|it| format!(" at {it}")).unwrap_or_default();
    let cause = error.to_string().trim_end_matches(&suffix).to_owned();
    match error.code() {
        None => message!("json-bad-literal", cause),
        Some(ErrorCode::ExpectedComma) => message!("json-no-comma", cause),
        Some(ErrorCode::ExpectedColon) => message!("json-no-colon", cause),
        Some(ErrorCode::EofParsingArray | ErrorCode::EofParsingObject) => {
            message!("json-open-bracket", cause)
        }
        Some(ErrorCode::EofParsingString | ErrorCode::LineTerminatorInString) => {
            message!("json-open-quote", cause)
        }
        Some(ErrorCode::TrailingCharacters) => message!("json-trailing", cause),
        Some(_) => message!("json-syntax", cause),
    }
}

/// JSON5 has Python's quotes and trailing commas, but not its tuples or comments.
fn without_python(text: &str) -> Cow<'_, str> {
    if !text.contains(['(', '#']) {
        return text.into();
    }
    let (mut json, mut closing, mut is_escaped) = (String::with_capacity(text.len()), None, false);
    for character in text.chars() {
        match (closing, character) {
            (None, '(') => json.push('['),
            (None, ')') => json.push(']'),
            (None, '#') => json.push_str("//"),
            _ => json.push(character),
        }
        closing = match (closing, character) {
            (None, '"' | '\'') => Some(character),
            (None, '#' | '/') => Some('\n'),
            _ if character == '\n' || closing == Some(character) && !is_escaped => None,
            _ => closing,
        };
        is_escaped = character == '\\' && !is_escaped;
    }
    json.into()
}

struct Reader<'r, 'd> {
    draft: &'r mut Draft<'d>,
    /// `None` for a graph.
    nodes: Option<Nodes>,
    costs: Costs,
    record: Record<'static>,
    bytes: usize,
    /// Why the reading ended, since serde's errors carry only text.
    fault: Option<Message>,
    stop: Option<ReadError>,
}

impl Reader<'_, '_> {
    fn refuse<E: Error>(&mut self, cause: Message) -> E {
        self.fault = Some(cause);
        E::custom("refused")
    }

    fn set<E: Error>(&mut self, role: Role, value: String) -> Result<(), E> {
        match self.record.set(role, Some(value.into())).filter(|_| role != Role::Comment) {
            Some(first) => {
                Err(self.refuse(message!("json-two-values", first = Excerpt::of(&first))))
            }
            None => Ok(()),
        }
    }

    /// Adds the record, and keeps of it only the node whose successors are being read.
    fn add<E: Error>(&mut self, roles: &[Role]) -> Result<(), E> {
        let mut record = std::mem::take(&mut self.record);
        let [source, target, label] =
            [Role::Source, Role::Target, Role::Label].map(|it| record.get(it).unwrap_or(""));
        let added = match &mut self.nodes {
            None => {
                self.costs.add_edge([source, target], record.get(Role::Cost), label, self.draft)
            }
            Some(_) if record.get(Role::H).or(record.get(Role::X)).is_none() => {
                Err(message!("json-bare-node"))
            }
            Some(nodes) => nodes
                .add_position(&record, self.draft)
                .and_then(|()| nodes.add_estimate(&record, None, self.draft)),
        };
        added.map_err(|cause| self.refuse::<E>(cause))?;
        if !roles.contains(&Role::Source) {
            self.record.set(Role::Source, record.set(Role::Source, None));
        }
        self.checkpoint()
    }

    fn checkpoint<E: Error>(&mut self) -> Result<(), E> {
        self.stop =
            self.draft.checkpoint(self.bytes + self.nodes.as_ref().map_or(0, Nodes::bytes)).err();
        if self.stop.is_some() { Err(E::custom("stopped")) } else { Ok(()) }
    }
}

struct Seed<'s, 'r, 'd>(&'s mut Reader<'r, 'd>, Place);

impl Seed<'_, '_, '_> {
    fn expected(&self) -> Message {
        match self.1 {
            Place::Collection(..) => message!("json-successors"),
            _ => message!("json-scalar"),
        }
    }

    fn refuse_type<E: Error>(self, found: Message) -> E {
        let expected = self.expected();
        self.0.refuse(message!("json-wrong-type", found, expected))
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.expected().english())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        Err(self.refuse_type(message!("json-boolean", value)))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        match self.1 {
            Place::Value(role) => self.0.set(role, text.into()),
            Place::Record([Role::X, ..]) => {
                self.0.set(Role::H, text.into()).and_then(|()| self.0.add(&[]))
            }
            Place::Record(roles) => {
                self.0.set(roles[0], text.into()).and_then(|()| self.0.add(roles))
            }
            Place::Collection(..) => {
                let (text, expected) = (Excerpt::of(text), self.expected());
                Err(self.0.refuse(message!("json-wrong-value", text, expected)))
            }
        }
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        match self.1 {
            Place::Collection(..) | Place::Value(Role::Label | Role::Comment) => Ok(()),
            _ => Err(self.0.refuse(message!("json-null"))),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        match self.1 {
            Place::Collection(_, _, &item) => {
                while list.next_element_seed(Seed(self.0, item))?.is_some() {}
                Ok(())
            }
            Place::Record(roles) => {
                for &role in roles {
                    list.next_element_seed(Seed(self.0, Place::Value(role)))?;
                }
                if list.next_element_seed(Seed(self.0, Place::Value(Role::Comment)))?.is_some() {
                    return Err(self.0.refuse(message!("json-long-list")));
                }
                // One number is an h.
                if self.0.record.get(Role::Y).is_none() {
                    let h = self.0.record.set(Role::X, None);
                    self.0.record.set(Role::H, h);
                }
                self.0.add(roles)
            }
            Place::Value(_) => Err(self.refuse_type(message!("json-list"))),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        if let Place::Value(_) = self.1 {
            return Err(self.refuse_type(message!("json-object")));
        }
        let (mut keys, bytes) = (Names::default(), self.0.bytes);
        let vocabulary = if self.0.nodes.is_some() { NODE } else { EDGE };
        while let Some(place) = object.next_key_seed(Key(|key: &str| {
            let (count, quoted) = (keys.count(), || Excerpt::of(key));
            let place = match self.1 {
                _ if keys.find_or_add(key) as usize != count => {
                    Err(message!("json-key-twice", key = quoted()))
                }
                Place::Collection(role, &value, _) => {
                    self.0.record.set(role, Some(key.to_owned().into()));
                    check_name(key).map(|()| value)
                }
                _ => titles::role(key, vocabulary)
                    .map(Place::Value)
                    .ok_or_else(|| message!("json-key-unknown", key = quoted())),
            };
            place.map_err(|cause| self.0.fault = Some(cause)).ok()
        }))? {
            self.0.bytes = bytes + keys.bytes();
            object.next_value_seed(Seed(self.0, place))?;
            self.0.checkpoint()?;
        }
        self.0.bytes = bytes;
        match self.1 {
            Place::Record(roles) => self.0.add(roles),
            Place::Collection(Role::Source, ..) => keys.iter().try_for_each(|name| {
                self.0.draft.builder.add_node(name, None).map(drop).map_err(|it| self.0.refuse(it))
            }),
            _ => Ok(()),
        }
    }
}

/// Judges a key while the library is at it, so that an error has its line.
struct Key<F>(F);

impl<'de, T, F: FnOnce(&str) -> Option<T>> DeserializeSeed<'de> for Key<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Option<T>> Visitor<'_> for Key<F> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<T, E> {
        self.0(key).ok_or_else(|| E::custom("refused"))
    }
}
