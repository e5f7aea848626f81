//! Performances, for staff.

mod billing_form;
mod block;
mod cancel;
mod cast;
mod cast_member;
mod change_run;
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
mod run_grid;
mod run_sales;
mod schedule;
mod sell;
mod show_links;
mod tariff_form;
mod terms_form;
mod waiting_list;

use axum_extra::routing::TypedPath;
use base::{limits::Lane::*, messages::some_of};
use leptos::prelude::*;
pub use run_sales::RunSales;
use ticketing::{
    programme::{Performance, Sale},
    reports::{Sales, Tally},
};

use super::removal;
use crate::{
    components::{Badge, Heading, Notice, Table, TallyBar, Tone, back},
    request::{Right::*, Route, may_open, paths, say, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Seller).by_show(),
        Route::get(schedule::page, Staff, Operator).by_show(),
        Route::post(schedule::submit, Staff, Operator).creating().wiping_caches().by_show(),
        Route::get(dashboard::page, Staff, Operator).by_show(),
        Route::post(dashboard::set_status, Staff, Operator).by_show().wiping_caches(),
        Route::post(dashboard::add_channel, Staff, Operator).by_show().creating(),
        Route::get(channel::page::<paths::Channel>, Staff, Operator).by_show(),
        Route::post(channel::submit::<paths::Channel>, Staff, Operator).by_show(),
        Route::get(poster::page::<paths::Poster>, Staff, Operator).by_show(),
        Route::get(cast::page, Staff, Operator).by_show(),
        Route::post(cast::add, Staff, Operator).creating().by_show(),
        Route::get(cast_member::page, Staff, Operator).by_show(),
        Route::post(cast_member::renew, Staff, Operator).by_show(),
        Route::get(show_links::page, Staff, Operator).by_show(),
        Route::post(show_links::add_channel, Staff, Operator).creating().by_show(),
        Route::get(channel::page::<paths::ShowChannel>, Staff, Operator).by_show(),
        Route::post(channel::submit::<paths::ShowChannel>, Staff, Operator).by_show(),
        Route::get(poster::page::<paths::ShowPoster>, Staff, Operator).by_show(),
        Route::get(sell::page, Staff, Seller).by_show(),
        Route::post(sell::submit, Staff, Seller).wiping_caches().by_show(),
        Route::get(super::staff_map::open_booking, Staff, Seller).by_show(),
        Route::get(mark_paid::page, Staff, Operator).by_show(),
        Route::post(mark_paid::submit, Staff, Operator).by_show(),
        Route::get(block::page, Staff, Operator).by_show(),
        Route::post(block::submit, Staff, Operator).wiping_caches().by_show(),
        Route::get(refunds::page, Staff, Operator).by_show(),
        Route::get(waiting_list::page, Staff, Operator).by_show(),
        Route::get(edit::page, Staff, Operator).by_show(),
        Route::post(edit::submit, Staff, Operator).wiping_caches().by_show(),
        Route::get(cancel::page, Staff, Operator).by_show(),
        Route::post(cancel::submit, Staff, Operator).by_show().wiping_caches(),
        Route::get(removal::page::<paths::RemovePerformance>, Staff, Operator).by_show(),
        Route::post(removal::submit::<paths::RemovePerformance>, Staff, Operator).by_show().wiping_caches(),
    ]
    .into_iter()
    .chain(change_run::routes())
}

