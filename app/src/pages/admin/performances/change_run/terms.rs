//! What the form asks of one date: its own terms, but for the controls that were touched.

use base::{Error, Result, hall_time::GivenTime, msg};
use serde::Deserialize;
use site::publishing::Amendment;
use ticketing::{
    pricing::{Method, RefundTerms, Tariff},
    programme::{Billing, Performance, Room, Status},
};

use super::{
    controls::{chosen, given},
    prices,
    run::Run,
};
use crate::{
    pages::admin::performances::{run_form, tariff_form, terms_form},
    request::{Fields, Number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct RunTermsForm {
    status: String,
    #[serde(rename = "waiting_room.minutes")]
    turn_minutes: Number<u32>,
    drop_label: Vec<String>,
}

pub fn amendment(fields: &Fields, old: &Performance, run: &Run) -> Result<Amendment> {
    let (form, clock): (RunTermsForm, _) = (fields.read()?, given(fields, "clock"));
    let start = match clock {
        Some(clock) => old.starts_at.local().date().and_time(run_form::clock("clock", clock)?),
        None => old.starts_at.local(),
    };
    let starts_at = if clock.is_some() { GivenTime::Local(start) } else { old.starts_at.utc().into() };
    let mut terms = old.terms.shifted(starts_at.resolve("clock", old.hall.time_zone)?.utc() - old.starts_at.utc());
    let typed = terms_form::read_all_but_prices(fields, old.currency, start)?;

    take(fields, "minutes", &mut terms.minutes, typed.minutes);
    take(fields, "sale_opens_at", &mut terms.sale_opens_at, typed.sale_opens_at);
    take(fields, "sale_closes_at", &mut terms.sale_closes_at, typed.sale_closes_at);
    take(fields, "cancel_until", &mut terms.cancel_until, typed.cancel_until);
    take(fields, "max_seats_per_customer", &mut terms.max_seats_per_customer, typed.max_seats_per_customer);
    terms.needs_confirmed_email = chosen(fields, "needs_confirmed_email").unwrap_or(terms.needs_confirmed_email);
    terms.no_single_gaps = chosen(fields, "no_single_gaps").unwrap_or(terms.no_single_gaps);
    terms.guests = chosen(fields, "guests").unwrap_or(terms.guests);
    terms.allows_handing_on = chosen(fields, "allows_handing_on").unwrap_or(terms.allows_handing_on);

    let minutes = form.turn_minutes.or(terms.waiting_room.map(|room| room.minutes)).unwrap_or(Room::USUAL_MINUTES);
    take(fields, "shoppers", &mut terms.waiting_room, typed.waiting_room);
    terms.waiting_room = terms.waiting_room.map(|room| Room { minutes, ..room });

    if tariff_form::AMOUNTS.iter().any(|name| fields.has(name)) {
        prices::require_currency(fields, old)?;
    }
    change_tariff(fields, &mut terms.tariff, &typed.tariff)?;
    prices::change(fields, old, run, &mut terms)?;
    change_billing(fields, &mut terms.billing, typed.billing, &form.drop_label);
    Ok(Amendment { starts_at, terms, status: status_after(&form.status, old.status) })
}

fn take<T>(fields: &Fields, name: &str, own: &mut T, typed: T) {
    if given(fields, name).is_some() {
        *own = typed;
    }
}

/// Each verb is for the dates whose own page offers it. So pausing a run does not show the public its drafts.
fn status_after(verb: &str, status: Status) -> Option<Status> {
    match (verb, status) {
        ("publish", Status::Draft) | ("resume", Status::Paused) => Some(Status::Published),
        ("pause", Status::Published) => Some(Status::Paused),
        ("withdraw", _) => Some(Status::Draft),
        _ => None,
    }
}

fn change_tariff(fields: &Fields, own: &mut Tariff, typed: &Tariff) -> Result<()> {
    take(fields, "ticket_fee", &mut own.ticket_fee, typed.ticket_fee);
    take(fields, "order_fee", &mut own.order_fee, typed.order_fee);
    take(fields, "tax_rate", &mut own.tax_rate, typed.tax_rate);
    take(fields, "fee_tax_rate", &mut own.fee_tax_rate, typed.fee_tax_rate);
    let is_taken = |method: &Method| chosen(fields, method.name()).unwrap_or(own.payment_methods.contains(method));
    own.payment_methods = Method::ALL.into_iter().filter(is_taken).collect();

    let refunds_nothing = chosen(fields, "no_refund").unwrap_or(own.refunds == RefundTerms::Nothing);
    if refunds_nothing && typed.refunds != RefundTerms::Full {
        return Err(Error::invalid("cancel_fee", msg!("cancel-fee-without-refund")));
    }
    take(fields, "cancel_fee", &mut own.refunds, typed.refunds);
    own.refunds = RefundTerms::keeping((!refunds_nothing).then_some(own.refunds.fee().unwrap_or(0)));
    Ok(())
}

fn change_billing(fields: &Fields, own: &mut Billing, typed: Billing, dropped_labels: &[String]) {
    take(fields, "doors_minutes", &mut own.doors_minutes, typed.doors_minutes);
    own.labels.retain(|label| !dropped_labels.contains(label));
    own.labels.extend(typed.labels);
    // A new notice takes the old one's translations with it. Translations alone are of the notice that a date has.
    if given(fields, "notice").is_some() {
        own.notice = typed.notice;
    } else if let Some((own, typed)) = own.notice.as_mut().zip(typed.notice) {
        own.translations.extend(typed.translations);
    }
}
