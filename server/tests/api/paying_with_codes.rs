//! Discount codes where they meet payment, and guessing them.

use futures::future::join_all;
use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    paying_scene::scene,
    process::until,
    season::Season,
    visitor::{Answer, Visitor, text},
};

async fn create(season: &Season, code: Value) {
    season.operator.post("/api/v1/discount-codes", code).await.expect(201);
}

fn with_code(season: &Season, seat: usize, method: &str, code: &str) -> Value {
    let mut order = season.order_paying(&[seat], method);
    order["code"] = code.into();
    order
}

async fn order(season: &Season, buyer: &Visitor, seat: usize, method: &str, code: &str) -> Answer {
    buyer.order(with_code(season, seat, method, code)).await
}

#[sqlx::test(migrations = "../migrations")]
async fn a_total_of_nothing_needs_no_session_and_one_of_thirty_yen_is_paid_at_the_door(db: PgPool) {
    let (site, season, buyer) = scene(db, 2).await;
    let season = season.online(json!({ "payment_methods": ["card"] })).await;
    create(&season, json!({ "code": "GUEST", "percent": 100 })).await;
    create(&season, json!({ "code": "NEARLY", "amount": 2970 })).await;

    assert_eq!(order(&season, &buyer, 0, "card", "GUEST").await.expect(201).json()["status"], "confirmed");
    let refusal = order(&season, &buyer, 1, "card", "NEARLY").await.problem(422, "invalid");
    assert_eq!(refusal["field"], "payment_method");
    assert!(text(&refusal["detail"]).contains("¥30"), "{refusal}");
    assert_eq!(order(&season, &buyer, 1, "door", "NEARLY").await.expect(201).json()["due"], 30);

    assert_eq!((site.count("checkout").await, site.stripe().requests().len()), (0, 0));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_code_with_ten_uses_goes_to_ten_of_fifty_buyers_and_one_that_expires_is_free_again(db: PgPool) {
    let (site, season, latecomer) = scene(db, 52).await;
    create(&season, json!({ "code": "TEN", "amount": 500, "max_uses": 10 })).await;
    let buyers = site.token_holders(50).await;

    let orders =
        buyers.iter().enumerate().map(|(seat, buyer)| buyer.insist("key", with_code(&season, seat, "card", "TEN")));
    let answers = join_all(orders).await;
    let count = |status| answers.iter().filter(|answer| answer.status == status).count();
    assert_eq!([count(201), count(422)], [10, 40]);

    site.sql("update booking set pay_by = now() where id = (select id from booking limit 1)").await;
    let _worker = site.worker_without_mail();
    site.until_there_are(1, "booking where status = 'expired'").await;
    assert_eq!(order(&season, &latecomer, 50, "card", "TEN").await.expect(201).json()["due"], 2500);
    assert_eq!(order(&season, &latecomer, 51, "card", "TEN").await.problem(422, "invalid")["field"], "code");
}

#[sqlx::test(migrations = "../migrations")]
async fn wrong_codes_are_limited_by_account_and_by_address_and_a_right_one_is_then_not_told_apart(db: PgPool) {
    let (site, season, honest) = scene(db, 2).await;
    create(&season, json!({ "code": "RIGHT", "percent": 10 })).await;
    let aki = site.customer("aki").await;
    let wrong_in_parallel = async |guessers: &[Visitor]| {
        let guesses =
            guessers.iter().flat_map(|guesser| [(); 10].map(|()| order(&season, guesser, 0, "door", "WRONG")));
        join_all(guesses).await.iter().filter(|answer| answer.status == 422).count()
    };

    // The review page tries codes too, and right ones cost nothing.
    season.hold(&aki, 1).await;
    let review = async |code: &str| aki.get(&format!("/checkout/{}?code={code}", season.performance)).await;
    for _ in 0..12 {
        review("RIGHT").await.says("¥2,700");
    }
    join_all([(); 12].map(|()| review("WRONG"))).await;
    assert!(!review("RIGHT").await.text.contains("¥2,700"));
    order(&season, &aki, 1, "door", "RIGHT").await.problem(429, "rate_limited");

    // The address has 50 tries left, and earns one every 15 seconds.
    let answered = wrong_in_parallel(&site.token_holders(7).await).await;
    assert!((50..56).contains(&answered), "{answered}");
    until("a new account at that address is refused a right code", async || {
        wrong_in_parallel(&site.token_holders(1).await).await;
        (order(&season, &site.token_holder().await, 1, "door", "RIGHT").await.status == 429).then_some(())
    })
    .await;
    season.book(&honest, &[0]).await;
}
