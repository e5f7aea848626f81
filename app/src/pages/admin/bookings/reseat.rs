//! Moving tickets to other seats or another date, on the map.

use base::{
    Error,
    actor::Role,
    ids::{PerformanceId, TicketId},
    msg,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    box_office::{Move, MoveEffect, Moved},
    halls::Place,
    orders::{Booking, SeatChoice},
    payments::desk,
    programme::{Performance, Status, performance},
    reports,
};

use super::{money, without_tickets};
use crate::{
    components::{Checkbox, Form, Heading, Hidden, Select, back, options},
    islands::SendOnPick,
    pages::admin::staff_map::{StaffMap, Take, chosen, override_block},
    request::{Fields, Flash, Reply, Tick, Visit, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct MoveForm {
    ticket: Vec<TicketId>,
    /// Every live ticket, of a booking with more than an address can name.
    all: Tick,
    /// The date in the box.
    date: Option<PerformanceId>,
    /// The date that the map was drawn for.
    to: Option<PerformanceId>,
    even_if_blocked: Tick,
    reprice: Tick,
    edition: Option<String>,
    seen: Option<String>,
}

impl MoveForm {
    fn tickets(&self, booking: &Booking) -> Vec<TicketId> {
        if *self.all { booking.live_tickets().map(|ticket| ticket.id).collect() } else { self.ticket.clone() }
    }
}

pub async fn page(paths::DeskMove(id): paths::DeskMove, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let booking = box_office::booking(visit.db(), actor, id).await?;
    let form: MoveForm = fields.read()?;
    let tickets = booking.live_of(&form.tickets(&booking));
    if tickets.is_empty() {
        return without_tickets(&fields).see(paths::DeskBooking(id));
    }
    let to = match form.date.or(form.to) {
        Some(date) => date,
        None => first_date(&visit, &booking.performance).await?,
    };
    let to = performance::get(visit.db(), Some(actor), to).await?;
    actor.require_for(Role::Seller, to.show_id)?;
    let leaving: Vec<_> =
        tickets.iter().filter(|_| to.id == booking.performance.id).map(|ticket| ticket.seat_id).collect();
    let map = StaffMap::load(&visit, &to, &fields, &leaving).await?;

    let dates = options(reports::destinations(visit.db(), actor, &to).await?.iter().map(|date| {
        let time = date.performance.when();
        match date.free {
            Some(free) => (date.performance.id, t!("move-date-option", time, free)),
            None => (date.performance.id, say(time)),
        }
    }));
    let title = t!("move-title", count = tickets.len());
    let now_in = Place::list(tickets.iter().map(|ticket| &ticket.place));
    let lead = t!("move-lead", name = booking.shown_name(), now_in, performance = booking.performance);
    let kept = t!("move-keeps-prices", total = booking.price_of(tickets.iter().copied()));
    let ids: Vec<_> = tickets.iter().filter(|_| !*form.all).map(|ticket| ticket.id.to_string()).collect();
    let settling = (booking.balance.paid > 0).then(|| t!("move-difference-is-settled"));
    let (edition, seen) = (to.edition(), booking.edition_of(&tickets));

    visit.form(title.clone(), fields.clone().with("date", to.id).with("to", to.id), move || {
        let path = paths::DeskMove(id);
        view! {
            <Heading title lead back=back(paths::DeskBooking(id), t!("desk-back-to-booking")) />
            <Form class="workbench move" action=path.clone() attr:autocomplete="off">
                {ids.into_iter().map(|value| view! { <Hidden name="ticket" value /> }).collect_view()}
                <Hidden name="all" />
                <Hidden name="to" />
                <Hidden name="edition" value=edition />
                <Hidden name="seen" value=seen />
                <div class="move-date">
                    <SendOnPick>
                        <Select name="date" label=t!("move-date") options=dates />
                        <button class="button" formmethod="get">
                            {t!("move-show-date")}
                        </button>
                    </SendOnPick>
                </div>
                {map
                    .view(
                        path,
                        view! {
                            <strong class="kept-total">{kept}</strong>
                            <p class="hint">{t!("move-hint", time = to.when())}</p>
                            <Checkbox name="reprice" label=t!("move-reprice") />
                            {settling.map(|hint| view! { <p class="hint">{hint}</p> })}
                            {override_block(&fields, *form.even_if_blocked)}
                            <button class="button primary">{t!("move-button")}</button>
                        },
                    )}
            </Form>
        }
    })
}

/// The booking's own, unless that is postponed and has no seats to give.
async fn first_date(visit: &Visit, own: &Performance) -> base::Result<PerformanceId> {
    if own.status != Status::Postponed {
        return Ok(own.id);
    }
    let run = reports::destinations(visit.db(), visit.actor()?, own).await?;
    let mut dates = run.iter().map(|date| &date.performance);
    Ok(dates.find(|date| date.status.is_going_ahead() && !date.has_started()).map_or(own.id, |date| date.id))
}

pub async fn submit(paths::DeskMove(id): paths::DeskMove, visit: Visit, fields: Fields) -> Reply {
    let (actor, form): (_, MoveForm) = (visit.actor()?, fields.read()?);
    let before = box_office::booking(visit.db(), actor, id).await?;
    // Which way the difference goes is known only once the seats are locked.
    let may_refund = *form.reprice || before.balance.surplus() > 0;
    if may_refund && desk::holdings(visit.db(), actor, id).await?.iter().any(|holding| holding.tender.is_online()) {
        visit.require_second_factor()?;
    }
    let outcome = async {
        let to = form.to.ok_or_else(PerformanceId::not_found)?;
        if form.date.is_some_and(|date| date != to) {
            return Err(Error::Stale(msg!("move-map-was-of-other-date")));
        }
        let tickets = form.tickets(&before);
        let staying_on_the_date = before.live_of(&tickets).into_iter().filter(|_| to == before.performance.id);
        let leaving: Vec<_> = staying_on_the_date.map(|ticket| ticket.seat_id).collect();
        let order = Move {
            booking: id,
            tickets,
            to,
            seats: SeatChoice::for_staff(chosen(&visit, to, &fields, Take::Moving(&leaving)).await?)?,
            even_if_blocked: *form.even_if_blocked,
            reprice: *form.reprice,
            seen: form.edition,
            tickets_seen: form.seen,
        };
        box_office::reseat(visit.db(), actor, &order).await
    };
    let Moved { booking, effect } = match outcome.await {
        Ok(moved) => moved,
        Err(error) => return page(paths::DeskMove(id), visit, fields.refused(error)?).await,
    };
    let done = match effect {
        MoveEffect::Nothing => return Flash::info(t!("move-changed-nothing")).see(paths::DeskBooking(id)),
        MoveEffect::Repriced => t!("move-repriced", total = booking.total()),
        MoveEffect::Reseated => t!("done-moved"),
    };
    let stayed = if booking.id == id { None } else { Some(box_office::booking(visit.db(), actor, id).await?) };
    let news = [done].into_iter().chain(difference(&before, &booking, stayed.as_ref()));
    Flash::good(language::current().sentences(news)).see(paths::DeskBooking(booking.id))
}

/// `stayed` is what is left of `before`, if the tickets went to a new booking.
fn difference(before: &Booking, moved: &Booking, stayed: Option<&Booking>) -> Vec<String> {
    let sum = |of: fn(&Booking) -> i64| of(moved) + stayed.map_or(0, of);
    let amount = |minor| before.performance.currency.amount(minor);
    let (rise, due) = (sum(|each| each.balance.charged) - before.balance.charged, moved.due());
    let mut news = match rise {
        0 => return Vec::new(),
        1.. => vec![t!("move-costs-more", amount = amount(rise))],
        _ => vec![t!("move-costs-less", amount = amount(-rise))],
    };
    news.extend((due.minor > 0).then(|| t!("till-still-due", due)));
    let refunded = amount(before.balance.paid - sum(|each| each.balance.paid));
    news.extend(money::aftermath(refunded, moved.due().negated()));
    let owed_on_the_old = stayed.filter(|stayed| stayed.balance.surplus() > 0);
    news.extend(
        owed_on_the_old.map(|old| t!("move-old-is-owed", amount = old.due().negated(), reference = old.reference)),
    );
    news
}
