//! Money that staff take and give back, at the desk and at the door.

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    messages::Language,
};
use futures::future::join_all;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::{DeskSale, door},
    ledger::Tender,
    orders::{Booking, Choices, IdempotencyKey, Status},
    payments::{
        desk,
        desk::{
            Refunding, Taking, many,
            many::{Chosen, Unpaid},
        },
    },
    pricing::Method,
    reports::{DoorList, DoorOrder},
};

use crate::{
    scene::{Scene, invalid_field, refusal},
    staff_scene::{contact, ticket_ids},
};

const AWAIT_PAYMENT: &str = "update booking set status = 'awaiting_payment', payment_method = 'card',
                                                pay_by = now() + interval '30 minutes' where name = 'Online'";

fn cash(booking: &Booking, amount: i64) -> Taking {
    Taking { booking: booking.id, tender: Tender::Cash, amount, due_seen: None }
}

fn back(booking: &Booking, amount: i64) -> Refunding<'static> {
    Refunding { booking: booking.id, amount, reason: "A pillar", by_hand: None, paid_seen: None }
}

async fn take(scene: &Scene, taking: Taking) -> Result<Booking> {
    Ok(desk::take(&scene.db, scene.operator, None, taking).await?.record)
}

async fn refund(scene: &Scene, refunding: Refunding<'_>) -> Result<Booking> {
    Ok(desk::refund(&scene.db, scene.operator, None, refunding).await?.record)
}

