//! Choosing a password, from a mailed link.

use crate::request::t;
use leptos::prelude::*;

use super::{AccountForm, NewPassword, sign_in};
use crate::{
    components::{Done, Form, Heading, Hidden},
    request::{Fields, Mailed, Reply, Visit, paths, session},
};

pub async fn page(_: paths::ResetPassword, visit: Visit, fields: Fields) -> Reply {
    if let Err(error) = accounts::check_reset_link(visit.db(), &fields.read::<Mailed>()?.token).await {
        return super::forgot::page(paths::ForgotPassword, visit, Fields::default().refused(error)?).await;
    }
    visit.form(t!("choose-password"), fields, || {
        view! {
            <div class="narrow">
                <Heading title=t!("choose-password") />
                <Form class="card form" action=paths::ResetPassword>
                    <Hidden name="token" />
                    <NewPassword label=t!("new-password") />
                    <button class="button primary">{t!("save-and-sign-in")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::ResetPassword, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match accounts::reset_password(visit.db(), &form.token, &form.password).await {
        Ok(account) => {
            session::begin(&visit.session, &account).await?;
            Done::PasswordChanged.see(sign_in::home(&account))
        }
        Err(error) => page(paths::ResetPassword, visit, fields.refused(error)?).await,
    }
}
