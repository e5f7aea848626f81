//! A guest types the code that was mailed to them, or has it sent again.

use accounts::Email;
use base::ids::BookingId;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    guests::code,
    orders,
    orders::{Booking, Status},
    pricing::Method,
};

use crate::{
    components::{Action, Countdown, Field, Form, Heading, Hidden, back},
    request::{Fields, Flash, Reply, Visit, paths, say, see, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct CodeForm {
    code: String,
    email: String,
}

pub async fn page(paths::BookingCode(id): paths::BookingCode, visit: Visit, fields: Fields) -> Reply {
    let Some(booking) = awaiting(&visit, id).await? else { return see(paths::Booking(id)) };
    let (performance, due) = (&booking.performance, booking.due());
    let seconds = booking.pay_by.map_or(0, |until| (until.utc() - performance.as_of).num_seconds().max(0) as i32);
    let card_will_do = !booking.needs_code_to_pay_by(Method::Card)
        && performance.ways_to_pay(due, visit.storefront().has_provider()).contains(&Method::Card);
    let order = format!("{} · {}", say(performance), t!("count-seats", count = booking.live_tickets().count()));
    let sent = t!("booking-code-went-to", email = booking.email.as_ref().map(Email::as_str));
    let button = if booking.method.is_online() && due.minor > 0 {
        t!("booking-code-and-pay")
    } else {
        t!("booking-code-and-finish")
    };
    visit.form(t!("booking-code-title"), fields, move || {
        let by_card = card_will_do.then(|| {
            view! {
                <Action to=paths::Pay(id) label=t!("booking-code-card-instead", due) class="link">
                    <Hidden name="method" value=Method::Card.name() />
                </Action>
            }
        });
        view! {
            <div class="narrow">
                <Heading title=t!("booking-code-title") lead=order />
                <Countdown seconds running=|left| t!("hold-lasts", left) over=t!("booking-code-lapsed") />
                <Form class="card form" action=paths::BookingCode(id)>
                    <p>{sent}</p>
                    <Field
                        name="code"
                        label=t!("booking-code")
                        autocomplete="one-time-code"
                        inputmode="numeric"
                        required=true
                    />
                    <button class="button primary large">{button}</button>
                </Form>
                <p><a href=paths::ResendBookingCode(id)>{t!("booking-code-not-come")}</a></p>
                {by_card}
                <p><a href=paths::Cancel(id)>{t!("pay-give-up")}</a></p>
            </div>
        }
    })
}

pub async fn submit(paths::BookingCode(id): paths::BookingCode, visit: Visit, fields: Fields) -> Reply {
    let (owner, form) = (visit.owner_of(id).await?, fields.read::<CodeForm>()?);
    let was_awaited = orders::get(visit.db(), owner, id).await?.awaits_code();
    let booking = match code::enter(visit.db(), owner, id, &form.code).await {
        Ok(booking) => booking,
        Err(error) => return page(paths::BookingCode(id), visit, fields.refused(error)?).await,
    };
    match booking.status {
        Status::Confirmed if was_awaited => Flash::good(t!("done-booked")).see(paths::Booking(id)),
        Status::Confirmed => Flash::info(t!("booking-code-was-not-needed")).see(paths::Booking(id)),
        // The proof may have given it to an account.
        Status::AwaitingPayment => match visit.storefront().pay(visit.owner_of(id).await?, id, booking.method).await {
            Ok(_) => see(paths::Pay(id)),
            Err(_) => Flash::bad(t!("pay-page-did-not-open")).see(paths::Booking(id)),
        },
        Status::Cancelled | Status::Expired => see(paths::Booking(id)),
    }
}

pub async fn resend_page(
    paths::ResendBookingCode(id): paths::ResendBookingCode,
    visit: Visit,
    fields: Fields,
) -> Reply {
    let Some(booking) = awaiting(&visit, id).await? else { return see(paths::Booking(id)) };
    let fields = fields.or("email", booking.email.as_ref().map_or("", Email::as_str));
    visit.form(t!("booking-code-send-again"), fields, move || {
        view! {
            <div class="narrow">
                <Heading
                    title=t!("booking-code-send-again")
                    lead=t!("booking-code-look-first")
                    back=back(paths::BookingCode(id), t!("booking-code-title"))
                />
                <Form class="card form" action=paths::ResendBookingCode(id)>
                    <Field
                        name="email"
                        label=t!("email")
                        kind="email"
                        autocomplete="email"
                        required=true
                        hint=t!("booking-code-correct-it")
                    />
                    <button class="button primary">{t!("booking-code-send-again")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn resend(paths::ResendBookingCode(id): paths::ResendBookingCode, visit: Visit, fields: Fields) -> Reply {
    let (owner, form) = (visit.owner_of(id).await?, fields.read::<CodeForm>()?);
    match visit.storefront().send_code_again(owner, id, Some(&form.email)).await {
        Ok(true) => Flash::good(t!("booking-code-is-coming")).see(paths::BookingCode(id)),
        Ok(false) => see(paths::Booking(id)),
        Err(error) => resend_page(paths::ResendBookingCode(id), visit, fields.refused(error)?).await,
    }
}

async fn awaiting(visit: &Visit, id: BookingId) -> base::Result<Option<Booking>> {
    Ok(Some(orders::get(visit.db(), visit.owner_of(id).await?, id).await?).filter(Booking::awaits_code))
}
