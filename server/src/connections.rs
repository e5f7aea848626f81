//! Accepting connections, and letting go of them without failing a request.

use std::{convert::Infallible, net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use anyhow::Result;
use axum::http::{HeaderValue, header};
use futures::FutureExt;
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use nix::sys::{
    resource::{Resource, getrlimit, setrlimit},
    socket::{setsockopt, sockopt::TcpUserTimeout},
};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{live, router::Routes};

/// lb may be about to send on a connection that looks idle, and does not send a POST twice. So lb
/// must be the one to close it, which it does after a second.
const LINGER: Duration = Duration::from_millis(1500);
const LAST_REQUESTS: Duration = Duration::from_secs(10);

/// With room for a rush of connections, and a descriptor for each live map.
pub fn listen(address: SocketAddr) -> Result<TcpListener> {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, most, most)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    Ok(socket.listen(4096)?)
}

/// Returns once `stop` is cancelled and the last request has been answered.
pub async fn serve(listener: TcpListener, routes: Routes, stop: CancellationToken) {
    let (routes, open) = (Arc::new(routes), TaskTracker::new());
    let begin = |(stream, peer)| drop(open.spawn(converse(stream, peer, routes.clone(), stop.child_token())));
    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok(connection) => begin(connection),
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
    // The kernel would reset those that it has accepted for us.
    if let Ok(listener) = listener.into_std() {
        while let Ok((stream, peer)) = listener.accept() {
            let stream = stream.set_nonblocking(true).and_then(|()| TcpStream::from_std(stream));
            stream.into_iter().for_each(|stream| begin((stream, peer)));
        }
    }
    open.close();
    let _ = timeout(LINGER + LAST_REQUESTS, open.wait()).await;
}

async fn converse(stream: TcpStream, peer: SocketAddr, routes: Arc<Routes>, stop: CancellationToken) {
    let _ = stream.set_nodelay(true);
    // The kernel drops a peer that has stopped reading, which no handler could notice.
    let _ = setsockopt(&stream, TcpUserTimeout, &(3 * live::SLOWEST.as_millis() as u32));

    let service = service_fn(|request| {
        routes.answer(request, peer).map(|mut response| {
            if stop.is_cancelled() {
                response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            Ok::<_, Infallible>(response)
        })
    });
    let mut connection = pin!(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        biased;
        _ = connection.as_mut() => return,
        () = stop.cancelled().then(|()| sleep(LINGER)) => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = connection.await;
}
