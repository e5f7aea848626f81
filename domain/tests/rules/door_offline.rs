//! The list that a door keeps, and the scans that it sends late.

use base::{error::Refusal, idempotency_key::IdempotencyKey, secret};
use chrono::{SubsecRound, TimeDelta, Utc};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{
        self, door,
        kept_list::KeptList,
        late_scans::{self, LateScan, Outcome, review},
    },
    orders::{Ticket, Which},
};
use uuid::Uuid;

use crate::scene::{Scene, invalid_field, refusal};

fn made(ticket: &Ticket, minutes_ago: i64) -> LateScan {
    LateScan {
        id: Uuid::new_v4(),
        ticket: ticket.id,
        hash: secret::long_digest(&ticket.secret)[..32].to_owned(),
        at: Utc::now().trunc_subsecs(0) - TimeDelta::minutes(minutes_ago),
    }
}

async fn send(scene: &Scene, scans: &[LateScan]) -> base::Result<Vec<Option<Outcome>>> {
    late_scans::record(&scene.db, scene.operator, scene.performance.id, None, scans).await
}

#[sqlx::test(migrations = "../../migrations")]
async fn of_two_doors_that_send_one_ticket_the_second_is_a_clash_and_a_repeat_changes_nothing(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1]).await.unwrap();
    let (east, west) = ([made(&ben.tickets[0], 20)], [made(&ben.tickets[0], 10)]);

    let (first, second) = scene.in_turn(send(&scene, &east), send(&scene, &west)).await;

    assert_eq!([first.unwrap(), second.unwrap()], [[Some(Outcome::Admitted)], [Some(Outcome::AdmittedTwice)]]);
    let (_, page) = review::list(&scene.db, scene.operator, scene.performance.id, 0).await.unwrap();
    let times = page.items.iter().map(|late| (late.scan.at.utc(), late.other.as_ref().map(|other| other.at.utc())));
    assert_eq!(Vec::from_iter(times), [(west[0].at, Some(east[0].at)), (east[0].at, None)]);

    door::undo(&scene.db, scene.operator, ben.id, &[ben.tickets[0].id]).await.unwrap();
    assert_eq!(send(&scene, &east).await.unwrap(), [Some(Outcome::Admitted)]);
    assert_eq!(scene.count("ticket where checked_in_at is not null").await, 0);
    assert_eq!(scene.count("late_scan").await, 2);
    assert_eq!(invalid_field(send(&scene, &vec![east[0].clone(); 101]).await), "scans");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_that_changed_meanwhile_is_a_clash_and_is_not_checked_in(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2, 3]).await.unwrap();
    let scans = Vec::from_iter(booking.tickets.iter().map(|ticket| made(ticket, 5)));
    let later = scene.another_date().await;

    scene.cancel(aki, &booking, Which::One(booking.tickets[0].id)).await.unwrap();
    crate::handing_on::hand_on(&scene, aki, &booking, 1, "").await.unwrap();
    let moving = box_office::Move { tickets: vec![booking.tickets[2].id], ..later.move_of(&booking, &[1]) };
    scene.reseat(moving).await.unwrap();

    let outcomes = [Outcome::Cancelled, Outcome::CodeReplaced, Outcome::OtherDate].map(Some);
    assert_eq!(send(&scene, &scans).await.unwrap(), outcomes);
    assert_eq!(scene.count("ticket where checked_in_at is not null").await, 0);
    assert_eq!(review::clashes(&scene.db, scene.operator, scene.performance.id).await.unwrap(), 3);
    assert!(scene.history(booking.id.0).await.iter().any(|entry| entry.contains("Had been cancelled")));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_lost_answer_is_no_clash_and_a_wrong_clock_is_put_right(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1, 2]).await.unwrap();
    let (lost, slow) = (made(&ben.tickets[0], 0), made(&ben.tickets[1], 24 * 60));
    let key = IdempotencyKey::parse(&lost.id.to_string()).unwrap();
    door::scan_once(&scene.db, scene.operator, Some(&key), scene.door(), &ben.tickets[0].secret).await.unwrap();

    assert_eq!(send(&scene, &[lost]).await.unwrap(), [Some(Outcome::Admitted)]);
    let sent_at = Some(slow.at + TimeDelta::minutes(30));
    late_scans::record(&scene.db, scene.operator, scene.performance.id, sent_at, &[slow]).await.unwrap();

    assert_eq!(scene.count("audit_entry where action = 'checked-in'").await, 2);
    assert_eq!(scene.count("ticket where now() - checked_in_at between '30 minutes' and '1 hour'").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_list_is_kept_for_two_days_at_most_and_not_once_the_show_is_over(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let list = || KeptList::of(&scene.db, scene.operator, scene.performance.id);

    let ahead = list().await.unwrap();
    assert_eq!(ahead.keep_until().utc() - ahead.as_of().utc(), TimeDelta::hours(48));
    assert_eq!(ahead.admits_from().format("%F %R"), scene.performance.starts_at.format("%F 00:00"));

    scene.sql("update performance set starts_at = now()").await;
    let tonight = list().await.unwrap();
    assert_eq!(tonight.keep_until().utc() - tonight.performance.ends_at().utc(), TimeDelta::hours(4));

    scene.sql("update performance set starts_at = now() - interval '1 day'").await;
    assert_eq!(refusal(list().await.map(drop)), Refusal::NotToday);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_scan_made_after_an_unheard_postponement_leaves_the_ticket_for_the_new_date(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1]).await.unwrap();
    scene.put_off(Some(7)).await.unwrap();
    scene.sql("update rescheduling set created_at = now() - interval '10 minutes'").await;

    assert_eq!(send(&scene, &[made(&ben.tickets[0], 5)]).await.unwrap(), [Some(Outcome::OtherDate)]);
    assert_eq!(scene.count("ticket where checked_in_at is not null").await, 0);

    scene.sql("update performance set starts_at = now() + interval '2 hours'").await;
    assert_eq!(send(&scene, &[made(&ben.tickets[0], 5)]).await.unwrap(), [Some(Outcome::Admitted)]);
    scene.finish().await;
}
