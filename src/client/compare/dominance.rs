//! Which of the compared heuristics dominates which.

use serde_json::json;

use crate::client::call;
use crate::client::connection::Connection;
use crate::client::domain::Variant;
use crate::client::exit::Failure;
use crate::client::output::Screen;
use crate::proto::solve_request::Problem;
use crate::proto::{CompareHeuristicsRequest, CompareHeuristicsResponse, HeuristicPair};
use crate::text::{Message, message};

pub(crate) struct Dominance<'a> {
    variants: &'a [Variant],
    response: CompareHeuristicsResponse,
}

impl<'a> Dominance<'a> {
    /// `None` if there are fewer than two heuristics to compare.
    pub(crate) async fn fetch(
        connection: &Connection,
        variants: &'a [Variant],
    ) -> Result<Option<Self>, Failure> {
        let puzzles = variants.iter().filter_map(|variant| match &variant.problem {
            Problem::Puzzle(puzzle) => Some(puzzle.clone()),
            _ => None,
        });
        let request = CompareHeuristicsRequest { puzzles: puzzles.collect() };
        if request.puzzles.len() < 2 {
            return Ok(None);
        }
        let response = call::unary(connection, &request, async |server, request| {
            server.search().compare_heuristics(request).await
        });
        Ok(Some(Self { variants, response: response.await? }))
    }

    pub(crate) fn json(&self) -> String {
        let names = Vec::from_iter(self.variants.iter().map(Variant::json_name));
        json!({"heuristics": names, "comparison": self.response}).to_string()
    }

    pub(crate) fn text(&self, screen: Screen) -> String {
        let count = self.response.checked_count();
        let title = match self.response.exhaustive() {
            true => message!("dominance-on-all", count),
            false => message!("dominance-on-sample", count),
        };
        let summaries = self.variants.iter().zip(&self.response.heuristics);
        let faults = summaries.filter_map(|(variant, summary)| {
            let count = summary.overestimate_count();
            (count > 0).then(|| message!("dominance-inadmissible", name = &variant.name, count))
        });
        let verdicts = self.response.pairs.iter().map(|pair| self.verdict(pair));
        [title].into_iter().chain(verdicts).chain(faults).map(|line| screen.say(line)).collect()
    }

    fn verdict(&self, pair: &HeuristicPair) -> Message {
        let name =
            |place: i32| self.variants.get(place as usize).map_or("?", |variant| &variant.name);
        let [first, second] = [pair.first(), pair.second()].map(name);
        let higher_count = pair.higher_count();
        if pair.dominates() {
            message!("dominance-dominates", first, second, higher_count)
        } else if higher_count == 0 {
            message!("dominance-equal", first, second)
        } else {
            message!(
                "dominance-neither",
                first,
                second,
                higher_count,
                higher_example = &pair.higher_example,
                lower_count = pair.lower_count(),
                lower_example = &pair.lower_example
            )
        }
    }
}
