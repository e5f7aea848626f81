//! Handing one ticket on to a friend, and taking it back.

use base::{
    Result,
    ids::{BookingId, TicketId},
    limits::Lane::*,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    handing_on::{self, Friend, Handover, friend},
    orders::{Booking, Ticket},
    rescheduling::choice::Chooser,
};
use uuid::Uuid;

use super::handed;
use crate::{
    components::{Action, CopyButton, Field, Form, Heading, Hidden, Notice, Tone, back},
    request::{Fields, Flash, Reply, Right::Anyone, Route, Visit, WithParam, language, paths, say, t},
};

pub fn routes() -> [Route; 5] {
    [
        Route::get(page, Browsing, Anyone),
        Route::post(submit, Holding, Anyone),
        Route::post(take_back, Holding, Anyone),
        Route::get(handed::page, Browsing, Anyone),
        Route::post(handed::accept, Holding, Anyone),
    ]
}

/// A buyer names their own booking, or has the token of a mailed link to it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Asked {
    booking: Option<BookingId>,
    token: String,
    ticket: Option<TicketId>,
    handover: Option<Uuid>,
}

impl Asked {
    async fn by(&self, visit: &Visit) -> Result<(Chooser<'_>, TicketId)> {
        let buyer = match self.booking {
            Some(id) => Chooser::Owner(visit.owner_of(id).await?, id),
            None => Chooser::Link(&self.token),
        };
        Ok((buyer, self.ticket.ok_or_else(TicketId::not_found)?))
    }
}

/// For a ticket's card. None if it can neither be handed on nor is with a friend.
pub fn link(buyer: Chooser, booking: &Booking, ticket: &Ticket) -> Option<AnyView> {
    let label = match ticket.handed_to {
        Some(_) => handing_on::require_unused(ticket).ok().map(|()| t!("hand-on-manage"))?,
        None => handing_on::check(booking, ticket).ok().map(|()| t!("hand-on"))?,
    };
    let named = t!("hand-on-link-for", label, place = ticket.place);
    Some(view! { <a href=address(buyer, ticket.id) aria-label=named>{label}</a> }.into_any())
}

async fn page(_: paths::HandOn, visit: Visit, fields: Fields) -> Reply {
    let asked: Asked = fields.read()?;
    let (buyer, id) = asked.by(&visit).await?;
    let (booking, handover) = handing_on::get(visit.db(), buyer, id).await?;
    let ticket = booking.ticket(id)?;
    let site = visit.links().generator.addresses.site.origin().ascii_serialization();
    visit.form(t!("hand-on"), fields, || {
        let allowed = match &handover {
            Some(_) => handing_on::require_unused(ticket),
            None => handing_on::check(&booking, ticket),
        };
        let content = match (allowed, handover) {
            (Err(refusal), _) => view! { <Notice tone=Tone::Warn>{say(refusal.message())}</Notice> }.into_any(),
            (Ok(()), Some(handover)) => with_friend(buyer, &site, handover),
            (Ok(()), None) => form(buyer, &booking, id),
        };
        let lead = format!("{} · {}", say(&booking.performance), say(&ticket.place));
        view! {
            <div class="narrow">
                <Heading title=t!("hand-on") lead back=back(booking_page(buyer), t!("my-booking-back")) />
                {content}
            </div>
        }
    })
}

fn form(buyer: Chooser, booking: &Booking, ticket: TicketId) -> AnyView {
    let (carried, due) = (carried(buyer, ticket), booking.due());
    let unpaid = (due.minor > 0).then(|| view! { <p><strong>{t!("hand-on-still-due", due)}</strong></p> });
    view! {
        <Form class="card form" action=paths::HandOn>
            {carried}
            <Field name="name" label=t!("hand-on-name") hint=t!("hand-on-name-hint") autocomplete="off" required=true />
            <Field name="email" label=t!("hand-on-email") hint=t!("hand-on-email-hint") kind="email" autocomplete="off" />
            <p>{t!("hand-on-what-follows")}</p>
            {unpaid}
            <p class="muted">{t!("handed-no-resale")}</p>
            <button class="button primary">{t!("hand-on-button")}</button>
        </Form>
    }
    .into_any()
}

