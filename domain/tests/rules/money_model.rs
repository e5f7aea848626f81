//! Random sales, payments, exchanges, cancellations and refunds, with a Stripe that fails. The books always balance.

use base::{Error, Result, actor::Actor, ids::BookingId};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use stripe_stand_in::{Endpoint, Fault, RefundStatus, Verdict};
use ticketing::{
    box_office,
    box_office::Move,
    ledger::Tender,
    orders::{Booking, Choices, Which},
    payments::{expiry, progress},
    pricing::{Method, RefundTerms, Tariff, TicketType},
    reports,
    stock::SeatStatus,
};

use crate::{
    money_scene::Paying,
    scene::{Scene, plan},
    staff_scene::ticket_ids,
};

const SEEDS: u64 = 5;
const STEPS: usize = 60;

/// What the test has counted for itself.
#[derive(Default)]
struct Counted {
    /// Handed over at the desk.
    drawer: i64,
    /// What Stripe has taken for disputes, and not returned.
    disputed: i64,
}

struct Run<'a> {
    site: &'a Paying,
    counted: &'a mut Counted,
    random: StdRng,
    dates: [Scene; 2],
    bookings: Vec<(Actor, BookingId)>,
    sessions: Vec<String>,
    disputes: Vec<(String, i64)>,
}

