//! Reading the parameters of a new Checkout session.

use super::{Params, Refusal};
use crate::account::{DAY, Item, Purchase, now};

const TEXT: usize = 5000;

pub fn read(params: &mut Params) -> Result<Purchase, Refusal> {
    params.required("mode", |params, name| params.one_of(name, &["payment"]))?;
    // These change nothing that the stand-in shows.
    params.one_of("ui_mode", &["hosted_page"])?;
    params.one_of("submit_type", &["auto", "book", "pay"])?;
    params.one_of("adaptive_pricing[enabled]", &["true", "false"])?;
    params.text("payment_intent_data[receipt_email]", 800)?;
    params.text("payment_intent_data[statement_descriptor_suffix]", 22)?;

    let mut methods = params.list("allowed_payment_method_types", &["card", "konbini", "paypay"])?;
    if methods.is_empty() {
        methods.push("card".to_owned());
    }
    let mut purchase = Purchase {
        items: Vec::new(),
        amount: 0,
        currency: params.id("currency")?.unwrap_or_default().to_lowercase(),
        methods,
        voucher_days: params.number("payment_method_options[konbini][expires_after_days]", 1..=60)?.unwrap_or(3),
        expires_at: params.number("expires_at", 0..=i64::MAX)?.unwrap_or(now() + DAY),
        success_url: params.required("success_url", Params::url)?,
        cancel_url: params.url("cancel_url")?,
        reference: params.text("client_reference_id", 200)?,
        email: params.text("customer_email", 800)?,
        locale: params.one_of("locale", &["auto", "en", "en-GB", "ja"])?,
        metadata: params.metadata("metadata")?,
        intent_metadata: params.metadata("payment_intent_data[metadata]")?,
        description: params.text("payment_intent_data[description]", 1000)?,
    };
    add_item(&mut purchase, params)?;
    while purchase.items.len() < 100 && params.has(&format!("line_items[{}]", purchase.items.len())) {
        add_item(&mut purchase, params)?;
    }
    Ok(purchase)
}

fn add_item(purchase: &mut Purchase, params: &mut Params) -> Result<(), Refusal> {
    let item = format!("line_items[{}]", purchase.items.len());
    let price = |field| format!("{item}[price_data]{field}");

    let currency = params.required(&price("[currency]"), |params, name| params.text(name, 3))?.to_lowercase();
    if !purchase.currency.is_empty() && purchase.currency != currency {
        return Err(Refusal::invalid(&price("[currency]"), "differs from the session's"));
    }
    purchase.currency = currency;
    purchase.amount += params
        .required(&format!("{item}[quantity]"), |params, name| params.number(name, 1..=999_999))?
        * params.required(&price("[unit_amount]"), |params, name| params.number(name, 0..=99_999_999))?;
    purchase.items.push(Item {
        name: params.required(&price("[product_data][name]"), |params, name| params.text(name, TEXT))?,
        description: params.text(&price("[product_data][description]"), TEXT)?,
    });
    Ok(())
}
