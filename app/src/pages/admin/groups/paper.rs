//! A group's quote and its invoice: issuing one, and showing it as it was issued.

use base::{Error, hall_time, ids::BookingId, msg};
use chrono::TimeDelta;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::groups::papers::{self, Document, Kind, Paper, Papers, Request};

use crate::{
    components::{Field, Form, Heading, Hidden, Notice, PrintButton, Tone, back},
    pages::bookings::receipt::paper::{footer, lines, taxes},
    request::{Fields, Flash, Number, Reply, Visit, WithParam, paths, say, t},
};

pub async fn quote(paths::GroupQuote(id): paths::GroupQuote, visit: Visit, fields: Fields) -> Reply {
    page(visit, id, Kind::Quote, fields).await
}

pub async fn issue_quote(paths::GroupQuote(id): paths::GroupQuote, visit: Visit, fields: Fields) -> Reply {
    issue(visit, id, Kind::Quote, fields).await
}

pub async fn invoice(paths::GroupInvoice(id): paths::GroupInvoice, visit: Visit, fields: Fields) -> Reply {
    page(visit, id, Kind::Invoice, fields).await
}

pub async fn issue_invoice(paths::GroupInvoice(id): paths::GroupInvoice, visit: Visit, fields: Fields) -> Reply {
    issue(visit, id, Kind::Invoice, fields).await
}

