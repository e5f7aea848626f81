//! What a page says about the step that led to it. The redirect carries a name, never the words,
//! so no session is written and no link can put text on the page.

use crate::request::t;
use std::fmt::Display;

use axum::http::Uri;

use super::Tone;
use crate::request::{Reply, WithParam, see};

macro_rules! done {
    ($($name:ident: $tone:ident, $message:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Done {
            $($name),*
        }

        impl Done {
            const ALL: &[Self] = &[$(Self::$name),*];

            pub(super) fn tone(self) -> Tone {
                match self { $(Self::$name => Tone::$tone),* }
            }

            pub(super) fn message(self) -> String {
                match self { $(Self::$name => $message),* }
            }
        }
    };
}

done! {
    AccountDeleted: Info, t!("done-account-deleted");
    AddressConfirmed: Good, t!("done-address-confirmed");
    Booked: Good, t!("done-booked");
    Cancelled: Good, t!("done-cancelled");
    ConfirmationSent: Good, t!("done-confirmation-sent");
    LeftList: Info, t!("done-left-list");
    LeftQueue: Info, t!("done-left-queue");
    NothingChosen: Bad, t!("done-nothing-chosen");
    PasswordChanged: Good, t!("done-password-changed");
    Released: Info, t!("done-released");
    ResetRequested: Good, t!("done-reset-requested");
    Retrying: Good, t!("done-retrying");
    Saved: Good, t!("done-saved");
    Blocked: Good, t!("done-blocked");
    Discarded: Info, t!("done-discarded");
    Invited: Good, t!("done-invited");
    MailQueued: Good, t!("done-mail-queued");
    Moved: Good, t!("done-moved");
    PerformanceCancelled: Good, t!("done-performance-cancelled");
    PlanChanged: Good, t!("done-plan-changed");
    Reissued: Good, t!("done-reissued");
    NoTicketTicked: Bad, t!("done-no-ticket-ticked");
    Reported: Good, t!("done-reported");
    Revoked: Good, t!("done-revoked");
    Scheduled: Good, t!("done-scheduled");
    Sold: Good, t!("done-sold");
    Unblocked: Good, t!("done-unblocked");
    SignedInToBook: Good, t!("done-signed-in-to-book");
    SignedOut: Info, t!("done-signed-out");
}

impl Done {
    /// `path` with this notice added.
    pub fn at(self, path: impl Display) -> String {
        path.with_param("done", format!("{self:?}"))
    }

    pub fn see(self, path: impl Display) -> Reply {
        see(self.at(path))
    }

    pub(super) fn of(uri: &Uri) -> Option<Self> {
        let name = uri.query()?.split('&').find_map(|pair| pair.strip_prefix("done="))?;
        Self::ALL.iter().copied().find(|done| format!("{done:?}") == name)
    }
}
