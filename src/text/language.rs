//! The languages that callers are answered in.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// Also the name of its folder in `messages/`.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// From a tag or a locale, such as `zh-Hans-CN` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.trim().split(['-', '_', '.']).next()?;
        Self::ALL.into_iter().find(|it| it.tag().eq_ignore_ascii_case(primary))
    }

    /// The one that an `accept-language` header prefers.
    pub fn accepted(header: &str) -> Self {
        // One by one, since the library's sort needs qualities that can be compared.
        let ranges = header.rsplit(',').flat_map(accept_language::parse_with_quality);
        let known = ranges.filter_map(|(tag, quality)| Some((Self::from_tag(&tag)?, quality)));
        let best = known.filter(|it| it.1 > 0.0).max_by(|one, other| one.1.total_cmp(&other.1));
        best.map_or_else(Self::default, |it| it.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Language::{self, Chinese, English};

    #[test]
    fn a_header_gives_its_most_preferred_language() {
        for (header, language) in [
            ("", English),
            ("zh", Chinese),
            ("ZH-cn,zh;q=0.9,en;q=0.8", Chinese),
            ("en-GB, zh-CN", English),
            ("en;q=0.5, zh-Hant-TW;q=0.7", Chinese),
            ("fr, zh;q=0.3", Chinese),
            ("zh;q=0, fr", English),
            ("zh;q=NaN, *", English),
            ("zha", English),
        ] {
            assert_eq!(Language::accepted(header), language, "{header}");
        }
    }
}
