//! Opening an account.

use crate::request::t;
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
    let asks_for_reading = visit.site.asks_for_reading();
    visit.form(t!("create-an-account"), fields, move || {
        view! {
            <div class="narrow">
                <Heading title=t!("create-an-account") lead=t!("sign-up-lead") />
                <Form class="card form" action=paths::SignUp>
                    <Hidden name="next" />
                    <NewcomerFields asks_for_reading />
                    <button class="button primary">{t!("sign-up-submit")}</button>
                </Form>
                <p>{t!("been-here-before")} " " <a href=sign_in>{t!("sign-in")}</a></p>
            </div>
        }
    })
}

pub async fn submit(_: paths::SignUp, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match visit.storefront().sign_up(visit.address, None, form.newcomer(), form.extras()).await {
        Ok(account) => {
            session::begin(&visit.session, &account.record).await?;
            see(form.next().unwrap_or(paths::WhatsOn::PATH))
        }
        Err(error) => page(paths::SignUp, visit, fields.refused(error)?).await,
    }
}
