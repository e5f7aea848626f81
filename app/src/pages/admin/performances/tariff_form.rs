//! The fields for how a performance is paid for: the ways to pay, fees, tax and refunds.

use base::{Error, Result, money::Currency, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    pricing::{Method, RefundTerms, Tariff, TaxRate},
    programme::Performance,
};

use crate::{
    components::{Checkbox, Field, Hidden},
    request::{Fields, Stored, Tick, say, t},
};

/// The fields that hold an amount.
pub const AMOUNTS: [&str; 3] = ["ticket_fee", "order_fee", "cancel_fee"];

pub fn methods(currency: Currency) -> impl Iterator<Item = Method> {
    Method::ALL.into_iter().filter(move |&method| method != Method::Konbini || currency.code() == "JPY")
}

/// A site without a provider is not asked how customers pay.
#[component]
pub fn TariffFields(currency: Currency, has_provider: bool) -> impl IntoView {
    let sent = use_context::<Fields>().unwrap_or_default();
    let is_asked = has_provider || Method::ALL.iter().any(|method| method.is_online() && sent.has(method.name()));
    let methods = is_asked.then(|| {
        let methods = methods(currency);
        view! {
            <fieldset>
                <legend>{t!("terms-ways-to-pay")}</legend>
                <Hidden name="ways_were_asked" value="yes" />
                {methods.map(|method| view! { <Checkbox name=method.name() label=say(method.label()) /> }).collect_view()}
            </fieldset>
        }
    });
    view! {
        <fieldset class="card pairs">
            <legend>{t!("terms-paying")}</legend>
            {methods}
            <Field name="ticket_fee" label=t!("terms-ticket-fee") inputmode="decimal" hint=t!("terms-fee-hint") />
            <Field name="order_fee" label=t!("terms-order-fee") inputmode="decimal" hint=t!("terms-fee-hint") />
            <Field
                name="tax_rate"
                label=t!("terms-tax-rate")
                inputmode="decimal"
                hint=t!("terms-tax-rate-hint", rate = TaxRate::usual(currency).to_string())
            />
            <Field
                name="fee_tax_rate"
                label=t!("terms-fee-tax-rate")
                inputmode="decimal"
                hint=t!("terms-fee-tax-rate-hint")
            />
            <Field name="cancel_fee" label=t!("terms-cancel-fee") inputmode="decimal" hint=t!("terms-cancel-fee-hint") />
            <Checkbox name="no_refund" label=t!("terms-no-refund") />
        </fieldset>
    }
}

/// All but the amounts, which are no guide in another currency.
pub fn stored_rules(stored: Stored, tariff: &Tariff) -> Stored {
    let tick = |is_on| if is_on { "yes" } else { "" };
    let rate = |rate: Option<TaxRate>| rate.map(|rate| rate.percent().to_string()).unwrap_or_default();
    let stored = Method::ALL.iter().fold(stored, |stored, method| {
        stored.with(method.name(), say(method.label()), tick(tariff.payment_methods.contains(method)))
    });
    stored
        .with("tax_rate", t!("terms-tax-rate"), rate(tariff.tax_rate))
        .with("fee_tax_rate", t!("terms-fee-tax-rate"), rate(tariff.fee_tax_rate))
        .with("no_refund", t!("terms-no-refund"), tick(tariff.refunds == RefundTerms::Nothing))
}

pub fn stored_amounts(stored: Stored, model: &Performance) -> Stored {
    let tariff = &model.terms.tariff;
    let figure = |minor| if minor == 0 { String::new() } else { model.currency.amount(minor).figure() };
    stored
        .with("ticket_fee", t!("terms-ticket-fee"), figure(tariff.ticket_fee))
        .with("order_fee", t!("terms-order-fee"), figure(tariff.order_fee))
        .with("cancel_fee", t!("terms-cancel-fee"), figure(tariff.refunds.fee().unwrap_or(0)))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TariffForm {
    ways_were_asked: Tick,
    ticket_fee: String,
    order_fee: String,
    tax_rate: String,
    fee_tax_rate: String,
    cancel_fee: String,
    no_refund: Tick,
}

/// Without its prices.
pub fn read(fields: &Fields, currency: Currency) -> Result<Tariff> {
    let form: TariffForm = fields.read()?;
    let amount = |field, typed: &str| match typed.trim() {
        "" => Ok(0),
        typed => (currency.read(typed).map(|money| money.minor))
            .ok_or_else(|| Error::invalid(field, msg!("not-an-amount", example = currency.amount(110).figure()))),
    };
    let rate = |field, typed: &str| (!typed.trim().is_empty()).then(|| TaxRate::parse(field, typed)).transpose();
    let ticked = Method::ALL.into_iter().filter(|method| fields.has(method.name()));
    let cancel_fee = amount("cancel_fee", &form.cancel_fee)?;
    if *form.no_refund && cancel_fee != 0 {
        return Err(Error::invalid("cancel_fee", msg!("cancel-fee-without-refund")));
    }
    Ok(Tariff {
        ticket_fee: amount("ticket_fee", &form.ticket_fee)?,
        order_fee: amount("order_fee", &form.order_fee)?,
        tax_rate: rate("tax_rate", &form.tax_rate)?,
        fee_tax_rate: rate("fee_tax_rate", &form.fee_tax_rate)?,
        payment_methods: if *form.ways_were_asked { ticked.collect() } else { vec![Method::Door] },
        refunds: RefundTerms::keeping((!*form.no_refund).then_some(cancel_fee)),
        ..Tariff::default()
    })
}
