//! Selling at the desk, finding a booking, and looking after it.

use base::{Error, audit, error::Refusal, messages::Language, secret};
use site::publishing;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::{Contact, Corrected, DeskSale, Move, door},
    halls::{
        blueprint,
        blueprint::{RowLabels, Zone},
    },
    programme::Status,
};
use uuid::Uuid;

use crate::{
    scene::{Scene, invalid_field, refusal},
    staff_scene::{contact, ticket_ids},
};

async fn names_found(scene: &Scene, query: &str) -> Vec<String> {
    let page = box_office::search(&scene.db, scene.operator, query, None, None).await.unwrap();
    page.items.into_iter().map(|booking| booking.name).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sales_key_is_refused_for_another_name(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let sale = scene.sale(contact("Ben", ""), &[1]);
    box_office::sell(&scene.db, scene.operator, &sale).await.unwrap();

    let other = DeskSale { contact: contact("Cho", ""), ..sale };
    assert!(matches!(box_office::sell(&scene.db, scene.operator, &other).await, Err(Error::KeyReused)));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_blocked_seat_is_sold_after_a_warning_that_names_the_block(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.block(&[1]).await.unwrap();
    let sale = scene.sale(contact("Ben", ""), &[1, 2]);

    let warning = box_office::sell(&scene.db, scene.operator, &sale).await.unwrap_err();
    assert_eq!(warning.to_string(), "Blocked: Stalls, row A, seat 1 (“house”).");
    assert_eq!(scene.map().await, "x.......");

    box_office::sell(&scene.db, scene.operator, &DeskSale { even_if_blocked: true, ..sale }).await.unwrap();
    assert_eq!(scene.map().await, "BB......");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_desk_sells_during_a_pause_and_to_latecomers_but_not_the_next_day(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let scene = scene.with_limit(1).await;
    publishing::set_status(&scene.db, &scene.links, scene.operator, scene.performance.id, None, Status::Paused)
        .await
        .unwrap();
    scene.sell("Ben", &[1, 2]).await.unwrap();

    scene.sql("update performance set starts_at = now() - interval '20 minutes'").await;
    scene.sell("Cho", &[3]).await.unwrap();

    scene.sql("update performance set starts_at = now() - interval '1 day'").await;
    assert_eq!(refusal(scene.sell("Dai", &[4]).await), Refusal::NotOnSale);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn one_box_finds_name_phone_address_reference_and_seat_in_any_case_and_width(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let name = "ヤマダ Hanako";
    let details = Contact { phone: "090-1234-5678", ..contact(name, "flower@example.org") };
    let reference = scene.sell_to(details, &[3]).await.unwrap().reference;
    scene.sell("Ben", &[7]).await.unwrap();

    let misheard = reference.to_lowercase().replace('0', "o").replace('1', "l");
    for query in [
        "HANAKO",
        "ｈａｎａｋｏ　やまだ",
        "ﾔﾏﾀﾞ",
        "09012345678",
        "１２３４－５６７８",
        "Flower@Example.org",
        &reference,
        &misheard,
        "a3",
        "Ａ－３",
        "Ａー３",
        "A列3番",
        "Stalls, row A, seat 3",
    ] {
        assert_eq!(names_found(&scene, query).await, [name], "{query}");
    }
    for query in ["hanako ben", "%", "_", "Balcony A-3"] {
        assert_eq!(names_found(&scene, query).await, [""; 0], "{query}");
    }
    assert_eq!(names_found(&scene, " ").await, ["Ben", name]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn row_1_seat_12_is_not_row_11_seat_2(_: PgPoolOptions, options: PgConnectOptions) {
    let zone = Zone {
        name: "Stalls".into(),
        category: "S".into(),
        rows: 11,
        seats_per_row: 12,
        row_labels: RowLabels::Numbers,
        ..Zone::default()
    };
    let scene = Scene::with_plan(options, &blueprint::build(&[zone], Language::english()).unwrap()).await;
    scene.sell("Front", &[12]).await.unwrap();
    scene.sell("Back", &[122]).await.unwrap();

    for (query, name) in [("1-12", "Front"), ("1列12番", "Front"), ("row 11, seat 2", "Back"), ("stalls 11 2", "Back")]
    {
        assert_eq!(names_found(&scene, query).await, [name], "{query}");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn staff_cancel_past_the_deadline_and_only_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1, 2]).await.unwrap();
    scene.sql("update performance set cancel_until = now()").await;
    let first = &ticket_ids(&ben)[..1];

    box_office::cancel(&scene.db, scene.operator, ben.id, first, None, false).await.unwrap();
    let cho = scene.sell("Cho", &[1]).await.unwrap();
    box_office::cancel(&scene.db, scene.operator, ben.id, first, None, false).await.unwrap();

    assert_eq!(scene.map().await, "BB......");
    let in_seat = box_office::booking_in_seat(&scene.db, scene.operator, scene.performance.id, scene.seat(1));
    assert_eq!(in_seat.await.unwrap(), Some(cho.id));
    assert_eq!(scene.count("job where key like 'tickets-cancelled.%'").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn asking_twice_for_the_mail_sends_it_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell_to(contact("Ben", "ben@example.com"), &[1]).await.unwrap();
    let cho = scene.sell("Cho", &[2]).await.unwrap();
    let resend = |booking, request| box_office::resend(&scene.db, scene.operator, booking, request);
    let request = Uuid::now_v7();

    for result in scene.at_once_on("job", [resend(ben.id, request), resend(ben.id, request)]).await {
        result.unwrap();
    }
    assert_eq!(scene.letters("booking-resent").await.len(), 1);
    resend(ben.id, Uuid::now_v7()).await.unwrap();
    assert_eq!(scene.letters("booking-resent").await.len(), 2);
    assert_eq!(invalid_field(resend(cho.id, request).await), "email");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_bookings_history_says_what_changed_from_what_to_what(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1]).await.unwrap();
    box_office::change_contact(&scene.db, scene.operator, ben.id, None, contact("Cho", "")).await.unwrap();
    scene.reseat(scene.move_of(&ben, &[2])).await.unwrap();
    box_office::cancel(&scene.db, scene.operator, ben.id, &ticket_ids(&ben), None, false).await.unwrap();

    assert_eq!(
        scene.history(ben.id.0).await,
        [
            "Booked, Seats:  > Stalls, row A, seat 1",
            "Changed the details, Name: Ben > Cho",
            "Moved tickets, Seats: Stalls, row A, seat 1 > Stalls, row A, seat 2",
            "Cancelled tickets, Seats: Stalls, row A, seat 2 > ",
        ]
    );
    assert_eq!(names_found(&scene, "cho").await, ["Cho"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_resent_sale_gets_its_booking_even_after_a_performances_cancellation(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let sale = scene.sale(contact("Ben", ""), &[1]);
    let first = box_office::sell(&scene.db, scene.operator, &sale).await.unwrap();
    scene.cancel_performance().await.unwrap();

    let again = box_office::sell(&scene.db, scene.operator, &sale).await.unwrap();

    assert_eq!((again.replayed, again.booking.id), (true, first.booking.id));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sale_whose_commit_fails_is_not_confirmed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene
        .sql(
            "create function fail() returns trigger language plpgsql as $$ begin raise 'the disk is full'; end $$;
             create constraint trigger fail after insert on booking
             deferrable initially deferred for each row execute function fail()",
        )
        .await;

    assert!(matches!(scene.sell("Ben", &[1]).await, Err(Error::Internal(_))));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_reading_and_a_phone_number_are_found_however_they_are_typed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let details =
        Contact {
            reading: "あずま　けいこ", phone: "＋８１ ９０ー００００ー０１２３", ..contact("東 恵子", "")
        };
    let booking = scene.sell_to(details, &[1]).await.unwrap();
    scene.sell("Ben", &[2]).await.unwrap();

    assert_eq!(booking.reading.as_deref(), Some("アズマ ケイコ"));
    for query in ["あずま", "アズマケイコ", "ｹｲｺ ｱｽﾞﾏ", "あずま-けいこ", "09000000123", "+81 90 0000 0123"]
    {
        assert_eq!(names_found(&scene, query).await, ["東 恵子"], "{query}");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_desk_corrects_a_reading_and_a_language(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let heard = Contact { reading: "ひがし", language: "en", ..contact("東", "") };
    let id = scene.sell_to(heard, &[1]).await.unwrap().id;
    let change = |contact| box_office::change_contact(&scene.db, scene.operator, id, None, contact);

    assert_eq!(invalid_field(change(Contact { language: "xx", ..heard }).await), "language");
    for corrected in [Corrected::Details, Corrected::Nothing] {
        assert_eq!(change(Contact { reading: "あずま", language: "ja", ..heard }).await.unwrap(), corrected);
    }

    assert_eq!(
        scene.history(id.0).await[1..],
        ["Changed the details, Reading: ヒガシ > アズマ, Language: English > 日本語"]
    );
    assert_eq!(names_found(&scene, "あずま").await, ["東"]);
    assert_eq!(names_found(&scene, "ひがし").await, [""; 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sale_without_a_reading_matches_a_key_stored_before_there_were_any(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    scene.sell_to(Contact { language: "ja", ..contact("Ben", "") }, &[1]).await.unwrap();

    let stored: Vec<u8> =
        sqlx::query_scalar("select fingerprint from idempotency_key").fetch_one(&scene.db).await.unwrap();

    let (performance, seat) = (scene.performance.id, scene.seat(1).0);
    let request = format!(r#"["{performance}",[{seat}],{{"name":"Ben","phone":"","email":"","note":""}}]"#);
    assert_eq!(stored, secret::hash(&request));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_is_confirmed_until_its_last_ticket_goes(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (ben, cho) = (scene.sell("Ben", &[1, 2]).await.unwrap(), scene.sell("Cho", &[3, 4]).await.unwrap());
    let cancel = async |id, ticket| {
        box_office::cancel(&scene.db, scene.operator, id, &[ticket], None, false).await.unwrap().booking
    };

    assert!(!cancel(ben.id, ben.tickets[0].id).await.has_ended());
    assert!(cancel(ben.id, ben.tickets[1].id).await.has_ended());
    cancel(cho.id, cho.tickets[0].id).await;
    scene.cancel_performance().await.unwrap();

    assert_eq!(scene.count("booking where status = 'cancelled'").await, 2);
    assert_eq!(scene.count("audit_entry where action = 'cancelled-with-performance'").await, 1);
    assert!(scene.history(cho.id.0).await.last().unwrap().ends_with("Seats: Stalls, row A, seat 4 > "));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_that_changed_after_it_was_shown_is_not_cancelled(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let ben = scene.sell("Ben", &[1, 2, 3, 4]).await.unwrap();
    let cancel = async |index: usize| {
        let ticket = &ben.tickets[index];
        box_office::cancel(&scene.db, scene.operator, ben.id, &[ticket.id], Some(&ben.edition_of(&[ticket])), false)
            .await
    };
    let only = |index: usize| vec![ben.tickets[index].id];
    let split = scene.reseat(Move { tickets: only(0), ..later.move_of(&ben, &[1]) }).await.unwrap();
    scene.reseat(Move { tickets: only(1), ..scene.move_of(&ben, &[5]) }).await.unwrap();
    door::scan(&scene.db, scene.operator, scene.door(), &ben.tickets[2].secret).await.unwrap();

    assert!(cancel(0).await.unwrap_err().to_string().contains(&split.reference));
    for index in [1, 2] {
        assert!(matches!(cancel(index).await, Err(Error::Stale(_))));
    }
    for ended in [1, 0] {
        assert_eq!(cancel(3).await.unwrap().tickets.len(), ended);
    }
    assert_eq!([scene.map().await, later.map().await], ["..B.B...", "B......."]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_log_finds_a_booking_by_its_customer_or_its_seat(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let hanako = scene.sell("ヤマダ Hanako", &[3]).await.unwrap().id;
    scene.sell("Ben", &[7]).await.unwrap();

    for query in ["やまだ", "booked HANAKO", "Stalls A-3", "Ａ列３番", "Stalls, row A, seat 3"] {
        let found =
            audit::search(&scene.db, scene.operator, &audit::Filter { words: query, ..Default::default() }, None)
                .await
                .unwrap()
                .items;
        assert_eq!(Vec::from_iter(found.iter().map(|entry| entry.booking)), [Some(hanako)], "{query}");
    }
    assert_eq!(scene.count("audit_entry where audit_entry::text like '%Hanako%'").await, 0);
    scene.finish().await;
}
