//! My bookings.

use leptos::prelude::*;
use ticketing::{
    orders,
    orders::{Booking, hold},
    programme::{Performance, Sale},
    waiting_list,
    waiting_list::{Entry, State},
};

use crate::{
    components::{Badge, Empty, Heading, Leaf, Pager, Tone},
    pages::shows::weekday_and_clock,
    request::{Fields, Number, Reply, Search, Visit, paths, say, t},
};

pub async fn page(_: paths::Bookings, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let page = orders::by_date(visit.db(), visit.actor()?, after.unwrap_or(0)).await?;
    let waiting = waiting_list::mine(visit.db(), visit.actor()?).await?;
    let mut holds = hold::running(visit.db(), visit.actor()?).await?;
    let is_an_offer = |id| waiting.iter().any(|(_, entry)| entry.performance == id && entry.state == State::Offered);
    holds.retain(|held| matches!(held.sale(), Sale::Open | Sale::Paused) && !is_an_offer(held.id));
    visit.page(t!("my-bookings"), move || {
        let (spent, coming): (Vec<_>, Vec<_>) =
            page.items.iter().partition(|booking| booking.is_cancelled() || booking.performance.is_over());
        // Holds and offers run out soon, so they stand above everything.
        let (offered, queued): (Vec<_>, Vec<_>) = waiting.iter().partition(|(_, entry)| entry.state == State::Offered);
        let urgent = holds.iter().map(hold_row).chain(offered.into_iter().map(waiting_row));
        let first = urgent.chain(coming.into_iter().map(row)).collect();
        let empty = (page.items.is_empty() && waiting.is_empty() && holds.is_empty()).then(|| {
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
                {section(Some(t!("my-bookings-waiting")), queued.into_iter().map(waiting_row).collect())}
                {section(Some(t!("my-bookings-past")), spent.into_iter().map(row).collect())}
                <Pager next=page.next.map(|skip| skip.to_string()) />
            </div>
        }
    })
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
        0 => (Tone::Bad, t!("my-booking-cancelled")),
        seats if performance.has_started() => (Tone::Info, t!("count-seats", count = seats)),
        seats => (Tone::Good, t!("count-seats", count = seats)),
    };
    let link = Link {
        label: if booking.is_cancelled() { t!("my-booking-details") } else { t!("my-booking-tickets") },
        href: paths::Booking(booking.id).into(),
        about: t!("my-booking-in-a-label", reference = booking.reference),
    };
    dated_row(performance, (tone, text), Some(&booking.reference), link)
}

struct Link {
    label: String,
    href: String,
    /// Tells a screen reader's user one such link from the next.
    about: String,
}

fn dated_row(performance: &Performance, (tone, text): (Tone, String), reference: Option<&str>, link: Link) -> AnyView {
    let facts = format!("{} · {}", weekday_and_clock(performance.starts_at), performance.hall.name);
    let reference = reference.map(|reference| view! { <small>{t!("booking-titled", reference)}</small> });
    view! {
        <li>
            <Leaf time=performance.starts_at />
            <div>
                <strong>{say(&performance.title)}</strong>
                " "
                <Badge tone text />
                <p class="muted">{facts}</p>
                {reference}
            </div>
            <a class="button" href=link.href aria-label=format!("{}: {}", link.label, link.about)>
                {link.label.clone()}
            </a>
        </li>
    }
    .into_any()
}
