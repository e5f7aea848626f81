//! The columns of the sales report, and the ways that it is broken down.

use base::{messages::Message, msg};
use strum::IntoStaticStr;

/// In minor units, but for the tickets. What takes money away is negative, so a line adds up as it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub tickets: i64,
    pub sales: i64,
    pub discounts: i64,
    pub fees: i64,
    pub cancellations: i64,
    pub received: i64,
    pub refunds: i64,
    pub tax: i64,
    /// The charges of orders that await payment or have expired. They are in no other figure.
    pub unconfirmed: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Figure {
    Tickets,
    Sales,
    Discounts,
    Fees,
    Cancellations,
    Total,
    Received,
    Refunds,
    Paid,
    Due,
    Tax,
    Unconfirmed,
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum By {
    Performance,
    TicketType,
    Channel,
    /// The one that the order was placed with.
    Method,
    /// How the money did come or go.
    Tender,
    TaxRate,
    Day,
}

impl Figures {
    pub fn get(self, figure: Figure) -> i64 {
        match figure {
            Figure::Tickets => self.tickets,
            Figure::Sales => self.sales,
            Figure::Discounts => self.discounts,
            Figure::Fees => self.fees,
            Figure::Cancellations => self.cancellations,
            Figure::Total => self.sales + self.discounts + self.fees + self.cancellations,
            Figure::Received => self.received,
            Figure::Refunds => self.refunds,
            Figure::Paid => self.received + self.refunds,
            Figure::Due => self.get(Figure::Total) - self.get(Figure::Paid),
            Figure::Tax => self.tax,
            Figure::Unconfirmed => self.unconfirmed,
        }
    }
}

impl Figure {
    pub const ALL: [Self; 12] = {
        use Figure::*;
        [Tickets, Sales, Discounts, Fees, Cancellations, Total, Received, Refunds, Paid, Due, Tax, Unconfirmed]
    };

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("books-figure", figure = self.name())
    }
}

impl By {
    pub const ALL: [Self; 7] =
        [Self::Performance, Self::TicketType, Self::Channel, Self::Method, Self::Tender, Self::TaxRate, Self::Day];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> Message {
        msg!("books-by", by = self.name())
    }

    /// Of the column that names each line.
    pub fn heading(self) -> Message {
        msg!("books-line", by = self.name())
    }

    /// Money is paid for a whole order, so it has no ticket type and no tax rate. A charge has no tender.
    pub fn figures(self) -> &'static [Figure] {
        use Figure::*;
        match self {
            Self::TicketType => &[Tickets, Sales, Discounts, Fees, Cancellations, Total],
            Self::Tender => &[Received, Refunds, Paid],
            Self::TaxRate => &[Total, Tax],
            Self::Performance | Self::Channel | Self::Method | Self::Day => {
                &[Tickets, Sales, Discounts, Fees, Cancellations, Total, Received, Refunds, Paid, Due]
            }
        }
    }
}
