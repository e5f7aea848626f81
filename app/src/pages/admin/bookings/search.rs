//! Finding a booking.

use leptos::prelude::*;
use ticketing::box_office;

use super::BookingTable;
use crate::{
    components::{Empty, Heading, Pager, SearchBox},
    request::{Fields, Reply, Search, Visit, paths, t},
};

pub async fn page(_: paths::DeskBookings, visit: Visit, fields: Fields) -> Reply {
    let Search { q: query, after } = fields.read()?;

    let page = box_office::search(visit.db(), visit.actor()?, &query, None, after).await?;
    visit.page(t!("bookings"), move || {
        let list = match (page.items.is_empty(), query.is_empty()) {
            (true, true) => view! {
                <Empty title=t!("desk-no-bookings")>
                    <p>{t!("desk-no-bookings-hint")}</p>
                    <a class="button primary" href=paths::BoxOffice>
                        {t!("desk-choose-performance")}
                    </a>
                </Empty>
            }
            .into_any(),
            (true, false) => view! {
                <Empty title=t!("desk-none-found")>
                    <p>{t!("desk-none-found-hint")}</p>
                </Empty>
            }
            .into_any(),
            _ => view! { <BookingTable bookings=page.items /> }.into_any(),
        };
        view! {
            <Heading title=t!("bookings") />
            <SearchBox label=t!("desk-search-label") query=query.clone() />
            {list}
            <Pager next=page.next.map(|id| id.to_string()) keep=vec![("q", query)] />
        }
    })
}
