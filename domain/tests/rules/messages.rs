//! Writing to ticket holders, and the lists of those to ring.

use base::{
    Error,
    actor::{Actor, Role},
    error::Refusal,
    ids::AnnouncementId,
    messages::{Language, Translated},
    outbox::{self, Failure, dead_letters},
};
use futures::future::join_all;
use site::{mail, privacy, publishing};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    announcements::{self, Kind, calls, message, message::Draft},
    box_office::{self, Contact},
    orders::IdempotencyKey,
    rescheduling::{Grounds, transfer},
    scheduling::removal::Subject,
};

use crate::{
    scene::{Scene, invalid_field, refusal},
    staff_scene::{contact, ticket_ids},
};

fn draft(dates: &[&Scene], text: &str) -> Draft {
    let translations = [("ja".to_owned(), "裏口からお入りください。".to_owned())].into();
    let text = Translated { text: text.to_owned(), translations };
    Draft::parse(dates.iter().map(|date| date.performance.id).collect(), &"Roadworks".into(), &text).unwrap()
}

fn by_phone<'a>(name: &'a str, reading: &'a str) -> Contact<'a> {
    Contact { name, reading, phone: "090-1234-5678", ..Contact::default() }
}

async fn names(scene: &Scene, actor: Actor, id: AnnouncementId) -> Vec<String> {
    let calls = calls::list(&scene.db, actor, id, 0).await.unwrap().items;
    calls.into_iter().map(|call| call.booking.name).collect()
}

