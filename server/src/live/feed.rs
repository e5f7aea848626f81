//! One task for each performance that is being watched, and one more for each of its presales. It reads when there is
//! reason to, and every viewer shares what it read.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use base::ids::PerformanceId;
use site::{
    change_bus::{Change, ChangeBus},
    storefront::{Opening, Snapshot, Storefront},
};
use ticketing::programme::Sale;
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

use super::places::{Place, Places};

/// For a change whose app died before it could tell the others.
const READ_ANYWAY_AFTER: Duration = Duration::from_secs(5);

/// A performance, as the public sees it or as a presale's code opens it.
type Map = (PerformanceId, Option<Opening>);

pub struct Frame {
    /// Rises only when something has changed.
    pub number: u64,
    pub read_at: Instant,
    pub stage: String,
    pub letters: String,
    /// From the frame before. None if the stage has changed too.
    pub change: Option<String>,
}

struct Feed {
    frames: watch::Sender<Option<Arc<Frame>>>,
    is_stale: Notify,
}

pub struct Feeds {
    storefront: Arc<Storefront>,
    stop: CancellationToken,
    places: Arc<Places>,
    feeds: Mutex<HashMap<Map, Arc<Feed>>>,
    last_heard: Mutex<Instant>,
}

pub struct Subscription {
    frames: watch::Receiver<Option<Arc<Frame>>>,
    _place: Place,
}

impl Subscription {
    /// None when the app is stopping.
    pub async fn next(&mut self) -> Option<Arc<Frame>> {
        self.frames.changed().await.ok()?;
        self.frames.borrow_and_update().clone()
    }
}

impl Feeds {
    pub fn new(storefront: Arc<Storefront>, rate_scale: f64, stop: CancellationToken) -> Arc<Self> {
        let places = Places::new(rate_scale);
        Arc::new(Self { storefront, stop, places, feeds: Mutex::default(), last_heard: Mutex::new(Instant::now()) })
    }

    pub fn subscribe(self: &Arc<Self>, map: Map, address: IpAddr) -> base::Result<Subscription> {
        let place = self.places.take(address)?;
        let mut feeds = lock(&self.feeds);
        let feed = feeds.entry(map).or_insert_with_key(|map| {
            let feed = Arc::new(Feed { frames: watch::Sender::new(None), is_stale: Notify::new() });
            tokio::spawn(self.clone().run(map.clone(), feed.clone()));
            feed
        });
        let frames = feed.frames.subscribe();
        feed.is_stale.notify_one();
        Ok(Subscription { frames, _place: place })
    }

    pub fn viewers(&self) -> usize {
        self.places.taken()
    }

    pub fn hear(&self, message: &str) {
        let was_deaf = self.is_deaf();
        *lock(&self.last_heard) = Instant::now();
        for change in ChangeBus::read(message).chain(was_deaf.then_some(Change::Anything)) {
            match change {
                Change::Seats(id) => {
                    let feeds = lock(&self.feeds);
                    feeds.iter().filter(|(map, _)| map.0 == id).for_each(|(_, feed)| feed.is_stale.notify_one());
                }
                Change::Anything => {
                    self.storefront.snapshots.wipe();
                    lock(&self.feeds).values().for_each(|feed| feed.is_stale.notify_one());
                }
            }
        }
    }

    fn is_deaf(&self) -> bool {
        lock(&self.last_heard).elapsed() > ChangeBus::HEARTBEAT * 3 / 2
    }

    async fn run(self: Arc<Self>, map: Map, feed: Arc<Feed>) {
        self.stop
            .run_until_cancelled(async {
                while self.is_watched(&map, &feed) {
                    let Ok(snapshot) = self.read(&map).await else {
                        tokio::time::sleep(Duration::from_secs(1)).await;
                        continue;
                    };
                    feed.frames.send_modify(|frame| *frame = Some(Arc::new(Frame::after(frame.as_deref(), &snapshot))));
                    let due = snapshot.read_at + quiet_for(&snapshot);
                    let _ = tokio::time::timeout_at(due.into(), self.until_stale(&feed)).await;
                }
            })
            .await;
        if self.stop.is_cancelled() {
            lock(&self.feeds).remove(&map);
        }
    }

    async fn read(&self, (id, opening): &Map) -> base::Result<Snapshot> {
        let public = self.storefront.snapshots.since(*id, Instant::now()).await?;
        self.storefront.opened(public, opening.as_ref()).await
    }

    /// While no change can be heard, the feed reads as often as it may.
    async fn until_stale(&self, feed: &Feed) {
        let glance = Duration::from_millis(100);
        while tokio::time::timeout(glance, feed.is_stale.notified()).await.is_err() && !self.is_deaf() {}
    }

    /// Forgets a feed that nobody watches, under the lock that `subscribe` takes.
    fn is_watched(&self, map: &Map, feed: &Feed) -> bool {
        let mut feeds = lock(&self.feeds);
        let is_watched = feed.frames.receiver_count() > 0;
        if !is_watched {
            feeds.remove(map);
        }
        is_watched
    }
}

/// Until time alone changes the map: a hold runs out, or the sale opens.
fn quiet_for(snapshot: &Snapshot) -> Duration {
    let opening = match snapshot.performance.sale() {
        Sale::OpensAt(time) => Some(time.utc()),
        _ => None,
    };
    let next = [snapshot.availability.next_lapse, opening].into_iter().flatten();
    let waits = next.map(|time| (time - snapshot.performance.as_of).to_std().unwrap_or_default());
    waits.fold(READ_ANYWAY_AFTER, Duration::min)
}

impl Frame {
    fn after(before: Option<&Self>, snapshot: &Snapshot) -> Self {
        let letters: String =
            snapshot.layout.ids().iter().map(|&id| snapshot.availability.status(id).letter()).collect();
        let mut frame = Self { number: 0, read_at: snapshot.read_at, stage: snapshot.stage(), letters, change: None };
        let Some(before) = before else { return frame };

        frame.number = before.number + 1;
        if frame.stage == before.stage && frame.letters == before.letters {
            (frame.number, frame.change) = (before.number, before.change.clone());
        } else if frame.stage == before.stage {
            let seats = frame.letters.chars().zip(before.letters.chars()).enumerate();
            let changed =
                seats.filter(|(_, (now, was))| now != was).map(|(position, (now, _))| format!("{now}{position}"));
            frame.change = Some(changed.collect::<Vec<_>>().join(" "));
        }
        frame
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
