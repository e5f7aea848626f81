//! Transferring a whole house to another date of its show.

use base::{Error, actor::Role, ids::PerformanceId, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    programme::{Performance, Status, performance},
    reports,
    rescheduling::{Destination, transfer},
    rights,
};

use super::{
    form::{GroundsForm, Proof, grounds_fields},
    progress,
};
use crate::{
    components::{Empty, Form, Heading, Select, back, options},
    request::{Fields, Flash, Reply, Tick, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct DateForm {
    to: Option<PerformanceId>,
    /// For those whom an earlier transfer could not seat.
    elsewhere: Tick,
}

/// Once there is a transfer, this is how far it has got.
pub async fn page(paths::Transfer(id): paths::Transfer, visit: Visit, fields: Fields) -> Reply {
    let form: DateForm = fields.read()?;
    match transfer::progress(visit.db(), visit.actor()?, id).await? {
        Some(so_far) if !*form.elsewhere => progress::page(&visit, id, so_far, &fields).await,
        _ => draw(&visit, id, fields, None).await,
    }
}

async fn draw(visit: &Visit, id: PerformanceId, fields: Fields, proof: Option<Proof>) -> Reply {
    rights::for_performance(visit.db(), visit.actor()?, Role::Operator, id).await?;
    let from = performance::load(visit.db(), id).await?;
    match from.status {
        Status::Draft => return Flash::info(t!("draft-is-not-postponed")).see(paths::Dashboard(id)),
        Status::Cancelled => return Flash::info(t!("called-off-already")).see(paths::Dashboard(id)),
        Status::Published | Status::Paused | Status::Postponed => {}
    }
    let run = reports::destinations(visit.db(), visit.actor()?, &from).await?;
    let can_take_them = |date: &Performance| date.id != id && !date.has_started();
    let dates = options(run.iter().filter(|date| can_take_them(&date.performance)).map(|date| {
        let Performance { id, starts_at, hall, .. } = &date.performance;
        match date.free {
            Some(free) => (id, t!("transfer-date-option", time = starts_at, hall = hall.name, free)),
            None => (id, format!("{} · {}", say(starts_at), hall.name)),
        }
    }));

    visit.form(t!("transfer-title"), fields, move || {
        let content = if dates.is_empty() {
            view! {
                <Empty title=t!("transfer-no-dates")>
                    <p>{t!("transfer-date-hint")}</p>
                    <a class="button primary" href=paths::EditShow(from.show_id)>{t!("back-to-all-dates")}</a>
                </Empty>
            }
            .into_any()
        } else {
            view! {
                <Form>
                    <div class="card form">
                        <p>{t!("transfer-about")}</p>
                        <Select name="to" label=t!("transfer-date") options=dates hint=t!("transfer-date-hint") />
                        {grounds_fields()}
                    </div>
                    {proof.map(|proof| proof.view(t!("transfer-button")))}
                </Form>
            }
            .into_any()
        };
        let way_back = back(paths::Dashboard(id), t!("back-to-performance"));
        view! {
            <div class="medium message">
                <Heading title=t!("transfer-title") lead=say(&from) back=way_back />
                {content}
            </div>
        }
    })
}

pub async fn submit(paths::Transfer(id): paths::Transfer, visit: Visit, fields: Fields) -> Reply {
    let (actor, DateForm { to, .. }, form): (_, _, GroundsForm) = (visit.actor()?, fields.read()?, fields.read()?);
    let Some(to) = to else {
        return draw(&visit, id, fields.refused(Error::invalid("to", msg!("transfer-needs-another-date")))?, None)
            .await;
    };
    let done_before = || Flash::info(t!("transferred-already")).see(paths::Transfer(id));
    let proof = match form.proof(&visit, id, Destination::Date(to)).await {
        Ok(Some(proof)) if form.confirms(&proof) => proof,
        Ok(Some(proof)) => return draw(&visit, id, form.unconfirmed(fields)?, Some(proof)).await,
        Ok(None) => return done_before(),
        Err(error) => return draw(&visit, id, fields.refused(error)?, None).await,
    };
    match transfer::start(visit.db(), actor, id, to, form.grounds()?).await {
        Ok(started) if started.replayed => done_before(),
        Ok(started) => {
            let done = t!("transfer-has-begun", time = started.record.to.starts_at);
            Flash::good(proof.outcome(done)).see(paths::Transfer(id))
        }
        Err(error) => draw(&visit, id, fields.refused(error)?, Some(proof)).await,
    }
}
