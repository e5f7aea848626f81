//! A performance's seat map. The choice travels in the address, so it survives signing in.

use base::{
    Error,
    ids::{PerformanceId, SeatId},
    text,
};
use leptos::{prelude::*, server_fn::ServerFn};
use serde::Deserialize;
use site::storefront::{Snapshot, Turn};
use ticketing::{
    orders,
    orders::{MAX_SEATS_PER_BOOKING, hold},
    programme::{Performance, Sale},
};

use super::{
    actions::{HoldBestSeats, HoldSeats},
    chart::{Viewer, chart},
    notices,
};
use crate::{
    components::{
        BestSeats, Heading, Hidden, SeatBar, back,
        seat_map::{Legend, SeatMap},
    },
    islands::{Countdown, LiveSeats},
    request::{Fields, Reply, Visit, paths, see},
};

const STATES: &[(&str, &str)] = &[("chosen", "Chosen"), ("held", "Held"), ("taken", "Taken")];

#[derive(Default, Deserialize)]
#[serde(default)]
struct SentBack {
    refused: String,
}

pub async fn page(paths::SeatMap(id): paths::SeatMap, visit: Visit, fields: Fields) -> Reply {
    let mut wanted = wanted(&visit, &fields, id).await?;
    let snapshot = visit.storefront().snapshots.view(visit.viewer(), id, &wanted).await?;
    let Snapshot { performance, layout, availability, .. } = &snapshot;
    let seconds_left = match visit.storefront().turn(visit.viewer(), &snapshot).await? {
        Turn::MustQueue => return see(fields.carry_choice(paths::WaitingRoom(id))),
        Turn::Lasts { seconds } => Some(seconds as i32),
        Turn::NotNeeded => None,
    };

    let me = visit.viewer().map(|actor| actor.id);
    let on_sale = performance.sale() == Sale::Open;
    let party = BestSeats::asked(&fields).ok().flatten().filter(|_| on_sale);
    let best = party.as_ref().map(|party| orders::together(layout, &availability.vacancy(layout, me), party));
    if let Some(Ok(seats) | Err(Error::NotTogether { nearest: seats, .. })) = &best {
        wanted.clone_from(seats);
    }
    let (chosen, lost): (Vec<_>, Vec<_>) = (wanted.into_iter())
        .filter(|&seat| on_sale && layout.seat(seat).is_some())
        .partition(|&seat| availability.status(seat).is_open_to(me));
    let alternatives = availability.alternatives(layout, &lost, &chosen);
    let chart = chart(&snapshot, fields.section(), Viewer { me, chosen: &chosen, offered: &alternatives }).await;

    let SentBack { refused } = fields.read()?;
    visit.form(performance, fields.clone(), || {
        let (via, sold_out) = (fields.via(), snapshot.is_sold_out_for(me));
        let bar = on_sale.then(|| {
            SeatBar::new(layout, &chosen, Some(performance))
                .view(view! { <button class="button primary">"Hold these seats"</button> })
        });
        let best_seats = (on_sale && !sold_out).then(|| {
            let controls = BestSeats::new(&layout.plan, performance.terms.max_seats_per_customer).view(&fields);
            view! {
                <form method="post" action=HoldBestSeats::url()>
                    <Hidden name="performance" value=id.to_string() />
                    <Hidden name="via" value=via.text() />
                    {controls}
                </form>
            }
        });
        let turn = seconds_left.map(|seconds| {
            let over = "Your turn is over. Reload the page to queue again.".to_owned();
            view! { <Countdown seconds running="It is your turn. Hold your seats within".to_owned() over /> }
        });
        let (legend, stage) = (Legend::new(&layout.plan, Some(performance), STATES).view(), snapshot.stage());
        let notice = match (party, best) {
            (Some(party), Some(Err(error))) => Some(notices::of_a_party(id, &party, &error)),
            _ => notices::of_the_sale(&snapshot, visit.account.as_ref(), &refused),
        };
        let map = (performance.sale() != Sale::Cancelled).then(|| {
            view! {
                <form method="post" action=HoldSeats::url() autocomplete="off">
                    <Hidden name="performance" value=id.to_string() />
                    <Hidden name="via" value=via.text() />
                    {legend}
                    <SeatMap chart page=paths::SeatMap(id) />
                    <LiveSeats page=paths::SeatMap(id).into() stage sold=None />
                    {bar}
                </form>
                <p class="muted small-print">{small_print(performance)}</p>
            }
        });
        view! {
            <Heading
                title=performance.title.clone()
                lead=format!("{} · {}", performance.starts_at, performance.hall.name)
                back=back(via.on(paths::Show(performance.show_id)), "All dates")
            />
            {turn}
            {notice}
            {notices::lost_seats(id, layout, &lost, &chosen, &alternatives, via)}
            {best_seats}
            {map}
        }
    })
}

/// The seats in the address, or else those that the customer is holding.
async fn wanted(visit: &Visit, fields: &Fields, performance: PerformanceId) -> base::Result<Vec<SeatId>> {
    let mut seats = fields.seats();
    seats.truncate(MAX_SEATS_PER_BOOKING);
    match visit.viewer() {
        Some(customer) if seats.is_empty() && fields.section().trim().is_empty() => {
            Ok(hold::current(visit.db(), customer, performance).await?.map(|hold| hold.seats).unwrap_or_default())
        }
        _ => Ok(seats),
    }
}

fn small_print(performance: &Performance) -> String {
    let limit = performance.terms.max_seats_per_customer;
    let limit = limit.map(|limit| format!("Up to {} per customer. ", text::count(limit, "seat"))).unwrap_or_default();
    let gaps = if performance.terms.no_single_gaps { "Please leave no single seat on its own. " } else { "" };
    format!("{limit}{gaps}You pay at the door. {}", notices::cancelling(performance))
}
