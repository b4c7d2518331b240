//! What `cfg` will say on a judge, as far as that is known here.
//!
//! We know that a judge builds no tests, which features cargo chose, what a build script set, and
//! with which cfgs the solver was judged here. All of those are decided in the text, so that the file
//! is the same program whatever flags it gets. We must not decide anything else: `cfg(unix)` holds
//! on this machine, and may not hold on the judge's.

use super::options::{CfgOption, cfg_options};
use crate::syntax::{Cursor, Edits, Token, attributes_before};
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Meta, MetaList};

/// A condition that always holds. It stands for a cfg that cargo sets and a judge does not.
pub const ALWAYS: &str = "all()";

/// A condition that never holds.
const NEVER: &str = "any()";

/// The cfgs that one judge's flags may set and another's may not.
const FLAG_CFGS: [&str; 3] = ["ONLINE_JUDGE", "atcoder", "debug_assertions"];

/// A cfg that the caller sets in every build for a judge. It holds in a bundle.
pub const JUDGED_BUILD_CFG: &str = "xtask_judged";

/// A cfg that only the caller's build with overflow checks sets. Code under it is in no bundle.
pub const QUICK_BUILD_CFG: &str = "xtask_quick";

/// The value of a condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Truth {
    True,
    False,
    /// Only the judge's compiler can say.
    Unknown,
}

impl From<bool> for Truth {
    fn from(value: bool) -> Self {
        if value { Self::True } else { Self::False }
    }
}

/// What is known about the build of one crate.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    /// The features that are on, or `None` if they are not known.
    pub features: Option<&'a [String]>,
    /// The cfgs that the crate's build script set, each as `name` or `name="value"`.
    pub script_cfgs: &'a [String],
    /// The cfgs with which the solver is judged, or `None` if they are not known.
    pub judge_cfgs: Option<&'a [String]>,
}

impl Conditions<'_> {
    /// Nothing is known, but that tests and docs are not built.
    pub const UNKNOWN: Self = Self { features: None, script_cfgs: &[], judge_cfgs: None };

    /// The value of a predicate such as `not(test)`, or of the condition of a whole `cfg(...)` or
    /// `cfg_attr(...)` attribute.
    pub fn evaluate(&self, condition: &Meta) -> Truth {
        let Some(name) = condition.path().get_ident() else { return Truth::Unknown };
        let name = name.to_string();
        if let Meta::List(list) = condition {
            return self.evaluate_operator(&name, list);
        }
        let option = CfgOption { name, value: string_value(condition) };
        if self.is_set_by_cargo(&option) {
            return Truth::True;
        }
        match option.name.as_str() {
            "test" | "doc" | "doctest" | QUICK_BUILD_CFG => Truth::False,
            _ if self.as_judged(&option) == Truth::True => Truth::True,
            "feature" if self.features.is_some() => Truth::False,
            name if self.judge_cfgs.is_some() && !is_of_target(name) => Truth::False,
            _ => Truth::Unknown,
        }
    }

    /// The value of an option that the compiler's flags decide, and that is the same in every crate.
    fn as_judged(&self, option: &CfgOption) -> Truth {
        match self.judge_cfgs {
            Some(cfgs) if option.is_among(cfgs) => Truth::True,
            Some(_) if FLAG_CFGS.contains(&option.name.as_str()) => Truth::False,
            _ => Truth::Unknown,
        }
    }

    /// Whether the option is a feature that is on, or was set by the crate's build script.
    pub fn is_set_by_cargo(&self, option: &CfgOption) -> bool {
        if option.name == "feature"
            && let Some(feature) = &option.value
            && self.features.unwrap_or_default().contains(feature)
        {
            return true;
        }
        option.is_among(self.script_cfgs)
    }

    fn evaluate_operator(&self, operator: &str, list: &MetaList) -> Truth {
        let Ok(operands) = arguments_of(list) else { return Truth::Unknown };
        let values: Vec<Truth> = operands.iter().map(|operand| self.evaluate(operand)).collect();
        match (operator, values.as_slice()) {
            // One operand can decide these, however little is known about the others.
            ("all", _) if values.contains(&Truth::False) => Truth::False,
            ("any", _) if values.contains(&Truth::True) => Truth::True,
            ("all", _) if !values.contains(&Truth::Unknown) => Truth::True,
            ("any", _) if !values.contains(&Truth::Unknown) => Truth::False,
            ("not", [Truth::True, ..]) => Truth::False,
            ("not", [Truth::False, ..]) => Truth::True,
            ("cfg" | "cfg_attr", [condition, ..]) => *condition,
            _ => Truth::Unknown,
        }
    }

    /// Replaces each option that cargo sets by [`ALWAYS`]. A judge sets none of them, so one that
    /// is off is right as it stands.
    pub fn spell_out_cargo_options(&self, tokens: &[Token], edits: &mut Edits) {
        for (range, option) in cfg_options(tokens) {
            if self.is_set_by_cargo(&option) {
                edits.replace(range, ALWAYS);
            }
        }
    }

    /// Replaces each option that the compiler's flags decide by the value that it had when judged.
    pub fn spell_out_flag_options(&self, tokens: &[Token], edits: &mut Edits) {
        for (range, option) in cfg_options(tokens) {
            match self.as_judged(&option) {
                Truth::True => edits.replace(range, ALWAYS),
                Truth::False => edits.replace(range, NEVER),
                Truth::Unknown => {}
            }
        }
    }

    /// Whether the item that has this keyword has a `cfg` that does not hold.
    pub fn rules_out(&self, keyword: Cursor, text: &str) -> bool {
        attributes_before(keyword).iter().any(|attribute| {
            attribute.name() == "cfg"
                && attribute.parse(text).is_ok_and(|cfg| self.evaluate(&cfg) == Truth::False)
        })
    }
}

