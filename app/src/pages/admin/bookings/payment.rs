//! Taking money at the desk, and undoing a payment that was entered by mistake.

use base::creation::Created;
use leptos::prelude::*;
use ticketing::{
    box_office,
    ledger::Tender,
    orders::{Booking, Status},
    payments::{desk, desk::Entry},
};

use super::{balance, with_date};
use crate::{
    components::{Field, Form, Heading, Hidden, back},
    request::{Fields, Flash, Reply, Visit, language, paths, say, t},
};

/// What is due stands in the amount until another is typed.
pub fn with_due(fields: Fields, booking: &Booking) -> Fields {
    fields.or("amount", booking.due().figure())
}

/// They stand in a form that posts to `paths::DeskPayment`, whose fields are `with_due`.
pub fn controls(booking: &Booking) -> AnyView {
    let buttons = Tender::BY_HAND.map(|tender| {
        let class = if tender == Tender::Cash { "button primary" } else { "button" };
        view! {
            <button class=class name="method" value=tender.name()>
                {t!("till-take-by", tender = tender.name())}
            </button>
        }
    });
    let due = booking.balance.due().to_string();
    view! {
        <Hidden name="due" value=due />
        <div class="till">
            <Field
                name="amount"
                label=t!("till-amount")
                hint=t!("till-amount-hint")
                required=true
                inputmode="decimal"
                autocomplete="off"
            />
            <Field
                name="handed"
                label=t!("till-handed")
                hint=t!("till-handed-hint")
                inputmode="decimal"
                autocomplete="off"
            />
        </div>
        <div class="actions">{buttons}</div>
    }
    .into_any()
}

pub async fn page(paths::DeskPayment(id): paths::DeskPayment, visit: Visit, fields: Fields) -> Reply {
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    if booking.balance.due() <= 0 {
        let refusal = fields.problem().map(|problem| Flash::bad(problem.detail.clone()));
        return refusal.unwrap_or_else(|| Flash::info(t!("till-nothing-due"))).see(paths::DeskBooking(id));
    }
    let lead = format!("{} · {}", with_date(&booking), balance(&booking));
    visit.form(t!("till-take"), with_due(fields, &booking), move || {
        view! {
            <div class="narrow">
                <Heading title=t!("till-take") lead back=back(paths::DeskBooking(id), t!("desk-back-to-booking")) />
                <Form class="card form" action=paths::DeskPayment(id)>{controls(&booking)}</Form>
            </div>
        }
    })
}

pub async fn submit(paths::DeskPayment(id): paths::DeskPayment, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let booking = box_office::booking(visit.db(), actor, id).await?;
    let outcome = async {
        let ((taking, change), key) = (fields.read::<Entry>()?.read(&booking)?, fields.key()?);
        let stop_paying = visit.storefront().stop_paying(id);
        let Created { record: booking, replayed } =
            desk::take_instead(visit.db(), actor, Some(&key), taking, stop_paying).await?;
        let (amount, due) = (booking.performance.currency.amount(taking.amount), booking.due());
        let news = [
            Some(t!("till-took", amount, tender = say(taking.tender.label()))),
            change.map(|change| t!("till-give-change", change)),
            (due.minor > 0).then(|| t!("till-still-due", due)),
        ];
        let news = language::current().sentences(news.into_iter().flatten());
        Ok(if replayed { Flash::info(t!("till-was-recorded")) } else { Flash::good(news) })
    };
    match outcome.await {
        Ok(flash) => flash.see(paths::DeskBooking(id)),
        Err(error) => page(paths::DeskPayment(id), visit, fields.refused(error)?).await,
    }
}

pub async fn undo(paths::UndoPayment(id, payment): paths::UndoPayment, visit: Visit) -> Reply {
    let actor = visit.actor()?;
    // Anything but correcting one's own slip could stand in for a refund.
    let is_own = desk::own_takings(visit.db(), actor, &[id]).await?.iter().any(|holding| holding.payment == payment);
    let is_left = desk::holdings(visit.db(), actor, id).await?.iter().any(|holding| holding.payment == payment);
    if (is_left && !is_own) || desk::undo_would_refund_online(visit.db(), actor, id, payment).await? {
        visit.require_second_factor()?;
    }
    let Some(undone) = desk::undo(visit.db(), actor, id, payment).await? else {
        return Flash::info(t!("till-nothing-to-undo")).see(paths::DeskBooking(id));
    };
    let (booking, paid) = (&undone.booking, undone.booking.paid());
    let news = match booking.status {
        Status::Confirmed if booking.due().minor > 0 => t!("till-undone-still-confirmed", paid),
        _ => t!("till-undone", paid),
    };
    let news = language::current().sentences([news].into_iter().chain(undone.warnings().map(say)));
    if undone.moved.is_empty() { Flash::good(news) } else { Flash::info(news) }.see(paths::DeskBooking(id))
}
