//! What a booking's page offers for paying what is due.

use base::{Result, hall_time::HallTime, ids::BookingId, money::Money};
use leptos::prelude::*;
use ticketing::{
    orders::{Booking, Status},
    payments::checkout,
    pricing::Method,
};

use crate::{
    components::{Action, Hidden, Notice, Tone},
    request::{Visit, paths, say, t},
};

pub struct PaymentOffer {
    booking: BookingId,
    due: Money,
    /// The one that the customer chose comes first.
    ways: Vec<Method>,
    /// Until then it can be paid, whether it is wanted or not.
    voucher_until: Option<HallTime>,
    /// One that is for what is due.
    has_voucher: bool,
    /// Choosing the door is how a winner accepts without paying yet.
    is_won: bool,
}

impl PaymentOffer {
    pub async fn find(visit: &Visit, booking: &Booking) -> Result<Self> {
        let (due, has_provider) = (booking.due(), visit.storefront().has_provider());
        let mut offer = Self {
            booking: booking.id,
            due,
            ways: Vec::new(),
            voucher_until: None,
            has_voucher: false,
            is_won: booking.is_won,
        };
        let awaits = booking.status == Status::AwaitingPayment;
        if due.minor <= 0 && !booking.awaits_winner() || booking.has_ended() || !(awaits || has_provider) {
            return Ok(offer);
        }
        let live = checkout::live(visit.db(), booking.id).await?;
        offer.voucher_until = live.as_ref().and_then(|it| it.voucher_until(booking));
        offer.has_voucher = offer.voucher_until.is_some() && live.is_some_and(|it| it.is_wanted_by(booking));
        offer.ways = booking.performance.ways_to_pay(due, has_provider);
        offer.ways.retain(|way| if way.is_online() { offer.voucher_until.is_none() } else { awaits });
        if !awaits && booking.customer.is_some_and(|id| visit.storefront().refuses_cards_to(id)) {
            offer.ways.retain(|&way| way != Method::Card);
        }
        offer.ways.sort_by_key(|&way| way != booking.method);
        Ok(offer)
    }

    /// For a booking that awaits payment.
    pub fn notice(&self, booking: &Booking) -> Option<AnyView> {
        let (until, due) = (booking.lapses_at().filter(|_| booking.status == Status::AwaitingPayment)?, self.due);
        let (how, then) = match booking.winners_task() {
            _ if self.has_voucher => {
                let until = self.voucher_until.map_or(until, |lapses_at| until.min(lapses_at));
                (t!("pay-with-the-voucher", due, until), t!("pay-tickets-follow"))
            }
            Some(task) => (say(task), t!("win-tickets-follow")),
            None => (t!("pay-by", due, until), t!("pay-tickets-follow")),
        };
        let (buttons, cancel) = (self.buttons(), paths::Cancel(self.booking).to_string());
        let give_up = match self.voucher_until {
            Some(until) => t!("voucher-cannot-be-withdrawn", until).into_any(),
            None if self.is_won => view! { <a href=cancel>{t!("win-decline")}</a> }.into_any(),
            None => view! { <a href=cancel>{t!("pay-give-up")}</a> }.into_any(),
        };
        let notice = view! {
            <div class="booking-money form">
                <Notice tone=Tone::Warn>
                    <p>
                        <strong>{how}</strong>
                        " "
                        {then}
                    </p>
                </Notice>
                {buttons}
                <p>{give_up}</p>
            </div>
        };
        Some(notice.into_any())
    }

    pub fn buttons(&self) -> Option<AnyView> {
        let (id, due) = (self.booking, self.due);
        let voucher = self.has_voucher.then(|| {
            view! {
                <a class="button primary" href=paths::Pay(id)>
                    {t!("pay-show-voucher")}
                </a>
            }
        });
        let button = |(index, &way): (usize, &Method)| {
            let class = if index == 0 && !self.has_voucher { "button primary" } else { "button" };
            let label = match way {
                Method::Door if self.is_won && due.minor > 0 => t!("win-accept-and-pay-later", due),
                Method::Door if self.is_won => t!("win-accept"),
                _ => t!("pay-now", method = way.name(), due),
            };
            view! {
                <Action to=paths::Pay(id) label class>
                    <Hidden name="method" value=way.name() />
                </Action>
            }
        };
        let buttons: Vec<_> = self.ways.iter().enumerate().map(button).collect();
        let actions =
            (self.has_voucher || !buttons.is_empty()).then(|| view! { <div class="actions">{voucher} {buttons}</div> });
        let outdated = self.voucher_until.filter(|_| !self.has_voucher);
        let barred = outdated.map(|until| view! { <p>{t!("voucher-bars-paying-online", until)}</p> });
        (actions.is_some() || barred.is_some()).then(|| view! { {actions} {barred} }.into_any())
    }
}
