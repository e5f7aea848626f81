//! A link's partition, and how the edits of regions that could not hear each other are merged.
//!
//! One row holds the link as it was made, and never changes. Each region has a row for its own edits, which no other
//! region writes, so Cassandra's clocks never choose between two of them. With each field that it has set, a region
//! keeps how many of every region's edits it had seen by then. A setting gives way to any that had seen it. Between
//! two that had not seen each other, the stricter status wins, and otherwise the one that had seen more.

use std::collections::BTreeMap;

use base::{Error, Result, ids::AccountId};
use chrono::{
    DateTime, Utc,
    serde::{ts_microseconds, ts_microseconds_option},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Code, Link, Status, Target, store::includes};

pub const AS_MADE: i8 = -1;
/// How many of a region's last edits can be told from others that lost to them.
const RECENT: usize = 16;

type Fields = Map<String, Value>;

/// As it is stored, without the fields that are blank. So a new field needs a blank default.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Details {
    /// Unless it is the key.
    spelling: Option<String>,
    has_twins: bool,
    target: String,
    site_query: Option<String>,
    /// None while it is active.
    state: Option<LinkState>,
    permanent: bool,
    forward_query: bool,
    #[serde(with = "ts_microseconds_option")]
    expires_at: Option<DateTime<Utc>>,
    password_hash: Option<String>,
    max_visits: Option<i64>,
    /// Those that it had used when it came here.
    visits_before: i64,
    visits_round: i64,
    /// Those that it had had when it came here.
    edits_before: i64,
    owner: Option<AccountId>,
    title: String,
    tags: Vec<String>,
    imported_clicks: i64,
    #[serde(with = "ts_microseconds")]
    created_at: DateTime<Utc>,
}

/// One field, so that a merge cannot take its parts from different edits.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct LinkState {
    status: Status,
    by_staff: bool,
    before_denial: Option<Status>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Edits {
    count: i64,
    /// A random number for each of the last edits.
    recent: Vec<u64>,
    fields: BTreeMap<String, Setting>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Setting {
    seen: Vec<i64>,
    value: Value,
}

/// Names one attempt at an edit.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Mark {
    pub region: usize,
    count: i64,
    number: u64,
}

pub struct Edit {
    pub mark: Mark,
    /// Every region's count, with this edit.
    pub seen: Vec<i64>,
    pub body: String,
}

pub struct Record {
    key: String,
    /// By region, with the bodies that they were read from.
    edits: BTreeMap<usize, (Edits, String)>,
    details: Details,
}

impl Record {
    /// The body of a new link's row.
    pub fn body_of(link: &Link) -> String {
        Value::Object(Details::of(link).fields()).to_string()
    }

    /// None if the link itself has not reached the replicas that were asked.
    pub fn from_rows(key: &str, rows: Vec<(i8, String)>) -> Result<Option<Self>> {
        let mut rows = rows.into_iter();
        let Some((AS_MADE, made)) = rows.next() else { return Ok(None) };
        let edits = rows.map(|(region, body)| Edits::read(&body).map(|edits| (region as usize, (edits, body))));
        let edits: BTreeMap<_, _> = edits.collect::<Result<_>>()?;
        let details = if edits.is_empty() { serde_json::from_str(&made) } else { merge(&made, &edits) };
        Ok(Some(Self { key: key.to_owned(), details: details.map_err(Error::internal)?, edits }))
    }

    pub fn body_in(&self, region: usize) -> Option<&str> {
        self.edits.get(&region).map(|(_, body)| body.as_str())
    }

    /// Each edit raises it, whichever region made it.
    pub fn version(&self) -> i64 {
        1 + self.details.edits_before + self.seen().iter().sum::<i64>()
    }

    /// The round, and how many visits it allows. None without a cap.
    pub fn cap(&self) -> Option<(i64, i64)> {
        Some((self.details.visits_round, self.details.max_visits? - self.details.visits_before))
    }

    pub fn outcome_of(&self, mark: Mark) -> Option<bool> {
        self.edits.get(&mark.region)?.0.outcome_of(mark)
    }

    /// Its visits leave out those of the round.
    pub fn into_link(self) -> Result<Link> {
        let (version, edits, details) = (self.version(), self.seen(), self.details);
        Ok(Link {
            code: Code::stored(self.key.clone(), details.spelling.unwrap_or(self.key)),
            has_twins: details.has_twins,
            target: Target::stored(&details.target)?,
            site_query: details.site_query,
            status: details.state.map_or(Status::Active, |state| state.status),
            disabled_by_staff: details.state.is_some_and(|state| state.by_staff),
            status_before_denial: details.state.and_then(|state| state.before_denial),
            permanent: details.permanent,
            forward_query: details.forward_query,
            expires_at: details.expires_at,
            password_hash: details.password_hash,
            max_visits: details.max_visits,
            visits_used: details.visits_before,
            version,
            edits,
            owner: details.owner,
            title: details.title,
            tags: details.tags,
            imported_clicks: details.imported_clicks,
            clicks: 0,
            created_at: details.created_at,
        })
    }

