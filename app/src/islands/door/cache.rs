//! The browser's cache for one door. It has the list, which is too large for local storage, and the page with its
//! files, which the service worker serves when the site does not answer. It is named by the page's path.

use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Cache, CacheStorage, RegistrationOptions, Response,
    js_sys::{Array, Promise},
};

const LIST: &str = "/door/kept-list";

/// Browsers have none for a page on plain http.
pub fn is_available() -> bool {
    window().is_secure_context()
}

pub async fn keep_list(performance: &str, json: &str) -> Option<()> {
    let response = Response::new_with_opt_str(Some(json)).ok()?;
    settled(open(performance).await?.put_with_str(LIST, &response)).await.map(drop)
}

pub async fn list(performance: &str) -> Option<String> {
    read(&open(performance).await?, LIST).await
}

/// The files are those that the kept page names, which a new release may have changed since this one was loaded.
pub async fn keep_page(performance: &str) -> Option<()> {
    let (cache, path, options) = (open(performance).await?, page(performance), RegistrationOptions::new());
    options.set_scope("/door");
    settled(window().navigator().service_worker().register_with_options("/door/worker.js", &options)).await?;
    settled(cache.add_with_str(&path)).await?;
    let html = read(&cache, &path).await?;
    let mut files = Vec::new();
    for file in html.split('"').filter(|text| text.starts_with("/pkg/") || text.starts_with("/assets/")) {
        files.push(file.to_owned());
        if let Some(folder) = file.strip_suffix("zaseki.css") {
            files.extend([format!("{folder}scanner.js"), format!("{folder}scanner.wasm")]);
        }
    }
    for file in files {
        settled(cache.add_with_str(&file)).await?;
    }
    Some(())
}

pub fn delete(performance: &str) {
    if let Some(caches) = caches() {
        drop(caches.delete(&page(performance)));
    }
}

/// Those of which this phone has a cache.
pub async fn performances() -> Vec<String> {
    let Some(caches) = caches() else { return Vec::new() };
    let Some(names) = settled(caches.keys()).await else { return Vec::new() };
    let names = Array::from(&names).to_vec();
    names.iter().filter_map(|name| Some(name.as_string()?.strip_prefix("/door/")?.to_owned())).collect()
}

pub async fn settled(promise: Promise) -> Option<JsValue> {
    JsFuture::from(promise).await.ok()
}

async fn open(performance: &str) -> Option<Cache> {
    Some(settled(caches()?.open(&page(performance))).await?.unchecked_into())
}

async fn read(cache: &Cache, path: &str) -> Option<String> {
    let response: Response = settled(cache.match_with_str(path)).await?.dyn_into().ok()?;
    settled(response.text().ok()?).await?.as_string()
}

fn caches() -> Option<CacheStorage> {
    window().caches().ok().filter(|_| is_available())
}

fn page(performance: &str) -> String {
    format!("/door/{performance}")
}
