//! The `Stripe-Signature` header: `t=TIME,v1=HEX`, with several `v1` while a secret is being replaced.

use chrono::Utc;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::Stripe;

const TOLERANCE_SECONDS: u64 = 300;

impl Stripe {
    pub(in crate::payments) fn has_signed(&self, header: &str, body: &[u8]) -> bool {
        is_valid(&self.account.webhook_secret, header, body, Utc::now().timestamp())
    }
}

fn is_valid(secret: &str, header: &str, body: &[u8], now: i64) -> bool {
    let values = |name: &'static str| header.split(',').filter_map(move |part| part.trim().strip_prefix(name));
    let is_fresh = |time: &&str| time.parse().is_ok_and(|time| now.abs_diff(time) <= TOLERANCE_SECONDS);
    let Some(time) = values("t=").next().filter(is_fresh) else { return false };
    let Ok(mac) = Hmac::<Sha256>::new_from_slice(secret.as_bytes()) else { return false };
    let mac = mac.chain_update(time).chain_update(".").chain_update(body);
    values("v1=").filter_map(|given| hex::decode(given).ok()).any(|given| mac.clone().verify_slice(&given).is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIGNED: &str = "0944eda1d221748c796dbc44bc872ca0ae71f44440bb374028a3865326815c70";

    #[test]
    fn one_right_signature_of_a_fresh_time_is_enough() {
        let header = format!("t=1000,v1=00ff,v1={SIGNED},v0=00");
        let at = |now| is_valid("whsec_x", &header, b"{}", now);
        assert_eq!([699, 700, 1300, 1301].map(at), [false, true, true, false]);
        assert!(!is_valid("whsec_y", &header, b"{}", 1000));
        assert!(!is_valid("whsec_x", &header, b"{} ", 1000));
        for header in [format!("t=1001,v1={SIGNED}"), format!("t=1000,v0={SIGNED}"), "t=1000,v1=".to_owned()] {
            assert!(!is_valid("whsec_x", &header, b"{}", 1000), "{header}");
        }
    }
}
