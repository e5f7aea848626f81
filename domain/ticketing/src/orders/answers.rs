//! What a buyer says at checkout. A booking keeps each answer with its question as it was worded then.

use std::collections::BTreeMap;

use base::{
    Error, Result,
    ids::QuestionId,
    messages::{ToValue, Value},
    msg, text,
};
use serde::{Deserialize, Serialize};

use super::Line;
use crate::{
    halls::Mark,
    programme::question::{Kind, Question},
};

/// As they were sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Replies {
    /// For a tick, any text is a yes.
    pub to_questions: BTreeMap<QuestionId, String>,
    /// None: the buyer was not asked.
    pub needs_wheelchair_place: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub question: Value,
    pub answer: Value,
}

impl Replies {
    pub(super) const NONE: Self = Self { to_questions: BTreeMap::new(), needs_wheelchair_place: None };

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Only a customer who is booking `must_answer`. The desk leaves out what it has no time to ask.
    pub(super) fn checked(&self, questions: &[Question], lines: &[Line], must_answer: bool) -> Result<Vec<Answer>> {
        if self.to_questions.keys().any(|id| questions.iter().all(|question| question.id != *id)) {
            return Err(Error::invalid("answers", msg!("question-not-asked")));
        }
        let mut answers = Vec::new();
        match (self.needs_wheelchair_place, lines.iter().find(|line| line.mark == Some(Mark::Wheelchair))) {
            // The desk notes the need even if it had no such place to sell.
            (Some(true), place) if place.is_some() || !must_answer => {
                answers.push(Answer { question: msg!("needs-wheelchair-place").to_value(), answer: true.to_value() });
            }
            (Some(false), Some(line)) => {
                let message = msg!("wheelchair-place-not-needed", place = line.place);
                return Err(Error::invalid("needs_wheelchair_place", message));
            }
            _ => {}
        }
        for question in questions {
            let typed = self.to_questions.get(&question.id).map_or("", String::as_str);
            let answer = match (text::optional_line("answers", typed, 200)?, question.kind) {
                (Some(text), Kind::Text) => text.to_value(),
                (Some(_), Kind::Tick) => true.to_value(),
                (None, _) if question.is_required && must_answer => {
                    return Err(Error::invalid("answers", msg!("answer-missing", question = question.text)));
                }
                (None, _) => continue,
            };
            answers.push(Answer { question: question.text.to_value(), answer });
        }
        Ok(answers)
    }
}
