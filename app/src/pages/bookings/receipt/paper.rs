//! A receipt, or the statement of a refund, as it was issued, and the parts that a quote and an invoice share.

use base::{ids::RefundId, money::Money};
use leptos::prelude::*;
use ticketing::receipts::{Document, Issued, Issuer, Line, Taxed};

use crate::request::{say, t};

pub fn title(refund: Option<RefundId>) -> String {
    if refund.is_some() { t!("receipt-refund-title") } else { t!("receipt-title") }
}

/// `total_now` is what it would be for if it were issued now.
pub fn draw(issued: &Issued, total_now: Option<Money>) -> AnyView {
    let Document { issuer, performance, sold_on, contents, repeats } = &issued.document;
    let is_refund = issued.refund.is_some();
    let qualified = issuer.invoice_number.as_ref().map(|_| {
        view! { <p class="muted">{if is_refund { t!("receipt-is-return-invoice") } else { t!("receipt-is-invoice") }}</p> }
    });
    let reissue = (!repeats.is_empty()).then(|| view! { <strong class="reissue">{t!("receipt-reissue")}</strong> });
    let to = issued.name.as_ref().map_or_else(|| t!("booking-name-erased"), |name| t!("receipt-to", name));

    let how = if is_refund { t!("receipt-refunded-by") } else { t!("receipt-paid-by") };
    let handovers = contents.handovers.iter().map(|each| {
        (how.clone(), t!("receipt-handover", date = each.on, method = each.tender.label(), amount = each.amount))
    });
    let facts = [
        (t!("receipt-number"), issued.number.clone()),
        (t!("receipt-issued-on"), say(issued.at.date())),
        (t!("receipt-for"), t!("receipt-for-tickets", performance)),
        (t!("receipt-sold-on"), say(sold_on)),
    ];
    let facts = facts.into_iter().chain(handovers).map(|(term, value)| view! { <dt>{term}</dt><dd>{value}</dd> });

    let notes = [
        (!repeats.is_empty()).then(|| t!("receipt-repeats", numbers = repeats)),
        total_now.is_none_or(|now| now.minor < contents.total.minor).then(|| t!("receipt-is-outdated")),
    ];
    let notes = notes.into_iter().flatten().map(|note| view! { <p><strong>{note}</strong></p> });
    view! {
        <article class="receipt card">
            <header>
                <h2>{title(issued.refund)}</h2>
                {reissue}
                {qualified}
            </header>
            <p class="to">{to}</p>
            <p class="sum">{say(contents.total)}</p>
            <p>{if is_refund { t!("receipt-we-refund") } else { t!("receipt-we-received") }}</p>
            <dl>{facts.collect_view()}</dl>
            {lines(&contents.lines, &contents.rates, contents.total)}
            {taxes(&contents.rates)}
            {notes.collect_view()}
            {footer(issuer)}
        </article>
    }
    .into_any()
}

pub fn footer(issuer: &Issuer) -> AnyView {
    let number = issuer.invoice_number.as_ref().map(|number| view! { <p>{t!("receipt-invoice-number", number)}</p> });
    view! {
        <footer>
            <p><strong>{issuer.name.clone()}</strong></p>
            {number}
            <p class="prose">{issuer.contact.clone()}</p>
        </footer>
    }
    .into_any()
}

fn is_taxed(rates: &[Taxed]) -> bool {
    rates.iter().any(|taxed| taxed.rate.percent() > 0.0)
}

pub fn lines(lines: &[Line], rates: &[Taxed], total: Money) -> AnyView {
    let is_taxed = is_taxed(rates);
    let rows = lines.iter().map(|line| {
        view! {
            <tr>
                <th scope="row">{say(&line.what)}</th>
                {is_taxed.then(|| view! { <td>{line.rate.map(|rate| rate.to_string())}</td> })}
                <td>{say(line.amount)}</td>
            </tr>
        }
    });
    view! {
        <table>
            <thead>
                <tr>
                    <th scope="col">{t!("receipt-item")}</th>
                    {is_taxed.then(|| view! { <th scope="col">{t!("receipt-rate")}</th> })}
                    <th scope="col">{t!("receipt-amount")}</th>
                </tr>
            </thead>
            <tbody>{rows.collect_view()}</tbody>
            <tfoot>
                <tr>
                    <th scope="row" colspan=is_taxed.then_some("2")>{t!("receipt-total")}</th>
                    <td>{say(total)}</td>
                </tr>
            </tfoot>
        </table>
    }
    .into_any()
}

pub fn taxes(rates: &[Taxed]) -> Option<AnyView> {
    let rows = rates.iter().map(|taxed| {
        view! {
            <tr>
                <th scope="row">{t!("receipt-taxed-at", rate = taxed.rate.to_string())}</th>
                <td>{say(taxed.total)}</td>
                <td>{say(taxed.tax)}</td>
            </tr>
        }
    });
    is_taxed(rates).then(|| {
        view! {
            <table>
                <thead>
                    <tr>
                        <th scope="col">{t!("receipt-rate")}</th>
                        <th scope="col">{t!("receipt-with-tax")}</th>
                        <th scope="col">{t!("receipt-tax")}</th>
                    </tr>
                </thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        }
        .into_any()
    })
}
