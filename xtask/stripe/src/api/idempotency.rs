//! A key's first answer is given again for 24 hours, whatever it was.

use serde::{Deserialize, Serialize};

use super::{Answer, Params, Refusal};
use crate::{
    Provider,
    account::{Account, DAY, now},
};

pub struct Key {
    pub name: String,
    request: String,
}

#[derive(Serialize, Deserialize)]
pub struct Remembered {
    request: String,
    since: i64,
    /// None while the first call is being served.
    answer: Option<Answer>,
}

impl Remembered {
    pub fn is_answered(&self) -> bool {
        self.answer.is_some()
    }
}

impl Key {
    pub fn new(name: &str, path: &str, params: &Params) -> Result<Self, Refusal> {
        if name.len() > 255 {
            return Err(Refusal::plainly("An idempotency key has at most 255 characters."));
        }
        Ok(Self { name: name.to_owned(), request: format!("{path} {}", params.nested()) })
    }

    /// Returns the answer to replay. Without one, the key is this call's until it is settled.
    pub(super) fn claim(&self, account: &mut Account) -> Result<Option<Answer>, Refusal> {
        let oldest = now() - DAY;
        account.idempotency_keys.retain(|_, remembered| remembered.since > oldest);
        match account.idempotency_keys.get(&self.name) {
            Some(first) if first.request != self.request => {
                Err(Refusal::of_idempotency("A key can only be used with the parameters it was first used with."))
            }
            Some(Remembered { answer: Some(answer), .. }) => Ok(Some(answer.clone())),
            Some(_) => {
                let refusal = Refusal::because("idempotency_key_in_use", "Another request is using this key.");
                Err(refusal.with_status(409))
            }
            None => {
                let claim = Remembered { request: self.request.clone(), since: now(), answer: None };
                account.idempotency_keys.insert(self.name.clone(), claim);
                Ok(None)
            }
        }
    }

    /// Without an answer to keep, the key is free again.
    pub(super) fn settle(&self, account: &mut Account, answer: Option<Answer>) {
        if answer.is_none() {
            account.idempotency_keys.remove(&self.name);
        } else if let Some(remembered) = account.idempotency_keys.get_mut(&self.name) {
            remembered.answer = answer;
        }
    }
}

impl Provider {
    /// As if 24 hours had passed.
    pub fn forget_idempotency_keys(&self) {
        self.change(|account| account.idempotency_keys.clear());
    }
}
