//! A lottery, as programs send and read it.

use base::Result;
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use ticketing::{lottery, lottery::results};
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewLottery {
    /// Before each date's sale closes. Without an offset it is on the hall's clock.
    pub closes_at: String,
    /// Where the seed will come from, in up to 300 characters.
    pub randomness: Option<String>,
    /// How long a winner has to pay or accept: 1 to 720, and 72 unless given.
    pub hours_to_pay: Option<i32>,
    /// More dates of the same show, up to 100 in all.
    pub performance_ids: Option<Vec<String>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LotteryChange {
    pub closes_at: Option<String>,
    pub randomness: Option<String>,
    pub hours_to_pay: Option<i32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Seed {
    /// One line of up to 200 characters. Full-width letters and digits are stored as ordinary ones.
    pub seed: String,
}

#[derive(Serialize, ToSchema)]
pub struct Lottery {
    id: String,
    show_id: String,
    /// `open`, `closing`, `closed`, `seating`, `drawn`, `ended` or `called_off`.
    stage: &'static str,
    dates: Vec<LotteryDate>,
    closes_at: String,
    randomness: String,
    hours_to_pay: i32,
    /// From closing. A line for each entry: its number, its count and its choices, with tabs between.
    list: Option<String>,
    /// The SHA-256 of `list`, in hexadecimal.
    entries_hash: Option<String>,
    seed: Option<String>,
    /// In the drawn order. Empty until the draw.
    results: Vec<LotteryResult>,
}

#[derive(Serialize, ToSchema)]
struct LotteryDate {
    /// What `list` calls it.
    number: i32,
    performance_id: String,
}

#[derive(Serialize, ToSchema)]
struct LotteryResult {
    number: i32,
    count: i32,
    /// It was given seats, whatever has become of them.
    won: bool,
    /// `entered` until its turn; then `won`, `accepted` or `released`; or `waiting`, and in the end `lost`.
    standing: &'static str,
}

impl Lottery {
    pub async fn of(db: &PgPool, lottery: lottery::Lottery) -> Result<Self> {
        let outcomes = match lottery.drawn_at {
            Some(_) => results::outcomes(db, &lottery, 0, i64::MAX).await?,
            None => Vec::new(),
        };
        let list = match lottery.entries_hash {
            Some(_) => lottery::list(db, &lottery).await?,
            None => None,
        };
        let date =
            |date: &lottery::Date| LotteryDate { number: date.number, performance_id: date.performance.id.to_string() };
        let result = |results::Outcome { number, count, standing, .. }| LotteryResult {
            number,
            count,
            won: standing.has_won(),
            standing: standing.name(),
        };
        Ok(Self {
            id: lottery.id.to_string(),
            show_id: lottery.show.to_string(),
            stage: lottery.stage.name(),
            dates: lottery.dates.iter().map(date).collect(),
            closes_at: lottery.closes_at.rfc3339(),
            randomness: lottery.randomness,
            hours_to_pay: lottery.hours_to_pay,
            list,
            entries_hash: lottery.entries_hash,
            seed: lottery.seed,
            results: outcomes.into_iter().map(result).collect(),
        })
    }
}