/// The top of each of a performance's pages. `tab` is the page's path.
#[component]
pub fn Tabs(performance: Performance, tally: Tally, #[prop(into)] tab: String) -> impl IntoView {
    let (id, show, hall) = (performance.id, performance.show_id, performance.hall.id);
    let tabs = [
        link(paths::Dashboard(id), t!("tab-overview")),
        link(paths::Sell(id), t!("tab-sell")),
        link(paths::NewGroup(id), t!("tab-group")),
        link(paths::MarkPaid(id), t!("unpaid-tab")),
        link(paths::Blocks(id), t!("tab-block")),
        link(paths::Allocations(id), t!("tab-allocations")),
        link(paths::GuestList(id), t!("tab-guests")),
        link(paths::NewLottery(id), t!("tab-lottery")),
        link(paths::Parties(id), t!("tab-waiting-list")),
        link(paths::Terms(id), t!("tab-terms")),
        link(paths::Categories(show, hall), t!("tab-categories")),
        link(paths::DoorList(id), t!("door-list")),
        link(paths::SeatMap(id), t!("tab-public-page")),
    ];
    let tabs = tabs.into_iter().flatten().map(|(href, label)| {
        view! {
            <a href=href.clone() aria-current=(href == tab).then_some("page")>
                {label}
            </a>
        }
    });
    let tabs = tabs.collect_view();
    let lead = format!("{} · {}", say(performance.when()), performance.hall.name);
    let badge = sale_badge(&performance, tally);
    let unpriced = (!performance.unpriced.is_empty()).then(|| {
        let news = t!("unpriced-notice", categories = some_of(&performance.unpriced));
        let remedy = link(paths::Terms(id), t!("unpriced-set-prices"));
        let remedy = remedy.map(|(href, label)| view! { <a href=href>{label}</a> });
        view! {
            <Notice tone=Tone::Warn>
                <p>{news}" "{remedy}</p>
            </Notice>
        }
    });
    let title = say(&performance.title);
    let way_back = match may_open(paths::EditShow::PATH) {
        true => back(paths::EditShow(show), t!("back-to-all-dates")),
        false => back(paths::BoxOffice, t!("performances")),
    };
    view! {
        <Heading title lead back=way_back>
            {badge}
        </Heading>
        <nav class="tabs" aria-label=t!("tabs-of-performance")>
            {tabs}
        </nav>
        {unpriced}
    }
}

/// None if the viewer may not open it.
fn link<P: TypedPath>(page: P, label: String) -> Option<(String, String)> {
    may_open(P::PATH).then(|| (page.to_string(), label))
}

fn sale_badge(performance: &Performance, tally: Tally) -> AnyView {
    let (tone, text) = match performance.sale() {
        Sale::Unpublished => (Tone::Info, t!("standing-draft")),
        Sale::OpensAt(_) | Sale::Open if tally.unpriced > 0 => (Tone::Warn, t!("standing-needs-price")),
        Sale::OpensAt(time) => (Tone::Info, t!("standing-opens", time = time.without_year())),
        Sale::Open if tally.free == 0 => (Tone::Bad, t!("standing-sold-out")),
        Sale::Open => (Tone::Good, t!("standing-on-sale")),
        Sale::ByLottery(_) => (Tone::Info, t!("standing-lottery")),
        Sale::Paused => (Tone::Warn, t!("standing-paused")),
        Sale::Closed => (Tone::Info, t!("standing-closed")),
        Sale::Postponed => (Tone::Warn, t!("standing-postponed")),
        Sale::Cancelled => (Tone::Bad, t!("standing-cancelled")),
    };
    view! { <Badge tone text /> }.into_any()
}

#[component]
pub fn SalesTable(sales: Vec<Sales>) -> impl IntoView {
    let rows = sales.into_iter().map(|Sales { performance, tally }| {
        let page: String = match may_open(paths::Dashboard::PATH) {
            true => paths::Dashboard(performance.id).into(),
            false => paths::Sell(performance.id).into(),
        };
        let sell = (!matches!(performance.sale(), Sale::Cancelled | Sale::Postponed)).then(|| {
            view! {
                <a class="button" href=paths::Sell(performance.id) aria-label=t!("sell-title", performance)>
                    {t!("tab-sell")}
                </a>
            }
        });
        view! {
            <tr>
                <td class="wide">
                    <a class="nowrap" href=page>
                        {say(performance.when())}
                    </a>
                    <small>{format!("{} · {}", say(&performance.title), performance.hall.name)}</small>
                </td>
                <td>{sale_badge(&performance, tally)}</td>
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
