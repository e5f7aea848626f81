//! Recording what a caller chooses for a booking whose date has changed.

use leptos::prelude::*;
use ticketing::{
    orders::{Booking, Cancelled},
    rescheduling::{
        Change, ChangeStatus,
        choice::{self, Chooser},
    },
};

use crate::{
    components::{Action, Form, Heading, Hidden, back},
    pages::bookings::choice::{RefundForm, no_choice},
    request::{Fields, Flash, Reply, Visit, language, paths, say, t},
};

/// For the booking's page at the desk.
#[component]
pub fn CallersChoice(booking: Booking, change: Change) -> impl IntoView {
    let (id, was) = (booking.id, change.was);
    let status = match change.status {
        ChangeStatus::Retimed | ChangeStatus::Transferred => t!("caller-has-new-date", was),
        ChangeStatus::ToBeAnnounced => t!("caller-awaits-date", was),
        ChangeStatus::Moving => t!("caller-is-moving", was),
        ChangeStatus::Unseated => t!("caller-is-unseated", was),
    };
    let has_paid = booking.balance.paid > 0;
    let refund = match (change.is_open, change.refund_until) {
        (true, Some(until)) if !has_paid => t!("caller-cancel-until", until),
        (true, None) if !has_paid => t!("caller-cancel-is-open"),
        (true, Some(until)) => t!("caller-refund-until", until),
        (true, None) => t!("caller-refund-is-open"),
        (false, _) => t!("caller-refund-is-closed"),
    };
    let news =
        language::current().sentences([Some(status), Some(refund), change.has_kept.then(|| t!("caller-has-kept"))]);
    let buttons = change.is_open.then(|| {
        let keep = (!change.has_kept && booking.lapses_at().is_none())
            .then(|| view! { <Action to=paths::DeskKeep(id) label=t!("caller-keep") /> });
        let give_up = giving_up(&booking);
        view! {
            <div class="actions">
                {keep}
                <a class="button" href=paths::DeskFullRefund(id)>{give_up}</a>
            </div>
        }
    });
    view! {
        <section class="card form no-print">
            <h2>{t!("change-title")}</h2>
            <p>{news}</p>
            <p class="prose muted">{change.reason}</p>
            {buttons}
        </section>
    }
    .into_any()
}

pub fn giving_up(booking: &Booking) -> String {
    if booking.balance.paid > 0 { t!("caller-refund") } else { t!("change-cancel") }
}

pub async fn keep(paths::DeskKeep(id): paths::DeskKeep, visit: Visit) -> Reply {
    let flash = match choice::keep(visit.db(), Chooser::Desk(visit.actor()?, id)).await? {
        true => Flash::good(t!("caller-has-kept")),
        false => Flash::info(t!("nothing-changed")),
    };
    flash.see(paths::DeskBooking(id))
}

pub async fn ask(paths::DeskFullRefund(id): paths::DeskFullRefund, visit: Visit, fields: Fields) -> Reply {
    let booking = Chooser::Desk(visit.actor()?, id).booking(visit.db()).await?;
    if let Some(refusal) = choice::obstacle(visit.db(), &booking).await? {
        return no_choice(&booking, &refusal).see(paths::DeskBooking(id));
    }
    let tickets: Vec<_> = booking.live_tickets().collect();
    let refund = booking.cancelling(&tickets, false).refund;
    let count = tickets.len();
    let (title, effect, button) = match refund.minor {
        0 => (t!("caller-cancel-title"), t!("caller-cancels-unpaid", count), t!("change-cancel")),
        _ => (t!("caller-refund-title"), t!("caller-cancels-and-refunds", count, refund), t!("refund-in-full-button")),
    };
    let lead = format!("{} · {}", say(booking.shown_name()), say(&booking.performance));
    visit.form(title.clone(), fields, move || {
        let way_back = back(paths::DeskBooking(id), t!("desk-back-to-booking"));
        view! {
            <div class="narrow">
                <Heading title lead back=way_back />
                <Form class="card form">
                    <p><strong>{effect}</strong></p>
                    <p class="muted">{t!("call-off-is-final")}</p>
                    <Hidden name="refund" value=refund.minor.to_string() />
                    <div class="actions">
                        <button class="button primary">{button}</button>
                        <a class="button" href=paths::DeskBooking(id)>{t!("desk-keep-seats")}</a>
                    </div>
                </Form>
            </div>
        }
    })
}

pub async fn refund(paths::DeskFullRefund(id): paths::DeskFullRefund, visit: Visit, fields: Fields) -> Reply {
    let RefundForm { refund } = fields.read()?;
    let flash = match visit.storefront().take_refund(Chooser::Desk(visit.actor()?, id), refund).await {
        Ok(Cancelled { tickets, .. }) if tickets.is_empty() => Flash::info(t!("cancel-was-done-before")),
        Ok(Cancelled { booking, tickets, money }) => {
            let by_hand = booking.due().negated().at_least_zero();
            let online = by_hand.currency.amount(money.refund.minor - by_hand.minor);
            Flash::good(language::current().sentences([
                Some(t!("desk-cancelled-tickets", count = tickets.len())),
                (online.minor > 0).then(|| t!("till-being-refunded", amount = online)),
                (by_hand.minor > 0).then(|| t!("till-hand-back-now", amount = by_hand)),
            ]))
        }
        Err(error) => return ask(paths::DeskFullRefund(id), visit, fields.refused(error)?).await,
    };
    flash.see(paths::DeskBooking(id))
}
