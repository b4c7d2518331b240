//! A package from Polygon, which is Codeforces' format. Its `problem.xml` says, in short:
//!
//! ```xml
//! <problem short-name="a-plus-b">
//!   <names><name language="english" value="A + B"/></names>
//!   <judging input-file="" output-file="">
//!     <testset name="tests">
//!       <time-limit>1000</time-limit>
//!       <memory-limit>268435456</memory-limit>
//!       <test-count>12</test-count>
//!       <input-path-pattern>tests/%02d</input-path-pattern>
//!       <answer-path-pattern>tests/%02d.a</answer-path-pattern>
//!     </testset>
//!   </judging>
//!   <assets><checker type="testlib"><source path="files/check.cpp"/></checker></assets>
//! </problem>
//! ```

use super::TestData;
use crate::format::POLYGON_MARKER;
use crate::import::ImportedProblem;
use crate::import::referees::{PackagedReferee, add_referee};
use crate::settings::role_key;
use crate::{Settings, disk, is_file_name};
use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use judge::{Protocol, RefereeRole, Unsupported};
use roxmltree::{Document, Node, ParsingOptions};

const MAX_DEPTH: usize = 64;
const MAX_NODES: u32 = 1_000_000;

/// The most tests that are looked for, whatever number the package claims.
const MAX_TESTS: usize = 1_000_000;

const BYTES_PER_MIB: f64 = 1024.0 * 1024.0;

/// Fills in the problem's settings and referees from the package.
pub(in crate::import) fn describe(
    package: &Utf8Path,
    problem: &mut ImportedProblem,
) -> Result<TestData> {
    let path = package.join(POLYGON_MARKER);
    let text = disk::read_settings(&path)?;
    let document = parse(&text).with_context(|| format!("in {path}"))?;
    let root = document.root_element();
    let judging = child(root, "judging").with_context(|| format!("{path} has no <judging>"))?;

    if let Some(title) = title(root) {
        problem.settings.title = title.to_owned();
    }
    problem.settings.url = root.attribute("url").unwrap_or_default().to_owned();

    if let Some(assets) = child(root, "assets") {
        for role in [RefereeRole::Checker, RefereeRole::Interactor] {
            // Polygon's tags have the same names as our manifest's keys.
            if let Some(element) = child(assets, role_key(role)) {
                add_testlib_referee(package, element, role, problem)?;
            }
        }
    }
    set_named_files(judging, problem);
    set_passes(root, judging, problem);
    if has_grader(root) {
        problem.mark_as_unsupported(Unsupported::IncludedFiles);
    }

    let Some(test_set) = main_test_set(judging) else {
        problem.set_limits(None, None);
        return Ok(TestData::Present);
    };
    let memory_mib = number(test_set, "memory-limit").map(|bytes| bytes / BYTES_PER_MIB);
    problem.set_limits(number(test_set, "time-limit"), memory_mib);
    set_groups(test_set, &mut problem.settings);
    check_tests(package, test_set, &problem.settings)
}

fn parse(xml: &str) -> Result<Document<'_>> {
    // The parser recurses, so a deep document would overflow the stack.
    ensure!(estimate_depth(xml) <= MAX_DEPTH, "more than {MAX_DEPTH} levels");
    let options = ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    Ok(Document::parse_with_options(xml, options)?)
}

