//! The tutor's answers, as messages.

use std::time::Duration;

use prost::Message;

use super::prompt::prompt;
use super::question;
use crate::proto::{self, by_name};
use crate::search::decimal::Decimal;
use crate::service::domain::{AnyDomain, with_domain};
use crate::service::response;
use crate::solve::text::TextNode;
use crate::text::Language;
use crate::tutor::audit::Audit;
use crate::tutor::exercise::AnswerKey;
use crate::tutor::hint::Hint;
use crate::tutor::path::{PathGrade, Verdict};

pub(crate) fn path_grade(grade: PathGrade, language: Language) -> proto::GradePathResponse {
    proto::GradePathResponse {
        verdict: by_name!(grade.verdict, Verdict: Optimal | Suboptimal | GoalNotReached | IllegalMove),
        cost: Some(grade.cost.to_f64()),
        optimal_cost: grade.optimal_cost.map(Decimal::to_f64),
        first_wrong_move: grade.first_wrong_move.map(|number| number as i32),
        explanation: grade.explanation.text(language),
    }
}

/// The hint, with as many of the best moves as fit in a message.
pub(crate) fn hint(
    Hint { distance, moves, explanation }: Hint<'_>,
    language: Language,
) -> proto::GetHintResponse {
    let mut hint = proto::GetHintResponse {
        distance: distance.map(Decimal::to_f64),
        explanation: explanation.text(language),
        ..Default::default()
    };
    let (count, mut bytes) = (moves.len(), hint.encoded_len());
    let moves = moves.map(|rated| proto::RatedMove {
        r#move: rated.name,
        state: rated.state,
        total_cost: rated.total_cost.map(Decimal::to_f64),
        optimal: Some(distance.is_some() && rated.total_cost == distance),
    });
    hint.moves.extend(moves.take_while(|rated| {
        bytes += prost::encoding::message::encoded_len(2, rated);
        bytes <= response::MAX_MESSAGE_BYTES
    }));
    hint.omitted_move_count = (count - hint.moves.len()) as i32;
    hint
}

pub(crate) fn audit(audit: Audit, heuristic_missing: bool) -> proto::AuditHeuristicResponse {
    let (admissible, consistent) = (audit.is_admissible(), audit.is_consistent());
    let overestimates = audit.overestimates.into_iter().map(|overestimate| proto::Overestimate {
        state: overestimate.state,
        h: Some(overestimate.h.to_f64()),
        true_cost: Some(overestimate.true_cost.to_f64()),
    });
    let inconsistencies = audit.inconsistencies.into_iter().map(|edge| proto::Inconsistency {
        source: edge.source.0,
        target: edge.target.0,
        source_h: Some(edge.source.1.to_f64()),
        target_h: Some(edge.target.1.to_f64()),
        cost: Some(edge.cost.to_f64()),
    });
    proto::AuditHeuristicResponse {
        admissible,
        consistent,
        heuristic_missing,
        exhaustive: Some(audit.is_exhaustive),
        checked_count: Some(audit.checked_count as i32),
        overestimate_count: Some(audit.overestimate_count as i32),
        overestimates: overestimates.collect(),
        inconsistencies: inconsistencies.collect(),
    }
}

pub(crate) fn exercise(
    (domain, AnswerKey { report, expansions, questions }): (AnyDomain, AnswerKey),
    strategy: proto::Strategy,
    language: Language,
) -> proto::GenerateExerciseResponse {
    // No time is given, so that the same request gives the same response.
    let mut result =
        with_domain!(&domain, |domain| response::result(domain, report, Duration::ZERO, language));
    result.statistics.iter_mut().for_each(|statistics| statistics.elapsed = None);
    let mut exercise = proto::GenerateExerciseResponse {
        strategy: Some(strategy),
        problem: Some(domain.adapter().write().into()),
        result: Some(result),
        expansions_omitted: expansions.is_none(),
        expansions: expansions.into_iter().flatten().map(node).collect(),
        questions: questions
            .iter()
            .map(|asked| question::write(asked, prompt(asked, language)))
            .collect(),
    };
    if exercise.encoded_len() > response::MAX_MESSAGE_BYTES {
        (exercise.expansions, exercise.expansions_omitted) = (Vec::new(), true);
    }
    // The steps were measured without the problem.
    if exercise.encoded_len() > response::MAX_MESSAGE_BYTES
        && let Some(path) = exercise.result.as_mut().and_then(|result| result.path.as_mut())
    {
        (path.steps, path.steps_omitted) = (Vec::new(), true);
    }
    exercise
}

pub(crate) fn node(node: TextNode) -> proto::Node {
    proto::Node {
        state: node.state,
        parent: node.parent,
        r#move: node.via,
        g: Some(node.g.to_f64()),
        h: node.h.map(Decimal::to_f64),
        f: node.f.map(|f| f.to_f64()),
        id: node.id as i32,
        parent_id: node.parent_id as i32,
        backward: node.is_backward,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::service::domain;
    use crate::solve::host::NoHost;
    use crate::solve::job::Report;

    #[test]
    fn an_exercise_fits_when_its_path_alone_nearly_fills_the_message() {
        let start = String::from_iter((0..1024).map(|tile| format!("{tile} ")));
        let puzzle = proto::Puzzle { start, ..Default::default() };
        let omitted = Vec::from_iter((1030..1050).map(|length| {
            let problem = proto::solve_request::Problem::Puzzle(puzzle.clone());
            let domain =
                domain::read(Some(problem), crate::service::bulk::Bulk::Short, &mut NoHost)
                    .ok()
                    .unwrap();
            let down_and_up = [1, 0].into_iter().cycle().take(length).collect();
            let report = Report { path: Some(down_and_up), ..Report::default() };
            let key = AnswerKey { report, expansions: None, questions: Vec::new() };
            let exercise = exercise((domain, key), proto::Strategy::default(), Language::English);
            assert!(exercise.encoded_len() <= 4 << 20, "{length} moves");
            exercise.result.unwrap().path.unwrap().steps_omitted
        }));
        assert!(omitted.contains(&false) && omitted.contains(&true));
    }
}
