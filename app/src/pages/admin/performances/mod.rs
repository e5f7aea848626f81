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
mod terms_form;
mod waiting_list;

use base::{limits::Lane::*, text};
use leptos::prelude::*;
use ticketing::{
    programme::{Performance, Sale},
    reports::{Sales, Tally},
};

use crate::{
    components::{Badge, Heading, Notice, Table, TallyBar, Tone, back},
    request::{Right::*, Route, paths},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Operator),
        Route::get(schedule::page, Staff, Operator),
        Route::post(schedule::submit, Staff, Operator).wiping_caches(),
        Route::get(dashboard::page, Staff, Operator),
        Route::post(dashboard::set_status, Staff, Operator).wiping_caches(),
        Route::post(dashboard::add_channel, Staff, Operator),
        Route::get(channels::poster, Staff, Operator),
        Route::get(sell::page, Staff, Operator),
        Route::post(sell::submit, Staff, Operator).wiping_caches(),
        Route::get(super::staff_map::open_booking, Staff, Operator),
        Route::get(block::page, Staff, Operator),
        Route::post(block::submit, Staff, Operator).wiping_caches(),
        Route::get(waiting_list::page, Staff, Operator),
        Route::get(edit::page, Staff, Operator),
        Route::post(edit::submit, Staff, Operator).wiping_caches(),
        Route::get(cancel::page, Staff, Operator),
        Route::post(cancel::submit, Staff, Operator).wiping_caches(),
    ]
    .into_iter()
}

/// The top of each of a performance's pages. `tab` is the page's path.
#[component]
fn Tabs(performance: Performance, tally: Tally, #[prop(into)] tab: String) -> impl IntoView {
    let id = performance.id;
    let tabs = [
        (paths::Dashboard(id).to_string(), "Overview"),
        (paths::Sell(id).into(), "Sell"),
        (paths::Blocks(id).into(), "Block seats"),
        (paths::Parties(id).into(), "Waiting list"),
        (paths::Terms(id).into(), "Time and prices"),
    ]
    .map(|(href, label)| {
        view! {
            <a href=href.clone() aria-current=(href == tab).then_some("page")>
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
                <p>{news}" "<a href=paths::Terms(id)>"Set the prices"</a></p>
            </Notice>
        }
    });
    view! {
        <Heading title=performance.title lead back=back(paths::EditShow(performance.show_id), "All dates")>
            {badge}
        </Heading>
        <nav class="tabs" aria-label="This performance">
            {tabs}
            <a href=paths::DoorList(id)>"Door list"</a>
            <a href=paths::SeatMap(id)>"Public page"</a>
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
        let sell = (performance.sale() != Sale::Cancelled).then(|| {
            view! {
                <a class="button" href=paths::Sell(performance.id) aria-label=format!("Sell: {performance}")>
                    "Sell"
                </a>
            }
        });
        view! {
            <tr>
                <td class="wide">
                    <a class="nowrap" href=paths::Dashboard(performance.id)>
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
