//! What this app last read of each performance, so that any number of viewers cost one read.
//! It is for showing: the locked rows decide every booking.

use std::{
    hash::Hash,
    sync::{Arc, PoisonError, RwLock},
    time::{Duration, Instant},
};

use base::{
    Error, Result,
    actor::{Actor, Role, is_operator_for},
    boxed,
    ids::{AccountId, PerformanceId, SeatId, ShowId},
    messages::Language,
    picture::Size,
    secret, site_settings,
    site_settings::Site,
};
use moka::future::Cache;
use sqlx::PgPool;
use ticketing::{
    halls::{Layout, Mark},
    presales,
    programme::{Performance, Sale, listing, listing::Listing, performance, show, show::Show},
    stock::{Availability, SeatStatus},
};

use crate::pictures::{self, File};

const PICTURE_BYTES: u64 = 32 << 20;

/// With the time to read it and to send it, a change is on screen within a second.
const LIFETIME: Duration = Duration::from_millis(800);

#[derive(Clone)]
pub struct Snapshot {
    pub performance: Performance,
    pub layout: Arc<Layout>,
    pub availability: Availability,
    /// When the reading began. It shows everything that was committed before.
    pub read_at: Instant,
    /// It may differ from what others were shown for the same `read_at`.
    pub is_personal: bool,
    /// A code would let someone in early, or open a block.
    pub has_presale: bool,
}

impl Snapshot {
    /// The edition, marked once the last ordinary seat is booked or blocked. A held seat still counts as left, or
    /// the mark would come and go with every hold at the end of a sale.
    pub fn stage(&self) -> String {
        let is_left = |id| matches!(self.availability.status(id), SeatStatus::Free | SeatStatus::Held { .. });
        let is_full = self.performance.sale() == Sale::Open && !self.ordinary_seats().any(is_left);
        format!("{}{}", if is_full { "full:" } else { "" }, self.edition())
    }

    /// Changes when a map can no longer be brought up to date seat by seat. Every open map then reloads, so this
    /// leaves out what no map shows, such as the size of the waiting room.
    pub fn edition(&self) -> String {
        let Self { performance, layout, .. } = self;
        let (state, opening) = match performance.sale() {
            Sale::Open => ("open", None),
            Sale::OpensAt(time) => ("shut", Some(time.rfc3339())),
            _ => ("shut", None),
        };
        let (terms, categories) = (&performance.terms, layout.plan.categories().iter());
        let shown = (
            (performance.status, opening, performance.starts_at.rfc3339(), performance.cancel_deadline().rfc3339()),
            Vec::from_iter(categories.map(|category| Some(performance.price(&category.name)?.minor))),
            (terms.max_seats_per_customer, terms.needs_confirmed_email, terms.no_single_gaps),
            (terms.tariff.ticket_fee, terms.tariff.order_fee),
        );
        format!("{}.{}.{}-{state}", layout.key.revision, layout.key.paint, secret::digest(&format!("{shown:?}")))
    }

    /// Wheelchair places may be left.
    pub fn is_sold_out_for(&self, customer: Option<AccountId>) -> bool {
        !self.has_seats_for(customer, 1)
    }

    /// Anywhere in the hall, and not counting wheelchair places.
    pub fn has_seats_for(&self, customer: Option<AccountId>, party: usize) -> bool {
        let open = self.ordinary_seats().filter(|&id| self.availability.status(id).is_open_to(customer));
        open.take(party).count() == party
    }

    fn ordinary_seats(&self) -> impl Iterator<Item = SeatId> {
        self.layout.seats().filter(|(_, seat)| seat.mark != Some(Mark::Wheelchair)).map(|(id, _)| id)
    }

    pub fn is_held_by(&self, customer: AccountId) -> bool {
        self.layout.ids().iter().any(|&id| self.availability.status(id) == SeatStatus::Held { by: customer })
    }
}

pub struct SnapshotCache {
    db: PgPool,
    site: Cache<(), Site>,
    site_language: RwLock<Language>,
    performances: Cache<PerformanceId, (Arc<Performance>, Instant)>,
    snapshots: Cache<PerformanceId, Snapshot>,
    whats_on: Cache<(), Arc<[Listing]>>,
    listings: Cache<ShowId, Listing>,
    shows: Cache<ShowId, Arc<Show>>,
    pictures: Cache<(String, Size), File>,
}

impl SnapshotCache {
    pub(super) fn new(db: PgPool) -> Self {
        Self {
            db,
            site_language: Language::english().into(),
            site: Cache::builder().time_to_live(LIFETIME).build(),
            performances: Cache::builder().time_to_live(LIFETIME).build(),
            snapshots: Cache::builder().time_to_live(LIFETIME).build(),
            whats_on: Cache::builder().time_to_live(LIFETIME).build(),
            listings: Cache::builder().time_to_live(LIFETIME).build(),
            shows: Cache::builder().time_to_live(LIFETIME).build(),
            // A picture never changes. This is how long one that was removed may linger while kv is down.
            pictures: Cache::builder()
                .weigher(|_, file: &File| file.content.len() as u32)
                .max_capacity(PICTURE_BYTES)
                .time_to_live(Duration::from_secs(60))
                .build(),
        }
    }

