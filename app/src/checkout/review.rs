//! The held seats, their types, the way to pay and the total, before confirming.

use base::{Error, error::Refusal, ids::SeatId, messages::some_of, msg, seller};
use leptos::prelude::*;
use ticketing::{
    halls::Layout,
    orders,
    orders::{Agreement, Quote, hold},
    pricing::Method,
    programme::{Performance, Sale, performance},
};

use super::{
    ConfirmForm, asking, asking::Answers, confirm::Words, guest, guest::GuestFields, hold::ReleaseButton,
    order_form::OrderForm, picks::Picks,
};
use crate::{
    checkout::waiting::{DeclineButton, Offer},
    components::{Countdown, Empty, Heading, Hidden, Notice, Tone, back, billing},
    request::{Fields, Reply, Visit, paths, say, see, t},
};

pub async fn page(paths::Review(id): paths::Review, visit: Visit, fields: Fields) -> Reply {
    let (customer, answers) = (visit.require_buyer()?, Answers::of(&fields));
    if let Some(page) = answers.out_of_the_address(&visit).await {
        return see(page);
    }
    let performance = performance::get(visit.db(), Some(customer), id).await?;
    let (via, layout) = (fields.via(), performance.layout(visit.db()).await?);
    let map = via.on(paths::SeatMap(id));
    let (hold, lost) = (hold::current(visit.db(), customer, id).await?, hold::lost(visit.db(), customer, id).await?);
    let as_chosen = Vec::from_iter(hold.iter().flat_map(|hold| &hold.seats).chain(&lost).copied());
    let nearest = via.on(paths::with_seats(paths::SeatMap(id), &as_chosen));
    // Back from the payment page leads here.
    if as_chosen.is_empty()
        && let Some(booking) = orders::awaiting_payment(visit.db(), customer, id).await?
    {
        return see(paths::Booking(booking));
    }
    let lost = || lost_seats(&layout, &lost, nearest);
    let Some(hold) = hold else { return without_a_hold(&visit, &performance, lost, map) };

    let mut picks = Picks::read(&fields, &hold.seats);
    picks.types.retain(|&seat, name| {
        let known = performance.public_types().find(|each| each.name == *name).zip(layout.seat(seat));
        known.is_some_and(|(kind, seat)| performance.price_as(Some(kind), &seat.category).is_some())
    });
    let (choices, held) = (picks.choices(), layout.seats().filter(|(id, _)| hold.seats.contains(id)));
    let Ok(undiscounted) = Quote::of(&performance, held, &choices) else {
        return see(via.on(paths::with_seats(paths::SeatMap(id), &hold.seats)));
    };
    let (quote, shortage) = match visit.storefront().quote(customer, &performance, &hold.seats, &choices).await {
        Ok(quote) => (quote, None),
        Err(Error::Refused(Refusal::TypeSoldOut, words)) => (undiscounted, Some(say(words))),
        Err(error) if picks.refuse_code(&error) => {
            return see(answers.carried_to(&visit, picks.address(id, via)).await);
        }
        Err(error) => return Err(error.into()),
    };
    let cast_member = ticketing::cast::who_will_see(visit.db(), via.0, performance.show_id).await?;
    let has_provider = visit.storefront().has_provider();
    let mut ways =
        if quote.total().minor == 0 { Vec::new() } else { performance.ways_to_pay(quote.total(), has_provider) };
    let is_refused_cards = visit.storefront().refuses_cards_to(customer.id);
    if is_refused_cards && ways.len() > 1 {
        ways.retain(|&way| way != Method::Card);
    }
    picks.method = picks.method.filter(|method| ways.contains(method)).or(ways.first().copied());

    let offer = Offer::find(&visit, id, &layout, &hold.seats).await?;
    let offered = quote.agreement(&performance);
    let agreed = serde_json::to_string(&offered).map_err(Error::internal)?;
    let form = OrderForm {
        performance: &performance,
        quote: &quote,
        picks: &picks,
        ways: &ways,
        has_provider,
        is_refused_cards,
        takes_codes: !performance.is_free && performance.takes_codes(visit.db()).await?,
        has_seller: seller::load(visit.db()).await?.is_some(),
        asks_for_consent: asking::asks_for_consent(&visit, customer).await?,
        guest: customer.is_guest().then(|| GuestFields {
            asks_for_reading: visit.site.asks_for_reading(),
            sign_in: paths::with_next(paths::SignIn, &picks.address(id, via)),
        }),
        delivery: match visit.account.as_ref().and_then(|account| account.email.as_ref()) {
            None if customer.is_guest() => guest::delivery(&performance, picks.method),
            Some(email) => msg!("review-tickets-go-to", email = email.as_str()),
            None => msg!("review-tickets-go-to-account"),
        },
    };

    visit.page(t!("review-title"), || {
        provide_context(answers.fault_added_to(answers.added_to(picks.fields())));
        let changes = changes(&performance, &seen(&fields).broken_by(&offered), &offered);
        let clock = if performance.sale() == Sale::Paused && hold.expires_at > performance.as_of {
            view! { <Notice>{t!("review-sale-paused")}</Notice> }.into_any()
        } else {
            let seconds = (hold.expires_at - performance.as_of).num_seconds().max(0) as i32;
            view! { <Countdown seconds running=|left| t!("hold-lasts", left) over=t!("hold-is-over") /> }.into_any()
        };
        let give_up = match offer {
            Some(_) => view! { <DeclineButton performance=id /> }.into_any(),
            None => view! { <ReleaseButton performance=id via /> }.into_any(),
        };
        let seats = hold.seats.iter().map(|seat| view! { <Hidden name="seat[]" value=seat.to_string() /> });
        let order = view! {
            <div class="order">
                <Hidden name="performance" value=id.to_string() />
                <Hidden name="key" value=hold.key.as_str() />
                <Hidden name="via" value=via.text() />
                {seats.collect_view()}
                <div id="order-heading" data-follows="">
                    <Hidden name="agreed" value=agreed />
                    <Hidden name="shown" value=picks.address(id, via) />
                    <h2>{say(&performance.title)}</h2>
                    <p class="muted">{format!("{} · {}", say(performance.when()), performance.hall.name)}</p>
                    {billing(&performance)}
                    {cast_member.map(|name| view! { <p class="hint">{t!("cast-will-see", name)}</p> })}
                    {shortage.map(|words| view! { <Notice tone=Tone::Bad>{words}</Notice> })}
                </div>
                {form.view()}
            </div>
        }
        .into_any();
        let words = Words::for_the_reader(form.button());
        view! {
            <div class="narrow">
                <Heading title=t!("review-title") back=back(map, t!("review-change-seats")) />
                {lost()}
                <div id="order-changes" data-follows="">{changes}</div>
                {offer.and_then(Offer::notice)}
                {clock}
                <div class="card form">
                    <ConfirmForm words>{order}</ConfirmForm>
                </div>
                {give_up}
            </div>
        }
    })
}

/// What the customer was shown before. Their own picks may change the total, so after those it is no news.
fn seen(fields: &Fields) -> Agreement {
    let read = |name| serde_json::from_str::<Agreement>(fields.get(name)).ok();
    read("seen").or_else(|| read("agreed").map(|agreed| Agreement { total: None, ..agreed })).unwrap_or_default()
}

fn without_a_hold(
    visit: &Visit,
    performance: &Performance,
    lost: impl FnOnce() -> Option<AnyView>,
    map: String,
) -> Reply {
    visit.page(t!("review-no-hold-title"), move || {
        view! {
            <div class="narrow">
                <Heading title=say(&performance.title) lead=say(performance.when()) />
                {lost()}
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
        gone.refunds
            .and(now.refunds)
            .map(|terms| t!("review-refunds-changed", terms = terms.label(performance.currency))),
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
