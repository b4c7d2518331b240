//! Reads YAML that a stranger wrote, which may be broken, or made to exhaust the reader.

use crate::disk;
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8Path;
use std::collections::HashMap;
use yaml_rust2::parser::{Event, MarkedEventReceiver, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};
use yaml_rust2::yaml::Hash;
use yaml_rust2::{Yaml, YamlLoader};

const MAX_DEPTH: usize = 64;
const MAX_VALUES: usize = 100_000;

/// A long text counts as one more value for each so many of its bytes.
const TEXT_BYTES_PER_VALUE: usize = 256;

/// Each entry of a broken file may hold [`MAX_VALUES`], so their number needs a limit too.
const MAX_SALVAGED_ENTRIES: usize = 50;

/// How much of a broken entry's first line is kept, to name it by.
const MAX_QUOTED_CHARACTERS: usize = 160;

/// What could be read of a file that may not be valid YAML.
pub(super) struct Salvaged {
    pub document: Yaml,
    /// The first line of each top-level entry that was left out.
    pub broken_entries: Vec<String>,
    /// Whatever looks like a key in those entries, at any depth.
    pub lost_keys: Vec<String>,
}

impl Salvaged {
    pub(super) fn whole(document: Yaml) -> Self {
        Self { document, broken_entries: Vec::new(), lost_keys: Vec::new() }
    }

    fn leave_out(&mut self, lines: &[&str]) {
        self.broken_entries.push(lines[0].trim_end().chars().take(MAX_QUOTED_CHARACTERS).collect());
        let is_between_words = |character: char| !character.is_alphanumeric() && character != '_';
        // The first line may have lost its colon.
        self.lost_keys.push(lines[0].to_owned());
        for line in lines {
            for before_colon in line.rsplit(':').skip(1) {
                let key = before_colon.rsplit(is_between_words).find(|word| !word.is_empty());
                self.lost_keys.extend(key.map(String::from));
            }
        }
    }
}

/// The result of parsing a text that is within our limits.
enum Parsed {
    Document(Yaml),
    SyntaxError(String),
}

/// Parses a text that must be valid YAML.
pub(super) fn parse_strictly(text: &str) -> Result<Yaml> {
    match parse(text)? {
        Parsed::Document(document) => Ok(document),
        Parsed::SyntaxError(error) => bail!(error),
    }
}

/// The same, but every scalar other than null stays the text that it is. An answer of `007` is not 7.
pub(crate) fn parse_as_texts(text: &str) -> Result<Yaml> {
    struct Quoting(YamlLoader);

    impl MarkedEventReceiver for Quoting {
        fn on_event(&mut self, mut event: Event, mark: Marker) {
            if let Event::Scalar(text, style, ..) = &mut event
                && !matches!(text.as_str(), "" | "~" | "null")
            {
                *style = TScalarStyle::DoubleQuoted;
            }
            self.0.on_event(event, mark);
        }
    }

    // This holds the text to our limits, and finds what is wrong with it.
    parse_strictly(text)?;
    let mut loader = Quoting(YamlLoader::default());
    Parser::new_from_str(text).load(&mut loader, true)?;
    Ok(loader.0.documents().iter().find(|it| it.is_hash()).cloned().unwrap_or(Yaml::Null))
}

/// Reads a file, and if it is not valid YAML, those of its top-level entries that are.
///
/// Google's archive has lines such as `name: Steed 2: Cruise Control`. Such a name is taken as it
/// stands, and no other broken line should cost a package its other settings.
pub(super) fn salvage(path: &Utf8Path) -> Result<Salvaged> {
    let text = disk::read_settings(path)?;
    if let Parsed::Document(document) = parse(&text).with_context(|| format!("in {path}"))? {
        return Ok(Salvaged::whole(document));
    }

    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    // An entry goes on until the next line that starts with a key.
    let starts_a_key = |first: char| first.is_alphanumeric() || "\"'".contains(first);
    let mut entries = lines.chunk_by(|_, next_line| !next_line.starts_with(starts_a_key));
    let mut valid_entries = Hash::new();
    let mut salvaged = Salvaged::whole(Yaml::Null);
    for entry in entries.by_ref().take(MAX_SALVAGED_ENTRIES) {
        match parse(&entry.concat()).with_context(|| format!("in {path}"))? {
            Parsed::Document(Yaml::Hash(mapping)) => valid_entries.extend(mapping),
            // What comes before the first key, such as a comment, sets nothing.
            Parsed::Document(Yaml::Null) => {}
            Parsed::SyntaxError(_) if is_plain_name(entry) => {
                let name = entry[0]["name:".len()..].trim();
                valid_entries.insert(Yaml::String("name".into()), Yaml::String(name.into()));
            }
            Parsed::Document(_) | Parsed::SyntaxError(_) => salvaged.leave_out(entry),
        }
    }
    let rest: Vec<&str> = entries.flatten().copied().collect();
    if !rest.is_empty() {
        salvaged.leave_out(&rest);
    }
    salvaged.document = Yaml::Hash(valid_entries);
    Ok(salvaged)
}

