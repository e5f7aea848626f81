//! The waiting list: who may join it, and who is offered freed seats.

use base::{Error, Result, actor::Actor, error::Refusal};
use futures::{FutureExt, future::join_all};
use site::publishing;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office, orders,
    orders::{Booking, Which},
    programme::Status,
    shop,
    stock::blocks::Dates,
    waiting_list,
    waiting_list::State,
};

use crate::{
    scene::{Scene, invalid_field, plan, refusal, taken},
    staff_scene::ticket_ids,
};

/// Four seats in a row, of which one customer has booked the first two and another the rest.
pub async fn sold_out(options: PgConnectOptions) -> (Scene, [(Actor, Booking); 2]) {
    let scene = Scene::with_plan(options, &plan("SSSS")).await;
    let [left, right] = scene.customers().await;
    let sales = [(left, scene.book(left, &[1, 2]).await.unwrap()), (right, scene.book(right, &[3, 4]).await.unwrap())];
    (scene, sales)
}

impl Scene {
    pub async fn join(&self, customer: Actor, size: usize, wheelchair: bool) -> Result<()> {
        waiting_list::join(&self.db, customer, self.performance.id, &orders::party(size, "", wheelchair)?).await
    }

    /// New customers, who join in this order.
    pub async fn parties<const N: usize>(&self, sizes: [usize; N]) -> [Actor; N] {
        let customers = self.customers().await;
        for (customer, size) in customers.into_iter().zip(sizes) {
            self.join(customer, size, false).await.unwrap();
        }
        customers
    }

    pub async fn give_back(&self, (customer, booking): &(Actor, Booking)) {
        self.cancel(*customer, booking, Which::All).await.unwrap();
    }

    pub async fn set_status(&self, status: Status) {
        publishing::set_status(&self.db, &self.links, self.operator, self.performance.id, None, status).await.unwrap();
    }