impl Run<'_> {
    fn one_in(&mut self, chances: u32) -> bool {
        self.random.random_range(0..chances) == 0
    }

    fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.choose(&mut self.random).cloned()
    }

    /// All of it as often as a part.
    fn some_of(&mut self, yen: i64) -> i64 {
        if self.one_in(2) { yen } else { self.random.random_range(1..=yen.max(1)) }
    }

    async fn free_seats(&mut self, count: usize) -> (Scene, Vec<usize>) {
        let date = self.dates[self.random.random_range(0..2)].clone();
        let statuses = (1..).zip(date.statuses().await);
        let mut free = Vec::from_iter(statuses.filter(|(_, status)| *status == SeatStatus::Free).map(|(seat, _)| seat));
        let seats = (0..count).map(|_| free.swap_remove(self.random.random_range(0..free.len()))).collect();
        (date, seats)
    }

    async fn step(&mut self) -> Result<()> {
        let (site, roll) = (self.site, self.random.random_range(0..20));
        let known = self.bookings.choose(&mut self.random).copied();
        let Some((customer, id)) = known.filter(|_| roll >= 4) else { return self.sell().await };
        let booking = site.as_it_stands(id).await;
        match roll {
            4..=5 => self.pay_online(&booking).await,
            6..=7 => {
                let amount = self.some_of(booking.due().minor);
                site.take_cash(id, amount).await.map(|()| self.counted.drawer += amount)
            }
            8..=10 => self.exchange(customer, &booking).await,
            11..=12 => {
                let which = self.pick(&ticket_ids(&booking)).map_or(Which::All, Which::One);
                site.stop_and(id, site.cancel(customer, &booking, which)).await
            }
            13 => {
                let (tickets, by_terms) = (ticket_ids(&booking), self.one_in(2));
                site.stop_and(id, box_office::cancel(&site.db, site.operator, id, &tickets, None, by_terms)).await
            }
            14..=15 => {
                let (amount, by_hand) =
                    (self.some_of(booking.paid().minor), self.one_in(2).then_some(Tender::Transfer));
                site.pay_back(id, amount, by_hand).await
            }
            16 => self.work().await,
            17 => {
                site.sql("update booking set pay_by = now() where status = 'awaiting_payment'").await;
                self.work().await
            }
            _ => self.act_at_stripe().await,
        }
    }

    async fn sell(&mut self) -> Result<()> {
        let count = self.random.random_range(1..=3);
        let (date, seats) = self.free_seats(count).await;
        let student = self.one_in(2).then(|| (date.seat(seats[0]), "Student".to_owned()));
        let (code, method) = (self.pick(&["", "SPRING", "HUGE"]).unwrap(), self.pick(&Method::ALL).unwrap());
        let [customer] = date.customers().await;
        let booking = date.book_with(customer, &seats, Choices::new(student, code, method)).await?;
        self.bookings.push((customer, booking.id));
        if method.is_online() { self.pay_online(&booking).await } else { Ok(()) }
    }

    /// The buyer may wander off, and Zaseki may hear of the money only later.
    async fn pay_online(&mut self, booking: &Booking) -> Result<()> {
        let method = if booking.method.is_online() { booking.method } else { Method::Card };
        let (walks_away, is_heard) = (self.one_in(5), !self.one_in(4));
        let Some(session) = self.site.start_paying(booking, method).await?.filter(|_| !walks_away) else {
            return Ok(());
        };
        if self.site.stripe.pay(&session).is_ok() && method == Method::Konbini {
            self.site.stripe.pay_at_store(&session).unwrap();
        }
        self.sessions.push(session);
        if is_heard { self.site.return_from_paying(booking).await } else { Ok(()) }
    }

    async fn exchange(&mut self, customer: Actor, booking: &Booking) -> Result<()> {
        let mut tickets = ticket_ids(booking);
        if tickets.is_empty() {
            return Ok(());
        }
        tickets.truncate(self.random.random_range(1..=tickets.len()));
        let (date, seats) = self.free_seats(tickets.len()).await;
        let moved = date.reseat(Move { tickets, reprice: !self.one_in(4), ..date.move_of(booking, &seats) }).await?;
        self.bookings.push((customer, moved.id));
        Ok(())
    }

    async fn act_at_stripe(&mut self) -> Result<()> {
        let (Paying { stripe, payments, .. }, is_heard) = (self.site, self.one_in(2));
        let Some(session) = self.sessions.choose(&mut self.random).cloned() else { return Ok(()) };
        let totals = stripe.totals(&session);
        match self.random.random_range(0..5) {
            0 => match stripe.refund_in_dashboard(&session, self.some_of(totals.taken - totals.refunded).max(1)) {
                Ok(refund) if is_heard => payments.look_at_refund(&refund).await,
                _ => Ok(()),
            },
            1 => {
                let Some(refund) = self.pick(&stripe.refunds()) else { return Ok(()) };
                let id = refund["id"].as_str().unwrap();
                let has_failed = stripe.set_refund(id, RefundStatus::Failed).is_ok();
                if has_failed && is_heard { payments.look_at_refund(id).await } else { Ok(()) }
            }
            2 => {
                let Ok(dispute) = stripe.dispute(&session) else { return Ok(()) };
                self.counted.disputed += totals.taken;
                self.disputes.push((dispute.clone(), totals.taken));
                if is_heard { payments.look_at_dispute(&dispute).await } else { Ok(()) }
            }
            _ => {
                let endpoints =
                    [Endpoint::CreateRefund, Endpoint::CreateRefund, Endpoint::CreateSession, Endpoint::ListRefunds];
                let faults = [Fault::DropAnswer, Fault::DoThenFail, Fault::Fail(503), Fault::FailAndRemember];
                stripe.fault(self.pick(&endpoints).unwrap(), self.pick(&faults).unwrap(), 2);
                Ok(())
            }
        }
    }

    async fn work(&self) -> Result<()> {
        self.site.sql("update checkout set check_at = now() where check_at is not null").await;
        while self.site.payments.tend_checkouts().await? {}
        expiry::expire_overdue(&self.site.db).await?;
        while self.site.payments.send_refunds().await? {}
        Ok(())
    }

    /// One date is cancelled. Then Stripe recovers, decides its disputes, and is compared with the ledger.
    async fn wind_up(&mut self) {
        let (site, id) = (self.site, self.dates[0].performance.id);
        let forecast = progress::forecast(&site.db, site.operator, id).await.unwrap();
        self.dates[0].cancel_performance().await.unwrap();
        let refunded = "select coalesce(sum(amount), 0)::bigint from ledger
                        where kind = 'refund' and cause = 'performance_cancelled' and performance_id = $1";
        let refunded: i64 = sqlx::query_scalar(refunded).bind(id.0).fetch_one(&site.db).await.unwrap();
        assert_eq!(refunded, forecast.online.amount);

        site.stripe.clear_faults();
        site.stripe.forget_idempotency_keys();
        for (dispute, amount) in std::mem::take(&mut self.disputes) {
            let is_won = self.one_in(2);
            site.stripe.close_dispute(&dispute, if is_won { Verdict::Won } else { Verdict::Lost }).unwrap();
            self.counted.disputed -= if is_won { amount } else { 0 };
        }
        self.work().await.unwrap();
        site.reconcile().await;
        site.send_refunds().await;
    }
}