/// Whether an entry is a name on one line, with nothing below it but comments.
fn is_plain_name(entry: &[&str]) -> bool {
    let Some(name) = entry[0].strip_prefix("name:") else { return false };
    let says_nothing = |line: &&str| line.trim().is_empty() || line.trim().starts_with('#');
    name.trim_start().starts_with(char::is_alphanumeric) && entry[1..].iter().all(says_nothing)
}

/// Parses the one document in `text`. It is an `Err` if that is too deep or too large.
fn parse(text: &str) -> Result<Parsed> {
    // The loader recurses, and copies what each alias stands for, so a few lines could exhaust the
    // stack or the memory. The parser beneath it does neither, so it goes through the text first.
    let mut parser = Parser::new_from_str(text);
    let mut size = DocumentSize::default();
    loop {
        match parser.next_token() {
            Ok((Event::StreamEnd, _)) => break,
            Ok((event, _)) => size.count(&event)?,
            // The parser has a limit of its own on brackets, which it meets before it gives any event.
            Err(error) if error.info().contains("recursion limit") => {
                bail!("more than {MAX_DEPTH} levels");
            }
            Err(error) => return Ok(Parsed::SyntaxError(error.to_string())),
        }
    }
    let mut documents = match YamlLoader::load_from_str(text) {
        Ok(documents) => documents,
        Err(error) => return Ok(Parsed::SyntaxError(error.to_string())),
    };
    documents.retain(|document| !document.is_null() && !document.is_badvalue());
    if documents.len() > 1 {
        return Ok(Parsed::SyntaxError("a `---` stands between its keys".to_owned()));
    }
    Ok(Parsed::Document(documents.pop().unwrap_or(Yaml::Null)))
}

/// Measures a document as it will be once its aliases are spelt out.
///
/// In `a: &a [1, 2]`, the anchor `a` stands for three values: the list and its two items. So
/// `[*a, *a]` counts as seven.
#[derive(Default)]
struct DocumentSize {
    values: usize,
    /// The lists and mappings that have started and not yet ended, the outermost first.
    open_collections: Vec<OpenCollection>,
    values_by_anchor: HashMap<usize, usize>,
}

struct OpenCollection {
    anchor: usize,
    values_before: usize,
}

impl DocumentSize {
    /// Adds the parser's next event, and fails as soon as a limit is passed.
    fn count(&mut self, event: &Event) -> Result<()> {
        match *event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                self.open_collections.push(OpenCollection { anchor, values_before: self.values });
            }
            Event::SequenceEnd | Event::MappingEnd => {
                self.values += 1;
                if let Some(ended) = self.open_collections.pop() {
                    self.values_by_anchor.insert(ended.anchor, self.values - ended.values_before);
                }
            }
            Event::Scalar(ref text, _, anchor, _) => {
                let values = 1 + text.len() / TEXT_BYTES_PER_VALUE;
                self.values_by_anchor.insert(anchor, values);
                self.values += values;
            }
            Event::Alias(anchor) => self.values += self.values_by_anchor.get(&anchor).unwrap_or(&1),
            _ => {}
        }
        ensure!(self.open_collections.len() <= MAX_DEPTH, "more than {MAX_DEPTH} levels");
        ensure!(
            self.values <= MAX_VALUES,
            "more than {MAX_VALUES} values, with its aliases spelt out"
        );
        Ok(())
    }
}

/// The text of a string, a number or a truth value.
pub(super) fn scalar(yaml: &Yaml) -> Option<String> {
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The words of a string, or of a list of strings.
pub(super) fn words(yaml: &Yaml) -> Vec<String> {
    if let Yaml::Array(items) = yaml {
        return items.iter().flat_map(words).collect();
    }
    let Some(text) = scalar(yaml) else { return Vec::new() };
    text.split_whitespace().map(String::from).collect()
}

/// The validator arguments that a document gives, under any of the keys that the format has had.
///
/// `None` means that it has none of those keys. An empty list is different: it cancels the
/// arguments of the groups above.
pub(super) fn validator_args(document: &Yaml) -> Option<Vec<String>> {
    let mut args = None;
    for key in ["validator_flags", "output_validator_flags", "output_validator_args"] {
        let given = match &document[key] {
            Yaml::BadValue => continue,
            // Each item is one argument, even with spaces in it.
            Yaml::Array(items) if key == "output_validator_args" => {
                items.iter().filter_map(scalar).collect()
            }
            // The legacy format may name the validator that its flags are for.
            map @ Yaml::Hash(_) => words(&map["flags"]),
            other => words(other),
        };
        args.get_or_insert_with(Vec::new).extend(given);
    }
    args
}
