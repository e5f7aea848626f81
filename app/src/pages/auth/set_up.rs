//! Where the link printed at the first start leads.

use leptos::prelude::*;

use super::{AccountForm, NewcomerFields};
use crate::{
    components::{Form, Heading, Hidden},
    request::{Fields, Reply, Visit, paths, see, session},
};

pub async fn page(_: paths::SetUp, visit: Visit, fields: Fields) -> Reply {
    visit.form("Set up your box office", fields, || {
        view! {
            <div class="narrow">
                <Heading title="Set up your box office" lead="This account becomes the site’s first admin." />
                <Form class="card form" action=paths::SetUp>
                    <Hidden name="token" />
                    <NewcomerFields />
                    <button class="button primary">"Create the admin"</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::SetUp, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match accounts::create_first_admin(visit.db(), &form.token, form.newcomer()).await {
        Ok(admin) => {
            session::begin(&visit.session, &admin).await?;
            see(paths::BoxOffice)
        }
        Err(error) => page(paths::SetUp, visit, fields.refused(error)?).await,
    }
}
