//! Opening an account.

use axum_extra::routing::TypedPath;
use leptos::prelude::*;

use super::{AccountForm, NewcomerFields};
use crate::{
    components::{Form, Heading, Hidden},
    request::{Fields, Reply, Visit, paths, see, session},
};

pub async fn page(_: paths::SignUp, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let sign_in = paths::with_next(paths::SignIn, &form.next);
    visit.form("Create an account", fields, move || {
        view! {
            <div class="narrow">
                <Heading title="Create an account" lead="Your tickets are kept here, and sent to this address." />
                <Form class="card form" action=paths::SignUp>
                    <Hidden name="next" />
                    <NewcomerFields />
                    <button class="button primary">"Create account"</button>
                </Form>
                <p>"Been here before? "<a href=sign_in>"Sign in"</a></p>
            </div>
        }
    })
}

pub async fn submit(_: paths::SignUp, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match visit.storefront().sign_up(visit.address, None, form.newcomer()).await {
        Ok(account) => {
            session::begin(&visit.session, &account.record).await?;
            see(form.next().unwrap_or(paths::WhatsOn::PATH))
        }
        Err(error) => page(paths::SignUp, visit, fields.refused(error)?).await,
    }
}
