//! The published list, and the drawn order.

use base::{
    Error,
    paging::{FETCH, Page},
};
use leptos::prelude::*;
use ticketing::lottery::{self, results, results::Outcome};

use super::{badge, facts};
use crate::{
    components::{Heading, Pager, Table, back},
    request::{Fields, Number, Reply, Search, Visit, download, paths, see, t},
};

pub async fn page(paths::LotteryResults(id): paths::LotteryResults, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let lottery = lottery::get(visit.db(), visit.viewer(), id).await?;
    if lottery.drawn_at.is_none() {
        return see(paths::Lottery(id));
    }
    let outcomes = results::outcomes(visit.db(), &lottery, after.unwrap_or(0), FETCH).await?;
    let Page { items, next } = Page::cut(outcomes, |outcome| outcome.place.to_string());
    let title = t!("lottery-results-title", title = lottery.title);
    visit.page(title.clone(), move || {
        let rows = items.into_iter().map(|Outcome { number, place, count, standing }| {
            view! {
                <tr>
                    <td data-label=t!("lottery-place")>{place}</td>
                    <td data-label=t!("lottery-number")>{number}</td>
                    <td>{t!("count-seats", count)}</td>
                    <td>{badge(standing)}</td>
                </tr>
            }
        });
        let columns = [t!("lottery-place"), t!("lottery-number"), t!("lottery-count"), t!("lottery-result")];
        let facts = facts(&lottery);
        view! {
            <div class="medium">
                <Heading title back=back(paths::Lottery(id), t!("lottery-back")) />
                <section class="card form">
                    <h2>{t!("lottery-check")}</h2>
                    <p>{t!("lottery-check-how")}</p>
                    {facts}
                </section>
                <Table label=t!("lottery-results") columns>{rows.collect_view()}</Table>
                <Pager next />
            </div>
        }
    })
}

pub async fn list(paths::LotteryList(id): paths::LotteryList, visit: Visit) -> Reply {
    let lottery = visit.storefront().whole_lottery(visit.caller(), id).await?;
    let list = lottery::list(visit.db(), &lottery).await?.ok_or(Error::NotFound("page"))?;
    Ok(download("list.txt", "text/plain; charset=utf-8", list))
}
