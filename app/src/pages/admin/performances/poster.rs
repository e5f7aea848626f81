//! A sheet to print, with the QR code of one channel's link.

use base::hall_time::HallTime;
use chrono::Datelike;
use leptos::prelude::*;
use site::channels;
use ticketing::programme::{Sale, performance};

use super::channels::fault_of;
use crate::{
    components::{Notice, PrintButton, Qr, Tone},
    request::{Reply, Visit, paths, say, t},
};

/// "Thursday 1 April 2027, 19:00".
fn spelled_out(time: HallTime) -> String {
    let date = time.local().date();
    let (weekday, year) = (date.weekday().number_from_monday(), date.year().to_string());
    t!("poster-when", weekday, day = date.day(), month = date.month(), year, clock = time.clock())
}

pub async fn page(paths::Poster(id, channel): paths::Poster, visit: Visit) -> Reply {
    let link = channels::get(visit.db(), visit.actor()?, (id, channel)).await?.link;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let addresses = &visit.links().mint.addresses;
    let (url, text, site) =
        (addresses.short_url(&link.code), addresses.short_text(&link.code), visit.site.name.clone());
    let price = (!performance.terms.prices.is_empty()).then(|| {
        format!(" · {}", t!("poster-from", price = performance.total_with_fees([performance.lowest_price()])))
    });
    let sale = performance.sale();
    let obstacle = match sale {
        Sale::Cancelled | Sale::Closed => sale.obstacle().map(say),
        _ => fault_of(&link).map(|status| t!("poster-link-is-dead", address = text, status)),
    };

    visit.page(t!("poster-of", what = performance), move || {
        let print = obstacle.is_none().then(|| view! { <PrintButton /> });
        // Posters are printed ahead of publishing.
        let draft = (sale == Sale::Unpublished).then(|| {
            view! { <div class="no-print"><Notice tone=Tone::Warn>{t!("channels-of-a-draft")}</Notice></div> }
        });
        // It takes the place of the QR code, so that no printout invites anyone to a dead end.
        let invitation = match obstacle {
            Some(obstacle) => view! { <p role="alert"><strong>{obstacle}</strong></p> }.into_any(),
            None => view! {
                <Qr text=url label=t!("poster-qr", text) />
                <p>{t!("poster-choose")}<br /><strong>{text}</strong></p>
            }
            .into_any(),
        };
        view! {
            <div class="actions toolbar">
                <a class="back" href=paths::Dashboard(id)>
                    {t!("back-to-performance")}
                </a>
                <a href=paths::ManageLink(link.code)>{t!("channel-manage-link")}</a>
                {print}
            </div>
            {draft}
            <article class="playbill">
                <p class="playbill-house">{site}</p>
                <h1>{say(&performance.title)}</h1>
                <p class="playbill-when">{spelled_out(performance.starts_at)}</p>
                <p>{performance.hall.name}{price}</p>
                {invitation}
            </article>
        }
    })
}
