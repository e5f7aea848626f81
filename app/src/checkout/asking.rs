//! What the review page asks: whether a wheelchair place is needed, the operator's questions, and consent to news.
//!
//! Answers can be private, so unlike the picks they are kept in kv over a detour, and not in the address.

use std::collections::BTreeMap;

use base::{Result, actor::Actor, ids::CustomerId};
use leptos::prelude::*;
use ticketing::{
    customers::consent,
    halls::Mark,
    orders::{Quote, Replies},
    programme::Performance,
};

use crate::{
    components::{Checkbox, Hidden, QuestionFields},
    request::{Fields, Visit, t},
};

const WHEELCHAIR: &str = "wheelchair";
const WHEELCHAIR_ASKED: &str = "asked";
pub const NEWS: &str = "news";

/// The form's `answers`, by what stands in their brackets.
pub struct Answers(pub BTreeMap<String, String>);

impl Answers {
    pub fn of(fields: &Fields) -> Self {
        let answers = fields.pairs().filter_map(|(name, value)| {
            Some((name.strip_prefix("answers[")?.strip_suffix(']')?.to_owned(), value.to_owned()))
        });
        Self(answers.collect())
    }

    pub fn replies(&self) -> Replies {
        let given = self.0.iter().filter(|(_, answer)| !answer.trim().is_empty());
        let given = given.filter_map(|(key, answer)| Some((key.strip_prefix('q')?.parse().ok()?, answer.clone())));
        Replies {
            to_questions: given.collect(),
            needs_wheelchair_place: self.0.contains_key(WHEELCHAIR_ASKED).then(|| self.0.contains_key(WHEELCHAIR)),
        }
    }

    /// The booking stands, whatever becomes of this. A guest's waits for the proof of their address.
    pub async fn record_consent(&self, visit: &Visit, customer: Actor) {
        let id = CustomerId(customer.id.0);
        if self.0.contains_key(NEWS)
            && !customer.is_guest()
            && let Err(error) = consent::record(visit.db(), id, true, consent::Source::Checkout, None).await
        {
            tracing::warn!(?error, "a consent to news was not recorded");
        }
    }

    /// `page`, with these answers filled in.
    pub async fn carried_to(&self, visit: &Visit, page: String) -> String {
        let given: Vec<_> = self.pairs().filter(|(_, answer)| !answer.is_empty()).collect();
        if given.is_empty() { page } else { visit.with_draft(page, given).await }
    }

    /// The buttons that only update the page send the whole form in the address. This is that address without the
    /// answers, so that the browser's history does not keep them.
    pub async fn out_of_the_address(&self, visit: &Visit) -> Option<String> {
        let (answers, others): (Vec<_>, Vec<_>) =
            visit.uri.query()?.split('&').partition(|pair| pair.starts_with("answers"));
        if answers.iter().all(|pair| pair.ends_with('=')) {
            return None;
        }
        let page = format!("{}?{}", visit.uri.path(), others.join("&"));
        Some(self.carried_to(visit, page.clone()).await).filter(|with_draft| *with_draft != page)
    }

    pub fn added_to(&self, fields: Fields) -> Fields {
        self.pairs().fold(fields, |fields, (name, answer)| fields.and(&name, answer))
    }

    fn pairs(&self) -> impl Iterator<Item = (String, &str)> {
        self.0.iter().map(|(key, answer)| (format!("answers[{key}]"), answer.as_str()))
    }
}

pub async fn asks_for_consent(visit: &Visit, customer: Actor) -> Result<bool> {
    let has_address = visit.account.as_ref().is_some_and(|account| account.email.is_some());
    Ok(customer.is_guest() || has_address && !consent::is_given(visit.db(), CustomerId(customer.id.0)).await?)
}

pub fn view(performance: &Performance, quote: &Quote, asks_for_consent: bool) -> AnyView {
    let wheelchair = quote.lines.iter().any(|line| line.mark == Some(Mark::Wheelchair)).then(|| {
        let is_ticked = with_context(|fields: &Fields| fields.has("answers[wheelchair]")) == Some(true);
        view! {
            <Hidden name="answers[asked]" value="yes" />
            <label class="check">
                <input type="checkbox" name="answers[wheelchair]" value="yes" checked=is_ticked required />
                {t!("review-needs-wheelchair-place")}
            </label>
        }
    });
    let news = asks_for_consent.then(|| view! { <Checkbox name="answers[news]" label=t!("news-wanted") /> });
    view! {
        {wheelchair}
        <QuestionFields questions=performance.questions.clone() is_optional=false />
        {news}
    }
    .into_any()
}
