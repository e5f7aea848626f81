//! Who must pass a performance's waiting room.

use base::{
    Error, Result,
    actor::{Actor, Role, is_operator_for},
    error::Refusal,
    ids::PerformanceId,
};
use ticketing::{
    orders::Shopper,
    programme::{Performance, Sale},
    waiting_room::{Crowd, GivenUp, Position},
};

use super::{Snapshot, Storefront};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    NotNeeded,
    Lasts { seconds: u32 },
    MustQueue,
}

impl Storefront {
    /// Takes a place or keeps it.
    pub async fn enter_waiting_room(&self, customer: Actor, id: PerformanceId) -> Result<Position> {
        let performance = self.snapshots.performance(id).await?;
        performance.require_visible_to(Some(customer))?;
        self.rooms.visit(&performance, customer.id).await
    }

    /// For a page that was only opened: whoever has booked or left takes no new place.
    pub async fn look_into_waiting_room(&self, customer: Actor, id: PerformanceId) -> Result<Position> {
        let performance = self.snapshots.performance(id).await?;
        performance.require_visible_to(Some(customer))?;
        self.rooms.look_in(&performance, customer.id).await
    }

    pub async fn crowd(&self, actor: Actor, performance: &Performance) -> Result<Crowd> {
        actor.require_for(Role::Operator, performance.show_id)?;
        self.rooms.crowd(performance).await
    }

    pub async fn leave_waiting_room(&self, customer: Actor, id: PerformanceId) -> Result<Option<GivenUp>> {
        let performance = self.snapshots.performance(id).await?;
        performance.require_visible_to(Some(customer))?;
        self.rooms.leave(&performance, customer.id).await
    }

    /// Whether `viewer` is shown the map. Operators may look, and whoever is holding seats, and all once
    /// it is sold out.
    pub async fn turn(&self, viewer: Option<Actor>, snapshot: &Snapshot) -> Result<Turn> {
        let performance = &snapshot.performance;
        if performance.terms.waiting_room.is_none() || !matches!(performance.sale(), Sale::Open | Sale::OpensAt(_)) {
            return Ok(Turn::NotNeeded);
        }
        let position = match viewer {
            Some(viewer) => self.rooms.check(performance, viewer.id).await?,
            None => Position::Outside,
        };
        Ok(match position {
            Position::Inside { seconds_left: Some(seconds) } => Turn::Lasts { seconds },
            Position::Inside { seconds_left: None } => Turn::NotNeeded,
            _ if is_operator_for(viewer, performance.show_id) || snapshot.is_sold_out_for(None) => Turn::NotNeeded,
            _ if viewer.is_some_and(|viewer| snapshot.is_held_by(viewer.id)) => Turn::NotNeeded,
            _ => Turn::MustQueue,
        })
    }

    fn shopper(&self, actor: Actor, has_turn: bool) -> Shopper {
        Shopper {
            actor,
            has_turn,
            can_pay_online: self.has_provider(),
            is_refused_cards: self.refuses_cards_to(actor.id),
        }
    }

    /// Whether a turn is needed is for `work` to say, after it has looked at the key. If it needs one and the
    /// room did not answer, that is an outage and no refusal.
    pub(super) async fn as_shopper<T, Work>(
        &self,
        actor: Actor,
        id: PerformanceId,
        work: impl FnOnce(Shopper) -> Work,
    ) -> Result<T>
    where
        Work: Future<Output = Result<T>>,
    {
        let position = match self.snapshots.performance(id).await {
            Ok(performance) if performance.terms.waiting_room.is_some() => {
                self.rooms.check(&performance, actor.id).await
            }
            _ => Ok(Position::Outside),
        };
        let has_turn = matches!(position, Ok(Position::Inside { .. }));
        match (work(self.shopper(actor, has_turn)).await, position) {
            (Err(Error::Refused(Refusal::NotYourTurn, _)), Err(outage)) => Err(outage),
            (outcome, _) => outcome,
        }
    }

    /// A sold-out map is open to all, so what is asked from it takes a place in the room first, if it needs a turn.
    pub(super) async fn queueing_if_sold_out<T, Work>(
        &self,
        actor: Actor,
        id: PerformanceId,
        work: impl Fn(Shopper) -> Work,
    ) -> Result<T>
    where
        Work: Future<Output = Result<T>>,
    {
        let outcome = self.as_shopper(actor, id, &work).await;
        if matches!(outcome, Err(Error::Refused(Refusal::NotYourTurn, _)))
            && self.snapshots.view(None, id, &[]).await?.is_sold_out_for(None)
            && matches!(self.enter_waiting_room(actor, id).await?, Position::Inside { .. })
        {
            return work(self.shopper(actor, true)).await;
        }
        outcome
    }
}
