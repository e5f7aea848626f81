//! A performance's links, what each has sold, and their posters.

use crate::request::say;
use crate::request::t;
use ::links::Addresses;
use base::{
    hall_time::HallTime,
    ids::{ChannelId, PerformanceId},
};
use chrono::Datelike;
use leptos::prelude::*;
use site::{channels, channels::Channel};
use ticketing::programme::performance;

use crate::{
    components::{Field, Form, PrintButton, Qr, Table},
    request::{Reply, Visit, paths},
};

pub fn view(performance: PerformanceId, channels: Vec<Channel>, addresses: &Addresses) -> AnyView {
    let rows = channels.iter().map(|channel| {
        let poster = paths::Poster(performance, channel.id);
        view! {
            <tr>
                <td>
                    <a href=paths::ManageLink(channel.link.code.clone())>{say(channel.label())}</a>
                    <small>{addresses.short_text(&channel.link.code)}</small>
                </td>
                <td data-label=t!("channels-clicks")>{say(channel.link.clicks)}</td>
                <td data-label=t!("channels-bookings")>{say(channel.bookings)}</td>
                <td data-label=t!("channels-seats")>{say(channel.seats)}</td>
                <td>
                    <a class="button" href=poster aria-label=t!("poster-of", what = channel.label())>
                        {t!("channels-poster")}
                    </a>
                </td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let columns = [
        t!("channels-link"),
        t!("channels-clicks"),
        t!("channels-bookings"),
        t!("channels-seats"),
        t!("channels-print"),
    ];
    let table = match channels.is_empty() {
        true => view! { <p class="card muted">{t!("channels-none")}</p> }.into_any(),
        false => view! {
            <Table label=t!("links") columns>
                {rows}
            </Table>
        }
        .into_any(),
    };
    view! {
        <h2>{t!("channels-title")}</h2>
        <div class="workbench">
            {table} <Form class="card form" action=paths::Channels(performance)>
                <Field
                    name="name"
                    label=t!("channels-name")
                    required=true
                    autocomplete="off"
                    hint=t!("channels-name-hint")
                />
                <Field name="alias" label=t!("channels-alias") autocomplete="off" />
                <button class="button">{t!("channels-add")}</button>
            </Form>
        </div>
    }
    .into_any()
}

/// "Thursday 1 April 2027, 19:00".
fn spelled_out(time: HallTime) -> String {
    let date = time.local().date();
    let (weekday, year) = (date.weekday().number_from_monday(), date.year().to_string());
    t!("poster-when", weekday, day = date.day(), month = date.month(), year, clock = time.clock())
}

pub async fn poster(paths::Poster(id, channel): paths::Poster, visit: Visit) -> Reply {
    let found = channels::list(visit.db(), visit.actor()?, id).await?.into_iter().find(|found| found.id == channel);
    let code = found.ok_or_else(ChannelId::not_found)?.link.code;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let addresses = &visit.links().mint.addresses;
    let (url, text, site) = (addresses.short_url(&code), addresses.short_text(&code), visit.site.name.clone());
    let price = (!performance.terms.prices.is_empty())
        .then(|| format!(" · {}", t!("poster-from", price = performance.lowest_price())));
    visit.page(t!("poster-of", what = performance), move || {
        view! {
            <div class="actions toolbar">
                <a class="back" href=paths::Dashboard(id)>
                    {t!("back-to-performance")}
                </a>
                <PrintButton />
            </div>
            <article class="playbill">
                <p class="playbill-house">{site}</p>
                <h1>{say(&performance.title)}</h1>
                <p class="playbill-when">{spelled_out(performance.starts_at)}</p>
                <p>{performance.hall.name}{price}</p>
                <Qr text=url label=t!("poster-qr", text) />
                <p>{t!("poster-choose")}<br /><strong>{text}</strong></p>
            </article>
        }
    })
}
