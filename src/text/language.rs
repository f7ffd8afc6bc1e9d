//! The languages that callers are answered in.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// The language's tag, which is also the name of its folder in `messages/`.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// The language of a tag or a locale, such as `zh-Hans-CN` or `en_GB.UTF-8`.
    pub(crate) fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.trim().split(['-', '_', '.']).next()?;
        Self::ALL.into_iter().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }

    /// The language that an `accept-language` header prefers.
    pub(crate) fn accepted(header: &str) -> Self {
        // The ranges are parsed one by one, since the library cannot sort a quality of NaN.
        let ranges = header.rsplit(',').flat_map(accept_language::parse_with_quality);
        let known = ranges.filter_map(|(tag, quality)| Some((Self::from_tag(&tag)?, quality)));
        let best = known
            .filter(|&(_, quality)| quality > 0.0)
            .max_by(|(_, one), (_, other)| one.total_cmp(other));
        best.map_or_else(Self::default, |(language, _)| language)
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
