//! Entering, the draw, and seats passing down the drawn order.

use std::time::Duration;

use base::{Result, actor::Actor, error::Refusal, ids::LotteryId, messages::Language, msg};
use chrono::{TimeDelta, Utc};
use futures::future::join_all;
use site::privacy;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    halls::{Area, Plan},
    lottery::{
        self, Lottery, NewLottery, Stage, Terms,
        entry::{self, Wish},
        results::{self, EntryStatus, EntryStatus::*},
    },
    orders::{self, Booking, Status, Which},
    payments::{checkout, expiry},
    pricing::Method,
    waiting_list,
};

use crate::{
    money_scene::Paying,
    scene::{Scene, invalid_field, plan, refusal},
};

const SEED: &str = "123456";

pub struct Draw {
    scene: Scene,
    id: LotteryId,
}

fn wish(count: usize, choices: &[&str]) -> Wish {
    Wish { count, choices: choices.iter().map(|choice| choice.parse().unwrap()).collect() }
}

pub async fn open(scene: &Scene, also: &[&Scene]) -> Result<Draw> {
    let terms = Terms { closes_at: (Utc::now() + TimeDelta::days(1)).into(), randomness: "Dice", hours_to_pay: 48 };
    let also = also.iter().map(|other| other.performance.id).collect();
    let new = NewLottery { performance: scene.performance.id, also, terms };
    Ok(Draw { scene: scene.clone(), id: lottery::open(&scene.db, scene.operator, None, &new).await?.record.id })
}

impl Draw {
    pub async fn enter(&self, customer: Actor, count: usize, choices: &[&str]) -> Result<i32> {
        Ok(entry::enter(&self.scene.db, customer, None, self.id, &wish(count, choices)).await?.record)
    }

    /// In the order of their numbers.
    async fn entrants<const N: usize>(&self, count: usize, choices: &[&str]) -> [Actor; N] {
        let customers = self.scene.customers().await;
        for customer in customers {
            self.enter(customer, count, choices).await.unwrap();
        }
        customers
    }

    async fn close(&self) {
        lottery::close(&self.scene.db, self.scene.operator, self.id).await.unwrap();
    }

    async fn draw(&self) -> Result<()> {
        lottery::draw(&self.scene.db, self.scene.operator, None, self.id, SEED).await.map(drop)
    }

    pub async fn advance(&self) {
        Box::pin(lottery::seat_for(&self.scene.db, self.id, Duration::MAX)).await;
    }

    pub async fn run(&self) {
        self.close().await;
        self.draw().await.unwrap();
        self.advance().await;
    }

    async fn lottery(&self) -> Lottery {
        lottery::get(&self.scene.db, None, self.id).await.unwrap()
    }

    /// In the drawn order.
    pub async fn results(&self) -> (Vec<i32>, Vec<EntryStatus>) {
        let outcomes = results::outcomes(&self.scene.db, &self.lottery().await, 0, i64::MAX).await.unwrap();
        outcomes.iter().map(|outcome| (outcome.number, outcome.standing)).unzip()
    }

    pub async fn win(&self, customer: Actor) -> Option<Booking> {
        let entry = results::own(&self.scene.db, customer, &self.lottery().await).await.unwrap()?;
        Some(orders::get(&self.scene.db, customer, entry.booking?).await.unwrap())
    }

