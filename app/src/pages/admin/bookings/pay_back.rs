//! Recording how money that the house owed was handed back.

use base::creation::Created;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    ledger::{Holding, Tender},
    orders::Booking,
    payments::{desk, desk::Refunding},
};

use crate::{
    components::{Hidden, Once},
    request::{Fields, Flash, Reply, Visit, paths, t},
};

/// Its amounts are in minor units, as the form was drawn.
#[derive(Default, Deserialize)]
#[serde(default)]
struct PayBackForm {
    owed: i64,
    paid: Option<i64>,
    method: String,
}

pub fn form(booking: &Booking, holdings: &[Holding]) -> AnyView {
    let owed = booking.due().negated();
    let came_by = holdings.iter().map(|holding| holding.tender).find(|tender| !tender.is_online());
    let buttons = Tender::BY_HAND.map(|tender| {
        let class = if Some(tender) == came_by { "button primary" } else { "button" };
        view! {
            <button class=class name="method" value=tender.name()>
                {t!("till-paid-back-by", tender = tender.name())}
            </button>
        }
    });
    let (amount, paid) = (owed.minor.to_string(), booking.balance.paid.to_string());
    view! {
        <form class="form" method="post" action=paths::DeskPayBack(booking.id)>
            <Once />
            <Hidden name="owed" value=amount />
            <Hidden name="paid" value=paid />
            <p><strong>{t!("till-hand-back-now", amount = owed)}</strong></p>
            <div class="actions">{buttons}</div>
        </form>
    }
    .into_any()
}

pub async fn submit(paths::DeskPayBack(id): paths::DeskPayBack, visit: Visit, fields: Fields) -> Reply {
    let form: PayBackForm = fields.read()?;
    let by_hand = Some(Tender::parse_by_hand(&form.method)?);
    let refunding = Refunding { booking: id, amount: form.owed, reason: "", by_hand, paid_seen: form.paid };
    match desk::pay_back(visit.db(), visit.actor()?, Some(&fields.key()?), refunding).await? {
        Created { replayed: true, .. } => Flash::info(t!("till-was-recorded")),
        Created { record, .. } => {
            Flash::good(t!("till-refunded", amount = record.performance.currency.amount(form.owed)))
        }
    }
    .see(paths::DeskBooking(id))
}
