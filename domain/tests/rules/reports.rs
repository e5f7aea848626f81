//! The door list and the dashboard.

use base::{
    actor::{Actor, Role},
    messages::Language,
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::Contact,
    reports,
    reports::{DoorList, DoorOrder, Period, Tally},
};

use crate::{
    scene::Scene,
    staff_scene::{contact, ticket_ids},
};

async fn door_list(scene: &Scene, by: DoorOrder) -> DoorList {
    DoorList::of(&scene.db, scene.operator, scene.performance.id, by).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_door_list_has_each_live_ticket_by_name_or_by_seat(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sell("Cho", &[2, 7]).await.unwrap();
    scene.sell("ann", &[4]).await.unwrap();
    let ben = scene.sell("Ｂen", &[1, 3]).await.unwrap();
    box_office::cancel(&scene.db, scene.operator, ben.id, &ticket_ids(&ben)[..1], None, false).await.unwrap();

    for (by, expected) in [
        (DoorOrder::Name, ["ann 4", "Ｂen 3", "Cho 2", "Cho 1"]),
        (DoorOrder::Seat, ["Cho 2", "Ｂen 3", "ann 4", "Cho 1"]),
    ] {
        let list = door_list(&scene, by).await;
        let lines = list.lines().map(|(booking, ticket)| format!("{} {}", booking.name, ticket.place.number));
        assert_eq!(lines.collect::<Vec<_>>(), expected);
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_export_keeps_names_intact_and_formulas_as_text(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let first = scene.sell("𠮷田 髙子", &[1]).await.unwrap();
    let awkward = Contact { phone: "+81 90", note: "@x, \"y\"", ..contact("=1+1", "") };
    let second = scene.sell_to(awkward, &[7]).await.unwrap();

    let csv = String::from_utf8(door_list(&scene, DoorOrder::Seat).await.csv(Language::english()).unwrap()).unwrap();

    assert_eq!(
        csv.split_terminator("\r\n").collect::<Vec<_>>(),
        [
            "\u{feff}name,zone,row,seat,category,price,reference,phone,email,note,checked_in,reading,paid,due,type,type_note,answers",
            &format!("𠮷田 髙子,Stalls,A,1,S,6000,{},,,,,,0,6000,Standard,,", first.reference),
            &format!("'=1+1,Balcony,A,1,B,3000,{},'+81 90,,\"'@x, \"\"y\"\"\",,,0,3000,Standard,,", second.reference),
        ]
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_tally_adds_up_to_the_hall_also_after_a_hold_runs_out(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.hold(aki, &[1, 2]).await.unwrap();
    scene.sell("Ben", &[3, 4, 5]).await.unwrap();
    scene.block(&[6]).await.unwrap();
    let tally = async || reports::dashboard(&scene.db, scene.operator, scene.performance.id).await.unwrap().sales.tally;

    assert_eq!(tally().await, Tally { free: 2, held: 2, booked: 3, allocated: 0, blocked: 1, unpriced: 0 });
    scene.pass_minutes(11).await;
    assert_eq!(tally().await, Tally { free: 4, held: 0, booked: 3, allocated: 0, blocked: 1, unpriced: 0 });
    scene.remove(&[6, 8]).await.unwrap();
    assert_eq!(tally().await, Tally { free: 3, held: 0, booked: 3, allocated: 0, blocked: 0, unpriced: 0 });
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn takings_count_live_tickets_by_category_and_by_the_halls_days(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1, 2, 7]).await.unwrap();
    scene.sell("Cho", &[3]).await.unwrap();
    box_office::cancel(&scene.db, scene.operator, ben.id, &ticket_ids(&ben)[..1], None, false).await.unwrap();
    // Either side of midnight in Tokyo.
    scene
        .sql(
            "update booking set created_at = '2026-04-01 14:59Z';
               update booking set created_at = '2026-04-01 15:00Z' where name = 'Cho'",
        )
        .await;

    let dashboard = reports::dashboard(&scene.db, scene.operator, scene.performance.id).await.unwrap();

    let takings = dashboard.takings.iter().map(|row| (row.category.as_str(), row.seats, row.sum.minor));
    assert_eq!(takings.collect::<Vec<_>>(), [("S", 2, 12_000), ("B", 1, 3000)]);
    assert_eq!(dashboard.by_day, [("2026-04-01".parse().unwrap(), 2), ("2026-04-02".parse().unwrap(), 1)]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn door_staff_see_tonights_performance_after_its_start_and_no_draft(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sql("update performance set starts_at = now() - interval '1 hour'").await;
    let draft = scene.another_performance().await.performance.id;
    scene.sql("update performance set status = 'draft' where starts_at > now()").await;
    let coming = async |role| {
        let page = reports::sales(&scene.db, Actor { role, ..scene.operator }, Period::Coming, 0).await.unwrap();
        page.items.iter().map(|sales| sales.performance.id).collect::<Vec<_>>()
    };

    assert_eq!(coming(Role::Door).await, [scene.performance.id]);
    assert_eq!(coming(Role::Operator).await, [scene.performance.id, draft]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_long_run_has_only_its_nearest_dates_counted_for_a_move(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for _ in 0..33 {
        scene.another_date().await;
    }
    scene.another_date().await.cancel_performance().await.unwrap();
    scene.sell("Aki", &[1]).await.unwrap();

    let dates = reports::destinations(&scene.db, scene.operator, &scene.performance).await.unwrap();

    let free = Vec::from_iter(dates.iter().map(|date| date.free));
    assert_eq!(free, [&[Some(7)][..], &[Some(8); 29], &[None; 4]].concat());
    scene.finish().await;
}
