//! Finding a booking.

use leptos::prelude::*;
use ticketing::box_office;

use super::BookingTable;
use crate::{
    components::{Empty, Heading, Pager, SearchBox},
    request::{Fields, Reply, Search, Visit, paths},
};

pub async fn page(_: paths::DeskBookings, visit: Visit, fields: Fields) -> Reply {
    let Search { q: query, after } = fields.read()?;

    let page = box_office::search(visit.db(), visit.actor()?, &query, None, after).await?;
    visit.page("Bookings", move || {
        let list = match (page.items.is_empty(), query.is_empty()) {
            (true, true) => view! {
                <Empty title="No bookings yet">
                    <p>"Bookings made online and at the desk are listed here."</p>
                    <a class="button primary" href=paths::BoxOffice>
                        "Choose a performance to sell"
                    </a>
                </Empty>
            }
            .into_any(),
            (true, false) => view! {
                <Empty title="No booking found">
                    <p>"Try part of a name or a number, or a seat such as C-12."</p>
                </Empty>
            }
            .into_any(),
            _ => view! { <BookingTable bookings=page.items /> }.into_any(),
        };
        view! {
            <Heading title="Bookings" />
            <SearchBox label="Name, phone, address, reference or seat" query=query.clone() />
            {list}
            <Pager next=page.next.map(|id| id.to_string()) keep=vec![("q", query)] />
        }
    })
}