/// How deep the elements are nested, judged from the tags alone.
fn estimate_depth(xml: &str) -> usize {
    let mut depth: usize = 0;
    let mut deepest = 0;
    for tag_and_text in xml.split('<').skip(1) {
        let is_comment_or_declaration = tag_and_text.starts_with(['!', '?']);
        if tag_and_text.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !is_comment_or_declaration && !closes_itself(tag_and_text) {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}

/// Whether the text after a `<` starts with a tag such as `name value="A"/>`. After an odd number
/// of quotes, a `/>` stands inside an attribute's value and closes nothing.
fn closes_itself(tag_and_text: &str) -> bool {
    let Some((tag, _)) = tag_and_text.split_once('>') else { return false };
    tag.ends_with('/') && tag.matches('"').count().is_multiple_of(2)
}

/// The English name, or else the first name, or else the short name.
fn title<'a>(root: Node<'a, '_>) -> Option<&'a str> {
    let mut first_name = None;
    if let Some(names) = child(root, "names") {
        for name in names.children() {
            let Some(value) = name.attribute("value") else { continue };
            if name.attribute("language") == Some("english") {
                return Some(value);
            }
            first_name.get_or_insert(value);
        }
    }
    first_name.or(root.attribute("short-name"))
}

/// Adds the referee that a `<checker>` or an `<interactor>` describes, or marks it as missing.
fn add_testlib_referee(
    package: &Utf8Path,
    element: Node,
    role: RefereeRole,
    problem: &mut ImportedProblem,
) -> Result<()> {
    let is_testlib = element.attribute("type").is_none_or(|protocol| protocol == "testlib");
    let source = child(element, "source").and_then(|source| source.attribute("path"));
    if let Some(source) = source
        && is_testlib
        && disk::is_file(&package.join(source))?
    {
        let referee = PackagedReferee {
            role,
            protocol: Protocol::Testlib,
            program: &package.join(source),
            libraries: &[package.join("files")],
        };
        return add_referee(problem, referee);
    }
    problem.mark_referee_as_missing(role);
    Ok(())
}

/// With `run-count="2"`, what the interactor writes is the input of a second run. That one is interactive
/// too if the interactor's `<runs>` list it.
///
/// With no interactor, judges disagree on where the second input comes from, so we do not guess.
fn set_passes(root: Node, judging: Node, problem: &mut ImportedProblem) {
    let is_tagged =
        |tag: Node| tag.has_tag_name("tag") && tag.attribute("value") == Some("run-twice");
    let run_count = match judging.attribute("run-count") {
        Some("1") => return,
        None if !root.descendants().any(is_tagged) => return,
        other => other,
    };
    let interactor = child(root, "assets").and_then(|assets| child(assets, "interactor"));
    let mut runs = Vec::new();
    if let Some(listed) = interactor.and_then(|interactor| child(interactor, "runs")) {
        runs.extend(listed.children().filter_map(|run| run.text()).flat_map(str::split_whitespace));
    }

    let settings = &mut problem.settings;
    match (run_count, &settings.interactor, runs.as_slice()) {
        (Some("2"), Some(_), [] | ["1"]) => {
            settings.passes = Some(2);
            settings.interactive_passes = Some(1);
        }
        (Some("2"), Some(_), ["1", "2"]) => settings.passes = Some(2),
        _ => problem.mark_as_unsupported(Unsupported::UnknownPasses),
    }
}

/// Whether the judge compiles a file of its own, such as a grader, along with each solution.
fn has_grader(root: Node) -> bool {
    let is_for_solutions =
        |node: Node| node.has_tag_name("asset") && node.attribute("name") == Some("solution");
    let resources = child(root, "files").and_then(|files| child(files, "resources"));
    resources.is_some_and(|resources| resources.descendants().any(is_for_solutions))
}

/// Notes the group of each test that has one.
fn set_groups(test_set: Node, settings: &mut Settings) {
    let (Some(tests), Some(pattern)) =
        (child(test_set, "tests"), text(test_set, "input-path-pattern"))
    else {
        return;
    };
    for (index, test) in tests.children().filter(Node::is_element).enumerate() {
        if let Some(group) = test.attribute("group") {
            let file = fill_pattern(pattern, index + 1);
            let name = file.strip_prefix("tests/").unwrap_or(&file).to_owned();
            settings.groups.entry(group.to_owned()).or_default().push(name);
        }
    }
}

/// Takes the names of the files that replace the standard streams. An interactor has those to itself.
fn set_named_files(judging: Node, problem: &mut ImportedProblem) {
    if problem.settings.interactor.is_some() {
        return;
    }
    let input_file = named_file(judging, "input-file", "stdin");
    let output_file = named_file(judging, "output-file", "stdout");
    let are_the_same = input_file.is_some() && input_file == output_file;
    if are_the_same || !input_file.iter().chain(&output_file).all(|name| is_file_name(name)) {
        problem.mark_as_unsupported(Unsupported::NamedFiles);
        return;
    }
    problem.settings.input_file = input_file;
    problem.settings.output_file = output_file;
}

fn named_file(judging: Node, attribute: &str, stream: &str) -> Option<String> {
    let name = judging.attribute(attribute)?;
    let is_the_stream = ["", "-", stream].contains(&name);
    (!is_the_stream).then(|| name.to_owned())
}

/// The test set named `tests`, or else the first. Others hold pretests.
fn main_test_set<'a, 'xml>(judging: Node<'a, 'xml>) -> Option<Node<'a, 'xml>> {
    let is_main =
        |node: &Node| node.has_tag_name("testset") && node.attribute("name") == Some("tests");
    judging.children().find(is_main).or(child(judging, "testset"))
}

/// Checks that every test of the set is there. A standard package has only the tests that were
/// written by hand, and a solver that passed those would look right.
fn check_tests(package: &Utf8Path, test_set: Node, settings: &Settings) -> Result<TestData> {
    let mut patterns = Vec::new();
    patterns.extend(text(test_set, "input-path-pattern"));
    if settings.interactor.is_none() {
        patterns.extend(text(test_set, "answer-path-pattern"));
    }
    let test_count = number(test_set, "test-count").unwrap_or(0.0) as usize;

    for pattern in patterns {
        for test in 1..=test_count.min(MAX_TESTS) {
            let file = fill_pattern(pattern, test);
            if !disk::is_file(&package.join(&file))? {
                return Ok(TestData::NotGenerated(format!(
                    "{file} is missing, as its tests are not generated: download the full package, \
                     for Linux or Windows, and not the standard one"
                )));
            }
        }
    }
    Ok(TestData::Present)
}

/// Puts a test's number into a pattern in the style of printf: `tests/%02d.a` gives `tests/07.a`.
fn fill_pattern(pattern: &str, test: usize) -> String {
    let Some((before, rest)) = pattern.split_once('%') else { return pattern.to_owned() };
    let Some((width, after)) = rest.split_once('d') else { return pattern.to_owned() };
    let width = usize::from(width.parse::<u8>().unwrap_or(0));
    format!("{before}{test:0width$}{after}")
}

fn child<'a, 'xml>(parent: Node<'a, 'xml>, tag: &str) -> Option<Node<'a, 'xml>> {
    parent.children().find(|child| child.has_tag_name(tag))
}

/// The text of the child with this tag.
fn text<'a>(parent: Node<'a, '_>, tag: &str) -> Option<&'a str> {
    Some(child(parent, tag)?.text()?.trim())
}

/// The number in the child with this tag.
fn number(parent: Node, tag: &str) -> Option<f64> {
    text(parent, tag)?.parse().ok()
}
