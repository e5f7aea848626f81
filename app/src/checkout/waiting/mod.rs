//! Waiting for a turn to shop, and for seats of a sold-out performance.

mod crowd;
mod list;
mod offer;
mod room;

use base::limits::Lane::*;
pub use crowd::crowd;
use leptos::prelude::*;
pub use list::DeclineButton;
pub use offer::Offer;
pub use room::GiveUpTurn;
use ticketing::programme::Performance;

use crate::{
    components::{Action, Hidden, Notice, Tone},
    request::{Right::*, Route, Visit, paths, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(room::page, Browsing, Anyone),
        Route::action::<room::QueueAgain>(Holding, SignedIn),
        Route::action::<room::LeaveWaitingRoom>(Holding, SignedIn),
        Route::get(list::page, Browsing, SignedIn),
        Route::action::<list::JoinWaitingList>(Holding, SignedIn),
        Route::action::<list::LeaveWaitingList>(Holding, SignedIn),
    ]
    .into_iter()
}

/// Said while there is still time to see to it. The mailed link leads back `here`.
pub fn address_warning(visit: &Visit, performance: &Performance, here: &str) -> Option<AnyView> {
    let account =
        visit.account.as_ref().filter(|account| performance.terms.needs_confirmed_email && !account.confirmed)?;
    let (email, here) = (account.email.as_ref()?.to_string(), here.to_owned());
    let correct = paths::with_next(paths::ChangeAddress, &here);
    let warning = view! {
        <Notice tone=Tone::Warn>
            <p>{t!("waiting-needs-confirmed-address", email)}</p>
            <Action to=paths::ResendConfirmation label=t!("checkout-send-link-again")>
                <Hidden name="next" value=here />
            </Action>
            <p>
                <a href=correct>{t!("waiting-wrong-address")}</a>
            </p>
        </Notice>
    };
    Some(warning.into_any())
}
