//! `decide` against a model that knows only sets of seats.

use std::collections::BTreeSet;

use base::{
    actor::{Actor, Role},
    hall_time::TimeZone,
    ids::{AccountId, HallId, LotteryId, PerformanceId, PresaleCodeId, ShowId},
    money::Currency,
};
use chrono::{DateTime, TimeDelta};
use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::RngSeed,
};
use uuid::Uuid;

use super::*;
use crate::{
    halls::{Hall, LayoutKey, Place, Point, Seat},
    orders::{SeatChoice, Shopper},
    programme::{Room, Status, Terms},
};

const AKI: AccountId = AccountId(Uuid::from_u128(1));
const BEN: AccountId = AccountId(Uuid::from_u128(2));
const FANS: &str = "fans";
/// By seat. The last has no price.
const PRICES: [Option<i64>; 7] = [Some(8000), Some(8000), Some(8000), Some(5500), Some(5500), Some(0), None];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Seller {
    Booking,
    Holding,
    Offer,
    Win,
    LatePayment,
    Desk,
    DeskOverBlocks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Early,
    ByLottery,
    Open,
    Paused,
}

/// A presale's, which also opens the fans' block. That has the blocked seats with even numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Code {
    Unknown,
    NotYet,
    Spent,
    Good,
}

/// Aki, or the desk, asks for `asked`.
#[derive(Clone, Debug)]
struct Case {
    seller: Seller,
    asked: Vec<usize>,
    house: [SeatStatus; PRICES.len()],
    booked: usize,
    limit: Option<i32>,
    stage: Stage,
    code: Option<Code>,
    has_room: bool,
    has_turn: bool,
    lacks_address: bool,
    /// How far the total that the buyer saw is from the true one.
    misquoted_by: i64,
}

fn case() -> impl Strategy<Value = Case> {
    use SeatStatus::{Blocked, Booked, Free, Held};
    let status = prop_oneof![
        6 => Just(Free),
        3 => Just(Held { by: AKI }),
        2 => select(vec![Held { by: BEN }, Held { by: THE_LIST }, Booked]),
        2 => Just(Blocked),
    ];
    let others = select(vec![Seller::Offer, Seller::Win, Seller::LatePayment, Seller::Desk, Seller::DeskOverBlocks]);
    let seller = prop_oneof![select(vec![Seller::Booking, Seller::Holding]), others];
    let stage = prop_oneof![
        3 => Just(Stage::Open),
        1 => Just(Stage::Early),
        1 => select(vec![Stage::ByLottery, Stage::Paused]),
    ];
    let code = prop::option::of(prop_oneof![Just(Code::Good), select(vec![Code::Unknown, Code::NotYet, Code::Spent])]);
    let seats = (subsequence(Vec::from_iter(0..PRICES.len()), 1..=3), prop::array::uniform(status));
    let rarely = || prop::bool::weighted(0.1);
    let terms = (prop::option::of(1..6), stage, code, any::<bool>(), any::<bool>(), rarely());
    (seller, seats, 0..3_usize, terms, prop_oneof![8 => Just(0), 1 => -500..500_i64]).prop_map(
        |(seller, (asked, house), booked, (limit, stage, code, has_room, has_turn, lacks_address), misquoted_by)| {
            Case { seller, asked, house, booked, limit, stage, code, has_room, has_turn, lacks_address, misquoted_by }
        },
    )
}

impl Case {
    fn held(&self) -> BTreeSet<usize> {
        (0..PRICES.len()).filter(|&seat| self.house[seat] == SeatStatus::Held { by: AKI }).collect()
    }

    fn total(&self) -> i64 {
        self.asked.iter().filter_map(|&seat| PRICES[seat]).sum()
    }

    /// Only a customer's counts.
    fn code(&self) -> Option<Code> {
        self.code.filter(|_| matches!(self.seller, Seller::Booking | Seller::Holding))
    }

    fn has_pass(&self) -> bool {
        self.code().is_some_and(|code| code != Code::Unknown)
    }

    fn opens(&self, seat: usize) -> bool {
        self.has_pass() && self.house[seat] == SeatStatus::Blocked && block_of(seat) == FANS
    }

