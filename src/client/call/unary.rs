//! A call to the tutor, retried like a search.

use std::time::Instant;

use tonic::{Response, Status};

use super::retry::Retries;
use crate::client::connection::{Connection, Tutor};
use crate::client::exit::Failure;
use crate::client::input;
use crate::client::output::warn;

pub async fn ask<Question: prost::Message + Clone, Answer>(
    connection: &Connection,
    question: &Question,
    method: impl AsyncFn(Tutor, Question) -> Result<Response<Answer>, Status>,
) -> Result<Answer, Failure> {
    input::check_size(question)?;
    let mut retries = Retries::new(connection);
    loop {
        let began = Instant::now();
        match method(connection.tutor(), question.clone()).await {
            Ok(answer) => return Ok(answer.into_inner()),
            Err(status) => retries.pause(&status, began.elapsed(), warn).await?,
        }
    }
}
