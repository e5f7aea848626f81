//! What is told of links, and what happens when nobody listens.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use base::flags::{self, Flag};
use links::events::Events;
use serde_json::json;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::scene::{E, Scene};

#[sqlx::test(migrations = "../../migrations")]
async fn what_finds_no_room_is_dropped_and_counted_and_the_link_is_made(_: PgPoolOptions, options: PgConnectOptions) {
    let (mut scene, dropped) = (Scene::new(options).await, Arc::new(AtomicU64::new(0)));
    let (events, mut outlet) = Events::new(2, metrics::Counter::from_arc(dropped.clone()));
    scene.links.events = Some(events);

    for alias in ["first", "second", "third"] {
        scene.shorten(alias, E).await.unwrap();
    }
    scene.shorten("first", E).await.unwrap_err();
    flags::set(&scene.db, scene.admin, &[(Flag::Events, 0)]).await.unwrap();
    scene.links.flags.refresh(&scene.db).await.unwrap();
    scene.shorten("fourth", E).await.unwrap();

    assert_eq!((scene.all_links().await.len(), outlet.len(), dropped.load(Ordering::Relaxed)), (4, 2, 1));
    let event = json!(outlet.recv().await.unwrap());
    let expected = json!({
        "version": 1, "id": event["id"], "at": event["at"],
        "kind": "created", "code": "first", "host": "example.com", "maker": scene.owner.id,
    });
    assert_eq!(event, expected);
}
