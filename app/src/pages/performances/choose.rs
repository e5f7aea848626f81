//! A performance's seat map. The choice travels in the address, so it survives signing in.

use domain::{
    booking::{MAX_SEATS_PER_BOOKING, hold},
    ids::{PerformanceId, SeatId},
    inventory::{Availability, Layout, Performance, Sale, SeatStatus, performance},
    text,
};
use leptos::{prelude::*, server_fn::ServerFn};

use super::setbacks;
use crate::{
    actions::HoldSeats,
    components::{
        Heading, Hidden, SeatBar,
        seat_map::{Control, Drawing, Legend, Look, SeatMap},
    },
    web::{Fields, Path, Reply, Via, Visit},
};

const STATES: &[(&str, &str)] = &[("chosen", "Chosen"), ("held", "Held"), ("taken", "Taken")];

/// The map, with `seats` chosen.
pub fn path(performance: PerformanceId, seats: &[SeatId], via: Via) -> String {
    let seats: Vec<_> = seats.iter().map(SeatId::to_string).collect();
    via.on(format!("/performances/{performance}?seats={}", seats.join(".")))
}

pub async fn page(visit: Visit, Path(id): Path<PerformanceId>, fields: Fields) -> Reply {
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let layout = Layout::of(visit.db(), &performance.hall).await?;
    let availability = Availability::of(visit.db(), &performance).await?;
    let me = visit.viewer().map(|actor| actor.id);
    let is_open = |seat: SeatId| availability.status(seat).is_open_to(me);

    let on_sale = performance.sale() == Sale::Open;
    let (chosen, lost): (Vec<_>, Vec<_>) = (wanted(&visit, &fields, id).await?.into_iter())
        .filter(|&seat| on_sale && layout.seat(seat).is_some())
        .partition(|&seat| is_open(seat));
    let stand_ins = availability.stand_ins(&layout, &lost, &chosen);
    let sold_out = !layout.ids().iter().any(|&seat| is_open(seat));

    let chart = Drawing::of(&layout).await.chart(fields.get("section"), |position| {
        let (id, seat) = (layout.ids()[position], &layout.plan.seats()[position]);
        let price = performance.price(&seat.category);
        let (state, word) = match availability.status(id) {
            _ if stand_ins.contains(&id) => ("offered", "free, suggested"),
            _ if is_open(id) => ("", "free"),
            SeatStatus::Held { .. } => ("held", "held"),
            _ => ("taken", "taken"),
        };
        let control = match on_sale && is_open(id) {
            true => Control::Checkbox { id, price: price.minor, checked: chosen.contains(&id) },
            false => Control::Disabled,
        };
        Look { state, words: format!("{}, {word}", price.spoken()), control }
    });

    visit.page(&performance, || {
        let bar = (on_sale && !sold_out).then(|| {
            SeatBar::new(&layout, &chosen, Some(&performance))
                .view(view! { <button class="button primary">"Hold these seats"</button> })
        });
        let legend = Legend::new(&layout.plan, Some(&performance), STATES).view();
        view! {
            <Heading
                title=performance.title.clone()
                lead=format!("{} · {}", performance.starts_at, performance.hall.name)
                back=(fields.via().on(format!("/shows/{}", performance.show_id)), "All dates".to_owned())
            />
            {setbacks::of_the_sale(&performance, visit.account.as_ref(), sold_out, fields.get("refused"))}
            {setbacks::lost_seats(id, &layout, &lost, &chosen, &stand_ins, fields.via())}
            <form method="post" action=HoldSeats::url() autocomplete="off">
                <Hidden name="performance" value=id.to_string() />
                <Hidden name="via" value=fields.via().text() />
                {legend}
                <SeatMap chart page=format!("/performances/{id}") />
                {bar}
            </form>
            <p class="muted small-print">{small_print(&performance)}</p>
        }
    })
}

/// The seats in the address, or else those that the customer is holding.
async fn wanted(visit: &Visit, fields: &Fields, performance: PerformanceId) -> domain::Result<Vec<SeatId>> {
    let mut seats = fields.seats();
    seats.truncate(MAX_SEATS_PER_BOOKING);
    match visit.viewer() {
        Some(customer) if seats.is_empty() && !fields.has("section") => {
            Ok(hold::current(visit.db(), customer, performance).await?.map(|hold| hold.seats).unwrap_or_default())
        }
        _ => Ok(seats),
    }
}

fn small_print(performance: &Performance) -> String {
    let limit = performance.terms.max_seats_per_customer;
    let limit = limit.map(|limit| format!("Up to {} per customer. ", text::count(limit, "seat"))).unwrap_or_default();
    format!("{limit}You pay at the door, and can cancel until {}.", performance.cancel_deadline())
}
