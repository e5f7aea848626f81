//! A type per kind of id, so that one cannot be passed for another.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Error;

macro_rules! id {
    ($name:ident($inner:ty), $noun:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, sqlx::Type)]
        #[sqlx(transparent)]
        pub struct $name(pub $inner);

        impl $name {
            pub fn not_found() -> Error {
                Error::NotFound($noun)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        /// Ids are opaque, so one that is misspelt is simply one that does not exist.
        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                text.parse().map(Self).map_err(|_| Self::not_found())
            }
        }
    };
}

id!(AccountId(Uuid), "account");
id!(AllocationId(Uuid), "allocation");
id!(AnnouncementId(Uuid), "page");
id!(ApiTokenId(Uuid), "token");
id!(BookingId(Uuid), "booking");
id!(ChannelId(i64), "link");
id!(CheckoutId(Uuid), "payment");
id!(ConcernId(Uuid), "page");
id!(CustomerId(Uuid), "customer");
id!(DiscountCodeId(Uuid), "code");
id!(HallId(Uuid), "hall");
id!(InvitationId(Uuid), "page");
id!(JobId(i64), "job");
id!(LotteryId(Uuid), "lottery");
id!(PaymentId(Uuid), "payment");
id!(PerformanceId(Uuid), "performance");
id!(PresaleCodeId(Uuid), "page");
id!(PresaleId(Uuid), "page");
id!(ProductionId(i64), "show");
id!(QuestionId(Uuid), "page");
id!(RefundId(Uuid), "refund");
id!(SeatId(i64), "seat");
id!(ShowId(Uuid), "show");
id!(TicketId(Uuid), "ticket");
id!(UploadId(Uuid), "upload");
id!(WebhookId(Uuid), "page");
