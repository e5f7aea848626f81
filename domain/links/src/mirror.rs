//! What an app without PostgreSQL must know of the site. The other apps keep a copy of it in Cassandra.

use std::{
    collections::BTreeMap,
    sync::{Arc, PoisonError, RwLock},
};

use base::{
    Error, Result,
    actor::{Actor, Role},
    flags::{self, Flag},
    hall_time::TimeZone,
    ids::AccountId,
    messages::Language,
    secret,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Links, policy::Makers, store::cassandra::Cassandra};

/// The terms as this app last saw them. It has none while the links are in PostgreSQL.
#[derive(Default)]
pub struct Mirror(RwLock<Option<Arc<Terms>>>);

/// Apps of two releases read these, so a new field needs a default.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub site: Uuid,
    language: String,
    clock: String,
    pub(super) makers: Makers,
    pub(super) has_allow_list: bool,
    flags: BTreeMap<String, u8>,
    /// By the hash of each API token that works.
    tokens: BTreeMap<String, Holder>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Holder {
    id: AccountId,
    role: String,
    shows: Option<Vec<Uuid>>,
    language: Option<String>,
    is_confirmed: bool,
}

impl Mirror {
    pub fn terms(&self) -> Option<Arc<Terms>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn keep(&self, terms: Terms) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(terms));
    }
}

impl Terms {
    pub fn language(&self) -> Language {
        Language::find(&self.language).unwrap_or_else(Language::english)
    }

    pub fn clock(&self) -> TimeZone {
        TimeZone::parse(&self.clock).unwrap_or(TimeZone::UTC)
    }

    /// With their account's language, if it has one.
    pub fn holder_of(&self, token: &str) -> Option<(Actor, Option<Language>)> {
        let holder = self.tokens.get(&BASE64_STANDARD.encode(secret::hash(token)))?;
        let actor = Actor { id: holder.id, role: Role::parse(&holder.role).ok()?, shows: holder.shows.clone().into() };
        Some((actor, holder.language.as_deref().and_then(Language::find)))
    }

    pub(super) fn is_confirmed(&self, account: AccountId) -> bool {
        self.tokens.values().any(|holder| holder.id == account && holder.is_confirmed)
    }
}

impl Links {
    pub fn has_database(&self) -> bool {
        !self.db.is_closed()
    }

    /// None in an app that can ask the database.
    pub fn terms_in_place_of_database(&self) -> Option<Arc<Terms>> {
        if self.has_database() { None } else { self.mirror.terms() }
    }

    /// Every app that has the database does this each second, so a revoked token needs no worker to end it.
    pub async fn publish_terms(&self, clock: TimeZone) -> Result<()> {
        let Some(cassandra) = self.stores.cassandra().await? else { return Ok(()) };
        let site = sqlx::query!(
            r#"select site.id, language, makers, now() as "read_at!",
                      exists (select from host_rule where list = 'allow') as "has_allow_list!"
               from site, link_policy"#
        );
        let site = site.fetch_one(&self.db).await?;
        let tokens = sqlx::query!(
            r#"select hash as "hash!", account.id, account.role, shows, language, confirmed_at is not null as "confirmed!"
               from working_token join account on account.id = account_id"#
        );
        let tokens = tokens.map(|row| {
            let shows = base::actor::Shows::from(row.shows).only().map(<[_]>::to_vec);
            let (role, language) =
                (row.role.name().to_owned(), row.language.map(|language| language.code().to_owned()));
            (
                BASE64_STANDARD.encode(row.hash),
                Holder { id: row.id, role, shows, language, is_confirmed: row.confirmed },
            )
        });
        let terms = Terms {
            site: site.id,
            language: site.language.code().to_owned(),
            clock: clock.name().to_owned(),
            makers: site.makers,
            has_allow_list: site.has_allow_list,
            flags: flags::load(&self.db).await?.into_iter().map(|(flag, share)| (flag.name().into(), share)).collect(),
            tokens: BTreeMap::from_iter(tokens.fetch_all(&self.db).await?),
        };
        // By the database's clock, so that a slow app does not undo what a quicker one has written.
        cassandra.set_terms(&terms, site.read_at).await?;
        self.mirror.keep(terms);
        Ok(())
    }

    /// An app without the database does this instead.
    pub async fn read_terms(&self) -> Result<Arc<Terms>> {
        let none_yet = || Error::Unavailable("the links have not been moved, or no full app has run since".into());
        let cassandra: &Cassandra = self.stores.moved_to().ok_or_else(none_yet)?;
        let terms: Terms = cassandra.terms().await?.ok_or_else(none_yet)?;
        self.flags.adopt(Flag::ALL.iter().filter_map(|&flag| Some((flag, *terms.flags.get(flag.name())?))));
        self.mirror.keep(terms);
        self.mirror.terms().ok_or_else(none_yet)
    }
}
