//! One performance in figures, and putting it on and off sale.

use axum_extra::routing::TypedPath;
use base::{Error, error::Refusal};
use leptos::prelude::*;
use serde::Deserialize;
use site::{channels::Owner, publishing};
use ticketing::{
    programme::{Performance, Status},
    reports,
    reports::{Balances, Dashboard, Sales, Takings, Tally},
};

use super::{
    Tabs,
    channels::{self, Listed, NewChannel},
};
use crate::{
    components::{Action, DailyChart, Hidden, Notice, SeatList, TallyBar, Tone, billing},
    request::{Fields, Flash, Reply, Visit, WithParam, may_open, paths, say, t},
};

pub async fn page(paths::Dashboard(id): paths::Dashboard, visit: Visit, fields: Fields) -> Reply {
    let listed = Listed::load(&visit, Owner::Date(id)).await?;
    let Dashboard { sales: Sales { performance, tally }, balances, takings, by_day } =
        reports::dashboard(visit.db(), visit.actor()?, id).await?;
    let crowd = crate::checkout::waiting::crowd(&visit, &performance).await?;
    visit.form(say(&performance), fields, move || {
        let figures = [
            ("free", t!("tally-free"), tally.free),
            ("held", t!("tally-held"), tally.held),
            ("booked", t!("tally-booked"), tally.booked),
            ("allocated", t!("tally-allocated"), tally.allocated),
            ("blocked", t!("tally-blocked"), tally.blocked),
            ("hall", t!("tally-hall"), tally.total()),
        ];
        let figures = figures.into_iter().filter(|&(class, _, seats)| class != "allocated" || seats > 0);
        let figures = figures.map(|(class, name, seats)| {
            view! {
                <div class=class>
                    <dt>{name}</dt>
                    <dd>{say(seats)}</dd>
                </div>
            }
        });
        let figures = figures.collect_view();
        let until = performance.hall.time_zone.at(performance.as_of).min(performance.starts_at).local().date();
        let chart = match by_day.is_empty() {
            true => nothing_booked(),
            false => view! { <DailyChart by_day until running_total=true count=|count| t!("count-seats", count) /> }
                .into_any(),
        };
        let (takings, balance) = (bill(&performance, takings, balances), balance(&performance, balances));
        let (billing, actions) = (billing(&performance), actions(&performance, tally));
        let links = links(&performance, &listed);
        view! {
            <Tabs performance tally tab=paths::Dashboard(id) />
            <div class="form">
                {billing} {actions} {crowd} <div class="card">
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
                </div> {links}
            </div>
        }
    })
}

fn links(performance: &Performance, listed: &Listed) -> AnyView {
    let warning = match performance.status {
        _ if listed.channels.is_empty() => None,
        Status::Cancelled => Some(t!("channels-of-a-cancelled-date")),
        Status::Draft => Some(t!("channels-of-a-draft")),
        Status::Postponed => Some(t!("channels-of-a-postponed-date")),
        Status::Published | Status::Paused => None,
    };
    let owner = Owner::Date(performance.id);
    let form = (performance.status != Status::Cancelled).then(|| view! { <NewChannel owner /> });
    view! {
        <h2>{t!("channels-title")}</h2>
        {warning.map(|warning| view! { <Notice tone=Tone::Warn>{warning}</Notice> })}
        <div class="workbench">{listed.table(t!("channels-none"))} {form}</div>
        <p><a href=paths::ShowLinks(performance.show_id)>{t!("show-links-title")}</a></p>
    }
    .into_any()
}

fn nothing_booked() -> AnyView {
    view! { <p class="muted">{t!("dashboard-nothing-booked")}</p> }.into_any()
}

fn bill(performance: &Performance, takings: Vec<Takings>, balances: Balances) -> AnyView {
    let rest = balances.charged - takings.iter().map(|takings| takings.sum.minor).sum::<i64>();
    let rest =
        (rest != 0).then(|| (t!("dashboard-other"), t!("books-whole-orders"), performance.currency.amount(rest)));
    let lines = takings.into_iter().map(|each| (each.category, t!("count-seats", count = each.seats), each.sum));
    let seats: Vec<_> = lines.chain(rest).collect();
    if seats.is_empty() {
        return nothing_booked();
    }
    view! { <SeatList seats total_label=t!("dashboard-in-all") /> }.into_any()
}

