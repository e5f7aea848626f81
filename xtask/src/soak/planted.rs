//! A checker that finds nothing proves nothing, until it has found a fault of each kind in the same evidence.

use anyhow::{Context, Result, ensure};
use uuid::Uuid;

use super::{
    checker::{self, Promise},
    evidence::Evidence,
    history::{Answer, Event, Request},
};

/// It is given the event that confirmed a booking which still stands, and that booking's id.
type Plant = fn(&mut Evidence, Event, Uuid);

const PLANTS: [(&str, Promise, Plant); 10] = [
    ("a lost booking", Promise::NothingLost, |evidence, _, id| drop(evidence.bookings.remove(&id))),
    ("a lost cancellation", Promise::NothingLost, |evidence, event, booking| {
        evidence.history.push(Event { request: Request::Cancel { booking }, answer: Answer::Done, ..event });
    }),
    ("a seat that had a second owner for a while", Promise::OneOwner, |evidence, mut event, _| {
        let (rival, later) = (Uuid::new_v4(), event.ended + 1);
        if let Request::Book { key, .. } = &mut event.request {
            *key = Uuid::new_v4();
        }
        evidence.history.push(Event { answer: Answer::Booking { id: rival, status: "confirmed".into() }, ..event });
        evidence.history.push(Event {
            began: later,
            ended: later,
            request: Request::Cancel { booking: rival },
            answer: Answer::Done,
        });
    }),
    ("a second order under one key", Promise::OneOrderPerKey, |evidence, _, id| {
        evidence.bookings.insert(Uuid::new_v4(), evidence.bookings[&id].clone());
    }),
    ("a resend that was refused", Promise::OneOrderPerKey, |evidence, event, _| {
        evidence.history.push(Event { answer: Answer::Refused("seat_taken".into()), ..event });
    }),
    ("a refusal that left a booking", Promise::RefusalsLeaveNothing, |evidence, _, id| {
        let key = evidence.bookings[&id].key;
        let orders = evidence
            .history
            .iter_mut()
            .filter(|event| matches!(event.request, Request::Book { key: its, .. } if Some(its) == key));
        orders.for_each(|event| event.answer = Answer::Refused("seat_taken".into()));
    }),
    ("a lost letter", Promise::MailArrives, |evidence, _, id| {
        evidence.mail.retain(|key| !key.ends_with(&id.to_string()))
    }),
    ("a wrong charge", Promise::MoneyBalances, |evidence, _, id| {
        evidence.bookings.entry(id).and_modify(|booking| booking.charged += 1);
    }),
    ("money that only Stripe has", Promise::MoneyBalances, |evidence, _, _| evidence.at_stripe_in_all += 1),
    ("an internal error", Promise::NoInternalError, |evidence, event, _| {
        evidence.history.push(Event { answer: Answer::Unknown("500".into()), ..event });
    }),
];

pub fn require_all_caught(evidence: &Evidence) -> Result<()> {
    let victim = evidence.history.iter().find_map(|event| {
        let (Request::Book { seats, .. }, Answer::Booking { id, status }) = (&event.request, &event.answer) else {
            return None;
        };
        (status == "confirmed" && seats.len() == 2 && evidence.bookings[id].seats == *seats).then_some((event, *id))
    });
    let (event, id) = victim.context("no booking is there to plant a fault in")?;
    for (name, promise, plant) in PLANTS {
        let mut tampered = evidence.clone();
        plant(&mut tampered, event.clone(), id);
        ensure!(
            checker::check(&tampered).iter().any(|(broken, _)| *broken == promise),
            "the checker overlooked {name}"
        );
    }
    Ok(())
}
