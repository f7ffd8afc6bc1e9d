//! Proto JSON. The readers that pbjson generates lack `null`, `1e6` for an
//! integer, and PHP's `[]` for an empty object, so they are shown the document without those.

use std::io;

use serde::Serialize;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_json_borrow::Value;

/// Serde quotes the text at fault, however long.
const MAX_CHARACTERS: usize = 300;

/// Even when they are empty, these fields say which kind of problem is meant.
const KINDS: [&str; 3] = ["puzzle", "graph", "grid"];

pub(crate) struct Unreadable {
    /// Such as "puzzle.width", or "request" for the whole.
    pub field: String,
    pub cause: String,
}

impl Unreadable {
    fn new(path: &str, cause: impl ToString) -> Self {
        let shorten = |text: &str| text.chars().take(MAX_CHARACTERS).collect();
        let field = if matches!(path, "." | "?") { "request" } else { path.trim_end_matches(".?") };
        Self { field: shorten(field), cause: shorten(&cause.to_string()) }
    }
}

/// A message on one line.
pub fn write(message: &impl Serialize) -> String {
    /// serde_json writes an infinite h as `null`, which a message has nowhere else.
    struct Formatter;

    impl serde_json::ser::Formatter for Formatter {
        fn write_null<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
            writer.write_all(br#""Infinity""#)
        }
    }

    let mut json = serde_json::Serializer::with_formatter(Vec::new(), Formatter);
    message.serialize(&mut json).expect("the API's messages can all be written");
    String::from_utf8(json.into_inner()).expect("JSON is UTF-8")
}

pub(crate) struct Document<'a>(Value<'a>);

impl<'a> Document<'a> {
    pub(crate) fn parse(json: &'a str) -> Result<Self, Unreadable> {
        serde_json::from_str(json).map(Self).map_err(|error| Unreadable::new(".", error))
    }

    /// Whether a field is given, even as 0 or `[]`.
    pub(crate) fn has(&self, field: &str) -> bool {
        self.0
            .as_object()
            .and_then(|object| object.get(field))
            .is_some_and(|value| !value.is_null())
    }

    pub(crate) fn message<M: DeserializeOwned>(&self) -> Result<M, Unreadable> {
        serde_path_to_error::deserialize(Json(&self.0))
            .map_err(|error| Unreadable::new(&error.path().to_string(), error.inner()))
    }
}

struct Json<'a>(&'a Value<'a>);

impl<'a> Json<'a> {
    /// The fields that are set, and any that is not `known`, so that the reader refuses it.
    fn fields(self, known: Option<&[&str]>) -> impl Iterator<Item = (&'a str, Self)> {
        let fields = self.0.iter_object().into_iter().flatten();
        let is_kept = move |(name, value): &(&str, &Value<'_>)| {
            let is_set =
                !value.is_null() && (value.as_array() != Some(&[]) || KINDS.contains(name));
            is_set || known.is_some_and(|known| !known.contains(name))
        };
        fields.filter(is_kept).map(|(name, value)| (name, Self(value)))
    }
}

impl<'de> Deserializer<'de> for Json<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        // An integer as such comes first, since a double has only 53 bits.
        let quoted = self.0.as_str();
        let integer = self.0.as_i64().or_else(|| quoted?.parse().ok());
        let double = self.0.as_f64().or_else(|| quoted?.parse().ok());
        let whole = double.filter(|double| double.fract() == 0.0 && double.abs() < i64::MAX as f64);
        match (integer.or(whole.map(|whole| whole as i64)), self.0) {
            (Some(integer), _) => visitor.visit_i64(integer),
            (_, Value::Array(items)) => {
                visitor.visit_seq(SeqDeserializer::new(items.iter().map(Self)))
            }
            (_, Value::Object(_)) => visitor.visit_map(MapDeserializer::new(self.fields(None))),
            (_, scalar) => scalar.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0.is_object() || self.0.as_array() == Some(&[]) {
            true => visitor.visit_map(MapDeserializer::new(self.fields(Some(fields)))),
            false => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de> for Json<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
