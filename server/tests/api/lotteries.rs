//! A lottery through the API, with the worker and its mail.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::{Mailbox, link},
    season::{Season, evening},
    site::{PASSWORD, PUBLIC_URL, Site},
    visitor::{each, text},
};

#[sqlx::test(migrations = "../migrations")]
async fn everybody_is_told_and_the_worker_passes_declined_seats_down(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let operator = site.staff("operator").await;
    let season = Season::priced(&operator).await;
    operator.post(&season.path("lottery"), json!({ "closes_at": evening(400) })).await.problem(422, "invalid");
    let id = operator.post(&season.path("lottery"), json!({ "closes_at": evening(3) })).await.id();
    let path = |end: &str| format!("/api/v1/lotteries/{id}{end}");
    operator.patch(&path(""), json!({ "randomness": "<b>Dice" })).await.expect(200);
    site.guest.get(&format!("/lottery/{id}")).await.expect(200).says("&lt;b&gt;Dice");

    let entrants = [("aki", site.customer("aki").await), ("ben", site.customer("ben").await)];
    let wish = json!({ "count": 2, "category": "A" });
    for ((_, customer), number) in entrants.iter().zip(1..) {
        for _ in 0..2 {
            let entered = customer.with("idempotency-key", "entry").post(&path("/entries"), wish.clone()).await;
            assert_eq!(entered.expect(201).json()["number"], number);
        }
        customer.post(&path("/entries"), wish.clone()).await.problem(409, "already_entered");
    }
    operator.get(&season.admin("/remove")).await.says("End the lottery first");

    operator.post(&path("/closing"), json!({})).await.expect(200);
    entrants[0].1.delete(&path("/entry")).await.problem(409, "lottery_closed");
    operator.post(&path("/draw"), json!({ "seed": "１２３" })).await.expect(200);
    operator.post(&path("/draw"), json!({ "seed": "456" })).await.problem(409, "already_drawn");
    let public = site.guest.get(&path("")).await.expect(200);
    assert!(!public.text.contains("aki") && !public.text.contains("example.com"));
    let public = public.json();
    assert_eq!((text(&public["list"]), text(&public["seed"])), ("1\t2\t1:A\n2\t2\t1:A\n", "123"));
    assert_eq!(each(&public["results"], "won"), [true, false]);

    let drawn = |place: usize| &entrants[public["results"][place]["number"].as_u64().unwrap() as usize - 1];
    let ((first, winner), (second, next)) = (drawn(0), drawn(1));
    let _worker = site.worker(&mailbox);
    let won = mailbox.inbox.wait_for(first, "You have won").await;
    assert!(text(&mailbox.inbox.wait_for(second, "Lottery result").await["Text"]).contains("no seats left"));
    winner.delete(&format!("/api/v1{}", link(&won, PUBLIC_URL))).await.expect(200);

    mailbox.inbox.wait_for(second, "You have won").await;
    let entry = next.get(&path("/entry")).await.expect(200).json();
    let checkout = format!("/api/v1/bookings/{}/checkout", text(&entry["booking_id"]));
    assert_eq!(
        next.post(&checkout, json!({ "payment_method": "door" })).await.expect(200).json()["status"],
        "confirmed"
    );
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn calling_a_lottery_off_tells_those_who_still_have_accounts(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let operator = site.staff("operator").await;
    let season = Season::priced(&operator).await;
    let id = operator.post(&season.path("lottery"), json!({ "closes_at": evening(3) })).await.id();
    let path = |end: &str| format!("/api/v1/lotteries/{id}{end}");
    let (aki, ben) = (site.customer("aki").await, site.customer("ben").await);
    for customer in [&aki, &ben] {
        customer.post(&path("/entries"), json!({ "count": 1 })).await.expect(201);
    }
    ben.submit("/account/delete", &[("current_password", PASSWORD)]).await.redirect();
    assert_eq!(operator.post(&path("/closing"), json!({})).await.expect(200).json()["list"], "1\t1\t1:\n");

    assert_eq!(operator.post(&path("/end"), json!({})).await.expect(200).json()["stage"], "called_off");
    operator.post(&path("/draw"), json!({ "seed": "1" })).await.problem(409, "lottery_closed");
    site.deliver_to(&mailbox).await;
    let letters = mailbox.inbox.about("Lottery result").await;
    assert!(letters.len() == 1 && text(&letters[0]["Text"]).contains("called off"), "{letters:?}");
    aki.get("/bookings").await.expect(200).says("Called off");
}
