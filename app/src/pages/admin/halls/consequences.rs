//! Whom a change of a plan touches, shown before it is saved.

use base::{paging::PAGE_SIZE, text};
use leptos::prelude::*;
use ticketing::{
    box_office::{Consequences, Touched},
    halls::Mark,
};

use crate::{
    components::{Hidden, Table},
    request::paths,
};

/// It stands in the form that saves the change, and carries the approval.
pub fn view(Consequences { touched, approval, .. }: Consequences) -> AnyView {
    let unreached = touched.iter().filter(|each| each.email.is_none()).count();
    let list = (!touched.is_empty()).then(|| {
        let mut news = format!(
            "This changes {} that customers have. Each customer is mailed once.",
            text::count(touched.len(), "seat")
        );
        if unreached > 0 {
            news += &format!(" For {} there is no address, so tell them yourself.", text::count(unreached, "seat"));
        }
        // All who must be rung are listed, and the first of the rest.
        let (mut listed, mailed): (Vec<_>, Vec<_>) = touched.into_iter().partition(|each| each.email.is_none());
        listed.extend(mailed.into_iter().take(PAGE_SIZE));
        let rows = listed.into_iter().map(row).collect_view();
        view! {
            <p><strong>{news}</strong></p>
            <Table label="Seats that customers have" columns=&["Customer", "Seat", "Change"]>
                {rows}
            </Table>
        }
    });
    view! {
        <Hidden name="approval" value=approval />
        {list}
    }
    .into_any()
}

fn row(touched: Touched) -> AnyView {
    let describe = |mark: Option<Mark>| mark.map_or("No mark", Mark::label);
    let (customer, change) = match touched.booking {
        Some((id, reference)) => (
            view! { <a href=paths::DeskBooking(id)>{format!("{} ({reference})", touched.name)}</a> }.into_any(),
            format!("{} → {}", describe(touched.was), describe(touched.becomes)),
        ),
        None => (touched.name.into_any(), "Held, and removed".to_owned()),
    };
    view! {
        <tr>
            <td>{customer}<small>{touched.email.map_or("No address".to_owned(), |email| email.to_string())}</small></td>
            <td>{touched.place.short()}<small class="nowrap">{touched.starts_at.to_string()}</small></td>
            <td>{change}</td>
        </tr>
    }
    .into_any()
}
