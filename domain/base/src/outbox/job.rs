//! The kinds of job, and queueing one.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use crate::{
    Result,
    ids::{
        AccountId, AnnouncementId, BookingId, CheckoutId, InvitationId, LotteryId, PaymentId, PerformanceId, RefundId,
        SeatId, TicketId,
    },
};

/// Stored jobs outlive the binary that wrote them: to change a kind's fields, add a version.
/// A job names records and copies none, so that it is done from their current state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Job {
    #[serde(rename = "confirm_address.v1")]
    ConfirmAddress { account: AccountId, request: Uuid },
    #[serde(rename = "reset_password.v1")]
    ResetPassword { account: AccountId, request: Uuid },
    #[serde(rename = "address_changed.v1")]
    AddressChanged { change: Uuid },
    #[serde(rename = "invite_staff.v1")]
    InviteStaff { account: AccountId, request: Uuid },
    #[serde(rename = "booking_resent.v1")]
    BookingResent { booking: BookingId, request: Uuid },
    #[serde(rename = "booking_moved.v1")]
    BookingMoved { booking: BookingId, change: Uuid },
    /// For the bookings of one address.
    #[serde(rename = "time_changed.v1")]
    TimeChanged { bookings: Vec<BookingId>, was: DateTime<Utc>, change: Uuid },
    /// For the bookings of one address.
    #[serde(rename = "performance_cancelled.v1")]
    PerformanceCancelled { bookings: Vec<BookingId> },
    /// For one address: sold seats that have another mark now, and held ones that are gone.
    #[serde(rename = "seats_changed.v1")]
    SeatsChanged {
        bookings: Vec<BookingId>,
        marks_were: Vec<(SeatId, Option<String>)>,
        holder: Option<AccountId>,
        removed: Vec<(PerformanceId, SeatId)>,
        change: Uuid,
    },
    /// For the bookings of one address.
    #[serde(rename = "message.v1")]
    Message { announcement: AnnouncementId, bookings: Vec<BookingId> },
    /// For the bookings of one address. `is_second`: a transfer has seated them after saying that it could not.
    #[serde(rename = "rescheduled.v1")]
    Rescheduled { bookings: Vec<BookingId>, change: Uuid, is_second: bool },
    #[serde(rename = "waiting_ended.v1")]
    WaitingEnded { party: Uuid, change: Uuid },
    #[serde(rename = "booking_confirmed.v1")]
    BookingConfirmed { booking: BookingId },
    #[serde(rename = "tickets_cancelled.v1")]
    TicketsCancelled {
        booking: BookingId,
        tickets: Vec<TicketId>,
        #[serde(default)]
        by_staff: bool,
    },
    /// On the day before `starts_at`.
    #[serde(rename = "reminder.v1")]
    Reminder { booking: BookingId, starts_at: DateTime<Utc> },
    /// A konbini has issued its voucher.
    #[serde(rename = "voucher_issued.v1")]
    VoucherIssued { booking: BookingId, checkout: CheckoutId },
    #[serde(rename = "payment_reminder.v1")]
    PaymentReminder { booking: BookingId, pay_by: DateTime<Utc> },
    /// It came for seats that had gone, or was not due, and goes back in full.
    #[serde(rename = "late_money.v1")]
    LateMoney { booking: BookingId, payment: PaymentId },
    #[serde(rename = "booking_expired.v1")]
    BookingExpired { booking: BookingId },
    /// For money that goes back by itself, and not with a cancellation or a move.
    #[serde(rename = "refunded.v1")]
    Refunded { booking: BookingId, refunds: Vec<RefundId> },
    /// It is provisional.
    #[serde(rename = "group_reserved.v1")]
    GroupReserved { booking: BookingId },
    #[serde(rename = "group_changed.v1")]
    GroupChanged { booking: BookingId, change: Uuid },
    #[serde(rename = "guest_invited.v1")]
    GuestInvited { invitation: InvitationId, request: Uuid },
    /// The code that confirms a guest's booking.
    #[serde(rename = "guest_code.v1")]
    GuestCode { booking: BookingId, request: Uuid },
    /// For the friend.
    #[serde(rename = "handed_on.v1")]
    HandedOn { booking: BookingId, handover: Uuid },
    #[serde(rename = "lottery_entered.v1")]
    LotteryEntered { lottery: LotteryId, number: i32 },
    #[serde(rename = "lottery_won.v1")]
    LotteryWon { lottery: LotteryId, number: i32 },
    /// Also when the lottery is called off.
    #[serde(rename = "lottery_lost.v1")]
    LotteryLost { lottery: LotteryId, number: i32 },
    #[serde(rename = "seats_offered.v1")]
    SeatsOffered { party: Uuid },
    #[serde(rename = "screen_links.v1")]
    ScreenLinks { codes: Vec<String>, request: Uuid },
    #[serde(rename = "sweep_denied_hosts.v1")]
    SweepDeniedHosts { request: Uuid },
    #[serde(rename = "purge_links.v1")]
    PurgeLinks { codes: Vec<String>, request: Uuid },
    /// Those under a host that is no longer denied, from where the step before has left off.
    #[serde(rename = "reprieve_links.v1")]
    ReprieveLinks { host_key: String, after: String, request: Uuid },
    #[serde(rename = "disable_links.v1")]
    DisableLinks { codes: Vec<String>, request: Uuid },
    /// From the link after the one with that code.
    #[serde(rename = "disown_links.v1")]
    DisownLinks { owner: AccountId, after: Option<String> },
}

