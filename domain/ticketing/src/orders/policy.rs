//! Who sells changes which rules bind the sale, and never its path.

use base::{Result, actor::Actor, error::Refusal, ids::AccountId, msg};

use crate::programme::{Performance, Sale, Status};

#[derive(Clone, Debug)]
pub(crate) enum Policy {
    /// A customer books. Seats that they hold besides stay held.
    Booking(Shopper),
    /// A customer holds, in place of any hold that they had.
    Holding(Shopper),
    /// The waiting list offers seats to a party, which showed its turn when it joined.
    Offer,
    /// A lottery gives seats to this winner, before the sale opens to others.
    Win(AccountId),
    /// This customer's money has come after their order expired. It is good until the start, even if the sale has closed.
    LatePayment(AccountId),
    /// Staff sell or exchange. The sale window, the waiting room and single gaps do not bind them.
    Desk {
        /// Without this, a blocked seat is refused with a warning.
        even_if_blocked: bool,
        /// The edition of the performance whose time and prices the seller read out.
        seen: Option<String>,
    },
    /// Staff enter what was sold elsewhere, which they may learn only after the date has been played.
    Settlement,
}

/// A customer who asks for seats.
#[derive(Clone, Copy, Debug)]
pub struct Shopper {
    pub actor: Actor,
    /// The performance's waiting room has let them in.
    pub has_turn: bool,
    /// The site has a payment provider.
    pub can_pay_online: bool,
    /// An admin has switched cards off for them. That never turns a card-only date into one that is paid at the door.
    pub is_refused_cards: bool,
}

impl From<Actor> for Shopper {
    fn from(actor: Actor) -> Self {
        Self { actor, has_turn: false, can_pay_online: false, is_refused_cards: false }
    }
}

impl Shopper {
    pub(crate) fn require_turn(self, performance: &Performance) -> Result<()> {
        // The room lets nobody in before the sale opens, so a presale does without it.
        if performance.terms.waiting_room.is_some() && !self.has_turn && !matches!(performance.sale(), Sale::OpensAt(_))
        {
            return Err(Refusal::NotYourTurn.because(msg!("not-your-turn")));
        }
        Ok(())
    }
}

impl Policy {
    pub fn shopper(&self) -> Option<Shopper> {
        match self {
            Self::Booking(shopper) | Self::Holding(shopper) => Some(*shopper),
            Self::Offer | Self::Win(_) | Self::LatePayment(_) | Self::Desk { .. } | Self::Settlement => None,
        }
    }

    pub fn customer(&self) -> Option<AccountId> {
        match self {
            Self::Win(customer) | Self::LatePayment(customer) => Some(*customer),
            _ => self.shopper().map(|shopper| shopper.actor.id),
        }
    }

    pub fn takes_blocked_seats(&self) -> bool {
        matches!(self, Self::Desk { even_if_blocked: true, .. } | Self::Settlement)
    }

    pub fn replaces_the_hold(&self) -> bool {
        matches!(self, Self::Holding(_))
    }

    /// Refuses unless the performance is on sale to this seller.
    pub fn require_open(&self, performance: &Performance) -> Result<()> {
        let obstacle = match (self, performance.status) {
            (Self::Booking(_) | Self::Holding(_) | Self::Offer, _) => performance.sale().obstacle(),
            (Self::Win(_), _) => {
                performance.sale().obstacle().filter(|_| !matches!(performance.sale(), Sale::ByLottery(_)))
            }
            (Self::LatePayment(_), status) => {
                performance.sale().obstacle().filter(|_| !status.is_going_ahead() || performance.has_started())
            }
            (_, Status::Draft) => Some(msg!("desk-is-draft", performance)),
            (_, Status::Cancelled) => Some(msg!("desk-is-cancelled", performance)),
            (Self::Settlement, _) => None,
            (_, Status::Postponed) => Some(msg!("desk-is-postponed", performance)),
            _ if performance.is_over() => Some(msg!("desk-is-over", performance)),
            (Self::Desk { seen: Some(seen), .. }, _) if *seen != performance.edition() => {
                return Err(Refusal::TermsChanged.because(msg!("desk-terms-changed")));
            }
            _ => None,
        };
        obstacle.map_or(Ok(()), |obstacle| Err(Refusal::NotOnSale.because(obstacle)))
    }
}
