//! Tickets to print: one booking's, where a sale at the window ends, or a whole date's.

use axum::{
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse},
};
use base::{Error, ids::TicketId, money::Money, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office, box_office::printing::Part, ledger::Tender, orders::Booking, payments::desk, programme::performance,
    reports::DoorOrder,
};

use super::paper::Paper;
use crate::{
    components::{Checkbox, Empty, Field, Heading, Hidden, PrintButton, Select, TicketCard, back, options, slip},
    request::{Fields, Reply, Tick, Visit, WithParam, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct PrintForm {
    after: Option<TicketId>,
    /// It has just been sold, for this tender or for nothing.
    sold: String,
    handed: String,
    by: String,
    desk_only: Tick,
}

pub async fn booking(
    paths::DeskTickets(id): paths::DeskTickets,
    visit: Visit,
    headers: HeaderMap,
    fields: Fields,
) -> Reply {
    let (booking, form) = (box_office::booking(visit.db(), visit.actor()?, id).await?, fields.read::<PrintForm>()?);
    let (part, paper) = (Part::of_booking(&booking, form.after), Paper::chosen(&fields, &headers));
    let took_cash = form.sold == Tender::Cash.name() && booking.balance.paid > 0;
    let asks_for_change = took_cash && fields.has("handed");
    let (change, fields) = match asks_for_change.then(|| change(booking.paid(), &form.handed)).transpose() {
        Ok(change) => (change, fields),
        Err(error) => (None, fields.refused(error)?),
    };
    let title = t!("booking-titled", reference = booking.reference);
    let page = visit.form(title.clone(), fields, || {
        let print = print_button(&part);
        let next = (!form.sold.is_empty()).then(|| {
            view! { <a class="button" href=paths::Sell(booking.performance.id)>{t!("print-next-customer")}</a> }
        });
        let (lead, here) = (super::balance(&booking), paths::DeskTickets(id).with_param("sold", &form.sold));
        view! {
            <Heading title lead back=back(paths::DeskBooking(id), t!("desk-back-to-booking"))>
                {print}
                {next}
            </Heading>
            {took_cash.then(|| change_form(booking.paid(), change))}
            {tickets(&visit, &here, paper, &part, form.after, std::slice::from_ref(&booking))}
        }
    });
    remembering(paper, page)
}

fn change(paid: Money, handed: &str) -> base::Result<Money> {
    let handed = desk::read_amount("handed", paid.currency, handed)?;
    if handed.minor < paid.minor {
        return Err(Error::invalid("handed", msg!("print-handed-too-little", handed, paid)));
    }
    Ok(paid.currency.amount(handed.minor - paid.minor))
}

/// It records nothing.
fn change_form(paid: Money, change: Option<Money>) -> AnyView {
    let change = change.map(|change| view! { <p class="change" role="status">{t!("till-give-change", change)}</p> });
    view! {
        <form class="inline search no-print">
            <Hidden name="sold" />
            <Field name="handed" label=t!("print-handed-for", paid) inputmode="decimal" autocomplete="off" />
            <button class="button">{t!("print-work-out-change")}</button>
            {change}
        </form>
    }
    .into_any()
}

pub async fn date(paths::PrintDate(id): paths::PrintDate, visit: Visit, headers: HeaderMap, fields: Fields) -> Reply {
    let (actor, form) = (visit.actor()?, fields.read::<PrintForm>()?);
    let (order, paper) = (DoorOrder::parse(&form.by), Paper::chosen(&fields, &headers));
    let (part, bookings) = Part::of_date(visit.db(), actor, id, order, *form.desk_only, form.after).await?;
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    let here = paths::PrintDate(id).with_params(["by", "desk_only"].map(|name| (name, fields.get(name))));
    let page = visit.form(t!("print-date-titled", performance), fields, || {
        let orders = [(DoorOrder::Name.name(), t!("print-by-name")), (DoorOrder::Seat.name(), t!("print-by-seat"))];
        let (lead, print) = (say(&performance), print_button(&part));
        view! {
            <Heading title=t!("desk-print-tickets") lead back=back(paths::Sell(id), t!("desk-back-to-map"))>
                {print}
            </Heading>
            <form class="inline search no-print" autocomplete="off">
                <Select name="by" label=t!("print-order") options=options(orders) />
                <Checkbox name="desk_only" label=t!("print-desk-only") />
                <button class="button">{t!("print-show-tickets")}</button>
            </form>
            {tickets(&visit, &here, paper, &part, form.after, &bookings)}
        }
    });
    remembering(paper, page)
}

fn remembering(paper: Paper, page: Reply) -> Reply {
    Ok((AppendHeaders([(header::SET_COOKIE, paper.cookie())]), page?).into_response())
}

fn print_button(part: &Part) -> Option<AnyView> {
    (part.total > 0).then(|| {
        view! {
            <span class="print-first"><PrintButton /></span>
            <span class="hint without-script">{t!("print-by-browser")}</span>
        }
        .into_any()
    })
}

/// `here` is the page's address, for its first part.
fn tickets(
    visit: &Visit,
    here: &str,
    paper: Paper,
    part: &Part,
    after: Option<TicketId>,
    bookings: &[Booking],
) -> AnyView {
    if part.total == 0 {
        return view! { <Empty title=t!("print-none")><p>{t!("print-none-hint")}</p></Empty> }.into_any();
    }
    let this_part = here.with_param("after", after.map(|id| id.to_string()).unwrap_or_default());
    let papers = Paper::ALL.map(|each| {
        let (href, current) = (this_part.with_param("paper", each.name()), (each == paper).then_some("true"));
        view! { <a href=href aria-current=current>{each.label()}</a> }
    });
    let parts = (part.before > 0 || part.next().is_some()).then(|| {
        let first = (part.before > 0).then(|| {
            view! { <a class="button" href=here.to_owned()>{t!("print-first-part")}</a> }
        });
        let next = part.next().map(|last| {
            view! { <a class="button" href=here.with_param("after", last) rel="next">{t!("print-next-part")}</a> }
        });
        let range = t!("desk-tickets-range", first = part.before + 1, last = part.through(), total = part.total);
        view! { <div class="actions print-parts"><strong>{range}</strong>{first}{next}</div> }
    });
    let each = part.among(bookings).into_iter().map(|(booking, ticket)| match paper {
        Paper::A4 => view! { <TicketCard booking ticket /> }.into_any(),
        _ => slip(booking, ticket, &visit.site.name),
    });
    let each: Vec<_> = each.collect();
    let class = if paper == Paper::A4 { "tickets".to_owned() } else { format!("slips {}", paper.name()) };
    view! {
        <nav class="tabs" aria-label=t!("print-papers")>{papers}</nav>
        {parts}
        <div class=class>{each}</div>
    }
    .into_any()
}
