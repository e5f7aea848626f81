//! Moving tickets to other seats and other dates.

use base::{Error, error::Refusal, messages::Language};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::{Contact, Move, MoveEffect, door},
    orders,
    orders::Booking,
};

use crate::{
    scene::{Scene, invalid_field, refusal, taken},
    staff_scene::ticket_ids,
};

fn secrets(booking: &Booking) -> Vec<&str> {
    booking.live_tickets().map(|ticket| ticket.secret.as_str()).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_shifts_along_by_one_and_only_the_ticket_at_its_end_changes_seat(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[2, 3, 4]).await.unwrap();

    for (seats, map, order) in [([3, 4, 5], "..BBB...", [1, 2, 0]), ([2, 3, 4], ".BBB....", [0, 1, 2])] {
        let moved = scene.reseat(scene.move_of(&ben, &seats)).await.unwrap();
        assert_eq!(scene.map().await, map);
        assert_eq!((moved.id, secrets(&moved)), (ben.id, order.map(|ticket| secrets(&ben)[ticket]).to_vec()));
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_move_sent_twice_mails_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let ben = scene.sell("Ben", &[1]).await.unwrap();

    for _ in 0..2 {
        scene.reseat(later.move_of(&ben, &[2])).await.unwrap();
    }

    assert_eq!(scene.count("job where key like 'booking-moved.%'").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_refused_move_changes_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (ben, cho) = (scene.sell("Ben", &[1, 2]).await.unwrap(), scene.sell("Cho", &[4]).await.unwrap());
    let onto_a_companion = Move { tickets: ticket_ids(&ben)[..1].into(), ..scene.move_of(&ben, &[2]) };
    let of_a_stranger = Move { tickets: ticket_ids(&cho), ..scene.move_of(&ben, &[5]) };

    assert_eq!(taken(scene.reseat(scene.move_of(&ben, &[3, 4])).await), scene.seats(&[4]));
    assert_eq!(taken(scene.reseat(onto_a_companion).await), scene.seats(&[2]));
    assert_eq!(invalid_field(scene.reseat(scene.move_of(&ben, &[5])).await), "seat_ids");
    assert_eq!(invalid_field(scene.reseat(of_a_stranger).await), "tickets");
    assert_eq!(scene.map().await, "BB.B....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_keeps_its_price_unless_it_is_repriced(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1]).await.unwrap();

    let kept = scene.reseat(scene.move_of(&ben, &[7])).await.unwrap();
    let repriced = scene.reseat(Move { reprice: true, ..scene.move_of(&ben, &[8]) }).await.unwrap();

    assert_eq!([kept.total().minor, repriced.total().minor], [6000, 3000]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_whole_booking_moves_to_another_date_and_its_printed_ticket_admits_there(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let ben = scene.sell("Ben", &[1, 2]).await.unwrap();

    let moved = scene.reseat(later.move_of(&ben, &[2, 3])).await.unwrap();

    assert_eq!((&moved.reference, moved.performance.id), (&ben.reference, later.performance.id));
    assert_eq!([scene.map().await, later.map().await], ["........", ".BB....."]);
    let scan = door::scan(&scene.db, scene.operator, later.door(), &ben.tickets[0].secret);
    assert_eq!(scan.await.unwrap().obstacle, None);
    assert_eq!(refusal(scene.reseat(scene.move_of(&ben, &[1, 2])).await), Refusal::AlreadyCheckedIn);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn part_of_a_booking_moves_to_another_date_as_a_second_booking_of_the_same_customer(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let [aki] = scene.customers().await;
    let old = scene.book(aki, &[1, 2, 3]).await.unwrap();
    let order = Move { tickets: vec![old.tickets[1].id], ..later.move_of(&old, &[5]) };

    let new = scene.reseat(order.clone()).await.unwrap();

    assert_eq!([scene.map().await, later.map().await], ["B.B.....", "....B..."]);
    assert_eq!(secrets(&orders::get(&scene.db, aki, new.id).await.unwrap()), [&old.tickets[1].secret]);
    let left = box_office::booking(&scene.db, scene.operator, old.id).await.unwrap();
    assert_eq!((left.tickets.len(), left.performance.id), (2, scene.performance.id));
    let link = format!("Booking: {} > {}", old.reference, new.reference);
    for side in [old.id, new.id] {
        assert!(scene.history(side.0).await.last().unwrap().contains(&link));
    }
    assert_eq!(invalid_field(scene.reseat(order).await), "tickets");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_second_booking_has_the_reading_and_the_language_of_the_first(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let guest = Contact { name: "東", reading: "アズマ", language: "ja", ..Contact::default() };
    let old = scene.sell_to(guest, &[1, 2]).await.unwrap();

    let new = scene.reseat(Move { tickets: vec![old.tickets[1].id], ..later.move_of(&old, &[5]) }).await.unwrap();

    assert_eq!((new.reading.as_deref(), new.language), (Some("アズマ"), Language::find("ja")));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_move_says_whether_it_changed_seats_prices_or_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1]).await.unwrap();

    for (reprice, effect, total) in [
        (false, MoveEffect::Reseated, 6000),
        (false, MoveEffect::Nothing, 6000),
        (true, MoveEffect::Repriced, 3000),
        (true, MoveEffect::Nothing, 3000),
    ] {
        let order = Move { reprice, ..scene.move_of(&ben, &[7]) };
        let moved = box_office::reseat(&scene.db, scene.operator, &order).await.unwrap();
        assert_eq!((moved.effect, moved.booking.total().minor), (effect, total));
    }

    assert_eq!(scene.count("job where key like 'booking-moved.%'").await, 2);
    let tickets_seen = Some(ben.edition_of(&[&ben.tickets[0]]));
    assert!(matches!(scene.reseat(Move { tickets_seen, ..scene.move_of(&ben, &[2]) }).await, Err(Error::Stale(_))));
    scene.finish().await;
}
