//! The one error type that every operation returns. It holds what happened as data, and the edge words it.

use crate::{
    ids::SeatId,
    messages::{Language, Message},
    money::Money,
    msg,
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// It displays in English, for logs and the command line.
#[derive(Debug, thiserror::Error)]
#[error("{}", Language::english().format(&self.message()))]
pub enum Error {
    SignedOut,
    WrongCredentials,
    Forbidden,
    /// A right that an account earns by confirming its address.
    Unconfirmed,
    NoSecondFactor,
    RateLimited {
        seconds: u32,
    },
    Overloaded,
    /// Also the answer for someone else's record, so that its existence is not given away.
    NotFound(&'static str),
    Invalid {
        field: &'static str,
        message: Message,
    },
    KeyReused,
    /// The record has changed since the caller read it. The message says how.
    Stale(Message),
    SeatsTaken {
        seats: Vec<SeatId>,
        message: Message,
    },
    NotTogether {
        nearest: Vec<SeatId>,
        message: Message,
    },
    PriceChanged {
        total: Money,
    },
    /// The request is well formed, but the present state forbids it.
    Refused(Refusal, Message),
    Unavailable(#[source] Cause),
    /// An outage that is known already, and so is not logged again.
    Down(crate::health::Part),
    Internal(#[source] Cause),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    AliasTaken,
    AlreadyCheckedIn,
    AlreadyDrawn,
    AlreadyEntered,
    AlreadySettled,
    CodeReplaced,
    DeadlinePassed,
    EmailNotConfirmed,
    EmailTaken,
    HallBusy,
    HandedOn,
    HandingOnForbidden,
    HoldExhausted,
    InALottery,
    LimitExceeded,
    LotteryClosed,
    LotteryOpen,
    NoPrice,
    NotOnSale,
    NotPaid,
    NotSoldOut,
    NotToday,
    NotYourTurn,
    OverRefund,
    Overpaid,
    PaymentPending,
    PerformanceCancelled,
    SeatBlocked,
    SeatStranded,
    SeatsSold,
    SoldOut,
    SwitchedOff,
    TermsChanged,
    TicketCancelled,
    TouchesBookings,
    TypeSoldOut,
    WrongPerformance,
}

impl Refusal {
    /// The stable name that programs match on.
    pub fn code(self) -> &'static str {
        self.into()
    }

    pub fn because(self, message: Message) -> Error {
        Error::Refused(self, message)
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
            Self::NoSecondFactor => "second_factor_required",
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

    pub fn message(&self) -> Message {
        match self {
            Self::SignedOut => msg!("signed-out"),
            Self::WrongCredentials => msg!("wrong-credentials"),
            Self::Forbidden => msg!("forbidden"),
            Self::Unconfirmed => msg!("unconfirmed"),
            Self::NoSecondFactor => msg!("second-factor-required"),
            Self::RateLimited { seconds } => msg!("rate-limited", seconds),
            Self::Overloaded => msg!("overloaded"),
            Self::NotFound(kind) => msg!("not-found", kind),
            Self::KeyReused => msg!("key-reused"),
            Self::PriceChanged { total } => msg!("price-changed", total),
            Self::Unavailable(_) | Self::Down(_) => msg!("unavailable"),
            Self::Internal(_) => msg!("internal"),
            Self::Invalid { message, .. }
            | Self::Stale(message)
            | Self::SeatsTaken { message, .. }
            | Self::NotTogether { message, .. }
            | Self::Refused(_, message) => message.clone(),
        }
    }

    pub fn invalid(field: &'static str, message: Message) -> Self {
        Self::Invalid { field, message }
    }

    /// Refuses a change that was made from version `seen` of a record which has changed since.
    pub fn unless_current<V: PartialEq>(seen: Option<V>, version: V) -> Result<()> {
        Self::unless_among(seen.as_ref().map(std::slice::from_ref), &version)
    }

    /// The same, for a caller that would accept any of several versions.
    pub fn unless_among<V: PartialEq>(seen: Option<&[V]>, version: &V) -> Result<()> {
        if seen.is_some_and(|seen| !seen.contains(version)) {
            return Err(Self::Stale(msg!("stale")));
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
