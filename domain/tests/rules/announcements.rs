//! Mail that staff cause: a new time, a cancelled performance, and a desk booking's tickets.

use base::{Error, error::Refusal};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    orders::{Booking, Which, ticket_link},
};

use crate::{
    scene::{Scene, refusal},
    staff_scene::contact,
};

/// Ben has two bookings and Cho one. Dai gave no address, and a customer has cancelled.
async fn audience(scene: &Scene) -> [Booking; 3] {
    let [aki] = scene.customers().await;
    scene.cancel(aki, &scene.book(aki, &[5]).await.unwrap(), Which::All).await.unwrap();
    scene.sell("Dai", &[4]).await.unwrap();
    [
        scene.sell_to(contact("Ben", "ben@example.com"), &[1]).await.unwrap(),
        scene.sell_to(contact("Ben", "Ben@Example.com "), &[2]).await.unwrap(),
        scene.sell_to(contact("Cho", "cho@example.com"), &[3]).await.unwrap(),
    ]
}

#[track_caller]
fn assert_one_letter_each(letters: &[(String, String)], bookings: &[Booking; 3], news: &str) {
    let told = letters.iter().map(|(to, text)| {
        assert!(text.contains(news), "{news} in {text}");
        (to.as_str(), bookings.each_ref().map(|booking| text.contains(&booking.reference)))
    });
    assert_eq!(
        told.collect::<Vec<_>>(),
        [("ben@example.com", [true, true, false]), ("cho@example.com", [false, false, true])]
    );
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_new_time_is_mailed_to_each_address_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let bookings = audience(&scene).await;

    scene.amend(0, Some(4)).await.unwrap();
    scene.amend(1, None).await.unwrap();
    scene.amend(1, None).await.unwrap();

    let (was, is) = (scene.performance.starts_at, scene.reloaded().await.performance.starts_at);
    assert_one_letter_each(&scene.letters("time-changed").await, &bookings, &format!("Was: {was}\n  Is now: {is}"));
    let logged = format!("Changed a performance, Start: {was} > {is}, Limit: 4 > none");
    assert!(scene.history(scene.performance.id.0).await.contains(&logged));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_time_that_is_put_back_before_its_mail_is_written_is_no_news(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sell_to(contact("Ben", "ben@example.com"), &[1]).await.unwrap();

    scene.amend(1, None).await.unwrap();
    scene.amend(0, None).await.unwrap();

    assert_eq!(scene.letters("time-changed").await, []);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_time_that_is_put_back_is_news_if_its_mail_may_have_arrived(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sell_to(contact("Ben", "ben@example.com"), &[1]).await.unwrap();
    scene.amend(1, None).await.unwrap();
    let was = scene.reloaded().await.performance.starts_at;
    scene.sql("update job set attempts = 1").await;

    scene.amend(0, None).await.unwrap();

    let news = format!("Was: {was}\n  Is now: {}", scene.performance.starts_at);
    let letters = scene.letters("time-changed").await;
    assert_eq!(letters.iter().map(|(_, text)| text.contains(&news)).collect::<Vec<_>>(), [true]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn after_two_changes_each_reader_is_told_once_from_the_time_they_knew(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let other = scene.another_performance().await;
    scene.sell_to(contact("Ben", "ben@example.com"), &[1]).await.unwrap();
    other.sell_to(contact("Dai", "dai@example.com"), &[1]).await.unwrap();
    other.amend(1, None).await.unwrap();
    scene.amend(1, None).await.unwrap();
    let between = scene.reloaded().await;
    between.sell_to(contact("Cho", "cho@example.com"), &[2]).await.unwrap();

    scene.amend(2, None).await.unwrap();

    let letters = scene.letters("time-changed").await;
    let readers: Vec<_> = letters.iter().map(|(to, _)| to).collect();
    assert_eq!(readers, ["ben@example.com", "cho@example.com", "dai@example.com"]);
    for ((_, text), knew) in letters.iter().zip([&scene, &between, &other]) {
        let (was, is) = (knew.performance.starts_at, knew.reloaded().await.performance.starts_at);
        assert!(text.contains(&format!("Was: {was}\n  Is now: {is}")), "{text}");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_amendment_that_changes_nothing_keeps_the_edition(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.amend(0, Some(4)).await.unwrap();
    let edition = scene.reloaded().await.performance.edition();
    assert_ne!(edition, scene.performance.edition());

    scene.amend(0, Some(4)).await.unwrap();

    assert_eq!(scene.reloaded().await.performance.edition(), edition);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_corrected_address_gets_only_its_own_tickets_and_the_old_one_is_still_told(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [first, second, _] = audience(&scene).await;
    scene.amend(1, None).await.unwrap();

    box_office::change_contact(&scene.db, scene.operator, first.id, None, contact("Ann", "ann@example.com"))
        .await
        .unwrap();

    let letters = [scene.letters("booking-resent").await, scene.letters("time-changed").await].concat();
    let told = letters
        .iter()
        .map(|(to, text)| (to.as_str(), [&first, &second].map(|booking| text.contains(&booking.reference))));
    assert_eq!(
        told.take(2).collect::<Vec<_>>(),
        [("ann@example.com", [true, false]), ("ben@example.com", [false, true])]
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_performances_cancellation_is_previewed_and_mailed_to_each_address_once(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let bookings = audience(&scene).await;
    let affected = box_office::audience::count(&scene.db, scene.operator, scene.performance.id).await.unwrap();
    assert_eq!((affected.bookings, affected.addresses), (4, 2));

    let (first, again) = scene.in_turn(scene.cancel_performance(), scene.cancel_performance()).await;

    first.and(again).unwrap();
    assert_one_letter_each(&scene.letters("performance-cancelled").await, &bookings, "A typhoon.");
    assert_eq!(scene.count("audit_entry where action like 'cancelled%performance'").await, 4 + 1);
    assert_eq!(scene.map().await, "........");
    assert_eq!(refusal(scene.amend(1, None).await), Refusal::PerformanceCancelled);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_mailed_link_opens_a_desk_booking_until_its_address_is_corrected(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let ben = scene.sell_to(contact("Ben", "bem@example.com"), &[1]).await.unwrap();
    let token = scene.mailed_token().await;
    let correct =
        |email| box_office::change_contact(&scene.db, scene.operator, ben.id, None, contact("Benjamin", email));

    correct("bem@example.com").await.unwrap();
    assert_eq!(ticket_link::open(&scene.db, &token).await.unwrap().id, ben.id);

    correct("ben@example.com").await.unwrap();
    assert!(matches!(ticket_link::open(&scene.db, &token).await, Err(Error::NotFound(_))));
    scene.finish().await;
}
