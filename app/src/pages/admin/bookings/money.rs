//! A booking's money at a glance, with the form for whatever has to change hands next.

use std::collections::BTreeMap;

use base::money::{Currency, Money};
use leptos::prelude::*;
use ticketing::{
    ledger::{Holding, Tender},
    orders::Booking,
};

use super::{pay_back, payment};
use crate::{
    components::Once,
    request::{language, paths, say, t},
};

/// Where the parts of a refund go, a sentence for each way.
pub fn ways_back(parts: &[Holding], currency: Currency) -> String {
    let mut ways = BTreeMap::<Tender, i64>::new();
    parts.iter().for_each(|part| *ways.entry(part.tender).or_default() += part.amount);
    let sentence =
        |(tender, minor): (Tender, i64)| t!("till-way-back", amount = currency.amount(minor), tender = tender.name());
    language::current().sentences(ways.into_iter().rev().map(sentence))
}

/// What a cancellation or a move has sent back online, and what it has left for staff to hand back.
pub fn aftermath(online: Money, by_hand: Money) -> impl Iterator<Item = String> {
    let sent = (online.minor > 0).then(|| t!("till-being-refunded", amount = online));
    sent.into_iter().chain((by_hand.minor > 0).then(|| t!("till-hand-back-now", amount = by_hand)))
}

/// Nothing for a booking that has never had to do with money.
pub fn card(booking: &Booking, holdings: &[Holding], has_had_money: bool, may_refund: bool) -> Option<AnyView> {
    let (id, due) = (booking.id, booking.due());
    if booking.balance.charged == 0 && !has_had_money {
        return None;
    }
    let balance = if due.minor < 0 { (t!("till-owed"), due.negated()) } else { (t!("till-due"), due) };
    let figures = [(t!("till-total"), booking.total()), (t!("till-paid"), booking.paid()), balance]
        .map(|(label, amount)| view! { <div><dt>{label}</dt><dd>{say(amount)}</dd></div> });
    let take = (due.minor > 0).then(|| {
        view! {
            <form class="form" method="post" action=paths::DeskPayment(id)>
                <Once />
                {payment::controls(booking)}
            </form>
        }
    });
    let hand_back = (due.minor < 0).then(|| pay_back::form(booking, holdings));
    let refund = (may_refund && booking.balance.paid > 0)
        .then(|| view! { <a class="button" href=paths::DeskRefund(id)>{t!("till-refund")}</a> });
    let receipt = has_had_money.then(|| view! { <a class="button" href=paths::Receipt(id)>{t!("till-receipt")}</a> });
    let card = view! {
        <section class="card form" aria-labelledby="money">
            <h2 id="money">{t!("till-payment")}</h2>
            <dl class="sums">{figures}</dl>
            {take}
            {hand_back}
            <div class="actions">{receipt}{refund}</div>
        </section>
    };
    Some(card.into_any())
}
