//! Sending this app's changes to kv, and hearing everyone's.

use std::{sync::Arc, time::Duration};

use fred::{
    clients::SubscriberClient,
    prelude::{EventInterface, PubsubInterface},
};
use site::change_bus::ChangeBus;
use tokio::time::{sleep, timeout};

use super::Feeds;

/// The pause merges a rush's changes into a few messages.
pub async fn send(changes: &ChangeBus) {
    loop {
        let _ = changes.send_next().await;
        sleep(Duration::from_millis(25)).await;
    }
}

pub async fn hear(kv: SubscriberClient, channel: String, feeds: Arc<Feeds>) {
    let mut messages = kv.message_rx();
    loop {
        // Not even a heartbeat means that the subscription is gone, whatever the reason.
        let _ = kv.subscribe(&channel).await;
        while let Ok(received) = timeout(2 * ChangeBus::HEARTBEAT, messages.recv()).await {
            // Messages were missed if this fell behind.
            let message = received.ok().and_then(|message| message.value.as_string());
            feeds.hear(message.as_deref().unwrap_or(ChangeBus::ANYTHING));
        }
        sleep(Duration::from_millis(100)).await;
    }
}
