//! Checking tickets in.

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    messages::Language,
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{
        door,
        door::{Found, Scan},
    },
    orders::Which,
    programme::Performance,
    reports,
};

use crate::{
    scene::{Scene, refusal},
    staff_scene::ticket_ids,
};

async fn scan(scene: &Scene, secret: &str) -> Result<Scan> {
    let usher = Actor { role: Role::Door, ..scene.operator };
    door::scan(&scene.db, usher, scene.door(), secret).await?.admitted()
}

async fn attendance(scene: &Scene) -> (i64, i64) {
    reports::attendance(&scene.db, scene.operator, scene.performance.id).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn of_two_doors_that_scan_one_ticket_one_admits_and_the_other_shows_when(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1, 2]).await.unwrap();
    let secret = &ben.tickets[0].secret;

    let (first, second) = scene.in_turn(scan(&scene, secret), scan(&scene, secret)).await;

    let when = first.unwrap().ticket.checked_in_at.unwrap().format("%H:%M:%S");
    assert!(second.as_ref().unwrap_err().to_string().contains(&when));
    assert_eq!(refusal(second), Refusal::AlreadyCheckedIn);
    assert_eq!(attendance(&scene).await, (1, 2));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_is_either_used_or_cancelled_by_its_customer(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    let cancel = |index: usize| scene.cancel(aki, &booking, Which::One(booking.tickets[index].id));
    let enter = |index: usize| scan(&scene, &booking.tickets[index].secret);

    assert_eq!(refusal(scene.in_turn(enter(0), cancel(0)).await.1), Refusal::AlreadyCheckedIn);
    let (_, late) = scene.in_turn(cancel(1), enter(1)).await;

    assert!(late.as_ref().unwrap_err().to_string().contains("was cancelled"));
    assert_eq!(refusal(late), Refusal::TicketCancelled);
    assert_eq!(attendance(&scene).await, (1, 1));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_for_another_date_is_refused_and_stays_unused(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let ben = later.sell("Ben", &[1]).await.unwrap();

    let message = scan(&scene, &ben.tickets[0].secret).await.unwrap_err().to_string();
    let admitted = door::admit(&scene.db, scene.operator, None, scene.door(), ben.id, &ticket_ids(&ben)).await;

    assert_eq!(message, format!("This ticket is for {}.", Language::english().say(&later.performance)));
    assert_eq!(admitted.unwrap(), []);
    assert_eq!(attendance(&later).await, (0, 1));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_scanner_may_type_in_any_case_and_width_but_a_reference_admits_nobody(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1]).await.unwrap();
    let widen = |letter| char::from_u32(u32::from(letter) + 0xfee0).unwrap();
    let typed: String = ben.tickets[0].secret.to_lowercase().chars().map(widen).collect();

    for wrong in ["", &ben.reference] {
        assert!(matches!(scan(&scene, wrong).await, Err(Error::NotFound(_))));
    }
    assert_eq!(scan(&scene, &format!("{typed}\r\n")).await.unwrap().ticket.id, ben.tickets[0].id);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_is_admitted_together_and_a_check_in_can_be_undone(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1, 2, 3]).await.unwrap();
    let party = ticket_ids(&ben);
    assert_eq!(
        ticket_ids(&scan(&scene, &ben.tickets[0].secret).await.unwrap().booking),
        party[..1],
        "it reads no other"
    );

    let admitted = door::admit(&scene.db, scene.operator, None, scene.door(), ben.id, &party).await;
    assert_eq!(admitted.unwrap(), party[1..]);
    assert_eq!(attendance(&scene).await, (3, 3));

    let undo = || door::undo(&scene.db, scene.operator, ben.id, &party[..1]);
    assert_eq!(undo().await.unwrap(), party[..1]);
    assert_eq!(undo().await.unwrap(), []);
    assert_eq!(attendance(&scene).await, (2, 3));
    scan(&scene, &ben.tickets[0].secret).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_that_has_just_cancelled_is_not_admitted(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    let party = ticket_ids(&booking);
    let admit = door::admit(&scene.db, scene.operator, None, scene.door(), booking.id, &party);

    let (cancelled, admitted) = scene.in_turn(scene.cancel(aki, &booking, Which::All), admit).await;

    cancelled.unwrap();
    assert_eq!(admitted.unwrap(), []);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn today_goes_by_the_halls_clock_and_lasts_past_midnight(_: PgPoolOptions, options: PgConnectOptions) {
    let model = Scene::new(options).await.performance;
    let starts_at = model.hall.time_zone.at("2027-04-01T22:00:00+09:00".parse().unwrap());
    let is_today = |now| {
        let as_of = format!("2027-{now}:00+09:00").parse().unwrap();
        Performance { starts_at, as_of, ..model.clone() }.is_today()
    };

    assert_eq!(["03-31T23:30", "04-01T00:30", "04-02T00:30", "04-02T09:00"].map(is_today), [false, true, true, false]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn only_its_reference_finds_the_date_of_a_booking_for_another(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let reference = later.sell("Ben", &[1]).await.unwrap().reference.to_lowercase();
    let usher = Actor { role: Role::Door, ..scene.operator };
    let find = async |at: &Scene, query| door::find(&scene.db, usher, at.performance.id, query).await.unwrap();

    assert!(matches!(find(&scene, &reference).await, Found::Elsewhere(other) if other.id == later.performance.id));
    assert!(matches!(find(&scene, "Ben").await, Found::Nothing));
    assert!(matches!(find(&later, &reference).await, Found::Here(_)));
    scene.finish().await;
}
