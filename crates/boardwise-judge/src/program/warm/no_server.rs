//! Windows can neither fork nor pass on further descriptors, so every program is declined there.

use std::convert::Infallible;
use std::io;
use std::process::Command;

use crate::program::run::{Allowance, Desk, Run, Stop};

pub struct Server {
    pub desk: Desk,
    pub runs: usize,
    pub is_fit: bool,
    never: Infallible,
}

impl Server {
    pub fn start(_: &Command, _: Desk, _: Allowance, _: Stop) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub fn run(&mut self, _: &[&str], _: Allowance, _: bool, _: Stop) -> Option<Run> {
        match self.never {}
    }
}
