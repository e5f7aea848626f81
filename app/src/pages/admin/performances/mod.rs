//! Performances, for staff.

mod block;
mod cancel;
mod channels;
mod dashboard;
mod edit;
mod list;
mod run_form;
mod schedule;
mod sell;
pub mod staff_map;
mod terms_form;
mod waiting_list;

use domain::{
    inventory::{Performance, Sale},
    limits::Lane::*,
    reports::{Sales, Tally},
    text,
};
use leptos::prelude::*;

use super::back;
use crate::{
    components::{Badge, Heading, Notice, Table, TallyBar, Tone},
    web::{Right::*, Route},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get("/admin", list::page, Staff, Operator),
        Route::get("/admin/performances/new", schedule::page, Staff, Operator),
        Route::post("/admin/performances/new", schedule::submit, Staff, Operator).wiping_caches(),
        Route::get("/admin/performances/{id}", dashboard::page, Staff, Operator),
        Route::post("/admin/performances/{id}/status", dashboard::set_status, Staff, Operator).wiping_caches(),
        Route::post("/admin/performances/{id}/links", channels::add, Staff, Operator),
        Route::get("/admin/performances/{id}/posters/{channel}", channels::poster, Staff, Operator),
        Route::get("/admin/performances/{id}/sell", sell::page, Staff, Operator),
        Route::post("/admin/performances/{id}/sell", sell::submit, Staff, Operator).wiping_caches(),
        Route::get("/admin/performances/{id}/seats/{seat}", staff_map::open_booking, Staff, Operator),
        Route::get("/admin/performances/{id}/blocks", block::page, Staff, Operator),
        Route::post("/admin/performances/{id}/blocks", block::submit, Staff, Operator).wiping_caches(),
        Route::get("/admin/performances/{id}/waiting-list", waiting_list::page, Staff, Operator),
        Route::get("/admin/performances/{id}/edit", edit::page, Staff, Operator),
        Route::post("/admin/performances/{id}/edit", edit::submit, Staff, Operator).wiping_caches(),
        Route::get("/admin/performances/{id}/cancel", cancel::page, Staff, Operator),
        Route::post("/admin/performances/{id}/cancel", cancel::submit, Staff, Operator).wiping_caches(),
    ]
    .into_iter()
}

/// The top of each of a performance's pages. `tab` is the end of the page's path.
#[component]
fn Tabs(performance: Performance, tally: Tally, tab: &'static str) -> impl IntoView {
    let id = performance.id;
    let tabs = [
        ("", "Overview"),
        ("/sell", "Sell"),
        ("/blocks", "Block seats"),
        ("/waiting-list", "Waiting list"),
        ("/edit", "Time and prices"),
    ]
    .map(|(end, label)| {
        view! {
            <a href=format!("/admin/performances/{id}{end}") aria-current=(end == tab).then_some("page")>
                {label}
            </a>
        }
    });
    let lead = format!("{} · {}", performance.starts_at, performance.hall.name);
    let badge = standing(&performance, tally);
    let unpriced = (!performance.unpriced.is_empty()).then(|| {
        let news = format!(
            "These categories have no price yet, so their seats are off sale: {}.",
            text::some_of(&performance.unpriced)
        );
        view! {
            <Notice tone=Tone::Warn>
                <p>{news}" "<a href=format!("/admin/performances/{id}/edit")>"Set the prices"</a></p>
            </Notice>
        }
    });
    view! {
        <Heading title=performance.title lead back=back(format!("/admin/shows/{}", performance.show_id), "All dates")>
            {badge}
        </Heading>
        <nav class="tabs" aria-label="This performance">
            {tabs}
            <a href=format!("/door/{id}/list")>"Door list"</a>
            <a href=format!("/performances/{id}")>"Public page"</a>
        </nav>
        {unpriced}
    }
}

fn standing(performance: &Performance, tally: Tally) -> AnyView {
    let (tone, text) = match performance.sale() {
        Sale::Unpublished => (Tone::Info, "Draft".to_owned()),
        Sale::OpensAt(_) | Sale::Open if tally.unpriced > 0 => (Tone::Warn, "Needs a price".to_owned()),
        Sale::OpensAt(time) => (Tone::Info, format!("Sale opens {}", time.format("%a %-d %b, %H:%M"))),
        Sale::Open if tally.free == 0 => (Tone::Bad, "Sold out".to_owned()),
        Sale::Open => (Tone::Good, "On sale".to_owned()),
        Sale::Paused => (Tone::Warn, "Sale paused".to_owned()),
        Sale::Closed => (Tone::Info, "Sale closed".to_owned()),
        Sale::Cancelled => (Tone::Bad, "Cancelled".to_owned()),
    };
    view! { <Badge tone text /> }.into_any()
}

#[component]
pub fn SalesTable(sales: Vec<Sales>) -> impl IntoView {
    let rows = sales.into_iter().map(|Sales { performance, tally }| {
        let path = format!("/admin/performances/{}", performance.id);
        let sell = (performance.sale() != Sale::Cancelled).then(|| {
            view! {
                <a class="button" href=format!("{path}/sell") aria-label=format!("Sell: {performance}")>
                    "Sell"
                </a>
            }
        });
        view! {
            <tr>
                <td class="wide">
                    <a class="nowrap" href=path.clone()>
                        {performance.starts_at.to_string()}
                    </a>
                    <small>{format!("{} · {}", performance.title, performance.hall.name)}</small>
                </td>
                <td>{standing(&performance, tally)}</td>
                <td class="nowrap">
                    {format!("{} of {}", text::grouped(tally.booked), text::grouped(tally.total()))} <TallyBar tally />
                </td>
                <td>{sell}</td>
            </tr>
        }
    });
    view! {
        <Table label="Performances" columns=&["Performance", "Sale", "Booked", "Desk"]>
            {rows.collect_view()}
        </Table>
    }
}
