//! Where the bearer token comes from, for the server and the client alike.

use std::path::Path;

/// Reads the token from `file`, or else from STARTRACE_TOKEN. An error never holds the token.
pub fn read(file: Option<&Path>) -> Result<Option<String>, String> {
    let token = match file {
        Some(path) => Some(
            std::fs::read_to_string(path)
                .map_err(|error| format!("--token-file {}: {error}", path.display()))?,
        ),
        // Compose files and manifests pass a variable that is not set as an empty one.
        None => std::env::var_os("STARTRACE_TOKEN")
            .filter(|token| !token.is_empty())
            .map(|token| token.to_string_lossy().into_owned()),
    };
    let token = token.map(|token| token.trim_start_matches('\u{feff}').trim().to_owned());
    let is_sendable =
        |token: &String| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
    if !token.as_ref().is_none_or(is_sendable) {
        return Err("the token must be one word of printable ASCII, to fit in a header".to_owned());
    }
    Ok(token)
}
