//! What an entry can say was done, and to which field. The log stores these names, so none is ever renamed.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use crate::messages::Message;

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, EnumString, IntoStaticStr, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    AddedChannel,
    AddedCustomer,
    AddedHosts,
    AddedQuestion,
    AddedTickets,
    AddedWebhook,
    AdmittedInError,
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
    ChangedPresale,
    ChangedGroup,
    ChangedGuestList,
    ChangedHall,
    ChangedFlags,
    ChangedLink,
    ChangedLinkSettings,
    ChangedLottery,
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
    ClosedLottery,
    ClosedLotteryByItself,
    ConfirmedGroup,
    CreatedDiscount,
    CreatedHall,
    CreatedPresale,
    CreatedShow,
    DisabledAccount,
    DiscardedDeadLetter,
    DismissedReports,
    DisputeClosed,
    DisputeOpened,
    DrewLottery,
    EditedShow,
    EnabledAccount,
    EndedLottery,
    EndedLotteryByItself,
    EnteredReply,
    ErasedCustomer,
    Expired,
    ExportedCustomer,
    ExportedMailingList,
    ExportedBookings,
    HandedOn,
    CreditedBooking,
    ImportedBookings,
    ImportedLinks,
    LinkListedAsHarmful,
    RenewedCastPage,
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
    OpenedLottery,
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
    RemovedWebhook,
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
    TookTicketBack,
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
                | ClosedLotteryByItself
                | DisputeOpened
                | EndedLotteryByItself
                | Expired
                | LinkListedAsHarmful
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
    MostVisits,
    ActsAs,
    Address,
    Amount,
    BankAccount,
    Block,
    Codes,
    Booking,
    Bookings,
    CancellingUntil,
    Cast,
    Colour,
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
    Events,
    Entries,
    Expected,
    Expiry,
    Fee,
    Filter,
    ForwardsTheQuery,
    Guests,
    HasPassword,
    Host,
    Hosts,
    Hash,
    HoursToPay,
    InvoiceNumber,
    Labels,
    Language,
    Limit,
    Logo,
    Minutes,
    MonthlyCost,
    Name,
    NeedsAConfirmedAddress,
    Note,
    Notice,
    OnTheDay,
    OutsideSeller,
    PasswordReplaced,
    PaymentMethods,
    Performance,
    Permanent,
    Phone,
    Picture,
    Price,
    QrCodes,
    Randomness,
    Reading,
    Reason,
    Reasons,
    Refunds,
    RefundsUntil,
    RefusesSingleGaps,
    TakesGuests,
    AllowsHandingOn,
    Removed,
    Required,
    Responsible,
    Returned,
    Role,
    RunningTime,
    SaleCloses,
    SaleOpens,
    Seed,
    Seats,
    Share,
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
