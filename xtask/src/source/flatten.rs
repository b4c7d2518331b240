//! A crate's files as one text, with its modules brought in.

use super::conditions::Conditions;
use super::edits::Edits;
use super::includes;
use super::trim::{Role, trim};
use super::words::{Source, range};
use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, ExprLit, ItemMod, Lit, Meta, Token};

pub fn flatten(root: &Utf8Path, role: Role, conditions: Conditions) -> Result<String> {
    Crate { role, conditions }.file(root, None, &[])
}

#[derive(Clone, Copy)]
struct Crate<'a> {
    role: Role<'a>,
    conditions: Conditions<'a>,
}

impl Crate<'_> {
    /// `stem` is the folder of the submodules of a file that is not a root or a `mod.rs`.
    fn file(
        self,
        path: &Utf8Path,
        stem: Option<String>,
        ancestors: &[Utf8PathBuf],
    ) -> Result<String> {
        let place = || format!("cannot bundle {path}");
        let (text, real) = (fs_err::read_to_string(path)?, path.canonicalize_utf8()?);
        ensure!(!ancestors.contains(&real), "{path} is a module of itself");
        // As rustc reads it.
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let (source, folder) =
            (Source::parse(&text).with_context(place)?, path.parent().unwrap_or(path));
        let mut edits = trim(&source, self.role, self.conditions);
        includes::inline(&source.tokens, folder, &mut edits).with_context(place)?;

        let (folder, ancestors) =
            (Folder { path: folder.into(), stem }, [ancestors, &[real]].concat());
        let mut modules =
            Modules { of: self, source: &text, folder, ancestors, edits, result: Ok(()) };
        modules.visit_file(&source.file);
        modules.result.map(|()| modules.edits.apply(&text))
    }
}

/// Where rustc looks for a module: `#[path]` starts at `path`, and a plain `mod` below `stem`.
#[derive(Clone)]
struct Folder {
    path: Utf8PathBuf,
    stem: Option<String>,
}

struct Modules<'a> {
    of: Crate<'a>,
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
        let body = self.of.file(&path, stem, &self.ancestors)?;
        self.edits.replace(range(semicolon), format!(" {{\n{}\n}}", body.trim_end()));
        Ok(())
    }

    /// Where the module's `#[path]` leads. The attribute is deleted.
    fn take_path(&mut self, module: &ItemMod) -> Result<Option<Utf8PathBuf>> {
        for attribute in &module.attrs {
            let (meta, holds) = match &attribute.meta {
                Meta::List(list) if list.path.is_ident("cfg_attr") => {
                    let parts =
                        list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)?;
                    (
                        parts.into_iter().find(|part| part.path().is_ident("path")),
                        self.of.conditions.holds(&attribute.meta),
                    )
                }
                meta => (
                    meta.path()
                        .is_ident("path")
                        .then(|| syn::parse2(meta.to_token_stream()))
                        .transpose()?,
                    Some(true),
                ),
            };
            let Some(Meta::NameValue(pair)) = meta else { continue };
            let Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) = pair.value else { continue };
            self.edits.delete(self.source, range(attribute));
            match holds {
                Some(true) => return Ok(Some(self.folder.path.join(path.value()))),
                Some(false) => {}
                None => bail!(
                    "`mod {}` has a `cfg_attr` path; declare it twice, each with `cfg` and `path`",
                    module.ident
                ),
            }
        }
        Ok(None)
    }
}

impl Visit<'_> for Modules<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        let is_deleted = self.edits.covers(range(&module.ident).start);
        if !is_deleted && let Err(error) = self.inline(module) {
            self.result = Err(error);
        }
    }
}