/// Left, told and anonymous.
async fn counts(scene: &Scene, id: AnnouncementId) -> [i64; 3] {
    let announcement = announcements::get(&scene.db, scene.operator, id).await.unwrap();
    [announcement.left, announcement.told, announcement.anonymous]
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_address_gets_the_previewed_mail_once_however_often_it_is_sent(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (db, actor, other) = (&scene.db, scene.operator, scene.another_performance().await);
    assert_eq!(invalid_field(message::send(db, actor, None, &draft(&[&scene], "Hello")).await), "performance_ids");
    let first = scene.sell_to(contact("Aki", "aki@example.com"), &[1]).await.unwrap();
    let second = other.sell_to(contact("Aki", "aki@example.com"), &[1]).await.unwrap();
    scene.sell_to(Contact { language: "ja", ..contact("Ben", "ben@example.com") }, &[2]).await.unwrap();
    scene.sell("Cho", &[3]).await.unwrap();
    let gone = scene.sell_to(contact("Dai", "dai@example.com"), &[4]).await.unwrap();
    box_office::cancel(db, actor, gone.id, &ticket_ids(&gone), None, false).await.unwrap();
    scene.sql("update site set language = 'en'").await;
    let draft = draft(&[&other, &scene, &other], "Use the {back} door.");

    let preview = message::preview(db, actor, &draft).await.unwrap();
    let site = "https://tickets.example.com".parse().unwrap();
    let proofs = mail::message_proofs(db, &site, draft.wording(), &preview).await.unwrap();
    assert_eq!((preview.audience.bookings, preview.audience.addresses, preview.audience.without_address), (4, 2, 1));
    assert_eq!(scene.count("announcement").await, 0);

    let keys = [(); 4].map(|()| IdempotencyKey::generate());
    let sent = join_all(keys.iter().map(|key| message::send(db, actor, Some(key), &draft))).await;
    assert_eq!(sent.into_iter().filter(|sent| !sent.as_ref().unwrap().replayed).count(), 1);
    let [(_, to_aki), (_, to_ben)] = scene.letters("message.").await.try_into().unwrap();
    assert_eq!((proofs[0].language, &proofs[0].text), (Language::english(), &to_aki));
    for words in ["Use the {back} door.", &first.reference, &second.reference] {
        assert!(to_aki.contains(words), "{to_aki}");
    }
    assert!(to_ben.contains("裏口からお入りください。") && !to_ben.contains(&first.reference), "{to_ben}");
    assert_eq!(scene.count("job where bulk").await, 2);

    scene.sql("update announcement set created_at = created_at - interval '2 hours'").await;
    assert!(!message::send(db, actor, None, &draft).await.unwrap().replayed);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn two_people_work_through_a_cancellations_list_until_it_is_erased(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, operator, [colleague]) = (&scene.db, scene.operator, scene.customers().await);
    let seller = Actor::new(colleague.id, Role::Seller);
    let yamada = scene.sell_to(by_phone("山田", "やまだ"), &[1]).await.unwrap().id;
    scene.sell_to(by_phone("青木", "アオキ"), &[2]).await.unwrap();
    scene.sell("Walk-up", &[3]).await.unwrap();
    scene.sql("update booking set name = '' where name = 'Walk-up'").await;
    let mailed = scene.sell_to(contact("Ben", "ben@example.com"), &[4]).await.unwrap().id;

    let reached = box_office::cancel_performance(db, operator, scene.performance.id, "A typhoon.").await.unwrap();
    let id = reached.unwrap().announcement;
    assert_eq!(names(&scene, seller, id).await, ["青木", "山田", ""]);
    assert_eq!(counts(&scene, id).await, [2, 0, 1]);
    assert!(matches!(calls::tick(db, seller, id, mailed).await, Err(Error::NotFound(_))));

    let ticks = join_all([seller, operator].map(|actor| calls::tick(db, actor, id, yamada))).await;
    assert_eq!(ticks.into_iter().filter(|tick| *tick.as_ref().unwrap()).count(), 1);
    assert_eq!(counts(&scene, id).await, [1, 1, 1]);
    let (_, at) = calls::list(db, seller, id, 1).await.unwrap().items.remove(0).told.unwrap();
    assert!(calls::untick(db, seller, id, yamada, at).await.unwrap());
    assert!(calls::tick(db, operator, id, yamada).await.unwrap());
    assert!(!calls::untick(db, seller, id, yamada, at).await.unwrap());

    scene.sql("update performance set starts_at = now() - interval '20 years'").await;
    scene.sql("update announcement set created_at = now() - interval '20 years'").await;
    while privacy::erase_expired(db).await.unwrap() {}
    assert!(names(&scene, seller, id).await.is_empty());
    assert_eq!(counts(&scene, id).await, [0, 0, 0]);
    db.close().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_refused_mail_joins_its_own_list_and_a_cancelled_booking_leaves_it(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (db, actor) = (&scene.db, scene.operator);
    scene.sell_to(contact("Ben", "ben@example.com"), &[1]).await.unwrap();
    let cho = scene.sell("Cho", &[2]).await.unwrap();
    scene.amend(1, None).await.unwrap();
    message::send(db, actor, None, &draft(&[&scene], "Hello")).await.unwrap();
    let [later, change] = announcements::list(db, actor, None).await.unwrap().items.try_into().unwrap();
    assert_eq!((later.kind, change.kind), (Kind::Message, Kind::TimeChanged));

    let job = sqlx::query_scalar("select id from job where starts_with(key, 'time-changed')").fetch_one(db);
    let job = job.await.unwrap();
    let lease = outbox::lease(db, &[job]).await.unwrap().remove(0);
    lease.failed(db, &Failure::Lasting("550 No such user".to_owned())).await.unwrap();
    assert!(dead_letters::discard(db, actor, job).await.unwrap());
    assert_eq!(names(&scene, actor, change.id).await, ["Ben", "Cho"]);
    assert_eq!(names(&scene, actor, later.id).await, ["Cho"]);

    box_office::cancel(db, actor, cho.id, &ticket_ids(&cho), None, false).await.unwrap();
    assert_eq!(names(&scene, actor, change.id).await, ["Ben"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn staff_of_one_show_write_to_and_ring_only_its_customers(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, other) = (&scene.db, scene.another_performance().await);
    let visitor = Actor { shows: Some(vec![scene.performance.show_id.0]).into(), ..scene.operator };
    scene.sell("Ours", &[1]).await.unwrap();
    let theirs = other.sell("Theirs", &[1]).await.unwrap().id;
    let (to_both, to_theirs) = (draft(&[&scene, &other], "Hello"), draft(&[&other], "Hello"));

    assert!(matches!(message::preview(db, visitor, &to_both).await, Err(Error::Forbidden)));
    assert!(matches!(message::send(db, visitor, None, &to_both).await, Err(Error::Forbidden)));
    let seller = Actor { role: Role::Seller, ..scene.operator };
    assert!(matches!(message::send(db, seller, None, &to_both).await, Err(Error::Forbidden)));
    assert_eq!(message::dates_to_offer(db, visitor, &[other.performance.id]).await.unwrap().len(), 1);

    let shared = message::send(db, scene.operator, None, &to_both).await.unwrap().record.id;
    let hidden = message::send(db, scene.operator, None, &to_theirs).await.unwrap().record.id;
    let [listed] = announcements::list(db, visitor, None).await.unwrap().items.try_into().unwrap();
    assert_eq!((listed.id, listed.dates.len(), listed.left), (shared, 1, 1));
    assert_eq!(names(&scene, visitor, shared).await, ["Ours"]);
    assert!(matches!(calls::tick(db, visitor, shared, theirs).await, Err(Error::Forbidden)));
    assert!(matches!(announcements::get(db, visitor, hidden).await, Err(Error::Forbidden)));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_transferred_house_is_rung_and_its_old_date_stays(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, actor, from, to) = (&scene.db, scene.operator, scene.performance.id, scene.another_date().await);
    scene.sell("Cho", &[1]).await.unwrap();

    transfer::start(db, actor, from, to.performance.id, Grounds::because("A typhoon.")).await.unwrap();

    let [listed] = announcements::list(db, actor, None).await.unwrap().items.try_into().unwrap();
    let [call] = calls::list(db, actor, listed.id, 0).await.unwrap().items.try_into().unwrap();
    assert_eq!((listed.kind, call.booking.performance.id), (Kind::Transferred, to.performance.id));
    assert_eq!(
        refusal(publishing::remove(db, &scene.links, actor, Subject::Date(from), None).await),
        Refusal::SeatsSold
    );
    scene.finish().await;
}
