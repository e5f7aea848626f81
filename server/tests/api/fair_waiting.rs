//! Nobody loses a place, a turn or a wheelchair seat through a stall, a pause or a gap between two rules.

use nix::sys::signal::Signal;
use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::until,
    season::Season,
    site::Site,
    visitor::{Answer, Visitor, text},
};

impl Season {
    async fn join(&self, customer: &Visitor, count: usize) -> Answer {
        customer.post(&self.path("waiting-list"), json!({ "count": count })).await
    }

    async fn entry(&self, customer: &Visitor) -> Value {
        customer.get(&self.path("waiting-list")).await.expect(200).json()
    }

    async fn queue(&self, customer: &Visitor) -> Value {
        customer.post(&self.path("waiting-room"), json!({})).await.expect(200).json()
    }

    /// From now on, one person shops at a time.
    async fn add_a_room(&self) {
        self.edit_form().await.set("shoppers", 1).send().await.redirect();
    }

    async fn hold_all(&self, customer: &Visitor, positions: &[usize]) -> String {
        let seats: Vec<_> = positions.iter().map(|&position| self.seats[position].to_string()).collect();
        let mut fields = vec![("performance", &*self.performance)];
        fields.extend(seats.iter().map(|seat| ("seat[]", seat.as_str())));
        customer.submit("/api/actions/hold", &fields).await.redirect()
    }
}

/// Four seats, which Zen has booked.
async fn sold_out(site: &Site) -> (Season, Visitor, Value) {
    let (season, zen) = (Season::open(&site.staff("operator").await, 4).await, site.customer("zen").await);
    let booking = season.book(&zen, &[0, 1, 2, 3]).await;
    (season, zen, booking)
}

