//! My bookings.

use leptos::prelude::*;
use ticketing::{
    lottery::results,
    orders,
    orders::{Booking, Status, hold},
    programme::{self, Performance, Sale},
    waiting_list,
    waiting_list::{Entry, State},
};

use crate::{
    components::{Action, Badge, Empty, Heading, Leaf, Pager, Tone},
    pages::{lottery::entry_row, shows::weekday_and_clock},
    request::{Fields, Number, Reply, Search, Visit, paths, say, t},
};

pub async fn page(_: paths::Bookings, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let (buyer, skip) = (visit.require_buyer()?, after.unwrap_or(0));
    let page = match visit.keys.as_ref().filter(|_| buyer.is_guest()) {
        Some(keys) => keys.bookings(visit.db(), skip).await?,
        None => orders::by_date(visit.db(), buyer, skip).await?,
    };
    let waiting = waiting_list::mine(visit.db(), buyer).await?;
    let entries = results::mine(visit.db(), buyer).await?;
    let mut holds = hold::running(visit.db(), buyer).await?;
    let is_an_offer = |id| waiting.iter().any(|(_, entry)| entry.performance == id && entry.state == State::Offered);
    holds.retain(|held| matches!(held.sale(), Sale::Open | Sale::OpensAt(_) | Sale::Paused) && !is_an_offer(held.id));
    visit.page(t!("my-bookings"), move || {
        let (spent, coming): (Vec<_>, Vec<_>) =
            page.items.iter().partition(|booking| booking.has_ended() || booking.performance.is_over());
        // Holds and offers run out soon, so they stand above everything.
        let (offered, queued): (Vec<_>, Vec<_>) = waiting.iter().partition(|(_, entry)| entry.state == State::Offered);
        let urgent = holds.iter().map(hold_row).chain(offered.into_iter().map(waiting_row));
        let (unpaid, coming): (Vec<_>, Vec<_>) =
            coming.into_iter().partition(|booking| booking.status == Status::AwaitingPayment);
        let first = urgent.chain(unpaid.into_iter().chain(coming).map(row)).collect();
        let empty =
            (page.items.is_empty() && waiting.is_empty() && holds.is_empty() && entries.is_empty()).then(|| {
                view! {
                    <Empty title=t!("my-bookings-none")>
                        <a class="button primary" href=paths::WhatsOn>
                            {t!("see-whats-on")}
                        </a>
                    </Empty>
                }
            });
        view! {
            <div class="medium">
                <Heading title=t!("my-bookings") />
                {empty}
                {section(None, first)}
                {section(Some(t!("my-bookings-lotteries")), entries.iter().map(entry_row).collect())}
                {section(Some(t!("my-bookings-waiting")), queued.into_iter().map(waiting_row).collect())}
                {section(Some(t!("my-bookings-past")), spent.into_iter().map(row).collect())}
                <Pager next=page.next.map(|skip| skip.to_string()) />
                {buyer.is_guest().then(without_an_account)}
            </div>
        }
    })
}

fn without_an_account() -> AnyView {
    view! {
        <section class="booking-money card form">
            <p>{t!("my-bookings-of-this-browser")}</p>
            <div class="actions">
                <a class="button" href=paths::SignUp>{t!("create-an-account")}</a>
                <Action to=paths::SignOut label=t!("my-bookings-forget") />
            </div>
        </section>
    }
    .into_any()
}

fn section(title: Option<String>, rows: Vec<AnyView>) -> impl IntoView {
    (!rows.is_empty()).then(|| {
        view! {
            {title.map(|title| view! { <h2>{title}</h2> })}
            <ul class="dates">{rows}</ul>
        }
    })
}

fn hold_row(performance: &Performance) -> AnyView {
    let link = Link { label: t!("list-review"), href: paths::Review(performance.id).into(), about: say(performance) };
    dated_row(performance, (Tone::Warn, t!("my-bookings-held")), None, link)
}

fn waiting_row((performance, entry): &(Performance, Entry)) -> AnyView {
    let (tone, text) = match entry.state {
        State::Offered => (Tone::Warn, t!("my-bookings-offered")),
        _ => (Tone::Info, t!("my-bookings-place-on-list", place = entry.ahead + 1)),
    };
    let link =
        Link { label: t!("list-title"), href: paths::WaitingList(performance.id).into(), about: say(performance) };
    dated_row(performance, (tone, text), None, link)
}

fn row(booking: &Booking) -> AnyView {
    let performance = &booking.performance;
    let (tone, text) = match booking.live_tickets().count() {
        _ if booking.status == Status::AwaitingPayment => (Tone::Warn, say(booking.shown_status())),
        _ if booking.status == Status::Expired => (Tone::Bad, say(booking.shown_status())),
        0 => (Tone::Bad, t!("my-booking-cancelled")),
        _ if performance.status == programme::Status::Postponed => (Tone::Warn, t!("standing-postponed")),
        seats if performance.has_started() => (Tone::Info, t!("count-seats", count = seats)),
        seats => (Tone::Good, t!("count-seats", count = seats)),
    };
    let link = Link {
        label: match booking.status {
            Status::AwaitingPayment if booking.is_won => t!("lottery-see-seats"),
            _ if booking.awaits_code() => t!("booking-code-title"),
            Status::AwaitingPayment => t!("my-bookings-pay"),
            Status::Confirmed => t!("my-booking-tickets"),
            Status::Cancelled | Status::Expired => t!("my-booking-details"),
        },
        href: paths::Booking(booking.id).into(),
        about: t!("my-booking-in-a-label", reference = booking.reference),
    };
    dated_row(performance, (tone, text), Some(booking), link)
}

/// Nothing for a booking that is simply to be paid at the door.
fn money_note(booking: &Booking) -> Option<String> {
    let (due, paid) = (booking.due(), booking.paid());
    match booking.lapses_at() {
        Some(_) if booking.is_won => booking.winners_task().map(say),
        Some(until) if booking.awaits_code() => Some(t!("my-bookings-code-by", until)),
        Some(until) => Some(t!("my-bookings-pay-by", due, until)),
        None if due.minor < 0 => Some(t!("my-bookings-owed", owed = due.negated())),
        None if paid.minor == 0 || booking.has_ended() => None,
        None if due.minor > 0 => Some(t!("my-bookings-due", due)),
        None => Some(t!("my-bookings-paid", paid)),
    }
}

struct Link {
    label: String,
    href: String,
    /// Tells a screen reader's user one such link from the next.
    about: String,
}

fn dated_row(
    performance: &Performance,
    (tone, text): (Tone, String),
    booking: Option<&Booking>,
    link: Link,
) -> AnyView {
    let when = match performance.status {
        programme::Status::Postponed => say(performance.when()),
        _ => weekday_and_clock(performance.starts_at),
    };
    let facts = [when, performance.hall.name.clone()].into_iter().chain(performance.particulars().into_iter().map(say));
    let facts = Vec::from_iter(facts).join(" · ");
    let money = booking.and_then(money_note).map(|words| view! { <p>{words}</p> });
    let reference = booking.map(|it| view! { <small>{t!("booking-titled", reference = it.reference)}</small> });
    view! {
        <li>
            <Leaf time=performance.starts_at />
            <div>
                <strong>{say(&performance.title)}</strong>
                " "
                <Badge tone text />
                <p class="muted">{facts}</p>
                {money}
                {reference}
            </div>
            <a class="button" href=link.href aria-label=format!("{}: {}", link.label, link.about)>
                {link.label.clone()}
            </a>
        </li>
    }
    .into_any()
}
