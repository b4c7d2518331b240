//! Macros that read from the machine on which they are compiled.

use super::edits::Edits;
use super::words::{Token, spells};
use anyhow::{Result, bail};
use camino::Utf8Path;
use proc_macro2::Literal;
use syn::LitStr;

pub fn is_include(tokens: &[Token], index: usize) -> bool {
    ["include_str", "include_bytes", "include", "env"].contains(&tokens[index].text)
        && ["(", "[", "{"].iter().any(|open| spells(tokens, index + 1, &["!", open]))
}

/// Leaves alone what `edits` deletes already.
pub fn inline(tokens: &[Token], folder: &Utf8Path, edits: &mut Edits) -> Result<()> {
    for (index, call) in tokens.windows(5).enumerate() {
        let name = call[0].text;
        if !is_include(tokens, index) || edits.covers(call[0].range.start) {
            continue;
        }
        let path = syn::parse_str::<LitStr>(call[3].text).map(|path| folder.join(path.value()));
        let literal = match (name, path) {
            ("include_str", Ok(path)) => Literal::string(&fs_err::read_to_string(path)?),
            ("include_bytes", Ok(path)) => Literal::byte_string(&fs_err::read(path)?),
            _ => bail!(
                "this `{name}!` would not work on a judge; only include_str! and include_bytes! of a plain path can be inlined"
            ),
        };
        let mut first = index;
        while first >= 2 && spells(tokens, first - 2, &[":", ":"]) {
            first -=
                if first >= 3 && ["std", "core"].contains(&tokens[first - 3].text) { 3 } else { 2 };
        }
        let last = index + if call[4].text == "," { 5 } else { 4 };
        edits.replace(tokens[first].range.start..tokens[last].range.end, literal.to_string());
    }
    Ok(())
}
