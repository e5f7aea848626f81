//! A time limit and a circuit breaker around calls to a part that may be down.

use std::time::Duration;

use recloser::{AsyncRecloser, Recloser};

use crate::{Error, Result};

pub struct Guard {
    breaker: AsyncRecloser,
    patience: Duration,
}

impl Guard {
    pub fn new(patience: Duration) -> Self {
        let breaker =
            Recloser::custom().error_rate(0.5).closed_len(20).half_open_len(2).open_wait(Duration::from_secs(1));
        Self { breaker: breaker.build().into(), patience }
    }

    /// Once half of the recent calls have failed, fails at once for a second, and then tries again.
    pub fn call<T, E>(&self, call: impl Future<Output = Result<T, E>>) -> impl Future<Output = Result<T>>
    where
        E: std::error::Error + Send + Sync + 'static,
    {
        // A client's future is kilobytes long, and each future around it would hold and move a copy.
        self.call_boxed(Box::pin(call))
    }

    async fn call_boxed<T, E>(&self, call: impl Future<Output = Result<T, E>>) -> Result<T>
    where
        E: std::error::Error + Send + Sync + 'static,
    {
        let timed = async {
            let answer =
                tokio::time::timeout(self.patience, call).await.map_err(|late| Error::Unavailable(late.into()))?;
            answer.map_err(|cause| Error::Unavailable(cause.into()))
        };
        self.breaker.call(timed).await.map_err(|failure| match failure {
            recloser::Error::Inner(error) => error,
            recloser::Error::Rejected => Error::Unavailable("the circuit breaker is open".into()),
        })
    }
}
