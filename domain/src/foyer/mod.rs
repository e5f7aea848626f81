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

use crate::{limits::Limiter, waiting_room::Rooms};

pub struct Foyer {
    db: PgPool,
    pub limiter: Limiter,
    rooms: Rooms,
    pub board: Board,
    pub news: News,
}

impl Foyer {
    /// `rate_scale` multiplies every token bucket.
    pub fn new(db: PgPool, kv: &Client, site: Uuid, rate_scale: f64) -> Self {
        Self {
            limiter: Limiter::new(kv.clone(), site, rate_scale),
            rooms: Rooms::new(kv.clone(), site),
            board: Board::new(db.clone()),
            news: News::new(kv.clone(), site),
            db,
        }
    }
}
