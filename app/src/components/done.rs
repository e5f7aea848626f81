//! What a page says about the step that led to it. The redirect carries a name, never the words,
//! so no session is written and no link can put text on the page.

use std::fmt::Display;

use axum::http::Uri;

use super::Tone;
use crate::request::{Reply, WithParam, see};

macro_rules! done {
    ($($name:ident: $tone:ident, $message:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Done {
            $($name),*
        }

        impl Done {
            const ALL: &[Self] = &[$(Self::$name),*];

            pub(super) fn tone(self) -> Tone {
                match self { $(Self::$name => Tone::$tone),* }
            }

            pub(super) fn message(self) -> &'static str {
                match self { $(Self::$name => $message),* }
            }
        }
    };
}

done! {
    AccountDeleted: Info, "Your account is deleted.";
    AddressConfirmed: Good, "Your address is confirmed.";
    Booked: Good, "Your seats are booked. A confirmation is on its way by mail.";
    Cancelled: Good, "Cancelled. The seats are given back.";
    ConfirmationSent: Good, "We have sent you a new link.";
    LeftList: Info, "You have left the waiting list.";
    LeftQueue: Info, "You have left the queue.";
    NothingChosen: Bad, "Choose at least one seat on the map first.";
    PasswordChanged: Good, "Your password is saved. Any other device is signed out.";
    Released: Info, "Your seats are released.";
    ResetRequested: Good, "If that address has an account, a link is on its way to it.";
    Retrying: Good, "The mail will be tried again in a moment.";
    Saved: Good, "Saved.";
    Blocked: Good, "The seats are blocked.";
    Discarded: Info, "The mail is discarded, and will not be sent.";
    Invited: Good, "The invitation is on its way.";
    MailQueued: Good, "The mail is on its way.";
    Moved: Good, "The tickets are moved. Their QR codes stay valid.";
    PerformanceCancelled: Good, "The performance is cancelled, and the customers are being mailed.";
    PlanChanged: Good, "The plan is changed, for every coming performance too.";
    Reissued: Good, "Saved. The tickets have new QR codes, and the old ones no longer admit anyone. The new ones are mailed if there is an address.";
    NoTicketTicked: Bad, "Tick at least one ticket that is not cancelled.";
    Reported: Good, "Thank you. Staff will look at the link.";
    Revoked: Good, "The token no longer works.";
    Scheduled: Good, "Scheduled.";
    Sold: Good, "Sold.";
    Unblocked: Good, "The seats are released from that block.";
    SignedInToBook: Good, "You are signed in. Check your choice, then hold the seats.";
    SignedOut: Info, "You are signed out.";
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
