//! Moving tickets to other seats or another date, on the map.

use crate::request::t;
use base::ids::{PerformanceId, TicketId};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{box_office, box_office::Move, halls::Place, orders::SeatChoice, programme::performance, reports};

use crate::{
    components::{Checkbox, Done, Form, Heading, Hidden, Select, back, options},
    pages::admin::staff_map::{StaffMap, override_block},
    request::{Fields, Reply, Tick, Visit, paths},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct MoveForm {
    ticket: Vec<TicketId>,
    to: Option<PerformanceId>,
    even_if_blocked: Tick,
    reprice: Tick,
    edition: Option<String>,
}

pub async fn page(paths::DeskMove(id): paths::DeskMove, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let booking = box_office::booking(visit.db(), actor, id).await?;
    let form: MoveForm = fields.read()?;
    let tickets: Vec<_> = booking.live_tickets().filter(|ticket| form.ticket.contains(&ticket.id)).collect();
    if tickets.is_empty() {
        return Done::NoTicketTicked.see(paths::DeskBooking(id));
    }
    let to = performance::get(visit.db(), Some(actor), form.to.unwrap_or(booking.performance.id)).await?;
    let leaving: Vec<_> =
        tickets.iter().filter(|_| to.id == booking.performance.id).map(|ticket| ticket.seat_id).collect();
    let map = StaffMap::load(&visit, &to, &fields, &leaving).await?;

    let run = reports::sales_of_show(visit.db(), actor, booking.performance.show_id).await?;
    let dates = run.iter().filter(|date| date.performance.status.is_going_ahead() && !date.performance.is_over());
    let dates = options(dates.map(|date| {
        (date.performance.id, t!("move-date-option", time = date.performance.starts_at, free = date.tally.free))
    }));
    let title = t!("move-title", count = tickets.len());
    let now_in = Place::list(tickets.iter().map(|ticket| &ticket.place));
    let lead = t!("move-lead", name = booking.shown_name(), now_in, performance = booking.performance);
    let ids: Vec<_> = tickets.iter().map(|ticket| ticket.id.to_string()).collect();

    visit.form(title.clone(), fields.clone().with("to", to.id), move || {
        let path = paths::DeskMove(id);
        let carried = || ids.iter().cloned().map(|value| view! { <Hidden name="ticket" value /> }).collect_view();
        let edition = to.edition();
        let (for_the_date, for_the_move) = (carried(), carried());
        view! {
            <Heading title lead back=back(paths::DeskBooking(id), t!("desk-back-to-booking")) />
            <form class="inline search" action=path.clone()>
                {for_the_date}
                <Select name="to" label=t!("move-date") options=dates />
                <button class="button">{t!("move-show-date")}</button>
            </form>
            <Form class="workbench" action=path.clone()>
                {for_the_move}
                <Hidden name="to" />
                <Hidden name="edition" value=edition />
                {map
                    .view(
                        path,
                        view! {
                            <p class="hint">{t!("move-hint", time = to.starts_at)}</p>
                            <Checkbox name="reprice" label=t!("move-reprice") />
                            {override_block(&fields, *form.even_if_blocked)}
                            <button class="button primary">{t!("move-button")}</button>
                        },
                    )}
            </Form>
        }
    })
}

pub async fn submit(paths::DeskMove(id): paths::DeskMove, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let outcome = async {
        let form: MoveForm = fields.read()?;
        let order = Move {
            booking: id,
            tickets: form.ticket,
            to: form.to.ok_or_else(PerformanceId::not_found)?,
            seats: SeatChoice::new(fields.seats())?,
            even_if_blocked: *form.even_if_blocked,
            reprice: *form.reprice,
            seen: form.edition,
        };
        box_office::reseat(visit.db(), actor, &order).await
    };
    match outcome.await {
        Ok(booking) => Done::Moved.see(paths::DeskBooking(booking.id)),
        Err(error) => page(paths::DeskMove(id), visit, fields.refused(error)?).await,
    }
}
