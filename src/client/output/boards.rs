//! Boards drawn side by side.

use unicode_width::UnicodeWidthStr;

use super::text::escape;

const GAP: usize = 4;

/// A board under its caption.
pub struct Picture {
    lines: Vec<String>,
}

impl Picture {
    /// `state` is written as in `Node.state`.
    pub fn new(caption: [String; 2], state: &str) -> Self {
        let state = escape(state);
        let width = state.split([' ', '/']).map(str::len).max().unwrap_or(0);
        let cell = |tile| format!("{:>width$}", if tile == "0" { "_" } else { tile });
        let rows =
            state.split('/').map(|row| row.split(' ').map(cell).collect::<Vec<_>>().join(" "));
        Self { lines: caption.into_iter().chain(rows).collect() }
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(|line| line.width()).max().unwrap_or(0)
    }

    /// The lines that `count` pictures of this size take.
    pub fn gallery_height(&self, count: usize, screen_width: usize) -> usize {
        count.div_ceil(per_band(self.width(), screen_width)) * (self.lines.len() + 1)
    }
}

/// Pictures in bands as wide as the screen, each band after an empty line.
pub fn gallery(pictures: &[Picture], screen_width: usize) -> String {
    let width = pictures.iter().map(Picture::width).max().unwrap_or(0);
    let mut text = String::new();
    for band in pictures.chunks(per_band(width, screen_width)) {
        text.push('\n');
        for row in 0..band[0].lines.len() {
            let mut line = String::new();
            for picture in band {
                let part = picture.lines.get(row).map_or("", String::as_str);
                line += part;
                line += &" ".repeat(width + GAP - part.width());
            }
            text += line.trim_end();
            text.push('\n');
        }
    }
    text
}

fn per_band(width: usize, screen_width: usize) -> usize {
    ((screen_width + GAP) / (width + GAP)).max(1)
}
