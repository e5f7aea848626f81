//! Making codes: a Snowflake id, through a keyed Feistel permutation, in base 30. So a code needs no
//! shared counter, and cannot be guessed from its neighbours. Where there are regions, the code's number tells which
//! one made it, so two that cannot reach each other still make none in common.

use std::sync::{Mutex, PoisonError};

use chrono::Utc;
use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};
use url::Url;

use crate::Code;

/// In one case, and without 0, o, 1, i, l and u, which are taken for each other or for v.
const ALPHABET: &[u8; 30] = b"23456789abcdefghjkmnpqrstvwxyz";
const LENGTH: u32 = 11;
/// It divides the number of codes, so a remainder outlasts the cut to `LENGTH` digits.
pub(super) const MOST_REGIONS: usize = 8;
/// 2026-01-01 in Unix milliseconds. 42 bits last 139 years from then.
const EPOCH: i64 = 1_767_225_600_000;

/// 42 bits of time, 10 of worker and 12 of sequence.
pub struct Snowflake {
    worker: u64,
    /// Time and sequence together. It only rises, so a sequence that overflows borrows the next
    /// millisecond, and a clock that steps back is waited out.
    tick: u64,
}

impl Snowflake {
    pub fn new(worker: u16) -> Self {
        Self { worker: u64::from(worker) & 0x3ff, tick: 0 }
    }

    pub fn next(&mut self, milliseconds: u64) -> u64 {
        self.tick = (self.tick + 1).max(milliseconds << 12);
        (self.tick >> 12) << 22 | self.worker << 12 | self.tick & 0xfff
    }
}

/// A one-to-one map of the 64-bit numbers, whatever the key.
pub struct Permutation(Sha256);

impl Permutation {
    const ROUNDS: u8 = 8;

    pub fn new(key: &[u8]) -> Self {
        Self(Sha256::new_with_prefix(key))
    }

    pub fn apply(&self, id: u64) -> u64 {
        let halves = ((id >> 32) as u32, id as u32);
        let (left, right) = (0..Self::ROUNDS).fold(halves, |(left, right), round| {
            let hash = self.0.clone().chain_update([round]).chain_update(right.to_be_bytes()).finalize();
            (right, left ^ u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
        });
        u64::from(right) << 32 | u64::from(left)
    }
}

/// Where the site and its short links are reached.
#[derive(Clone, Debug)]
pub struct Addresses {
    pub site: Url,
    pub links: Url,
}

impl Addresses {
    pub fn short_url(&self, code: &Code) -> String {
        format!("{}{}", self.links, code.escaped())
    }

    /// For showing: an alias in Japanese stays in Japanese.
    pub fn short_text(&self, code: &Code) -> String {
        format!("{}/{code}", self.links.authority())
    }

    /// None unless `url` has the shape of one of our short links.
    pub(super) fn code_in(&self, url: &Url) -> Option<Code> {
        let path = self.is_ours(url).then(|| url.path().trim_matches('/'))?;
        Code::in_path(&percent_decode_str(path).decode_utf8_lossy()).map(|(code, _)| code)
    }

    /// Whatever its scheme, and with or without a dot after the host.
    pub(super) fn is_ours(&self, url: &Url) -> bool {
        let place = |url: &Url| (url.host_str().map(|host| host.trim_end_matches('.').to_owned()), url.port());
        [&self.site, &self.links].map(place).contains(&place(url))
    }
}

pub struct CodeGenerator {
    pub addresses: Addresses,
    ids: Mutex<Snowflake>,
    permutation: Permutation,
    region: Option<usize>,
}

impl CodeGenerator {
    /// Two processes with one worker number could make one code. The store would catch it.
    pub fn new(addresses: Addresses, key: &[u8], worker: u16, region: Option<usize>) -> Self {
        Self { addresses, ids: Mutex::new(Snowflake::new(worker)), permutation: Permutation::new(key), region }
    }

    pub fn code(&self) -> Code {
        let now = (Utc::now().timestamp_millis() - EPOCH).max(0).cast_unsigned();
        let id = self.ids.lock().unwrap_or_else(PoisonError::into_inner).next(now);
        let number = self.permutation.apply(id);
        let number = self.region.map_or(number, |region| number - number % MOST_REGIONS as u64 + region as u64);
        let digits = (0..LENGTH).rev().map(|place| char::from(ALPHABET[(number / 30_u64.pow(place) % 30) as usize]));
        Code::spelt(digits.collect())
    }
}

/// The region that could have made this code. None unless it has a generated code's shape.
pub(super) fn region_of(key: &str) -> Option<usize> {
    let digit = |letter| ALPHABET.iter().position(|digit| *digit == letter);
    let remainder = key.bytes().try_fold(0, |remainder, letter| Some((remainder * 30 + digit(letter)?) % MOST_REGIONS));
    remainder.filter(|_| key.len() == LENGTH as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_with_one_key_one_clock_and_one_worker_number_make_codes_of_their_own() {
        let site = Url::parse("https://example.com").unwrap();
        for region in 0..MOST_REGIONS {
            let generator =
                CodeGenerator::new(Addresses { site: site.clone(), links: site.clone() }, b"key", 7, Some(region));
            assert!((0..500).all(|_| region_of(generator.code().key()) == Some(region)));
        }
        assert_eq!(["tour", "spring-tour"].map(region_of), [None; 2]);
    }
}