    /// What `region`'s row must hold for the link to be `new`.
    pub fn edit(&self, region: usize, new: &Link) -> Edit {
        let Details { visits_before, visits_round, edits_before, max_visits, .. } = self.details;
        let loses_its_cap = max_visits.is_some() && new.max_visits.is_none();
        let (visits_before, visits_round) =
            if loses_its_cap { (0, new.version) } else { (visits_before, visits_round) };
        let (old, new) =
            (self.details.fields(), Details { visits_before, visits_round, edits_before, ..Details::of(new) }.fields());

        let mut edits = self.edits.get(&region).map(|(edits, _)| edits.clone()).unwrap_or_default();
        let (mark, mut seen) = (Mark { region, count: edits.count + 1, number: rand::random() }, self.seen());
        seen.resize(seen.len().max(region + 1), 0);
        (seen[region], edits.count) = (mark.count, mark.count);
        edits.recent.insert(0, mark.number);
        edits.recent.truncate(RECENT);
        for name in old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name)) {
            let value = new.get(name).cloned().unwrap_or_default();
            edits.fields.insert(name.clone(), Setting { seen: seen.clone(), value });
        }
        Edit { mark, seen, body: json!(edits).to_string() }
    }

    fn seen(&self) -> Vec<i64> {
        let regions = self.edits.last_key_value().map_or(0, |(last, _)| last + 1);
        (0..regions).map(|region| self.edits.get(&region).map_or(0, |(edits, _)| edits.count)).collect()
    }
}

fn merge(made: &str, edits: &BTreeMap<usize, (Edits, String)>) -> serde_json::Result<Details> {
    let mut rivals = BTreeMap::<_, Vec<_>>::new();
    for (name, setting) in edits.values().flat_map(|(edits, _)| &edits.fields) {
        rivals.entry(name).or_default().push(setting);
    }
    let (mut fields, mut states): (Fields, _) = (serde_json::from_str(made)?, Vec::new());
    for (name, settings) in rivals {
        let is_outdated =
            |one: &Setting| settings.iter().any(|other| other.seen != one.seen && includes(&other.seen, &one.seen));
        let strictness = |setting: &Setting| {
            let state = LinkState::deserialize(&setting.value).ok()?;
            Some((state.status, state.before_denial.is_none(), state.by_staff))
        };
        let latest = Vec::from_iter(settings.iter().filter(|setting| !is_outdated(setting)));
        states.extend(latest.iter().filter_map(|setting| LinkState::deserialize(&setting.value).ok()));
        match latest.into_iter().max_by_key(|setting| (strictness(setting), setting.seen.iter().sum::<i64>())) {
            Some(winner) if !winner.value.is_null() => fields.insert(name.clone(), winner.value.clone()),
            _ => fields.remove(name),
        };
    }
    let mut details: Details = serde_json::from_value(Value::Object(fields))?;
    // A denied host hides what another region did to the link meanwhile, which holds once the host is allowed again.
    if let Some(LinkState { before_denial: Some(before), by_staff, .. }) = &mut details.state {
        for rival in states {
            (*before, *by_staff) =
                (rival.before_denial.unwrap_or(rival.status).max(*before), *by_staff || rival.by_staff);
        }
    }
    Ok(details)
}

impl Edits {
    pub fn read(body: &str) -> Result<Self> {
        serde_json::from_str(body).map_err(Error::internal)
    }

    /// Whether that attempt became the edit that it meant to be. None if no edit has yet. One that is too old to tell
    /// is taken to have.
    pub fn outcome_of(&self, mark: Mark) -> Option<bool> {
        let edits_since = usize::try_from(self.count - mark.count).ok()?;
        Some(self.recent.get(edits_since).is_none_or(|number| *number == mark.number))
    }
}

