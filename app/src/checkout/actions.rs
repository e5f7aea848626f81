//! The server functions that run the booking transactions. A plain form can post to each, and an
//! island can call it. Each answers with the page to show next.
//!
//! Each names its endpoint, because the default path differs between builds.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    super::turn_back, crate::components::Done, crate::request::Via, crate::request::Visit, crate::request::WithParam,
    crate::request::paths, base::Error, base::error::Refusal, base::ids::SeatId, ticketing::orders,
    ticketing::orders::IdempotencyKey, ticketing::orders::Order, ticketing::orders::SeatChoice,
    ticketing::orders::Wanted, ticketing::orders::Which,
};

use crate::problem::Problem;

/// A path on this site.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Next(pub String);

#[server(prefix = "/api/actions", endpoint = "hold")]
pub async fn hold_seats(
    performance: String,
    #[server(default)] seat: Vec<i64>,
    via: Option<String>,
) -> Result<Next, Problem> {
    let (visit, via) = (Visit::current()?, Via::parse(&via.unwrap_or_default()));
    let (performance, seats): (_, Vec<_>) = (performance.parse()?, seat.into_iter().map(SeatId).collect());
    let outcome = async {
        let choice = SeatChoice::new(seats.iter().copied())?;
        visit.storefront().hold(visit.actor()?, performance, &choice.into()).await
    };
    Ok(Next(match outcome.await {
        Ok(()) => via.on(paths::Review(performance)),
        Err(error) => turn_back::with_seats(performance, &seats, via, error)?,
    }))
}

#[server(prefix = "/api/actions", endpoint = "hold-best")]
pub async fn hold_best_seats(
    performance: String,
    count: usize,
    category: Option<String>,
    wheelchair: Option<String>,
    via: Option<String>,
) -> Result<Next, Problem> {
    let (visit, via) = (Visit::current()?, Via::parse(&via.unwrap_or_default()));
    let (performance, category) = (performance.parse()?, category.unwrap_or_default());
    let wanted = Wanted::Best(orders::party(count, &category, wheelchair.is_some())?);
    let outcome = async { visit.storefront().hold(visit.actor()?, performance, &wanted).await };
    let party =
        [("count", &*count.to_string()), ("category", &category), ("wheelchair", wheelchair.map_or("", |_| "yes"))];
    Ok(Next(match outcome.await {
        Ok(()) => via.on(paths::Review(performance)),
        Err(error) => turn_back::with_party(performance, party, via, error)?,
    }))
}

#[server(prefix = "/api/actions", endpoint = "release")]
pub async fn release_seats(performance: String) -> Result<Next, Problem> {
    let (visit, performance) = (Visit::current()?, performance.parse()?);
    visit.storefront().release(visit.actor()?, performance).await?;
    Ok(Next(Done::Released.at(paths::SeatMap(performance))))
}

#[server(prefix = "/api/actions", endpoint = "confirm")]
pub async fn confirm_booking(
    performance: String,
    key: String,
    #[server(default)] seat: Vec<i64>,
    agreed: Option<String>,
    via: Option<String>,
) -> Result<Next, Problem> {
    let (visit, via) = (Visit::current()?, Via::parse(&via.unwrap_or_default()));
    let (performance, seats): (_, Vec<_>) = (performance.parse()?, seat.into_iter().map(SeatId).collect());
    let seen = agreed.as_deref().unwrap_or("{}");
    let agreed = serde_json::from_str(seen)
        .map_err(|_| Error::invalid("agreed", "The form is incomplete. Load the page again."))?;
    let wanted = SeatChoice::new(seats.iter().copied())?.into();
    let order = Order { key: IdempotencyKey::parse(&key)?, performance, seats: wanted, channel: via.0, agreed };
    let outcome = async { visit.storefront().book(visit.actor()?, &order).await };
    Ok(Next(match outcome.await {
        Ok(receipt) => Done::Booked.at(paths::Booking(receipt.booking.id)),
        // The review page finds for itself what differs from that.
        Err(Error::PriceChanged { .. } | Error::Refused(Refusal::TermsChanged, _)) => {
            via.on(paths::Review(performance).with_param("seen", seen))
        }
        Err(error) => turn_back::with_seats(performance, &seats, via, error)?,
    }))
}

/// Without a ticket, cancels them all.
#[server(prefix = "/api/actions", endpoint = "cancel")]
pub async fn cancel_tickets(booking: String, ticket: Option<String>) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    let which = ticket.as_deref().map(str::parse).transpose()?.map_or(Which::All, Which::One);
    let booking = visit.storefront().cancel(visit.actor()?, booking.parse()?, which).await?;
    Ok(Next(Done::Cancelled.at(paths::Booking(booking.id))))
}
