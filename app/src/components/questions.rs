//! The operator's questions, as the checkout and the desk ask them.

use leptos::prelude::*;
use ticketing::{
    orders::{Answer, Replies},
    programme::question::{Kind, Question},
};

use crate::request::{Fields, say, t};

/// The longest answer, as a browser counts it.
const MAX_LETTERS: usize = 200;

fn field(question: &Question) -> String {
    format!("answers[q{}]", question.id)
}

pub fn replies(fields: &Fields, questions: &[Question]) -> Replies {
    let answered = questions.iter().filter(|question| fields.has(&field(question)));
    let answers = answered.map(|question| (question.id, fields.get(&field(question)).to_owned()));
    Replies { to_questions: answers.collect(), needs_wheelchair_place: None }
}

#[component]
pub fn QuestionFields(questions: Vec<Question>, is_optional: bool) -> impl IntoView {
    let control = move |question: Question| {
        let (name, required) = (field(&question), question.is_required && !is_optional);
        let typed = with_context(|fields: &Fields| fields.get(&name).to_owned()).unwrap_or_default();
        let label = if required { t!("question-is-required", question = question.text) } else { say(&question.text) };
        let (id, is_ticked) = (format!("answer-{}", question.id), !typed.is_empty());
        match question.kind {
            Kind::Text => view! {
                <div class="field">
                    <label for=id.clone()>{label}</label>
                    <input id=id type="text" name=name value=typed required=required maxlength=MAX_LETTERS />
                </div>
            }
            .into_any(),
            Kind::Tick => view! {
                <label class="check">
                    <input type="checkbox" name=name value="yes" checked=is_ticked required=required />
                    {label}
                </label>
            }
            .into_any(),
        }
    };
    questions.into_iter().map(control).collect_view()
}

/// "Access needs: a seat near the exit".
pub fn answered(Answer { question, answer }: &Answer) -> String {
    t!("question-and-answer", question, answer)
}
