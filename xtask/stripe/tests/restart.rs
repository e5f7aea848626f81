//! The demo's payments outlast the program.

#![cfg(test)]

use std::{path::Path, process::Stdio};

use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use stripe_stand_in::API_VERSION;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

/// With its address.
async fn start(state: &Path) -> (Child, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stripe-stand-in"));
    command.args(["--secret-key=sk_test_1", "--webhook-secret=whsec_1", "--state"]).arg(state);
    let mut program = command.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let mut greeting = String::new();
    BufReader::new(program.stdout.as_mut().unwrap()).read_line(&mut greeting).await.unwrap();
    (program, greeting.split_whitespace().last().unwrap().to_owned())
}

async fn send(request: RequestBuilder) -> Value {
    request.send().await.unwrap().error_for_status().unwrap().json().await.unwrap()
}

#[tokio::test]
async fn a_payment_its_key_and_its_unsent_events_outlast_a_kill() {
    #[expect(deprecated, reason = "the whole workspace is built with ring")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
    let control =
        |url: &str, action: &str, body: Value| send(client.post(format!("{url}/control/{action}")).json(&body));
    let create = |url: &str| {
        let request = client.post(format!("{url}/v1/checkout/sessions")).bearer_auth("sk_test_1");
        send(request.header("stripe-version", API_VERSION).header("idempotency-key", "once").form(&[
            ("mode", "payment"),
            ("success_url", "https://example.org/"),
            ("line_items[0][quantity]", "2"),
            ("line_items[0][price_data][currency]", "jpy"),
            ("line_items[0][price_data][unit_amount]", "3000"),
            ("line_items[0][price_data][product_data][name]", "Hamlet"),
        ]))
    };
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("payments.json");

    let (mut program, url) = start(&state).await;
    let session = create(&url).await;
    control(&url, "pay", json!({ "payment": session["url"] })).await;
    program.kill().await.unwrap();

    let (_program, url) = start(&state).await;
    assert_eq!(create(&url).await["id"], session["id"]);
    let totals = json!({ "taken": 6000, "refunded": 0, "payments": 1, "refunds": 0, "payable": 0 });
    assert_eq!(control(&url, "totals", json!({})).await, totals);
    assert_eq!(control(&url, "status", json!({})).await["waiting_webhooks"], 2);
}
