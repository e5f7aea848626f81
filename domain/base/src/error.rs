//! The one error type that every operation returns. Its text is written for the person who asked.

use crate::{ids::SeatId, money::Money};

pub type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Sign in to do this.")]
    SignedOut,
    #[error("The address or the password is wrong.")]
    WrongCredentials,
    #[error("Your account is not allowed to do this.")]
    Forbidden,
    /// A right that an account earns by confirming its address.
    #[error("Confirm your mail address first: open the link that we mailed you.")]
    Unconfirmed,
    #[error("That was too many in a short time. Try again in {}.", crate::text::count(seconds, "second"))]
    RateLimited { seconds: u32 },
    #[error("The box office is very busy. Try again in a moment.")]
    Overloaded,
    /// Also the answer for someone else's record, so that its existence is not given away.
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    #[error("{message}")]
    Invalid { field: &'static str, message: String },
    #[error("This idempotency key was already used for a different request.")]
    KeyReused,
    /// The record has changed since the caller read it. The text says how.
    #[error("{0}")]
    Stale(String),
    #[error("{message}")]
    SeatsTaken { seats: Vec<SeatId>, message: String },
    #[error("{message}")]
    NotTogether { nearest: Vec<SeatId>, message: String },
    #[error("The total is now {total}, so nothing was booked.")]
    PriceChanged { total: Money },
    /// The request is well formed, but the present state forbids it.
    #[error("{1}")]
    Refused(Refusal, String),
    #[error("The service is unavailable for a moment. Try again shortly.")]
    Unavailable(#[source] Cause),
    /// An outage that is known already, and so is not logged again.
    #[error("The service is unavailable for a moment. Try again shortly.")]
    Down(crate::health::Part),
    #[error("Something went wrong on our side.")]
    Internal(#[source] Cause),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    AliasTaken,
    AlreadyCheckedIn,
    DeadlinePassed,
    EmailNotConfirmed,
    EmailTaken,
    HallBusy,
    HoldExhausted,
    LimitExceeded,
    NoPrice,
    NotOnSale,
    NotSoldOut,
    NotToday,
    NotYourTurn,
    PerformanceCancelled,
    SeatBlocked,
    SeatStranded,
    SeatsSold,
    SoldOut,
    TermsChanged,
    TicketCancelled,
    TouchesBookings,
    WrongPerformance,
}

impl Refusal {
    /// The stable name that programs match on.
    pub fn code(self) -> &'static str {
        match self {
            Self::AliasTaken => "alias_taken",
            Self::AlreadyCheckedIn => "already_checked_in",
            Self::DeadlinePassed => "deadline_passed",
            Self::EmailNotConfirmed => "email_not_confirmed",
            Self::EmailTaken => "email_taken",
            Self::HallBusy => "hall_busy",
            Self::HoldExhausted => "hold_exhausted",
            Self::LimitExceeded => "limit_exceeded",
            Self::NoPrice => "no_price",
            Self::NotOnSale => "not_on_sale",
            Self::NotSoldOut => "not_sold_out",
            Self::NotToday => "not_today",
            Self::NotYourTurn => "not_your_turn",
            Self::PerformanceCancelled => "performance_cancelled",
            Self::SeatBlocked => "seat_blocked",
            Self::SeatStranded => "seat_stranded",
            Self::SeatsSold => "seats_sold",
            Self::SoldOut => "sold_out",
            Self::TermsChanged => "terms_changed",
            Self::TicketCancelled => "ticket_cancelled",
            Self::TouchesBookings => "touches_bookings",
            Self::WrongPerformance => "wrong_performance",
        }
    }

    pub fn because(self, message: impl Into<String>) -> Error {
        Error::Refused(self, message.into())
    }
}

impl Error {
    /// The stable name that programs match on.
    pub fn code(&self) -> &'static str {
        match self {
            Self::SignedOut => "signed_out",
            Self::WrongCredentials => "wrong_credentials",
            Self::Forbidden => "forbidden",
            Self::Unconfirmed => "email_not_confirmed",
            Self::RateLimited { .. } => "rate_limited",
            Self::Overloaded => "overloaded",
            Self::NotFound(_) => "not_found",
            Self::Invalid { .. } => "invalid",
            Self::KeyReused => "idempotency_key_reused",
            Self::Stale(_) => "stale",
            Self::SeatsTaken { .. } => "seat_taken",
            Self::NotTogether { .. } => "not_together",
            Self::PriceChanged { .. } => "price_changed",
            Self::Refused(refusal, _) => refusal.code(),
            Self::Unavailable(_) | Self::Down(_) => "unavailable",
            Self::Internal(_) => "internal",
        }
    }

    pub fn invalid(field: &'static str, message: impl Into<String>) -> Self {
        Self::Invalid { field, message: message.into() }
    }

    /// Refuses a change that was made from version `seen` of a record which has changed since.
    pub fn unless_current<V: PartialEq>(seen: Option<V>, version: V) -> Result<()> {
        Self::unless_among(seen.as_ref().map(std::slice::from_ref), &version)
    }

    /// The same, for a caller that would accept any of several versions.
    pub fn unless_among<V: PartialEq>(seen: Option<&[V]>, version: &V) -> Result<()> {
        if seen.is_some_and(|seen| !seen.contains(version)) {
            return Err(Self::Stale(
                "Someone else has changed this meanwhile. Look at it again, and then repeat your change.".into(),
            ));
        }
        Ok(())
    }

    pub fn internal(cause: impl Into<Cause>) -> Self {
        Self::Internal(cause.into())
    }

    /// The failure of a read that several requests were waiting for.
    pub fn shared(error: std::sync::Arc<Self>) -> Self {
        match &*error {
            Self::NotFound(noun) => Self::NotFound(noun),
            Self::Down(part) => Self::Down(*part),
            Self::Unavailable(cause) => Self::Unavailable(cause.to_string().into()),
            Self::Internal(cause) => Self::internal(cause.to_string()),
            _ => Self::internal(error),
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        // SQLSTATEs: connection, resources, shutdown or timeout, not accepting connections, read-only,
        // idle in a transaction for too long.
        const OUTAGES: [&str; 6] = ["08", "53", "57", "55000", "25006", "25P03"];
        let outage = match &error {
            sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed => true,
            sqlx::Error::Database(cause) => {
                cause.code().is_some_and(|code| OUTAGES.iter().any(|class| code.starts_with(class)))
            }
            _ => false,
        };
        if outage { Self::Unavailable(error.into()) } else { Self::Internal(error.into()) }
    }
}

pub trait OnConstraint<T> {
    /// Translates the breach of one named constraint.
    fn on_constraint(self, name: &str, error: impl FnOnce() -> Error) -> Result<T>;
}

impl<T> OnConstraint<T> for Result<T, sqlx::Error> {
    fn on_constraint(self, name: &str, error: impl FnOnce() -> Error) -> Result<T> {
        self.map_err(|cause| match &cause {
            sqlx::Error::Database(breach) if breach.constraint() == Some(name) => error(),
            _ => cause.into(),
        })
    }
}
