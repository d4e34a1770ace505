//! The labels of a progress bar.

use std::fmt;

use crate::budget::Stage;

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SearchingColumns => out.write_str("searching columns"),
            Self::SearchingRows => out.write_str("searching rows"),
            Self::TestingNimber { nimber, table_bytes } => {
                write!(out, "moves for nimber {nimber} ({} MB)", table_bytes >> 20)
            }
            Self::Certifying => out.write_str("writing the certificate"),
            Self::Verifying => out.write_str("entries checked"),
            Self::CollectingPrimes => out.write_str("collecting prime powers"),
            Self::CountingRoutes => out.write_str("counting single routes"),
            Self::Eliminating => out.write_str("eliminating"),
            Self::FittingWindows => out.write_str("fitting windows"),
            Self::ListingExpressions => out.write_str("listing short expressions"),
            Self::TryingExpressions => out.write_str("trying longer expressions"),
            Self::SeekingWrongValue => out.write_str("looking for one wrong value"),
        }
    }
}
