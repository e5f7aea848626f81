//! One row of the ledger, before it is written.

use base::{
    Error, Result,
    ids::{BookingId, PaymentId, PerformanceId, RefundId, SeatId, TicketId},
    messages::Message,
    money::Currency,
    msg,
};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::pricing::TaxRate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "ledger_kind", rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Sale,
    /// Negative. Without a ticket, it is a reduction that staff gave with a refund.
    Cancellation,
    Fee,
    Payment,
    Refund,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "ledger_cause", rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    Order,
    Cancelled,
    /// What the house keeps when a customer cancels.
    CancelFee,
    PerformanceCancelled,
    Expired,
    /// Also for money that follows some tickets to a new booking, which is a payment out of one and into the other.
    Exchange,
    /// A refund of what was not owed, and the reduction that goes with it.
    Goodwill,
    Dispute,
    /// Undoes a payment that was entered by mistake, or a refund that failed.
    Correction,
}

/// How money came in or went out.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr, sqlx::Type,
)]
#[sqlx(type_name = "tender", rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Tender {
    Cash,
    /// The house's own card terminal.
    Terminal,
    Transfer,
    Card,
    Konbini,
    /// Taken before the booking was imported. It is in nobody's till.
    Elsewhere,
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("ledger-kind", kind = self.name())
    }
}

impl Cause {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("ledger-cause", cause = self.name())
    }
}

impl Tender {
    pub const BY_HAND: [Self; 3] = [Self::Cash, Self::Terminal, Self::Transfer];

    pub fn parse_by_hand(name: &str) -> Result<Self> {
        let known = Self::BY_HAND.into_iter().find(|tender| tender.name() == name);
        known.ok_or_else(|| Error::invalid("method", msg!("unknown-tender")))
    }

    pub fn is_online(self) -> bool {
        matches!(self, Self::Card | Self::Konbini)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("tender", tender = self.name())
    }
}

/// Where a row belongs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Posting {
    pub booking_id: BookingId,
    pub performance_id: PerformanceId,
    pub currency: Currency,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Row {
    #[serde(flatten)]
    pub posting: Posting,
    pub kind: Kind,
    pub cause: Cause,
    pub amount: i64,
    /// What was taken off a ticket's price to make the amount.
    #[serde(skip_serializing_if = "Option::is_none")]
    discount: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat_id: Option<SeatId>,
    #[serde(flatten)]
    about: About,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
enum About {
    Charge { ticket_id: Option<TicketId>, tax_rate: TaxRate },
    Money { tender: Tender, payment_id: PaymentId, refund_id: Option<RefundId> },
}

impl Posting {
    pub(crate) fn charge(
        self,
        kind: Kind,
        cause: Cause,
        amount: i64,
        ticket_id: Option<TicketId>,
        tax_rate: TaxRate,
    ) -> Row {
        Row {
            posting: self,
            kind,
            cause,
            amount,
            discount: None,
            seat_id: None,
            about: About::Charge { ticket_id, tax_rate },
        }
    }

    pub(crate) fn payment(self, cause: Cause, amount: i64, tender: Tender, payment_id: PaymentId) -> Row {
        Row {
            posting: self,
            kind: Kind::Payment,
            cause,
            amount,
            discount: None,
            seat_id: None,
            about: About::Money { tender, payment_id, refund_id: None },
        }
    }

    /// A dispute has no `refund_id`.
    pub(crate) fn refund(
        self,
        cause: Cause,
        amount: i64,
        tender: Tender,
        payment_id: PaymentId,
        refund_id: Option<RefundId>,
    ) -> Row {
        Row {
            posting: self,
            kind: Kind::Refund,
            cause,
            amount,
            discount: None,
            seat_id: None,
            about: About::Money { tender, payment_id, refund_id },
        }
    }
}

impl Row {
    /// The row that takes a charge back.
    pub fn reversed(self) -> Self {
        let kind = if self.kind == Kind::Sale { Kind::Cancellation } else { self.kind };
        Self { kind, amount: -self.amount, discount: self.discount.map(|discount| -discount), ..self }
    }

    pub fn in_seat(self, seat: SeatId) -> Self {
        Self { seat_id: Some(seat), ..self }
    }

    pub fn less(self, discount: i64) -> Self {
        Self { amount: self.amount - discount, discount: (discount != 0).then_some(discount), ..self }
    }
}
