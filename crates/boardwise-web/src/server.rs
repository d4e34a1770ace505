//! The local server: the embedded page, and the views.

use std::collections::HashMap;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use boardwise::Budget;
use boardwise_judge::Options;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use crate::guard::Secret;
use crate::jobs::Jobs;
use crate::lanes::{Failure, Lanes};
use crate::reply::{refusal, response};
use crate::request::Request;
use crate::views::Judge;
use crate::{guard, views};

const LARGEST_KIB: usize = 128;
/// For the Judge view, as a saved page is long.
const LARGEST_TO_JUDGE_KIB: usize = 4096;
const HEADER_TIME: Duration = Duration::from_secs(10);
const UPLOAD_TIME: Duration = Duration::from_secs(5);

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const FILES: [(&str, &str, &str); 18] = [
    ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("../page/icon.svg")),
    ("/page.css", STYLE, include_str!("../page/page.css")),
    ("/scene.css", STYLE, boardwise::picture::STYLE),
    ("/main.js", SCRIPT, include_str!("../page/main.js")),
    ("/address.js", SCRIPT, include_str!("../page/address.js")),
    ("/api.js", SCRIPT, include_str!("../page/api.js")),
    ("/download.js", SCRIPT, include_str!("../page/download.js")),
    ("/scroll.js", SCRIPT, include_str!("../page/scroll.js")),
    ("/slots.js", SCRIPT, include_str!("../page/slots.js")),
    ("/dom.js", SCRIPT, include_str!("../page/dom.js")),
    ("/figure.js", SCRIPT, include_str!("../page/figure.js")),
    ("/judge.js", SCRIPT, include_str!("../page/judge.js")),
    ("/kept.js", SCRIPT, include_str!("../page/kept.js")),
    ("/report.js", SCRIPT, include_str!("../page/report.js")),
    ("/sketch.js", SCRIPT, include_str!("../page/sketch.js")),
    ("/look.js", SCRIPT, include_str!("../page/look.js")),
    ("/view.js", SCRIPT, include_str!("../page/view.js")),
];

struct Shared {
    secret: Secret,
    lanes: Lanes,
    jobs: Jobs,
    shelf: views::Shelf,
    judge: Judge,
}

type Parts = Path<HashMap<String, String>>;

/// Serves the page to this machine alone.
pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
    interruption: Budget,
}

impl Server {
    /// Programs are run with `options`, whose budget ends the server when it is cancelled.
    ///
    /// # Errors
    /// When the system gives no random bytes for the secret.
    pub fn new(listener: TcpListener, options: Options) -> io::Result<Self> {
        let interruption = options.budget.clone();
        let shared = Shared {
            secret: Secret::new()?,
            lanes: Lanes::new(),
            jobs: Jobs::new(),
            shelf: views::Shelf::default(),
            judge: Judge::new(options, format!("boardwise-{}", Secret::new()?.0)),
        };
        Ok(Self { listener, shared: Arc::new(shared), interruption })
    }

    /// The address that lets its holder run code.
    ///
    /// # Errors
    /// When the listener has none.
    pub fn address(&self) -> io::Result<String> {
        Ok(format!("http://{}/{}/", self.listener.local_addr()?, self.shared.secret.0))
    }

    fn router(&self) -> io::Result<Router> {
        let mut router = Router::new().route("/{secret}/run/{name}", post(job));
        // The printed address has all that the bare one has.
        for start in ["", "/{secret}"] {
            router = router.route(&format!("{start}/api/{{name}}"), post(view));
            router = router.route(&format!("{start}/decode"), post(decode));
            for (path, kind, content) in FILES {
                let file = get(async move || ([(header::CONTENT_TYPE, kind)], content));
                router = router.route(&format!("{start}{path}"), file);
            }
        }
        let port = self.listener.local_addr()?.port();
        let guard = middleware::from_fn_with_state(port, guard::admit);
        Ok(router.with_state(self.shared.clone()).layer(guard))
    }

