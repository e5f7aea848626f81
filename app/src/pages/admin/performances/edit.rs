//! Changing a performance's time, prices and terms.

use base::{Error, actor::Role, hall_time::GivenTime, msg};
use chrono::NaiveDateTime;
use leptos::prelude::*;
use serde::Deserialize;
use site::{publishing, publishing::Amendment};
use ticketing::{
    box_office::audience,
    halls::Category,
    programme::{Performance, Status, performance},
    reports::{self, Tally},
};

use super::{
    Tabs,
    terms_form::{self, LengthField, TermsFields},
};
use crate::{
    components::{Field, Form, Hidden, LOCAL, Notice, Tone},
    request::{Fields, Flash, Reply, Stored, Visit, language, paths, t},
};

pub async fn page(paths::Terms(id): paths::Terms, visit: Visit, fields: Fields) -> Reply {
    let audience = audience::count(visit.db(), visit.actor()?, id).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let categories = performance.layout(visit.db()).await?.plan.categories().to_vec();
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    if performance.status == Status::Postponed {
        return postponed(&visit, fields, performance, tally);
    }
    let fields = stored(&performance, &categories).draw(fields);
    let hint = language::current().sentences([
        Some(t!("terms-start-mails", count = audience.addresses)),
        (audience.without_address > 0).then(|| t!("terms-start-without-address", count = audience.without_address)),
    ]);
    let has_provider = visit.storefront().has_provider();
    visit.form(t!("terms-title", performance), fields, move || {
        let currency = performance.currency;
        view! {
            <Tabs performance tally tab=paths::Terms(id) />
            <Form class="form measure">
                <Hidden name="was" />
                <div class="card pairs">
                    <Field name="starts_at" label=t!("terms-starts") kind="datetime-local" required=true hint />
                    <LengthField />
                </div>
                <TermsFields categories currency has_provider with_opening=true />
                <div class="actions">
                    <button class="button primary">{t!("save")}</button>
                    <span class="hint">{t!("terms-bookings-keep")}</span>
                </div>
            </Form>
        }
    })
}

fn postponed(visit: &Visit, fields: Fields, performance: Performance, tally: Tally) -> Reply {
    let id = performance.id;
    visit.form(t!("terms-title", performance), fields, move || {
        view! {
            <Tabs performance tally tab=paths::Terms(id) />
            <Notice tone=Tone::Warn>
                <p>{t!("postponed-needs-a-date")}</p>
                <a class="button" href=paths::Postpone(id)>{t!("terms-give-new-date")}</a>
            </Notice>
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
    actor.require_for(Role::Operator, performance.show_id)?;
    let layout = performance.layout(visit.db()).await?;
    let outcome = async {
        stored(&performance, layout.plan.categories()).merge_if_untouched(&mut fields)?;
        let form: StartForm = fields.read()?;
        let start = NaiveDateTime::parse_from_str(&form.starts_at, LOCAL)
            .map_err(|_| Error::invalid("starts_at", msg!("terms-give-start")))?;
        let mut terms = terms_form::read(&fields, layout.plan.categories(), performance.currency, start)?;
        // The form has the usual labels first, which is no change of their order.
        let had = &performance.terms.billing.labels;
        terms.billing.labels.sort_by_key(|label| had.iter().position(|each| each == label).unwrap_or(had.len()));
        // The field shows no seconds, and leaving it alone must not count as a change.
        let unchanged = form.starts_at == performance.starts_at.format(LOCAL);
        let starts_at = if unchanged {
            performance.starts_at.utc().into()
        } else {
            GivenTime::parse("starts_at", &form.starts_at)?
        };
        let (seen, amendment) = (performance.edition(), Amendment { starts_at, terms, status: None });
        publishing::amend(visit.db(), visit.links(), actor, id, Some(&[seen]), |_| Ok(amendment)).await
    };
    match outcome.await {
        Ok(new) => Flash::saved(new.edition() != performance.edition()).see(paths::Dashboard(id)),
        Err(error) => page(paths::Terms(id), visit, fields.refused(error)?).await,
    }
}

fn stored(performance: &Performance, categories: &[Category]) -> Stored {
    let stored = terms_form::stored_terms(performance).with(
        "starts_at",
        t!("terms-the-start"),
        performance.starts_at.format(LOCAL),
    );
    terms_form::with_prices(stored, performance, categories)
}
