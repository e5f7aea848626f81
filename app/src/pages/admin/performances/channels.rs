//! A performance's links, what each has sold, and their posters.

use ::links::Addresses;
use base::{
    ids::{ChannelId, PerformanceId},
    text,
};
use leptos::prelude::*;
use site::{channels, channels::Channel};
use ticketing::programme::performance;

use crate::{
    components::{Field, Form, Qr, Table},
    islands::PrintButton,
    request::{Reply, Visit, paths},
};

pub fn view(performance: PerformanceId, channels: Vec<Channel>, addresses: &Addresses) -> AnyView {
    let rows = channels.iter().map(|channel| {
        let poster = paths::Poster(performance, channel.id);
        view! {
            <tr>
                <td>
                    <a href=paths::ManageLink(channel.link.code.clone())>{channel.name.clone()}</a>
                    <small>{addresses.short_text(&channel.link.code)}</small>
                </td>
                <td data-label="Clicks">{text::grouped(channel.link.clicks)}</td>
                <td data-label="Bookings">{text::grouped(channel.bookings)}</td>
                <td data-label="Seats">{text::grouped(channel.seats)}</td>
                <td>
                    <a class="button" href=poster aria-label=format!("Poster: {}", channel.name)>
                        "Poster"
                    </a>
                </td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let table = match channels.is_empty() {
        true => view! { <p class="card muted">"Publishing gives this performance a short link and a poster."</p> }
            .into_any(),
        false => view! {
            <Table label="Links" columns=&["Link", "Clicks", "Bookings", "Seats", "Print"]>
                {rows}
            </Table>
        }
        .into_any(),
    };
    view! {
        <h2>"Where the bookings came from"</h2>
        <div class="workbench">
            {table} <Form class="card form" action=paths::Channels(performance)>
                <Field
                    name="name"
                    label="A link for"
                    required=true
                    autocomplete="off"
                    hint="Such as flyer or newsletter."
                />
                <Field name="alias" label="Alias (optional)" autocomplete="off" />
                <button class="button">"Add the link"</button>
            </Form>
        </div>
    }
    .into_any()
}

pub async fn poster(paths::Poster(id, channel): paths::Poster, visit: Visit) -> Reply {
    let found = channels::list(visit.db(), visit.actor()?, id).await?.into_iter().find(|found| found.id == channel);
    let code = found.ok_or_else(ChannelId::not_found)?.link.code;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let addresses = &visit.links().mint.addresses;
    let (url, text, site) = (addresses.short_url(&code), addresses.short_text(&code), visit.site.name.clone());
    let price = (!performance.terms.prices.is_empty()).then(|| format!(" · from {}", performance.lowest_price()));
    visit.page(format!("Poster: {performance}"), move || {
        view! {
            <div class="actions toolbar">
                <a class="back" href=paths::Dashboard(id)>
                    "The performance"
                </a>
                <PrintButton />
            </div>
            <article class="playbill">
                <p class="playbill-house">{site}</p>
                <h1>{performance.title}</h1>
                <p class="playbill-when">{performance.starts_at.format("%A %-d %B %Y, %H:%M")}</p>
                <p>{performance.hall.name}{price}</p>
                <Qr text=url label=format!("QR code for {text}") />
                <p>"Choose your seats at"<br /><strong>{text}</strong></p>
            </article>
        }
    })
}
