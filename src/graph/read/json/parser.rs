//! Parses JSON5 or a Python literal into a tree. A value's location is its index in the tree.

use std::fmt;

use json5::ErrorCode;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::tokens::from_python;
use crate::graph::read::Draft;
use crate::graph::read::source::{Fault, Source};
use crate::graph::read::tree::{Kind, Tree};
use crate::solve::notation::ReadError;
use crate::text::{LineError, message};

pub(super) fn parse(source: Source<'_>, draft: &mut Draft<'_>) -> Result<Tree, Fault> {
    let parsed = match parse_json5(source.text, draft)? {
        Ok(tree) => Ok(tree),
        Err(_) => parse_json5(&from_python(source.text, draft)?, draft)?,
    };
    parsed.map_err(|error| {
        let last_line = || source.text.matches('\n').count();
        let line = source.first_line + error.position().map_or_else(last_line, |at| at.line);
        let cause = match error.code() {
            Some(ErrorCode::ExpectedComma) => message!("json-no-comma"),
            Some(ErrorCode::ExpectedColon) => message!("json-no-colon"),
            Some(ErrorCode::EofParsingArray | ErrorCode::EofParsingObject) => {
                message!("json-open-bracket")
            }
            Some(ErrorCode::TrailingCharacters) => message!("json-trailing"),
            _ => message!("json-syntax"),
        };
        ReadError::from(LineError { line, cause }).into()
    })
}

/// The inner error is a syntax error.
fn parse_json5(text: &str, draft: &mut Draft<'_>) -> Result<Result<Tree, json5::Error>, Fault> {
    let mut builder = Builder { tree: Tree::default(), draft, fault: None };
    let mut parser = json5::Deserializer::from_str(text);
    let parsed = builder.deserialize(&mut parser).and_then(|()| {
        // With a seed, the library leaves it to us to look for more text. The builder takes no
        // optional value, so this fails with the position of whatever follows.
        match (&mut parser).deserialize_option(&mut builder) {
            Err(error) if error.code() == Some(ErrorCode::EofParsingValue) => Ok(()),
            rest => {
                let position = rest.err().and_then(|error| error.position());
                let trailing = json5::Error::new(ErrorCode::TrailingCharacters);
                Err(position.into_iter().fold(trailing, json5::Error::with_position))
            }
        }
    });
    builder.fault.map_or(Ok(parsed.map(|()| builder.tree)), Err)
}

/// Receives values from the library, and adds them to a tree.
struct Builder<'a, 'host> {
    tree: Tree,
    draft: &'a mut Draft<'host>,
    /// Why the builder stopped the library, whose errors carry only text.
    fault: Option<Fault>,
}

impl Builder<'_, '_> {
    fn push<E: Error>(&mut self, kind: Kind, text: &str) -> Result<(), E> {
        self.tree.push(kind, text, self.tree.count(), self.draft).map_err(|fault| {
            self.fault = Some(fault);
            E::custom("stopped")
        })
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
        self.push(Kind::Boolean, &value.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.push(Kind::Number, &number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.push(Kind::Number, &number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.push(Kind::Number, &number.to_string())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.push(Kind::String, text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.push(Kind::List, "")?;
        while list.next_element_seed(&mut *self)?.is_some() {}
        self.tree.close();
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        self.push(Kind::Object, "")?;
        while object.next_key_seed(&mut *self)?.is_some() {
            object.next_value_seed(&mut *self)?;
        }
        self.tree.close();
        Ok(())
    }
}