    fn uses_pass(&self) -> bool {
        self.has_pass() && self.stage == Stage::Early || self.asked.iter().any(|&seat| self.opens(seat))
    }

    /// The codes of the rules that it breaks.
    fn model(&self) -> Vec<&'static str> {
        let (asked, held) = (BTreeSet::from_iter(self.asked.clone()), self.held());
        let is_customer = matches!(self.seller, Seller::Booking | Seller::Holding);
        let is_desk = matches!(self.seller, Seller::Desk | Seller::DeskOverBlocks);
        let would_have =
            self.booked + if self.seller == Seller::Holding { asked.len() } else { (&asked | &held).len() };
        let any = |is: &dyn Fn(SeatStatus) -> bool| asked.iter().any(|&seat| is(self.house[seat]));
        let (code, is_early, is_winner) = (self.code(), self.stage == Stage::Early, self.seller == Seller::Win);
        let is_late = self.seller == Seller::LatePayment;
        let is_open = match self.stage {
            _ if is_late => true,
            Stage::Early => self.has_pass() && code != Some(Code::NotYet),
            Stage::ByLottery => is_winner,
            Stage::Open => true,
            Stage::Paused => false,
        };
        let is_taken = |&seat: &usize| match self.house[seat] {
            SeatStatus::Free => false,
            SeatStatus::Held { by } => {
                is_desk || by != if is_customer || is_winner || is_late { AKI } else { THE_LIST }
            }
            SeatStatus::Booked | SeatStatus::Allocated => true,
            SeatStatus::Blocked => !is_desk && !self.opens(seat),
        };
        let rules = [
            ("invalid", code == Some(Code::Unknown) && matches!(self.stage, Stage::Early | Stage::Open)),
            ("not_on_sale", !is_desk && !is_open),
            ("invalid", is_early && code == Some(Code::Spent)),
            ("email_not_confirmed", is_customer && self.lacks_address),
            ("not_your_turn", is_customer && self.has_room && !is_early && !self.has_turn && !asked.is_subset(&held)),
            ("limit_exceeded", !is_desk && self.limit.is_some_and(|limit| would_have > limit as usize)),
            ("not_on_sale", self.uses_pass() && code == Some(Code::NotYet)),
            ("invalid", self.uses_pass() && code == Some(Code::Spent)),
            ("seat_taken", asked.iter().any(is_taken)),
            ("seat_blocked", self.seller == Seller::Desk && any(&|status| status == SeatStatus::Blocked)),
            ("no_price", asked.iter().any(|&seat| PRICES[seat].is_none())),
            ("price_changed", self.misquoted_by != 0),
        ];
        rules.into_iter().filter_map(|(code, is_broken)| is_broken.then_some(code)).collect()
    }

    /// What `screen` says, and what `decide` says.
    fn run(&self) -> (Result<()>, Result<Quote>) {
        let shopper = Shopper { has_turn: self.has_turn, ..Actor::new(AKI, Role::Customer).into() };
        let policy = match self.seller {
            Seller::Booking => Policy::Booking(shopper),
            Seller::Holding => Policy::Holding(shopper),
            Seller::Offer => Policy::Offer,
            Seller::Win => Policy::Win(AKI),
            Seller::LatePayment => Policy::LatePayment(AKI),
            desk => Policy::Desk { even_if_blocked: desk == Seller::DeskOverBlocks, seen: None },
        };
        let quota = CustomerQuota {
            held: self.held().into_iter().map(id).collect(),
            booked: self.booked,
            has_confirmed_address: !self.lacks_address,
            ..CustomerQuota::default()
        };
        let quota = Some(&quota).filter(|_| !matches!(policy, Policy::Desk { .. }));
        let wanted = SeatChoice::new(self.asked.iter().copied().map(id)).unwrap().into();
        let agreed = Agreement { total: Some(self.total() + self.misquoted_by), ..Agreement::default() };
        let choices = Choices::default().with_presale(if self.code.is_some() { FANS } else { "" });
        let mut usage = Usage::default();
        usage.pass = self.has_pass().then(|| Pass {
            performance: PerformanceId(Uuid::nil()),
            code: PresaleCodeId(Uuid::nil()),
            folded: FANS.into(),
            token: Uuid::nil(),
            name: "Fan club".into(),
            opens_at: DateTime::UNIX_EPOCH + TimeDelta::minutes((self.code == Some(Code::NotYet)).into()),
            block: Some(FANS.into()),
            is_spent: self.code == Some(Code::Spent),
        });
        let request = Request { agreed: &agreed, choices: &choices, ..Request::plain(&policy, &wanted) };
        let seats: Vec<_> = self.asked.iter().map(|&seat| locked(seat, self.house[seat])).collect();
        (
            screen(&self.performance(), request, quota, &usage),
            decide(&self.performance(), request, quota, &seats, &usage, None),
        )
    }

    fn performance(&self) -> Performance {
        let (time_zone, as_of) = (TimeZone::parse("Asia/Tokyo").unwrap(), DateTime::UNIX_EPOCH);
        Performance {
            id: PerformanceId(Uuid::nil()),
            show_id: ShowId(Uuid::nil()),
            layout_key: LayoutKey { hall: HallId(Uuid::nil()), revision: 1, production: None, paint: 0 },
            title: "Hamlet".into(),
            hall: Hall { id: HallId(Uuid::nil()), name: "Studio".into(), time_zone, revision: 1 },
            starts_at: time_zone.at(as_of + TimeDelta::days(1)),
            status: if self.stage == Stage::Paused { Status::Paused } else { Status::Published },
            terms: Terms {
                max_seats_per_customer: self.limit,
                needs_confirmed_email: true,
                sale_opens_at: (self.stage == Stage::Early).then(|| time_zone.at(as_of + TimeDelta::hours(1))),
                waiting_room: self.has_room.then_some(Room { shoppers: 1, minutes: 10 }),
                prices: (0..).zip(PRICES).filter_map(|(seat, price)| Some((format!("{seat}"), price?))).collect(),
                ..Terms::default()
            },
            currency: Currency::parse("JPY").unwrap(),
            lottery: (self.stage == Stage::ByLottery).then_some(LotteryId(Uuid::nil())),
            questions: Vec::new(),
            is_free: false,
            unpriced: Vec::new(),
            cancellation_reason: String::new(),
            paused_for: TimeDelta::zero(),
            version: 1,
            as_of,
        }
    }
}

