//! What admins do to other people's accounts.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    error::Refusal,
    ids::AccountId,
    outbox::Job,
    paging,
    paging::Page,
    text,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::{Account, Email, SignUp, account, account::load_many, sign_up::Newcomer};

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
           and case when $1 = '' then role <> 'customer' else search_text like all((select search_patterns($1))::text[]) end
         order by id limit $3",
        text::one_line(query),
        after.map_or(Uuid::nil(), |id| id.0),
        paging::FETCH,
    )
    .fetch_all(db)
    .await?;
    Ok(Page::cut(load_many(db, &ids).await?, |account| account.id))
}

/// Mails a link that sets the password. The address may have a customer's account, which keeps its
/// name, or an invitation that was not taken up.
pub async fn invite(db: &PgPool, actor: Actor, name: &str, email: &str, role: Role) -> Result<()> {
    actor.require(Role::Admin)?;
    let (name, email) = (text::line("name", name, 200)?, Email::parse(email)?);
    if role == Role::Customer {
        return Err(Error::invalid("role", "Choose a staff role."));
    }
    let mut tx = db.begin().await?;
    let email = match account::find(&mut *tx, email.as_str()).await? {
        Some(id) => super::load(&mut *tx, id).await?.email.unwrap_or(email),
        None => email,
    };
    // Only someone who has never been more than invited can have their name corrected.
    let id = sqlx::query_scalar!(
        "insert into account (id, email, name, search_text) values ($1, $2, $3, search_text($3, $2))
         on conflict (email) do update
         set (name, search_text) = (
             select name, search_text(name, $2) from (
                 select case when account.password_hash is null and account.confirmed_at is null
                                  and not exists (select from booking where customer_id = account.id)
                             then $3 else account.name end as name) as kept)
         where account.disabled_at is null and (account.role = 'customer' or account.password_hash is null)
         returning id",
        Uuid::now_v7(),
        email.as_str(),
        name,
    )
    .fetch_optional(&mut *tx)
    .await?
    .ok_or_else(|| {
        Refusal::EmailTaken.because("This address is on the staff already, or disabled. Change it in the list.")
    })?;
    hand_over(&mut tx, actor, id, role).await?;
    audit::Entry::new("Invited to the staff", id.0, email).with("Role", role.name()).record(&mut tx, actor).await?;
    Ok(tx.commit().await?)
}

/// Gives a locked account, with its new role, to whoever reads its mail. Anyone can sign up with any
/// address, and a mail scanner may confirm it for them, so every way in that a customer had ends.
async fn hand_over(tx: &mut PgConnection, actor: Actor, id: AccountId, role: Role) -> Result<()> {
    let tokens = sqlx::query!(
        "delete from api_token where account_id = (select id from account where id = $1 and role = 'customer')
         returning id, name",
        id.0,
    )
    .fetch_all(&mut *tx)
    .await?;
    for token in tokens {
        audit::Entry::new("Revoked an API token", token.id.0, token.name).record(&mut *tx, actor).await?;
    }
    sqlx::query!(
        "update account set role = $2, password_hash = null, session_generation = session_generation + 1
         where id = $1",
        id.0,
        role,
    )
    .execute(&mut *tx)
    .await?;
    Job::InviteStaff { account: id, request: Uuid::now_v7() }.enqueue(tx).await?;
    Ok(())
}

/// Opens a confirmed account with a password that the admin chooses. For the demo, whose addresses nobody reads.
pub async fn appoint(db: &PgPool, actor: Actor, details: SignUp<'_>, role: Role) -> Result<()> {
    actor.require(Role::Admin)?;
    let newcomer = Newcomer::prepare(details).await?;
    let mut tx = db.begin().await?;
    let account = newcomer.insert(&mut tx, role).await?;
    super::confirm::mark_confirmed(&mut tx, account.id).await?;
    audit::Entry::new("Opened an account", account.id.0, &account.name)
        .with("Role", role.name())
        .record(&mut tx, actor)
        .await?;
    Ok(tx.commit().await?)
}

/// A customer joins the staff only by invitation. True if one was sent. `seen` is the role that the
/// admin went by.
pub async fn set_role(db: &PgPool, actor: Actor, id: AccountId, seen: Option<Role>, role: Role) -> Result<bool> {
    let mut tx = db.begin().await?;
    let old = lock_other(&mut tx, actor, id).await?;
    if old.role == role {
        return Ok(false);
    }
    Error::unless_current(seen, old.role)?;
    let joins = old.role == Role::Customer;
    if joins && old.disabled {
        return Err(Error::invalid("role", "A disabled account cannot be invited to the staff. Enable it first."));
    }
    if joins {
        hand_over(&mut tx, actor, id, role).await?;
    } else {
        sqlx::query!("update account set role = $2 where id = $1", id.0, role).execute(&mut *tx).await?;
    }
    audit::Entry::new("Changed a role", id.0, &old.name)
        .change("Role", old.role.name(), role.name())
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(joins)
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