fn balance(performance: &Performance, Balances { paid, due, owed, awaited, .. }: Balances) -> AnyView {
    let (id, amount) = (performance.id, |minor| performance.currency.amount(minor));
    let owed = (owed != 0).then(|| (t!("dashboard-owed"), owed));
    let facts = [(t!("dashboard-paid"), paid), (t!("dashboard-due"), due)].into_iter().chain(owed);
    let facts = facts.map(|(name, minor)| view! { <dt>{name}</dt> <dd>{say(amount(minor))}</dd> }).collect_view();
    let awaited = (awaited != 0).then(|| t!("dashboard-awaited", amount = amount(awaited)));
    let links = [
        (due != 0).then(|| (paths::MarkPaid(id).to_string(), t!("dashboard-mark-paid"))),
        (performance.status == Status::Cancelled).then(|| (paths::Refunds(id).into(), t!("refunds-title"))),
        may_open(paths::Sales::PATH)
            .then(|| (paths::Sales.with_param("performance", id), t!("dashboard-sales-report"))),
    ];
    let links = links.into_iter().flatten().map(|(href, label)| view! { <a class="button" href=href>{label}</a> });
    view! {
        <dl class="facts">{facts}</dl>
        {awaited.map(|awaited| view! { <p class="hint">{awaited}</p> })}
        <div class="actions">{links.collect_view()}</div>
    }
    .into_any()
}

fn actions(performance: &Performance, tally: Tally) -> AnyView {
    let (id, has_sales) = (performance.id, tally.booked + tally.allocated > 0);
    let change = |status: Status, label: String, class| {
        let was = performance.status.name();
        let is_offered = status != performance.status && performance.check_change_to(status, has_sales).is_ok();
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
        Status::Draft => change(Status::Published, t!("dashboard-publish"), "button primary"),
        Status::Postponed | Status::Cancelled => None,
    };
    let withdraw = change(Status::Draft, t!("dashboard-withdraw"), "button");
    let is_postponed = performance.status == Status::Postponed;
    // An evening that was abandoned may be dealt with only days later.
    let is_recent = (performance.as_of - performance.starts_at.utc()).num_days() < 30;
    let may_move = is_postponed || performance.status.is_going_ahead() && is_recent;
    let postpone = if is_postponed { t!("dashboard-new-date") } else { t!("dashboard-postpone") };
    let links = [
        (tally.booked > 0, paths::PrintDate(id).into(), t!("dashboard-print-tickets")),
        (tally.booked > 0, paths::NewMessage.with_param("date", id), t!("message-title")),
        (true, paths::Schedule.with_param("copy", id), t!("dashboard-copy")),
        (may_move, paths::Postpone(id).into(), postpone),
        (may_move && has_sales, paths::Transfer(id).into(), t!("dashboard-transfer")),
        (performance.status != Status::Cancelled, paths::CancelPerformance(id).into(), t!("call-off-button")),
        (!has_sales, paths::RemovePerformance(id).into(), t!("remove-performance")),
    ];
    let links = links.map(|(is_offered, href, label): (_, String, _)| {
        is_offered.then(|| view! { <a class="button" href=href>{label}</a> })
    });
    view! { <div class="actions">{sale} {withdraw} {links}</div> }.into_any()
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
    let is_changed = publishing::set_status(visit.db(), visit.links(), visit.actor()?, id, seen, status).await?;
    let flash =
        if is_changed { Flash::good(t!("status-changed", status = status.name())) } else { Flash::saved(false) };
    flash.see(paths::Dashboard(id))
}

pub async fn add_channel(paths::Dashboard(id): paths::Dashboard, visit: Visit, fields: Fields) -> Reply {
    match channels::add(&visit, Owner::Date(id), &fields).await {
        Ok(flash) => flash.see(paths::Dashboard(id)),
        Err(error @ Error::Refused(Refusal::PerformanceCancelled, _)) => Err(error.into()),
        Err(error) => page(paths::Dashboard(id), visit, fields.refused(error)?).await,
    }
}
