//! The links of a performance or a show, and the bookings that each has brought.

use base::{
    Error, Result,
    error::Refusal,
    ids::{ChannelId, PerformanceId},
};
use chrono::{TimeDelta, Utc};
use site::{channels, channels::Owner, publishing};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders,
    orders::{Order, Which},
    programme::{Status, Terms, show},
    scheduling::{NewPerformance, removal::Subject},
};

use crate::{
    hall::{SITE, Scene, invalid_field, refusal},
    scene::all_in,
};

async fn working_links(scene: &Scene) -> usize {
    all_in(&scene.links).await.iter().filter(|link| link.status == links::Status::Active).count()
}

async fn another(scene: &Scene, published: bool) -> Result<PerformanceId> {
    let prices = [("S".to_owned(), 6000), ("B".to_owned(), 3000)].into_iter().collect();
    let new = NewPerformance {
        currency: None,
        show: show::create(&scene.db, scene.operator, &"長".repeat(200), "").await?.id,
        hall: scene.layout.key.hall,
        starts_at: (Utc::now() + TimeDelta::days(40 + scene.count("performance").await)).into(),
        published,
        terms: Terms { prices, ..Terms::default() },
    };
    Ok(publishing::schedule(&scene.db, &scene.links, scene.operator, &new).await?.id)
}

async fn set_status(scene: &Scene, id: PerformanceId, status: Status) -> Result<()> {
    publishing::set_status(&scene.db, &scene.links, scene.operator, id, None, status).await.map(drop)
}

async fn add(scene: &Scene, name: &str, alias: &str) -> Result<()> {
    channels::add(&scene.db, &scene.links, scene.operator, Owner::Date(scene.performance.id), name, alias).await
}

