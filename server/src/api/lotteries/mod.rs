//! Selling by lot.

pub mod entries;
mod shapes;

use std::time::Duration;

use app::request::{AppState, ClientAddress, Json, Path};
use axum::{
    extract::State,
    response::{IntoResponse, Response},
};
use base::{
    Error, Result,
    actor::Actor,
    hall_time::GivenTime,
    ids::{LotteryId, PerformanceId},
    limits, msg,
};
use shapes::{Lottery, LotteryChange, NewLottery, Seed};
use ticketing::{lottery, lottery::Terms};

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created, replayed},
};

/// Short of the minute that lb waits for an answer.
const PATIENCE: Duration = Duration::from_secs(40);

/// Open a lottery
///
/// Its dates are off the online sale until it ends. 409 `in_a_lottery` or `not_on_sale`. For operators.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/lottery", operation_id = "open_lottery",
    params(("id" = String, Path), Key), responses((status = 201, description = "It takes entries", body = Lottery)),
)]
pub async fn open(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(performance): Path<PerformanceId>,
    Key(key): Key,
    Json(new): Json<NewLottery>,
) -> Answer<Response> {
    let also = new.performance_ids.iter().flatten().map(|id| id.parse()).collect::<Result<_>>();
    let also = also.map_err(|_| Error::invalid("performance_ids", msg!("lottery-date-of-another-show")))?;
    let terms = Terms {
        closes_at: GivenTime::parse("closes_at", &new.closes_at)?,
        randomness: new.randomness.as_deref().unwrap_or_default(),
        hours_to_pay: new.hours_to_pay.unwrap_or(lottery::USUAL_HOURS_TO_PAY),
    };
    let opened = lottery::open(&app.db, actor, key.as_ref(), &lottery::NewLottery { performance, also, terms }).await?;
    Ok(created(opened.replayed, Lottery::of(&app.db, opened.record).await?))
}

/// Read a lottery
///
/// With its list once it has closed, and its results once it is drawn. It names nobody.
#[utoipa::path(
    get, path = "/api/v1/lotteries/{id}", operation_id = "get_lottery", security(()),
    params(("id" = String, Path)), responses((status = 200, description = "The lottery", body = Lottery)),
)]
pub async fn get(
    State(app): State<AppState>,
    caller: Option<Caller>,
    ClientAddress(address): ClientAddress,
    Path(id): Path<LotteryId>,
) -> Answer<Json<Lottery>> {
    let caller = limits::Caller { actor: caller.map(|Caller(actor)| actor), address };
    Ok(Json(Lottery::of(&app.db, app.storefront.whole_lottery(caller, id).await?).await?))
}

/// Change a lottery's terms
///
/// 409 `lottery_closed` once it takes no more entries. For operators.
#[utoipa::path(
    patch, path = "/api/v1/lotteries/{id}", operation_id = "change_lottery",
    params(("id" = String, Path)), responses((status = 200, description = "The lottery", body = Lottery)),
)]
pub async fn change(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<LotteryId>,
    Json(new): Json<LotteryChange>,
) -> Answer<Json<Lottery>> {
    let old = lottery::for_staff(&app.db, actor, id).await?;
    let closes_at = new.closes_at.map(|time| GivenTime::parse("closes_at", &time)).transpose()?;
    let terms = Terms {
        closes_at: closes_at.unwrap_or(old.closes_at.utc().into()),
        randomness: new.randomness.as_deref().unwrap_or(&old.randomness),
        hours_to_pay: new.hours_to_pay.unwrap_or(old.hours_to_pay),
    };
    lottery::change(&app.db, actor, id, terms).await?;
    as_it_stands(&app, actor, id).await
}

/// Close a lottery
///
/// This freezes its list and publishes it, as `closes_at` would. Repeating it changes nothing. For operators.
#[utoipa::path(
    post, path = "/api/v1/lotteries/{id}/closing", operation_id = "close_lottery",
    params(("id" = String, Path)), responses((status = 200, description = "Closed", body = Lottery)),
)]
pub async fn close(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<LotteryId>,
) -> Answer<Json<Lottery>> {
    lottery::close(&app.db, actor, id).await?;
    as_it_stands(&app, actor, id).await
}

/// Draw a lottery
///
/// It answers when the winners have their seats. After 40 seconds it answers with the stage `seating`, and the worker
/// goes on. 409 `lottery_open` before closing, and `already_drawn` the second time. For operators.
#[utoipa::path(
    post, path = "/api/v1/lotteries/{id}/draw", operation_id = "draw_lottery",
    params(("id" = String, Path), Key), responses((status = 200, description = "Drawn", body = Lottery)),
)]
pub async fn draw(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<LotteryId>,
    Key(key): Key,
    Json(Seed { seed }): Json<Seed>,
) -> Answer<Response> {
    let drawn = lottery::draw(&app.db, actor, key.as_ref(), id, &seed).await?;
    lottery::seat_for(&app.db, id, PATIENCE).await;
    Ok((replayed(drawn.replayed), as_it_stands(&app, actor, id).await?).into_response())
}

/// End a lottery
///
/// Seats stop passing down, and its dates go back to the general sale. Before the draw this calls it off. Repeating it
/// changes nothing. For operators.
#[utoipa::path(
    post, path = "/api/v1/lotteries/{id}/end", operation_id = "end_lottery",
    params(("id" = String, Path)), responses((status = 200, description = "Ended", body = Lottery)),
)]
pub async fn end(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<LotteryId>,
) -> Answer<Json<Lottery>> {
    lottery::end(&app.db, actor, id).await?;
    as_it_stands(&app, actor, id).await
}

async fn as_it_stands(app: &AppState, actor: Actor, id: LotteryId) -> Answer<Json<Lottery>> {
    Ok(Json(Lottery::of(&app.db, lottery::for_staff(&app.db, actor, id).await?).await?))
}
