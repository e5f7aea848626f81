//! What staff see when money goes back: a cancelled performance's refunds, and what needs attention.

use sqlx::PgPool;
use stripe_stand_in::RefundStatus;

use crate::{
    mailbox::Mailbox,
    process::until,
    season::Season,
    second_factor::enrolled,
    site::Site,
    visitor::{Visitor, text},
};

async fn until_it_says(visitor: &Visitor, path: &str, words: &str) {
    let says = async || visitor.get(path).await.text.contains(words).then_some(());
    until(&format!("{path} says {words:?}"), says).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn staff_follow_a_cancelled_performances_refunds_and_hear_of_one_that_fails(db: PgPool) {
    let (site, mailbox) = (Site::paying(db).await, Mailbox::start().await);
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    let season = Season::selling_online(&operator, 4).await;
    let booking = site.paid_by_card(&season, &aki, &[0, 1]).await;
    let (cancel, refunds) = (season.admin("/cancel"), season.admin("/refunds"));
    assert!(operator.get(&cancel).await.redirect().starts_with("/account/second-factor"));
    operator.submit(&cancel, &[("reason", "Snow")]).await;
    assert_eq!(site.count("refund").await, 0);

    let operator = enrolled(&operator).await;
    operator.get(&cancel).await.says("¥6,000 goes back through Stripe, for 1 booking.");
    let form = operator.form(&cancel, "Cancel the performance").await.set("reason", "Snow");
    assert_eq!(form.send().await.redirect(), refunds);
    let sending = operator.get(&refunds).await.expect(200);
    sending.says("0 of 1 online refunds");
    assert_eq!(sending.header("refresh"), "3");

    let _worker = site.worker(&mailbox);
    until_it_says(&operator, &refunds, "Refunded (1)").await;
    site.stripe().set_refund(text(&site.stripe().refunds()[0]["id"]), RefundStatus::Failed).unwrap();
    until_it_says(&site.guest, "/metrics", "zaseki_money_concerns 1\n").await;
    let refund_form = format!("/admin/bookings/{}/refund", text(&booking["id"]));
    operator.get(&refunds).await.says(&refund_form);
    let attention = operator.get("/admin/attention").await;
    attention.says("A refund failed");
    attention.says(&refund_form);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_dashboard_refund_and_a_dispute_are_shown_until_they_are_dealt_with(db: PgPool) {
    let site = Site::paying(db).await;
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    let booking = site.paid_by_card(&Season::selling_online(&operator, 4).await, &aki, &[0]).await;
    let session = site.session_of(&booking).await;

    let refund = site.stripe().refund_in_dashboard(&session, 500).unwrap();
    until_it_says(&operator, "/admin/attention", &refund).await;
    let form = operator.form("/admin/attention", "Mark as dealt with").await;
    assert_eq!(form.send().await.flash().unwrap().0, "Good");
    operator.get("/admin/attention").await.says("Nothing needs attention");

    site.stripe().dispute(&session).unwrap();
    until_it_says(&operator, "/admin/attention", "Stripe has taken the money back").await;
    assert_eq!(site.check().0, 0);
}
