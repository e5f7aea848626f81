//! The bookings list, its filters and its file.

use base::{
    Error,
    actor::{Actor, Role},
    messages::Language,
};
use serde_json::{Value, json};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::Contact,
    reports::{
        booking_list,
        booking_list::{BookingFile, Filter, Options},
    },
};

use crate::{
    scene::{Scene, invalid_field},
    staff_scene::{contact, ticket_ids},
};

fn filter(asked: Value) -> Filter {
    serde_json::from_value(asked).unwrap()
}

async fn names(scene: &Scene, actor: Actor, filter: &Filter) -> String {
    let listed = booking_list::page(&scene.db, actor, filter, None).await.unwrap();
    Vec::from_iter(listed.page.items.into_iter().map(|booking| booking.name)).join(" ")
}

/// With its header.
async fn lines(scene: &Scene, actor: Actor, filter: &Filter) -> Vec<String> {
    let mut file = BookingFile::open(&scene.db, actor, filter, Language::english()).await.unwrap();
    let mut bytes = file.header().unwrap();
    while let Some(part) = file.next_part().await.unwrap() {
        bytes.extend(part);
    }
    String::from_utf8(bytes).unwrap().lines().map(String::from).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_filter_narrows_the_list_and_the_file_alike(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (other, [aki]) = (scene.another_performance().await, scene.customers().await);
    scene.book(aki, &[1]).await.unwrap();
    let ben = scene.sell_to(Contact { note: "車椅子 ｽﾛｰﾌﾟ", ..contact("Ben", "") }, &[2]).await.unwrap();
    let cho = scene.sell("Cho", &[3]).await.unwrap();
    scene.sell("Dai", &[4]).await.unwrap();
    other.sell("Emi", &[1]).await.unwrap();
    for paid in [&ben, &cho] {
        scene.take_cash(paid.id, 6000).await.unwrap();
    }
    box_office::cancel(&scene.db, scene.operator, cho.id, &ticket_ids(&cho), None, false).await.unwrap();
    scene
        .sql(
            "update booking set created_at = '2026-03-31 15:00Z' where name = 'Ben';
             update booking set created_at = '2026-03-31 14:59Z' where name = 'Cho';
             update booking set channel_id = (select min(id) from channel) where name = 'Aki';
             update booking set sold_as = 'group', status = 'awaiting_payment', pay_by = now() + interval '1 day'
             where name = 'Dai';
             update booking set sold_as = 'allocation' where name = 'Emi';
             insert into allocation (id, performance_id, seller, commission, settled_at, booking_id)
             select id, performance_id, 'Agency', 0, now(), id from booking where name = 'Emi';
             update performance set starts_at = '2099-04-30 15:30Z'
             where id = (select performance_id from booking where name = 'Emi')",
        )
        .await;

    for (asked, found) in [
        (json!({}), "Emi Dai Cho Ben Aki"),
        (json!({ "q": "すろーぷ" }), "Ben"),
        (json!({ "show_id": other.performance.show_id }), "Emi"),
        (json!({ "performance_id": scene.performance.id, "q": "A-1" }), "Aki"),
        (json!({ "played_from": "2099-05-01", "played_to": "2099-05-01" }), "Emi"),
        (json!({ "played_to": "2099-04-30" }), "Dai Cho Ben Aki"),
        (json!({ "sold_from": "2026-04-01", "sold_to": "2026-04-01" }), "Ben"),
        (json!({ "sold_to": "2026-03-31" }), "Cho"),
        (json!({ "channel": "poster" }), "Aki"),
        (json!({ "seller": "online" }), "Aki"),
        (json!({ "seller": "desk" }), "Dai Cho Ben"),
        (json!({ "seller": scene.operator.id }), "Dai Cho Ben"),
        (json!({ "seller": "outside:Agency" }), "Emi"),
        (json!({ "status": "provisional" }), "Dai"),
        (json!({ "status": "awaiting_payment" }), ""),
        (json!({ "status": "cancelled" }), "Cho"),
        (json!({ "money": "due" }), "Emi Dai Aki"),
        (json!({ "money": "settled" }), "Ben"),
        (json!({ "money": "owed" }), "Cho"),
        (json!({ "money": "due", "seller": "desk" }), "Dai"),
    ] {
        let asked = filter(asked);
        assert_eq!(names(&scene, scene.operator, &asked).await, found, "{asked:?}");
        assert_eq!(
            lines(&scene, scene.operator, &asked).await.len(),
            1 + found.split_whitespace().count(),
            "{asked:?}"
        );
    }
    for (asked, field) in [
        (json!({ "sold_from": "soon" }), "sold_from"),
        (json!({ "played_from": "2027-01-02", "played_to": "2027-01-01" }), "played_to"),
        (json!({ "seller": "nobody" }), "seller"),
        (json!({ "status": "lost" }), "status"),
        (json!({ "money": "lots" }), "money"),
    ] {
        assert_eq!(invalid_field(booking_list::page(&scene.db, scene.operator, &filter(asked), None).await), field);
    }
    let at_the_door = box_office::search(&scene.db, scene.operator, "車椅子", Some(scene.performance.id), None);
    assert!(at_the_door.await.unwrap().items.is_empty());
    assert!(lines(&scene, scene.operator, &filter(json!({ "q": "Emi" }))).await[1].ends_with("6000,0,6000,Agency,,"));

    scene.sql("update booking set customer_id = null").await;
    assert_eq!(names(&scene, scene.operator, &filter(json!({ "seller": "online" }))).await, "Aki");
    scene.db.close().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn limited_staff_get_their_shows_and_only_operators_get_the_file(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let other = scene.another_performance().await;
    scene.sell("=Ben", &[1]).await.unwrap();
    other.sell("Cho", &[1]).await.unwrap();
    let limited = Actor { shows: Some(vec![scene.performance.show_id.0]).into(), ..scene.operator };
    let (seller, all) = (Actor::new(scene.operator.id, Role::Seller), Filter::default());

    assert_eq!(names(&scene, limited, &all).await, "=Ben");
    assert_eq!(names(&scene, seller, &all).await, "Cho =Ben");
    let offered = Options::of(&scene.db, limited, &all).await.unwrap();
    assert_eq!((offered.shows.len(), offered.sellers.len()), (1, 3));
    let theirs = filter(json!({ "performance_id": other.performance.id }));
    assert!(matches!(booking_list::page(&scene.db, limited, &theirs, None).await, Err(Error::Forbidden)));
    assert!(matches!(BookingFile::open(&scene.db, seller, &all, Language::english()).await, Err(Error::Forbidden)));

    let file = lines(&scene, limited, &filter(json!({ "q": "a1" }))).await;
    assert!(file.len() == 2 && file[1].contains(",'=Ben,"), "{file:?}");
    assert_eq!(
        scene.count("audit_entry where action = 'exported-bookings' and changes::text not like '%a1%'").await,
        1
    );
    scene.finish().await;
}