    /// Until it is interrupted.
    ///
    /// # Errors
    /// When the listener or the runtime cannot be set up.
    pub fn serve(self) -> io::Result<()> {
        const PAUSE: Duration = Duration::from_millis(100);
        let router = self.router()?;
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            while self.interruption.check().is_ok() {
                match tokio::time::timeout(PAUSE, listener.accept()).await {
                    Ok(Ok((stream, _))) => drop(tokio::spawn(converse(stream, router.clone()))),
                    // Out of descriptors, most likely, until some connection times out.
                    Ok(Err(_)) => tokio::time::sleep(PAUSE).await,
                    Err(_) => {}
                }
            }
            self.shared.jobs.end().await;
            Ok(())
        });
        runtime.shutdown_background();
        served
    }
}

async fn converse(stream: tokio::net::TcpStream, router: Router) {
    // A job's reply is a short write after others, which would wait 40 ms for them to be acknowledged.
    let _ = stream.set_nodelay(true);
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
    // A client that leaves or stalls has nobody to be told.
    let _ = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).await;
}

async fn bytes(body: Body, most_kib: usize) -> Result<Bytes, Box<Response>> {
    let (status, message) =
        match tokio::time::timeout(UPLOAD_TIME, to_bytes(body, most_kib << 10)).await {
            Ok(Ok(bytes)) => return Ok(bytes),
            Ok(Err(_)) => (
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("This is too large: the page takes {most_kib} KiB. Use the command line."),
            ),
            Err(_) => (StatusCode::REQUEST_TIMEOUT, "The request did not arrive in time.".into()),
        };
    Err(refusal(status, &message).into())
}

async fn fields(name: &str, body: Body) -> Result<Request, Box<Response>> {
    let most_kib = if name == "judge" { LARGEST_TO_JUDGE_KIB } else { LARGEST_KIB };
    Request::parse(&bytes(body, most_kib).await?).ok_or_else(|| {
        refusal(StatusCode::BAD_REQUEST, "Send the fields as a JSON object of strings.").into()
    })
}

/// The text of a file that the page has opened, as the command line would read it.
async fn decode(body: Body) -> Response {
    match bytes(body, LARGEST_TO_JUDGE_KIB).await {
        Ok(bytes) => response(StatusCode::OK, views::decode(&bytes)),
        Err(refused) => *refused,
    }
}

async fn job(State(shared): State<Arc<Shared>>, Path(parts): Parts, body: Body) -> Response {
    if !shared.secret.is(&parts["secret"]) {
        let message = "Only the address that 'boardwise serve' printed may run programs.";
        return refusal(StatusCode::FORBIDDEN, message);
    }
    let request = match fields(&parts["name"], body).await {
        Ok(request) => request,
        Err(refused) => return *refused,
    };
    let own = shared.clone();
    match shared.jobs.start(move |budget| own.judge.run(&parts["name"], &request, budget)).await {
        Some(lines) => {
            ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::new(lines)).into_response()
        }
        None => refusal(StatusCode::CONFLICT, "Another page is judging. Stop it, or wait for it."),
    }
}

async fn view(State(shared): State<Arc<Shared>>, Path(parts): Parts, body: Body) -> Response {
    let request = match fields(&parts["name"], body).await {
        Ok(request) => request,
        Err(refused) => return *refused,
    };
    let own = shared.clone();
    let show = move |budget: &Budget| {
        views::show(&parts["name"], &request, budget, &own.shelf, &own.judge)
    };
    // A mistake in a field is an ordinary reply, which keeps it out of the browser's console.
    match shared.lanes.run(show).await {
        Ok(json) => response(StatusCode::OK, json),
        Err(Failure::Busy) => refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            "Other searches are running. Try again in a few seconds.",
        ),
        Err(Failure::Panicked) => refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "This request met a bug in boardwise. The terminal has the details.",
        ),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_page_is_small() {
        assert!(super::FILES.iter().map(|(_, _, content)| content.len()).sum::<usize>() < 150_000);
    }
}
