//! Rule 7: cancelling frees exactly its seats, once, and only for the owner and in time.

use base::{Error, actor::Actor, error::Refusal};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{orders, orders::Which};

use crate::scene::{Scene, refusal, taken};

#[sqlx::test(migrations = "../../migrations")]
async fn a_seat_cancelled_in_a_full_house_can_be_booked(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben, chie] = scene.customers().await;
    scene.book(aki, &[1, 2, 3, 4, 5, 6, 7]).await.unwrap();
    let last = scene.book(ben, &[8]).await.unwrap();
    assert_eq!(taken(scene.book(chie, &[8]).await), scene.seats(&[8]));

    assert!(scene.cancel(ben, &last, Which::All).await.unwrap().has_ended());
    scene.book(chie, &[8]).await.unwrap();
    assert_eq!(scene.count("ticket").await, 9, "the cancelled ticket stays as history");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn cancelling_the_middle_one_of_three_leaves_two(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2, 3]).await.unwrap();

    let after = scene.cancel(aki, &booking, Which::One(booking.tickets[1].id)).await.unwrap();

    let left: Vec<_> = after.live_tickets().map(|ticket| ticket.seat_id).collect();
    assert_eq!(left, scene.seats(&[1, 3]));
    assert_eq!(after.total().minor, 12_000);
    assert_eq!(scene.map().await, "B.B.....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_repeated_cancel_takes_nothing_from_the_next_owner(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2, 3]).await.unwrap();
    let first = Which::One(booking.tickets[0].id);

    scene.cancel(aki, &booking, first).await.unwrap();
    scene.book(ben, &[1]).await.unwrap();
    scene.cancel(aki, &booking, first).await.unwrap();
    scene.cancel(aki, &booking, Which::All).await.unwrap();
    scene.hold(ben, &[2]).await.unwrap();
    scene.cancel(aki, &booking, Which::All).await.unwrap();

    assert_eq!(scene.map().await, "Bh......");
    assert_eq!(scene.count("job where key like 'tickets-cancelled.%'").await, 2);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn parallel_cancels_free_the_seat_once_while_others_try_for_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben, chie, dai] = scene.customers().await;
    let booking = scene.book(aki, &[1]).await.unwrap();

    let request = async |who: Actor| {
        if who.id == aki.id {
            assert!(scene.cancel(aki, &booking, Which::All).await.unwrap().has_ended());
            return false;
        }
        let result = scene.book(who, &[1]).await;
        assert!(matches!(result, Ok(_) | Err(Error::SeatsTaken { .. })), "{result:?}");
        result.is_ok()
    };
    let won = scene.at_once([aki, aki, ben, aki, chie, aki, dai, aki].into_iter().map(request)).await;

    let winners = won.into_iter().filter(|&won| won).count() as i64;
    assert_eq!(scene.count("stock where state = 'booked'").await, winners);
    assert_eq!(scene.count("audit_entry where action = 'cancelled-tickets'").await, 1);
    assert_eq!(scene.count("job where key like 'tickets-cancelled.%'").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn nothing_is_cancelled_past_the_deadline_or_the_start(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    let first = Which::One(booking.tickets[0].id);
    scene.sql("update booking set cancel_until = now() + interval '1 hour'").await;
    scene.cancel(aki, &booking, first).await.unwrap();

    for too_late in [
        "update booking set cancel_until = now()",
        "update booking set cancel_until = null; update performance set starts_at = now()",
    ] {
        scene.sql(too_late).await;
        assert_eq!(refusal(scene.cancel(aki, &booking, Which::All).await), Refusal::DeadlinePassed);
        assert!(scene.cancel(aki, &booking, first).await.is_ok(), "a resend is no new request");
    }
    assert_eq!(scene.map().await, ".B......");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_that_was_checked_in_stays(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    scene.sql("update ticket set checked_in_at = now() where seat_id = (select max(seat_id) from ticket)").await;

    for which in [Which::One(booking.tickets[1].id), Which::All] {
        assert_eq!(refusal(scene.cancel(aki, &booking, which).await), Refusal::AlreadyCheckedIn);
    }
    assert_eq!(scene.map().await, "BB......");
    scene.cancel(aki, &booking, Which::One(booking.tickets[0].id)).await.unwrap();
    assert_eq!(scene.map().await, ".B......");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn someone_elses_booking_or_ticket_is_not_found(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    let theirs = scene.book(aki, &[1]).await.unwrap();
    let own = scene.book(ben, &[2]).await.unwrap();

    let read = orders::get(&scene.db, ben, theirs.id).await;
    assert!(matches!(read, Err(Error::NotFound("booking"))), "{read:?}");
    let whole = scene.cancel(ben, &theirs, Which::All).await;
    assert!(matches!(whole, Err(Error::NotFound("booking"))), "{whole:?}");
    let one = scene.cancel(ben, &own, Which::One(theirs.tickets[0].id)).await;
    assert!(matches!(one, Err(Error::NotFound("ticket"))), "{one:?}");

    let listed = orders::list(&scene.db, ben, None).await.unwrap().items;
    assert_eq!(listed.iter().map(|booking| booking.id).collect::<Vec<_>>(), [own.id]);
    assert_eq!(scene.map().await, "BB......");
    scene.finish().await;
}
