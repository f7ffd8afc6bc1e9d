//! Reads XML an element at a time, to a limited depth and without expanding declared entities.

use std::borrow::Cow;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::graph::read::Draft;
use crate::graph::read::source::{Fault, Location, MAX_DEPTH};
use crate::text::{Excerpt, Message, message};

/// The name of the first element, if the text is XML.
pub(super) fn root_name(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text.starts_with('<').then_some(text)?);
    loop {
        match reader.read_event().ok()? {
            Event::Start(root) | Event::Empty(root) => return Some(name_of(&root).into()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

pub(super) struct Element<'text> {
    tag: BytesStart<'text>,
    pub location: Location,
}

impl Element<'_> {
    pub(super) fn name(&self) -> &str {
        name_of(&self.tag)
    }

    /// The names and values of its XML attributes.
    pub(super) fn attributes(&self) -> impl Iterator<Item = Result<(&str, Cow<'_, str>), Fault>> {
        self.tag.attributes().map(|attribute| {
            let attribute = attribute.map_err(|error| self.fault(malformed(error)))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            Ok((attribute.key.into_inner(), value.map_err(|error| self.fault(malformed(error)))?))
        })
    }

    pub(super) fn attribute(&self, wanted: &str) -> Result<Option<Cow<'_, str>>, Fault> {
        for attribute in self.attributes() {
            let (name, value) = attribute?;
            if name == wanted {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    pub(super) fn required(&self, name: &str) -> Result<Cow<'_, str>, Fault> {
        let value = self.attribute(name)?.filter(|value| !value.is_empty());
        value.ok_or_else(|| {
            self.fault(message!("graphml-attribute-missing", tag = self.name(), name))
        })
    }

    pub(super) fn fault(&self, cause: Message) -> Fault {
        Fault::At(self.location, cause)
    }
}

pub(super) struct Cursor<'text, 'a, 'host> {
    reader: Reader<&'text [u8]>,
    /// How many elements are open.
    depth: usize,
    draft: &'a mut Draft<'host>,
    /// The memory that the caller holds, for the cursor's checkpoints.
    pub held_bytes: usize,
}

impl<'text, 'a, 'host> Cursor<'text, 'a, 'host> {
    pub(super) fn new(text: &'text str, draft: &'a mut Draft<'host>) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        Self { reader, depth: 0, draft, held_bytes: 0 }
    }

    /// The next child of an element that has no text of its own.
    pub(super) fn child(&mut self) -> Result<Option<Element<'text>>, Fault> {
        self.next_child(|text| text.trim().is_empty())
    }

    /// Opens the next child of the open element, or closes that element and returns `None`.
    /// `take_text` gets the text on the way, and returns whether it is allowed.
    pub(super) fn next_child(
        &mut self,
        mut take_text: impl FnMut(&str) -> bool,
    ) -> Result<Option<Element<'text>>, Fault> {
        loop {
            self.draft.checkpoint(self.held_bytes)?;
            let location = self.reader.buffer_position() as Location;
            let fault = |cause| Fault::At(location, cause);
            let text = match self.reader.read_event().map_err(|error| fault(malformed(error)))? {
                Event::Start(_) if self.depth == MAX_DEPTH => {
                    return Err(fault(message!("nested-too-deeply", limit = MAX_DEPTH)));
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    return Ok(Some(Element { tag, location }));
                }
                Event::End(_) => {
                    self.depth -= 1;
                    return Ok(None);
                }
                Event::Eof if self.depth == 0 => return Ok(None),
                Event::Eof => return Err(fault(message!("graphml-unfinished"))),
                Event::Text(text) => text.into_inner(),
                Event::CData(text) => text.into_inner(),
                Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                    Ok(Some(character)) => character.to_string().into(),
                    _ => resolve_xml_entity(&entity).map(Cow::from).ok_or_else(|| {
                        fault(message!("graphml-entity", name = Excerpt::of(&entity)))
                    })?,
                },
                _ => continue,
            };
            if !take_text(&text) {
                let indent = (text.len() - text.trim_start().len()) as Location;
                let cause = message!("graphml-unexpected", text = Excerpt::of(text.trim()));
                return Err(Fault::At(location + indent, cause));
            }
        }
    }
}

/// An element's name without its namespace prefix.
fn name_of<'a>(tag: &'a BytesStart<'_>) -> &'a str {
    tag.local_name().into_inner()
}

/// The library's error may quote the file, so it is cut short and escaped.
fn malformed(error: impl ToString) -> Message {
    let cause = String::from_iter(error.to_string().chars().take(120).flat_map(char::escape_debug));
    message!("graphml-malformed", cause)
}
