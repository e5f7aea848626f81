//! Performances, for staff.

mod block;
mod cancel;
mod channel;
mod channels;
mod dashboard;
mod edit;
mod list;
mod mark_paid;
mod poster;
mod price_form;
mod refunds;
mod run_form;
mod schedule;
mod sell;
mod tariff_form;
mod terms_form;
mod waiting_list;

use base::{limits::Lane::*, messages::some_of};
use leptos::prelude::*;
use ticketing::{
    programme::{Performance, Sale},
    reports::{Sales, Tally},
};

use super::removal;
use crate::{
    components::{Badge, Heading, Notice, Table, TallyBar, Tone, back},
    request::{Right::*, Route, paths, say, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Operator),
        Route::get(schedule::page, Staff, Operator),
        Route::post(schedule::submit, Staff, Operator).creating().wiping_caches(),
        Route::get(dashboard::page, Staff, Operator),
        Route::post(dashboard::set_status, Staff, Operator).wiping_caches(),
        Route::post(dashboard::add_channel, Staff, Operator).creating(),
        Route::get(channel::page, Staff, Operator),
        Route::post(channel::submit, Staff, Operator),
        Route::get(poster::page, Staff, Operator),
        Route::get(sell::page, Staff, Operator),
        Route::post(sell::submit, Staff, Operator).wiping_caches(),
        Route::get(super::staff_map::open_booking, Staff, Operator),
        Route::get(mark_paid::page, Staff, Operator),
        Route::post(mark_paid::submit, Staff, Operator),
        Route::get(block::page, Staff, Operator),
        Route::post(block::submit, Staff, Operator).wiping_caches(),
        Route::get(refunds::page, Staff, Operator),
        Route::get(waiting_list::page, Staff, Operator),
        Route::get(edit::page, Staff, Operator),
        Route::post(edit::submit, Staff, Operator).wiping_caches(),
        Route::get(cancel::page, Staff, Operator),
        Route::post(cancel::submit, Staff, Operator).wiping_caches(),
        Route::get(removal::page::<paths::RemovePerformance>, Staff, Operator),
        Route::post(removal::submit::<paths::RemovePerformance>, Staff, Operator).wiping_caches(),
    ]
    .into_iter()
}

/// The top of each of a performance's pages. `tab` is the page's path.
#[component]
fn Tabs(performance: Performance, tally: Tally, #[prop(into)] tab: String) -> impl IntoView {
    let id = performance.id;
    let tabs = [
        (paths::Dashboard(id).to_string(), t!("tab-overview")),
        (paths::Sell(id).into(), t!("tab-sell")),
        (paths::MarkPaid(id).into(), t!("unpaid-tab")),
        (paths::Blocks(id).into(), t!("tab-block")),
        (paths::Parties(id).into(), t!("tab-waiting-list")),
        (paths::Terms(id).into(), t!("tab-terms")),
    ]
    .map(|(href, label)| {
        view! {
            <a href=href.clone() aria-current=(href == tab).then_some("page")>
                {label}
            </a>
        }
    });
    let lead = format!("{} · {}", say(performance.starts_at), performance.hall.name);
    let badge = standing(&performance, tally);
    let unpriced = (!performance.unpriced.is_empty()).then(|| {
        let news = t!("unpriced-notice", categories = some_of(&performance.unpriced));
        view! {
            <Notice tone=Tone::Warn>
                <p>{news}" "<a href=paths::Terms(id)>{t!("unpriced-set-prices")}</a></p>
            </Notice>
        }
    });
    let (title, show, hall) = (say(&performance.title), performance.show_id, performance.hall.id);
    view! {
        <Heading title lead back=back(paths::EditShow(show), t!("back-to-all-dates"))>
            {badge}
        </Heading>
        <nav class="tabs" aria-label=t!("tabs-of-performance")>
            {tabs}
            <a href=paths::Categories(show, hall)>{t!("tab-categories")}</a>
            <a href=paths::DoorList(id)>{t!("door-list")}</a>
            <a href=paths::SeatMap(id)>{t!("tab-public-page")}</a>
        </nav>
        {unpriced}
    }
}

fn standing(performance: &Performance, tally: Tally) -> AnyView {
    let (tone, text) = match performance.sale() {
        Sale::Unpublished => (Tone::Info, t!("standing-draft")),
        Sale::OpensAt(_) | Sale::Open if tally.unpriced > 0 => (Tone::Warn, t!("standing-needs-price")),
        Sale::OpensAt(time) => (Tone::Info, t!("standing-opens", time = time.without_year())),
        Sale::Open if tally.free == 0 => (Tone::Bad, t!("standing-sold-out")),
        Sale::Open => (Tone::Good, t!("standing-on-sale")),
        Sale::Paused => (Tone::Warn, t!("standing-paused")),
        Sale::Closed => (Tone::Info, t!("standing-closed")),
        Sale::Cancelled => (Tone::Bad, t!("standing-cancelled")),
    };
    view! { <Badge tone text /> }.into_any()
}

#[component]
pub fn SalesTable(sales: Vec<Sales>) -> impl IntoView {
    let rows = sales.into_iter().map(|Sales { performance, tally }| {
        let sell = (performance.sale() != Sale::Cancelled).then(|| {
            view! {
                <a class="button" href=paths::Sell(performance.id) aria-label=t!("sell-title", performance)>
                    {t!("tab-sell")}
                </a>
            }
        });
        view! {
            <tr>
                <td class="wide">
                    <a class="nowrap" href=paths::Dashboard(performance.id)>
                        {say(performance.starts_at)}
                    </a>
                    <small>{format!("{} · {}", say(&performance.title), performance.hall.name)}</small>
                </td>
                <td>{standing(&performance, tally)}</td>
                <td class="nowrap">
                    {t!("sales-booked-of", booked = tally.booked, total = tally.total())} <TallyBar tally />
                </td>
                <td>{sell}</td>
            </tr>
        }
    });
    let columns = [t!("desk-performance"), t!("sales-standing"), t!("tally-booked"), t!("sales-desk")];
    view! {
        <Table label=t!("performances") columns>
            {rows.collect_view()}
        </Table>
    }
}
