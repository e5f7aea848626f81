//! Discount codes.

use app::request::{AppState, Json};
use axum::{extract::State, response::Response};
use base::{Error, Result, msg, site_settings};
use serde::{Deserialize, Serialize};
use ticketing::{
    box_office::{discounts, discounts::Details},
    pricing::Discount,
};
use utoipa::ToSchema;

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
};

/// It has an `amount` or a `percent`. Without shows or performances, it is good for all.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewDiscountCode {
    /// 3 to 40 characters. Case, width, spaces and hyphens do not matter.
    code: String,
    /// Off the whole order, in minor units of the site's currency.
    amount: Option<i64>,
    percent: Option<i32>,
    #[serde(default)]
    show_ids: Vec<String>,
    #[serde(default)]
    performance_ids: Vec<String>,
    max_uses: Option<i32>,
    max_uses_per_customer: Option<i32>,
}

#[derive(Serialize, ToSchema)]
pub struct DiscountCode {
    id: String,
    code: String,
    /// By bookings that are live.
    uses: i64,
}

/// Make a discount code
///
/// For operators.
#[utoipa::path(
    post, path = "/api/v1/discount-codes", operation_id = "create_discount_code", params(Key),
    responses((status = 201, description = "Made", body = DiscountCode)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Key(key): Key,
    Json(new): Json<NewDiscountCode>,
) -> Answer<Response> {
    let discount = match (new.amount, new.percent) {
        (Some(amount), None) => Discount::Amount(site_settings::load(&app.db).await?.currency.amount(amount)),
        (None, Some(percent)) => Discount::Percent(percent),
        _ => return Err(Error::invalid("amount", msg!("discount-amount-or-percent")).into()),
    };
    let details = Details {
        code: &new.code,
        discount,
        shows: ids("show_ids", &new.show_ids)?,
        performances: ids("performance_ids", &new.performance_ids)?,
        max_uses: new.max_uses,
        max_uses_per_customer: new.max_uses_per_customer,
        is_active: true,
    };
    let made = discounts::create(&app.db, actor, key.as_ref(), &details).await?;
    let discounts::Counted { code, uses } = made.record;
    Ok(created(made.replayed, DiscountCode { id: code.id.to_string(), code: code.code, uses }))
}

fn ids<Id: std::str::FromStr<Err = Error>>(field: &'static str, given: &[String]) -> Result<Vec<Id>> {
    given.iter().map(|id| id.parse().map_err(|error: Error| Error::invalid(field, error.message()))).collect()
}
