//! A performance's seat map. The choice travels in the address, so it survives signing in.

use base::{
    Error,
    ids::{PerformanceId, SeatId},
    msg,
};
use leptos::prelude::*;
use site::storefront::{Opening, Snapshot, Turn};
use ticketing::{
    orders,
    orders::{MAX_SEATS_PER_BOOKING, hold},
    programme::{Performance, Sale},
};

use super::{
    chart::{Viewer, chart},
    hold::{HoldBestForm, HoldForm},
    notices, presale, prices,
    turn_back::MOST_SEATS_KEPT,
};
use crate::{
    checkout::waiting::GiveUpTurn,
    components::{
        AreaPicker, BestSeats, Countdown, Heading, LiveSeats, Preview, SeatBar, back, billing,
        seat_map::{Legend, SeatMap},
    },
    request::{Fields, Reply, Visit, language, paths, say, see, t},
};

pub async fn page(paths::SeatMap(id): paths::SeatMap, visit: Visit, fields: Fields) -> Reply {
    let mut wanted = wanted(&visit, &fields, id).await?;
    let public = visit.storefront().snapshots.view(visit.buyer(), id, &wanted).await?;
    let pass = visit.presale(id).await?;
    let opening = pass.as_ref().and_then(Opening::of);
    let is_early = opening.is_some() && matches!(public.performance.sale(), Sale::OpensAt(_));
    let turn = if is_early { Turn::NotNeeded } else { visit.storefront().turn(visit.viewer(), &public).await? };
    let seconds_left = match turn {
        Turn::MustQueue => return see(fields.carry_choice(paths::WaitingRoom(id))),
        Turn::Lasts { seconds } => Some(seconds as i32),
        Turn::NotNeeded => None,
    };

    let snapshot = visit.storefront().opened(public, opening.as_ref()).await?;
    let Snapshot { performance, layout, availability, .. } = &snapshot;
    let me = visit.buyer().map(|actor| actor.id);
    let on_sale = performance.sale() == Sale::Open;
    let booked = match visit.buyer().filter(|_| snapshot.is_personal) {
        Some(customer) => orders::seats_of(visit.db(), customer, id).await?,
        None => Vec::new(),
    };
    let unpaid = match visit.buyer().filter(|_| !booked.is_empty()) {
        Some(customer) => orders::awaiting_payment(visit.db(), customer, id).await?,
        None => None,
    };
    wanted = availability.with_open_places(layout, &wanted, me);
    wanted.retain(|seat| booked.iter().all(|(own, _)| own != seat));
    let party = BestSeats::asked(&fields).ok().flatten().filter(|_| on_sale);
    let best = party.as_ref().map(|party| orders::together(layout, &availability.vacancy(layout, me), party));
    // Whoever comes Back to this address after booking has their seats, and wants no more chosen.
    let best = best.filter(|best| best.is_err() || booked.is_empty());
    if let Some(Ok(seats) | Err(Error::NotTogether { nearest: seats, .. })) = &best {
        wanted.clone_from(seats);
    }
    let (chosen, lost): (Vec<_>, Vec<_>) = (wanted.into_iter())
        .filter(|&seat| on_sale && layout.seat(seat).is_some())
        .partition(|&seat| availability.status(seat).is_open_to(me));
    let fits_a_booking = lost.len() + chosen.len() <= MAX_SEATS_PER_BOOKING;
    let alternatives = if fits_a_booking { availability.alternatives(layout, &lost, &chosen) } else { Vec::new() };
    let chart = chart(&snapshot, fields.section(), Viewer { me, chosen: &chosen, offered: &alternatives }).await;
    let preview = Preview::of_date(&visit, performance).await?;

    // Moving between sections puts the form's `once` in the address, where Back would find it again.
    visit.form(say(performance), fields.clone().with("once", ""), || {
        provide_context(preview);
        let (via, sold_out) = (fields.via(), snapshot.is_sold_out_for(me));
        let bar = on_sale.then(|| {
            SeatBar::new(layout, &chosen, Some(performance))
                .view(view! { <button class="button primary">{t!("checkout-hold")}</button> })
        });
        let best_seats = (on_sale && !sold_out).then(|| {
            let controls = BestSeats::new(&layout.plan, performance.terms.max_seats_per_customer).view(&fields);
            view! { <HoldBestForm performance=id via>{controls}</HoldBestForm> }
        });
        let turn = seconds_left.map(|seconds| {
            view! {
                <Countdown seconds running=|left| t!("turn-lasts", left) over=t!("turn-is-over") />
                <GiveUpTurn performance=id />
            }
        });
        let states = [("chosen", t!("legend-chosen")), ("held", t!("legend-held")), ("taken", t!("legend-taken"))];
        let (legend, stage) = (Legend::new(&layout.plan, Some(performance), &states).view(), snapshot.stage());
        let notice = match (party, best) {
            (Some(party), Some(Err(error))) => Some(notices::of_a_party(id, &party, &error)),
            // The presale says when it opens, and there is no waiting list until the sale does.
            _ if is_early && on_sale && sold_out => Some(presale::sold_out()),
            _ if is_early && !on_sale => None,
            _ => notices::of_the_sale(&snapshot, visit.account.as_ref(), me),
        };
        let areas = on_sale.then(|| AreaPicker::for_customer(&snapshot, me, &chosen).view());
        let map = (!matches!(performance.sale(), Sale::Postponed | Sale::Cancelled)).then(|| {
            view! {
                <HoldForm performance=id via>
                    {legend}
                    <div class="choosing-hall">
                        <SeatMap chart page=paths::SeatMap(id) />
                        {areas}
                    </div>
                    <LiveSeats page=paths::SeatMap(id).into() stage sold=None />
                    {bar}
                </HoldForm>
                <div class="choosing-more">
                    {best_seats}
                    {prices::all_prices(performance, &layout.plan)}
                    {notices::too_few_left(&snapshot, me).filter(|_| !is_early)}
                    <p class="muted small-print">{small_print(performance, visit.storefront().has_provider())}</p>
                </div>
            }
        });
        view! {
            <div class="choosing">
                <div class="choosing-head">
                    <Heading
                        title=say(&performance.title)
                        lead=format!("{} · {}", say(performance.when()), performance.hall.name)
                        back=back(via.on(paths::Show(performance.show_id)), t!("show-all-dates"))
                    />
                    {billing(performance)}
                    {turn}
                    {notices::own_seats(layout, &booked, unpaid, visit.viewer().is_none())}
                    {notice}
                    {presale::on_the_map(&snapshot, pass.as_ref(), via)}
                    {notices::lost_seats(id, layout, &lost, &chosen, &alternatives, via)}
                </div>
                {map.map(IntoAny::into_any)}
            </div>
        }
    })
}

/// The seats in the address, or else those that the customer is holding.
async fn wanted(visit: &Visit, fields: &Fields, performance: PerformanceId) -> base::Result<Vec<SeatId>> {
    let mut seats = fields.seats();
    seats.truncate(MOST_SEATS_KEPT);
    match visit.buyer() {
        Some(customer) if seats.is_empty() && fields.section().trim().is_empty() => {
            Ok(hold::current(visit.db(), customer, performance).await?.map(|hold| hold.seats).unwrap_or_default())
        }
        _ => Ok(seats),
    }
}

fn small_print(performance: &Performance, has_provider: bool) -> String {
    let terms = &performance.terms;
    language::current().sentences([
        terms.max_seats_per_customer.map(|count| msg!("checkout-limit", count)),
        terms.no_single_gaps.then(|| msg!("checkout-leave-no-gap")),
        Some(prices::ways_to_pay(performance, has_provider)),
        Some(notices::cancelling(performance)),
    ])
}
