//! What an entry can say was done, and to which field. The log stores these names, so none is ever renamed.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use crate::messages::Message;

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    AddedChannel,
    AddedHosts,
    BecameFirstAdmin,
    BlockedSeats,
    Booked,
    CancelledPerformance,
    CancelledTickets,
    CancelledWithPerformance,
    ChangedAddress,
    ChangedCategories,
    ChangedDetails,
    ChangedDiscount,
    ChangedHall,
    ChangedLink,
    ChangedLinkSettings,
    ChangedPage,
    ChangedPerformance,
    ChangedPlan,
    ChangedRole,
    ChangedSeller,
    ChangedSettings,
    CheckedIn,
    ClosedCashUp,
    CreatedDiscount,
    CreatedHall,
    CreatedShow,
    DisabledAccount,
    DiscardedDeadLetter,
    DismissedReports,
    DisputeClosed,
    DisputeOpened,
    EditedShow,
    EnabledAccount,
    Expired,
    ImportedLinks,
    InvitedStaff,
    IssuedReceipt,
    IssuedToken,
    MovedTickets,
    OpenedAccount,
    PaidOnline,
    RefundFailed,
    Refunded,
    RefundedByItself,
    ReleasedBlock,
    RemovedChannel,
    RemovedHall,
    RemovedHost,
    RemovedPerformance,
    RemovedSecondFactor,
    RemovedShow,
    RenamedChannel,
    RenamedHall,
    ResentMail,
    ResolvedConcern,
    RestoredSeats,
    RetriedAllDeadLetters,
    RetriedDeadLetter,
    RevokedToken,
    ScheduledPerformance,
    SetPassword,
    SetSecondFactor,
    TookPayment,
    SwitchedPayment,
    UndidCheckIn,
    UndidPayment,
    /// One that a later release wrote.
    Other,
}

impl Action {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Nobody does these: they follow from the clock, or from the payment provider.
    pub fn is_automatic(self) -> bool {
        use Action::*;
        matches!(
            self,
            DisputeClosed | DisputeOpened | Expired | PaidOnline | RefundFailed | RefundedByItself | RestoredSeats
        )
    }

    pub fn label(self) -> Message {
        Message::new(format!("audit-{}", self.name()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Field {
    ActsAs,
    Address,
    Amount,
    Booking,
    Bookings,
    CancellingUntil,
    Contact,
    CountClicks,
    Counted,
    Currency,
    DaysThatDetailsAreKept,
    Description,
    DisabledByStaff,
    Discount,
    Email,
    Expected,
    Expiry,
    Fee,
    ForwardsTheQuery,
    Host,
    Hosts,
    InvoiceNumber,
    Language,
    Limit,
    LinksBroughtBack,
    Minutes,
    MonthlyCost,
    Name,
    NeedsAConfirmedAddress,
    Note,
    OnTheDay,
    PaymentMethods,
    Performance,
    Permanent,
    Phone,
    Price,
    QrCodes,
    Reading,
    Reason,
    Reasons,
    Refunds,
    RefusesSingleGaps,
    Removed,
    Responsible,
    Role,
    SaleCloses,
    SaleOpens,
    Seats,
    Start,
    Status,
    Tags,
    Target,
    TaxRate,
    Text,
    TicketType,
    TimeZone,
    Title,
    To,
    Total,
    WaitingRoom,
    WhoMayMakeLinks,
    /// One that only [`Change::of`](super::Change::of) names, such as some seats or a channel.
    #[serde(other)]
    Other,
}

impl Field {
    /// What stays of a booking's history once its customer is erased. Any other field may tell who they were.
    pub const IMPERSONAL: [Self; 6] =
        [Self::Amount, Self::Booking, Self::PaymentMethods, Self::Performance, Self::Seats, Self::Total];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        Message::new(format!("audit-field-{}", self.name()))
    }
}
