//! What admins do to other people's accounts.

use base::{
    Error, Result,
    actor::{Actor, Role, Shows},
    audit::{self, Action, Field},
    error::Refusal,
    ids::AccountId,
    msg,
    outbox::Job,
    paging,
    paging::Page,
    text,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::{
    Account, Email, Extras, SignUp, account,
    account::{load_many, lock_other},
    show_limit,
    sign_up::Newcomer,
};

/// The staff, or with a query, every account whose details have it. In order of reading, or of name where there is none.
pub async fn list(
    db: &PgPool,
    actor: Actor,
    query: &str,
    after: Option<AccountId>,
) -> Result<Page<Account, AccountId>> {
    actor.require(Role::Admin)?;
    let ids = sqlx::query_scalar!(
        r#"select id from account
           where email is not null
             and case when $1 = '' then role <> 'customer'
                      else search_text like all((select search_patterns(domestic($1)))::text[]) end
             and ($2::uuid is null or (coalesce(reading, name) collate "ja-x-icu", id)
                                      > (select coalesce(reading, name), id from account where id = $2))
           order by coalesce(reading, name) collate "ja-x-icu", id limit $3"#,
        text::one_line(query),
        after.map(|id| id.0),
        paging::FETCH,
    )
    .fetch_all(db)
    .await?;
    let mut accounts = load_many(db, &ids).await?;
    accounts.sort_by_key(|account| ids.iter().position(|&id| id == account.id));
    Ok(Page::cut(accounts, |account| account.id))
}

/// Mails a link that sets the password. The address may have a customer's account, which keeps its
/// name, or an invitation that was not taken up. False if the same one went a moment ago.
pub async fn invite(db: &PgPool, actor: Actor, name: &str, email: &str, role: Role, shows: Shows) -> Result<bool> {
    actor.require(Role::Admin)?;
    let (name, email) = (text::line("name", name, 200)?, Email::parse(email)?);
    if role == Role::Customer {
        return Err(Error::invalid("role", msg!("choose-staff-role")));
    }
    let mut tx = db.begin().await?;
    let (email, name_before) = match account::find(&mut *tx, email.as_str()).await? {
        Some(id) => super::load(&mut *tx, id).await.map(|known| (known.email.unwrap_or(email), Some(known.name)))?,
        None => (email, None),
    };
    // Only someone who has never been more than invited can have their name corrected.
    let id = sqlx::query_scalar!(
        "insert into account (id, email, name, search_text) values ($1, $2, $3, search_text($3, $2))
         on conflict (email) do update
         set (name, search_text) = (
             select name, person_search_text(name, account.reading, $2, account.phone) from (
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
    .ok_or_else(|| Refusal::EmailTaken.because(msg!("already-on-staff")))?;
    let account = super::load(&mut *tx, id).await?;
    let just_now = sqlx::query!(
        "select id from audit_entry where subject_id = $1 and action = $2 and at > now() - interval '5 minutes'",
        id.0,
        Action::InvitedStaff.name(),
    );
    let is_the_same = (account.role, account.shows, Some(&account.name)) == (role, shows, name_before.as_ref());
    if is_the_same && just_now.fetch_optional(&mut *tx).await?.is_some() {
        return Ok(false);
    }
    hand_over(&mut tx, actor, id, role).await?;
    audit::Entry::new(Action::InvitedStaff, id.0, email.as_str())
        .with(Field::Role, role.label())
        .record(&mut tx, actor)
        .await?;
    show_limit::replace(&mut tx, actor, &account, shows).await?;
    tx.commit().await?;
    Ok(true)
}

/// Gives a locked account, with its new role, to whoever reads its mail. Anyone can sign up with any
/// address, and its owner may confirm it for them by mistake, so every way in that a customer had ends.
async fn hand_over(tx: &mut PgConnection, actor: Actor, id: AccountId, role: Role) -> Result<()> {
    let tokens = sqlx::query!(
        "delete from api_token where account_id = (select id from account where id = $1 and role = 'customer')
         returning id, name",
        id.0,
    )
    .fetch_all(&mut *tx)
    .await?;
    for token in tokens {
        audit::Entry::new(Action::RevokedToken, token.id.0, token.name).record(&mut *tx, actor).await?;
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
    let newcomer = Newcomer::prepare(details, Extras::default()).await?;
    let mut tx = db.begin().await?;
    let account = newcomer.insert(&mut tx, role, None).await?;
    super::confirm::mark_confirmed(&mut tx, account.id).await?;
    audit::Entry::new(Action::OpenedAccount, account.id.0, &account.name)
        .with(Field::Role, role.label())
        .record(&mut tx, actor)
        .await?;
    Ok(tx.commit().await?)
}

/// What the admin went by. An invitation goes to the account's address, which its owner can change.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub role: Role,
    pub email: Option<&'a str>,
}

#[derive(Debug, PartialEq)]
pub enum RoleChange {
    None,
    Made,
    /// A customer joins the staff only by invitation.
    Invited,
}

/// A limit to some shows stays, until its holder leaves the staff.
pub async fn set_role(
    db: &PgPool,
    actor: Actor,
    id: AccountId,
    seen: Option<Seen<'_>>,
    role: Role,
) -> Result<RoleChange> {
    let mut tx = db.begin().await?;
    let old = lock_other(&mut tx, actor, id).await?;
    if old.role == role {
        return Ok(RoleChange::None);
    }
    Error::unless_current(seen.map(|seen| seen.role), old.role)?;
    Error::unless_current(seen.and_then(|seen| seen.email), old.email.as_ref().map_or("", Email::as_str))?;
    let joins = old.role == Role::Customer;
    if joins && old.disabled {
        return Err(Error::invalid("role", msg!("disabled-cannot-be-invited")));
    }
    if joins {
        hand_over(&mut tx, actor, id, role).await?;
    } else {
        sqlx::query!("update account set role = $2 where id = $1", id.0, role).execute(&mut *tx).await?;
    }
    if role == Role::Customer {
        super::second_factor::forget(&mut tx, actor, id).await?;
        sqlx::query!("update account set shows = null where id = $1", id.0).execute(&mut *tx).await?;
    }
    audit::Entry::new(Action::ChangedRole, id.0, &old.name)
        .change(Field::Role, old.role.label(), role.label())
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(if joins { RoleChange::Invited } else { RoleChange::Made })
}

/// A disabled account keeps its bookings. Its sessions end for good, and its tokens while it is disabled.
/// False if it was like this already.
pub async fn set_disabled(db: &PgPool, actor: Actor, id: AccountId, disabled: bool) -> Result<bool> {
    let mut tx = db.begin().await?;
    let old = lock_other(&mut tx, actor, id).await?;
    if old.disabled == disabled {
        return Ok(false);
    }
    sqlx::query!(
        "update account set disabled_at = case when $2 then now() end, session_generation = session_generation + 1
         where id = $1",
        id.0,
        disabled,
    )
    .execute(&mut *tx)
    .await?;
    let action = if disabled { Action::DisabledAccount } else { Action::EnabledAccount };
    audit::Entry::new(action, id.0, &old.name).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}
