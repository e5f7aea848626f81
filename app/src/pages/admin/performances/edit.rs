//! Changing a performance's time, prices and terms.

use chrono::NaiveDateTime;
use domain::{
    Error,
    actor::Role,
    box_office,
    hall_time::GivenTime,
    ids::PerformanceId,
    inventory::{Layout, performance},
    reports, text,
};
use leptos::prelude::*;

use super::{
    Tabs,
    terms_form::{self, TermsFields},
};
use crate::{
    components::{Field, Form, LOCAL},
    web::{Done, Fields, Path, Reply, Visit},
};

pub async fn page(visit: Visit, Path(id): Path<PerformanceId>, mut fields: Fields) -> Reply {
    let affected = box_office::affected_by(visit.db(), visit.actor()?, id).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let categories = Layout::of(visit.db(), &performance.hall).await?.plan.categories().to_vec();
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    if fields.problem().is_none() {
        fields =
            terms_form::filled(fields, &performance, &categories).or("starts_at", performance.starts_at.format(LOCAL));
    }
    let mut hint = format!("Changing it mails {}.", text::count(affected.addresses, "person"));
    if let without @ 1.. = affected.bookings.iter().filter(|booking| booking.email.is_none()).count() {
        hint +=
            &format!(" {} gave no address: tell them yourself, from the door list.", text::count(without, "booking"));
    }
    visit.form(format!("Edit: {performance}"), fields, move || {
        let currency = performance.currency;
        view! {
            <Tabs performance tally tab="/edit" />
            <Form class="form measure">
                <div class="card">
                    <Field name="starts_at" label="Starts" kind="datetime-local" required=true hint />
                </div>
                <TermsFields categories currency />
                <div class="actions">
                    <button class="button primary">"Save"</button>
                    <span class="hint">"Sold tickets keep their price."</span>
                </div>
            </Form>
        }
    })
}

pub async fn submit(visit: Visit, Path(id): Path<PerformanceId>, fields: Fields) -> Reply {
    let actor = visit.staff(Role::Operator)?;
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    let layout = Layout::of(visit.db(), &performance.hall).await?;
    let outcome = async {
        let start = NaiveDateTime::parse_from_str(fields.get("starts_at"), LOCAL)
            .map_err(|_| Error::invalid("starts_at", "Give a date and time."))?;
        let terms = terms_form::read(&fields, layout.plan.categories(), performance.currency, start)?;
        // The field shows no seconds, and leaving it alone must not count as a change.
        let unchanged = fields.get("starts_at") == performance.starts_at.format(LOCAL);
        let starts_at = if unchanged {
            performance.starts_at.utc().into()
        } else {
            GivenTime::parse("starts_at", fields.get("starts_at"))?
        };
        box_office::amend(visit.db(), actor, id, starts_at, &terms).await
    };
    match outcome.await {
        Ok(()) => Done::Saved.see(&format!("/admin/performances/{id}")),
        Err(error) => page(visit, Path(id), fields.refused(error)?).await,
    }
}