    pub async fn site(&self) -> Result<Site> {
        let read = async || {
            let site = site_settings::load(&self.db).await?;
            *self.site_language.write().unwrap_or_else(PoisonError::into_inner) = site.language;
            Ok(site)
        };
        shared(&self.site, (), read).await
    }

    /// However long ago it was read.
    pub fn site_language(&self) -> Language {
        *self.site_language.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn whats_on(&self) -> Result<Arc<[Listing]>> {
        shared(&self.whats_on, (), async || Ok(listing::whats_on(&self.db).await?.into())).await
    }

    /// An operator's is read afresh, since it may be of a show that is still secret.
    pub async fn listing(&self, viewer: Option<Actor>, id: ShowId) -> Result<Listing> {
        if is_operator_for(viewer, id) {
            return Box::pin(listing::listing(&self.db, viewer, id)).await;
        }
        shared(&self.listings, id, || listing::listing(&self.db, None, id)).await
    }

    /// Whoever may see a performance may see its show.
    pub async fn show_of(&self, performance: &Performance) -> Result<Arc<Show>> {
        let id = performance.show_id;
        shared(&self.shows, id, async || Ok(show::load(&self.db, id).await?.into())).await
    }

    pub async fn picture(&self, digest: &str, size: Size) -> Result<File> {
        shared(&self.pictures, (digest.to_owned(), size), || pictures::file(&self.db, digest, size)).await
    }

    /// Drafts too. Its clock has gone on since it was read, so a sale opens on time.
    #[boxed]
    pub async fn performance(&self, id: PerformanceId) -> Result<Performance> {
        let read = async || Ok((Arc::new(performance::load(&self.db, id).await?), Instant::now()));
        let (performance, at) = shared(&self.performances, id, read).await?;
        Ok(Performance::clone(&performance).later_by(at.elapsed()))
    }

    /// As `viewer` may see it. A customer's own seats are read afresh, and so are those that they
    /// `ask_about`. For staff who sell, everything is.
    #[boxed]
    pub async fn view(&self, viewer: Option<Actor>, id: PerformanceId, ask_about: &[SeatId]) -> Result<Snapshot> {
        if viewer.is_some_and(|viewer| viewer.role >= Role::Seller) {
            let snapshot = Box::pin(self.read(id)).await?;
            snapshot.performance.require_visible_to(viewer)?;
            return Ok(Snapshot { is_personal: true, ..snapshot });
        }
        let mut snapshot = self.latest(id).await?;
        snapshot.performance = snapshot.performance.later_by(snapshot.read_at.elapsed());
        snapshot.performance.require_visible_to(viewer)?;
        if let Some(customer) = viewer {
            snapshot.is_personal =
                snapshot.availability.refresh_for(&self.db, &snapshot.performance, customer.id, ask_about).await?;
        }
        Ok(snapshot)
    }

    /// Waits, if it must, for a reading that began after `instant`.
    pub async fn since(&self, id: PerformanceId, instant: Instant) -> Result<Snapshot> {
        loop {
            let snapshot = self.latest(id).await?;
            if snapshot.read_at >= instant {
                return Ok(snapshot);
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    /// Staff have changed something, and should see it at once.
    pub fn wipe(&self) {
        self.site.invalidate_all();
        self.performances.invalidate_all();
        self.snapshots.invalidate_all();
        self.whats_on.invalidate_all();
        self.listings.invalidate_all();
        self.shows.invalidate_all();
        self.pictures.invalidate_all();
    }

    async fn latest(&self, id: PerformanceId) -> Result<Snapshot> {
        shared(&self.snapshots, id, || self.read(id)).await
    }

    async fn read(&self, id: PerformanceId) -> Result<Snapshot> {
        let read_at = Instant::now();
        let performance = performance::load(&self.db, id).await?;
        let layout = performance.layout(&self.db).await?;
        let availability = Availability::of(&self.db, &performance).await?;
        let has_presale = presales::is_offered(&self.db, &performance).await?;
        Ok(Snapshot { performance, layout, availability, read_at, is_personal: false, has_presale })
    }
}

/// Those who miss at the same time wait for one read. Its future is large, so a hit never makes one.
async fn shared<Key, Value, Read>(cache: &Cache<Key, Value>, key: Key, read: impl FnOnce() -> Read) -> Result<Value>
where
    Key: Hash + Eq + Send + Sync + 'static,
    Value: Clone + Send + Sync + 'static,
    Read: Future<Output = Result<Value>>,
{
    match cache.get(&key).await {
        Some(value) => Ok(value),
        None => Box::pin(cache.try_get_with(key, Box::pin(read()))).await.map_err(Error::shared),
    }
}
