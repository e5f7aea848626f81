//! Changing a performance's time, prices and terms.

use base::{Error, hall_time::GivenTime, text};
use chrono::NaiveDateTime;
use leptos::prelude::*;
use serde::Deserialize;
use site::{publishing, publishing::Amendment};
use ticketing::{
    box_office::audience,
    halls::{Category, Layout},
    programme::{Performance, performance},
    reports,
};

use super::{
    Tabs,
    terms_form::{self, LengthField, TermsFields},
};
use crate::{
    components::{Done, Field, Form, Hidden, LOCAL},
    request::{Fields, Reply, Stored, Visit, paths},
};

pub async fn page(paths::Terms(id): paths::Terms, visit: Visit, fields: Fields) -> Reply {
    let audience = audience::count(visit.db(), visit.actor()?, id).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let categories = Layout::of(visit.db(), &performance.hall).await?.plan.categories().to_vec();
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    let fields = stored(&performance, &categories).draw(fields);
    let mut hint = format!(
        "Changing it mails {}, who can then cancel up to the start.",
        text::count(audience.addresses, "person")
    );
    if let without @ 1.. = audience.without_address {
        hint +=
            &format!(" {} gave no address: tell them yourself, from the door list.", text::count(without, "booking"));
    }
    visit.form(format!("Edit: {performance}"), fields, move || {
        let currency = performance.currency;
        view! {
            <Tabs performance tally tab=paths::Terms(id) />
            <Form class="form measure">
                <Hidden name="was" />
                <div class="card pairs">
                    <Field name="starts_at" label="Starts" kind="datetime-local" required=true hint />
                    <LengthField />
                </div>
                <TermsFields categories currency />
                <div class="actions">
                    <button class="button primary">"Save"</button>
                    <span class="hint">"Bookings keep their prices and their deadline for cancelling."</span>
                </div>
            </Form>
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StartForm {
    starts_at: String,
}

pub async fn submit(paths::Terms(id): paths::Terms, visit: Visit, mut fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    let layout = Layout::of(visit.db(), &performance.hall).await?;
    let outcome = async {
        stored(&performance, layout.plan.categories()).merge_if_untouched(&mut fields)?;
        let form: StartForm = fields.read()?;
        let start = NaiveDateTime::parse_from_str(&form.starts_at, LOCAL)
            .map_err(|_| Error::invalid("starts_at", "Give a date and time."))?;
        let terms = terms_form::read(&fields, layout.plan.categories(), performance.currency, start)?;
        // The field shows no seconds, and leaving it alone must not count as a change.
        let unchanged = form.starts_at == performance.starts_at.format(LOCAL);
        let starts_at = if unchanged {
            performance.starts_at.utc().into()
        } else {
            GivenTime::parse("starts_at", &form.starts_at)?
        };
        let (seen, amendment) = (performance.edition(), Amendment { starts_at, terms, status: None });
        publishing::amend(visit.db(), &visit.links().mint, actor, id, Some(&[seen]), |_| Ok(amendment)).await
    };
    match outcome.await {
        Ok(_) => Done::Saved.see(paths::Dashboard(id)),
        Err(error) => page(paths::Terms(id), visit, fields.refused(error)?).await,
    }
}

fn stored(performance: &Performance, categories: &[Category]) -> Stored {
    let stored =
        terms_form::stored_terms(performance).with("starts_at", "The start", performance.starts_at.format(LOCAL));
    terms_form::with_prices(stored, performance, categories)
}
