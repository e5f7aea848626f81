//! A customer's own entry.

use app::request::{AppState, Json, Path};
use axum::{extract::State, http::StatusCode, response::Response};
use base::{Error, Result, actor::Actor, ids::LotteryId, msg};
use serde::{Deserialize, Serialize};
use ticketing::lottery::{self, Lottery, entry, entry::Wish, results};
use utoipa::ToSchema;

use crate::api::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewLotteryEntry {
    /// Seats together: 1 to 50, and within each chosen date's limit.
    count: usize,
    /// For an entry with one choice, which is for the first date. Any unless given.
    category: Option<String>,
    /// In place of `category`: up to five, the first choice first.
    choices: Option<Vec<LotteryChoice>>,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LotteryChoice {
    /// The lottery's first date unless given.
    performance_id: Option<String>,
    /// Any unless given.
    category: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct LotteryEntry {
    number: i32,
    count: usize,
    choices: Vec<LotteryChoice>,
    /// In the drawn order.
    place: Option<i32>,
    /// As in the lottery's results, or `called_off`.
    standing: &'static str,
    /// What it won. Start a checkout to pay for it, or with the method `door` to accept it. Cancel it to decline.
    booking_id: Option<String>,
}

impl NewLotteryEntry {
    fn wish(&self, lottery: &Lottery) -> Result<Wish> {
        let choose = |date: Option<&str>, category: &Option<String>| {
            lottery.choice(date, category.as_deref().unwrap_or_default())
        };
        let choices = match (&self.choices, &self.category) {
            (Some(_), Some(_)) => return Err(Error::invalid("category", msg!("lottery-category-or-choices"))),
            (Some(ranked), None) => {
                ranked.iter().map(|it| choose(it.performance_id.as_deref(), &it.category)).collect::<Result<_>>()?
            }
            (None, category) => vec![choose(None, category)?],
        };
        Ok(Wish { count: self.count, choices })
    }
}

/// Enter a lottery
///
/// Once for each account. 409 `already_entered`, `lottery_closed`, `limit_exceeded` or `email_not_confirmed`.
#[utoipa::path(
    post, path = "/api/v1/lotteries/{id}/entries", operation_id = "enter_lottery",
    params(("id" = String, Path), Key), responses((status = 201, description = "Entered", body = LotteryEntry)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<LotteryId>,
    Key(key): Key,
    Json(new): Json<NewLotteryEntry>,
) -> Answer<Response> {
    let lottery = lottery::get(&app.db, Some(customer), id).await?;
    let entered = app.storefront.enter_lottery(customer, key.as_ref(), id, &new.wish(&lottery)?).await?;
    Ok(created(entered.replayed, describe(&app, customer, &lottery).await?))
}

/// Read your entry
#[utoipa::path(
    get, path = "/api/v1/lotteries/{id}/entry", operation_id = "get_lottery_entry",
    params(("id" = String, Path)), responses((status = 200, description = "Your entry", body = LotteryEntry)),
)]
pub async fn get(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<LotteryId>,
) -> Answer<Json<LotteryEntry>> {
    let lottery = lottery::get(&app.db, Some(customer), id).await?;
    Ok(Json(describe(&app, customer, &lottery).await?))
}

/// Change your entry
///
/// It keeps its number. 409 `lottery_closed` from closing.
#[utoipa::path(
    put, path = "/api/v1/lotteries/{id}/entry", operation_id = "change_lottery_entry",
    params(("id" = String, Path)), responses((status = 200, description = "Your entry", body = LotteryEntry)),
)]
pub async fn change(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<LotteryId>,
    Json(new): Json<NewLotteryEntry>,
) -> Answer<Json<LotteryEntry>> {
    let lottery = lottery::get(&app.db, Some(customer), id).await?;
    app.storefront.change_entry(customer, id, &new.wish(&lottery)?).await?;
    Ok(Json(describe(&app, customer, &lottery).await?))
}

/// Withdraw your entry
///
/// 409 `lottery_closed` from closing.
#[utoipa::path(
    delete, path = "/api/v1/lotteries/{id}/entry", operation_id = "withdraw_lottery_entry",
    params(("id" = String, Path)), responses((status = 204, description = "Withdrawn")),
)]
pub async fn withdraw(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<LotteryId>,
) -> Answer<StatusCode> {
    app.storefront.withdraw_entry(customer, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn describe(app: &AppState, customer: Actor, lottery: &Lottery) -> Result<LotteryEntry> {
    let entry = results::own(&app.db, customer, lottery).await?.ok_or_else(entry::not_found)?;
    let choices = entry.wish.choices.into_iter().map(|choice| LotteryChoice {
        performance_id: lottery.date(choice.date).map(|date| date.performance.id.to_string()),
        category: choice.category,
    });
    Ok(LotteryEntry {
        number: entry.number,
        count: entry.wish.count,
        choices: choices.collect(),
        place: entry.place,
        standing: entry.standing.name(),
        booking_id: entry.booking.map(|id| id.to_string()),
    })
}
