//! Someone who makes requests, as a program or as a browser, and the answers that they get.

use reqwest::{
    Client, Method, RequestBuilder,
    header::{HeaderMap, HeaderValue},
    multipart::{Form, Part},
    redirect::Policy,
};
use serde_json::{Value, json};

use crate::{process::PATIENCE, site::PASSWORD};

/// Follows no redirect and keeps no cookie by itself, so that a test sees both.
#[derive(Clone)]
pub struct Visitor {
    client: Client,
    pub url: String,
    pub headers: HeaderMap,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Visitor {
    pub fn new(url: &str) -> Self {
        #[expect(deprecated, reason = "the product is built with ring")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder().tls_certs_only([]).no_proxy().redirect(Policy::none()).timeout(PATIENCE);
        Self { client: client.build().unwrap(), url: url.to_owned(), headers: HeaderMap::new() }
    }

    pub fn at(&self, url: &str) -> Self {
        Self { url: url.to_owned(), ..self.clone() }
    }

    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut visitor = self.clone();
        visitor.headers.insert(header, HeaderValue::from_str(value).unwrap());
        visitor
    }

    /// With the session that `answer` began.
    pub fn after(&self, answer: Answer) -> Self {
        self.with("cookie", answer.cookie("zaseki").unwrap())
    }

    /// The page that `answer` redirects to, with what it has to say.
    pub async fn page_after(&self, answer: &Answer) -> Answer {
        let own = self.headers.get("cookie").filter(|_| answer.cookie("zaseki").is_none());
        let cookies: Vec<_> = own.map(|own| own.to_str().unwrap()).into_iter().chain(answer.cookies()).collect();
        self.with("cookie", &cookies.join("; ")).get(answer.header("location")).await
    }

    pub async fn sign_up(&self, name: &str, email: &str) -> Self {
        let details = json!({ "name": name, "email": email, "password": PASSWORD });
        self.after(self.post("/api/v1/accounts", details).await.expect(201))
    }

    pub async fn is_signed_in(&self) -> bool {
        let status = self.get("/api/v1/bookings").await.status;
        assert!(matches!(status, 200 | 401), "{status}");
        status == 200
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{path}", self.url)).headers(self.headers.clone())
    }

    pub async fn get(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::GET, path)).await
    }

    pub async fn delete(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::DELETE, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Answer {
        Answer::to(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Answer {
        Answer::to(self.request(Method::PATCH, path).json(&body)).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Answer {
        Answer::to(self.request(Method::PUT, path).json(&body)).await
    }

    pub async fn send(&self, path: &str, content_type: &str, body: impl Into<Vec<u8>>) -> Answer {
        let request = self.request(Method::POST, path).header("content-type", content_type);
        Answer::to(request.body(body.into())).await
    }

    /// Posts a form as a browser does.
    pub async fn submit(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        Answer::to(self.request(Method::POST, path).header("accept", "text/html").form(fields)).await
    }

    /// Posts a form that has a file input, which is the field `file`.
    pub async fn submit_parts(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        let form = fields.iter().fold(Form::new(), |form, &(name, value)| {
            let part = Part::text(value.to_owned());
            form.part(name.to_owned(), if name == "file" { part.file_name("file") } else { part })
        });
        Answer::to(self.request(Method::POST, path).multipart(form)).await
    }

    /// Posts a plan with the import page's form.
    pub async fn upload(&self, file_name: &str, plan: impl Into<Vec<u8>>) -> Answer {
        let file = Part::bytes(plan.into()).file_name(file_name.to_owned());
        let request = self.request(Method::POST, "/admin/halls/import");
        Answer::to(request.multipart(Form::new().part("file", file))).await
    }
}

impl Answer {
    /// `name=value` for each cookie that it sets.
    pub fn cookies(&self) -> impl Iterator<Item = &str> {
        self.headers.get_all("set-cookie").into_iter().filter_map(|line| line.to_str().ok()?.split(';').next())
    }

    pub fn cookie(&self, name: &str) -> Option<&str> {
        self.cookies().find(|pair| pair.starts_with(&format!("{name}=")))
    }

    /// What it gives the next page to say: the tone, such as `Good`, and the words.
    pub fn flash(&self) -> Option<(String, String)> {
        let value = self.cookie("zaseki_flash")?.split_once('=')?.1;
        let mut values = url::form_urlencoded::parse(value.as_bytes()).map(|(_, value)| value.into_owned());
        values.next().zip(values.next())
    }

    pub async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let is_endless = headers.get("content-type").is_some_and(|kind| kind == "text/event-stream");
        let body = if is_endless { Default::default() } else { response.bytes().await.unwrap() };
        let text = String::from_utf8_lossy(&body).into_owned();
        Self { status, headers, text }
    }

    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{} {}", self.header("location"), self.gist());
        self
    }

    /// For the message of a failed assertion.
    fn gist(&self) -> String {
        format!("{:.2000}", self.text.rsplit("<main").next().unwrap())
    }

    /// Empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).expect(&self.text)
    }

    /// The id of what was created.
    #[track_caller]
    pub fn id(self) -> String {
        text(&self.expect(201).json()["id"]).to_owned()
    }

    /// Where a browser is sent next.
    #[track_caller]
    pub fn redirect(self) -> String {
        self.expect(303).header("location").to_owned()
    }

    /// Asserts that this is a whole problem document, and returns it.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        let kind = (self.status, self.header("content-type"));
        assert_eq!(kind, (status, "application/problem+json"), "{}", self.gist());
        let problem = self.json();
        assert_eq!((&problem["status"], text(&problem["code"])), (&json!(status), code));
        assert_ne!(text(&problem["detail"]), "");
        problem
    }

    #[track_caller]
    pub fn says(&self, words: &str) {
        assert!(self.text.contains(words), "no {words:?} in {}", self.gist());
    }

    /// The value of a form's input.
    #[track_caller]
    pub fn input(&self, name: &str) -> String {
        let named = format!(r#"name="{name}""#);
        let tag = self.text.split('<').find(|tag| tag.contains(&named)).expect(name);
        tag.split_once(r#"value=""#).unwrap().1.split('"').next().unwrap().to_owned()
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// One field of each item in a list.
#[track_caller]
pub fn each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
