//! A cash-up as it is read and printed.

use leptos::prelude::*;
use ticketing::reports::cash_up::{Closed, Entry};

use crate::{
    components::Table,
    request::{paths, say, t},
};

pub fn title(number: i32) -> String {
    if number == 1 { t!("cash-up-first") } else { t!("cash-up-further", number) }
}

/// `links`: the reader may open bookings.
pub fn closed(Closed { number, at, by, note, counts, entries: all }: Closed, links: bool) -> AnyView {
    let headings = [
        t!("cash-up-float"),
        t!("cash-up-takings"),
        t!("cash-up-expected"),
        t!("cash-up-counted"),
        t!("cash-up-difference"),
    ];
    let rows = counts.into_iter().map(|count| {
        let amounts = [count.float, count.takings, count.expected(), count.counted, count.difference()];
        let cells = headings.clone().into_iter().zip(amounts).map(|(heading, amount)| {
            view! { <td data-label=heading>{say(amount)}</td> }
        });
        view! {
            <tr class={(count.difference().minor != 0).then_some("differs")}>
                <td>{say(count.tender.label())}</td>
                {cells.collect_view()}
            </tr>
        }
    });
    let rows = rows.collect_view();
    let columns: Vec<_> = [t!("cash-up-method")].into_iter().chain(headings).collect();
    let label = title(number);
    let entries = entries(all, &label, links);
    view! {
        <h2>{label.clone()}</h2>
        <p>{t!("cash-up-closed-by", name = by, time = at)}</p>
        <div class="amounts">
            <Table label columns>{rows}</Table>
        </div>
        {(!note.is_empty()).then(|| view! { <p class="card cash-up-note">{note}</p> })}
        {entries}
    }
    .into_any()
}

pub fn entries(entries: Vec<Entry>, title: &str, links: bool) -> AnyView {
    if entries.is_empty() {
        return view! { <p class="muted">{t!("cash-up-no-entries")}</p> }.into_any();
    }
    let rows = entries.into_iter().map(|Entry { at, booking, reference, label, tender, amount, .. }| {
        let reference = match links {
            true => view! { <a href=paths::DeskBooking(booking)><code>{reference}</code></a> }.into_any(),
            false => view! { <code>{reference}</code> }.into_any(),
        };
        view! {
            <tr>
                <td>{reference}</td>
                <td>{at.clock()}</td>
                <td>{say(label)}</td>
                <td>{say(tender.label())}</td>
                <td>{say(amount)}</td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let columns =
        [t!("reference"), t!("cash-up-time"), t!("cash-up-entry"), t!("cash-up-method"), t!("cash-up-amount")];
    let label = t!("cash-up-entries-of", title);
    view! {
        <div class="till-entries">
            <Table label columns>{rows}</Table>
        </div>
    }
    .into_any()
}
