//! What an entry can say was done, and to which field. The log stores these names, so none is ever renamed.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use crate::messages::Message;

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    AddedChannel,
    AddedCustomer,
    AddedHosts,
    AddedQuestion,
    AddedTickets,
    AllocatedSeats,
    BecameFirstAdmin,
    BlockedSeats,
    Booked,
    CancelledPerformance,
    CancelledTickets,
    CancelledWithPerformance,
    ChangedAddress,
    ChangedCategories,
    ChangedCustomer,
    ChangedDetails,
    ChangedDiscount,
    ChangedGroup,
    ChangedGuestList,
    ChangedHall,
    ChangedLink,
    ChangedLinkSettings,
    ChangedPage,
    ChangedPerformance,
    ChangedPlan,
    ChangedQuestion,
    ChangedRole,
    ChangedSeller,
    ChangedSettings,
    ChangedShows,
    CheckedIn,
    ClosedCashUp,
    ConfirmedGroup,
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
    EnteredReply,
    ErasedCustomer,
    Expired,
    ExportedCustomer,
    ExportedMailingList,
    ExportedBookings,
    ImportedLinks,
    InvitedGuests,
    InvitedStaff,
    IssuedInvoice,
    IssuedQuote,
    IssuedReceipt,
    IssuedToken,
    MergedCustomer,
    KeptBooking,
    MovedAllocation,
    MovedTickets,
    OpenedAccount,
    PaidOnline,
    PostponedPerformance,
    RefundFailed,
    Refunded,
    RefundedByItself,
    ReassignedBooking,
    ReleasedBlock,
    ReleasedBlockByItself,
    RemovedChannel,
    RemovedHall,
    RemovedHost,
    RemovedPerformance,
    RemovedQuestion,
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
    SentMessage,
    SetPassword,
    SetSecondFactor,
    SettledAllocation,
    SwitchedPayment,
    TimedBlock,
    ToldCustomersApart,
    TookPayment,
    TookSeatsBack,
    TransferredPerformance,
    UndidCheckIn,
    UndidMerge,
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
            DisputeClosed
                | DisputeOpened
                | Expired
                | PaidOnline
                | RefundFailed
                | RefundedByItself
                | ReleasedBlockByItself
                | RestoredSeats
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
    BankAccount,
    Booking,
    Bookings,
    CancellingUntil,
    Commission,
    CheckIns,
    Contact,
    CountClicks,
    Counted,
    Currency,
    DaysThatDetailsAreKept,
    Deadline,
    Description,
    DisabledByStaff,
    Discount,
    Doors,
    Email,
    Expected,
    Expiry,
    Fee,
    Filter,
    ForwardsTheQuery,
    Guests,
    Host,
    Hosts,
    InvoiceNumber,
    Labels,
    Language,
    Limit,
    LinksBroughtBack,
    Minutes,
    MonthlyCost,
    Name,
    NeedsAConfirmedAddress,
    Note,
    Notice,
    OnTheDay,
    OutsideSeller,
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
    RefundsUntil,
    RefusesSingleGaps,
    Removed,
    Required,
    Responsible,
    Returned,
    Role,
    SaleCloses,
    SaleOpens,
    Seats,
    Show,
    Shows,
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
    pub const IMPERSONAL: [Self; 8] = [
        Self::Amount,
        Self::Booking,
        Self::Deadline,
        Self::PaymentMethods,
        Self::Performance,
        Self::Price,
        Self::Seats,
        Self::Total,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        Message::new(format!("audit-field-{}", self.name()))
    }
}
