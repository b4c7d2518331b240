//! What `cfg` will say on a judge, as far as that is known here.

use super::edits::Edits;
use super::words::{Token, spells};
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Meta, Token};

/// `None` is unknown.
#[derive(Clone, Copy, Default)]
pub struct Conditions<'a> {
    pub features: Option<&'a [String]>,
    pub online_judge: Option<bool>,
}

impl Conditions<'_> {
    pub fn holds(&self, condition: &Meta) -> Option<bool> {
        let name = condition.path().get_ident()?.to_string();
        match (condition, &*name) {
            (Meta::Path(_), "test" | "doc" | "doctest") => Some(false),
            (Meta::Path(_), "ONLINE_JUDGE") => self.online_judge,
            (Meta::NameValue(pair), "feature") => match &pair.value {
                Expr::Lit(ExprLit { lit: Lit::Str(name), .. }) => {
                    Some(self.features?.contains(&name.value()))
                }
                _ => None,
            },
            (Meta::List(list), "all" | "any" | "not" | "cfg" | "cfg_attr") => {
                let parts =
                    list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
                let parts: Vec<_> = parts.iter().map(|part| self.holds(part)).collect();
                let decided_by = |value: bool| match parts.contains(&Some(value)) {
                    true => Some(value),
                    false => (!parts.contains(&None)).then_some(!value),
                };
                match &*name {
                    "all" => decided_by(false),
                    "any" => decided_by(true),
                    "not" => parts.first()?.map(|part| !part),
                    _ => *parts.first()?,
                }
            }
            _ => None,
        }
    }

    /// A judge sets no feature, so each that is on is spelt as a condition that always holds.
    pub fn spell_out_features(&self, tokens: &[Token], edits: &mut Edits) {
        let mut depth = 0;
        for (index, token) in tokens.iter().enumerate() {
            let follows = |texts: &[&str]| spells(tokens, index.wrapping_sub(texts.len()), texts);
            match token.text {
                "(" if depth > 0
                    || follows(&["cfg"])
                    || follows(&["cfg_attr"])
                    || follows(&["cfg", "!"]) =>
                {
                    depth += 1
                }
                ")" if depth > 0 => depth -= 1,
                name if depth > 0 && follows(&["feature", "="]) => {
                    let is_it = |feature: &String| feature == name.trim_matches('"');
                    if self.features.unwrap_or_default().iter().any(is_it) {
                        edits.replace(tokens[index - 2].range.start..token.range.end, "all()");
                    }
                }
                _ => {}
            }
        }
    }
}