/// Its total, what it has paid, and what is due.
async fn sums(scene: &Scene, booking: &Booking) -> [i64; 3] {
    let booking = box_office::booking(&scene.db, scene.operator, booking.id).await.unwrap();
    [booking.total(), booking.paid(), booking.due()].map(|amount| amount.minor)
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_is_paid_in_parts_and_never_beyond_what_is_due(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let booking = scene.sell("Aki", &[1, 2]).await.unwrap();

    let key = IdempotencyKey::generate();
    for is_replay in [false, true] {
        let taken = desk::take(&scene.db, scene.operator, Some(&key), cash(&booking, 5000)).await.unwrap();
        assert_eq!((taken.replayed, taken.record.due().minor), (is_replay, 7000));
    }
    assert_eq!(refusal(take(&scene, cash(&booking, 7001)).await), Refusal::Overpaid);
    assert_eq!(invalid_field(take(&scene, cash(&booking, 0)).await), "amount");
    assert_eq!(invalid_field(take(&scene, Taking { tender: Tender::Card, ..cash(&booking, 1) }).await), "method");
    assert!(matches!(take(&scene, Taking { due_seen: Some(12_000), ..cash(&booking, 1) }).await, Err(Error::Stale(_))));
    let never = async { Err(Error::Overloaded) };
    let slip = desk::take_instead(&scene.db, scene.operator, None, cash(&booking, 7001), never).await;
    assert_eq!(refusal(slip), Refusal::Overpaid, "a slip does not close the payment page");

    take(&scene, Taking { tender: Tender::Terminal, ..cash(&booking, 7000) }).await.unwrap();
    assert_eq!(sums(&scene, &booking).await, [12_000, 12_000, 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn payments_and_refunds_that_race_stay_within_their_bounds(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (tapped, parts) = (scene.sell("Aki", &[1]).await.unwrap(), scene.sell("Ben", &[2]).await.unwrap());
    let successes = |outcomes: Vec<Result<Booking>>| outcomes.iter().flatten().count();

    let tap = Taking { due_seen: Some(6000), ..cash(&tapped, 2000) };
    assert_eq!(successes(join_all((0..8).map(|_| take(&scene, tap))).await), 1);
    assert_eq!(successes(join_all((0..8).map(|_| take(&scene, cash(&parts, 2000)))).await), 3);
    assert_eq!(successes(join_all((0..8).map(|_| refund(&scene, back(&parts, 2500)))).await), 2);

    assert_eq!(refusal(refund(&scene, back(&parts, 1001)).await), Refusal::OverRefund);
    assert_eq!(sums(&scene, &tapped).await, [6000, 2000, 4000]);
    assert_eq!(sums(&scene, &parts).await, [1000, 1000, 0], "a refund of what was not owed does not fall due again");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_payment_is_undone_once_and_by_the_door_only_if_it_took_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, [usher]) = (&scene.db, scene.customers::<1>().await);
    let (usher, booking) = (Actor { role: Role::Door, ..usher }, scene.sell("Aki", &[1]).await.unwrap());
    take(&scene, cash(&booking, 1000)).await.unwrap();
    desk::take(db, usher, None, cash(&booking, 5000)).await.unwrap();

    let own = desk::own_takings(db, usher, &[booking.id]).await.unwrap();
    let others = desk::own_takings(db, scene.operator, &[booking.id]).await.unwrap();
    assert_eq!([own.len(), others.len()], [1, 1]);
    assert!(matches!(desk::undo(db, usher, booking.id, others[0].payment).await, Err(Error::Forbidden)));
    let undos = join_all((0..4).map(|_| desk::undo(db, usher, booking.id, own[0].payment))).await;

    assert_eq!(undos.into_iter().filter_map(Result::unwrap).count(), 1);
    assert_eq!(sums(&scene, &booking).await, [6000, 1000, 5000]);
    assert_eq!(scene.count("ledger where kind = 'payment'").await, 3, "a mistake is undone by a new row");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn many_are_marked_as_paid_as_they_were_shown_or_not_at_all(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, id) = (&scene.db, scene.performance.id);
    let (aki, ben) = (scene.sell("Aki", &[1]).await.unwrap(), scene.sell("Ben", &[2]).await.unwrap());
    let (cho, online) = (scene.sell("Cho", &[7]).await.unwrap(), scene.sell("Online", &[3]).await.unwrap());
    let elsewhere = scene.another_performance().await.sell("Dan", &[1]).await.unwrap();
    scene.sql(AWAIT_PAYMENT).await;
    let mark = async |chosen: Chosen<'_>| many::mark(db, scene.operator, id, chosen, Tender::Transfer).await;
    let shown = Unpaid::of(db, scene.operator, id).await.unwrap();
    assert_eq!(shown.0, [(aki.id, 6000), (ben.id, 6000), (cho.id, 3000)]);

    take(&scene, cash(&ben, 1000)).await.unwrap();
    assert!(matches!(mark(Chosen::All(&shown.edition())).await, Err(Error::Stale(_))));
    for other in [&ben, &online, &elsewhere] {
        assert!(matches!(mark(Chosen::These([(aki.id, 6000), (other.id, 6000)].into())).await, Err(Error::Stale(_))));
    }
    assert_eq!(scene.count("payment").await, 1);

    assert_eq!(mark(Chosen::These([(aki.id, 6000)].into())).await.unwrap().total.minor, 6000);
    let edition = Unpaid::of(db, scene.operator, id).await.unwrap().edition();
    let twins = join_all((0..4).map(|_| mark(Chosen::All(&edition)))).await;
    let marked: Vec<_> = twins.into_iter().flatten().map(|marked| (marked.bookings, marked.total.minor)).collect();
    assert_eq!(marked, [(2, 8000)]);
    assert_eq!(sums(&scene, &ben).await, [6000, 6000, 0]);
    assert_eq!(scene.count("audit_entry where action = 'took-payment'").await, 4);
    take(&scene, cash(&online, 6000)).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_order_admits_only_once_it_is_confirmed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let booking = scene.sell("Online", &[1]).await.unwrap();
    scene.sql(AWAIT_PAYMENT).await;
    let (db, ticket) = (&scene.db, &booking.tickets[0]);
    let scan = async || door::scan(db, scene.operator, scene.door(), &ticket.secret).await.unwrap().admitted();

    assert_eq!(refusal(scan().await), Refusal::NotPaid);
    assert!(
        door::admit(db, scene.operator, None, scene.door(), booking.id, &ticket_ids(&booking))
            .await
            .unwrap()
            .is_empty()
    );
    assert_eq!(DoorList::of(db, scene.operator, scene.performance.id, DoorOrder::Name).await.unwrap().lines().len(), 0);
    let expired = door::obstacle(&Booking { status: Status::Expired, ..booking.clone() }, ticket, scene.door());
    assert!(Language::english().say(expired.unwrap().message).contains("expired"));

    take(&scene, cash(&booking, 5999)).await.unwrap();
    assert_eq!(refusal(scan().await), Refusal::NotPaid);
    take(&scene, cash(&booking, 1)).await.unwrap();
    scan().await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_door_list_has_the_types_and_its_money_adds_up(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let terms = "update performance set order_fee = 200;
                 insert into ticket_type select id, 'Student', 1, null, true, 'check student card' from performance;
                 insert into ticket_type_price select id, 'Student', 'S', 2500, null from performance";
    scene.sql(terms).await;
    let choices = Choices::new([(scene.seat(2), "Student".to_owned())], "", Method::Door);
    let sale = |total| DeskSale { choices: choices.clone(), total, ..scene.sale(contact("Aki", ""), &[1, 2, 3]) };
    let misread = box_office::sell(&scene.db, scene.operator, &sale(Some(14_500))).await;
    assert!(matches!(misread, Err(Error::PriceChanged { .. })));
    let booking = box_office::sell(&scene.db, scene.operator, &sale(Some(14_700))).await.unwrap().booking;
    take(&scene, cash(&booking, 7000)).await.unwrap();

    let list = DoorList::of(&scene.db, scene.operator, scene.performance.id, DoorOrder::Seat).await.unwrap();

    let csv = String::from_utf8(list.csv(Language::english()).unwrap()).unwrap();
    let ends: Vec<_> = csv.lines().map(|line| line.splitn(13, ',').last().unwrap()).collect();
    assert_eq!(
        ends,
        [
            "paid,due,type,type_note,answers",
            "6200,0,Standard,,",
            "800,1700,Student,check student card,",
            "0,6000,Standard,,"
        ]
    );
    scene.finish().await;
}
