//! The waiting room and the waiting list.

use chrono::{TimeDelta, Utc};
use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::{Mailbox, link},
    process::until,
    season::Season,
    site::{PUBLIC_URL, Site},
    visitor::{Visitor, text},
};

const LEAVE_LIST: &str = "/api/actions/leave-list";

/// Such as "inside" or "queued 2". An app that finds kv slow lets people in without a time limit,
/// which says nothing about the room.
async fn status_of(season: &Season, customer: &Visitor) -> String {
    let place = until("the room answers", async || {
        let place = customer.post(&season.path("waiting-room"), json!({})).await.expect(200).json();
        place["seconds"].is_u64().then_some(place)
    })
    .await;
    assert!((1..90).contains(&place["ask_again_in_seconds"].as_u64().unwrap()));
    let number = place["place"].as_u64().map(|number| format!(" {number}"));
    format!("{}{}", text(&place["status"]), number.unwrap_or_default())
}

/// Asks for a seat that is sold, which does no harm if kv is slow.
async fn until_turned_away(season: &Season, customer: &Visitor, sold: usize) {
    until("it is not the customer's turn", async || {
        let refusal = customer.order(season.order(&[sold])).await;
        (refusal.json()["code"] == "not_your_turn").then(|| refusal.expect(409))
    })
    .await;
}

