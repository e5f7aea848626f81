//! Which performance's door this is.

use leptos::prelude::*;
use ticketing::{
    reports,
    reports::{Period, Sales},
};

use crate::{
    components::{Badge, Empty, Heading, Leaf, Pager},
    request::{Fields, Number, Reply, Search, Visit, paths, say, t},
};

pub async fn page(_: paths::Doors, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let mut page = reports::sales(visit.db(), visit.actor()?, Period::Coming, after.unwrap_or(0)).await?;
    page.items.retain(|sales| sales.performance.status.is_going_ahead());
    visit.page(t!("door"), move || {
        let empty = (page.items.is_empty()).then(|| {
            view! {
                <Empty title=t!("door-none-coming")>
                    <p>{t!("door-none-coming-hint")}</p>
                </Empty>
            }
        });
        let rows = page.items.into_iter().map(|Sales { performance, tally }| {
            let (weekday, clock) = (performance.starts_at.weekday(), performance.starts_at.clock());
            let about = t!("door-when-and-where", weekday, clock, hall = performance.hall.name);
            view! {
                <li>
                    <Leaf time=performance.starts_at />
                    <div>
                        <strong>{say(&performance.title)}</strong>
                        " "
                        <Badge text=t!("count-tickets", count = tally.booked) />
                        <p class="muted">{about}</p>
                    </div>
                    <a
                        class="button"
                        href=paths::Door(performance.id)
                        aria-label=t!("door-open-for", performance)
                    >
                        {t!("door-open")}
                    </a>
                </li>
            }
        });
        view! {
            <div class="medium">
                <Heading title=t!("door")>
                    <a class="button" href=paths::CashUp>{t!("door-cash-up")}</a>
                </Heading>
                {empty}
                <ul class="dates">{rows.collect_view()}</ul>
                <Pager next=page.next.map(|skip| skip.to_string()) />
            </div>
        }
    })
}