impl Job {
    /// Names the event, so that one event is one job.
    pub fn key(&self) -> String {
        let first = |bookings: &[BookingId]| bookings.first().map_or(Uuid::nil(), |id| id.0);
        match self {
            Self::ScreenLinks { request, .. } => format!("screen-links.{request}"),
            Self::SweepDeniedHosts { request } => format!("sweep-denied-hosts.{request}"),
            Self::PurgeLinks { request, .. } => format!("purge-links.{request}"),
            Self::ReprieveLinks { request, .. } => format!("reprieve-links.{request}"),
            Self::DisableLinks { request, .. } => format!("disable-links.{request}"),
            Self::DisownLinks { owner, after } => {
                format!("disown-links.{owner}.{}", after.as_deref().unwrap_or_default())
            }
            Self::GroupReserved { booking } => format!("group-reserved.{booking}"),
            Self::GroupChanged { change, .. } => format!("group-changed.{change}"),
            Self::GuestInvited { invitation, request } => format!("guest-invited.{invitation}.{request}"),
            Self::GuestCode { booking, request } => format!("guest-code.{booking}.{request}"),
            Self::HandedOn { handover, .. } => format!("handed-on.{handover}"),
            Self::LotteryEntered { lottery, number } => format!("lottery-entered.{lottery}.{number}"),
            Self::LotteryWon { lottery, number } => format!("lottery-won.{lottery}.{number}"),
            Self::LotteryLost { lottery, number } => format!("lottery-lost.{lottery}.{number}"),
            Self::SeatsOffered { party } => format!("seats-offered.{party}"),
            Self::WaitingEnded { change, .. } => format!("waiting-ended.{change}"),
            Self::SeatsChanged { change, .. } => format!("seats-changed.{change}"),
            Self::AddressChanged { change } => format!("address-changed.{change}"),
            Self::InviteStaff { request, .. } => format!("invite-staff.{request}"),
            Self::BookingResent { booking, request } => {
                format!("booking-resent.{booking}.{request}")
            }
            Self::Message { announcement, bookings } => format!("message.{announcement}.{}", first(bookings)),
            Self::BookingMoved { change, .. } => format!("booking-moved.{change}"),
            Self::TimeChanged { bookings, change, .. } => {
                format!("time-changed.{change}.{}", first(bookings))
            }
            Self::Rescheduled { bookings, change, is_second } => {
                format!("rescheduled.{change}.{}{}", first(bookings), if *is_second { ".seated" } else { "" })
            }
            Self::PerformanceCancelled { bookings } => {
                format!("performance-cancelled.{}", first(bookings))
            }
            Self::ConfirmAddress { request, .. } => format!("confirm-address.{request}"),
            Self::ResetPassword { request, .. } => format!("reset-password.{request}"),
            Self::BookingConfirmed { booking } => format!("booking-confirmed.{booking}"),
            Self::VoucherIssued { checkout, .. } => format!("voucher-issued.{checkout}"),
            Self::PaymentReminder { booking, pay_by } => format!("payment-reminder.{booking}.{}", pay_by.timestamp()),
            Self::LateMoney { payment, .. } => format!("late-money.{payment}"),
            Self::Reminder { booking, starts_at } => format!("reminder.{booking}.{}", starts_at.timestamp()),
            Self::BookingExpired { booking } => format!("booking-expired.{booking}"),
            Self::Refunded { refunds, .. } => format!("refunded.{}", refunds.first().map_or(Uuid::nil(), |id| id.0)),
            // A ticket is cancelled only once, so any one of them names the cancellation.
            Self::TicketsCancelled { tickets, .. } => {
                format!("tickets-cancelled.{}", tickets.first().map_or(Uuid::nil(), |id| id.0))
            }
        }
    }

    /// So little work that taking it by itself would cost more than doing it. Purges share one wait.
    pub(super) fn is_slight(&self) -> bool {
        matches!(self, Self::ScreenLinks { codes, .. } if codes.len() == 1) || matches!(self, Self::PurgeLinks { .. })
    }

    /// For the many letters of one event, which wait behind all others.
    pub async fn enqueue_in_bulk(tx: &mut PgConnection, jobs: impl IntoIterator<Item = Self>) -> Result<()> {
        let (keys, jobs): (Vec<_>, Vec<_>) = jobs.into_iter().map(|job| (job.key(), Json(job))).unzip();
        let request_id = super::request_id();
        sqlx::query!(
            "insert into job (key, payload, request_id, bulk)
             select *, $3, true from unnest($1::text[], $2::jsonb[]) on conflict (key) do nothing",
            &keys,
            &jobs as _,
            request_id.as_deref(),
        )
        .execute(tx)
        .await?;
        Ok(())
    }

    /// False if the event had been queued before.
    pub async fn enqueue(self, tx: &mut PgConnection) -> Result<bool> {
        let request_id = super::request_id();
        let inserted = sqlx::query!(
            "insert into job (key, payload, request_id) values ($1, $2, $3) on conflict (key) do nothing",
            self.key(),
            Json(&self) as _,
            request_id.as_deref(),
        )
        .execute(tx)
        .await?;
        Ok(inserted.rows_affected() == 1)
    }
}