#[sqlx::test(migrations = "../migrations")]
async fn the_room_lets_one_shop_at_a_time_at_every_app_and_a_replay_always_passes(db: PgPool) {
    let mut site = Site::start(db).await;
    let (second, season) = (site.add_app(), Season::open(&site.staff("operator").await, 3).await);
    let season = season.on(json!({ "waiting_room": { "shoppers": 1 } })).await;
    let [aki, ben, cho] = [site.token_holder().await, site.token_holder().await, site.customer("cho").await];
    for (customer, expected) in
        [(&aki, "inside"), (&ben, "queued 1"), (&cho, "queued 2"), (&ben.at(&second), "queued 1")]
    {
        assert_eq!(status_of(&season, customer).await, expected);
    }

    let booking = aki.at(&second).order_under("key", season.order(&[0])).await.id();

    until_turned_away(&season, &cho.at(&second), 0).await;
    assert_eq!([status_of(&season, &cho).await, status_of(&season, &ben).await], ["queued 1", "inside"]);
    let replay = aki.order_under("key", season.order(&[0])).await;
    assert_eq!(replay.header("idempotent-replayed"), "true");
    assert_eq!(replay.id(), booking);
    until_turned_away(&season, &aki, 0).await;

    let room = format!("/waiting/{}", season.performance);
    let page = until("the page shows the queue", async || Some(cho.get(&room).await).filter(|page| page.status == 200));
    let page = page.await;
    page.says("Your place in the queue");
    assert_ne!(page.header("refresh"), "");

    assert_eq!(status_of(&season, &aki).await, "queued 2");
    cho.delete(&season.path("waiting-room")).await.expect(204);
    assert_eq!([status_of(&season, &cho).await, status_of(&season, &aki).await], ["queued 2", "queued 1"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_room_opens_with_the_sale_forms_again_in_a_wiped_kv_and_lets_nobody_in_without_one(db: PgPool) {
    let mut site = Site::start(db).await;
    let tomorrow = (Utc::now() + TimeDelta::days(1)).to_rfc3339();
    let terms = json!({ "sale_opens_at": tomorrow, "waiting_room": { "shoppers": 1 } });
    let season = Season::open(&site.staff("operator").await, 2).await.on(terms).await;
    let [early, late] = [site.token_holder().await, site.token_holder().await];
    assert_eq!(status_of(&season, &early).await, "early");
    early.order(season.order(&[0])).await.problem(409, "not_on_sale");

    site.sql("update performance set sale_opens_at = null").await;
    until("the sale opens", async || (status_of(&season, &early).await == "inside").then_some(())).await;
    assert_eq!(status_of(&season, &late).await, "queued 1");

    site.kv.flush();
    assert_eq!([status_of(&season, &late).await, status_of(&season, &early).await], ["inside", "queued 1"]);

    site.kv.kill();
    early.post(&season.path("waiting-room"), json!({})).await.problem(503, "unavailable");
    early.order(season.order(&[0])).await.problem(503, "unavailable");
}

#[sqlx::test(migrations = "../migrations")]
async fn freed_seats_are_offered_by_mail_to_the_first_party_that_fits_and_then_pass_on(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let _worker = site.worker(&mailbox);
    let season = Season::open(&site.staff("operator").await, 3).await;
    let (buyer, trio, list) = (site.token_holder().await, site.token_holder().await, season.path("waiting-list"));
    let (aki, ben) = (site.customer("aki").await, site.customer("ben").await);
    aki.post(&list, json!({ "count": 2 })).await.problem(409, "not_sold_out");
    let booking = season.book(&buyer, &[0, 1]).await;
    season.book(&buyer, &[2]).await;
    aki.post(&list, json!({ "count": 0 })).await.problem(422, "invalid");
    for (ahead, (customer, count)) in [(&trio, 3), (&aki, 2), (&ben, 2)].into_iter().enumerate() {
        let party = customer.post(&list, json!({ "count": count })).await.expect(201).json();
        assert_eq!((text(&party["status"]), &party["ahead"]), ("waiting", &json!(ahead)));
    }
    let status = async |customer: &Visitor| customer.get(&list).await.expect(200).json()["status"].clone();

    buyer.cancel(&booking).await;

    assert_eq!(aki.get(&list).await.json()["seat_ids"], json!(season.seats[..2]));
    assert_eq!([status(&trio).await, status(&aki).await, status(&ben).await], ["waiting", "offered", "waiting"]);
    buyer.order(season.order(&[0])).await.problem(409, "seat_taken");
    let review = link(&mailbox.inbox.wait_for("aki", "Seats for you: Hamlet").await, PUBLIC_URL);
    assert_ne!(aki.get(&review).await.expect(200).input("key"), "");
    let for_staff = format!("/admin/performances/{}/waiting-list", season.performance);
    season.operator.get(&for_staff).await.expect(200).says("ben");

    site.sql(
        "update waiting_party set offered_until = now() where offered_until is not null;
         update stock set held_until = now() where held_by is not null",
    )
    .await;
    mailbox.inbox.wait_for("ben", "Seats for you: Hamlet").await;
    season.book(&ben, &[0, 1]).await;

    assert_eq!([status(&aki).await, status(&ben).await], ["lapsed", "booked"]);
    trio.delete(&list).await.expect(204);
    trio.get(&list).await.problem(404, "not_found");
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_plain_form_joins_and_leaves_the_list_and_is_shown_again_when_it_is_refused(db: PgPool) {
    let site = Site::start(db).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 2).await, site.customer("aki").await);
    season.book(&site.token_holder().await, &[0, 1]).await;
    let list = format!("/waiting/{}/list", season.performance);
    let join = async |count| {
        aki.submit("/api/actions/join-list", &[("performance", &season.performance), ("count", count)]).await
    };

    let refused = join("3").await;
    assert_eq!(refused.flash(), Some(("Bad".into(), "This hall does not have that many seats.".into())));
    assert_eq!(refused.redirect(), format!("{list}?count=3"));

    for (count, tone) in [("1", "Good"), ("2", "Good"), ("2", "Info")] {
        assert_eq!(join(count).await.flash().unwrap().0, tone);
    }
    aki.get(&list).await.says("You are number 1 on the list, for 2 seats.");
    aki.with("accept-language", "ja").get(&list).await.says("お客様は1番目です。");

    for news in ["You have left the waiting list.", "You were no longer on the waiting list."] {
        assert_eq!(aki.submit(LEAVE_LIST, &[("performance", &season.performance)]).await.flash().unwrap().1, news);
    }
    aki.get(&season.path("waiting-list")).await.problem(404, "not_found");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_page_drawn_before_an_offer_does_not_give_its_seats_away(db: PgPool) {
    let site = Site::start(db).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 2).await, site.customer("aki").await);
    let (buyer, list) = (site.token_holder().await, season.path("waiting-list"));
    let booking = season.book(&buyer, &[0, 1]).await;
    aki.post(&list, json!({ "count": 2 })).await.expect(201);
    buyer.cancel(&booking).await;

    let answer = aki.submit(LEAVE_LIST, &[("performance", &season.performance)]).await;

    assert!(answer.flash().unwrap().1.contains("seats have just been offered to you"));
    assert_eq!(aki.get(&list).await.json()["status"], "offered");
}
