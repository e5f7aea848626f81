//! What admins do to other people's accounts.

use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{Account, Email, SignUp, account::load_many, sign_up::Newcomer};
use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    error::Refusal,
    ids::AccountId,
    outbox::Job,
    paging::{self, Page},
    text,
};

/// The staff, or with a query, every account whose name or address has it.
pub async fn list(
    db: &PgPool,
    actor: Actor,
    query: &str,
    after: Option<AccountId>,
) -> Result<Page<Account, AccountId>> {
    actor.require(Role::Admin)?;
    let ids = sqlx::query_scalar!(
        "select id from account
         where email is not null and id > $2
           and case when $1 = '' then role <> 'customer' else strpos(lower(name || ' ' || email), lower($1)) > 0 end
         order by id limit $3",
        text::one_line(query),
        after.map_or(Uuid::nil(), |id| id.0),
        paging::FETCH,
    )
    .fetch_all(db)
    .await?;
    Ok(Page::cut(load_many(db, &ids).await?, |account| account.id))
}

/// Mails a link that sets the password. If the address has an account that was never confirmed,
/// whoever opened it may not be its owner, so their password and sessions end.
pub async fn invite(db: &PgPool, actor: Actor, name: &str, email: &str, role: Role) -> Result<()> {
    actor.require(Role::Admin)?;
    let (name, email) = (text::line("name", name, 200)?, Email::parse(email)?);
    let mut tx = db.begin().await?;
    let id = sqlx::query_scalar!(
        "insert into account (id, email, name, role, search_text) values ($1, $2, $3, $4, $5)
         on conflict (email) do update
         set role = $4,
             name = case when account.confirmed_at is null then $3 else account.name end,
             search_text = case when account.confirmed_at is null then $5 else account.search_text end,
             password_hash = case when account.confirmed_at is not null then account.password_hash end,
             session_generation = account.session_generation + (account.confirmed_at is null)::int
         where account.disabled_at is null and (account.role = 'customer' or account.password_hash is null)
         returning id",
        Uuid::now_v7(),
        email.as_str(),
        name,
        role,
        text::search_text([Some(name.as_str()), Some(email.as_str())]),
    )
    .fetch_optional(&mut *tx)
    .await?
    .ok_or_else(|| {
        Refusal::EmailTaken.because("This address is on the staff already, or disabled. Change it in the list.")
    })?;
    Job::InviteStaff { account: id, request: Uuid::now_v7() }.enqueue(&mut tx).await?;
    audit::Entry::new("Invited to the staff", id.0, email).with("Role", role.name()).record(&mut tx, actor).await?;
    Ok(tx.commit().await?)
}

/// Opens an account with a password that the admin chooses. For the demo, whose addresses nobody reads.
pub async fn appoint(db: &PgPool, actor: Actor, details: SignUp<'_>, role: Role) -> Result<()> {
    actor.require(Role::Admin)?;
    let newcomer = Newcomer::prepare(details).await?;
    let mut tx = db.begin().await?;
    let account = newcomer.insert(&mut tx, role).await?;
    audit::Entry::new("Opened an account", account.id.0, &account.name)
        .with("Role", role.name())
        .record(&mut tx, actor)
        .await?;
    Ok(tx.commit().await?)
}

/// Anyone can sign up with any address, so an account that is not confirmed is not raised. `invite`
/// gives the role to whoever reads that address's mail.
pub async fn set_role(db: &PgPool, actor: Actor, id: AccountId, role: Role) -> Result<()> {
    let mut tx = db.begin().await?;
    let old = lock_other(&mut tx, actor, id).await?;
    if old.role == role {
        return Ok(());
    }
    if role > old.role && !old.confirmed {
        return Err(Error::invalid("role", "This account’s address is not confirmed. Invite it instead."));
    }
    sqlx::query!("update account set role = $2 where id = $1", id.0, role).execute(&mut *tx).await?;
    audit::Entry::new("Changed a role", id.0, &old.name)
        .change("Role", old.role.name(), role.name())
        .record(&mut tx, actor)
        .await?;
    Ok(tx.commit().await?)
}

/// A disabled account keeps its bookings. Its sessions end for good, and its tokens while it is disabled.
pub async fn set_disabled(db: &PgPool, actor: Actor, id: AccountId, disabled: bool) -> Result<()> {
    let mut tx = db.begin().await?;
    let old = lock_other(&mut tx, actor, id).await?;
    if old.disabled == disabled {
        return Ok(());
    }
    sqlx::query!(
        "update account set disabled_at = case when $2 then now() end, session_generation = session_generation + 1
         where id = $1",
        id.0,
        disabled,
    )
    .execute(&mut *tx)
    .await?;
    let action = if disabled { "Disabled an account" } else { "Enabled an account" };
    audit::Entry::new(action, id.0, &old.name).record(&mut tx, actor).await?;
    Ok(tx.commit().await?)
}

/// Nobody changes their own account, and of two admins who demote each other at once the second is
/// refused. So a site always keeps an admin.
async fn lock_other(tx: &mut PgConnection, actor: Actor, id: AccountId) -> Result<Account> {
    actor.require(Role::Admin)?;
    if id == actor.id {
        return Err(Error::invalid("account", "Ask another admin to change your own account."));
    }
    sqlx::query!("select from account where id in ($1, $2) order by id for no key update", actor.id.0, id.0)
        .execute(&mut *tx)
        .await?;
    let me = super::load(&mut *tx, actor.id).await?;
    if me.disabled || me.role != Role::Admin {
        return Err(Error::Forbidden);
    }
    super::load(tx, id).await
}