async fn list(scene: &Scene, id: PerformanceId) -> Vec<channels::Channel> {
    channels::list(&scene.db, &scene.links, scene.operator, Owner::Date(id)).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_draft_has_no_link_and_publishing_gives_it_one_for_good(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let id = another(&scene, false).await.unwrap();
    assert!(list(&scene, id).await.is_empty());

    for status in [Status::Published, Status::Paused, Status::Published, Status::Draft] {
        set_status(&scene, id, status).await.unwrap();
        let [poster] = list(&scene, id).await.try_into().unwrap();
        let target = format!("{SITE}/performances/{id}?via={}", poster.id.0);
        assert_eq!((poster.link.target.as_str(), poster.link.owner), (target.as_str(), None));
    }
    assert_eq!(all_in(&scene.links).await.len(), 2);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_link_that_cannot_be_made_at_once_is_made_once_by_the_workers(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    // So the link is made, and the request ends before the channel has its code.
    scene.sql("alter table channel add constraint unlinked check (code = '') not valid").await;
    let id = another(&scene, true).await.unwrap();
    assert!(list(&scene, id).await.is_empty());
    scene.sql("alter table channel drop constraint unlinked").await;

    let work = || channels::make_links(&scene.db, &scene.links);
    tokio::try_join!(work(), work()).unwrap();

    assert_eq!((list(&scene, id).await.len(), all_in(&scene.links).await.len(), work().await.unwrap()), (1, 2, false));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_channel_needs_staff_a_new_name_and_a_free_alias(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    add(&scene, "flyer", "spring").await.unwrap();
    let ([aki], id) = (scene.customers().await, Owner::Date(scene.performance.id));

    assert_eq!(invalid_field(add(&scene, "flyer", "").await), "name");
    assert_eq!(refusal(add(&scene, "radio", "Spring").await), Refusal::AliasTaken);
    let added = channels::add(&scene.db, &scene.links, aki, id, "mine", "").await;
    assert!(matches!(added, Err(Error::Forbidden)));
    assert!(matches!(channels::list(&scene.db, &scene.links, aki, id).await, Err(Error::Forbidden)));
    assert_eq!((scene.count("channel").await, all_in(&scene.links).await.len()), (2, 2));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_channel_is_credited_with_its_live_bookings_and_seats(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    add(&scene, "flyer", "").await.unwrap();
    let [poster, flyer] = list(&scene, scene.performance.id).await.try_into().unwrap();
    let [aki] = scene.customers().await;
    let book = async |seats: &[usize], channel| {
        let order = Order { channel, ..scene.order(seats) };
        orders::book(&scene.db, aki, &order).await.unwrap().booking
    };

    book(&[1, 2], Some(flyer.id)).await;
    book(&[3], Some(flyer.id)).await;
    scene.cancel(aki, &book(&[4], Some(poster.id)).await, Which::All).await.unwrap();
    book(&[5], None).await;
    book(&[6], Some(ChannelId(999))).await;

    let channels = list(&scene, scene.performance.id).await;
    let figures: Vec<_> =
        channels.iter().map(|each| (each.name.as_str(), each.results().bookings, each.results().seats)).collect();
    assert_eq!(figures, [("poster", 0, 0), ("flyer", 2, 3)]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_channel_is_renamed_and_is_removed_unless_it_has_sold(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, actor, id, [aki]) = (&scene.db, scene.operator, scene.performance.id, scene.customers().await);
    add(&scene, "flier", "").await.unwrap();
    add(&scene, "radio", "on-air").await.unwrap();
    let [poster, flyer, radio] =
        <[_; 3]>::try_from(list(&scene, id).await).unwrap().map(|channel| (channel.owner, channel.id));
    orders::book(db, aki, &Order { channel: Some(flyer.1), ..scene.order(&[1]) }).await.unwrap();

    assert!(channels::rename(db, actor, flyer, Some("flier"), "flyer").await.unwrap());
    assert!(!channels::rename(db, actor, flyer, Some("flier"), "flyer").await.unwrap());
    assert!(matches!(channels::rename(db, actor, flyer, Some("flier"), "leaflet").await, Err(Error::Stale(_))));
    assert_eq!(invalid_field(channels::rename(db, actor, flyer, None, "radio").await), "name");
    assert_eq!(invalid_field(channels::remove(db, &scene.links, actor, poster).await), "channel");
    assert_eq!(refusal(channels::remove(db, &scene.links, actor, flyer).await), Refusal::SeatsSold);
    channels::remove(db, &scene.links, actor, radio).await.unwrap();

    assert_eq!(Vec::from_iter(list(&scene, id).await.into_iter().map(|channel| channel.name)), ["poster", "flyer"]);
    assert_eq!((working_links(&scene).await, scene.count("job where key like 'disable-links.%'").await), (2, 1));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_shows_channel_leads_to_its_page_and_is_disabled_with_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, actor, show) = (&scene.db, scene.operator, scene.performance.show_id);
    let add = |name| channels::add(db, &scene.links, actor, Owner::Show(show), name, "");
    add("poster").await.unwrap();
    add("flyer").await.unwrap();
    assert_eq!(invalid_field(add("flyer").await), "name");
    let [poster, flyer] = channels::list(db, &scene.links, actor, Owner::Show(show)).await.unwrap().try_into().unwrap();
    assert_eq!(flyer.link.target.as_str(), format!("{SITE}/shows/{show}?via={}", flyer.id));

    assert_eq!(invalid_field(channels::rename(db, actor, (poster.owner, poster.id), None, "flyer").await), "name");
    let as_the_dates = channels::remove(db, &scene.links, actor, (Owner::Date(scene.performance.id), flyer.id)).await;
    assert!(matches!(as_the_dates, Err(Error::NotFound(_))));

    publishing::remove(db, &scene.links, actor, Subject::Date(scene.performance.id), None).await.unwrap();
    assert_eq!(working_links(&scene).await, 2);
    publishing::remove(db, &scene.links, actor, Subject::Show(show), None).await.unwrap();
    assert_eq!((working_links(&scene).await, scene.count("channel").await), (0, 0));
    scene.finish().await;
}
