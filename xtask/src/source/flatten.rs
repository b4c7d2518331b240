//! A crate's files as one text: tests dropped, includes and modules brought in.

use super::text::{self as source, Edits, range, spells};
use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ExprLit, ItemMod, Lit, LitStr, Meta, Token};

pub fn flatten(root: &Utf8Path) -> Result<String> {
    file(root, None, &[])
}

/// `stem` is the folder of the submodules of a file that is not a root or a `mod.rs`.
fn file(path: &Utf8Path, stem: Option<String>, ancestors: &[Utf8PathBuf]) -> Result<String> {
    let place = || format!("cannot bundle {path}");
    let text = fs_err::read_to_string(path)?;
    let real = path.canonicalize_utf8()?;
    ensure!(!ancestors.contains(&real), "{path} is a module of itself");
    // As rustc reads it.
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let folder = path.parent().unwrap_or(path);
    let text =
        without_tests(&text).and_then(|text| with_includes(&text, folder)).with_context(place)?;

    let mut modules = Modules {
        source: &text,
        folder: Folder { path: folder.into(), stem },
        ancestors: [ancestors, &[real]].concat(),
        edits: Edits::default(),
        result: Ok(()),
    };
    modules.visit_file(&source::parse(&text)?);
    modules.result.map(|()| modules.edits.apply(&text))
}

fn without_tests(text: &str) -> Result<String> {
    struct Tests<'a>(&'a str, Edits);

    impl Tests<'_> {
        fn delete_if_test(&mut self, node: &impl ToTokens) {
            let leading = |input: ParseStream| {
                input
                    .call(Attribute::parse_outer)
                    .and_then(|found| input.parse::<TokenStream>().and(Ok(found)))
            };
            if leading
                .parse2(node.to_token_stream())
                .is_ok_and(|attributes| attributes.iter().any(marks_test))
            {
                self.1.delete(self.0, range(node));
            }
        }
    }

    impl Visit<'_> for Tests<'_> {
        fn visit_item(&mut self, item: &syn::Item) {
            self.delete_if_test(item);
            visit::visit_item(self, item);
        }

        fn visit_impl_item(&mut self, item: &syn::ImplItem) {
            self.delete_if_test(item);
            visit::visit_impl_item(self, item);
        }
    }

    let (file, mut tests) = (source::parse(text)?, Tests(text, Edits::default()));
    tests.visit_file(&file);
    Ok(if file.attrs.iter().any(marks_test) { String::new() } else { tests.1.apply(text) })
}

fn marks_test(attribute: &Attribute) -> bool {
    let never = || attribute.parse_args().is_ok_and(|condition| holds(&condition) == Some(false));
    attribute.path().is_ident("test") || (attribute.path().is_ident("cfg") && never())
}

/// A `cfg` condition on a judge, or `None` if that depends on the judge.
fn holds(condition: &Meta) -> Option<bool> {
    let Meta::List(list) = condition else {
        return ["test", "doc", "doctest"]
            .iter()
            .any(|name| condition.path().is_ident(name))
            .then_some(false);
    };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    let parts: Vec<_> = parts.iter().map(holds).collect();
    let decided_by = |value: bool| match parts.contains(&Some(value)) {
        true => Some(value),
        false => (!parts.contains(&None)).then_some(!value),
    };
    match list.path.get_ident()?.to_string().as_str() {
        "all" => decided_by(false),
        "any" => decided_by(true),
        "not" => parts.first()?.map(|part| !part),
        _ => None,
    }
}

fn with_includes(text: &str, folder: &Utf8Path) -> Result<String> {
    let (tokens, mut edits) = (source::tokens(text)?, Edits::default());
    for (index, call) in tokens.windows(5).enumerate() {
        let name = call[0].text;
        if !["include_str", "include_bytes", "include", "env"].contains(&name)
            || call[1].text != "!"
            || call[2].text == "="
        {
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
        while first >= 2 && spells(&tokens, first - 2, &[":", ":"]) {
            first -=
                if first >= 3 && ["std", "core"].contains(&tokens[first - 3].text) { 3 } else { 2 };
        }
        let last = index + if call[4].text == "," { 5 } else { 4 };
        edits.replace(tokens[first].range.start..tokens[last].range.end, literal.to_string());
    }
    Ok(edits.apply(text))
}

/// Where rustc looks for a module: `#[path]` starts at `path`, and a plain `mod` below `stem`.
#[derive(Clone)]
struct Folder {
    path: Utf8PathBuf,
    stem: Option<String>,
}

struct Modules<'a> {
    source: &'a str,
    folder: Folder,
    ancestors: Vec<Utf8PathBuf>,
    edits: Edits,
    result: Result<()>,
}

impl Modules<'_> {
    fn inline(&mut self, module: &ItemMod) -> Result<()> {
        let name = module.ident.unraw().to_string();
        let usual =
            self.folder.path.join(self.folder.stem.as_deref().unwrap_or_default()).join(&name);
        let chosen = self.take_path(module)?;
        let Some(semicolon) = &module.semi else {
            let inner = Folder { path: chosen.unwrap_or(usual), stem: None };
            let outer = std::mem::replace(&mut self.folder, inner);
            visit::visit_item_mod(self, module);
            self.folder = outer;
            return Ok(());
        };
        let (path, stem) = match chosen {
            Some(path) => (path, None),
            None if usual.join("mod.rs").exists() => (usual.join("mod.rs"), None),
            None => (usual.with_extension("rs"), Some(name)),
        };
        let body = file(&path, stem, &self.ancestors)?;
        self.edits.replace(range(semicolon), format!(" {{\n{}\n}}", body.trim_end()));
        Ok(())
    }

    /// Where the module's `#[path]` leads. The attribute is deleted.
    fn take_path(&mut self, module: &ItemMod) -> Result<Option<Utf8PathBuf>> {
        for attribute in &module.attrs {
            match &attribute.meta {
                Meta::NameValue(pair) if pair.path.is_ident("path") => {
                    let Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) = &pair.value else {
                        continue;
                    };
                    self.edits.delete(self.source, range(attribute));
                    return Ok(Some(self.folder.path.join(path.value())));
                }
                Meta::List(list)
                    if list.path.is_ident("cfg_attr")
                        && list
                            .tokens
                            .clone()
                            .into_iter()
                            .any(|token| token.to_string() == "path") =>
                {
                    bail!(
                        "`mod {}` has a `cfg_attr` path; declare it twice, each with `cfg` and `path`",
                        module.ident
                    )
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

impl Visit<'_> for Modules<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if let Err(error) = self.inline(module) {
            self.result = Err(error);
        }
    }
}
