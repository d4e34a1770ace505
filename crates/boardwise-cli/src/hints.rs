//! The library's faults, with the flag that offers the way out.

use boardwise::view::Tell;
use boardwise::{Error, MathFault, formula, game, guess, path, walk};

pub trait Hinted: Tell + Sized {
    fn hint(&self) -> Option<&'static str>;

    /// The error, with its hint on a second line.
    fn hinted(self) -> Error {
        match self.hint() {
            Some(hint) => Error::from(self).reword(|cause| format!("{cause}\nhint: {hint}")),
            None => self.into(),
        }
    }
}

impl Hinted for MathFault {
    fn hint(&self) -> Option<&'static str> {
        match self {
            Self::TooManyDigits(_)
            | Self::TooSlow { is_exact: true }
            | Self::TooMuchMemory { is_exact: true, .. } => Some("add --mod 1000000007"),
            Self::HardModulus => Some("--mod 1000000007 is such a modulus"),
            _ => None,
        }
    }
}

impl Hinted for path::Fault {
    fn hint(&self) -> Option<&'static str> {
        match self {
            Self::ManyCells { .. } => Some("--free drops the rule"),
            Self::NeverSettles => Some("give ROWS, as in: path 10 --formula"),
            _ => None,
        }
    }
}

impl Hinted for game::Fault {
    fn hint(&self) -> Option<&'static str> {
        match self {
            Self::NoMemory { .. } => Some("lower --memory"),
            Self::NoMemoryToCertify => Some("raise --memory"),
            Self::Unfinished { fault, .. } => fault.hint(),
            _ => None,
        }
    }
}

impl Hinted for game::Refusal {
    fn hint(&self) -> Option<&'static str> {
        (*self == Self::NoMemory).then_some("raise --memory")
    }
}

impl Hinted for walk::Fault {
    fn hint(&self) -> Option<&'static str> {
        match self {
            Self::Math(fault) => fault.hint(),
            Self::Unfit(_) => Some("leave out --method"),
            _ => None,
        }
    }
}

impl Hinted for guess::Fault {
    fn hint(&self) -> Option<&'static str> {
        match self {
            Self::NextOfTable => Some("as in --at 10,20"),
            Self::Value(formula::Fault::TooFar | formula::Fault::LongList { .. }) => {
                Some("--mod gives the modulus")
            }
            Self::Value(formula::Fault::Math(fault)) => fault.hint(),
            _ => None,
        }
    }
}

impl Hinted for guess::ReadFault {
    fn hint(&self) -> Option<&'static str> {
        match self {
            Self::Line(_, guess::Flaw::WordAmongNumbers(_)) => Some("--offset gives that index"),
            Self::ListOrTable { .. } => Some("--as list or --as table says which"),
            _ => None,
        }
    }
}
