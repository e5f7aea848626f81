//! Money at the door: one tap for what is due, and the way back from a wrong tap.

use base::{
    Error,
    actor::{Actor, Role},
    ids::{BookingId, PaymentId, PerformanceId},
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    ledger::{Holding, Tender},
    orders::{Booking, Kind},
    payments::{desk, desk::Entry},
    rights,
};

use super::answer::{Answer, DoorResult};
use crate::{
    components::{Action, Hidden, Once},
    request::{Fields, Reply, Visit, language, paths, say, t},
};

const TENDERS: [Tender; 2] = [Tender::Cash, Tender::Terminal];

/// Of the whole party. What an outside seller owes is no business of its buyers.
pub fn balance(booking: &Booking) -> String {
    match booking.due() {
        _ if booking.kind == Kind::Allocation => t!("door-sold-outside"),
        due if due.minor > 0 => t!("verdict-due", due),
        due if due.minor < 0 => t!("till-to-pay-back", owed = due.negated()),
        _ if booking.balance.paid > 0 => t!("till-settled"),
        _ => t!("till-nothing-to-pay"),
    }
}

/// Each button has a form of its own, because the scanner sends a form without the button that was pressed.
pub fn buttons(at: PerformanceId, booking: &Booking) -> Option<AnyView> {
    let is_payable = booking.kind != Kind::Allocation && !booking.has_ended();
    let (id, due) = (booking.id, Some(booking.due()).filter(|due| due.minor > 0 && is_payable)?);
    let party = move || {
        view! {
            <Hidden name="booking" value=id.to_string() />
            <Hidden name="due" value=due.minor.to_string() />
        }
    };
    let taps = TENDERS.map(|tender| {
        view! {
            <Action to=paths::DoorPayment(at) label=t!("door-take", tender = say(tender.label()), due)>
                {party()}
                <Hidden name="amount" value=due.figure() />
                <Hidden name="method" value=tender.name() />
            </Action>
        }
    });
    let methods = TENDERS.map(|tender| view! { <option value=tender.name()>{say(tender.label())}</option> });
    let view = view! {
        <div class="actions">{taps}</div>
        <details>
            <summary>{t!("door-change-or-part")}</summary>
            <form class="till" method="post" action=paths::DoorPayment(at) autocomplete="off">
                <Once />
                {party()}
                <label class="field">
                    {t!("till-amount")}
                    <input name="amount" value=due.figure() inputmode="decimal" required />
                </label>
                <label class="field">{t!("till-handed")}<input name="handed" inputmode="decimal" /></label>
                <label class="field">{t!("till-method")}<select name="method">{methods}</select></label>
                <button class="button">{t!("till-take")}</button>
            </form>
        </details>
    };
    Some(view.into_any())
}

/// For those of `own` that are this booking's.
pub fn undo_buttons(at: PerformanceId, booking: &Booking, own: &[Holding]) -> AnyView {
    let buttons = own.iter().filter(|holding| holding.booking == booking.id).map(|&holding| {
        let amount = booking.performance.currency.amount(holding.amount);
        let label = t!("door-undo-payment", tender = say(holding.tender.label()), amount);
        view! {
            <Action to=paths::DoorPayment(at) label>
                <Hidden name="booking" value=holding.booking.to_string() />
                <Hidden name="undo" value=holding.payment.to_string() />
            </Action>
        }
    });
    view! { <div class="actions">{buttons.collect_view()}</div> }.into_any()
}

#[derive(Deserialize)]
struct PaymentForm {
    booking: BookingId,
    undo: Option<PaymentId>,
}

pub async fn submit(paths::DoorPayment(at): paths::DoorPayment, visit: Visit, fields: Fields) -> Reply {
    let (actor, PaymentForm { booking: id, undo }) = (visit.actor()?, fields.read()?);
    rights::for_performance(visit.db(), actor, Role::Door, at).await?;
    let outcome = match undo {
        Some(payment) => {
            if desk::undo_would_refund_online(visit.db(), actor, id, payment).await? {
                visit.require_second_factor()?;
            }
            desk::undo(visit.db(), actor, id, payment).await.map(|undone| match undone {
                Some(undone) => {
                    Answer::saying(DoorResult::PaymentUndone, language::current().sentences(undone.warnings().map(say)))
                }
                None => Answer::saying(DoorResult::NotRecorded, t!("till-nothing-to-undo")),
            })
        }
        None => take(&visit, actor, id, &fields).await,
    };
    match outcome {
        Ok(answer) => answer,
        Err(error @ (Error::Invalid { .. } | Error::Stale(_) | Error::Refused(..) | Error::KeyReused)) => {
            Answer::saying(DoorResult::NotRecorded, say(error.message()))
        }
        Err(error) => return Err(error.into()),
    }
    .see(at, Some(id))
}

async fn take(visit: &Visit, actor: Actor, id: BookingId, fields: &Fields) -> base::Result<Answer> {
    let booking = box_office::booking(visit.db(), actor, id).await?;
    let ((taking, change), key) = (fields.read::<Entry>()?.read(&booking)?, fields.key()?);
    desk::take_instead(visit.db(), actor, Some(&key), taking, visit.storefront().stop_paying(id)).await?;
    let amount = booking.performance.currency.amount(taking.amount);
    let took = t!("door-take", tender = say(taking.tender.label()), due = amount);
    Ok(Answer::saying(
        DoorResult::Paid,
        change.map_or(took.clone(), |change| t!("door-took-with-change", took, change)),
    ))
}
