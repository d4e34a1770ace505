use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Result, bail};

use crate::output;
use crate::status::{Status, note};

/// Try the puzzles by hand, on a page in your browser
#[derive(clap::Args)]
#[command(after_help = "The page is served to this machine alone, and works offline.

Examples:
  boardwise serve
  boardwise serve --port 8080")]
pub struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "P", default_value_t = 1783)]
    port: u16,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let port = self.port;
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Ok(listener) => listener,
            Err(error) if error.kind() == ErrorKind::AddrInUse => {
                bail!(
                    "port {port} is already in use; choose another with --port, or --port 0 for any free one"
                )
            }
            Err(error) => {
                bail!("cannot listen on port {port}: {error}; choose another with --port")
            }
        };
        output::print(&format!("http://{}/\n", listener.local_addr()?))?;
        note("Open that address in a browser. Ctrl-C stops the server.");
        boardwise_web::serve(listener)?;
        Ok(Status::Done)
    }
}
