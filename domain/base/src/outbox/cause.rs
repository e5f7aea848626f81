//! The id of the request that is being served. A job keeps it, so that one id leads through the logs
//! from lb to the mail.

use std::sync::Arc;

tokio::task_local! {
    static REQUEST_ID: Arc<str>;
}

/// Jobs that `work` queues carry `request_id`.
pub fn caused_by<T>(request_id: Arc<str>, work: impl Future<Output = T>) -> impl Future<Output = T> {
    REQUEST_ID.scope(request_id, work)
}

pub fn request_id() -> Option<Arc<str>> {
    REQUEST_ID.try_with(Arc::clone).ok()
}
