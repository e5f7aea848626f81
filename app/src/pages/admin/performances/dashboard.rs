//! One performance in figures, and putting it on and off sale.

use base::text;
use leptos::prelude::*;
use serde::Deserialize;
use site::publishing;
use ticketing::{
    programme::{Performance, Status},
    reports,
    reports::{Dashboard, Sales},
};

use super::Tabs;
use crate::{
    components::{Action, DailyChart, Done, Hidden, SeatList, TallyBar},
    request::{Fields, Reply, Visit, WithParam, paths},
};

pub async fn page(paths::Dashboard(id): paths::Dashboard, visit: Visit, fields: Fields) -> Reply {
    let channels = site::channels::list(visit.db(), visit.actor()?, id).await?;
    let addresses = visit.links().mint.addresses.clone();
    let Dashboard { sales: Sales { performance, tally }, takings, by_day } =
        reports::dashboard(visit.db(), visit.actor()?, id).await?;
    visit.form(performance.to_string(), fields, move || {
        let figures = [
            ("Free", tally.free),
            ("Held", tally.held),
            ("Booked", tally.booked),
            ("Blocked", tally.blocked),
            ("Hall", tally.total()),
        ]
        .map(|(name, seats)| {
            view! {
                <div class=name.to_lowercase()>
                    <dt>{name}</dt>
                    <dd>{text::grouped(seats)}</dd>
                </div>
            }
        });
        let until = performance.hall.time_zone.at(performance.as_of).min(performance.starts_at).local().date();
        let (chart, takings) = if takings.is_empty() {
            let nothing = || view! { <p class="muted">"No seats are booked."</p> }.into_any();
            (nothing(), nothing())
        } else {
            let seats = takings
                .into_iter()
                .map(|takings| (takings.category, text::count(takings.seats, "seat"), takings.sum))
                .collect();
            (
                view! { <DailyChart by_day until noun="seat" running_total=true /> }.into_any(),
                view! { <SeatList seats total_label="In all" /> }.into_any(),
            )
        };
        let actions = actions(&performance, tally.booked);
        view! {
            <Tabs performance tally tab=paths::Dashboard(id) />
            <div class="form">
                {actions} <div class="card">
                    <dl class="figures">{figures}</dl>
                    <TallyBar tally />
                </div> <div class="workbench">
                    <section class="card form">
                        <h2>"Sales over time"</h2>
                        {chart}
                    </section>
                    <section class="card form">
                        <h2>"Takings by category"</h2>
                        {takings}
                    </section>
                </div> {super::channels::view(id, channels, &addresses)}
            </div>
        }
    })
}

fn actions(performance: &Performance, booked: i64) -> AnyView {
    let id = performance.id;
    let change = |status: Status, label: &'static str, class| {
        let was = performance.status.name();
        let is_offered = status != performance.status && performance.check_change_to(status, booked > 0).is_ok();
        is_offered.then(|| {
            view! {
                <Action to=paths::SaleStatus(id) label class>
                    <Hidden name="was" value=was />
                    <Hidden name="status" value=status.name() />
                </Action>
            }
        })
    };
    let sale = match performance.status {
        Status::Published => change(Status::Paused, "Pause the sale", "button"),
        Status::Paused => change(Status::Published, "Resume the sale", "button primary"),
        Status::Draft | Status::Cancelled => change(Status::Published, "Publish", "button primary"),
    };
    let withdraw = change(Status::Draft, "Back to draft", "button");
    view! {
        <div class="actions">
            {sale} {withdraw} <a class="button" href=paths::Schedule.with_param("copy", id)>
                "Copy to other dates"
            </a>
            {(performance.status != Status::Cancelled)
                .then(|| {
                    view! {
                        <a class="button" href=paths::CallOff(id)>
                            "Cancel the performance"
                        </a>
                    }
                })}
        </div>
    }
    .into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StatusForm {
    was: Option<String>,
    status: String,
}

pub async fn set_status(paths::SaleStatus(id): paths::SaleStatus, visit: Visit, fields: Fields) -> Reply {
    let form: StatusForm = fields.read()?;
    let actor = visit.actor()?;
    publishing::set_status(
        visit.db(),
        &visit.links().mint,
        actor,
        id,
        form.was.as_deref().map(Status::parse).transpose()?,
        Status::parse(&form.status)?,
    )
    .await?;
    Done::Saved.see(paths::Dashboard(id))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ChannelForm {
    name: String,
    alias: String,
}

pub async fn add_channel(paths::Channels(id): paths::Channels, visit: Visit, fields: Fields) -> Reply {
    let form: ChannelForm = fields.read()?;
    match site::channels::add(visit.db(), &visit.links().mint, visit.actor()?, id, &form.name, &form.alias).await {
        Ok(()) => Done::Saved.see(paths::Dashboard(id)),
        Err(error) => page(paths::Dashboard(id), visit, fields.refused(error)?).await,
    }
}
