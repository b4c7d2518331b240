//! Lets a save that needs no new library code do without tracing and pruning.
//!
//! A pruned text of the libraries is cached under the library functions that the solver can run.
//! Most saves leave those as they were. This is only a guess at a good text, and the bundle that is
//! made with it is proved like any other. If the solver has come to need one more constant, say,
//! that bundle does not compile, and the libraries are pruned again.
//!
//! The proof does not see the solver's code for other targets, or its debug assertions. What those
//! call must keep its body, and any edit can make them call something new, even by an operator in
//! another function. So a solver with such code gets a text again only if its tokens are the same.

use crate::ladder::Candidate;
use crate::libraries::Libraries;
use crate::proof::Finding;
use crate::prune::has_conditional_code;
use crate::syntax::{
    Token, attributes_before, cursors, len_up_to_body_or_semicolon, tokenize, tokens_in,
};
use anyhow::Result;
use cargo_metadata::Edition;
use files::{Cache, Key};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The words that the name of an item with no code of its own follows. `!` is `macro_rules!`'s.
const DEFINING_WORDS: [&str; 8] =
    ["struct", "enum", "union", "trait", "type", "const", "static", "!"];

/// What an earlier pruning left of the libraries.
#[derive(Serialize, Deserialize)]
pub struct PrunedLibraries {
    pub text: String,
    /// What was found of the bundle that had it, and is likely to be found of the next.
    pub finding: Finding,
    /// The types, constants and macros of `text` that its solver named. A solver that no longer
    /// names one of them must not be burdened with it, as it may be a large table.
    named_items: BTreeSet<String>,
    /// The macros, constants and types of `text` that mean something else in another build.
    conditional_items: BTreeSet<String>,
    /// The digest of its solver's tokens.
    solver_digest: u64,
}

pub fn key(
    cache: &Cache,
    libraries: &Libraries,
    live_functions: &[&str],
    editions: &[Edition],
) -> Key {
    cache.key("pruned").with(libraries.digest).with(editions).with_text(&live_functions.join("\n"))
}

/// The text that is cached under `key`, if it suits this solver too.
pub fn load(cache: &Cache, key: Key, solver_part: &str) -> Result<Option<PrunedLibraries>> {
    let Some(pruned) = cache.load::<PrunedLibraries>(key) else { return Ok(None) };
    let tokens = tokenize(solver_part)?;
    if pruned.solver_digest == digest_of(&tokens) {
        return Ok(Some(pruned));
    }

    // No later step would notice an emptied body that such code calls.
    let words = words_of(&tokens);
    let has_hidden_code =
        has_conditional_code(&tokens) || !pruned.conditional_items.is_disjoint(&words);
    // The text would be larger than this solver needs.
    let has_spare_items = !pruned.named_items.is_subset(&words);
    if has_hidden_code || has_spare_items {
        return Ok(None);
    }
    Ok(Some(pruned))
}

pub fn store(cache: &Cache, key: Key, candidate: &Candidate, solver_part: &str) -> Result<()> {
    let solver_tokens = tokenize(solver_part)?;
    let solver_words = words_of(&solver_tokens);
    let library_tokens = tokenize(&candidate.libraries)?;
    let mut named_items = BTreeSet::new();
    for pair in library_tokens.windows(2) {
        // The `fn` of `const fn` is no name, and neither is the `x` of `!x`, but a name too many
        // only costs a pruning.
        if DEFINING_WORDS.contains(&pair[0].text) && solver_words.contains(pair[1].text) {
            named_items.insert(pair[1].text.to_owned());
        }
    }
    let pruned = PrunedLibraries {
        text: candidate.libraries.clone(),
        finding: candidate.finding.clone(),
        named_items,
        conditional_items: conditional_items(&library_tokens),
        solver_digest: digest_of(&solver_tokens),
    };
    Ok(cache.store(key, &pruned)?)
}

/// The names through which a solver can have hidden code without a condition of its own, as it has
/// with `if WIDE { ... }` after `const WIDE: bool = cfg!(target_pointer_width = "64");`.
fn conditional_items(tokens: &[Token]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (index, keyword) in cursors(tokens).enumerate() {
        // The `const N: usize` of a list of generic parameters defines no item.
        let is_parameter = keyword.comes_after(&["<"]) || keyword.comes_after(&[","]);
        let name = match &tokens[index..] {
            [first, _bang, name, ..] if first.text == "macro_rules" => name,
            [first, name, ..] if first.text == "type" => name,
            [first, name, colon, ..]
                if first.text == "const" && colon.text == ":" && !is_parameter =>
            {
                name
            }
            _ => continue,
        };
        let definition = &tokens[index..][..len_up_to_body_or_semicolon(&tokens[index..])];
        let has_condition = attributes_before(keyword)
            .iter()
            .any(|attribute| has_conditional_code(tokens_in(tokens, &attribute.range)));
        if has_condition || has_conditional_code(definition) {
            names.insert(name.text.to_owned());
        }
    }
    names
}

fn digest_of(tokens: &[Token]) -> u64 {
    let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    bytewise::digest_bytes(texts.join(" ").as_bytes())
}

fn words_of(tokens: &[Token]) -> BTreeSet<String> {
    tokens.iter().filter(|token| token.is_word).map(|token| token.text.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::{load, store};
    use crate::ladder::{Candidate, Pruning};
    use crate::proof::{Finding, Proof};
    use camino::Utf8Path;
    use files::Cache;

    const LIBRARIES: &str = "macro_rules! assume { ($e:expr) => { debug_assert!($e) } }
        pub const WIDE: bool = cfg!(windows);
        #[cfg(windows)] pub type Word = u8;
        pub const LIMIT: u8 = 1;";

    #[test]
    fn a_solver_with_code_that_the_proof_cannot_see_is_pruned_again_after_any_edit() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(Utf8Path::from_path(folder.path()).unwrap(), "1.89").unwrap();
        let key = cache.key("test");
        let candidate = Candidate {
            source: String::new(),
            libraries: LIBRARIES.to_owned(),
            pruning: Pruning::Live,
            finding: Finding { proof: Proof::Proved, editions: vec![], unsafe_editions: vec![] },
        };
        for (main, is_reused) in [
            ("f(LIMIT);", true),
            ("#[cfg(not(all()))] f(a);", true),
            ("#[cfg(target_feature = \"avx2\")] f(a);", false),
            ("debug_assert!(f(a));", false),
            ("assume!(f(a));", false),
            ("if WIDE { f(a); }", false),
            ("f(Word::MAX);", false),
        ] {
            let solver =
                |body: &str| format!("fn f(a: M) -> M {{ {body} }} fn main() {{ {main} }}");
            store(&cache, key, &candidate, &solver("a + a")).unwrap();
            assert!(load(&cache, key, &solver("a + /* Why. */ a")).unwrap().is_some(), "{main}");
            assert_eq!(load(&cache, key, &solver("a / a")).unwrap().is_some(), is_reused, "{main}");
        }
    }
}