fn address(id: BookingId, kind: Kind) -> String {
    match kind {
        Kind::Quote => paths::GroupQuote(id).into(),
        Kind::Invoice => paths::GroupInvoice(id).into(),
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PaperForm {
    name: String,
    until: String,
    seen: Number<usize>,
    amount: Number<i64>,
}

async fn issue(visit: Visit, booking: BookingId, kind: Kind, fields: Fields) -> Reply {
    let outcome = async {
        let form: PaperForm = fields.read()?;
        let until = form.until.trim().parse().map_err(|_| Error::invalid("until", msg!("paper-needs-a-day")))?;
        let (issued_seen, total_seen) = (form.seen.unwrap_or_default(), form.amount.unwrap_or_default());
        let request = Request { booking, kind, name: &form.name, until, issued_seen, total_seen };
        papers::issue(visit.db(), visit.actor()?, request).await
    };
    match outcome.await {
        Ok(true) => Flash::good(t!("receipt-done-issued")).see(address(booking, kind)),
        Ok(false) => Flash::info(t!("paper-is-current")).see(address(booking, kind)),
        Err(error) => page(visit, booking, kind, fields.refused(error)?).await,
    }
}

/// It shows the latest, unless `number` names another.
async fn page(visit: Visit, id: BookingId, kind: Kind, fields: Fields) -> Reply {
    let papers = papers::of(visit.db(), visit.actor()?, id, kind).await?;
    let (booking, issued) = (&papers.group.booking, &papers.issued);
    let named = issued.iter().position(|paper| paper.number == fields.get("number"));
    let shown = named.or(issued.len().checked_sub(1));
    let name = issued.last().and_then(|paper| paper.name.as_ref()).unwrap_or(&booking.name);
    let fields = (fields.or("name", name).or("until", usual_day(&papers)))
        .with("seen", issued.len())
        .with("amount", papers.charges.total.minor);
    let title = t!("paper-title", kind = kind.name());

    visit.form(title.clone(), fields, || {
        let print = shown.map(|_| view! { <PrintButton /> });
        view! {
            <div class="medium receipt-page">
                <Heading title back=back(paths::Group(id), t!("group-back"))>{print}</Heading>
                {shown.map(|index| draw(&papers, kind, index))}
                {offer(&papers, kind)}
                {all(&papers, kind)}
            </div>
        }
    })
}

/// That of the one before, or of the booking's deadline, or else in 30 days.
fn usual_day(Papers { group, issued, .. }: &Papers) -> String {
    let performance = &group.booking.performance;
    let today = performance.hall.time_zone.at(performance.as_of).local().date();
    let known = [issued.last().map(|paper| paper.document.until), group.booking.pay_by.map(|time| time.local().date())];
    known.into_iter().flatten().find(|day| *day >= today).unwrap_or(today + TimeDelta::days(30)).to_string()
}

fn offer(papers: &Papers, kind: Kind) -> AnyView {
    let (booking, total) = (&papers.group.booking, papers.charges.total);
    if booking.has_ended() || booking.is_erased {
        let why = if booking.is_erased { t!("receipt-booking-erased") } else { t!("group-has-ended") };
        return view! { <Form class="no-print"><p>{why}</p></Form> }.into_any();
    }
    let (action, kind) = (address(booking.id, kind), kind.name());
    let (about, button) = match papers.issued.last() {
        Some(last) => (t!("paper-about-again", total, number = last.number), t!("paper-issue-again", kind)),
        None => (t!("paper-about", total), t!("paper-issue", kind)),
    };
    let lapses = booking.lapsing().map(|news| view! { <Notice tone=Tone::Info>{say(news)}</Notice> });
    view! {
        <Form class="card form no-print" action>
            <Hidden name="seen" />
            <Hidden name="amount" />
            <p>{about}</p>
            {lapses}
            <Field name="name" label=t!("receipt-name") required=true />
            <Field name="until" label=t!("paper-until", kind) kind="date" required=true />
            <button class="button primary">{button}</button>
        </Form>
    }
    .into_any()
}

fn all(papers: &Papers, kind: Kind) -> Option<AnyView> {
    let items = papers.issued.iter().rev().map(|Paper { number, at, document, .. }| {
        let href = address(papers.group.booking.id, kind).with_param("number", number);
        let about = format!(" · {} · {}", say(at.date()), say(document.charges.total));
        view! { <li><a href=href>{number.clone()}</a>{about}</li> }
    });
    (papers.issued.len() > 1).then(|| {
        view! {
            <section class="form no-print">
                <h2>{t!("paper-all")}</h2>
                <ul class="form">{items.collect_view()}</ul>
            </section>
        }
        .into_any()
    })
}

fn draw(papers: &Papers, kind: Kind, index: usize) -> AnyView {
    let Paper { number, name, at, document } = &papers.issued[index];
    let Document { issuer, bank_account, charges, paid, until } = document;
    let (is_invoice, kind) = (kind == Kind::Invoice, kind.name());
    let due = paid.currency.amount(charges.total.minor - paid.minor).at_least_zero();
    let qualified = (is_invoice && issuer.invoice_number.is_some())
        .then(|| view! { <p class="muted">{t!("receipt-is-invoice")}</p> });
    let to = name.as_ref().map_or_else(|| t!("booking-name-erased"), |name| t!("paper-to", name));

    let facts = [
        Some((t!("receipt-number"), number.clone())),
        Some((t!("receipt-issued-on"), say(at.date()))),
        Some((t!("paper-subject"), t!("paper-subject-tickets", performance = charges.performance))),
        Some((t!("paper-until", kind), say(hall_time::date(*until)))),
        (paid.minor != 0).then(|| (t!("paper-paid"), say(paid))),
        (paid.minor != 0).then(|| (t!("paper-due"), say(due))),
        bank_account.clone().map(|account| (t!("paper-bank-account"), account)),
    ];
    let facts =
        facts.into_iter().flatten().map(|(term, value)| view! { <dt>{term}</dt><dd class="prose">{value}</dd> });
    let replaces = index.checked_sub(1).map(|before| t!("paper-replaces", number = papers.issued[before].number));
    let fate = match papers.issued.get(index + 1) {
        Some(next) => Some(t!("paper-is-replaced", number = next.number)),
        None => (*charges != papers.charges).then(|| t!("paper-is-outdated")),
    };
    let notes = [replaces, fate].into_iter().flatten().map(|note| view! { <p><strong>{note}</strong></p> });
    view! {
        <article class="receipt card">
            <header>
                <h2>{t!("paper-title", kind)}</h2>
                {qualified}
            </header>
            <p class="to">{to}</p>
            <p>{t!("paper-greeting", kind)}</p>
            <p class="sum">{say(if is_invoice { due } else { charges.total })}</p>
            <dl>{facts.collect_view()}</dl>
            {lines(&charges.lines, &charges.rates, charges.total)}
            {taxes(&charges.rates)}
            {notes.collect_view()}
            {footer(issuer)}
        </article>
    }
    .into_any()
}
