//! Who must pass a performance's waiting room.

use super::{Foyer, Snapshot};
use crate::{
    Result,
    actor::{Actor, is_operator},
    booking::Shopper,
    ids::PerformanceId,
    inventory::Sale,
    waiting_room::Position,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    NotNeeded,
    Lasts { seconds: u32 },
    MustQueue,
}

impl Foyer {
    /// Takes a place or keeps it.
    pub async fn enter_waiting_room(&self, customer: Actor, id: PerformanceId) -> Result<Position> {
        let performance = self.board.performance(id).await?;
        performance.require_visible_to(Some(customer))?;
        self.rooms.visit(&performance, customer.id).await
    }

    pub async fn leave_waiting_room(&self, customer: Actor, id: PerformanceId) -> Result<()> {
        let performance = self.board.performance(id).await?;
        performance.require_visible_to(Some(customer))?;
        self.rooms.leave(&performance, customer.id).await;
        Ok(())
    }

    /// Whether `viewer` is shown the map. Operators may look, and so may all once nothing is left.
    pub async fn turn(&self, viewer: Option<Actor>, snapshot: &Snapshot) -> Turn {
        let performance = &snapshot.performance;
        if performance.terms.waiting_room.is_none() || !matches!(performance.sale(), Sale::Open | Sale::OpensAt(_)) {
            return Turn::NotNeeded;
        }
        let position = match viewer {
            Some(viewer) => self.rooms.check(performance, viewer.id).await,
            None => Position::Outside,
        };
        match position {
            Position::Inside { seconds_left: Some(seconds) } => Turn::Lasts { seconds },
            Position::Inside { seconds_left: None } => Turn::NotNeeded,
            _ if is_operator(viewer) || snapshot.is_sold_out_for(None) => Turn::NotNeeded,
            _ => Turn::MustQueue,
        }
    }

    /// Whether a turn is needed is for the transaction to say, after it has looked at the key.
    pub(super) async fn shopper(&self, actor: Actor, id: PerformanceId) -> Shopper {
        let has_turn = match self.board.performance(id).await {
            Ok(performance) if performance.terms.waiting_room.is_some() => {
                matches!(self.rooms.check(&performance, actor.id).await, Position::Inside { .. })
            }
            _ => false,
        };
        Shopper { actor, has_turn }
    }
}