    pub async fn accept(&self, customer: Actor) {
        let id = self.win(customer).await.unwrap().id;
        checkout::choose(&self.scene.db, customer, id, Method::Door, false).await.unwrap();
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn seats_go_down_the_drawn_order_until_every_winner_has_answered(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSSw\nBBB")).await;
    let draw = open(&scene, &[]).await.unwrap();
    let customers: [_; 6] = draw.entrants(2, &["1:S", "1:B"]).await;
    assert_eq!(refusal(scene.book(customers[0], &[8]).await), Refusal::NotOnSale);
    assert_eq!(refusal(draw.draw().await), Refusal::LotteryOpen);
    draw.run().await;

    // From the script in docs/box-office/lotteries.md. A published draw must always come out the same.
    let order = [6, 3, 5, 2, 4, 1];
    assert_eq!(draw.results().await, (order.to_vec(), vec![Won, Won, Won, Waiting, Waiting, Waiting]));
    let [first, second, third, fourth, fifth, last] = order.map(|number| customers[number as usize - 1]);
    assert_eq!(scene.map().await.matches('B').count(), 6);
    let (best, lesser) = (draw.win(first).await.unwrap(), draw.win(third).await.unwrap());
    assert_eq!((best.status, best.total().minor, lesser.total().minor), (Status::AwaitingPayment, 12_000, 6_000));
    assert_eq!(scene.count("job where key like 'lottery-won.%' or key like 'lottery-lost.%'").await, 6);

    draw.accept(second).await;
    scene.cancel(first, &best, Which::All).await.unwrap();
    draw.advance().await;
    let seats = |booking: &Booking| Vec::from_iter(booking.tickets.iter().map(|ticket| ticket.seat_id));
    assert_eq!(seats(&draw.win(fourth).await.unwrap()), seats(&best));

    draw.accept(fourth).await;
    scene.sql("update booking set pay_by = now() where status = 'awaiting_payment'").await;
    expiry::expire_overdue(&scene.db).await.unwrap();
    draw.advance().await;
    assert_eq!(draw.results().await.1, [Released, Accepted, Released, Accepted, Won, Waiting]);

    draw.accept(fifth).await;
    draw.advance().await;
    assert_eq!((draw.lottery().await.stage, draw.results().await.1[5]), (Stage::Ended, Lost));
    scene.book(last, &[5]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_entry_is_checked_and_can_change_only_until_the_list_is_frozen(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(4).await;
    let (draw, db) = (open(&scene, &[]).await.unwrap(), &scene.db);
    assert_eq!(refusal(open(&scene, &[]).await.map(drop)), Refusal::InALottery);
    let [aki, ben, cho] = scene.customers().await;
    for (count, choices, field) in [
        (0, &["1:"][..], "count"),
        (3, &["1:B"], "count"),
        (1, &[], "choices"),
        (1, &["2:"], "choices"),
        (1, &["1:S", "1:S"], "choices"),
        (1, &["1:X"], "category"),
    ] {
        assert_eq!(invalid_field(draw.enter(aki, count, choices).await), field, "{count} {choices:?}");
    }
    assert_eq!(refusal(draw.enter(aki, 5, &["1:S"]).await), Refusal::LimitExceeded);

    let twins = join_all((0..4).map(|_| draw.enter(aki, 1, &["1:"]))).await;
    let (entered, refused): (Vec<_>, Vec<_>) = twins.into_iter().partition(Result::is_ok);
    assert_eq!(
        (entered.len(), Vec::from_iter(refused.into_iter().map(refusal))),
        (1, vec![Refusal::AlreadyEntered; 3])
    );
    assert_eq!(draw.enter(ben, 1, &["1:"]).await.unwrap(), 2);
    assert!(entry::withdraw(db, ben, draw.id).await.unwrap());
    assert_eq!(draw.enter(cho, 4, &["1:S"]).await.unwrap(), 3);
    for is_changed in [true, false] {
        assert_eq!(entry::change(db, aki, draw.id, &wish(2, &["1:B", "1:"])).await.unwrap(), is_changed);
    }

    scene.sql("update lottery set closes_at = now()").await;
    assert_eq!(refusal(draw.enter(ben, 1, &["1:"]).await), Refusal::LotteryClosed);
    assert_eq!(refusal(entry::withdraw(db, aki, draw.id).await), Refusal::LotteryClosed);
    lottery::advance_all(db).await.unwrap();
    assert_eq!(lottery::list(db, &draw.lottery().await).await.unwrap().unwrap(), "1\t2\t1:B\t1:\n3\t4\t1:S\n");
    assert!(privacy::export(db, &scene.links, aki).await.unwrap().contains(r#""category": "B""#));

    scene.sql("update lottery_entry set count = 1 where number = 3").await;
    assert_eq!(ticketing::reports::check(db).await.unwrap().len(), 1);
    db.close().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn racing_draws_and_a_killed_batch_seat_each_winner_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan(&format!("{}\n", "S".repeat(50)).repeat(26))).await;
    let draw = open(&scene, &[]).await.unwrap();
    draw.entrants::<30>(50, &["1:"]).await;
    draw.close().await;
    let refused = join_all((0..3).map(|_| draw.draw())).await.into_iter().filter(Result::is_err).map(refusal);
    assert_eq!(Vec::from_iter(refused), [Refusal::AlreadyDrawn; 2]);

    // The second batch fails at its very end, as it tells the losers.
    scene.sql("alter table job add constraint killed check (key not like 'lottery-lost.%')").await;
    draw.advance().await;
    assert_eq!((draw.lottery().await.stage, scene.count("booking").await), (Stage::Seating, 24));
    assert_eq!(scene.count("lottery where reached = 24").await, 1);
    scene.sql("alter table job drop constraint killed").await;

    join_all((0..3).map(|_| draw.advance())).await;
    assert_eq!(draw.results().await.1, [[Won; 26].as_slice(), &[Waiting; 4]].concat());
    assert_eq!((scene.count("booking").await, scene.count("job where bulk").await), (26, 30));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_choice_that_has_become_impossible_is_passed_over(_: PgPoolOptions, options: PgConnectOptions) {
    let first = Scene::new(options).await;
    let (second, third) = (first.another_performance().await, first.another_performance().await);
    assert_eq!(invalid_field(open(&first, &[&second]).await.map(drop)), "performance_ids");
    let of_one_show = "update performance set max_seats_per_customer = 2, (show_id, production_id) =
                           (select show_id, production_id from performance order by starts_at limit 1)";
    first.sql(of_one_show).await;
    let [booked] = first.customers().await;
    let earlier = second.book(booked, &[1]).await.unwrap();
    let draw = open(&first, &[&second, &third]).await.unwrap();
    draw.enter(booked, 1, &["1:", "2:", "3:"]).await.unwrap();
    let [plain, disabled] = draw.entrants(1, &["1:", "2:", "3:"]).await;
    draw.close().await;

    first
        .sql("update performance set status = 'paused' where starts_at = (select min(starts_at) from performance)")
        .await;
    assert_eq!(refusal(draw.draw().await), Refusal::NotOnSale);
    first.sql("update performance set status = 'cancelled' where status = 'paused'").await;
    first.sql("update performance set max_seats_per_customer = 1").await;
    sqlx::query("update account set disabled_at = now() where id = $1")
        .bind(disabled.id)
        .execute(&first.db)
        .await
        .unwrap();
    draw.run().await;
    assert_eq!(draw.win(plain).await.unwrap().performance.id, earlier.performance.id);
    assert_eq!(draw.win(booked).await.unwrap().performance.id, third.performance.id);
    assert_eq!(first.count("booking").await, 3);

    first.sql("update performance set sale_opens_at = clock_timestamp()").await;
    draw.advance().await;
    assert_eq!(draw.lottery().await.stage, Stage::Ended);
    first.sql("update site set keep_days = 30; update lottery set ended_at = now() - interval '31 days'").await;
    privacy::prune(&first.db).await.unwrap();
    assert_eq!(first.count("lottery_entry where customer_id is null").await, 3);
    first.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn free_places_in_an_area_are_won_and_must_be_accepted(_: PgPoolOptions, options: PgConnectOptions) {
    let floor = Plan::of_areas(&[Area::new("Floor", "S", 5).unwrap()], Language::english()).unwrap();
    let scene = Scene::with_plan(options, &floor).await;
    scene.sql("delete from price").await;
    // A hold that has run out is kept for a waiting party, but not from a draw.
    let [holder, waiter] = scene.customers().await;
    scene.hold(holder, &[1, 2, 3, 4, 5]).await.unwrap();
    waiting_list::join(&scene.db, waiter, scene.performance.id, &orders::party(2, "", false).unwrap()).await.unwrap();
    let draw = open(&scene, &[]).await.unwrap();
    scene.pass_minutes(21).await;
    let customers: [_; 3] = draw.entrants(2, &["1:"]).await;
    draw.run().await;
    let (order, standings) = draw.results().await;
    assert_eq!(standings, [Won, Won, Waiting]);
    let first = customers[order[0] as usize - 1];
    draw.accept(first).await;
    let won = draw.win(first).await.unwrap();
    let numbers = Vec::from_iter(won.tickets.iter().map(|ticket| ticket.place.entry_number));
    assert_eq!((won.status, won.total().minor, numbers), (Status::Confirmed, 0, vec![Some(1), Some(2)]));

    assert!(lottery::end(&scene.db, scene.operator, draw.id).await.unwrap());
    assert_eq!(draw.results().await.1, [Accepted, Won, Lost]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_payment_slip_does_not_shorten_a_winners_time(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let draw = open(&site, &[]).await.unwrap();
    site.sql("update lottery set hours_to_pay = 168").await;
    let [winner] = draw.entrants(1, &["1:S"]).await;
    draw.run().await;
    let win = draw.win(winner).await.unwrap();

    let session = site.start_paying(&win, Method::Konbini).await.unwrap().unwrap();
    site.stripe.pay(&session).unwrap();
    site.return_from_paying(&win).await.unwrap();

    let slip_lapses = checkout::live(&site.db, win.id).await.unwrap().unwrap().voucher_until(&win).unwrap();
    assert!(Some(slip_lapses) < win.pay_by);
    assert_eq!(site.as_it_stands(win.id).await.pay_by, win.pay_by);
    let told = Language::english().say(msg!("pay-with-the-voucher", due = win.due(), until = slip_lapses));
    assert!(site.last_letter().await.unwrap().text().contains(&told));
    site.finish().await;
}
