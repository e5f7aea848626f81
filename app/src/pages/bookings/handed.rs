//! The friend's page: one ticket as it stands now, and nothing else of its booking.

use leptos::prelude::*;
use ticketing::{
    handing_on::friend::{self, Handed},
    programme::Status,
};

use crate::{
    components::{Heading, Notice, PrintButton, TicketCard, Tone},
    request::{Fields, Mailed, Reply, Visit, paths, say, t},
};

pub async fn page(_: paths::HandedTicket, visit: Visit, fields: Fields) -> Reply {
    let Mailed { token } = fields.read()?;
    let Handed { booking, ticket } = friend::open(visit.db(), &token).await?;
    visit.page(t!("handed-title"), move || {
        let (performance, buyer) = (&booking.performance, booking.shown_name());
        let admits = ticket.as_ref().is_some_and(|ticket| ticket.cancelled_at.is_none());
        let news = match performance.status {
            _ if ticket.is_none() => Some(t!("handed-taken-back", buyer)),
            Status::Cancelled => Some(t!("sale-is-cancelled")),
            _ if !admits => Some(t!("handed-cancelled", buyer)),
            Status::Postponed => Some(t!("handed-postponed")),
            _ => None,
        };
        let card = ticket.as_ref().map(|ticket| view! { <TicketCard booking=&booking ticket for_friend=true /> });
        let print = admits.then(|| view! { <PrintButton /> });
        view! {
            <Heading title=t!("handed-title") lead=say(performance)>{print}</Heading>
            {news.map(|news| view! { <Notice tone=Tone::Warn>{news}</Notice> })}
            <div class="tickets">{card}</div>
            {admits.then(|| view! { <p class="muted small-print">{t!("handed-look-again")}</p> })}
        }
    })
}
