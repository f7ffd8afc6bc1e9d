//! Parses XML into a tree, without expanding declared entities.

use std::error::Error;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use crate::graph::read::Draft;
use crate::graph::read::source::{Fault, Location};
use crate::graph::read::tree::{Kind, Tree};
use crate::text::{Excerpt, message};

/// Whether the text is XML whose first element has this name.
pub(super) fn has_root(text: &str, name: &str) -> bool {
    let mut reader = Reader::from_str(text);
    while text.starts_with('<') {
        match reader.read_event() {
            Ok(Event::Start(root)) => return root.local_name().into_inner() == name,
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    false
}

/// The root of the tree is a list of all that stands outside any element. Names lose their prefixes.
pub(super) fn parse(text: &str, draft: &mut Draft<'_>) -> Result<Tree, Fault> {
    let (mut reader, mut tree) = (Reader::from_str(text), Tree::default());
    reader.config_mut().expand_empty_elements = true;
    tree.push(Kind::List, "", 0, draft)?;
    // The text since the last tag, and where that ended.
    let (mut content, mut content_start) = (String::new(), 0);
    loop {
        let location = reader.buffer_position() as Location;
        let event = reader.read_event().map_err(|error| malformed(error, location))?;
        if matches!(event, Event::Start(_) | Event::End(_) | Event::Eof) {
            let indent = content.len() - content.trim_start().len();
            if indent < content.len() {
                tree.push(Kind::Content, content.trim(), content_start + indent as u32, draft)?;
            }
            content.clear();
            content_start = reader.buffer_position() as Location;
        }
        match event {
            Event::Start(tag) => {
                tree.push(Kind::Element, tag.local_name().into_inner(), location, draft)?;
                tree.push(Kind::Object, "", location, draft)?;
                for attribute in tag.attributes() {
                    let attribute = attribute.map_err(|error| malformed(error, location))?;
                    let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                    let value = value.map_err(|error| malformed(error, location))?;
                    tree.push(Kind::String, attribute.key.into_inner(), location, draft)?;
                    tree.push(Kind::String, &value, location, draft)?;
                }
                tree.close();
            }
            Event::End(_) => tree.close(),
            Event::Text(text) => content.push_str(&text.into_inner()),
            Event::CData(text) => content.push_str(&text.into_inner()),
            Event::GeneralRef(name) => match (name.resolve_char_ref(), resolve_xml_entity(&name)) {
                (Ok(Some(character)), _) => content.push(character),
                (_, Some(text)) => content.push_str(text),
                _ => {
                    let cause = message!("graphml-entity", name = Excerpt::of(&name));
                    return Err(Fault::At(location, cause));
                }
            },
            Event::Eof => {
                tree.close();
                let unfinished = || Fault::At(location, message!("graphml-unfinished"));
                return tree.is_closed().then_some(tree).ok_or_else(unfinished);
            }
            _ => {}
        }
        draft.hold(0)?;
    }
}

/// The library's details may quote the file, so they are cut short and escaped.
fn malformed(error: impl Error, location: Location) -> Fault {
    let details = error.source().unwrap_or(&error).to_string();
    let cause = String::from_iter(details.chars().take(120).flat_map(char::escape_debug));
    Fault::At(location, message!("graphml-malformed", cause))
}