impl Paying {
    async fn stop_and<T>(&self, booking: BookingId, cancel: impl Future<Output = Result<T>>) -> Result<()> {
        self.storefront.stop_paying(booking).await?;
        cancel.await.map(drop)
    }

    async fn sum(&self, rows: &str) -> i64 {
        let query = sqlx::AssertSqlSafe(format!("select coalesce(sum(amount), 0)::bigint from ledger where {rows}"));
        sqlx::query_scalar(query).fetch_one(&self.db).await.unwrap()
    }
}

fn tariff(random: &mut StdRng) -> Tariff {
    let prices = [("S".to_owned(), 2501), ("B".to_owned(), 999)].into();
    Tariff {
        ticket_types: vec![TicketType {
            name: "Student".into(),
            prices,
            max_tickets: Some(4),
            ..TicketType::default()
        }],
        ticket_fee: *[0, 110].choose(random).unwrap(),
        order_fee: *[0, 333].choose(random).unwrap(),
        refunds: *[RefundTerms::Full, RefundTerms::LessFee(700), RefundTerms::Nothing].choose(random).unwrap(),
        ..Tariff::default()
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn whatever_happens_the_ledger_balances_with_stripe_to_the_yen(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::on(Scene::with_plan(options, &plan(&"SSSSBBBB\n".repeat(8))).await).await;
    site.add_code("SPRING", 1000).await;
    site.add_code("HUGE", 7001).await;
    let mut counted = Counted::default();
    for seed in 0..SEEDS {
        let mut random = StdRng::seed_from_u64(seed);
        let dates = [
            site.another_date().await.with_tariff(tariff(&mut random)).await,
            site.another_date().await.with_tariff(tariff(&mut random)).await,
        ];
        let (bookings, sessions, disputes) = Default::default();
        let mut run = Run { site: &site, counted: &mut counted, random, dates, bookings, sessions, disputes };
        for step in 0..STEPS {
            match Box::pin(run.step()).await {
                Ok(()) | Err(Error::Refused(..) | Error::Invalid { .. } | Error::Unavailable(_)) => {}
                Err(error) => panic!("seed {seed}, step {step}: {error:?}"),
            }
        }
        Box::pin(run.wind_up()).await;

        let breaches = reports::check(&site.db).await.unwrap();
        assert!(breaches.is_empty(), "seed {seed}: {breaches:#?}");
        let ledger = [
            site.sum("kind = 'payment' and tender in ('card', 'konbini')").await,
            site.sum("kind = 'refund' and tender in ('card', 'konbini') and cause <> 'dispute'").await,
            site.sum("cause = 'dispute'").await,
            site.sum("kind = 'payment' and tender = 'cash'").await,
        ];
        let stripe = site.stripe.grand_totals();
        assert_eq!(ledger, [stripe.taken, stripe.refunded, counted.disputed, counted.drawer], "seed {seed}");
        for loose in
            ["refund where status = 'requested'", "postponed", "concern where kind in ('difference', 'stray_money')"]
        {
            assert_eq!(site.count(loose).await, 0, "seed {seed}: {loose}");
        }
    }
    assert!(site.stripe.grand_totals().refunds > 10 && site.count("ledger where cause = 'exchange'").await > 10);
    site.finish().await;
}
