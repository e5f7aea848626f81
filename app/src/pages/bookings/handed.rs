//! The friend's page: one ticket as it stands now, and nothing else of its booking.

use axum::{
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse},
};
use base::{Error, secret};
use leptos::prelude::*;
use ticketing::{
    handing_on::friend::{self, Handed, Link},
    orders::{Booking, Ticket},
    programme::Status,
};
use tower_sessions::cookie::{Cookie, SameSite, time::Duration};

use crate::{
    components::{Form, Heading, Hidden, Notice, PrintButton, TicketCard, Tone},
    request::{Fields, Flash, Mailed, Reply, Visit, WithParam, cookie, paths, say, see, t},
};

pub async fn page(_: paths::HandedTicket, visit: Visit, headers: HeaderMap, fields: Fields) -> Reply {
    let Mailed { token } = fields.read()?;
    let Handed { booking, ticket, link } = friend::open(visit.db(), &token).await?;
    if let Some(own) = cookie(&headers, &cookie_name(&token)).filter(|_| link == Link::SpentOffer) {
        return see(address(&own));
    }
    visit.page(t!("handed-title"), move || {
        let (performance, buyer) = (&booking.performance, booking.shown_name());
        let admits = ticket.as_ref().is_some_and(|ticket| ticket.cancelled_at.is_none());
        let news = match performance.status {
            _ if ticket.is_none() => Some(t!("handed-taken-back", buyer)),
            Status::Cancelled => Some(t!("sale-is-cancelled")),
            _ if !admits => Some(t!("handed-cancelled", buyer)),
            _ if link == Link::SpentOffer => Some(t!("handed-accepted-elsewhere", buyer)),
            Status::Postponed => Some(t!("handed-postponed")),
            _ => None,
        };
        let card = ticket.as_ref().and_then(|ticket| match link {
            Link::Own => Some(view! { <TicketCard booking=&booking ticket for_friend=true /> }.into_any()),
            Link::Offer if admits => Some(offer(&booking, ticket, token)),
            Link::Offer | Link::SpentOffer => None,
        });
        let shows_code = admits && link == Link::Own;
        let print = shows_code.then(|| view! { <PrintButton /> });
        view! {
            <Heading title=t!("handed-title") lead=say(performance)>{print}</Heading>
            {news.map(|news| view! { <Notice tone=Tone::Warn>{news}</Notice> })}
            <div class="tickets">{card}</div>
            {shows_code.then(|| view! { <p class="muted small-print">{t!("handed-look-again")}</p> })}
        }
    })
}

/// Opening the link accepts nothing, since a chat app opens it for its preview.
fn offer(booking: &Booking, ticket: &Ticket, token: String) -> AnyView {
    let (name, buyer) = (ticket.handed_to.clone().unwrap_or_default(), booking.shown_name());
    let (place, people) = (say(&ticket.place), t!("ticket-friend-and-buyer", name, buyer));
    view! {
        <Form class="card form" action=paths::HandedTicket>
            <Hidden name="token" value=token />
            <h2>{place}</h2>
            <p>{people}</p>
            <p class="muted">{t!("handed-accept-hint")}</p>
            <button class="button primary">{t!("handed-accept")}</button>
        </Form>
    }
    .into_any()
}

pub async fn accept(_: paths::HandedTicket, visit: Visit, fields: Fields) -> Reply {
    let (Mailed { token }, key) = (fields.read()?, fields.key()?);
    let own = match friend::accept(visit.db(), &token, &key).await {
        Ok(own) => own,
        Err(Error::Refused(_, why) | Error::Stale(why)) => return Flash::info(say(why)).see(address(&token)),
        Err(error) => return Err(error.into()),
    };
    let page = Flash::good(t!("handed-is-accepted")).see(address(&own))?;
    let kept = Cookie::build((cookie_name(&token), own))
        .path("/tickets/handed")
        .max_age(Duration::days(400))
        .same_site(SameSite::Lax)
        .http_only(true)
        .secure(visit.links().generator.addresses.site.scheme() == "https")
        .to_string();
    Ok((AppendHeaders([(header::SET_COOKIE, kept)]), page).into_response())
}

/// By it, the link that a friend was sent goes on leading to their ticket, in the browser that accepted it.
fn cookie_name(offer_token: &str) -> String {
    format!("zaseki_handed_{}", secret::digest(offer_token))
}

fn address(token: &str) -> String {
    paths::HandedTicket.with_param("token", token)
}
