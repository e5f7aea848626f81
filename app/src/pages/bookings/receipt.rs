//! A booking's receipt, and the statement of each of its refunds.

pub mod paper;

use base::ids::{BookingId, RefundId};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    ledger::refund::Status,
    receipts,
    receipts::{Papers, Request},
};

use crate::{
    components::{Field, Form, Heading, Hidden, Notice, PrintButton, Table, Tone, back},
    request::{Fields, Flash, Number, Reply, Visit, paths, say, t},
};

pub async fn page(paths::Receipt(id): paths::Receipt, visit: Visit, fields: Fields) -> Reply {
    draw(visit, id, None, fields).await
}

pub async fn submit(paths::Receipt(id): paths::Receipt, visit: Visit, fields: Fields) -> Reply {
    issue(visit, id, None, fields).await
}

pub async fn refund_page(
    paths::RefundReceipt(id, refund): paths::RefundReceipt,
    visit: Visit,
    fields: Fields,
) -> Reply {
    draw(visit, id, Some(refund), fields).await
}

pub async fn submit_refund(
    paths::RefundReceipt(id, refund): paths::RefundReceipt,
    visit: Visit,
    fields: Fields,
) -> Reply {
    issue(visit, id, Some(refund), fields).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ReceiptForm {
    name: String,
    seen: Number<usize>,
    amount: Number<i64>,
}

async fn issue(visit: Visit, booking: BookingId, refund: Option<RefundId>, fields: Fields) -> Reply {
    let outcome = async {
        let form: ReceiptForm = fields.read()?;
        let (copies_seen, total_seen) = (form.seen.unwrap_or_default(), form.amount.unwrap_or_default());
        let request = Request { booking, refund, name: &form.name, copies_seen, total_seen };
        receipts::issue(visit.db(), visit.owner_of(booking).await?, request).await
    };
    match outcome.await {
        Ok(true) => Flash::good(t!("receipt-done-issued")).see(address(booking, refund)),
        Ok(false) => Flash::info(t!("receipt-was-issued")).see(address(booking, refund)),
        Err(error) => draw(visit, booking, refund, fields.refused(error)?).await,
    }
}

fn address(id: BookingId, refund: Option<RefundId>) -> String {
    refund.map_or_else(|| paths::Receipt(id).into(), |refund| paths::RefundReceipt(id, refund).into())
}

async fn draw(visit: Visit, id: BookingId, refund: Option<RefundId>, fields: Fields) -> Reply {
    let asker = visit.owner_of(id).await?;
    let papers = receipts::papers(visit.db(), asker, id).await?;
    let (booking, copies) = (&papers.booking, papers.copies(refund));
    let total = papers.contents(refund)?.map(|contents| contents.total);
    if refund.is_some() && total.is_none() {
        return Flash::info(t!("receipt-refund-failed")).see(paths::Receipt(id));
    }
    let (title, to_booking) = (paper::title(refund), t!("booking-titled", reference = booking.reference));
    let way_back = match refund {
        Some(_) => back(paths::Receipt(id), paper::title(None)),
        None if booking.customer == Some(asker.id) => back(paths::Booking(id), to_booking),
        None => back(paths::DeskBooking(id), to_booking),
    };
    let last_name = copies.last().copied().or(papers.issued.last()).and_then(|issued| issued.name.as_ref());
    let fields = fields
        .or("name", last_name.unwrap_or(&booking.name))
        .with("seen", copies.len())
        .with("amount", total.map_or(0, |total| total.minor));

    visit.form(title.clone(), fields, || {
        let latest = copies.last();
        let offer = match total {
            None => view! { <Notice tone=Tone::Info>{t!("receipt-nothing-paid")}</Notice> }.into_any(),
            Some(_) if booking.is_erased => view! { <p class="no-print">{t!("receipt-booking-erased")}</p> }.into_any(),
            Some(total) => {
                let (about, button) = match (latest, refund) {
                    (Some(_), _) => (t!("receipt-about-again", total), t!("receipt-issue-again")),
                    (None, None) => (t!("receipt-about", total), t!("receipt-issue")),
                    (None, Some(_)) => (t!("receipt-about-refund", total), t!("receipt-issue-refund")),
                };
                let due = booking.due();
                let part =
                    (refund.is_none() && due.minor > 0).then(|| view! { <p>{t!("receipt-about-part", due)}</p> });
                view! {
                    <Form class="card form no-print" action=address(id, refund)>
                        <Hidden name="seen" />
                        <Hidden name="amount" />
                        <p>{about}</p>
                        {part}
                        <Field name="name" label=t!("receipt-name") hint=t!("receipt-name-hint") required=true />
                        <button class="button primary">{button}</button>
                    </Form>
                }
                .into_any()
            }
        };
        let print = latest.map(|_| view! { <PrintButton /> });
        view! {
            <div class="medium receipt-page">
                <Heading title back=way_back>{print}</Heading>
                {latest.map(|issued| paper::draw(issued, total))}
                {offer}
                {refunds(&papers).filter(|_| refund.is_none())}
            </div>
        }
    })
}

/// They are printed with the receipt, which does not take them off.
fn refunds(papers: &Papers) -> Option<AnyView> {
    let rows = papers.refunds.iter().map(|refund| {
        let href = paths::RefundReceipt(papers.booking.id, refund.id);
        let link = (refund.status != Status::Failed).then(|| view! { <a href=href>{t!("receipt-refund-title")}</a> });
        view! {
            <tr>
                <th scope="row">{say(refund.at)}</th>
                <td>{say(refund.contents.total)}</td>
                <td>{say(refund.tender.label())}</td>
                <td>{say(refund.status.label())}</td>
                <td>{link}</td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let columns =
        [t!("receipt-date"), t!("receipt-amount"), t!("receipt-method"), t!("status"), t!("receipt-document")];
    (!papers.refunds.is_empty()).then(|| {
        view! {
            <section class="form receipt-refunds">
                <h2>{t!("receipt-refunds")}</h2>
                <p class="muted">{t!("receipt-refunds-hint")}</p>
                <Table label=t!("receipt-refunds") columns=columns>{rows}</Table>
            </section>
        }
        .into_any()
    })
}
