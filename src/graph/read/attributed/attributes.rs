//! The attributes that matter to a search, and a compact store for lists of them.

use crate::graph::read::source::{Fault, Location};
use crate::text::{Message, Strings, message, number};

#[derive(Clone, Copy, PartialEq)]
#[rustfmt::skip]
pub(crate) enum Key {
    Cost, Weight, Distance, Length, Len,
    Label, XLabel, HeadLabel, TailLabel, Name,
    Directed, OneWay, TwoWay,
    H, X, Y, Longitude, Latitude,
    Start, Goal, Strategy, CoordinateSystem,
    Dir, Style, ArrowHead, ArrowTail, EdgeKey,
    /// Any other attribute. It is kept only if it is a number, which may be meant as a cost.
    Unknown,
}

/// The names of the keys, which match in any case. Messages use the first name of a key.
#[rustfmt::skip]
const NAMES: &[(&str, Key)] = &[
    ("cost", Key::Cost), ("weight", Key::Weight),
    ("distance", Key::Distance), ("length", Key::Length), ("len", Key::Len),
    ("label", Key::Label), ("edge label", Key::Label), ("xlabel", Key::XLabel),
    ("headlabel", Key::HeadLabel), ("taillabel", Key::TailLabel), ("name", Key::Name),
    ("directed", Key::Directed), ("isdirect", Key::Directed),
    ("oneway", Key::OneWay), ("one_way", Key::OneWay),
    ("bidirectional", Key::TwoWay), ("undirected", Key::TwoWay),
    ("twoway", Key::TwoWay), ("two_way", Key::TwoWay),
    ("h", Key::H), ("heuristic", Key::H), ("x", Key::X), ("y", Key::Y),
    ("lon", Key::Longitude), ("lng", Key::Longitude), ("longitude", Key::Longitude),
    ("lat", Key::Latitude), ("latitude", Key::Latitude),
    ("start", Key::Start), ("goal", Key::Goal), ("strategy", Key::Strategy),
    ("crs", Key::CoordinateSystem),
    ("dir", Key::Dir), ("style", Key::Style), ("arrowhead", Key::ArrowHead),
    ("arrowtail", Key::ArrowTail), ("key", Key::EdgeKey),
];

/// Attributes whose numbers identify an edge or steer its drawing, and are never its cost.
#[rustfmt::skip]
const NEVER_COSTS: &[&str] = &[
    "id", "edge id", "index", "_nx_multiedge_key", "comment", "tooltip", "layer",
    "size", "width", "height", "margin", "radius", "peripheries", "penwidth", "arrowsize",
    "color", "fillcolor", "fontcolor", "fontsize", "labelfontcolor", "labelfontsize",
    "pos", "lp", "xlp", "head_lp", "tail_lp", "labelangle", "labeldistance", "labelfloat",
    "minlen", "constraint", "decorate", "nojustify", "showboxes",
    "headport", "tailport", "sourceport", "targetport", "headclip", "tailclip", "samehead", "sametail",
];

impl Key {
    pub(crate) const LABELS: [Self; 4] =
        [Self::Label, Self::XLabel, Self::HeadLabel, Self::TailLabel];
    pub(super) const LENGTHS: [Self; 3] = [Self::Distance, Self::Length, Self::Len];

    pub(crate) fn named(name: &str) -> Self {
        let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        known.map_or(Self::Unknown, |&(_, key)| key)
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES.iter().find(|&&(_, key)| key == self).map_or("", |&(name, _)| name)
    }
}

#[derive(Clone, Copy)]
struct Entry {
    key: Key,
    /// An index into [`Store::texts`].
    text: u32,
    location: Location,
}

/// A list of attributes in a [`Store`], with each key at most once. The default is the empty list.
#[derive(Clone, Copy, Default)]
pub(crate) struct ListId {
    start: u32,
    end: u32,
}

/// Holds all lists end to end. A list never changes, so many nodes or edges can share it.
#[derive(Default)]
pub(crate) struct Store {
    texts: Strings,
    entries: Vec<Entry>,
}

impl Store {
    /// Returns a list like `list`, in which the key has this value. A label is put on one line.
    pub(crate) fn with(
        &mut self,
        list: ListId,
        key: Key,
        text: &str,
        location: Location,
    ) -> ListId {
        let text = match Key::LABELS.contains(&key) {
            true if text.contains('\n') => self.texts.push(&text.trim().replace('\n', " ")),
            true => self.texts.push(text.trim()),
            false => self.texts.push(text),
        };
        // The last list can grow in place.
        let can_grow = list.end as usize == self.entries.len() && !self.get(list).has(key);
        let start = if can_grow { list.start } else { self.copy(list, |_, other| other != key) };
        self.entries.push(Entry { key, text, location });
        ListId { start, end: self.entries.len() as u32 }
    }

