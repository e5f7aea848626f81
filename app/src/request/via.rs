//! The channel that brought a visitor, such as a flyer. Each page hands it on to the next in the
//! address, until the booking keeps it.

use std::fmt::Display;

use axum::http::Uri;
use base::ids::ChannelId;
use url::form_urlencoded;

use super::WithParam;

#[derive(Clone, Copy, Debug)]
pub struct Via(pub Option<ChannelId>);

impl Via {
    /// Nonsense is no channel, and never stands in a booking's way.
    pub fn parse(text: &str) -> Self {
        Self(text.parse().ok())
    }

    pub fn of(address: &Uri) -> Self {
        let mut query = form_urlencoded::parse(address.query().unwrap_or_default().as_bytes());
        query.find(|(name, _)| name == "via").map_or(Self(None), |(_, text)| Self::parse(&text))
    }

    pub fn text(self) -> String {
        self.0.map(|channel| channel.to_string()).unwrap_or_default()
    }

    /// `path`, handing the channel on.
    pub fn on(self, path: impl Display) -> String {
        path.with_param("via", self.text())
    }
}
