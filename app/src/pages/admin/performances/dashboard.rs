//! One performance in figures, and putting it on and off sale.

use base::{Error, error::Refusal};
use leptos::prelude::*;
use serde::Deserialize;
use site::publishing;
use ticketing::{
    programme::{Performance, Status},
    reports,
    reports::{Dashboard, Sales, Standing, Takings},
};

use super::Tabs;
use crate::{
    components::{Action, DailyChart, Hidden, SeatList, TallyBar},
    request::{Fields, Flash, Reply, Visit, WithParam, paths, say, t},
};

pub async fn page(paths::Dashboard(id): paths::Dashboard, visit: Visit, fields: Fields) -> Reply {
    let channels = site::channels::list(visit.db(), visit.actor()?, id).await?;
    let addresses = visit.links().mint.addresses.clone();
    let Dashboard { sales: Sales { performance, tally }, standing, takings, by_day } =
        reports::dashboard(visit.db(), visit.actor()?, id).await?;
    let crowd = crate::pages::waiting::crowd(&visit, &performance).await?;
    visit.form(say(&performance), fields, move || {
        let figures = [
            ("free", t!("tally-free"), tally.free),
            ("held", t!("tally-held"), tally.held),
            ("booked", t!("tally-booked"), tally.booked),
            ("blocked", t!("tally-blocked"), tally.blocked),
            ("hall", t!("tally-hall"), tally.total()),
        ]
        .map(|(class, name, seats)| {
            view! {
                <div class=class>
                    <dt>{name}</dt>
                    <dd>{say(seats)}</dd>
                </div>
            }
        });
        let until = performance.hall.time_zone.at(performance.as_of).min(performance.starts_at).local().date();
        let chart = match by_day.is_empty() {
            true => nothing_booked(),
            false => view! { <DailyChart by_day until running_total=true count=|count| t!("count-seats", count) /> }
                .into_any(),
        };
        let (takings, balance) = (bill(&performance, takings, standing), balance(&performance, standing));
        let (actions, status) = (actions(&performance, tally.booked), performance.status);
        view! {
            <Tabs performance tally tab=paths::Dashboard(id) />
            <div class="form">
                {actions} {crowd} <div class="card">
                    <dl class="figures">{figures}</dl>
                    <TallyBar tally />
                </div> <div class="workbench">
                    <section class="card form">
                        <h2>{t!("dashboard-sales")}</h2>
                        {chart}
                    </section>
                    <section class="card form">
                        <h2>{t!("dashboard-takings")}</h2>
                        {takings}
                        {balance}
                    </section>
                </div> {super::channels::view(id, status, channels, &addresses)}
            </div>
        }
    })
}

fn nothing_booked() -> AnyView {
    view! { <p class="muted">{t!("dashboard-nothing-booked")}</p> }.into_any()
}

fn bill(performance: &Performance, takings: Vec<Takings>, standing: Standing) -> AnyView {
    let rest = standing.charged - takings.iter().map(|takings| takings.sum.minor).sum::<i64>();
    let rest =
        (rest != 0).then(|| (t!("dashboard-other"), t!("books-whole-orders"), performance.currency.amount(rest)));
    let lines = takings.into_iter().map(|each| (each.category, t!("count-seats", count = each.seats), each.sum));
    let seats: Vec<_> = lines.chain(rest).collect();
    if seats.is_empty() {
        return nothing_booked();
    }
    view! { <SeatList seats total_label=t!("dashboard-in-all") /> }.into_any()
}

fn balance(performance: &Performance, Standing { paid, due, owed, awaited, .. }: Standing) -> AnyView {
    let (id, amount) = (performance.id, |minor| performance.currency.amount(minor));
    let owed = (owed != 0).then(|| (t!("dashboard-owed"), owed));
    let facts = [(t!("dashboard-paid"), paid), (t!("dashboard-due"), due)].into_iter().chain(owed);
    let facts = facts.map(|(name, minor)| view! { <dt>{name}</dt> <dd>{say(amount(minor))}</dd> }).collect_view();
    let awaited = (awaited != 0).then(|| t!("dashboard-awaited", amount = amount(awaited)));
    let links = [
        (due != 0).then(|| (paths::MarkPaid(id).to_string(), t!("dashboard-mark-paid"))),
        (performance.status == Status::Cancelled).then(|| (paths::Refunds(id).into(), t!("refunds-title"))),
        Some((paths::Sales.with_param("performance", id), t!("dashboard-sales-report"))),
    ];
    let links = links.into_iter().flatten().map(|(href, label)| view! { <a class="button" href=href>{label}</a> });
    view! {
        <dl class="facts">{facts}</dl>
        {awaited.map(|awaited| view! { <p class="hint">{awaited}</p> })}
        <div class="actions">{links.collect_view()}</div>
    }
    .into_any()
}

fn actions(performance: &Performance, booked: i64) -> AnyView {
    let id = performance.id;
    let change = |status: Status, label: String, class| {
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
        Status::Published => change(Status::Paused, t!("dashboard-pause"), "button"),
        Status::Paused => change(Status::Published, t!("dashboard-resume"), "button primary"),
        Status::Draft | Status::Cancelled => change(Status::Published, t!("dashboard-publish"), "button primary"),
    };
    let withdraw = change(Status::Draft, t!("dashboard-withdraw"), "button");
    let removal = (booked == 0).then(|| {
        view! {
            <a class="button" href=paths::RemovePerformance(id)>
                {t!("remove-performance")}
            </a>
        }
    });
    view! {
        <div class="actions">
            {sale} {withdraw} <a class="button" href=paths::Schedule.with_param("copy", id)>
                {t!("dashboard-copy")}
            </a>
            {(performance.status != Status::Cancelled)
                .then(|| {
                    view! {
                        <a class="button" href=paths::CancelPerformance(id)>
                            {t!("call-off-button")}
                        </a>
                    }
                })}
            {removal}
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
    let (seen, status) = (form.was.as_deref().map(Status::parse).transpose()?, Status::parse(&form.status)?);
    let is_changed = publishing::set_status(visit.db(), &visit.links().mint, visit.actor()?, id, seen, status).await?;
    let flash =
        if is_changed { Flash::good(t!("status-changed", status = status.name())) } else { Flash::saved(false) };
    flash.see(paths::Dashboard(id))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ChannelForm {
    name: String,
    alias: String,
}

pub async fn add_channel(paths::Dashboard(id): paths::Dashboard, visit: Visit, fields: Fields) -> Reply {
    let form: ChannelForm = fields.read()?;
    match site::channels::add(visit.db(), &visit.links().mint, visit.actor()?, id, &form.name, &form.alias).await {
        Ok(()) => Flash::good(t!("channel-added", name = form.name.trim())).see(paths::Dashboard(id)),
        Err(error @ Error::Refused(Refusal::PerformanceCancelled, _)) => Err(error.into()),
        Err(error) => page(paths::Dashboard(id), visit, fields.refused(error)?).await,
    }
}
