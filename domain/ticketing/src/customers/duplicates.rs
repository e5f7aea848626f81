//! Suggesting who may have two records: they share an address, a phone number, or a name and its reading.

use base::{
    Result,
    actor::{Actor, Role},
    audit::{Action, Entry},
    database,
    ids::CustomerId,
    paging,
    paging::Page,
};
use sqlx::PgPool;
use uuid::Uuid;

use super::{Customer, merges, record};

/// For one person. A school's phone number may be hundreds of people's.
const MOST: i64 = 5;

pub struct Suggestion {
    pub customer: Customer,
    /// Older ones.
    pub lookalikes: Vec<Customer>,
}

/// The newest few.
pub async fn of(db: &PgPool, actor: Actor, customer: &Customer) -> Result<Vec<Customer>> {
    actor.require(Role::Seller)?;
    let ids = sqlx::query_scalar!(
        r#"select distinct other_id as "id!: CustomerId" from lookalike where person_id = $1 order by 1 desc limit $2"#,
        customer.id.0,
        MOST,
    );
    record::load_many(db, &ids.fetch_all(db).await?).await
}

/// The newest first. It reads every record, which takes most of a second for each 100,000.
pub async fn list(db: &PgPool, actor: Actor, after: Option<CustomerId>) -> Result<Page<Suggestion, CustomerId>> {
    actor.require(Role::Operator)?;
    let rows = sqlx::query!(
        r#"with sharing as materialized (
               select distinct unnest((array_agg(distinct person_id order by person_id))[2:]) as id
               from customer, unnest(likeness) as shared group by shared collate "C" having count(*) > 1)
           select id as "id!: CustomerId", others as "others!: Vec<CustomerId>"
           from (select id from sharing where id < $1 order by id desc offset 0) as newer,
                lateral (select array(select distinct other_id from lookalike
                                      where person_id = newer.id and other_id < newer.id
                                      order by other_id desc limit $3) as others offset 0) as alike
           where others <> '{}' order by id desc limit $2"#,
        after.map_or(Uuid::max(), |id| id.0),
        paging::FETCH,
        MOST,
    );
    let rows = rows.fetch_all(&mut *database::begin_search(db).await?).await?;
    let ids: Vec<_> = rows.iter().flat_map(|row| row.others.iter().copied().chain([row.id])).collect();
    let people = record::load_many(db, &ids).await?;
    let person = |id: &CustomerId| people.iter().find(|person| person.id == *id).cloned();
    let suggestions = rows.iter().filter_map(|row| {
        Some(Suggestion { customer: person(&row.id)?, lookalikes: row.others.iter().filter_map(person).collect() })
    });
    Ok(Page::cut(suggestions.collect(), |suggestion| suggestion.customer.id))
}

/// They are not the same person, and are not suggested again. False if that is known, or they have been merged meanwhile.
pub async fn tell_apart(db: &PgPool, actor: Actor, one: CustomerId, other: CustomerId) -> Result<bool> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    merges::lock(&mut tx).await?;
    let people = [record::load(&mut *tx, one).await?, record::load(&mut *tx, other).await?];
    let noted = sqlx::query!(
        "insert into different_people (one_id, other_id)
         select one.id, other.id from customer as one join customer as other on other.person_id <> one.person_id
         where one.id in ($1, $2) and other.id in ($1, $2) for key share
         on conflict do nothing",
        one.0,
        other.0,
    );
    if noted.execute(&mut *tx).await?.rows_affected() == 0 {
        return Ok(false);
    }
    for (person, id) in people.iter().zip([one, other]) {
        Entry::new(Action::ToldCustomersApart, id.0, person.record(id)?.shown_name()).record(&mut tx, actor).await?;
    }
    tx.commit().await?;
    Ok(true)
}
