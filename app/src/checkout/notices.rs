//! What a customer is told on the way: what stands between them and their seats, and on what terms they book.

use accounts::Account;
use base::{
    Error,
    error::Refusal,
    ids::{PerformanceId, SeatId},
    text,
};
use leptos::prelude::*;
use site::storefront::Snapshot;
use ticketing::{
    halls::{Layout, Mark, Party},
    orders::hold::HOLD_TIME,
    programme::{Performance, Sale},
};

use crate::{
    components::{Action, Notice, Tone},
    request::{Via, WithParam, paths},
};

/// `refused` is the code of the refusal that sent the customer back here, if one did.
pub fn of_the_sale(snapshot: &Snapshot, account: Option<&Account>, refused: &str) -> Option<AnyView> {
    let (Snapshot { performance, layout, .. }, me) = (snapshot, account.map(|account| account.id));
    let (tone, message) = if let Some(obstacle) = performance.sale().obstacle() {
        let tone = if performance.sale() == Sale::Cancelled { Tone::Bad } else { Tone::Info };
        (tone, format!("{obstacle} {}", performance.cancellation_reason))
    } else if snapshot.is_sold_out_for(me) {
        // No count, which the live map would soon contradict.
        let has_places = layout.seats().any(|(_, seat)| seat.mark == Some(Mark::Wheelchair));
        let but = if has_places { " Any free wheelchair place can be chosen on the map." } else { "" };
        let words = format!("Sold out. Seats come back when a hold runs out or someone cancels.{but}");
        let notice = with_the_list(words, paths::WaitingList(performance.id).into());
        return Some(view! { <div class="sold-out">{notice}</div> }.into_any());
    } else if performance.terms.needs_confirmed_email && account.is_some_and(|account| !account.confirmed) {
        let notice = view! {
            <Notice tone=Tone::Warn>
                <p>"This performance needs a confirmed address. Open the link that we mailed you, then come back."</p>
                <Action to=paths::ResendConfirmation label="Send the link again" />
            </Notice>
        };
        return Some(notice.into_any());
    } else if refused == Refusal::LimitExceeded.code() {
        let limit = text::count(performance.terms.max_seats_per_customer?, "seat");
        (
            Tone::Warn,
            format!("One customer can have {limit} for this performance, over all their bookings. Choose fewer."),
        )
    } else if refused == Refusal::SeatStranded.code() {
        (Tone::Warn, "That choice would leave a single seat on its own. Move along by one, or take it too.".to_owned())
    } else if refused == Refusal::HoldExhausted.code() {
        (
            Tone::Warn,
            format!(
                "You have been holding seats for a long time. To give others a turn, try again in {}.",
                text::count(HOLD_TIME.num_minutes(), "minute")
            ),
        )
    } else {
        return None;
    };
    Some(view! { <Notice tone>{message}</Notice> }.into_any())
}

/// Why the best seats together could not be had.
pub fn of_a_party(performance: PerformanceId, party: &Party, error: &Error) -> AnyView {
    match error {
        Error::Refused(Refusal::SoldOut, words) if party.category.is_none() => {
            let wheelchair = if party.wheelchair { "yes" } else { "" };
            with_the_list(
                words.clone(),
                paths::WaitingList(performance).with_param("count", party.size).with_param("wheelchair", wheelchair),
            )
        }
        error => {
            let words = match error {
                // The map and its bar name the seats.
                Error::NotTogether { .. } => format!(
                    "We cannot find {} side by side{}. The nearest to that are chosen on the map, if you want them.",
                    text::count(party.size, "seat"),
                    party.category.as_ref().map(|category| format!(" in {category}")).unwrap_or_default(),
                ),
                error => error.to_string(),
            };
            view! {
                <Notice tone=Tone::Warn>
                    <p>{words}</p>
                </Notice>
            }
            .into_any()
        }
    }
}

fn with_the_list(words: String, href: String) -> AnyView {
    view! {
        <Notice>
            <p>{words}</p>
            <a class="button primary" href=href>
                "Join the waiting list"
            </a>
        </Notice>
    }
    .into_any()
}

pub fn lost_seats(
    performance: PerformanceId,
    layout: &Layout,
    lost: &[SeatId],
    kept: &[SeatId],
    alternatives: &[SeatId],
    via: Via,
) -> Option<AnyView> {
    if lost.is_empty() {
        return None;
    }
    let places = |seats: &[SeatId]| text::some_of(seats.iter().filter_map(|&id| Some(&layout.seat(id)?.place)));
    let news = format!(
        "Someone else was quicker: {} {} just gone.",
        places(lost),
        if lost.len() == 1 { "has" } else { "have" }
    );
    let rest = (!kept.is_empty()).then_some(" Your other seats are still chosen.");
    let offer = (!alternatives.is_empty()).then(|| {
        let href = via.on(paths::with_seats(paths::SeatMap(performance), &[kept, alternatives].concat()));
        view! {
            <a class="button" href=href>
                {format!("Take {} instead", places(alternatives))}
            </a>
        }
    });
    Some(
        view! {
            <Notice tone=Tone::Warn>
                <p>
                    <strong>{news}</strong>
                    {rest}
                </p>
                {offer}
            </Notice>
        }
        .into_any(),
    )
}

/// What a booking that is made now can expect.
pub fn cancelling(performance: &Performance) -> String {
    match performance.cancel_deadline() {
        deadline if deadline.utc() <= performance.as_of => "A booking made now cannot be cancelled.".to_owned(),
        deadline => format!("You can cancel until {deadline}."),
    }
}
