//! A package from Polygon, which is Codeforces' format.

use crate::files;
use crate::import::LARGEST_BYTES;
use crate::import::draft::{Draft, NoCases, Role};
use crate::model::Protocol;
use crate::model::settings::is_file_name;
use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use roxmltree::{Document, Node, ParsingOptions};

pub const MARK: &str = "problem.xml";

/// The parser recurses.
const DEEPEST: usize = 64;

pub fn describe(package: &Utf8Path, draft: &mut Draft) -> Result<()> {
    let path = package.join(MARK);
    let text = files::read_text(&path, LARGEST_BYTES)?;
    ensure!(depth(&text) <= DEEPEST, "in {path}: more than {DEEPEST} levels");
    let options = ParsingOptions { nodes_limit: 1_000_000, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(&text, options).with_context(|| format!("in {path}"))?;
    let problem = document.root_element();

    let names =
        Vec::from_iter(child(problem, "names").into_iter().flat_map(|names| names.children()));
    let english = names.iter().filter(|name| name.attribute("language") == Some("english"));
    let title = english
        .chain(&names)
        .find_map(|name| name.attribute("value"))
        .or(problem.attribute("short-name"));
    draft.settings.title = title.unwrap_or(&draft.settings.title).into();
    draft.settings.url = problem.attribute("url").unwrap_or_default().into();

    let judging = child(problem, "judging").with_context(|| format!("{path} has no <judging>"))?;
    let sets = Vec::from_iter(judging.children().filter(|node| node.has_tag_name("testset")));
    let tests = sets.iter().find(|set| set.attribute("name") == Some("tests")).or(sets.first());
    let field = |name| child(*tests?, name)?.text().map(str::trim);
    let number = |name| field(name)?.parse::<f64>().ok();
    draft.set_limits(
        number("time-limit"),
        number("memory-limit").map(|bytes| bytes / f64::from(1 << 20)),
    );

    let assets = child(problem, "assets");
    for (tag, role) in [("checker", Role::Checker), ("interactor", Role::Interactor)] {
        let Some(referee) = assets.and_then(|assets| child(assets, tag)) else { continue };
        let source = child(referee, "source")
            .and_then(|source| source.attribute("path"))
            .unwrap_or_default();
        if referee.attribute("type").is_none_or(|kind| kind == "testlib")
            && package.join(source).is_file()
        {
            draft.add_referee(
                role,
                Protocol::Testlib,
                &package.join(source),
                &[package.join("files")],
            )?;
        } else {
            draft.remarks.push(format!(
                "its {tag} is left out: it has no source, or is not testlib's; {}",
                role.advice()
            ));
        }
    }
    let named = |key, standard| {
        judging
            .attribute(key)
            .filter(|name| is_file_name(name) && *name != standard)
            .map(String::from)
    };
    let files = (named("input-file", "stdin"), named("output-file", "stdout"));
    if draft.settings.interactor.is_none() && files.0 != files.1 {
        (draft.settings.input_file, draft.settings.output_file) = files;
    }

    let patterns = ["input-path-pattern", "answer-path-pattern"].map(field);
    let wanted = patterns
        .into_iter()
        .take(if draft.settings.interactor.is_some() { 1 } else { 2 })
        .flatten();
    for pattern in wanted {
        let count = number("test-count").unwrap_or(0.0).min(1e6) as usize;
        if let Some(missing) =
            (1..=count).map(|test| fill(pattern, test)).find(|file| !package.join(file).is_file())
        {
            let advice =
                "download the full package, for Linux or Windows, and not the standard one";
            return Err(NoCases(format!(
                "{missing} is missing, as its tests are not generated: {advice}"
            ))
            .into());
        }
    }
    Ok(())
}

fn child<'a, 'text>(node: Node<'a, 'text>, tag: &str) -> Option<Node<'a, 'text>> {
    node.children().find(|child| child.has_tag_name(tag))
}

/// A pattern such as `tests/%02d.a`.
fn fill(pattern: &str, test: usize) -> String {
    let parts =
        pattern.split_once('%').and_then(|(start, rest)| Some((start, rest.split_once('d')?)));
    let Some((start, (width, end))) = parts else { return pattern.into() };
    format!("{start}{test:00$}{end}", width.parse::<u8>().unwrap_or(0).into())
}

/// At least the deepest nesting of elements.
fn depth(xml: &str) -> usize {
    let step = |depth: &mut usize, tag: &str| {
        let is_empty = tag
            .split_once('>')
            .is_some_and(|(tag, _)| tag.ends_with('/') && tag.matches('"').count() % 2 == 0);
        *depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            *depth + usize::from(!is_empty && !tag.starts_with(['!', '?']))
        };
        Some(*depth)
    };
    xml.split('<').skip(1).scan(0, step).max().unwrap_or(0)
}