/// Whether the compiler sets this cfg by itself, so that the judge's may set it in another way.
pub fn is_of_target(name: &str) -> bool {
    name.starts_with("target_") || matches!(name, "unix" | "windows" | "panic" | "overflow_checks")
}

/// The `a` and the `b = "c"` of `name(a, b = "c")`.
pub fn arguments_of(list: &MetaList) -> syn::Result<Punctuated<Meta, syn::Token![,]>> {
    list.parse_args_with(Punctuated::parse_terminated)
}

/// The `value` of `name = "value"`.
pub fn string_value(meta: &Meta) -> Option<String> {
    let Meta::NameValue(pair) = meta else { return None };
    let Expr::Lit(ExprLit { lit: Lit::Str(value), .. }) = &pair.value else { return None };
    Some(value.value())
}

#[cfg(test)]
mod tests {
    use super::{Conditions, Truth};

    #[test]
    fn a_condition_is_decided_only_by_what_is_known() {
        let features = ["on".to_owned()];
        let conditions = Conditions {
            features: Some(&features),
            script_cfgs: &["has_i128".to_owned(), "width=\"64\"".to_owned()],
            judge_cfgs: Some(&["atcoder".to_owned()]),
        };
        for (condition, expected) in [
            ("cfg(test)", Truth::False),
            ("cfg(atcoder)", Truth::True),
            ("cfg(ONLINE_JUDGE)", Truth::False),
            ("cfg(debug_assertions)", Truth::False),
            ("cfg(has_i128)", Truth::True),
            ("cfg(width = \"64\")", Truth::True),
            ("cfg(width = \"32\")", Truth::False),
            ("cfg(width)", Truth::False),
            ("cfg(target_arch = \"x86\")", Truth::Unknown),
            ("cfg(feature = \"on\")", Truth::True),
            ("cfg(feature = \"off\")", Truth::False),
            ("cfg(unix)", Truth::Unknown),
            ("cfg(not(unix))", Truth::Unknown),
            ("cfg(all(test, unix))", Truth::False),
            ("cfg(all(not(test), unix))", Truth::Unknown),
            ("cfg(any(not(doc), unix))", Truth::True),
            ("cfg(any(doctest, unix))", Truth::Unknown),
            ("cfg(all())", Truth::True),
            ("cfg(any())", Truth::False),
            ("cfg_attr(test, derive(Debug))", Truth::False),
        ] {
            let parsed = syn::parse_str(condition).unwrap();
            assert_eq!(conditions.evaluate(&parsed), expected, "{condition}");
        }
    }
}
