//! The way in for the public. Each request pays its token bucket and shows its turn here, before
//! the transaction, and the other apps are told of the change after it.

mod batcher;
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

use self::batcher::Batcher;
use crate::{accounts::Login, booking::Placed, limits::Limiter, waiting_room::Rooms};

pub struct Foyer {
    db: PgPool,
    pub limiter: Limiter,
    rooms: Rooms,
    orders: Batcher<Placed>,
    sessions: Batcher<Login>,
    pub board: Board,
    pub news: News,
}

impl Foyer {
    /// `rate_scale` multiplies every token bucket.
    pub fn new(db: PgPool, kv: &Client, site: Uuid, rate_scale: f64) -> Self {
        Self {
            limiter: Limiter::new(kv.clone(), site, rate_scale),
            rooms: Rooms::new(kv.clone(), site),
            // Half of those that the lane lets work, so that the app prepares one half while the database writes the other.
            orders: Batcher::spawn(db.clone(), (db.options().get_max_connections() as usize).div_ceil(2)),
            sessions: Batcher::spawn(db.clone(), usize::MAX),
            board: Board::new(db.clone()),
            news: News::new(kv.clone(), site),
            db,
        }
    }
}
