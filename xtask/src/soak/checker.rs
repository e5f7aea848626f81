//! What must be true of any history, whatever broke meanwhile. It knows nothing of how Zaseki works.
//!
//! A request that got no answer may take effect at any later time, or never. So a client surely owns a seat only from
//! the answer that confirmed it until it first asks to give it up.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::{
    evidence::{Booking, Evidence},
    history::{Answer, Event, Request},
    programme::PRICE,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    NothingLost,
    OneOwner,
    OneOrderPerKey,
    RefusalsLeaveNothing,
    MailArrives,
    MoneyBalances,
    /// An outage is a 503.
    NoInternalError,
}

pub type Breach = (Promise, String);

/// All that was asked under one key.
#[derive(Default)]
struct Order<'a> {
    performance: Uuid,
    seats: &'a [i64],
    by_card: bool,
    answered_with: HashSet<Uuid>,
    is_in_doubt: bool,
    is_refused_after_a_yes: bool,
}

/// A request to give something up. Times are when it was first sent, and when it was answered with a yes.
#[derive(Clone, Copy, Default)]
struct Change {
    asked_at: Option<u64>,
    done_at: Option<u64>,
    is_in_doubt: bool,
}

/// What one booking's client was told.
#[derive(Clone, Copy, Default)]
struct Story {
    confirmed_at: Option<u64>,
    cancelling: Change,
    exchanging: Change,
    exchanged_for: i64,
    has_paid: bool,
}

#[derive(Default)]
struct Told<'a> {
    orders: HashMap<Uuid, Order<'a>>,
    stories: HashMap<Uuid, Story>,
}

pub fn check(evidence: &Evidence) -> Vec<Breach> {
    let (told, mut breaches) = (Told::from(&evidence.history), Vec::new());
    told.find_each_order(evidence, &mut breaches);
    told.explain_each_booking(evidence, &mut breaches);
    told.compare_owners(evidence, &mut breaches);

    let in_the_ledger: i64 = evidence.bookings.values().map(|booking| booking.paid).sum();
    if in_the_ledger != evidence.at_stripe_in_all {
        breaches.push((
            Promise::MoneyBalances,
            format!("Stripe has {}, and the ledger {in_the_ledger}", evidence.at_stripe_in_all),
        ));
    }
    breaches.extend(evidence.dead_jobs.iter().map(|key| (Promise::MailArrives, format!("the job {key} was given up"))));
    let errors = evidence.history.iter().filter(|event| event.answer == Answer::Unknown("500".to_owned()));
    breaches.extend(errors.map(|event| (Promise::NoInternalError, format!("{event:?}"))));
    breaches.extend(evidence.panics.iter().map(|line| (Promise::NoInternalError, line.clone())));
    breaches
}

impl Change {
    fn note(&mut self, event: &Event) {
        self.asked_at.get_or_insert(event.began);
        match event.answer {
            Answer::Done | Answer::Booking { .. } => self.done_at = Some(event.ended),
            Answer::Unknown(_) => self.is_in_doubt = true,
            Answer::Refused(_) => {}
        }
    }

    fn may_have_happened(self) -> bool {
        self.done_at.is_some() || self.is_in_doubt
    }

    /// Until when what it would change has surely stayed.
    fn stays_until(self) -> u64 {
        self.asked_at.filter(|_| self.may_have_happened()).unwrap_or(u64::MAX)
    }
}

impl<'a> Told<'a> {
    fn from(history: &'a [Event]) -> Self {
        let mut told = Self::default();
        for event in history {
            if let Answer::Booking { id, status } = &event.answer
                && status == "confirmed"
            {
                told.stories.entry(*id).or_default().confirmed_at.get_or_insert(event.ended);
            }
            match &event.request {
                Request::Book { key, performance, seats, by_card } => {
                    let order = told.orders.entry(*key).or_default();
                    (order.performance, order.seats, order.by_card) = (*performance, seats, *by_card);
                    order.is_in_doubt |= matches!(event.answer, Answer::Unknown(_));
                    let is_refused = matches!(&event.answer, Answer::Refused(code) if code != "signed_out");
                    order.is_refused_after_a_yes |= is_refused && !order.answered_with.is_empty();
                    if let Answer::Booking { id, .. } = event.answer {
                        order.answered_with.insert(id);
                    }
                }
                Request::Cancel { booking } => told.stories.entry(*booking).or_default().cancelling.note(event),
                Request::Exchange { booking, to } => {
                    let story = told.stories.entry(*booking).or_default();
                    story.exchanged_for = *to;
                    story.exchanging.note(event);
                }
                Request::Pay { booking } => {
                    told.stories.entry(*booking).or_default().has_paid |= event.answer == Answer::Done
                }
                Request::Hold { .. } | Request::Read { .. } | Request::JoinList | Request::LeaveList => {}
            }
        }
        told
    }

    fn story(&self, booking: &Uuid) -> Story {
        self.stories.get(booking).copied().unwrap_or_default()
    }

    fn find_each_order(&self, evidence: &Evidence, breaches: &mut Vec<Breach>) {
        for (key, order) in &self.orders {
            if order.answered_with.len() > 1 {
                breaches.push((
                    Promise::OneOrderPerKey,
                    format!("the key {key} was answered with {:?}", order.answered_with),
                ));
            }
            if order.is_refused_after_a_yes {
                breaches.push((Promise::OneOrderPerKey, format!("the key {key} was refused after it had booked")));
            }
            let gone = order.answered_with.iter().filter(|id| !evidence.bookings.contains_key(id));
            breaches.extend(gone.map(|id| (Promise::NothingLost, format!("the booking {id} is gone"))));
        }
    }

