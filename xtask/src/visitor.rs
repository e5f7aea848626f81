//! Someone who makes requests, as a program or as a browser.

use std::{
    io::{BufRead, BufReader},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use ureq::{
    Agent, Body,
    config::ConfigBuilder,
    http::{HeaderMap, Method, Request, Response},
    typestate::AgentScope,
};

/// Follows no redirect and keeps no cookie by itself, so that a drill sees both.
#[derive(Clone)]
pub struct Visitor {
    agent: Agent,
    pub url: String,
    headers: Vec<(&'static str, String)>,
}

pub struct Reply {
    pub status: u16,
    headers: HeaderMap,
    pub text: String,
}

impl Visitor {
    pub fn new(url: &str) -> Self {
        Self::configured(url, Agent::config_builder())
    }

    /// Opens a connection for each request. A reloading nginx closes its idle connections, and a request that sets
    /// out on one just then gets no answer. A browser sends it again by itself, but ureq does not.
    pub fn without_keep_alive(url: &str) -> Self {
        Self::configured(url, Agent::config_builder().max_idle_connections(0))
    }

    fn configured(url: &str, config: ConfigBuilder<AgentScope>) -> Self {
        let config = config.proxy(None).max_redirects(0).http_status_as_error(false);
        let agent = config.timeout_global(Some(Duration::from_secs(60))).build().into();
        Self { agent, url: url.to_owned(), headers: Vec::new() }
    }

    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut visitor = self.clone();
        visitor.headers.retain(|(name, _)| *name != header);
        visitor.headers.push((header, value.to_owned()));
        visitor
    }

    /// With the cookie that `reply` set.
    pub fn after(&self, reply: &Reply) -> Self {
        self.with("cookie", reply.header("set-cookie").split(';').next().unwrap_or_default())
    }

    pub fn get(&self, path: &str) -> Result<Reply> {
        Reply::read(self.call(Method::GET, path, "")?)
    }

    pub fn page(&self, path: &str) -> Result<Reply> {
        self.with("accept", "text/html").get(path)
    }

    pub fn delete(&self, path: &str) -> Result<Reply> {
        Reply::read(self.call(Method::DELETE, path, "")?)
    }

    pub fn post(&self, path: &str, body: &Value) -> Result<Reply> {
        self.send(path, "application/json", &body.to_string())
    }

    pub fn put(&self, path: &str, body: &Value) -> Result<Reply> {
        self.send_json(Method::PUT, path, body)
    }

    pub fn patch(&self, path: &str, body: &Value) -> Result<Reply> {
        self.send_json(Method::PATCH, path, body)
    }

    fn send_json(&self, method: Method, path: &str, body: &Value) -> Result<Reply> {
        Reply::read(self.with("content-type", "application/json").call(method, path, &body.to_string())?)
    }

    /// Posts a form, already encoded, as a browser does.
    pub fn submit(&self, path: &str, form: &str) -> Result<Reply> {
        self.with("accept", "text/html").send(path, "application/x-www-form-urlencoded", form)
    }

    pub fn send(&self, path: &str, content_type: &str, body: &str) -> Result<Reply> {
        Reply::read(self.with("content-type", content_type).call(Method::POST, path, body)?)
    }

    /// The names of the server-sent events at `path`, as they come.
    pub fn events(&self, path: &str) -> Result<impl Iterator<Item = String> + use<>> {
        let lines = BufReader::new(self.call(Method::GET, path, "")?.into_body().into_reader()).lines();
        Ok(lines.map_while(Result::ok).filter_map(|line| Some(line.strip_prefix("event:")?.trim().to_owned())))
    }

    fn call(&self, method: Method, path: &str, body: &str) -> Result<Response<Body>> {
        let request = Request::builder().method(&method).uri(format!("{}{path}", self.url));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        self.agent.run(request.body(body)?).with_context(|| format!("no answer to {method} {path}"))
    }
}

impl Reply {
    fn read(response: Response<Body>) -> Result<Self> {
        let (head, mut body) = response.into_parts();
        Ok(Self { status: head.status.as_u16(), headers: head.headers, text: body.read_to_string()? })
    }

    #[track_caller]
    pub fn require(self, status: u16) -> Result<Self> {
        let caller = std::panic::Location::caller();
        ensure!(self.status == status, "{caller} wanted {status} and got {}: {}", self.status, self.gist());
        Ok(self)
    }

    /// Empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    /// Null if it is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    /// The text at a JSON pointer.
    pub fn field(&self, pointer: &str) -> Result<String> {
        let text = self.json().pointer(pointer).and_then(Value::as_str).map(str::to_owned);
        text.with_context(|| format!("no {pointer} in {}", self.gist()))
    }

    /// The value of a form's input.
    pub fn input(&self, name: &str) -> Result<&str> {
        let tag = self.text.split('<').find(|tag| tag.contains(&format!(r#"name="{name}""#)));
        let value = tag.and_then(|tag| tag.split_once(r#"value=""#)?.1.split('"').next());
        value.with_context(|| format!("no input {name} in {}", self.gist()))
    }

    fn gist(&self) -> String {
        format!("{:.300}", self.text.rsplit("<main").next().unwrap_or_default())
    }
}
