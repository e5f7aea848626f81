//! The way in for the public. Each request pays its token bucket and shows its turn here, before
//! the transaction, and the other apps are told of the change after it.

mod board;
mod news;
mod seats;
mod signing_in;
mod turns;

pub use board::{Board, Snapshot};
use fred::prelude::Client;
pub use news::{Change, News};
use sqlx::PgPool;
pub use turns::Turn;
use uuid::Uuid;

use crate::{
    Result,
    accounts::{self, Account, Login},
    batcher::Batcher,
    booking::{
        Booking,
        batch::{self, Queued},
    },
    limits::Limiter,
    waiting_room::Rooms,
};

pub struct Foyer {
    db: PgPool,
    pub limiter: Limiter,
    rooms: Rooms,
    orders: Batcher<Queued, Result<Booking>>,
    sessions: Batcher<Login, Option<Account>>,
    pub board: Board,
    pub news: News,
}

impl Foyer {
    /// `rate_scale` multiplies every token bucket.
    pub fn new(db: PgPool, kv: &Client, site: Uuid, rate_scale: f64) -> Self {
        Self {
            limiter: Limiter::new(kv.clone(), site, rate_scale),
            rooms: Rooms::new(kv.clone(), site),
            orders: Batcher::spawn(db.clone(), async |db, queued| Ok(batch::book_all(&db, &queued).await)),
            sessions: Batcher::spawn(db.clone(), async |db, logins| {
                Ok(accounts::resume_all(&db, &logins).await?.into_iter().map(Some).collect())
            }),
            board: Board::new(db.clone()),
            news: News::new(kv.clone(), site),
            db,
        }
    }
}
