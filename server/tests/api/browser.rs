//! A browser without JavaScript. It keeps cookies, follows redirects, and sends only what a page offers.

use std::collections::BTreeMap;

use reqwest::{
    Method, RequestBuilder,
    multipart::{self, Part},
};
use url::form_urlencoded;

use crate::{
    cases::picture,
    markup::{self, Control, Kind},
    site::PUBLIC_URL,
    visitor::{Answer, Visitor},
};

#[derive(Clone)]
pub struct Browser {
    visitor: Visitor,
    cookies: BTreeMap<String, String>,
}

pub struct Page {
    pub address: String,
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// `good`, `info`, `warn` or `bad`.
    pub tone: &'static str,
    pub words: String,
}

/// A form that has been filled in, with one of its buttons pressed.
#[derive(Clone)]
pub struct Filled {
    referer: String,
    action: String,
    is_multipart: bool,
    controls: Vec<Control>,
    /// The fields that did not have their value until it was typed. No page may fill in a password, a one-time
    /// code or a file.
    pub typed_anew: Vec<String>,
}

impl Browser {
    /// With the session of `visitor`, if it has one.
    pub fn of(visitor: &Visitor) -> Self {
        let mut browser = Self { visitor: visitor.clone(), cookies: BTreeMap::new() };
        if let Some(session) = browser.visitor.headers.remove("cookie") {
            browser.keep(session.to_str().unwrap());
        }
        browser
    }

    pub fn session(&self) -> Option<String> {
        self.cookies.get("zaseki").cloned()
    }

    /// For a request that leaves the browser as it is.
    pub fn visitor(&self) -> Visitor {
        let cookies: Vec<_> = self.cookies.iter().map(|(name, value)| format!("{name}={value}")).collect();
        self.visitor.with("cookie", &cookies.join("; "))
    }

    pub async fn open(&mut self, address: &str) -> Page {
        self.load(address, self.visitor().request(Method::GET, address)).await
    }

    pub async fn send(&mut self, form: &Filled) -> Page {
        self.load(&form.action, self.request(form)).await
    }

    pub fn request(&self, form: &Filled) -> RequestBuilder {
        let request = self.visitor().request(Method::POST, &form.action);
        let request = request.header("referer", format!("{PUBLIC_URL}{}", form.referer)).header("origin", PUBLIC_URL);
        if !form.is_multipart {
            return request.form(&form.fields());
        }
        let sent = form.controls.iter().filter(|control| control.is_sent);
        request.multipart(sent.fold(multipart::Form::new(), |parts, Control { name, value, kind, .. }| {
            let part =
                value.strip_prefix("PICTURE").map_or(Part::text(value.clone()), |seed| Part::bytes(picture(seed)));
            let file_name = if value.is_empty() { "" } else { "file.csv" };
            parts.part(name.clone(), if *kind == Kind::File { part.file_name(file_name) } else { part })
        }))
    }

    async fn load(&mut self, address: &str, mut request: RequestBuilder) -> Page {
        let mut address = address.to_owned();
        for _ in 0..10 {
            let answer = Answer::to(request.header("accept", "text/html")).await;
            answer.cookies().for_each(|cookie| self.keep(cookie));
            if answer.status != 303 {
                return Page { address, answer };
            }
            address = answer.header("location").split('#').next().unwrap().to_owned();
            // Such as to the provider's payment page.
            let is_elsewhere = !address.starts_with('/');
            request = if is_elsewhere { self.visitor.at("") } else { self.visitor() }.request(Method::GET, &address);
        }
        panic!("{address} redirects for ever");
    }

    fn keep(&mut self, cookie: &str) {
        match cookie.split_once('=').unwrap() {
            (name, "") => self.cookies.remove(name),
            (name, value) => self.cookies.insert(name.to_owned(), value.to_owned()),
        };
    }
}

pub fn path_of(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap()
}

