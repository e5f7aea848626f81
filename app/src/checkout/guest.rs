//! What the review page asks of someone who has no account. It is private, so it travels with the answers.

use base::{messages::Message, msg};
use leptos::prelude::*;
use ticketing::{
    guests::Details,
    orders::unproved::{TIME_FOR_CODE, needs_code},
    pricing::Method,
    programme::Performance,
};

use super::asking::{Answers, NEWS};
use crate::{
    components::Field,
    problem::Problem,
    request::{Fields, t},
};

/// Among the answers once an order has been refused for its details. Before that, an empty field is no fault.
const REFUSED: &str = "refused";

impl Answers {
    pub fn guest(&self) -> Details<'_> {
        let typed = |name: &str| self.0.get(name).map_or("", String::as_str);
        Details {
            name: typed("name"),
            reading: typed("reading"),
            phone: typed("phone"),
            email: typed("email"),
            wants_news: self.0.contains_key(NEWS),
        }
    }

    pub fn refused(mut self) -> Self {
        self.0.insert(REFUSED.to_owned(), "yes".to_owned());
        self
    }

    /// With what is wrong in the details, beside its field.
    pub fn fault_added_to(&self, fields: Fields) -> Fields {
        let Some(fault) = self.guest().fault().filter(|_| self.0.contains_key(REFUSED)) else { return fields };
        let problem = Problem::from(fault);
        fields.with_problem(Problem { field: problem.field.as_ref().map(|name| format!("answers[{name}]")), ..problem })
    }
}

pub struct GuestFields {
    pub asks_for_reading: bool,
    /// It leads back here.
    pub sign_in: String,
}

impl GuestFields {
    pub fn view(&self) -> AnyView {
        let extras = self.asks_for_reading.then(|| {
            view! {
                <Field name="answers[reading]" label=t!("reading") autocomplete="off" hint=t!("own-reading-hint") />
                <Field
                    name="answers[phone]"
                    label=t!("phone")
                    kind="tel"
                    autocomplete="tel"
                    hint=t!("own-phone-hint")
                />
            }
        });
        let sign_in = self.sign_in.clone();
        view! {
            <fieldset class="form">
                <legend>{t!("review-your-details")}</legend>
                <p class="muted">{t!("review-needs-no-account")} " " <a href=sign_in>{t!("review-use-account")}</a></p>
                <Field name="answers[name]" label=t!("person-name") autocomplete="name" required=true />
                {extras}
                <Field name="answers[email]" label=t!("email") kind="email" autocomplete="email" required=true />
            </fieldset>
        }
        .into_any()
    }
}

/// `method` is None if there is nothing to pay.
pub fn delivery(performance: &Performance, method: Option<Method>) -> Message {
    match needs_code(performance, method.unwrap_or_default()) {
        true => msg!("review-code-follows", minutes = TIME_FOR_CODE.num_minutes()),
        false => msg!("review-tickets-go-to-address"),
    }
}