    /// Like [`Self::with`] for [`Key::Unknown`]. A number is kept as `name=number`.
    pub(crate) fn with_unknown(
        &mut self,
        list: ListId,
        name: &str,
        text: &str,
        location: Location,
    ) -> ListId {
        let is_ignored = self.get(list).has(Key::Unknown)
            || !number::is_attempted(text)
            || NEVER_COSTS.iter().any(|known| known.eq_ignore_ascii_case(name));
        if is_ignored {
            return list;
        }
        let name = &name[..name.floor_char_boundary(64)];
        self.with(list, Key::Unknown, &format!("{name}={text}"), location)
    }

    /// Adds an attribute by its name, for formats in which it may be given only once. `NaN` is how
    /// their writers mark a missing value.
    pub(crate) fn with_new(
        &mut self,
        list: ListId,
        name: &str,
        text: &str,
        location: Location,
    ) -> Result<ListId, Fault> {
        match Key::named(name) {
            _ if matches!(text, "NaN" | "nan") => Ok(list),
            Key::Unknown => Ok(self.with_unknown(list, name, text, location)),
            key if self.get(list).has(key) => {
                Err(Fault::At(location, message!("value-twice", name = key.name())))
            }
            key => Ok(self.with(list, key, text, location)),
        }
    }

    /// Returns a list with the attributes of both. Where both have a key, `later` holds.
    pub(crate) fn overlay(&mut self, earlier: ListId, later: ListId) -> ListId {
        if later.start == later.end {
            return earlier;
        }
        if self.get(earlier).entries.iter().all(|entry| self.get(later).has(entry.key)) {
            return later;
        }
        let start = self.copy(earlier, |store, key| !store.get(later).has(key));
        self.copy(later, |_, _| true);
        ListId { start, end: self.entries.len() as u32 }
    }

    /// Appends the entries of a list whose keys are wanted, and returns where they start.
    fn copy(&mut self, list: ListId, is_wanted: impl Fn(&Self, Key) -> bool) -> u32 {
        let start = self.entries.len() as u32;
        for index in list.start..list.end {
            let entry = self.entries[index as usize];
            if is_wanted(self, entry.key) {
                self.entries.push(entry);
            }
        }
        start
    }

    pub(crate) fn get(&self, list: ListId) -> Attributes<'_> {
        let entries = &self.entries[list.start as usize..list.end as usize];
        Attributes { texts: &self.texts, entries }
    }

    pub(super) fn bytes(&self) -> usize {
        self.texts.text_bytes() + 4 * self.texts.count() + size_of_val(&self.entries[..])
    }
}

/// The attributes of one node, edge or graph.
#[derive(Clone, Copy)]
pub(crate) struct Attributes<'a> {
    texts: &'a Strings,
    entries: &'a [Entry],
}

impl<'a> Attributes<'a> {
    pub(crate) fn has(self, key: Key) -> bool {
        self.entries.iter().any(|entry| entry.key == key)
    }

    /// An empty value counts as none, since that is how a default is taken back.
    pub(crate) fn get(self, key: Key) -> Option<Attribute<'a>> {
        let entry = self.entries.iter().find(|entry| entry.key == key)?;
        let text = self.texts.get(entry.text);
        (!text.trim().is_empty()).then_some(Attribute { key, text, location: entry.location })
    }

    pub(crate) fn text(self, key: Key) -> &'a str {
        self.get(key).map_or("", |attribute| attribute.text)
    }

    pub(crate) fn labels(self) -> impl Iterator<Item = Attribute<'a>> {
        Key::LABELS.into_iter().filter_map(move |key| self.get(key))
    }

    pub(crate) fn is_invisible(self) -> bool {
        let mut styles = self.text(Key::Style).split(',');
        styles.any(|style| matches!(style.trim(), "invis" | "invisible"))
    }

    pub(super) fn text_bytes(self) -> usize {
        self.entries.iter().map(|entry| self.texts.get(entry.text).len()).sum()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Attribute<'a> {
    pub key: Key,
    pub text: &'a str,
    pub location: Location,
}

impl Attribute<'_> {
    pub(crate) fn fault(self, cause: Message) -> Fault {
        Fault::At(self.location, cause)
    }

    /// The fault of a value that cannot be read, which names the attribute.
    pub(super) fn unreadable(self, cause: Message) -> Fault {
        self.fault(message!("value-unread", name = self.key.name(), cause))
    }
}
