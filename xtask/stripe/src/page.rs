//! The hosted page, on which a buyer pretends to pay.

use std::sync::Arc;

use axum::{
    Form, Router,
    extract::{Path, State},
    http::{StatusCode, header::CACHE_CONTROL},
    response::{Html, IntoResponse, Redirect, Response},
    routing::get,
};
use chrono::{DateTime, TimeDelta};
use html_escape::{encode_double_quoted_attribute, encode_text};
use serde::Deserialize;

use crate::{
    Provider,
    account::{Purchase, Session, SessionStatus},
};

/// Those that Stripe counts in whole units.
const WITHOUT_DECIMALS: &str = "bif clp djf gnf jpy kmf krw mga pyg rwf ugx vnd vuv xaf xof xpf";

#[derive(Deserialize)]
#[serde(tag = "choice", rename_all = "snake_case")]
enum Choice {
    Pay,
    Decline,
    PayAtStore,
}

pub fn routes() -> Router<Arc<Provider>> {
    Router::new()
        .route("/c/pay/{id}", get(show).post(choose))
        .route("/", get(async || page(&both("お支払いは予約のページから始めてください。", "Start from a booking."))))
}

async fn show(State(provider): State<Arc<Provider>>, Path(id): Path<String>) -> Response {
    match provider.account().session(&id) {
        Ok(session) => page(&format!("{}{}", summary(&session.purchase), choices(session))),
        Err(_) => (StatusCode::NOT_FOUND, page(&both("このお支払いは見つかりません。", "There is no such payment.")))
            .into_response(),
    }
}

async fn choose(State(provider): State<Arc<Provider>>, Path(id): Path<String>, Form(choice): Form<Choice>) -> Response {
    // A second tap is refused, and leads to what came of the first.
    let _ = match choice {
        Choice::Pay => provider.pay(&id).map(drop),
        Choice::Decline => provider.decline(&id),
        Choice::PayAtStore => provider.pay_at_store(&id),
    };
    match provider.account().session(&id) {
        Ok(session) if session.is_paid() && !session.purchase.is_konbini() => {
            Redirect::to(&session.success_url()).into_response()
        }
        Ok(session) => Redirect::to(&session.path()).into_response(),
        Err(_) => StatusCode::NOT_FOUND.into_response(),
    }
}

fn summary(purchase: &Purchase) -> String {
    let items = purchase.items.iter().map(|item| {
        let description = encode_text(item.description.as_deref().unwrap_or_default());
        format!("<li>{}<small>{description}</small></li>", encode_text(&item.name))
    });
    format!(r#"<ul>{}</ul><p class="amount">{}</p>"#, items.collect::<String>(), encode_text(&amount(purchase)))
}

fn choices(session: &Session) -> String {
    let back = |words: String| {
        let url = session.purchase.cancel_url.clone().unwrap_or_else(|| session.success_url());
        format!(r#"<a href="{}">{words}</a>"#, encode_double_quoted_attribute(&url))
    };
    let notice = |ja, en| format!(r#"<p class="notice" role="status">{}</p>"#, both(ja, en));
    let to_site = back(both("サイトに戻る", "Back to the site"));
    let parts = match session.status {
        SessionStatus::Open if session.purchase.is_konbini() => {
            vec![button("pay", "番号を発行する", "Get a voucher"), back(both("戻る", "Back"))]
        }
        SessionStatus::Open => vec![
            session
                .intent
                .as_ref()
                .map(|_| notice("カードが拒否されました。", "The card was declined."))
                .unwrap_or_default(),
            button("pay", "支払う", "Pay"),
            button("decline", "拒否される", "Decline"),
            back(both("戻る", "Back")),
        ],
        _ if session.is_paid() => vec![notice("お支払いは完了しています。", "This has been paid."), to_site],
        _ if session.voucher().is_some() => {
            vec![voucher(session), button("pay_at_store", "店頭で支払う", "Pay at the store"), to_site]
        }
        _ => vec![notice("このお支払いの受付は終了しました。", "This can no longer be paid."), to_site],
    };
    format!(r#"<form method="post">{}</form>"#, parts.concat())
}

fn voucher(session: &Session) -> String {
    let due = DateTime::from_timestamp(session.payable_until().unwrap_or_default(), 0).unwrap_or_default();
    format!(
        "<dl><dt>{}</dt><dd>0000-0000-0000</dd><dt>{}</dt><dd>{} JST</dd></dl>",
        both("お支払い番号（見本）", "Payment code (a sample)"),
        both("お支払い期限", "Due by"),
        (due + TimeDelta::hours(9)).format("%Y-%m-%d %H:%M"),
    )
}

fn amount(Purchase { amount, currency, .. }: &Purchase) -> String {
    let (whole, cents) = if WITHOUT_DECIMALS.contains(currency) {
        (*amount, String::new())
    } else {
        (amount / 100, format!(".{:02}", amount % 100))
    };
    let mut digits = whole.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    if currency == "jpy" { format!("¥{digits}") } else { format!("{} {digits}{cents}", currency.to_uppercase()) }
}

fn button(choice: &str, ja: &str, en: &str) -> String {
    format!(r#"<button name="choice" value="{choice}">{}</button>"#, both(ja, en))
}

fn both(ja: &str, en: &str) -> String {
    format!(r#"{ja} <span lang="en">{en}</span>"#)
}

fn page(content: &str) -> Response {
    ([(CACHE_CONTROL, "no-store")], Html(include_str!("page.html").replace("@CONTENT@", content))).into_response()
}
