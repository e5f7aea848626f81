//! Which performance's door this is.

use base::text;
use leptos::prelude::*;
use ticketing::{
    reports,
    reports::{Period, Sales},
};

use crate::{
    components::{Badge, Empty, Heading, Leaf, Pager},
    request::{Fields, Number, Reply, Search, Visit, paths},
};

pub async fn page(_: paths::Doors, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let mut page = reports::sales(visit.db(), visit.actor()?, Period::Coming, after.unwrap_or(0)).await?;
    page.items.retain(|sales| sales.performance.status.is_going_ahead());
    visit.page("Door", move || {
        let empty = (page.items.is_empty()).then(|| {
            view! {
                <Empty title="No performance is coming">
                    <p>"Published dates appear here."</p>
                </Empty>
            }
        });
        let rows = page.items.into_iter().map(|Sales { performance, tally }| {
            let about = format!("{} · {}", performance.starts_at.format("%A, %H:%M"), performance.hall.name);
            view! {
                <li>
                    <Leaf time=performance.starts_at />
                    <div>
                        <strong>{performance.title.clone()}</strong>
                        " "
                        <Badge text=text::count(tally.booked, "ticket") />
                        <p class="muted">{about}</p>
                    </div>
                    <a
                        class="button"
                        href=paths::Door(performance.id)
                        aria-label=format!("Open the door: {performance}")
                    >
                        "Open the door"
                    </a>
                </li>
            }
        });
        view! {
            <div class="medium">
                <Heading title="Door" />
                {empty}
                <ul class="dates">{rows.collect_view()}</ul>
                <Pager next=page.next.map(|skip| skip.to_string()) />
            </div>
        }
    })
}
