//! Reading a person's records as one.

use std::collections::HashSet;

use accounts::Email;
use base::{
    Result,
    actor::{Actor, Role},
    ids::{CustomerId, PerformanceId},
    messages::{ToValue, Value},
    msg,
};
use sqlx::PgExecutor;

/// Each detail is that of the first of their records to have it.
#[derive(Clone, Debug)]
pub struct Customer {
    pub id: CustomerId,
    pub name: String,
    pub reading: Option<String>,
    pub email: Option<Email>,
    pub phone: Option<String>,
    pub notes: String,
    pub tags: Vec<String>,
    /// If any of their records has one, the first does.
    pub has_account: bool,
    /// Not counting those that were cancelled or have expired.
    pub bookings: i64,
    /// The dates of those bookings that have been played.
    pub visits: usize,
    /// The one with this id, and then those that were merged into it.
    pub records: Vec<Record>,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub id: CustomerId,
    person_id: CustomerId,
    /// Then its name, reading, address and phone are the account's.
    pub has_account: bool,
    /// Its account has not confirmed the address, so it may be a stranger's.
    pub is_unconfirmed: bool,
    /// Empty if they gave only some other detail.
    pub name: String,
    pub reading: Option<String>,
    pub email: Option<Email>,
    pub phone: Option<String>,
    pub notes: String,
    pub tags: Vec<String>,
    pub version: i32,
    bookings: i64,
    visits: Vec<PerformanceId>,
}

impl Customer {
    pub fn shown_name(&self) -> Value {
        shown(&self.name)
    }

    pub fn record(&self, id: CustomerId) -> Result<&Record> {
        self.records.iter().find(|record| record.id == id).ok_or_else(CustomerId::not_found)
    }

    pub fn has_unconfirmed_account(&self) -> bool {
        self.records.iter().any(|record| record.is_unconfirmed)
    }

    pub fn record_ids(&self) -> Vec<CustomerId> {
        self.records.iter().map(|record| record.id).collect()
    }

    fn of(id: CustomerId, records: Vec<Record>) -> Self {
        let mut tags: Vec<_> = records.iter().flat_map(|record| record.tags.clone()).collect();
        tags.sort();
        tags.dedup();
        let notes = records.iter().map(|record| record.notes.as_str()).filter(|notes| !notes.is_empty());
        Self {
            id,
            name: records.iter().map(|record| &record.name).find(|name| !name.is_empty()).cloned().unwrap_or_default(),
            reading: records.iter().find_map(|record| record.reading.clone()),
            email: records.iter().find_map(|record| record.email.clone()),
            phone: records.iter().find_map(|record| record.phone.clone()),
            notes: Vec::from_iter(notes).join("\n"),
            tags,
            has_account: records.iter().any(|record| record.has_account),
            bookings: records.iter().map(|record| record.bookings).sum(),
            visits: records.iter().flat_map(|record| &record.visits).collect::<HashSet<_>>().len(),
            records,
        }
    }
}

impl Record {
    pub fn shown_name(&self) -> Value {
        shown(&self.name)
    }
}

pub(super) fn shown(name: &str) -> Value {
    if name.is_empty() { msg!("customer-nameless").to_value() } else { name.to_value() }
}

/// The person whose record this is, even if it has been merged into another.
pub async fn get(db: impl PgExecutor<'_>, actor: Actor, id: CustomerId) -> Result<Customer> {
    actor.require(Role::Seller)?;
    load(db, id).await
}

pub(super) async fn load(db: impl PgExecutor<'_>, id: CustomerId) -> Result<Customer> {
    load_many(db, &[id]).await?.pop().ok_or_else(CustomerId::not_found)
}

/// In the order of `ids`.
pub(super) async fn load_many(db: impl PgExecutor<'_>, ids: &[CustomerId]) -> Result<Vec<Customer>> {
    let records = sqlx::query_as!(
        Record,
        r#"select id as "id!: CustomerId", person_id as "person_id!: CustomerId", has_account as "has_account!",
                  name as "name!", reading, email as "email: Email", phone, notes as "notes!", tags as "tags!",
                  version as "version!", bookings as "bookings!", coalesce(visits, '{}') as "visits!: Vec<PerformanceId>",
                  (select confirmed_at is null from account where account.id = customer.id) is true as "is_unconfirmed!"
           from unnest($1::uuid[]) with ordinality as wanted (record, place)
                join customer on person_id = (select person_id from customer where id = record),
                lateral (select count(*) as bookings,
                                array_agg(performance_id) filter (where not is_coming(performance)) as visits
                         from customer_booking as theirs join booking on booking.id = booking_id
                              join performance on performance.id = performance_id
                         where theirs.record_id = customer.id and booking.status in ('awaiting_payment', 'confirmed')
                           and performance.status <> 'cancelled') as counted
           order by place, id <> person_id, id"#,
        ids as _,
    );
    let records = records.fetch_all(db).await?;
    let people = records.chunk_by(|one, next| one.person_id == next.person_id && next.id != next.person_id);
    Ok(people.filter_map(|theirs| Some(Customer::of(theirs.first()?.person_id, theirs.to_vec()))).collect())
}
