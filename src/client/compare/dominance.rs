//! Which of the compared heuristics dominates which.

use serde_json::json;

use crate::client::call;
use crate::client::connection::Connection;
use crate::client::domain::Variant;
use crate::client::exit::Failure;
use crate::client::output::Screen;
use crate::client::output::text::{count, counted};
use crate::proto::solve_request::Problem;
use crate::proto::{CompareHeuristicsRequest, CompareHeuristicsResponse, HeuristicPair};

pub struct Dominance<'a> {
    variants: &'a [Variant],
    response: CompareHeuristicsResponse,
}

impl<'a> Dominance<'a> {
    /// `None` where there are not two heuristics.
    pub async fn fetch(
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
        let response = call::unary(connection, &request, async |server, it| {
            server.search().compare_heuristics(it).await
        });
        Ok(Some(Self { variants, response: response.await? }))
    }

    pub fn json(&self) -> String {
        let names = Vec::from_iter(self.variants.iter().map(Variant::json_name));
        json!({"heuristics": names, "comparison": self.response}).to_string()
    }

    pub fn text(&self, screen: Screen) -> String {
        let boards = counted(self.response.checked_count(), "board");
        let title = match self.response.exhaustive() {
            true => format!("On all {boards} that can reach the goal:"),
            false => format!("On a sample of {boards}, so not for certain:"),
        };
        let summaries = self.variants.iter().zip(&self.response.heuristics);
        let faults = summaries.filter(|(_, it)| it.overestimate_count() > 0).map(|(variant, it)| {
            let (name, count) = (&variant.name, count(it.overestimate_count().into()));
            format!("{name} is not admissible: it overestimates on {count}, so its dominance promises nothing.")
        });
        let verdicts = self.response.pairs.iter().map(|pair| self.verdict(pair));
        [title].into_iter().chain(verdicts).chain(faults).map(|it| screen.paragraph(&it)).collect()
    }

    fn verdict(&self, pair: &HeuristicPair) -> String {
        let name = |place: i32| self.variants.get(place as usize).map_or("?", |it| &it.name);
        let [first, second] = [pair.first(), pair.second()].map(name);
        let [higher, lower] = [pair.higher_count(), pair.lower_count()].map(|it| count(it.into()));
        if pair.dominates() {
            format!("{first} dominates {second}: it is higher on {higher}, and never lower.")
        } else if pair.higher_count() == 0 {
            format!("{first} and {second} are equal.")
        } else {
            format!(
                "Neither {first} nor {second} dominates: {first} is higher on {higher}, such as {}, \
                 and lower on {lower}, such as {}.",
                pair.higher_example, pair.lower_example
            )
        }
    }
}
