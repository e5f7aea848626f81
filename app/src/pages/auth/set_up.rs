//! Where the link printed at the first start leads.

use accounts::Email;
use base::actor::Role;
use leptos::prelude::*;

use super::{AccountForm, NewcomerFields};
use crate::{
    components::{Form, Heading, Hidden},
    request::{Fields, Reply, Visit, language, paths, see, session, t},
};

pub async fn page(_: paths::SetUp, visit: Visit, fields: Fields) -> Reply {
    visit.form(t!("set-up-title"), fields, || {
        view! {
            <div class="narrow">
                <Heading title=t!("set-up-title") lead=t!("set-up-lead") />
                <Form class="card form" action=paths::SetUp>
                    <Hidden name="token" />
                    <NewcomerFields />
                    <button class="button primary">{t!("set-up-submit")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::SetUp, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let is_own_address = visit.account.as_ref().is_some_and(|account| account.email == Email::parse(&form.email).ok());
    match accounts::create_first_admin(visit.db(), &form.token, form.newcomer(), form.extras(), language::current())
        .await
    {
        Ok(admin) => {
            session::begin(&visit.session, &admin).await?;
            see(paths::BoxOffice)
        }
        // Sent again, by the admin that it made.
        Err(_) if visit.viewer().is_some_and(|actor| actor.is(Role::Admin)) && is_own_address => see(paths::BoxOffice),
        Err(error) => page(paths::SetUp, visit, fields.refused(error)?).await,
    }
}
