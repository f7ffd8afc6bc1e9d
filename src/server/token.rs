//! Where the bearer token comes from, for the server and the client alike.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

/// It never holds the token.
pub(crate) enum TokenError {
    UnreadableFile(PathBuf, io::Error),
    /// The token would not fit in a header.
    NotOneWord,
}

/// Reads the token from `file`, or else from STARTRACE_TOKEN.
pub(crate) fn read(file: Option<&Path>) -> Result<Option<String>, TokenError> {
    let text = match (file, env::var_os("STARTRACE_TOKEN")) {
        (Some(path), _) => fs::read_to_string(path)
            .map_err(|error| TokenError::UnreadableFile(path.into(), error))?,
        // Compose files and manifests pass a variable that is not set as an empty one.
        (None, Some(value)) if !value.is_empty() => value.to_string_lossy().into_owned(),
        (None, _) => return Ok(None),
    };
    let token = text.trim_start_matches('\u{feff}').trim();
    if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(TokenError::NotOneWord);
    }
    Ok(Some(token.to_owned()))
}

/// For the server's operator. The client words it in the user's language.
impl fmt::Display for TokenError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnreadableFile(path, error) => {
                write!(formatter, "--token-file {}: {error}", path.display())
            }
            Self::NotOneWord => formatter
                .write_str("the token must be one word of printable ASCII, to fit in a header"),
        }
    }
}
