//! The held seats and their total, before confirming.

use base::{Error, ids::SeatId, messages::some_of, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    halls::Layout,
    orders::{Agreement, Quote, hold},
    programme::{Performance, Sale, performance},
};

use super::{
    ConfirmForm,
    confirm::{ConfirmBooking, Words},
    hold::ReleaseButton,
    notices,
};
use crate::{
    components::{Countdown, Empty, Heading, Notice, SeatList, Tone, back},
    pages::waiting::{DeclineButton, Offer},
    request::{Fields, Reply, Visit, language, paths, say, see, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct SentBack {
    seen: String,
}

pub async fn page(paths::Review(id): paths::Review, visit: Visit, fields: Fields) -> Reply {
    let customer = visit.actor()?;
    let performance = performance::get(visit.db(), Some(customer), id).await?;
    let (via, layout) = (fields.via(), performance.layout(visit.db()).await?);
    let map = via.on(paths::SeatMap(id));
    let (hold, lost) = (hold::current(visit.db(), customer, id).await?, hold::lost(visit.db(), customer, id).await?);
    let as_chosen = Vec::from_iter(hold.iter().flat_map(|hold| &hold.seats).chain(&lost).copied());
    let nearest = via.on(paths::with_seats(paths::SeatMap(id), &as_chosen));
    let Some(hold) = hold else {
        return visit.page(t!("review-no-hold-title"), move || {
            view! {
                <div class="narrow">
                    <Heading title=say(&performance.title) lead=say(performance.starts_at) />
                    {lost_seats(&layout, &lost, nearest)}
                    <Empty title=t!("review-no-hold")>
                        <p>{t!("review-just-confirmed")}</p>
                        <p>
                            <a href=paths::Bookings>{t!("my-bookings")}</a>
                        </p>
                        <a class="button primary" href=map>
                            {t!("show-choose-seats")}
                        </a>
                    </Empty>
                </div>
            }
        });
    };

    let Ok(quote) = Quote::of(&performance, layout.seats().filter(|(id, _)| hold.seats.contains(id))) else {
        return see(via.on(paths::with_seats(paths::SeatMap(id), &hold.seats)));
    };
    let offer = Offer::find(&visit, id, &layout, &hold.seats).await?;
    let offered = quote.agreement(&performance);
    let seen: Agreement = serde_json::from_str(&fields.read::<SentBack>()?.seen).unwrap_or_default();
    let changes = changes(&performance, &seen.broken_by(&offered), &offered);
    let order = ConfirmBooking {
        performance: id.to_string(),
        key: hold.key.as_str().to_owned(),
        seat: hold.seats.iter().map(|seat| seat.0).collect(),
        agreed: Some(serde_json::to_string(&offered).map_err(Error::internal)?),
        via: via.0.map(|channel| channel.to_string()),
    };
    let seats: Vec<_> = (quote.lines.into_iter())
        .map(|line| {
            let about =
                line.mark.map_or(line.category.clone(), |mark| format!("{} · {}", line.category, say(mark.label())));
            (say(&line.place), about, line.price)
        })
        .collect();
    let clock = if performance.sale() == Sale::Paused && hold.expires_at > performance.as_of {
        view! { <Notice>{t!("review-sale-paused")}</Notice> }.into_any()
    } else {
        let seconds = (hold.expires_at - performance.as_of).num_seconds().max(0) as i32;
        view! { <Countdown seconds running=|left| t!("hold-lasts", left) over=t!("hold-is-over") /> }.into_any()
    };
    let delivery = match visit.account.as_ref().and_then(|account| account.email.as_ref()) {
        Some(email) => msg!("review-tickets-go-to", email = email.as_str()),
        None => msg!("review-tickets-go-to-account"),
    };
    let terms = language::current().sentences([delivery, notices::cancelling(&performance)]);

    visit.page(t!("review-title"), move || {
        let give_up = match offer {
            Some(_) => view! { <DeclineButton performance=id /> }.into_any(),
            None => view! { <ReleaseButton performance=id via /> }.into_any(),
        };
        view! {
            <div class="narrow">
                <Heading title=t!("review-title") back=back(map, t!("review-change-seats")) />
                {lost_seats(&layout, &lost, nearest)}
                {changes}
                {offer.and_then(Offer::notice)}
                {clock}
                <div class="card form">
                    <div>
                        <h2>{say(&performance.title)}</h2>
                        <p class="muted">{format!("{} · {}", say(performance.starts_at), performance.hall.name)}</p>
                    </div>
                    <SeatList seats total_label=t!("review-total") />
                    <p class="muted">{terms}</p>
                    <ConfirmForm order words=Words::for_the_reader() />
                </div>
                {give_up}
            </div>
        }
    })
}

fn lost_seats(layout: &Layout, lost: &[SeatId], nearest: String) -> Option<AnyView> {
    (!lost.is_empty()).then(|| {
        let places = some_of(lost.iter().filter_map(|&id| Some(&layout.seat(id)?.place)));
        let words = t!("review-seats-lost", places);
        view! {
            <Notice tone=Tone::Warn>
                <p>
                    <strong>{words}</strong>
                </p>
                <a class="button" href=nearest>
                    {t!("live-find-nearest")}
                </a>
            </Notice>
        }
        .into_any()
    })
}

/// `gone` is what the customer had agreed to and cannot have.
fn changes(performance: &Performance, gone: &Agreement, now: &Agreement) -> Option<AnyView> {
    let (time, amount) = (|time| performance.hall.time_zone.at(time), |minor| performance.currency.amount(minor));
    let lines = [
        (gone.total.filter(|total| *total >= 0).zip(now.total))
            .map(|(was, is)| t!("review-total-changed", total = amount(is), was = amount(was))),
        gone.starts_at.map(|was| t!("review-start-changed", time = performance.starts_at, was = time(was))),
        gone.cancel_until
            .map(|was| t!("review-deadline-changed", time = performance.cancel_deadline(), was = time(was))),
        gone.marks.as_ref().map(|_| t!("review-mark-changed")),
    ];
    let lines: Vec<_> = lines.into_iter().flatten().map(|line| view! { <li>{line}</li> }).collect();
    (!lines.is_empty()).then(|| {
        view! {
            <Notice tone=Tone::Warn>
                <p>
                    <strong>{t!("review-nothing-booked")}</strong>
                    " "
                    {t!("review-terms-changed")}
                </p>
                <ul>{lines}</ul>
            </Notice>
        }
        .into_any()
    })
}
