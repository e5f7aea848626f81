//! Marking many bookings as paid, such as those that were paid before payments were recorded.

use base::{Error, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    ledger::Tender,
    orders::Booking,
    payments::desk::many::{self, Chosen, Marked, Unpaid},
    programme::performance,
    reports,
};

use super::Tabs;
use crate::{
    components::{Checkbox, Empty, Form, Hidden, Pager, Select, Table, options},
    request::{Fields, Flash, Number, Reply, Search, Tick, Visit, paths, say, t},
};

/// So many ticks fit in a request with room to spare.
const PER_PAGE: usize = 500;

#[derive(Default, Deserialize)]
#[serde(default)]
struct MarkForm {
    /// Each is a booking's id and, after a full stop, what it was shown to owe.
    booking: Vec<String>,
    method: String,
    all: Tick,
    edition: String,
}

impl MarkForm {
    fn chosen(&self) -> base::Result<Chosen<'_>> {
        if *self.all {
            return Ok(Chosen::All(&self.edition));
        }
        let ticks = self.booking.iter().map(|tick| {
            let (id, due) = tick.split_once('.')?;
            id.parse().ok().zip(due.parse().ok())
        });
        ticks
            .collect::<Option<_>>()
            .map(Chosen::These)
            .ok_or_else(|| Error::invalid("booking", msg!("form-incomplete")))
    }
}

pub async fn page(paths::MarkPaid(id): paths::MarkPaid, visit: Visit, fields: Fields) -> Reply {
    let (actor, Search { after: Number(skip), .. }) = (visit.actor()?, fields.read()?);
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    let tally = reports::tally(visit.db(), actor, id).await?;
    let unpaid = Unpaid::of(visit.db(), actor, id).await?;
    let (count, total, edition) = (unpaid.0.len(), performance.currency.amount(unpaid.total()), unpaid.edition());
    let skip: usize = skip.filter(|&skip| skip < count).unwrap_or(0);
    let bookings = unpaid.bookings(visit.db(), skip, PER_PAGE).await?;
    let next = (skip + PER_PAGE < count).then(|| (skip + PER_PAGE).to_string());
    if let Some(problem) = fields.problem().filter(|_| count == 0) {
        return Flash::bad(problem.detail.clone()).see(paths::MarkPaid(id));
    }

    visit.form(t!("unpaid-title", performance), fields, move || {
        let methods = options(Tender::BY_HAND.map(|tender| (tender.name(), say(tender.label()))));
        let columns = [t!("desk-customer"), t!("till-due"), t!("reference")];
        let list = match count {
            0 => view! { <Empty title=t!("unpaid-none")><p>{t!("unpaid-none-hint")}</p></Empty> }.into_any(),
            _ => view! {
                <Form action=paths::MarkPaid(id)>
                    <Hidden name="edition" value=edition />
                    <Hidden name="after" />
                    <p>{t!("unpaid-lead", count, total)}</p>
                    <Table label=t!("unpaid-tab") columns>{bookings.iter().map(row).collect_view()}</Table>
                    <Pager next />
                    <div class="card form">
                        <Select name="method" label=t!("till-method") hint=t!("unpaid-method-hint") options=methods />
                        <div class="actions">
                            <button class="button primary">{t!("unpaid-mark-ticked")}</button>
                            <button class="button" name="all" value="yes">{t!("unpaid-mark-all", count, total)}</button>
                        </div>
                    </div>
                </Form>
            }
            .into_any(),
        };
        view! {
            <Tabs performance tally tab=paths::MarkPaid(id) />
            {list}
        }
    })
}

fn row(booking: &Booking) -> AnyView {
    let (label, value) = (say(booking.shown_name()), format!("{}.{}", booking.id, booking.balance.due()));
    view! {
        <tr>
            <td>
                <Checkbox name="booking" label value />
                {booking.note.clone().map(|note| view! { <small>{note}</small> })}
            </td>
            <td class="nowrap">{say(booking.due())}</td>
            <td><a href=paths::DeskBooking(booking.id)><code>{booking.reference.clone()}</code></a></td>
        </tr>
    }
    .into_any()
}

pub async fn submit(paths::MarkPaid(id): paths::MarkPaid, visit: Visit, fields: Fields) -> Reply {
    let (actor, form): (_, MarkForm) = (visit.actor()?, fields.read()?);
    let outcome =
        async { many::mark(visit.db(), actor, id, form.chosen()?, Tender::parse_by_hand(&form.method)?).await };
    match outcome.await {
        Ok(Marked { bookings, total }) => {
            Flash::good(t!("unpaid-marked", count = bookings, total)).see(paths::MarkPaid(id))
        }
        Err(error) => page(paths::MarkPaid(id), visit, fields.refused(error)?).await,
    }
}
