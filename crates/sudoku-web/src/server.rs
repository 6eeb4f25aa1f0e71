//! The socket, and what answers on it.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::http::{Method, Uri};
use axum::middleware::from_fn_with_state;
use axum::serve::Listener;
use axum::{BoxError, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;

use crate::executor::Executor;
use crate::failure::Failure;
use crate::{Limits, api, guard, page};

/// How long a connection may take to send a request's headers, or stay idle.
const HEADER_TIME: Duration = Duration::from_secs(30);

/// A server for the page, which only this computer can reach.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    limits: Limits,
}

impl Server {
    /// Listens on a port of 127.0.0.1, or on any free one if `port` is 0.
    ///
    /// # Errors
    /// The port is in use, or is not this user's to open.
    pub fn bind(port: u16, limits: Limits) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, limits })
    }

    /// Where the server listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers requests for as long as the process lives. This blocks, and brings its own runtime.
    ///
    /// # Errors
    /// The system would not start the runtime.
    pub fn run(self) -> io::Result<()> {
        let router = self.router();
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let mut listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                let (stream, _) = Listener::accept(&mut listener).await;
                tokio::spawn(serve_connection(stream, router.clone()));
            }
        })
    }

    fn router(&self) -> Router {
        page::routes()
            .merge(api::routes().with_state(Executor::new(self.limits)))
            .fallback(async |uri: Uri| Failure::NotFound(uri))
            .method_not_allowed_fallback(async |method: Method, uri| Failure::Method(method, uri))
            .layer(DefaultBodyLimit::max(self.limits.request_bytes))
            .layer(from_fn_with_state(self.address.port(), guard::admit))
    }
}

/// Serves one connection. `axum::serve` is not used, since it would wait for headers for ever. An error
/// ends only this connection.
async fn serve_connection(stream: TcpStream, router: Router) -> Result<(), BoxError> {
    stream.set_nodelay(true)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
    Ok(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).await?)
}
