//! Random secrets, and the hash under which they are stored.

use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};

const LENGTH: usize = 26;
const LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// 130 random bits, in capitals and digits: these make the smallest QR code, and a hand scanner
/// types them alike on every keyboard layout.
pub fn generate() -> String {
    LETTERS.choose_iter(&mut rand::rng()).into_iter().flatten().take(LENGTH).map(|&letter| char::from(letter)).collect()
}

/// The same secret again for the same random `seed`.
pub fn grown_from(seed: uuid::Uuid) -> String {
    Sha256::digest(seed)
        .iter()
        .take(LENGTH)
        .map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]))
        .collect()
}

pub fn looks_like_one(text: &str) -> bool {
    text.trim().len() == LENGTH && text.trim().bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// A short name for some text, to tell later whether it is still the same.
pub fn digest(text: &str) -> String {
    hex::encode(&hash(text)[..6])
}

/// The same, where nobody may be able to make two texts with one name.
pub fn long_digest(text: &str) -> String {
    hex::encode(hash(text))
}

/// A fast hash is enough, because a secret is random and not chosen.
pub fn hash(secret: &str) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}