impl Page {
    /// The form that posts to `path` and can send `typed`, which is spelt like a query. Each of its pairs is text to
    /// type, a box to tick, an option to choose, a button to press, or a hidden field that tells this form from others.
    pub fn fill(&self, path: &str, typed: &str) -> Result<Filled, String> {
        let mut found = Vec::new();
        for html in markup::forms(&self.answer.text) {
            let (form, controls) = (markup::tags(html).next().unwrap(), markup::controls(html));
            for (index, button) in controls.iter().enumerate().filter(|(_, control)| control.kind == Kind::Button) {
                let own = |attribute| button.tag.get(&format!("form{attribute}")).or(form.get(attribute));
                let action = own("action").unwrap_or(self.address.clone());
                if own("method").as_deref() != Some("post") || path_of(&action) != path || button.tag.has("hidden") {
                    continue;
                }
                let (referer, is_multipart) = (self.address.clone(), own("enctype").is_some());
                let mut filled =
                    Filled { referer, action, is_multipart, controls: controls.clone(), typed_anew: Vec::new() };
                filled.controls[index].is_sent = !button.name.is_empty();
                if form_urlencoded::parse(typed.as_bytes()).all(|(name, value)| filled.enter(&name, &value)) {
                    found.push(((!button.tag.has_class("primary"), filled.fields().len()), filled));
                }
            }
        }
        let likeliest = found.into_iter().min_by_key(|(rank, _)| *rank);
        likeliest.map(|(_, filled)| filled).ok_or_else(|| format!("{self} has no form that posts {typed:?} to {path}"))
    }

    /// With the door's verdicts and the errors beside fields.
    pub fn notices(&self) -> Vec<Notice> {
        let (mut notices, mut tags) = (Vec::new(), markup::tags(&self.answer.text));
        while let Some(tag) = tags.next() {
            let tone = ["good", "info", "warn", "bad"].into_iter().find(|tone| tag.has_class(tone));
            let tone = tone.filter(|_| tag.has_class("notice") || tag.has_class("verdict"));
            let Some(tone) = tone.or(tag.has_class("error").then_some("bad")) else { continue };
            let end = format!("/{}", tag.name());
            let within = tags.by_ref().take_while(|inner| inner.name() != end);
            let words = within.fold(tag.text().to_owned(), |words, inner| words + inner.text());
            notices.push(Notice { tone, words });
        }
        // An island leaves an empty one, to fill in later.
        notices.retain(|notice| !notice.words.trim().is_empty());
        notices
    }

    pub fn said(&self, tone: &str) -> Vec<String> {
        self.notices().into_iter().filter(|notice| notice.tone == tone).map(|notice| notice.words).collect()
    }

    /// It has nothing of where its visitor was.
    pub fn is_a_bare_error(&self) -> bool {
        let is_a_page = self.answer.header("content-type").starts_with("text/html");
        !is_a_page || self.answer.status >= 500 || self.answer.text.contains(r#"class="trouble""#)
    }
}

impl std::fmt::Display for Page {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} ({})", path_of(&self.address), self.answer.status)?;
        self.notices().iter().try_for_each(|Notice { tone, words }| write!(out, " [{tone}: {words:.90}]"))
    }
}

impl Filled {
    pub fn fields(&self) -> Vec<(&str, &str)> {
        let sent = self.controls.iter().filter(|control| control.is_sent);
        sent.map(|control| (&*control.name, &*control.value)).collect()
    }

    /// False if no control can send it.
    fn enter(&mut self, name: &str, value: &str) -> bool {
        if self.fields().contains(&(name, value)) {
            return true;
        }
        let can_send = |control: &Control| match control.kind {
            Kind::Text | Kind::Password | Kind::File => true,
            Kind::Checkbox | Kind::Choice => control.value == value,
            Kind::Hidden | Kind::Button => false,
        };
        let Some(index) = self.controls.iter().position(|control| control.name == name && can_send(control)) else {
            return false;
        };
        let rivals = self.controls.iter_mut().filter(|other| other.name == name && other.kind == Kind::Choice);
        rivals.for_each(|other| other.is_sent = false);
        let control = &mut self.controls[index];
        (control.value, control.is_sent) = (value.to_owned(), true);
        let is_one_time = control.tag.get("autocomplete").is_some_and(|kind| kind == "one-time-code");
        if !is_one_time && !matches!(control.kind, Kind::Password | Kind::File) {
            self.typed_anew.push(name.to_owned());
        }
        true
    }
}
