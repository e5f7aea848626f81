//! How a show's dates are selling, together and one by one. They can be ticked, to be changed or written to.

use base::{ids::ShowId, money::Money};
use leptos::prelude::*;
use ticketing::{
    programme::Status,
    reports::{Sales, Tally},
};

use super::sale_badge;
use crate::{
    components::{Table, TallyBar},
    request::{paths, say, t},
};

#[component]
pub fn RunSales(show: ShowId, sales: Vec<Sales>, takings: Vec<Money>) -> impl IntoView {
    let totals = totals(&sales, takings);
    let columns = [t!("desk-performance"), t!("sales-standing"), t!("tally-booked"), t!("sales-desk")];
    view! {
        <form class="form" action=paths::ChangeRun(show)>
            {totals}
            <Table label=t!("performances") columns>{sales.into_iter().map(row).collect_view()}</Table>
            <div class="actions">
                <button class="button" name="do" value="choose">{t!("run-change-ticked")}</button>
                <button class="button" formaction=paths::NewMessage>{t!("run-write-to-ticked")}</button>
            </div>
        </form>
    }
}

fn totals(sales: &[Sales], takings: Vec<Money>) -> AnyView {
    // What is not sold of a date that is off is not for sale either.
    let counted = |&Sales { ref performance, tally }: &Sales| match performance.status {
        Status::Cancelled => Tally::default(),
        Status::Postponed => Tally { booked: tally.booked, allocated: tally.allocated, ..Tally::default() },
        _ => tally,
    };
    let sum = |of: fn(Tally) -> i64| sales.iter().map(counted).map(of).sum::<i64>();
    let figures = [
        ("free", t!("tally-free"), sum(|tally| tally.free)),
        ("held", t!("tally-held"), sum(|tally| tally.held)),
        ("booked", t!("tally-booked"), sum(|tally| tally.booked)),
        ("allocated", t!("tally-allocated"), sum(|tally| tally.allocated)),
        ("blocked", t!("tally-blocked"), sum(|tally| tally.blocked)),
        ("hall", t!("run-seats"), sum(Tally::total)),
    ]
    .map(|(class, name, seats)| view! { <div class=class><dt>{name}</dt><dd>{say(seats)}</dd></div> });
    let is_any_off = sales.iter().any(|each| matches!(each.performance.status, Status::Postponed | Status::Cancelled));
    view! {
        <section class="card" aria-label=t!("run-totals")>
            <dl class="figures">{figures}</dl>
            <dl class="facts">
                <dt>{t!("run-takings")}</dt>
                <dd>{say(takings)}</dd>
            </dl>
            {is_any_off.then(|| view! { <p class="hint">{t!("run-totals-hint")}</p> })}
        </section>
    }
    .into_any()
}

fn row(Sales { performance, tally }: Sales) -> AnyView {
    let (id, when) = (performance.id, say(performance.when()));
    let particulars = [performance.hall.name.clone()].into_iter().chain(performance.particulars().into_iter().map(say));
    let particulars = Vec::from_iter(particulars).join(" · ");
    let sell = (!matches!(performance.status, Status::Postponed | Status::Cancelled)).then(|| {
        view! {
            <a class="button" href=paths::Sell(id) aria-label=t!("sell-title", performance)>{t!("tab-sell")}</a>
        }
    });
    view! {
        <tr>
            <td class="wide">
                <div class="run-date">
                    <label class="check">
                        <input type="checkbox" name="date" value=id.to_string() aria-label=when.clone() />
                    </label>
                    <div>
                        <a href=paths::Dashboard(id)>{when.clone()}</a>
                        <small>{particulars}</small>
                    </div>
                </div>
            </td>
            <td>{sale_badge(&performance, tally)}</td>
            <td class="nowrap">
                {t!("sales-booked-of", booked = tally.booked, total = tally.total())} <TallyBar tally />
            </td>
            <td>{sell}</td>
        </tr>
    }
    .into_any()
}
