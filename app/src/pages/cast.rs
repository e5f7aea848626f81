//! A cast member's private page: their booking link, and who has booked by it.

use leptos::prelude::*;
use site::cast;
use ticketing::{
    cast::{Guest, Guests, MOST_GUESTS},
    programme::Performance,
};

use super::links::share::ShareCard;
use crate::{
    components::{Badge, Empty, Heading, Notice, Tone},
    request::{Fields, Mailed, Reply, Visit, paths, say, t},
};

pub async fn page(_: paths::CastGuests, visit: Visit, fields: Fields) -> Reply {
    visit.limiter().take(cast::RATE, &visit.caller().key()).await?;
    let cast::Page { name, show, link, guests } =
        cast::open(visit.db(), visit.links(), &fields.read::<Mailed>()?.token).await?;
    let (title, addresses) = (t!("cast-guests-of", name), visit.links().generator.addresses.clone());
    visit.page(title.clone(), move || {
        view! {
            <div class="narrow">
                <Heading title lead=say(show) />
                <div class="form">
                    <p>{t!("cast-page-is-private")}</p>
                    {guest_lists(guests)}
                    <h2>{t!("cast-your-link")}</h2>
                    <ShareCard code=link.code addresses />
                </div>
            </div>
        }
    })
}

pub(super) fn guest_lists(Guests { by_date, is_cut }: Guests) -> AnyView {
    if by_date.is_empty() {
        return view! { <Empty title=t!("cast-no-guests")><p>{t!("cast-no-guests-hint")}</p></Empty> }.into_any();
    }
    let all = sum(by_date.iter().flat_map(|(_, guests)| guests));
    view! {
        <p><strong>{t!("cast-in-all", sum = all)}</strong></p>
        {is_cut.then(|| view! { <Notice tone=Tone::Warn>{t!("cast-list-is-cut", most = MOST_GUESTS)}</Notice> })}
        {by_date.into_iter().map(|(performance, guests)| guest_list(&performance, &guests)).collect_view()}
    }
    .into_any()
}

fn guest_list(performance: &Performance, guests: &[Guest]) -> AnyView {
    let rows = guests.iter().map(|guest| {
        let (tone, text) = match guest.due.minor {
            _ if !guest.is_confirmed => (Tone::Warn, t!("cast-guest-unconfirmed")),
            0 => (Tone::Good, t!("cast-guest-paid")),
            _ => (Tone::Info, t!("cast-guest-due", amount = guest.due)),
        };
        view! {
            <li>
                <span>{say(&guest.name)}</span>
                <span>{t!("count-tickets", count = guest.tickets)}</span>
                <Badge tone text />
            </li>
        }
    });
    let (when, lead) = (say(performance.when()), format!("{} · {}", performance.hall.name, sum(guests)));
    view! {
        <section class="card cast-guests">
            <h2>{when}</h2>
            <p class="muted">{lead}</p>
            <ul>{rows.collect_view()}</ul>
        </section>
    }
    .into_any()
}

/// Of the confirmed ones, as in the tally.
fn sum<'a>(guests: impl IntoIterator<Item = &'a Guest>) -> String {
    let counts = Vec::from_iter(guests.into_iter().filter(|guest| guest.is_confirmed).map(|guest| guest.tickets));
    let tickets: i64 = counts.iter().sum();
    format!("{} · {}", t!("count-bookings", count = counts.len()), t!("count-tickets", count = tickets))
}