async fn give_back_one(customer: &Visitor, booking: &Value, ticket: usize) {
    let path = format!("/api/v1/bookings/{}/tickets/{}", text(&booking["id"]), text(&booking["tickets"][ticket]["id"]));
    customer.delete(&path).await.expect(200);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_party_that_books_a_stray_seat_goes_on_waiting_for_the_rest(db: PgPool) {
    let site = Site::start(db).await;
    let ((season, zen, booking), aki) = (sold_out(&site).await, site.customer("aki").await);
    season.join(&aki, 4).await.expect(201);
    give_back_one(&zen, &booking, 0).await;

    aki.cancel(&season.book(&aki, &[0]).await).await;
    assert_eq!(season.entry(&aki).await["status"], "waiting");

    season.book(&aki, &[0]).await;
    zen.cancel(&booking).await;
    assert_eq!(season.entry(&aki).await["seat_ids"], json!(season.seats[1..]));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_hold_that_runs_out_is_never_public_before_the_list_has_had_it(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 3).await;
    let (aki, ben, cho) = (site.customer("aki").await, site.customer("ben").await, site.customer("cho").await);
    season.hold_all(&aki, &[0, 1, 2]).await;
    season.join(&ben, 2).await.expect(201);

    site.pass_minutes(11).await;

    assert_eq!(season.seats("status").await, ["held"; 3]);
    cho.order(season.order(&[0])).await.problem(409, "seat_taken");
    cho.order(season.best(1)).await.problem(409, "sold_out");
    let _worker = site.worker(&Mailbox::start().await);
    until("Ben has an offer", async || (season.entry(&ben).await["status"] == "offered").then_some(())).await;
    cho.order(season.best(1)).await.expect(201);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_lapsed_seat_that_no_party_fits_goes_back_on_sale(db: PgPool) {
    let site = Site::start(db).await;
    let ((season, zen, booking), aki) = (sold_out(&site).await, site.customer("aki").await);
    give_back_one(&zen, &booking, 0).await;
    season.hold(&zen, 0).await;
    season.join(&aki, 2).await.expect(201);
    site.pass_minutes(11).await;

    let _worker = site.worker(&Mailbox::start().await);

    until("the seat is free", async || (season.seats("status").await[0] == "free").then_some(())).await;
    assert_eq!(season.entry(&aki).await["status"], "waiting");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_queue_keeps_its_order_and_its_pages_go_on_asking_while_kv_is_frozen(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 4).await;
    season.add_a_room().await;
    let (zen, aki, ben, cho) =
        (site.customer("zen").await, site.customer("aki").await, site.customer("ben").await, site.token_holder().await);
    for customer in [&zen, &aki, &ben] {
        season.queue(customer).await;
    }

    site.kv.signal(Signal::SIGSTOP);
    site.until_it_is("kv", "down").await;
    let page = aki.get(&format!("/waiting/{}", season.performance)).await;
    let (entered, booked) =
        (cho.post(&season.path("waiting-room"), json!({})).await, cho.order(season.order(&[0])).await);
    site.kv.signal(Signal::SIGCONT);

    assert_eq!((page.status, page.header("refresh")), (503, "8"));
    entered.problem(503, "unavailable");
    booked.problem(503, "unavailable");
    site.until_it_is("kv", "up").await;
    for (customer, place) in [(&cho, 3), (&ben, 2), (&aki, 1)] {
        let answer = until("the room answers", async || {
            Some(customer.post(&season.path("waiting-room"), json!({})).await).filter(|answer| answer.status == 200)
        })
        .await;
        assert_eq!(answer.json()["place"], place);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn the_last_wheelchair_place_can_be_held_and_a_second_comer_queues_with_the_choice_kept(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    season.book(&site.customer("zen").await, &[1, 2, 3]).await;
    season.add_a_room().await;
    let (aki, ben) = (site.customer("aki").await, site.customer("ben").await);

    assert!(season.hold_all(&aki, &[0]).await.starts_with("/checkout/"));
    aki.submit("/api/actions/release", &[("performance", &season.performance)]).await.redirect();
    let room = season.hold_all(&ben, &[0]).await;

    ben.get(&room).await.expect(200).says("Your place in the queue");
    aki.delete(&season.path("waiting-room")).await.expect(204);
    assert_eq!(
        ben.get(&room).await.redirect(),
        format!("/performances/{}?seats={}", season.performance, season.seats[0])
    );
}

#[sqlx::test(migrations = "../migrations")]
async fn a_party_that_is_offered_four_seats_can_keep_three_without_a_turn(db: PgPool) {
    let site = Site::start(db).await;
    let ((season, zen, booking), aki) = (sold_out(&site).await, site.customer("aki").await);
    season.join(&aki, 4).await.expect(201);
    season.add_a_room().await;
    season.queue(&zen).await;
    zen.cancel(&booking).await;

    assert!(season.hold_all(&aki, &[0, 1, 2]).await.starts_with("/checkout/"));

    assert_eq!(season.seats("status").await, ["held", "held", "held", "free"]);
    let map = format!("/performances/{}", season.performance);
    until("strangers must queue for the fourth", async || (site.guest.get(&map).await.status == 303).then_some(()))
        .await;
    aki.get(&map).await.expect(200);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_pause_stops_the_clocks_of_an_offer_and_of_a_turn(db: PgPool) {
    let site = Site::start(db).await;
    let ((season, zen, booking), aki) = (sold_out(&site).await, site.customer("aki").await);
    season.join(&aki, 4).await.expect(201);
    season.add_a_room().await;
    zen.cancel(&booking).await;
    season.queue(&zen).await;
    site.pass_minutes(20).await;

    season.set_status("paused").await;
    site.pass_minutes(90).await;
    site.kv.ask(&format!(
        "ZINCRBY room:{}:{{{}}}:inside -5400 {}",
        site.id().await,
        season.performance,
        site.account_id("zen").await
    ));
    assert_eq!(season.entry(&aki).await["status"], "offered");
    assert_eq!(site.check().0, 0);
    season.set_status("published").await;

    assert_eq!(site.count("stock where held_until - now() between '35 minutes' and '40 minutes'").await, 4);
    let turn = season.queue(&zen).await;
    assert!((400..=600).contains(&turn["seconds"].as_i64().unwrap()), "{turn}");
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_waiting_list_is_no_way_past_those_in_the_waiting_room(db: PgPool) {
    let site = Site::start(db).await;
    let (season, zen, booking) = sold_out(&site).await;
    season.add_a_room().await;
    let (ben, cho) = (site.customer("ben").await, site.customer("cho").await);
    season.queue(&zen).await;
    season.queue(&ben).await;

    season.join(&cho, 4).await.problem(409, "not_your_turn");
    zen.delete(&season.path("waiting-room")).await.expect(204);
    season.join(&ben, 4).await.expect(201);
    season.join(&cho, 4).await.expect(201);
    zen.cancel(&booking).await;

    assert_eq!([&season.entry(&ben).await["status"], &season.entry(&cho).await["status"]], ["offered", "waiting"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn those_who_wait_are_told_when_the_sale_closes_early_and_wait_again_if_it_reopens(db: PgPool) {
    let site = Site::start(db).await;
    let ((season, ..), aki, mailbox) = (sold_out(&site).await, site.customer("aki").await, Mailbox::start().await);
    season.join(&aki, 2).await.expect(201);

    season.edit_form().await.set("sale_closes_at", 60 * 24 * 40).send().await.redirect();

    assert_eq!(season.entry(&aki).await["status"], "closed");
    site.deliver_to(&mailbox).await;
    assert_eq!(mailbox.inbox.about("The waiting list has ended").await.len(), 1);
    season.edit_form().await.set("sale_closes_at", "").send().await.redirect();
    assert_eq!(season.entry(&aki).await["status"], "waiting");

    site.sql("update performance set sale_closes_at = now()").await;
    let _worker = site.worker(&mailbox);
    until("Aki is told again", async || {
        (mailbox.inbox.about("The waiting list has ended").await.len() == 2).then_some(())
    })
    .await;
}

#[sqlx::test(migrations = "../migrations")]
async fn those_who_wait_for_a_cancelled_date_are_told_with_or_without_an_offer(db: PgPool) {
    let site = Site::start(db).await;
    let ((season, zen, booking), mailbox) = (sold_out(&site).await, Mailbox::start().await);
    let (aki, ben) = (site.customer("aki").await, site.customer("ben").await);
    season.join(&aki, 2).await.expect(201);
    season.join(&ben, 1).await.expect(201);
    give_back_one(&zen, &booking, 0).await;

    season.operator.post(&season.path("cancellation"), json!({ "reason": "Snow." })).await.expect(200);

    assert_eq!([&season.entry(&aki).await["status"], &season.entry(&ben).await["status"]], ["closed"; 2]);
    site.deliver_to(&mailbox).await;
    let letters = mailbox.inbox.about("The waiting list has ended").await;
    assert_eq!(letters.iter().filter(|letter| text(&letter["Text"]).contains("Snow.")).count(), 2);
}

#[sqlx::test(migrations = "../migrations")]
async fn an_offer_runs_from_the_sending_of_its_mail(db: PgPool) {
    let site = Site::start(db).await;
    let ((season, zen, booking), aki, mailbox) =
        (sold_out(&site).await, site.customer("aki").await, Mailbox::start().await);
    season.join(&aki, 4).await.expect(201);
    zen.cancel(&booking).await;
    site.pass_minutes(70).await;

    site.deliver_to(&mailbox).await;

    assert_eq!(mailbox.inbox.about("Seats for you").await.len(), 1);
    assert_eq!(site.count("stock where held_until > now() + '55 minutes'").await, 4);
}
