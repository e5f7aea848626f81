//! What an allocation comes to when some of its seats come back. Nothing here reads or writes.

use std::collections::{BTreeMap, HashSet};

use base::{Error, Result, error::Refusal, ids::SeatId, money::Money, msg};

use super::{HandedSeat, Handover};
use crate::{orders::AgreedPrice, pricing::Discount};

/// The seats that the seller has, in reading order. Those that came back earlier are in neither list.
#[derive(Debug)]
pub struct Split<'a> {
    pub returned: Vec<&'a HandedSeat>,
    pub sold: Vec<&'a HandedSeat>,
    pub gross: Money,
    pub commission: Money,
}

impl Split<'_> {
    /// What the seller owes.
    pub fn net(&self) -> Money {
        self.gross.currency.amount(self.gross.minor - self.commission.minor)
    }

    /// Each sold seat has its share of the commission, so that cancelling one takes back its share too.
    pub(super) fn agreed_prices(&self) -> BTreeMap<SeatId, AgreedPrice> {
        let shares = Discount::Amount(self.commission).shares(&Vec::from_iter(self.sold.iter().map(|seat| seat.price)));
        let sold = self.sold.iter().zip(shares);
        sold.map(|(seat, discount)| (seat.id, AgreedPrice { price: seat.price, discount })).collect()
    }
}

impl Handover {
    /// Those that the seller has, or has sold.
    pub fn kept(&self) -> impl Iterator<Item = &HandedSeat> {
        self.seats.iter().filter(|seat| !seat.is_returned)
    }

    /// `returned` may name a seat that came back earlier, as a seller's final list does.
    pub fn split(&self, returned: &[SeatId]) -> Result<Split<'_>> {
        let handed: HashSet<_> = self.seats.iter().map(|seat| seat.id).collect();
        if let Some(stranger) = returned.iter().find(|seat| !handed.contains(seat)) {
            let message = msg!("seat-id-not-allocated", id = stranger.to_string());
            return Err(Error::invalid("returned_seat_ids", message));
        }
        let named: HashSet<_> = returned.iter().collect();
        let (returned, sold): (Vec<_>, Vec<_>) = self.kept().partition(|seat| named.contains(&seat.id));
        let gross = self.performance.currency.amount(sold.iter().map(|seat| seat.price).sum());
        Ok(Split { returned, sold, gross, commission: self.allocation.commission.on(gross) })
    }

    pub fn require_open(&self) -> Result<()> {
        if self.allocation.is_settled {
            return Err(Refusal::AlreadySettled.because(msg!("allocation-was-settled")));
        }
        Ok(())
    }
}
