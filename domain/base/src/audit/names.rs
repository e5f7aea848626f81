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
    ChangedHall,
    ChangedLink,
    ChangedLinkSettings,
    ChangedPerformance,
    ChangedPlan,
    ChangedRole,
    ChangedSettings,
    CheckedIn,
    CreatedHall,
    CreatedShow,
    DisabledAccount,
    DiscardedDeadLetter,
    DismissedReports,
    EditedShow,
    EnabledAccount,
    ImportedLinks,
    InvitedStaff,
    IssuedToken,
    MovedTickets,
    OpenedAccount,
    ReleasedBlock,
    RemovedChannel,
    RemovedHall,
    RemovedHost,
    RemovedPerformance,
    RemovedShow,
    RenamedChannel,
    RenamedHall,
    ResentMail,
    RetriedAllDeadLetters,
    RetriedDeadLetter,
    RevokedToken,
    ScheduledPerformance,
    SetPassword,
    UndidCheckIn,
    /// One that a later release wrote.
    Other,
}

impl Action {
    pub fn name(self) -> &'static str {
        self.into()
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
    Booking,
    Bookings,
    CancellingUntil,
    Contact,
    CountClicks,
    Currency,
    DaysThatDetailsAreKept,
    Description,
    DisabledByStaff,
    Email,
    Expiry,
    ForwardsTheQuery,
    Host,
    Hosts,
    Language,
    Limit,
    LinksBroughtBack,
    Minutes,
    MonthlyCost,
    Name,
    NeedsAConfirmedAddress,
    Note,
    Performance,
    Permanent,
    Phone,
    Price,
    QrCodes,
    Reading,
    Reason,
    Reasons,
    RefusesSingleGaps,
    Removed,
    Role,
    SaleCloses,
    SaleOpens,
    Seats,
    Start,
    Status,
    Tags,
    Target,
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
    pub const IMPERSONAL: [Self; 4] = [Self::Booking, Self::Performance, Self::Seats, Self::Total];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        Message::new(format!("audit-field-{}", self.name()))
    }
}
