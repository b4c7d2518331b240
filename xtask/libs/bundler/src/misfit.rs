//! The reasons for which a judge would not take a file that compiles here.
//!
//! Each rests on the judge's profile, which may be out of date. So the caller still gets the file.

use crate::crates::{MissingFeatures, missing_features};
use crate::libraries::Libraries;
use crate::on_judge::{NewerItem, Submission};
use crate::proof::Finding;
use crate::request::BundleRequest;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub enum Misfit {
    TooLarge {
        limit_bytes: usize,
    },
    /// It compiles in none of the judge's editions.
    Edition,
    NewerItems(BTreeSet<NewerItem>),
    MissingFeatures(MissingFeatures),
}

pub fn misfits(
    request: &BundleRequest,
    libraries: &Libraries,
    submission: &Submission,
    finding: &Finding,
) -> Vec<Misfit> {
    let profile = request.profile;
    let mut misfits = Vec::new();
    if let Some(limit_bytes) = profile.source_limit_bytes
        && profile.sure
        && submitted_bytes(&submission.source) > limit_bytes
    {
        misfits.push(Misfit::TooLarge { limit_bytes });
    }
    if !finding.editions.iter().any(|&edition| profile.has_edition(edition)) {
        misfits.push(Misfit::Edition);
    }
    if !submission.newer_items.is_empty() {
        misfits.push(Misfit::NewerItems(submission.newer_items.clone()));
    }
    misfits
        .extend(missing_features(request, &libraries.all).into_iter().map(Misfit::MissingFeatures));
    misfits
}

/// The size of a text as a judge counts it. A browser posts each line break as CRLF.
pub fn submitted_bytes(text: &str) -> usize {
    text.len() + text.matches('\n').count()
}
