//! Holding seats while the customer decides, and giving them back.

use base::ids::{PerformanceId, SeatId};
use leptos::{prelude::*, server_fn::ServerFn};
use ticketing::orders::{self, SeatChoice, Wanted};

use super::{Next, turn_back};
use crate::{
    components::{Action, Hidden, Once},
    problem::Problem,
    request::{Flash, Via, Visit, paths, t},
};

/// The children are the map and its button.
#[component]
pub fn HoldForm(performance: PerformanceId, via: Via, children: Children) -> impl IntoView {
    view! {
        <form method="post" action=HoldSeats::url() autocomplete="off">
            <Once />
            <Hidden name="performance" value=performance.to_string() />
            <Hidden name="via" value=via.text() />
            {children()}
        </form>
    }
}

#[server(prefix = "/api/actions", endpoint = "hold")]
pub async fn hold_seats(
    performance: PerformanceId,
    #[server(default)] seat: Vec<SeatId>,
    #[server(default)] places: Vec<String>,
    via: Option<String>,
) -> Result<Next, Problem> {
    let (visit, via) = (Visit::current()?, Via::parse(&via.unwrap_or_default()));
    let places = places.iter().flat_map(|ids| ids.split('.')).filter_map(|id| id.parse().ok());
    let seat: Vec<_> = seat.into_iter().chain(places).collect();
    let outcome = async {
        let choice = SeatChoice::new(seat.iter().copied())?;
        hold(&visit, performance, &choice.into()).await
    };
    Ok(match outcome.await {
        Ok(()) => Next::to(via.on(paths::Review(performance))),
        Err(error) => turn_back::with_seats(performance, &seat, via, error)?,
    })
}

/// The children are the controls that describe the party.
#[component]
pub fn HoldBestForm(performance: PerformanceId, via: Via, children: Children) -> impl IntoView {
    view! {
        <form method="post" action=HoldBestSeats::url()>
            <Once />
            <Hidden name="performance" value=performance.to_string() />
            <Hidden name="via" value=via.text() />
            {children()}
        </form>
    }
}

#[server(prefix = "/api/actions", endpoint = "hold-best")]
pub async fn hold_best_seats(
    performance: PerformanceId,
    count: usize,
    category: Option<String>,
    wheelchair: Option<String>,
    via: Option<String>,
) -> Result<Next, Problem> {
    let (visit, via) = (Visit::current()?, Via::parse(&via.unwrap_or_default()));
    let category = category.unwrap_or_default();
    let wanted = Wanted::Best(orders::party(count, &category, wheelchair.is_some())?);
    let outcome = hold(&visit, performance, &wanted);
    let party =
        [("count", &*count.to_string()), ("category", &category), ("wheelchair", wheelchair.map_or("", |_| "yes"))];
    Ok(match outcome.await {
        Ok(()) => Next::to(via.on(paths::Review(performance))),
        Err(error) => turn_back::with_party(performance, party, via, error)?,
    })
}

async fn hold(visit: &Visit, performance: PerformanceId, wanted: &Wanted) -> base::Result<()> {
    let (buyer, presale) = (visit.buyer_for(performance).await?, visit.presale_code(performance).await?);
    visit.storefront().hold(buyer, performance, wanted, &presale).await
}

#[component]
pub fn ReleaseButton(performance: PerformanceId, via: Via) -> impl IntoView {
    view! {
        <Action to=ReleaseSeats::url() label=t!("checkout-release") class="link">
            <Hidden name="performance" value=performance.to_string() />
        <Hidden name="via" value=via.text() />
        </Action>
    }
}

#[server(prefix = "/api/actions", endpoint = "release")]
pub async fn release_seats(performance: PerformanceId, via: Option<String>) -> Result<Next, Problem> {
    let (visit, via) = (Visit::current()?, Via::parse(&via.unwrap_or_default()));
    let flash = match visit.storefront().release(visit.require_buyer()?, performance).await? {
        true => Flash::good(t!("done-released")),
        false => Flash::info(t!("checkout-nothing-to-release")),
    };
    Ok(Next::to(via.on(paths::SeatMap(performance))).saying(flash))
}
