//! Flags for `Limits`.

use clap::Args;

use super::set;
use crate::proto::Limits;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Stop after this many expansions
    #[arg(long, value_name = "N")]
    max_expansions: Option<i64>,

    /// Stop after this long: 500ms, 2m, or plain seconds [default: 60s, or 10s for --fastest]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    max_time: Option<pbjson_types::Duration>,
}

impl LimitFlags {
    pub fn apply(&self, limits: &mut Option<Limits>) {
        let limits = limits.get_or_insert_default();
        set(&mut limits.max_expansions, self.max_expansions);
        set(&mut limits.max_time, self.max_time);
    }
}

fn parse_time(text: &str) -> Result<pbjson_types::Duration, String> {
    crate::server::time(text).map(Into::into)
}