fn id(seat: usize) -> SeatId {
    SeatId(seat as i64)
}

fn block_of(seat: usize) -> &'static str {
    if seat.is_multiple_of(2) { FANS } else { "house" }
}

/// Each is a category of its own, and reading order is against that of ids.
fn locked(seat: usize, status: SeatStatus) -> LockedSeat {
    let place = Place::new("Stalls".into(), "A".into(), seat.to_string());
    LockedSeat {
        id: id(seat),
        seat: Seat { place, category: seat.to_string(), mark: None, at: Point { x: 0.0, y: 0.0 } },
        ordinal: -(seat as i32),
        status,
        blocks: Vec::from_iter((status == SeatStatus::Blocked).then(|| block_of(seat).to_owned())),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_request_is_refused_for_the_first_rule_that_it_breaks(case in case()) {
        prop_assert_eq!(case.run().1.err().map(|refusal| refusal.code()), case.model().first().copied());
    }

    #[test]
    fn a_sale_has_each_seat_at_its_price_in_reading_order(case in case()) {
        if let Ok(quote) = case.run().1 {
            let lines: Vec<_> = quote.lines.iter().map(|line| (line.seat, Some(line.price.minor))).collect();
            prop_assert_eq!(lines, Vec::from_iter(case.asked.iter().rev().map(|&seat| (id(seat), PRICES[seat]))));
        }
    }

    #[test]
    fn a_code_is_spent_only_by_a_sale_that_needed_it(case in case()) {
        if let Ok(quote) = case.run().1 {
            prop_assert_eq!(quote.presale_code.is_some(), case.uses_pass());
        }
    }

    #[test]
    fn screening_refuses_only_what_deciding_would(case in case()) {
        if let (Err(early), decision) = case.run() {
            prop_assert_eq!(decision.err().map(|refusal| refusal.code()), Some(early.code()));
        }
    }
}
