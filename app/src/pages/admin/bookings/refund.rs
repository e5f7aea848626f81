//! Refunding any part of what was paid. Staff are told where each part will go before it does.

use base::creation::Created;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    ledger::{Holding, Tender},
    orders::Booking,
    payments::{desk, desk::Refunding},
};

use super::{money::ways_back, with_date};
use crate::{
    components::{Field, Form, Heading, Hidden, Select, back, options},
    request::{Fields, Flash, Reply, Tick, Visit, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct RefundForm {
    amount: String,
    reason: String,
    /// Empty for the way that it came.
    method: String,
    paid: Option<i64>,
    /// Staff have been shown where it goes.
    confirmed: Tick,
    change: Tick,
}

impl RefundForm {
    fn refunding(&self, booking: &Booking) -> base::Result<Refunding<'_>> {
        Ok(Refunding {
            booking: booking.id,
            amount: desk::read_amount("amount", booking.performance.currency, &self.amount)?.minor,
            reason: &self.reason,
            by_hand: (!self.method.is_empty()).then(|| Tender::parse_by_hand(&self.method)).transpose()?,
            paid_seen: self.paid,
        })
    }
}

pub async fn page(paths::DeskRefund(id): paths::DeskRefund, visit: Visit, fields: Fields) -> Reply {
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    let (paid, owed) = (booking.paid(), booking.due().negated());
    if paid.minor <= 0 {
        let refusal = fields.problem().map(|problem| Flash::bad(problem.detail.clone()));
        return refusal.unwrap_or_else(|| Flash::info(t!("till-nothing-to-refund"))).see(paths::DeskBooking(id));
    }
    let fields = if owed.minor > 0 { fields.or("amount", owed.figure()) } else { fields };
    let by_hand = Tender::BY_HAND.map(|tender| (tender.name(), t!("till-by-hand", tender = say(tender.label()))));
    let methods = options([("", t!("till-the-way-it-came"))].into_iter().chain(by_hand));
    let controls = move || {
        view! {
            <Hidden name="paid" value=paid.minor.to_string() />
            <Field
                name="amount"
                label=t!("till-refund-amount")
                hint=t!("till-refund-amount-hint", paid)
                required=true
                inputmode="decimal"
                autocomplete="off"
            />
            <Field name="reason" label=t!("till-reason") hint=t!("till-reason-hint") required=true autocomplete="off" />
            <Select name="method" label=t!("till-refund-method") options=methods />
            <button class="button primary">{t!("till-review-refund")}</button>
        }
        .into_any()
    };
    draw(&visit, &booking, fields, controls)
}

fn review(visit: &Visit, booking: &Booking, fields: Fields, parts: &[Holding]) -> Reply {
    let currency = booking.performance.currency;
    let amount = currency.amount(parts.iter().map(|part| part.amount).sum());
    let unowed = currency.amount(amount.minor - booking.balance.surplus());
    let (ways, paid) = (ways_back(parts, currency), booking.balance.paid.to_string());
    let reason = fields.has("reason").then(|| t!("till-reason-is", reason = fields.get("reason")));
    let reduction = (unowed.minor > 0).then(|| t!("till-refund-reduces", amount = unowed));
    let notes = [reason, reduction, Some(t!("till-refund-is-final"))];
    draw(visit, booking, fields, move || {
        view! {
            <Hidden name="amount" />
            <Hidden name="reason" />
            <Hidden name="method" />
            <Hidden name="paid" value=paid />
            <Hidden name="confirmed" value="yes" />
            <p><strong>{ways}</strong></p>
            {notes.into_iter().flatten().map(|note| view! { <p>{note}</p> }).collect_view()}
            <div class="actions">
                <button class="button primary">{t!("till-refund-button", amount)}</button>
                <button class="button" name="change" value="yes">{t!("till-change-refund")}</button>
            </div>
        }
        .into_any()
    })
}

fn draw(
    visit: &Visit,
    booking: &Booking,
    fields: Fields,
    controls: impl FnOnce() -> AnyView + Send + 'static,
) -> Reply {
    let (id, lead) = (booking.id, with_date(booking));
    visit.form(t!("till-refund"), fields, move || {
        view! {
            <div class="narrow">
                <Heading title=t!("till-refund") lead back=back(paths::DeskBooking(id), t!("desk-back-to-booking")) />
                <Form class="card form" action=paths::DeskRefund(id)>{controls()}</Form>
            </div>
        }
    })
}

pub async fn submit(paths::DeskRefund(id): paths::DeskRefund, visit: Visit, fields: Fields) -> Reply {
    let (actor, form): (_, RefundForm) = (visit.actor()?, fields.read()?);
    if *form.change {
        return page(paths::DeskRefund(id), visit, fields).await;
    }
    let booking = box_office::booking(visit.db(), actor, id).await?;
    let holdings = desk::holdings(visit.db(), actor, id).await?;
    let outcome = async {
        let refunding = form.refunding(&booking)?;
        let parts = refunding.parts(&booking, holdings);
        if !*form.confirmed {
            return Ok(review(&visit, &booking, fields.clone(), &parts?));
        }
        let flash = match desk::refund(visit.db(), actor, Some(&fields.key()?), refunding).await? {
            Created { replayed: true, .. } => Flash::info(t!("till-was-recorded")),
            Created { .. } => {
                let currency = booking.performance.currency;
                let online = parts.iter().flatten().filter(|part| part.tender.is_online()).map(|part| part.amount);
                let online = currency.amount(online.sum());
                let done = t!("till-refunded", amount = currency.amount(refunding.amount));
                let sent = (online.minor > 0).then(|| t!("till-being-refunded", amount = online));
                Flash::good(language::current().sentences([done].into_iter().chain(sent)))
            }
        };
        Ok(flash.see(paths::DeskBooking(id)))
    };
    match outcome.await {
        Ok(reply) => reply,
        Err(error) => page(paths::DeskRefund(id), visit, fields.refused(error)?).await,
    }
}