fn with_friend(buyer: Chooser, site: &str, handover: Handover) -> AnyView {
    let (carried, id) = (carried(buyer, handover.ticket), handover.id);
    let offer = handover.offer_token.as_deref().filter(|_| !handover.is_accepted);
    let how = match (&handover.email, offer) {
        (Some(email), _) => t!("hand-on-was-mailed", email = email.as_str()),
        (None, Some(_)) => t!("hand-on-pass-the-link"),
        (None, None) => t!("hand-on-was-accepted"),
    };
    let offer = offer.map(|token| format!("{site}{}", friend::path(token))).map(|url| {
        let shown = url.clone();
        view! {
            <label class="field">{t!("hand-on-friends-link")}<input value=shown readonly /></label>
            <CopyButton text=url />
        }
    });
    view! {
        <section class="card form">
            <h2>{t!("ticket-handed-to", name = handover.name)}</h2>
            <p>{how}</p>
            {offer}
            <p class="muted">{t!("hand-on-take-back-hint")}</p>
            <Action to=paths::TakeBack label=t!("hand-on-take-back")>
                {carried}
                <Hidden name="handover" value=id.to_string() />
            </Action>
        </section>
    }
    .into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FriendForm {
    name: String,
    email: String,
}

async fn submit(_: paths::HandOn, visit: Visit, fields: Fields) -> Reply {
    let asked: Asked = fields.read()?;
    let (buyer, ticket) = asked.by(&visit).await?;
    let FriendForm { name, email } = fields.read()?;
    let friend = Friend { name: &name, email: &email, language: language::current() };
    match handing_on::hand_on(visit.db(), buyer, None, ticket, friend).await {
        Ok(handed) if handed.replayed => {
            Flash::info(t!("hand-on-has-friend", name = handed.record.name)).see(address(buyer, ticket))
        }
        Ok(handed) => Flash::good(t!("hand-on-is-done", name = handed.record.name)).see(address(buyer, ticket)),
        Err(base::Error::Refused(_, why)) => Flash::bad(say(why)).see(booking_page(buyer)),
        Err(error) => page(paths::HandOn, visit, fields.refused(error)?).await,
    }
}

async fn take_back(_: paths::TakeBack, visit: Visit, fields: Fields) -> Reply {
    let asked: Asked = fields.read()?;
    let (buyer, ticket) = asked.by(&visit).await?;
    let flash = match handing_on::take_back(visit.db(), buyer, ticket, asked.handover).await? {
        true => Flash::good(t!("hand-on-is-taken-back")),
        false => Flash::info(t!("hand-on-has-no-friend")),
    };
    flash.see(booking_page(buyer))
}

fn proof(buyer: Chooser) -> (&'static str, String) {
    match buyer {
        Chooser::Link(token) => ("token", token.to_owned()),
        Chooser::Owner(_, id) | Chooser::Desk(_, id) => ("booking", id.to_string()),
    }
}

fn address(buyer: Chooser, ticket: TicketId) -> String {
    paths::HandOn.with_params([proof(buyer), ("ticket", ticket.to_string())])
}

fn carried(buyer: Chooser, ticket: TicketId) -> AnyView {
    let (name, value) = proof(buyer);
    view! { <Hidden name value /> <Hidden name="ticket" value=ticket.to_string() /> }.into_any()
}

fn booking_page(buyer: Chooser) -> String {
    match buyer {
        Chooser::Link(token) => paths::MailedTickets.with_param("token", token),
        Chooser::Owner(_, id) | Chooser::Desk(_, id) => paths::Booking(id).into(),
    }
}