impl Details {
    fn of(link: &Link) -> Self {
        let state = LinkState {
            status: link.status,
            by_staff: link.disabled_by_staff,
            before_denial: link.status_before_denial,
        };
        Self {
            spelling: Some(link.code.to_string()).filter(|spelling| spelling != link.code.key()),
            has_twins: link.has_twins,
            target: link.target.as_str().to_owned(),
            site_query: link.site_query.clone(),
            state: (link.status != Status::Active).then_some(state),
            permanent: link.permanent,
            forward_query: link.forward_query,
            expires_at: link.expires_at,
            password_hash: link.password_hash.clone(),
            max_visits: link.max_visits,
            visits_before: link.visits_used,
            visits_round: 0,
            edits_before: link.version - 1,
            owner: link.owner,
            title: link.title.clone(),
            tags: link.tags.clone(),
            imported_clicks: link.imported_clicks,
            created_at: link.created_at,
        }
    }

    fn fields(&self) -> Fields {
        let (Value::Object(mut fields), blanks) = (json!(self), json!(Self::default())) else { return Fields::new() };
        fields.retain(|name, value| blanks[name] != *value);
        fields
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EAST: usize = 0;
    const WEST: usize = 1;

    /// The rows that one region's replicas have.
    #[derive(Clone)]
    struct Replica(BTreeMap<i8, String>);

    impl Replica {
        fn pair() -> (Self, Self) {
            let link = Link::new("tour".parse().unwrap(), Target::stored("https://example.com/").unwrap(), None);
            let made = Self([(AS_MADE, Record::body_of(&link))].into());
            (made.clone(), made)
        }

        fn record(&self) -> Record {
            Record::from_rows("tour", self.0.clone().into_iter().collect()).unwrap().unwrap()
        }

        fn link(&self) -> Link {
            self.record().into_link().unwrap()
        }

        fn edit(&mut self, region: usize, change: impl FnOnce(&mut Link)) -> Mark {
            let mut link = self.link();
            change(&mut link);
            let edit = self.record().edit(region, &link);
            self.0.insert(region as i8, edit.body);
            edit.mark
        }
    }

    fn heal(east: &mut Replica, west: &mut Replica) -> Link {
        west.0.extend(east.0.get(&0).map(|body| (0, body.clone())));
        east.0.extend(west.0.get(&1).map(|body| (1, body.clone())));
        assert_eq!(east.link(), west.link());
        east.link()
    }

    #[test]
    fn edits_of_different_fields_in_two_regions_are_both_kept() {
        let (mut east, mut west) = Replica::pair();
        east.edit(EAST, |link| link.title = "Spring".into());
        west.edit(WEST, |link| link.permanent = true);

        let link = heal(&mut east, &mut west);

        assert_eq!((link.title.as_str(), link.permanent, link.version), ("Spring", true, 3));
        west.edit(WEST, |link| link.title.clear());
        assert_eq!(heal(&mut east, &mut west).title, "");
    }

    #[test]
    fn malicious_beats_any_number_of_edits_that_had_not_seen_it_and_gives_way_to_one_that_had() {
        for (marker, editor) in [(EAST, WEST), (WEST, EAST)] {
            let mut regions: [Replica; 2] = Replica::pair().into();
            regions[marker].edit(marker, |link| link.status = Status::Malicious);
            for status in [Status::Disabled, Status::Active, Status::Disabled, Status::Active] {
                regions[editor].edit(editor, |link| link.status = status);
            }
            let [east, west] = &mut regions;
            assert_eq!(heal(east, west).status, Status::Malicious);

            regions[editor].edit(editor, |link| link.status = Status::Active);
            let [east, west] = &mut regions;
            assert_eq!(heal(east, west).status, Status::Active);
        }
    }

    #[test]
    fn a_link_that_is_disabled_while_its_host_is_denied_elsewhere_comes_back_disabled() {
        let (mut east, mut west) = Replica::pair();
        east.edit(EAST, |link| (link.status, link.status_before_denial) = (Status::Malicious, Some(Status::Active)));
        west.edit(WEST, |link| (link.status, link.disabled_by_staff) = (Status::Disabled, true));
        assert_eq!(heal(&mut east, &mut west).status, Status::Malicious);

        east.edit(EAST, |link| link.status = link.status_before_denial.take().unwrap());

        let link = heal(&mut east, &mut west);
        assert_eq!((link.status, link.disabled_by_staff), (Status::Disabled, true));
    }

    #[test]
    fn an_attempt_can_tell_whether_it_became_an_edit() {
        let (mut winner, mut loser) = Replica::pair();
        let untouched = winner.record();
        let (won, lost) =
            (winner.edit(EAST, |link| link.permanent = true), loser.edit(EAST, |link| link.permanent = true));
        winner.edit(EAST, |link| link.permanent = false);

        assert_eq!(untouched.outcome_of(won), None);
        assert_eq!([won, lost].map(|mark| winner.record().outcome_of(mark)), [Some(true), Some(false)]);
    }
}
