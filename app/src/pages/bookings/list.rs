//! My bookings.

use domain::{
    booking::{self, Booking},
    text,
};
use leptos::prelude::*;

use crate::{
    components::{Badge, Empty, Heading, Leaf, Pager, Tone},
    web::{Fields, Reply, Visit},
};

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    let page = booking::list(visit.db(), visit.actor()?, fields.id("after")?).await?;
    visit.page("My bookings", move || {
        let content = if page.items.is_empty() {
            view! {
                <Empty title="No bookings yet">
                    <a class="button primary" href="/">
                        "See what’s on"
                    </a>
                </Empty>
            }
            .into_any()
        } else {
            view! { <ul class="dates">{page.items.iter().map(row).collect_view()}</ul> }.into_any()
        };
        view! {
            <div class="medium">
                <Heading title="My bookings" />
                {content}
                <Pager next=page.next.map(|id| id.to_string()) />
            </div>
        }
    })
}

fn row(booking: &Booking) -> AnyView {
    let performance = &booking.performance;
    let (tone, text) = match booking.live_tickets().count() {
        0 => (Tone::Bad, "Cancelled".to_owned()),
        seats if performance.has_started() => (Tone::Info, text::count(seats, "seat")),
        seats => (Tone::Good, text::count(seats, "seat")),
    };
    view! {
        <li>
            <Leaf time=performance.starts_at />
            <div>
                <strong>{performance.title.clone()}</strong>
                " "
                <Badge tone text />
                <p class="muted">
                    {format!(
                        "{} · {} · {}",
                        performance.starts_at.format("%A, %H:%M"),
                        performance.hall.name,
                        booking.reference,
                    )}
                </p>
            </div>
            <a
                class="button"
                href=format!("/bookings/{}", booking.id)
                aria-label=format!("Tickets: booking {}", booking.reference)
            >
                "Tickets"
            </a>
        </li>
    }
    .into_any()
}
