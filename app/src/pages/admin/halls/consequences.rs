//! Whom a change of a plan touches, shown before it is saved.

use base::{msg, paging::PAGE_SIZE};
use leptos::prelude::*;
use ticketing::{
    box_office::{Consequences, Touched},
    halls::Mark,
};

use crate::{
    components::{Hidden, Table},
    request::{language, paths, say, t},
};

/// It stands in the form that saves the change, and carries the approval.
pub fn view(Consequences { touched, approval, difference }: Consequences) -> AnyView {
    let unreached = touched.iter().filter(|each| each.email.is_none()).count();
    let list = (!touched.is_empty()).then(|| {
        let unreached = (unreached > 0).then(|| msg!("replan-unreached", count = unreached));
        let news = language::current().sentences([Some(msg!("replan-touches", count = touched.len())), unreached]);
        // All who must be rung are listed, and the first of the rest.
        let (mut listed, mailed): (Vec<_>, Vec<_>) = touched.into_iter().partition(|each| each.email.is_none());
        listed.extend(mailed.into_iter().take(PAGE_SIZE));
        let rows = listed.into_iter().map(row).collect_view();
        view! {
            <p><strong>{news}</strong></p>
            <Table
                label=t!("replan-seats-of-customers")
                columns=[t!("replan-column-customer"), t!("replan-column-seat"), t!("replan-column-change")]
            >
                {rows}
            </Table>
        }
    });
    let count = difference.repainted;
    view! {
        <Hidden name="approval" value=approval />
        {(count > 0).then(|| view! { <p>{t!("replan-repaints", count)}</p> })}
        {list}
    }
    .into_any()
}

fn row(touched: Touched) -> AnyView {
    let describe = |mark: Option<Mark>| say(mark.map_or(msg!("no-mark"), Mark::label));
    let (customer, change) = match touched.booking {
        Some((id, reference)) => (
            view! { <a href=paths::DeskBooking(id)>{format!("{} ({reference})", touched.name)}</a> }.into_any(),
            format!("{} → {}", describe(touched.was), describe(touched.becomes)),
        ),
        None => (touched.name.into_any(), t!("replan-held-and-removed")),
    };
    let address = touched.email.map_or_else(|| t!("replan-no-address"), |email| email.to_string());
    view! {
        <tr>
            <td>{customer}<small>{address}</small></td>
            <td>{say(touched.place.short())}<small class="nowrap">{say(touched.starts_at)}</small></td>
            <td>{change}</td>
        </tr>
    }
    .into_any()
}
