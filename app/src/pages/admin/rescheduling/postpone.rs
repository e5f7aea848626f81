//! Postponing a date to a new time or until one is announced, and then giving it that time.

use base::{Error, Result, actor::Role, hall_time::GivenTime, ids::PerformanceId, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    programme::{Status, performance},
    rescheduling::{self, Destination},
    rights,
};

use super::form::{GroundsForm, Proof, grounds_fields};
use crate::{
    components::{Checkbox, Field, Form, Heading, back},
    request::{Fields, Flash, Reply, Tick, Visit, paths, say, t, time},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct StartForm {
    starts_at: String,
    unannounced: Tick,
}

impl StartForm {
    fn start(&self) -> Result<Option<GivenTime>> {
        match time("starts_at", &self.starts_at)? {
            None if !*self.unannounced => Err(Error::invalid("starts_at", msg!("postpone-needs-a-time"))),
            Some(_) if *self.unannounced => Err(Error::invalid("starts_at", msg!("postpone-time-or-none"))),
            start => Ok(start),
        }
    }
}

pub async fn page(paths::Postpone(id): paths::Postpone, visit: Visit, fields: Fields) -> Reply {
    draw(&visit, id, fields, None).await
}

async fn draw(visit: &Visit, id: PerformanceId, fields: Fields, proof: Option<Proof>) -> Reply {
    rights::for_performance(visit.db(), visit.actor()?, Role::Operator, id).await?;
    let performance = performance::load(visit.db(), id).await?;
    let has_date = match performance.status {
        Status::Draft => return Flash::info(t!("draft-is-not-postponed")).see(paths::Dashboard(id)),
        Status::Cancelled => return Flash::info(t!("called-off-already")).see(paths::Dashboard(id)),
        status => status != Status::Postponed,
    };
    let (title, button) = match has_date {
        true => (t!("postpone-title"), t!("postpone-button")),
        false => (t!("postpone-set-title"), t!("postpone-set-button")),
    };
    visit.form(title.clone(), fields, move || {
        let unannounced = has_date.then(|| view! { <Checkbox name="unannounced" label=t!("postpone-unannounced") /> });
        view! {
            <div class="medium message">
                <Heading title lead=say(&performance) back=back(paths::Dashboard(id), t!("back-to-performance")) />
                <Form>
                    <div class="card form">
                        <p>{t!("postpone-about")}</p>
                        <Field name="starts_at" kind="datetime-local" label=t!("postpone-new-start") required=!has_date />
                        {unannounced}
                        {grounds_fields()}
                    </div>
                    {proof.map(|proof| proof.view(button))}
                </Form>
            </div>
        }
    })
}

pub async fn submit(paths::Postpone(id): paths::Postpone, visit: Visit, fields: Fields) -> Reply {
    let (actor, start, form): (_, StartForm, GroundsForm) = (visit.actor()?, fields.read()?, fields.read()?);
    let done_before = || Flash::info(t!("postponed-already")).see(paths::Dashboard(id));
    let proof =
        async { form.proof(&visit, id, start.start()?.map_or(Destination::ToBeAnnounced, Destination::Time)).await };
    let proof = match proof.await {
        Ok(Some(proof)) if form.confirms(&proof) => proof,
        Ok(Some(proof)) => return draw(&visit, id, form.unconfirmed(fields)?, Some(proof)).await,
        Ok(None) => return done_before(),
        Err(error) => return draw(&visit, id, fields.refused(error)?, None).await,
    };
    let announcement = match rescheduling::postpone(visit.db(), actor, id, start.start()?, form.grounds()?).await {
        Ok(Some(announcement)) => announcement,
        Ok(None) => return done_before(),
        Err(error) => return draw(&visit, id, fields.refused(error)?, Some(proof)).await,
    };
    let done = match &proof.preview.to {
        Some(to) => t!("postponed-to", time = to.starts_at),
        None => t!("postponed-for-now"),
    };
    let flash = Flash::good(proof.outcome(done));
    match proof.preview.audience.without_address {
        0 => flash.see(paths::Dashboard(id)),
        _ => flash.see(paths::Announcement(announcement)),
    }
}
