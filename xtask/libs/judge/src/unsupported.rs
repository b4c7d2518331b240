//! What a package may ask for that could change a verdict, and that the judge cannot do.
//!
//! A case that needs one of these is `JE`. Manifests store their names, so none may be renamed.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unsupported {
    /// The package asks for a checker, and has none that we could take.
    MissingChecker,
    MissingInteractor,
    /// A case gives the solver command-line arguments.
    Args,
    /// A case puts files into the solver's folder.
    CaseFiles,
    /// Files of the judge's are compiled along with each submission.
    IncludedFiles,
    /// The input and the output are one file, or one of them is in some other folder.
    NamedFiles,
    StaticValidator,
    SubmitAnswer,
    CustomGrader,
    /// A lower score is better, so a score of 0 is no failure.
    MinimisedScore,
    /// A group chooses one of several validators.
    ValidatorChoice,
    /// The default validator is given a flag that it does not have.
    UnknownFlags,
    /// Rust is not among the languages that the problem allows.
    OtherLanguages,
    /// The package is of a type or a version that we do not know.
    UnknownType,
    /// A setting that may decide verdicts cannot be read.
    BrokenSettings,
    /// The solver runs several times, in a way that we do not know.
    UnknownPasses,
    /// Some of the package's tests are not there, or are not usable.
    MissingTests,
    /// The case lies in a copy of a package, whose referee or flags do not rule from there.
    NotImported,
}