    pub async fn states(&self) -> Vec<State> {
        let list = waiting_list::list(&self.db, self.operator, self.performance.id, None).await.unwrap();
        list.items.iter().map(|entry| entry.state).collect()
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn only_a_party_that_cannot_be_seated_now_but_could_be_may_join(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSS")).await.with_limit(5).await;
    let [aki] = scene.customers().await;
    scene.block(&[2, 3]).await.unwrap();

    assert_eq!(refusal(scene.join(aki, 2, false).await), Refusal::NotSoldOut);
    assert_eq!(refusal(scene.join(aki, 6, false).await), Refusal::LimitExceeded);
    assert_eq!(invalid_field(scene.join(aki, 5, false).await), "count");
    assert_eq!(invalid_field(scene.join(aki, 1, true).await), "wheelchair");
    scene.join(aki, 3, false).await.unwrap();

    assert_eq!(scene.states().await, [State::Waiting]);
    assert!(matches!(waiting_list::list(&scene.db, aki, scene.performance.id, None).await, Err(Error::Forbidden)));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn freed_seats_are_held_for_the_first_party_that_they_fit_with_one_mail(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, [sale, _]) = sold_out(options).await;
    let [_, ben, chie] = scene.parties([3, 2, 1]).await;

    scene.give_back(&sale).await;

    assert_eq!(scene.states().await, [State::Waiting, State::Offered, State::Waiting]);
    assert_eq!(taken(scene.book(chie, &[1]).await), scene.seats(&[1]));
    let [(to, text)] = &scene.letters("seats-offered").await[..] else { panic!("expected one letter") };
    assert_eq!(*to, format!("{}@example.com", ben.id));
    assert!(text.contains(&format!("/checkout/{}", scene.performance.id)), "{text}");

    scene.book(ben, &[1, 2]).await.unwrap();
    assert_eq!(scene.states().await, [State::Waiting, State::Booked, State::Waiting]);
    assert_eq!(scene.letters("seats-offered").await, []);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn every_way_of_freeing_a_seat_offers_it_at_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSSSS")).await;
    let (db, id, operator) = (&scene.db, scene.performance.id, scene.operator);
    let [aki, ben] = scene.customers().await;
    let (cancelled, moved) = (scene.sell("Chie", &[1]).await.unwrap(), scene.sell("Dai", &[2]).await.unwrap());
    scene.block(&[3]).await.unwrap();
    scene.hold(aki, &[4]).await.unwrap();
    scene.hold(ben, &[5, 6]).await.unwrap();
    scene.parties([1; 6]).await;
    let other = scene.another_performance().await;
    let (tickets, blocked) = (ticket_ids(&cancelled), scene.seats(&[3]));

    let ways = [
        box_office::cancel(db, operator, cancelled.id, &tickets, None, false)
            .map(|result| result.map(drop))
            .boxed_local(),
        other.reseat(other.move_of(&moved, &[1])).map(|result| result.map(drop)).boxed_local(),
        box_office::unblock(db, operator, Dates::Only(id), &blocked, "house")
            .map(|result| result.map(drop))
            .boxed_local(),
        shop::release(db, aki, id).map(|result| result.map(drop)).boxed_local(),
        scene.hold(ben, &[6]).boxed_local(),
    ];
    for (way, offers) in ways.into_iter().zip(1..) {
        way.await.unwrap();
        assert_eq!(scene.states().await, [vec![State::Offered; offers], vec![State::Waiting; 6 - offers]].concat());
    }
    assert_eq!(scene.map().await, "hhhhhh");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_whose_order_expires_has_not_booked(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, [first, _]) = sold_out(options).await;
    let [aki] = scene.parties([1]).await;
    scene.give_back(&first).await;
    let hold = ticketing::orders::hold::current(&scene.db, aki, scene.performance.id).await.unwrap().unwrap();
    scene.book(aki, &[scene.layout.position(hold.seats[0]).unwrap() + 1]).await.unwrap();
    scene.sql("update booking set status = 'awaiting_payment', pay_by = now() where customer_id in (select customer_id from party)").await;
    assert_eq!(scene.states().await, [State::Booked]);

    ticketing::payments::expiry::expire_overdue(&scene.db).await.unwrap();

    assert_eq!(scene.states().await, [State::Lapsed]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn joining_again_keeps_a_place_but_not_once_seats_are_on_offer(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, [sale, _]) = sold_out(options).await;
    let [aki, _] = scene.parties([3, 2]).await;

    scene.join(aki, 2, false).await.unwrap();
    scene.give_back(&sale).await;

    assert_eq!(refusal(scene.join(aki, 3, false).await), Refusal::NotSoldOut);
    assert_eq!(scene.states().await, [State::Offered, State::Waiting]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_that_is_now_over_the_limit_is_passed_over(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, [left, right]) = sold_out(options).await;
    scene.join(right.0, 2, false).await.unwrap();
    let scene = scene.with_limit(3).await;
    scene.parties([1]).await;

    scene.give_back(&left).await;

    assert_eq!(scene.states().await, [State::Waiting, State::Offered]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_wheelchair_place_is_offered_only_to_a_party_that_asked(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("wS")).await;
    let [aki, ben] = scene.customers().await;
    let sale = (aki, scene.book(aki, &[1]).await.unwrap());
    scene.block(&[2]).await.unwrap();
    scene.parties([1]).await;
    scene.join(ben, 1, true).await.unwrap();

    scene.give_back(&sale).await;

    assert_eq!(scene.states().await, [State::Waiting, State::Offered]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn two_cancellations_at_once_serve_the_first_two_parties(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, sales) = sold_out(options).await;
    scene.parties([2; 3]).await;

    scene.at_once_on("hold", sales.iter().map(|sale| scene.give_back(sale))).await;

    assert_eq!(scene.states().await, [State::Offered, State::Offered, State::Waiting]);
    assert_eq!(scene.map().await, "hhhh");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn seats_freed_at_once_that_fit_only_together_are_offered_a_moment_later(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, sales) = sold_out(options).await;
    scene.parties([4]).await;
    scene.at_once(sales.iter().map(|sale| scene.give_back(sale))).await;

    for result in join_all((0..3).map(|_| waiting_list::pass_on(&scene.db))).await {
        result.unwrap();
    }

    assert_eq!(scene.map().await, "hhhh");
    assert_eq!(scene.letters("seats-offered").await.len(), 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_buyer_who_waits_at_a_seat_does_not_get_it_before_the_list(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, [sale, _]) = sold_out(options).await;
    scene.parties([2]).await;
    let [stranger] = scene.customers().await;

    let ((), snatched) = scene.in_turn(scene.give_back(&sale), scene.book(stranger, &[1])).await;

    assert_eq!(taken(snatched), scene.seats(&[1]));
    assert_eq!(scene.states().await, [State::Offered]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_that_asks_for_the_seats_being_freed_causes_no_deadlock(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, [sale, _]) = sold_out(options).await;
    let [aki] = scene.parties([2]).await;

    let ((), booked) = scene.in_turn(scene.give_back(&sale), scene.book(aki, &[1, 2])).await;

    booked.unwrap();
    assert_eq!(scene.states().await, [State::Booked]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_that_cannot_be_offered_seats_keeps_none_from_the_public(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("S")).await;
    let [holder, buyer] = scene.customers().await;
    scene.hold(holder, &[1]).await.unwrap();
    scene.parties([1]).await;
    scene.sql("update account set disabled_at = now() where id in (select customer_id from waiting_party)").await;

    scene.pass_minutes(10).await;

    scene.book(buyer, &[1]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_that_has_its_wheelchair_place_waits_for_an_ordinary_seat(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("wSS")).await;
    let [buyer, aki] = scene.customers().await;
    let sale = (buyer, scene.book(buyer, &[2, 3]).await.unwrap());
    scene.join(aki, 2, true).await.unwrap();
    scene.book(aki, &[1]).await.unwrap();

    scene.give_back(&sale).await;

    assert_eq!(scene.states().await, [State::Offered]);
    assert_eq!(scene.count("stock where held_by is not null").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_unconfirmed_address_joins_only_the_lists_whose_offers_it_can_be_mailed(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let first = Scene::with_plan(options, &plan("S")).await;
    let [aki] = first.customers().await;
    let mut outcomes = Vec::new();
    for _ in 0..5 {
        let date = first.another_performance().await;
        date.block(&[1]).await.unwrap();
        outcomes.push(date.join(aki, 1, false).await.map_err(|refusal| refusal.code()));
    }
    assert_eq!(outcomes, [Ok(()), Ok(()), Ok(()), Ok(()), Err("email_not_confirmed")]);
    first.finish().await;
}