    fn explain_each_booking(&self, evidence: &Evidence, breaches: &mut Vec<Breach>) {
        let mut keys = HashSet::new();
        for (id, booking) in &evidence.bookings {
            let mut breach =
                |promise, what: &str| breaches.push((promise, format!("the booking {id} {what}: {booking:?}")));
            let order = booking.key.filter(|key| keys.insert(*key)).and_then(|key| self.orders.get(&key));
            match order {
                Some(order) if order.answered_with.is_empty() && !order.is_in_doubt => {
                    breach(Promise::RefusalsLeaveNothing, "was refused")
                }
                Some(order) if order.answered_with.is_empty() || order.answered_with.contains(id) => {
                    check_state(booking, order, self.story(id), &mut breach);
                    check_money(booking, order, self.story(id), evidence.at_stripe.get(id), &mut breach);
                    check_mail((*id, booking), self.story(id), &evidence.mail, &mut breach);
                }
                _ => breach(Promise::OneOrderPerKey, "has no key of its own"),
            }
        }
    }

    fn compare_owners(&self, evidence: &Evidence, breaches: &mut Vec<Breach>) {
        // For each seat: from when and until when a booking surely had it. The final data is the last moment.
        let mut owners = HashMap::<_, Vec<(u64, u64, Uuid)>>::new();
        for (order, id) in self.orders.values().flat_map(|order| order.answered_with.iter().map(move |id| (order, *id)))
        {
            let story = self.story(&id);
            let mut own =
                |seat, from, until| owners.entry((order.performance, seat)).or_default().push((from, until, id));
            let Some(confirmed_at) = story.confirmed_at else { continue };
            let until = story.cancelling.stays_until();
            order.seats.iter().for_each(|seat| own(*seat, confirmed_at, until.min(story.exchanging.stays_until())));
            if let Some(exchanged_at) = story.exchanging.done_at {
                own(story.exchanged_for, exchanged_at, until);
            }
        }
        for (id, booking) in &evidence.bookings {
            for seat in &booking.seats {
                owners.entry((booking.performance, *seat)).or_default().push((u64::MAX - 1, u64::MAX, *id));
            }
        }
        for (seat, mut spans) in owners {
            spans.retain(|(from, until, _)| from < until);
            spans.sort_unstable();
            let mut longest = (0, Uuid::nil());
            for (from, until, id) in spans {
                if from < longest.0 && id != longest.1 {
                    breaches.push((Promise::OneOwner, format!("{} and {id} both had {seat:?} at {from}", longest.1)));
                }
                longest = longest.max((until, id));
            }
        }
    }
}

fn check_state(booking: &Booking, order: &Order, story: Story, breach: &mut impl FnMut(Promise, &str)) {
    if booking.performance != order.performance {
        breach(Promise::NothingLost, "is for another date than was ordered");
    }
    let is_standing = ["confirmed", "awaiting_payment"].contains(&booking.status.as_str());
    if story.cancelling.done_at.is_some() && (is_standing || !booking.seats.is_empty()) {
        breach(Promise::NothingLost, "was cancelled, and stands");
    }
    let was_promised = story.confirmed_at.is_some() || story.has_paid;
    if was_promised && !story.cancelling.may_have_happened() && booking.status != "confirmed" {
        breach(Promise::NothingLost, "was confirmed or paid for, and is not confirmed");
    }
    let (as_ordered, as_exchanged) = (booking.seats == order.seats, booking.seats == [story.exchanged_for]);
    if is_standing && as_exchanged && !as_ordered && !story.exchanging.may_have_happened() {
        breach(Promise::RefusalsLeaveNothing, "has the seat of an exchange that was refused");
    } else if is_standing && !as_exchanged && (!as_ordered || story.exchanging.done_at.is_some()) {
        breach(Promise::NothingLost, "has other seats than it was given");
    }
}

fn check_money(
    booking: &Booking,
    order: &Order,
    story: Story,
    at_stripe: Option<&i64>,
    breach: &mut impl FnMut(Promise, &str),
) {
    let price = PRICE * booking.seats.len() as i64;
    let due_online = if order.by_card && booking.status == "confirmed" { price } else { 0 };
    if (booking.charged, booking.paid, at_stripe.copied().unwrap_or(0)) != (price, due_online, due_online) {
        breach(
            Promise::MoneyBalances,
            &format!("has {at_stripe:?} at Stripe, and its client has paid: {}", story.has_paid),
        );
    }
}

/// A confirmation is left out if the booking is cancelled before its turn comes.
fn check_mail(
    (id, booking): (Uuid, &Booking),
    story: Story,
    mail: &HashSet<String>,
    breach: &mut impl FnMut(Promise, &str),
) {
    if booking.status == "confirmed" && !mail.contains(&format!("booking-confirmed.{id}")) {
        breach(Promise::MailArrives, "has had no confirmation");
    }
    let is_told = |ticket| mail.contains(&format!("tickets-cancelled.{ticket}"));
    if story.confirmed_at.is_some() && booking.status == "cancelled" && !booking.tickets.iter().any(is_told) {
        breach(Promise::MailArrives, "has had no word of its cancellation");
    }
}
