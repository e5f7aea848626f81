//! Keeping a booking whose date has changed, or taking a full refund: with an account, or by the mailed link.

use base::limits::Lane::*;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    orders::Booking,
    rescheduling::{
        Change,
        choice::{self, Chooser},
    },
};

use super::cancel;
use crate::{
    components::{Action, Form, Heading, Hidden, back},
    request::{Fields, Flash, Mailed, Reply, Right::*, Route, Visit, WithParam, language, paths, say, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::post(keep_own, Holding, Buyer),
        Route::get(ask_own, Browsing, Buyer),
        Route::post(refund_own, Holding, Buyer),
        Route::post(keep_by_link, Holding, Anyone),
        Route::get(ask_by_link, Browsing, Anyone),
        Route::post(refund_by_link, Holding, Anyone),
    ]
    .into_iter()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RefundForm {
    /// What the page said would go back.
    pub refund: Option<i64>,
}

/// The addresses that a chooser has for their booking.
struct Way {
    page: String,
    keep: String,
    refund: String,
    token: Option<String>,
}

impl Way {
    fn of(chooser: Chooser) -> Self {
        match chooser {
            Chooser::Link(token) => Self {
                page: paths::MailedTickets.with_param("token", token),
                keep: paths::KeepByLink.into(),
                refund: paths::FullRefundByLink.with_param("token", token),
                token: Some(token.to_owned()),
            },
            Chooser::Owner(_, id) | Chooser::Desk(_, id) => Self {
                page: paths::Booking(id).into(),
                keep: paths::Keep(id).into(),
                refund: paths::FullRefund(id).into(),
                token: None,
            },
        }
    }
}

fn hidden(token: Option<String>) -> impl IntoView {
    token.map(|value| view! { <Hidden name="token" value /> })
}

/// Nothing once there is no choice left and the new date has come.
pub fn card(booking: &Booking, change: &Change, chooser: Chooser) -> Option<AnyView> {
    if !change.is_open && (booking.performance.has_started() || booking.performance.is_today()) {
        return None;
    }
    let Way { keep, refund, token, .. } = Way::of(chooser);
    let choice = change.offer(booking).map(|offer| {
        let keep = match change.has_kept {
            _ if booking.lapses_at().is_some() => ().into_any(),
            true => view! { <strong>{t!("change-has-kept")}</strong> }.into_any(),
            false => view! { <Action to=keep label=t!("change-keep") class="button primary">{hidden(token)}</Action> }
                .into_any(),
        };
        let give_up = if booking.balance.paid > 0 { t!("change-take-refund") } else { t!("change-cancel") };
        view! {
            <p>{say(offer)}</p>
            <div class="actions">{keep} <a class="button" href=refund>{give_up}</a></div>
        }
    });
    let card = view! {
        <section class="booking-money card form">
            <h2>{t!("change-title")}</h2>
            <p class="prose">{say(change.news(booking))}</p>
            <p><strong>{say(change.outcome(booking))}</strong></p>
            {choice}
        </section>
    };
    Some(card.into_any())
}

async fn keep_own(paths::Keep(id): paths::Keep, visit: Visit) -> Reply {
    keep(&visit, Chooser::Owner(visit.owner_of(id).await?, id)).await
}

async fn keep_by_link(_: paths::KeepByLink, visit: Visit, fields: Fields) -> Reply {
    keep(&visit, Chooser::Link(&fields.read::<Mailed>()?.token)).await
}

async fn keep(visit: &Visit, chooser: Chooser<'_>) -> Reply {
    let flash = match choice::keep(visit.db(), chooser).await? {
        true => Flash::good(t!("change-is-kept")),
        false => Flash::info(t!("change-has-kept")),
    };
    flash.see(Way::of(chooser).page)
}

async fn ask_own(paths::FullRefund(id): paths::FullRefund, visit: Visit, fields: Fields) -> Reply {
    ask(&visit, Chooser::Owner(visit.owner_of(id).await?, id), fields).await
}

async fn ask_by_link(_: paths::FullRefundByLink, visit: Visit, fields: Fields) -> Reply {
    let Mailed { token } = fields.read()?;
    ask(&visit, Chooser::Link(&token), fields).await
}

async fn ask(visit: &Visit, chooser: Chooser<'_>, fields: Fields) -> Reply {
    let (booking, Way { page, token, .. }) = (chooser.booking(visit.db()).await?, Way::of(chooser));
    if let Some(refusal) = choice::obstacle(visit.db(), &booking).await? {
        return no_choice(&booking, &refusal).see(page);
    }
    let tickets: Vec<_> = booking.live_tickets().collect();
    let refund = booking.cancelling(&tickets, false).refund;
    let effect = language::current().sentences([
        Some(t!("change-refund-cancels", count = tickets.len())),
        Some(if refund.minor > 0 { t!("cancel-will-refund", refund) } else { t!("change-nothing-was-paid") }),
        (refund.minor > 0).then(|| t!("cancel-how-it-goes-back")),
    ]);
    let lead = say(&booking.performance);
    let (title, button) = match refund.minor {
        1.. => (t!("change-refund-title"), t!("refund-in-full-button")),
        _ => (t!("change-cancel-title"), t!("change-cancel")),
    };
    visit.form(title.clone(), fields, move || {
        view! {
            <div class="narrow">
                <Heading title lead back=back(&page, t!("my-booking-back")) />
                <Form class="card form">
                    <p><strong>{effect}</strong></p>
                    <p class="muted">{t!("call-off-is-final")}</p>
                    <Hidden name="refund" value=refund.minor.to_string() />
                    {hidden(token)}
                    <div class="actions">
                        <button class="button primary">{button}</button>
                        <a class="button" href=page>{t!("cancel-keep-seats")}</a>
                    </div>
                </Form>
            </div>
        }
    })
}

/// Back leads here after a refund, when nothing has gone wrong.
pub fn no_choice(booking: &Booking, obstacle: &base::Error) -> Flash {
    let news = say(obstacle.message());
    if booking.has_ended() { Flash::info(news) } else { Flash::bad(news) }
}

async fn refund_own(paths::FullRefund(id): paths::FullRefund, visit: Visit, fields: Fields) -> Reply {
    refund(&visit, Chooser::Owner(visit.owner_of(id).await?, id), fields).await
}

async fn refund_by_link(_: paths::FullRefundByLink, visit: Visit, fields: Fields) -> Reply {
    let Mailed { token } = fields.read()?;
    refund(&visit, Chooser::Link(&token), fields).await
}

async fn refund(visit: &Visit, chooser: Chooser<'_>, fields: Fields) -> Reply {
    let RefundForm { refund } = fields.read()?;
    match visit.storefront().take_refund(chooser, refund).await {
        Ok(cancelled) => cancel::outcome(cancelled).see(Way::of(chooser).page),
        Err(error) => ask(visit, chooser, fields.refused(error)?).await,
    }
}
