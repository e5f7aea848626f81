//! Uploading and removing a show's picture, or the site's logo.

use axum::extract::Request;
use base::picture::Size;
use leptos::prelude::*;
use site::pictures::{self, MAX_MEGAPIXELS, Subject};
use ticketing::programme::show;

use crate::{
    components::{Action, Field, Form, Heading, Image, back},
    request::{Fields, Flash, Reply, UPLOAD_LIMIT, Upload, Visit, paths, say, t},
};

pub trait Pictured: Clone + Send + 'static {
    fn subject(&self) -> Subject;
}

impl Pictured for paths::ShowPicture {
    fn subject(&self) -> Subject {
        Subject::Show(self.0)
    }
}

impl Pictured for paths::RemoveShowPicture {
    fn subject(&self) -> Subject {
        Subject::Show(self.0)
    }
}

impl Pictured for paths::Logo {
    fn subject(&self) -> Subject {
        Subject::Logo
    }
}

impl Pictured for paths::RemoveLogo {
    fn subject(&self) -> Subject {
        Subject::Logo
    }
}

/// Its page, and where it is removed.
fn addresses(subject: Subject) -> (String, String) {
    match subject {
        Subject::Show(id) => (paths::ShowPicture(id).into(), paths::RemoveShowPicture(id).into()),
        Subject::Logo => (paths::Logo.into(), paths::RemoveLogo.into()),
    }
}

pub async fn page<P: Pictured>(path: P, visit: Visit, fields: Fields) -> Reply {
    draw(path.subject(), visit, fields).await
}

async fn draw(subject: Subject, visit: Visit, fields: Fields) -> Reply {
    let (title, lead, back, picture) = match subject {
        Subject::Show(id) => {
            let show = show::get(visit.db(), visit.actor()?, id).await?;
            (t!("show-picture"), t!("show-picture-lead"), back(paths::EditShow(id), say(&show.title)), show.picture)
        }
        Subject::Logo => {
            (t!("site-logo"), t!("site-logo-lead"), back(paths::Settings, t!("settings")), visit.site.logo.clone())
        }
    };
    let (here, removal) = addresses(subject);
    visit.form(title.clone(), fields, move || {
        let present = picture.map(|picture| {
            view! {
                <div class="card form">
                    <Image picture size=Size::Large class="picture-proof" alt=t!("picture-in-use") />
                    <Action to=removal label=t!("picture-remove") />
                </div>
            }
        });
        let limits = t!("picture-limits", megabytes = UPLOAD_LIMIT / 1024 / 1024, megapixels = MAX_MEGAPIXELS);
        view! {
            <div class="narrow">
                <Heading title lead back />
                {present}
                <Form class="card form" action=here upload=true>
                    <Field
                        name="file"
                        label=t!("picture-file")
                        kind="file"
                        accept="image/jpeg,image/png,image/webp"
                        required=true
                        hint=limits
                    />
                    <button class="button primary">{t!("picture-upload")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn upload<P: Pictured>(path: P, visit: Visit, request: Request) -> Reply {
    let (actor, subject) = (visit.actor()?, path.subject());
    let Upload { fields, file, .. } = Upload::receive(request).await?;
    match pictures::upload(visit.db(), actor, subject, file).await {
        Ok(is_changed) => Flash::saved(is_changed).see(addresses(subject).0),
        Err(error) => draw(subject, visit, fields.refused(error)?).await,
    }
}

pub async fn remove<P: Pictured>(path: P, visit: Visit) -> Reply {
    let subject = path.subject();
    let flash = match pictures::set(visit.db(), visit.actor()?, subject, None).await? {
        true => Flash::good(t!("picture-removed")),
        false => Flash::saved(false),
    };
    flash.see(addresses(subject).0)
}
